package bot_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/httpapi"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func tell(t *testing.T, p *pipeline.Pipeline, texts ...string) (reply pipeline.Reply) {
	for _, text := range texts {
		reply = testenv.Must(p.Call(t.Context(), pipeline.Request{User: "u", Text: text}))
	}
	return reply
}

func TestALostSelectionBooksNothing(t *testing.T) {
	v, rivalry := newVisit(t, "clinic", bot.Options{}), 0.0
	skill, fulfiller := v.Services("desk")
	p := testenv.Must(pipeline.New([]pipeline.Service{
		skill,
		pipeline.NewService("skills.rival", pipeline.LastText(), connector.Func(func(context.Context, string) (chat.Hypothesis, error) {
			return chat.Hypothesis{Text: "Do you like jokes?", Confidence: rivalry}, nil
		}), pipeline.AddHypothesis),
		pipeline.NewService("selector", pipeline.Window(0), connector.ConfidenceSelector(), pipeline.AddAnswer).Requiring("skills"),
		fulfiller.Requiring("selector"),
	}, nil))
	tell(t, p, toReadBack...)
	rivalry = 1
	tell(t, p, "yes")
	rivalry = 0
	// This yes is to the jokes.
	testenv.Equal(t, true, strings.HasSuffix(tell(t, p, "yes").Answer.Text, "Shall I go ahead?"))
	testenv.Equal(t, 0, len(v.tasks))
	tell(t, p, "yes", "yes")
	testenv.Equal(t, 1, len(v.tasks))
}

func TestAttributesCarryTheRecognisersDoubt(t *testing.T) {
	p := testenv.Must(newVisit(t, "clinic", bot.Options{}).Pipeline(nil))
	send := func(confidence string) (pipeline.Reply, error) {
		return p.Call(t.Context(), pipeline.Request{User: "u", Text: "dentist", Attributes: chat.Object{"confidence": json.RawMessage(confidence)}})
	}
	testenv.Equal(t, false, strings.Contains(testenv.Must(send("0.3")).Answer.Text, "day"))
	_, err := send(`"high"`)
	testenv.WantError(t, err, "confidence")
	testenv.Equal(t, true, errors.Is(err, pipeline.ErrInvalid))
	testenv.Equal(t, "true", string(tell(t, p, "get me a human").Answer.Attributes["hand_off"]))
}

func TestChoicesGoOutAndActionsComeIn(t *testing.T) {
	v := newVisit(t, "clinic", bot.Options{})
	p := testenv.Must(v.Pipeline(nil))
	yes := testenv.Must(chat.Get[[]bot.Choice](tell(t, p, toReadBack...).Answer.Attributes, "choices"))[0]
	testenv.Must(p.Call(t.Context(), pipeline.Request{User: "u", Attributes: testenv.Must(chat.Set(nil, "actions", yes.Actions))}))
	testenv.Equal(t, 1, len(v.tasks))
}

func TestAnUnsettledOrderOutlivesItsDialog(t *testing.T) {
	var keys []string
	p := testenv.Must(newTeller(t, func(_ context.Context, task bot.Task) (bot.Result, error) {
		if keys = append(keys, task.Key); len(keys) == 1 {
			return bot.Result{}, errors.New("paid, and then lost the line")
		}
		return bot.Result{}, nil
	}, nil).Pipeline(nil))
	tell(t, p, transferOrder, "yes", "/start")
	reply := tell(t, p, "hello")
	testenv.Equal(t, true, strings.Contains(string(reply.Message.Human.Attributes["pending_bot"]), "Whitfield"))
	testenv.Equal(t, true, slices.Contains(reply.Message.Hypotheses[0].Sensitive, "Whitfield"))
	tell(t, p, "yes")
	testenv.Equal(t, []string{keys[0], keys[0]}, keys)
	// Once it is settled, the same order is a new one.
	tell(t, p, "/start", transferOrder, "yes")
	testenv.Equal(t, true, len(keys) == 3 && keys[2] != keys[0])
}

func TestSensitiveValuesAreMasked(t *testing.T) {
	var log bytes.Buffer
	logger, dialogs := slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug})), new(store.Memory)
	opts := handledBy(func(_ context.Context, task bot.Task) (bot.Result, error) {
		return bot.Result{}, fmt.Errorf("no file on %s", valueOf(task, "clinic", "name"))
	})
	opts.Logger = logger
	p := testenv.Must(newVisit(t, "clinic", opts).Pipeline(&pipeline.Options{Store: dialogs, Logger: logger}))
	id := tell(t, p, append(toReadBack, "yes")...).DialogID
	view := httptest.NewRecorder()
	httpapi.New(p, &httpapi.Options{Logger: logger, Operator: httpapi.Anyone}).ServeHTTP(view, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/api/dialogs/"+id, nil))
	export := testenv.Must(json.Marshal(testenv.Must(dialog.Collect(store.Export(t.Context(), dialogs, store.Filter{})))))
	for name, text := range map[string]string{"log": log.String(), "export": string(export), "view": view.Body.String()} {
		if !strings.Contains(text, "dentistry") || !strings.Contains(text, "***") || strings.Contains(text, "Whitfield") || strings.Contains(text, "555 2398") || strings.Contains(text, "5552398") {
			t.Errorf("the %s is not masked rightly: %s", name, text)
		}
	}
}
