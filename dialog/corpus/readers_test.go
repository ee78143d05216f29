package corpus_test

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

type dialogStream = iter.Seq2[dialog.Dialog, error]

// outline has a line for each turn: its inputs, then its labels.
func outline(dialogs []dialog.Dialog) string {
	var out strings.Builder
	for _, d := range dialogs {
		for _, t := range d.Turns {
			fmt.Fprintf(&out, "\n%s %s %q %s |", d.ID, t.Speaker, t.Text, t.Actions)
			for _, a := range t.Labels.Actions {
				fmt.Fprint(&out, " ", dialog.Actions{a})
			}
			for _, a := range t.Worded() {
				for _, arg := range a.Args() {
					if arg.Text != "" {
						fmt.Fprintf(&out, " @%d:%s", arg.Span.Start, arg.Span.In(t.Text))
					}
				}
			}
			if t.Labels.State != nil {
				fmt.Fprint(&out, " ", *t.Labels.State, t.Labels.Alternatives)
			}
		}
	}
	return out.String()
}

type format struct {
	read       func(io.Reader, *corpus.Options) dialogStream
	file, want string
	faults     map[[2]string]string // a change to the file, and what the error then says
}

func readRasa(r io.Reader, opts *corpus.Options) dialogStream {
	data, err := corpus.ReadRasa(r, "r", opts)
	if err != nil {
		return func(yield func(dialog.Dialog, error) bool) { yield(dialog.Dialog{}, err) }
	}
	return dialog.Stream(data.Dialogs...)
}

const rasaFile = `version: "3.1"
nlu:
- intent: ship
  examples: |
    - to [NYC]{"entity": "city", "role": "to", "value": "New York"} as [A12](code)
    - [3]{"entity": "count", "value": 3, "group": 1} for [Łódź](city:Lodz)
- synonym: New York
  examples: |
    - big apple
- synonym: Paris
  examples: [{text: city of light, metadata: {a: b}}]
- regex: code
  examples: |
    - [A-Z]\d+
- regex: count
  examples: |
    - (?<=x)\d
- lookup: city
  examples: |
    - Oslo
responses: {}
`

