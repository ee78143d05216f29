package bot_test

import (
	"bytes"
	"context"
	"encoding/json"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/explain"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

// explained returns the explanation of each text.
func (v *visit) explained(texts ...string) []explain.Turn {
	ctx, recording := explain.Record(v.tb.Context())
	for _, text := range texts {
		v.session = testenv.Must(v.Call(ctx, bot.Request{Session: v.session, Text: text})).Session
	}
	testenv.Equal(v.tb, len(texts), len(recording.Turns()))
	return recording.Turns()
}

func TestAnExplanationHasValuesRivalsAndUnreadWords(t *testing.T) {
	turn := newVisit(t, "flight", bot.Options{}).explained("book a flight from Paris with my tuba")[0]
	origin := explain.Value{
		SlotValue: explain.SlotValue{Slot: "origin", Value: "Paris"}, Words: explain.Words{Text: "Paris", Span: dialog.Span{Start: 19, End: 24}},
		Act: dialog.ActInform, Score: 1, Why: "the words beside it point to the slot", Rivals: []explain.SlotValue{{Slot: "destination", Value: "Paris"}},
	}
	testenv.Equal(t, []explain.Value{origin}, turn.Values)
	testenv.Equal(t, []explain.Words{{Text: "tuba", Span: dialog.Span{Start: 33, End: 37}}}, turn.Unread)
	testenv.Equal(t, explain.Step{Name: "book: collect destination", Why: "the value is missing"}, turn.Steps[len(turn.Steps)-1])
	testenv.Equal(t, []explain.Task{{Intent: "book", Status: explain.InHand, Values: []explain.SlotValue{origin.SlotValue}}}, turn.Stack)
}

func TestAnExplanationSaysWhyNothingWasDone(t *testing.T) {
	for text, why := range map[string]string{
		"ok let me think":                     "consent - the message is not a plain yes",
		"I have a funeral on Friday":          "but other words could turn its sense",
		"yes":                                 "handle book for book(",
		"what about the appointment I booked": "book: confirm - ",
	} {
		turns := newVisit(t, "clinic", bot.Options{}).explained(append(toReadBack, text)...)
		if got := turns[len(turns)-1].String(); !strings.Contains(got, why) {
			t.Errorf("%s: no %q in\n%s", text, why, got)
		}
	}
}

func TestAnExplanationHasTheModelsScores(t *testing.T) {
	d := train("clinic").domain
	example := dialog.Dialog{ID: "1", Turns: []dialog.LabelledTurn{{Turn: dialog.UserTurn("call it off"), Labels: dialog.Labels{Actions: dialog.Actions{dialog.InformIntent(d, "cancel")}}}}}
	turn := newVisit(t, "clinic", bot.Options{Training: bot.TrainOptions{Examples: dialog.Stream(example)}}).explained("call it off")[0]
	isNone := func(i explain.Intent) bool { return i.Name == "" }
	if first := turn.Intents[0]; first.Name != "cancel" || first.Score < 0.5 || first.Score >= 1 || !slices.ContainsFunc(turn.Intents, isNone) {
		t.Error(turn)
	}
}

func TestAnExplanationIsMasked(t *testing.T) {
	day, _ := train("clinic").domain.Slot("day")
	v := newVisit(t, "clinic", bot.Options{Sensitive: []ontology.Slot{day}})
	// The booking waits in the turn that asks for a status, which has none of its values.
	turns := v.explained(append(toReadBack, "check my appointment", "Q90417", "yes")...)
	text := string(testenv.Must(json.Marshal(turns)))
	for _, leak := range []string{"Jonas", "Whitfield", "555", "2398", "Tuesday", "2027-03-02"} {
		if at := strings.Index(strings.ReplaceAll(text, turns[0].Session, ""), leak); at >= 0 {
			t.Errorf("%q is in %s", leak, text)
		}
	}
	testenv.Equal(t, explain.Waiting, turns[len(toReadBack)].Stack[1].Status)
}

func TestTheLogHasOnlyRepliesThatWereSent(t *testing.T) {
	var log bytes.Buffer
	logger := slog.New(slog.NewJSONHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	skill, fulfiller := newVisit(t, "clinic", bot.Options{Logger: logger}).Services("bot")
	rival := connector.Func(func(context.Context, *chat.Dialog) (chat.Hypothesis, error) {
		return chat.Hypothesis{Text: "Nice.", Confidence: 0.5}, nil
	})
	p := testenv.Must(pipeline.New([]pipeline.Service{
		skill, pipeline.NewService("skills.rival", pipeline.Window(0), rival, pipeline.AddHypothesis),
		pipeline.NewService("selector", pipeline.Window(0), connector.ConfidenceSelector(), pipeline.AddAnswer).Requiring("skills"),
		fulfiller.Requiring("selector"),
	}, nil))
	var sent, logged []string
	for _, text := range []string{"hello, check my appointment", "blorp", "Q90417"} {
		if answer := tell(t, p, text).Answer; answer.Skill == "bot" {
			sent = append(sent, answer.Text)
		}
	}
	for line := range strings.Lines(log.String()) {
		var record struct{ Msg, Text string }
		if testenv.OK(t, json.Unmarshal([]byte(line), &record)); record.Msg != "heard" {
			logged = append(logged, record.Text)
		}
	}
	testenv.Equal(t, 2, len(sent))
	testenv.Equal(t, sent, logged)
}
