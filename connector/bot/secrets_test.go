package bot_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

func TestASecretIsKeptNowhereInAPipeline(t *testing.T) {
	const pin = "7391"
	// An id or a time may have these digits by chance, but not alone.
	leak := regexp.MustCompile(`[^\w.]` + pin + `5?[^\w.]`)
	heard := chat.Object{"hypotheses": testenv.Must(json.Marshal([]dialog.Hypothesis{{Text: "it is " + pin, Score: 1}}))}
	slip := chat.Object{"hypotheses": testenv.Must(json.Marshal([]dialog.Hypothesis{{Text: pin + "5", Score: 1}}))}
	key := ontology.Key{Domain: "teller", Slot: "pin"}
	inform := dialog.Actions{dialog.NewAction(dialog.ActInform, dialog.Arg{Key: key, Value: ontology.Of(pin)})}
	for name, c := range map[string]struct {
		text, stored, winner string
		attributes           chat.Object
		rivalry              float64
		hangs, unread        bool
	}{
		"the bot wins":       {text: "it is " + pin, stored: "it is ***", winner: "teller"},
		"it stands alone":    {text: pin, stored: "***", winner: "teller"},
		"the bot loses":      {text: "it is " + pin, stored: "it is ***", winner: "rival", rivalry: 1},
		"the check hangs":    {text: "it is " + pin, stored: "it is ***", winner: "rival", hangs: true},
		"a recogniser heard": {text: "it is " + pin, stored: "***", winner: "teller", attributes: heard},
		"it heard a slip":    {stored: "***", winner: "teller", attributes: slip, unread: true},
		"a keypad sent it":   {winner: "teller", attributes: chat.Object{"actions": testenv.Must(json.Marshal(inform))}},
		"a bad attribute":    {text: "it is " + pin, stored: "***", winner: "rival", unread: true, attributes: chat.Object{"actions": []byte(`[{"` + pin + `": 1}]`)}},
	} {
		t.Run(name, func(t *testing.T) {
			checked, shown := make(chan string, 1), make(chan string, 2)
			skill, fulfiller := newTeller(t, nil, func(ctx context.Context, task bot.Task) error {
				checked <- task.Value(key).String()
				if c.hangs {
					<-ctx.Done()
				}
				return ctx.Err()
			}).Services("teller")
			rival := connector.Func(func(_ context.Context, d *chat.Dialog) (chat.Hypothesis, error) {
				shown <- string(testenv.Must(json.Marshal(d)))
				return chat.Hypothesis{Text: "You said " + d.Message.Text, Confidence: c.rivalry * float64(d.Turns)}, nil
			})
			var log strings.Builder
			p := testenv.Must(pipeline.New([]pipeline.Service{
				skill, pipeline.NewService("skills.rival", pipeline.Window(1), rival, pipeline.AddHypothesis),
				pipeline.NewService("selector", pipeline.Window(0), connector.ConfidenceSelector(), pipeline.AddAnswer).After("skills"),
				fulfiller.After("selector"),
			}, &pipeline.Options{TimeLimit: 2 * time.Second, Logger: slog.New(slog.NewTextHandler(&log, nil))}))
			tell(t, p, "check my balance")
			<-shown
			request := pipeline.Request{User: "u", Key: "k", Text: c.text, Attributes: c.attributes}
			reply := testenv.Must(p.Call(t.Context(), request))
			testenv.Equal(t, []string{c.stored, c.winner}, []string{reply.Message.Text, reply.Answer.Skill})
			if !c.unread {
				testenv.Equal(t, pin, <-checked)
			}
			stored := testenv.Must(json.Marshal(testenv.Must(p.Store().Dialog(t.Context(), reply.DialogID, -1))))
			for place, text := range map[string]string{"store": string(stored), "rival": <-shown, "log": log.String(), "trace": fmt.Sprint(reply.Trace)} {
				if leak.MatchString(text) {
					t.Errorf("the %s has the secret: %s", place, text)
				}
			}
			testenv.Equal(t, true, testenv.Must(p.Call(t.Context(), request)).Repeat)
			request.Text = "check my balance"
			_, err := p.Call(t.Context(), request)
			testenv.Equal(t, c.stored != "***", errors.Is(err, pipeline.ErrKeyReused))
		})
	}
}
