package corpus_test

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"
	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

const kiteMeta = `{"name": "kites", "greet": "Kites.", "db_size": 9, "usr_slots": [["shape", "outline", ["box", "δ"]]], "sys_slots": [["span", "width", ["1 m", "2 m"]]],
"nlg_spec": {"default": {"inform": ["Kite %s."], "request": ["A kite?"]}, "shape": {"inform": ["100%% %s."], "request": ["Shape?"]},
"span": {"inform": ["%s."], "request": ["Span?"], "yn_question": {"2 m": ["Big?"]}}}}`

// The layout of the original, in which the database speaks as the user.
const kiteDialogs = `[[
{"speaker": "SYS", "utt": "Shape?", "domain": "kites", "actions": [{"act": "request", "parameters": [["#shape", null]]}]},
{"speaker": "USR", "utt": "box, no, δ. Big?", "domain": "kites", "conf": 0.5, "actions": [
 {"act": "inform", "parameters": [["#shape", 1], ["#self_correct", true]]}, {"act": "yn_question", "parameters": [["#span", 1]]}]},
{"speaker": "SYS", "utt": "So δ. {\"QUERY\": {\"#shape\": \"δ\"}, \"GOALS\": [\"#default\", \"#span\"]}", "domain": "kites", "actions": [
 {"act": "implicit_confirm", "parameters": [["#shape", "δ"]]}, {"act": "query", "parameters": [{"#shape": "δ"}, ["#default", "#span"]]}],
 "state": {"kb_update": false, "usr_slots": [{"name": "#shape", "max_conf": 0.5, "max_val": "δ"}],
  "sys_goals": [{"name": "#span", "conf": 0.7, "delivered": false, "value": null, "expected": "2 m"}]}},
{"speaker": "USR", "utt": "{\"RET\": {\"#default\": \"4\", \"#span\": \"1 m\"}}", "domain": "kites", "conf": 1.0, "actions": [
 {"act": "kb_return", "parameters": [[["#shape", 1]], {"#default": 4, "#span": 0}]}]},
{"speaker": "SYS", "utt": "Kite 4. 1 m.", "domain": "kites", "actions": [{"act": "inform", "parameters": [{"#default": "4", "#span": "1 m"}]}]}]]`

const kiteFile = `{"dialogs": ` + kiteDialogs + `, "meta": ` + kiteMeta + `}`

func kites() (ontology.Domain, []dialog.Dialog) {
	return testenv.Must(corpus.ReadSimDialDomain(strings.NewReader(kiteFile), nil)), testenv.Must(dialog.Collect(corpus.ReadSimDial(strings.NewReader(kiteFile), nil)))
}

func parsed(t *testing.T, text string) (v any) {
	t.Helper()
	testenv.OK(t, json.Unmarshal([]byte(text), &v))
	return v
}

func output(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	testenv.OK(t, write(&out))
	return out.String()
}

func TestSimDialIsWrittenAsItWasRead(t *testing.T) {
	d, dialogs := kites()
	turns := dialogs[0].Turns
	testenv.Equal(t, []string{"So δ.", "tool", "δ"}, []string{turns[2].Text, string(turns[3].Speaker), turns[1].Labels.State.Value(d.Slots()[0].Key()).String()})
	file := output(t, func(w io.Writer) error {
		return corpus.WriteSimDial(w, d, dialog.Stream(dialogs...), &corpus.SimDialOptions{Reference: true})
	})
	testenv.Equal(t, parsed(t, kiteFile), parsed(t, file))
	var indented bytes.Buffer
	testenv.OK(t, json.Indent(&indented, []byte(file), "", "  "))
	testenv.Equal(t, indented.String(), file)
	testenv.Equal(t, -1, strings.IndexFunc(file, func(r rune) bool { return r > 127 }))
	for _, data := range testenv.Encodings([]byte(file)) {
		testenv.Equal(t, dialogs, testenv.Must(dialog.Collect(corpus.ReadSimDial(bytes.NewReader(data), nil))))
	}
	empty := output(t, func(w io.Writer) error { return corpus.WriteSimDial(w, d, dialog.Stream(), nil) })
	testenv.Equal(t, parsed(t, `{"dialogs": [], "meta": `+kiteMeta+`}`), parsed(t, empty))
}

func TestBadSimDialCorporaNameThePlace(t *testing.T) {
	for change, causes := range map[[2]string][]string{
		{`["#shape", 1], ["#self`, `["#shape", 2], ["#self`}: {"dialogs[0][1]", "inform", "#shape", "index 2"},
		{`["#span", 1]`, `["#spam", 1]`}:                     {"dialogs[0][1]", "#spam", "#span"},
		{`"SYS"`, `"BOT"`}:                                   {"dialogs[0][0]", "BOT"},
		{`"conf": 0.5`, `"conf": 5`}:                         {"confidence"},
		{`"meta"`, `"mete"`}:                                 {"mete", "meta"},
		{`, "meta": ` + kiteMeta, ``}:                        {`"meta" is missing`},
		{`"db_size": 9`, `"db_size": -1`}:                    {"line 11", "db_size"},
		{`}}}}}`, `}}}`}:                                     {"cut short"},
	} {
		_, err := dialog.Collect(corpus.ReadSimDial(strings.NewReader(strings.Replace(kiteFile, change[0], change[1], 1)), nil))
		testenv.WantError(t, err, causes...)
	}
	rapid.Check(t, func(t *rapid.T) {
		dialogs, _ := dialog.Collect(corpus.ReadSimDial(bytes.NewReader(testenv.Damaged([]byte(kiteFile)).Draw(t, "file")), nil))
		testenv.OK(t, corpus.WriteJSONL(io.Discard, dialog.Stream(dialogs...)))
	})
}