func formats() map[string]format {
	return map[string]format{
		"sgd": {corpus.ReadSGD, `[{"dialogue_id": "1_0", "turns": [
{"speaker": "USER", "utterance": "Ünter Inn, any day", "frames": [{"service": "Inns", "slots": [{"slot": "name", "start": 0, "exclusive_end": 9}],
 "actions": [{"act": "INFORM_INTENT", "slot": "intent", "values": ["Book"]}, {"act": "INFORM", "slot": "name", "values": ["Ünter Inn"]}],
 "state": {"active_intent": "Book", "requested_slots": ["fee"], "slot_values": {"name": ["Ünter Inn", "the inn"], "day": ["dontcare"]}}}]},
{"speaker": "SYSTEM", "utterance": "Two. A cab?", "frames": [{"service": "Inns", "actions": [{"act": "INFORM_COUNT", "slot": "count", "values": ["2"]}, {"act": "REQ_MORE", "slot": ""}]}]},
{"speaker": "USER", "utterance": "Yes", "frames": [{"service": "Cabs", "actions": [{"act": "AFFIRM"}], "state": {"active_intent": "NONE", "slot_values": {"seats": ["1"]}}}]}]}]`, `
1_0 user "Ünter Inn, any day"  | inform(Inns/#purpose=Book) inform(Inns/name=Ünter Inn) @0:Ünter Inn {map[Inns/day:(don't care) Inns/name:Ünter Inn] map[Inns:Book] [Inns/fee]} map[Inns/name:[the inn]]
1_0 system "Two. A cab?" inform_count(Inns/#count=2) req_more() |
1_0 user "Yes"  | confirm() {map[Cabs/seats:1 Inns/day:(don't care) Inns/name:Ünter Inn] map[Inns:Book] []} map[Inns/name:[the inn]]`,
			map[[2]string]string{{": 9", ": 99"}: "turns[0]: slot name", {"SYSTEM", "BOT"}: "BOT", {`"utterance": "Yes", `, ""}: `turns[2]: the field "utterance"`, {"dialogue_id", "id"}: "dialogue_id"}},
		"multiwoz": {corpus.ReadMultiWOZ, `{"M1": {"goal": {"secret": 1}, "log": [
{"text": "A Cheap inn for 12 , 2 nights", "metadata": {}, "dialog_act": {"Hotel-Inform": [["Price", "cheap"], ["Stay", "2"]], "general-thank": [["none", "none"]]}},
{"text": "Where ?", "dialog_act": {"Hotel-Request": [["Area", "?"]]},
 "metadata": {"hotel": {"book": {"booked": [], "stay": "2"}, "semi": {"pricerange": "cheap", "area": "not mentioned", "type": "不在意"}}}}]}}`, `
M1 user "A Cheap inn for 12 , 2 nights"  | inform(hotel/pricerange=cheap) inform(hotel/stay=2) thank() @2:Cheap @21:2 {map[hotel/pricerange:cheap hotel/stay:2 hotel/type:(don't care)] map[] []} map[]
M1 system "Where ?"  | request(hotel/area)`,
			map[[2]string]string{{`"stay": "2"`, `"stay": 2`}: "metadata.hotel.book.stay", {`[["Area", "?"]]`, `"Area"`}: "log[1]", {`"log"`, `"logs"`}: `"log"`}},
		"crosswoz": {corpus.ReadCrossWOZ, `{"7": {"messages": [
{"role": "usr", "content": "你好，要烤鸭和烤鸭卷", "user_state": [1], "dialog_act": [["General", "greet", "none", "none"], ["Inform", "餐馆", "推荐菜", "烤鸭"], ["Inform", "餐馆", "推荐菜", "烤鸭卷"], ["Request", "餐馆", "名称", ""]]},
{"role": "sys", "content": "没有", "dialog_act": [["NoOffer", "餐馆", "none", "none"]], "sys_state_init": {"餐馆": {"名称": "", "推荐菜": "烤鸭卷 烤鸭", "selectedResults": []}}}]}}`, `
7 user "你好，要烤鸭和烤鸭卷"  | greet() inform(餐馆/推荐菜=烤鸭) inform(餐馆/推荐菜=烤鸭卷) request(餐馆/名称) @4:烤鸭 @7:烤鸭卷 {map[餐馆/推荐菜:烤鸭, 烤鸭卷] map[] [餐馆/名称]} map[]
7 system "没有"  | no_match(餐馆/#default)`,
			map[[2]string]string{{`"greet", "none", `, `"greet", `}: "messages[0]", {`"sys"`, `"bot"`}: "bot"}},
		"rnnlg": {corpus.ReadRNNLG, "# a [comment]\n#\n[[\"?select(name='o'hare';kids=no;area=dont_care;fee=none;food)\", \"well ?\", \"x\"],\n[\"goodbye()\"]]", `
?select(name='o'hare';kids=no;area=dont_care;fee=none;food) system "well ?" select(rnnlg/name=o'hare; rnnlg/kids=false; rnnlg/area=(don't care); rnnlg/fee=(empty); rnnlg/food) |
goodbye() system "" goodbye() |`,
			map[[2]string]string{{"goodbye()", "goodbye"}: "line 4"}},
		"e2e": {corpus.ReadE2E, "mr,ref\n\"name[Bo, Jo], kids[yes]\",\"A \"\"fine\"\" place.\"\n", `
name[Bo, Jo], kids[yes] system "A \"fine\" place." inform(e2e/name=Bo, Jo; e2e/kids=true) |`,
			map[[2]string]string{{"Jo]", "Jo"}: `line 2: column "mr"`, {"mr,", "input,"}: "column mr"}},
		"rasa": {readRasa, rasaFile, `
1 user "to NYC as A12"  | inform(r/#purpose=ship) inform(r/city.to=New York) inform(r/code=A12) @3:NYC @10:A12
2 user "3 for Łódź"  | inform(r/#purpose=ship) inform(r/count=3) inform(r/city=Lodz) @0:3 @6:Łódź`,
			map[[2]string]string{{`"entity": "city"`, `entity: city`}: "NYC", {"- lookup", "- lookpu"}: `"lookup"`, {"nlu:", "data:"}: `"nlu"`}},
	}
}

