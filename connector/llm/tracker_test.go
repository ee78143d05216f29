package llm_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/connector/llm"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
	"github.com/dialogkit/dialogkit/track/tracktest"
)

func key(slot string) ontology.Key { return ontology.Key{Domain: "spa", Slot: slot} }

func act(a dialog.Act, slot string, items ...string) dialog.Action {
	return dialog.NewAction(a, dialog.Arg{Key: key(slot), Value: ontology.Of(items...)})
}

func follow(t *testing.T, tracker dialog.Tracker[track.State], st track.State, turns ...dialog.Turn) track.State {
	t.Helper()
	for _, turn := range turns {
		var err error
		st, err = tracker.Update(t.Context(), st, turn)
		testenv.OK(t, err)
	}
	return st
}

// fieldsOf writes a state as spaState takes it.
func fieldsOf(st track.State) string {
	intent, requested := null, []string{}
	if name := st.Intents["spa"]; name != "" {
		intent = quoted(name)
	}
	for _, k := range st.Requested {
		requested = append(requested, k.Slot)
	}
	value := func(slot string) []byte { return testenv.Must(json.Marshal(st.Value(key(slot)))) }
	text := fmt.Sprintf("%s %s %s %s %q", intent, value("room"), value("extras"), value("time"), requested)
	return strings.NewReplacer(`\u003c`, "<", `\u003e`, ">").Replace(text)
}

func doubtfulSteam() track.State {
	return track.State{Belief: dialog.Belief{
		Calibrated: true, Candidates: map[ontology.Key][]dialog.Candidate{key("room"): {{Value: ontology.Of("steam"), Score: 0.6}}},
	}}
}

func TestStateFollowsAnyValidReplies(t *testing.T) {
	replies := make(chan string, 1)
	tracker := serve(t, func(w http.ResponseWriter, r *http.Request) { believes(<-replies)(w, r) }).tracker(spa(), llm.Options{})
	rapid.Check(t, func(rt *rapid.T) {
		st := tracker.Start()
		for range 3 {
			var fields []string
			for _, options := range []string{
				`null "book" "cancel"`, `null "dontcare" ["steam"] ["salt"]`, `null "dontcare" [] ["tea"] ["robe","tea"] ["robe","towel"]`,
				`null ["15:00"] [">15:00"] [">=10:00","<12:00"]`, `[] ["fee"]`,
			} {
				fields = append(fields, rapid.SampledFrom(strings.Fields(options)).Draw(rt, "field"))
			}
			want := strings.Join(fields, " ")
			replies <- want
			st = testenv.Must(tracker.Update(t.Context(), st, dialog.UserTurn("words")))
			testenv.Equal(rt, want, fieldsOf(st))
		}
	})
}

func TestRequest(t *testing.T) {
	s := serve(t, believes(`null null null null []`))
	tracker := s.tracker(spa(), llm.Options{Instructions: "The cave is the salt room.", Temperature: new(0.0)})
	turn := dialog.Turn{
		Speaker: dialog.User, Lang: "en", Time: time.Date(2027, 3, 1, 10, 0, 0, 0, time.UTC),
		Hypotheses: []dialog.Hypothesis{{Text: `"}] \u003c`, Score: 0.2}, {Text: "the cave", Score: 0.7}, {Text: " ", Score: 0.1}},
	}
	system := dialog.SystemTurn("Steam?", act(dialog.ActExplicitConfirm, "room", "steam"))
	st := follow(t, tracker, tracker.Start(), dialog.UserTurn("", act(dialog.ActInform, "time", ">15:00"), dialog.InformIntent(spa()[0], "book")))
	follow(t, tracker, st, system, turn)
	follow(t, tracker, st, turn.After(system))

	seen := s.seen()
	testenv.Equal(t, 2, len(seen))
	got, schema := seen[0], string(testenv.Must(ontology.JSONSchema(spa())))
	testenv.Equal(t, got, seen[1])
	testenv.Equal(t, new(0.0), got.Temperature)
	testenv.Equal(t, string(testenv.Must(json.Marshal(json.RawMessage(schema)))), string(testenv.Must(json.Marshal(got.ResponseFormat.JSONSchema.Schema))))
	testenv.Equal(t, []string{"system", "user"}, []string{got.Messages[0].Role, got.Messages[1].Role})
	if prompt := got.Messages[0].Content; !strings.Contains(prompt, schema) || !strings.HasSuffix(prompt, "the salt room.") {
		t.Errorf("the prompt lacks the schema or the instructions: %s", prompt)
	}
	testenv.Equal(t, `{"state":{"spa":{"intent":"book","slots":{"extras":null,"room":null,"time":[">15:00"]}}},"now":"Monday 2027-03-01 10:00",`+
		`"language":"en","system_said":"Steam?","system_meant":"explicit_confirm(spa/room=steam)","user_said":["the cave","\"}] \\u003c"]}`, got.Messages[1].Content)
}

func TestActionsFollowTheWords(t *testing.T) {
	tracker := serve(t, believes(`null ["STEAM"] ["tea"] ["10:00"] []`)).tracker(spa(), llm.Options{})
	st := follow(t, tracker, tracker.Start(), dialog.UserTurn("words", act(dialog.ActInform, "time", "11:00"), act(dialog.ActInform, "extras", "robe")))
	testenv.Equal(t, `null ["steam"] ["tea","robe"] ["11:00"] []`, fieldsOf(st))
}