func TestSimDialText(t *testing.T) {
	d, dialogs := kites()
	dialogs[0].Turns[0].Text = ""
	testenv.Equal(t, `## DIALOG 0 ##
SYS -> request:shape
USR(0.500000)-> box, no, δ. Big?
SYS -> So δ. {"QUERY": {"#shape": "δ"}, "GOALS": ["#default", "#span"]}
USR(1.000000)-> {"RET": {"#default": "4", "#span": "1 m"}}
SYS -> Kite 4. 1 m.
`, output(t, func(w io.Writer) error { return corpus.WriteSimDialText(w, d, dialog.Stream(dialogs...), nil) }))
}

func TestChat(t *testing.T) {
	_, dialogs := kites()
	testenv.Equal(t, parsed(t, `{"messages": [{"role": "assistant", "content": "Shape?"}, {"role": "user", "content": "box, no, δ. Big?"},
		{"role": "assistant", "content": "So δ.", "tool_calls": [{"id": "call_2", "type": "function",
			"function": {"name": "search", "arguments": "{\"constraints\":{\"shape\":\"δ\"},\"goals\":[\"item_id\",\"span\"]}"}}]},
		{"role": "tool", "tool_call_id": "call_2", "content": "{\"item_id\":\"4\",\"span\":\"1 m\"}"}, {"role": "assistant", "content": "Kite 4. 1 m."}]}`),
		parsed(t, output(t, func(w io.Writer) error { return corpus.WriteChat(w, dialog.Stream(dialogs...)) })))
}

func TestSGDJoinsTheTurnsAroundAQuery(t *testing.T) {
	d, dialogs := kites()
	answer := &dialogs[0].Turns[4]
	args := answer.Actions[0].Args()
	answer.Actions = dialog.Actions{dialog.NewAction(dialog.ActInform, dialog.Arg{Key: args[0].Key, Value: args[0].Value, Role: dialog.RoleGoal, Text: "4", Span: dialog.Span{Start: 5, End: 6}})}
	testenv.Equal(t, parsed(t, `[{"dialogue_id": "0", "services": ["kites"], "turns": [
		{"speaker": "USER", "utterance": "box, no, δ. Big?", "frames": [{"service": "kites", "slots": [], "actions": [
			{"act": "INFORM", "slot": "shape", "values": ["δ"], "canonical_values": ["δ"]}, {"act": "REQUEST", "slot": "span", "values": ["2 m"], "canonical_values": ["2 m"]}],
			"state": {"active_intent": "search", "requested_slots": ["span"], "slot_values": {"shape": ["δ"]}}}]},
		{"speaker": "SYSTEM", "utterance": "So δ. Kite 4. 1 m.", "frames": [{"service": "kites", "slots": [{"slot": "item_id", "start": 11, "exclusive_end": 12}], "actions": [
			{"act": "CONFIRM", "slot": "shape", "values": ["δ"], "canonical_values": ["δ"]}, {"act": "OFFER", "slot": "item_id", "values": ["4"], "canonical_values": ["4"]}],
			"service_call": {"method": "search", "parameters": {"shape": "δ"}}, "service_results": [{"item_id": "4", "span": "1 m"}]}]}]}]`),
		parsed(t, output(t, func(w io.Writer) error { return corpus.WriteSGD(w, d, dialog.Stream(dialogs...)) })))
}

func TestRasaMarksEntities(t *testing.T) {
	shape := func(act dialog.Act, item string, start, end int) dialog.Action {
		return dialog.NewAction(act, dialog.Arg{Key: ontology.Key{Slot: "shape"}, Value: ontology.Of(item), Span: dialog.Span{Start: start, End: end}})
	}
	turn := dialog.LabelledTurn{Turn: dialog.UserTurn("δ?\nNo: box #1", shape(dialog.ActDisconfirm, "delta", 0, 1), shape(dialog.ActInform, "box", 7, 10))}
	d := dialog.Dialog{ID: "a", Turns: []dialog.LabelledTurn{turn, turn}}
	var file struct{ NLU []map[string]string }
	testenv.OK(t, yaml.Unmarshal([]byte(output(t, func(w io.Writer) error { return corpus.WriteRasa(w, dialog.Stream(d)) })), &file))
	testenv.Equal(t, []map[string]string{{"intent": "disconfirm+inform", "examples": `- [δ]{"entity":"shape","role":"denied","value":"delta"}? No: [box](shape) #1` + "\n"}}, file.NLU)
	d.Turns[1].Text = "[δ] or a box"
	testenv.WantError(t, corpus.WriteRasa(io.Discard, dialog.Stream(d)), "turns[1]", "square bracket")
}

func TestStats(t *testing.T) {
	_, dialogs := kites()
	var stats corpus.Stats
	testenv.Must(dialog.Collect(stats.Count(dialog.Stream(dialogs[0], dialog.Dialog{Turns: dialogs[0].Turns[:1]}))))
	testenv.Equal(t, []float64{3, 5, 1.0 / 6, 0.1, 2}, []float64{stats.MeanTurns, float64(stats.MaxTurns), stats.QueryShare, stats.MeanQueryShare, float64(stats.Acts[dialog.System][dialog.ActRequest])})
}