func TestReaders(t *testing.T) {
	for name, f := range formats() {
		t.Run(name, func(t *testing.T) {
			rapid.Check(t, func(t *rapid.T) {
				dialogs, _ := dialog.Collect(f.read(bytes.NewReader(testenv.Damaged([]byte(f.file)).Draw(t, "file")), nil))
				testenv.OK(t, corpus.WriteJSONL(io.Discard, dialog.Stream(dialogs...)))
			})
			for _, data := range testenv.Encodings([]byte(f.file)) {
				testenv.Equal(t, f.want, outline(testenv.Must(dialog.Collect(f.read(bytes.NewReader(data), nil)))))
			}
			for change, cause := range f.faults {
				_, err := dialog.Collect(f.read(strings.NewReader(strings.Replace(f.file, change[0], change[1], 1)), nil))
				testenv.WantError(t, err, cause)
			}
		})
	}
}

func TestRasaBuildsADomainAndSaysWhatItSkips(t *testing.T) {
	data := testenv.Must(corpus.ReadRasa(strings.NewReader(rasaFile), "r", nil))
	to, code := data.Domain.Slots()[0].Info(), data.Domain.Slots()[1].Info()
	testenv.Equal(t, []string{"Oslo", "big apple", `[A-Z]\d+`}, []string{to.Examples[0], to.Wording["en"].Values["New York"][1], code.Pattern})
	testenv.Equal(t, 5, len(data.Skipped))
	for i, want := range []string{"line 21: responses", "line 6: the group", "line 11: metadata", "line 15: the regex of count", `line 10: the synonyms of "Paris"`} {
		if !strings.HasPrefix(data.Skipped[i], want) {
			t.Errorf("%q, want %q", data.Skipped[i], want)
		}
	}
}

func TestSNIPS(t *testing.T) {
	read := func(text, tags, labels string) ([]dialog.Dialog, error) {
		return dialog.Collect(corpus.ReadSNIPS(fstest.MapFS{"seq.in.gz": {Data: testenv.Gzip([]byte(text))}, "seq.out": {Data: []byte(tags)}, "label": {Data: []byte(labels)}}, nil))
	}
	testenv.Equal(t, `
1 user "play só what a b"  | inform(snips/#purpose=Play) inform(snips/song=só what) inform(snips/band=a) inform(snips/band=b) @5:só what @13:a @15:b`,
		outline(testenv.Must(read("play  só what a b \r\n", "O B-song I-song I-band B-band\n", "Play"))))
	_, err := read("a b\n", "O\n", "Play\n")
	testenv.WantError(t, err, "line 1", "1 tags for 2 tokens")
	_, err = read("a\nb\n", "O\n", "Play\nPlay\n")
	testenv.WantError(t, err, "line up")
	_, err = read("a\rb\r", "O\rO\r", "Play\rPlay\r")
	testenv.WantError(t, err, "carriage return")
	testenv.Equal(t, "\n1 user \"a\"  |", outline(testenv.Must(dialog.Collect(corpus.ReadSNIPS(fstest.MapFS{"seq.in": {Data: []byte("a")}}, nil)))))
}

func TestInferDomains(t *testing.T) {
	domains := testenv.Must(corpus.InferDomains(corpus.ReadCrossWOZ(strings.NewReader(formats()["crosswoz"].file), nil)))
	slots := domains[0].Slots()
	testenv.Equal(t, []ontology.SlotInfo{{Kind: ontology.KindText, Role: ontology.Requestable}, {Kind: ontology.KindText, Role: ontology.Constraint, Multi: true}}, []ontology.SlotInfo{slots[0].Info(), slots[1].Info()})
}