func TestScores(t *testing.T) {
	tracker := serve(t, believes(`null ["steam"] null ["10:00"] []`)).tracker(spa(), llm.Options{})
	st := follow(t, tracker, doubtfulSteam(), dialog.UserTurn("at ten"))
	testenv.Equal(t, []float64{0.6, 1}, []float64{dialog.Confidence(st, key("room")), dialog.Confidence(st, key("time"))})
	testenv.Equal(t, false, st.Calibrated)
}

func TestDomainsInPlayAndSegments(t *testing.T) {
	s := serve(t, answers(`{"taxi":{"slots":{"to":["the pier"]}}}`), believes(`null ["steam"] null null []`))
	tracker, to := s.tracker(bothDomains(), llm.Options{}), ontology.Key{Domain: "taxi", Slot: "to"}
	st := follow(t, tracker, doubtfulSteam(), dialog.Turn{Speaker: dialog.User, Text: "words", Domains: []string{"taxi", "taxi"}})
	testenv.Equal(t, map[ontology.Key]ontology.Value{key("room"): ontology.Of("steam"), to: ontology.Of("the pier")}, dialog.FrameOf(st).Values)
	st = follow(t, tracker, st, dialog.Turn{Speaker: dialog.User, Text: "words", Domains: []string{"spa"}, NewSegment: true})
	testenv.Equal(t, map[ontology.Key]ontology.Value{key("room"): ontology.Of("steam")}, dialog.FrameOf(st).Values)
	for _, r := range s.seen() {
		if strings.Contains(r.Messages[1].Content, "steam") || r.Temperature != nil {
			t.Errorf("the request has more than is in play: %+v", r.Messages[1])
		}
	}
}

func TestTurnsThatMakeNoRequest(t *testing.T) {
	s := serve(t, fails(http.StatusBadRequest, "unexpected"))
	tracker := s.tracker(spa(), llm.Options{MaxUtteranceBytes: 10})
	st := follow(t, tracker, tracker.Start(), dialog.SystemTurn("Salt?", act(dialog.ActExplicitConfirm, "room", "salt")),
		dialog.Turn{Speaker: dialog.Tool, Text: "rows"}, dialog.UserTurn(" ", dialog.NewAction(dialog.ActConfirm)))
	testenv.Equal(t, `null ["salt"] null null []`, fieldsOf(st))
	for want, turn := range map[string]dialog.Turn{
		"10":  dialog.UserTurn("far too many words"),
		"ice": dialog.UserTurn("words", act(dialog.ActInform, "room", "ice")),
		"spo": {Speaker: dialog.User, Text: "words", Domains: []string{"spo"}},
	} {
		_, err := tracker.Update(t.Context(), st, turn)
		testenv.WantError(t, err, want)
	}
	testenv.Equal(t, 0, len(s.seen()))
}

func TestRepliesAreCheckedAgainstTheDomain(t *testing.T) {
	for want, content := range map[string]string{
		"expected a JSON object of domains": "Sure! Here is the state.",
		`domain "spa" is missing`:           `{}`,
		`domain "hotel"`:                    `{"hotel":{}}`,
		"JSON object of fields":             `{"spa":null}`,
		`field "intent" is missing`:         `{"spa":{}}`,
		`slot "extras" is missing`:          `{"spa":{"intent":null,"slots":{"room":null},"requested":[]}}`,
		`slot "fee"`:                        spaState(`null null,"fee":["9"] null null []`),
		`intent "pay"`:                      spaState(`"pay" null null null []`),
		"name of an intent":                 spaState(`7 null null null []`),
		`value "ice"`:                       spaState(`"book" ["ice"] null null []`),
		"spa/room: expected a value":        spaState(`null "salt" null null []`),
		"found 2":                           spaState(`null ["salt","steam"] null null []`),
		"empty list":                        spaState(`null [] null null []`),
		"above the maximum":                 spaState(`null ["salt"] null ["23:00"] []`),
		"leaves no value":                   spaState(`null null null [">15:00","<12:00"] []`),
		`requestable slot "room"`:           spaState(`null null null null ["room"]`),
		"list of requested":                 spaState(`null null null null "fee"`),
	} {
		st, err := serve(t, answers(content)).tracker(spa(), llm.Options{}).Update(t.Context(), doubtfulSteam(), dialog.UserTurn("words"))
		testenv.WantError(t, err, "does not fit", want)
		testenv.Equal(t, doubtfulSteam(), st)
	}
}

func TestKeepsTheRules(t *testing.T) {
	tracker := serve(t, believes(`"book" ["salt"] ["tea"] [">15:00"] ["fee"]`)).tracker(spa(), llm.Options{})
	testenv.OK(t, tracktest.Check(t.Context(), tracker, spa(), nil))
}

func TestBehindACascade(t *testing.T) {
	s := serve(t, believes(`null ["salt"] ["tea"] null []`), fails(http.StatusBadRequest, "no"))
	cascade := testenv.Must(track.NewCascade(testenv.Must(track.NewExact(spa(), nil)), s.tracker(spa(), llm.Options{}), nil))
	st := follow(t, cascade, cascade.Start(), dialog.UserTurn("salt"), dialog.UserTurn("and a cuppa"), dialog.UserTurn("hmm"), dialog.UserTurn("steam"))
	testenv.Equal(t, `null ["steam"] ["tea"] null []`, fieldsOf(st))
	testenv.Equal(t, 2, len(s.seen()))
}
