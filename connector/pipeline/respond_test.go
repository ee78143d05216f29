package pipeline_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestKeys(t *testing.T) {
	p := testenv.Must(pipeline.New([]pipeline.Service{gives("spell", 0, "hello", pipeline.SetText), skill("a", 0, 1).After("spell"), choice("skills")}, nil))
	for i, step := range []struct{ key, text, want string }{
		{"s", "/start", "done"}, {"k", "helo", "turn 0"},
		{"s", "/start", "repeat"}, {"", "more", "turn 1"}, // the late command has closed nothing
		{"k", "helo", "repeat"}, {"k", "hello", "refused"}, {"k", "/start", "refused"}, {"s", "helo", "refused"}, {"s", "/close", "refused"},
		{"l", "last", "turn 2"}, {"c", "/close", "done"}, {"c", "last", "refused"}, {"", "new", "turn 0"},
		{"k", "other", "refused"}, {"c", "/close", "repeat"}, {"", "more", "turn 1"},
	} {
		reply, err := p.Call(t.Context(), pipeline.Request{User: "u", Key: step.key, Text: step.text})
		got := "done"
		switch {
		case errors.Is(err, pipeline.ErrKeyReused) && reply.Answer == nil:
			got = "refused"
		case err != nil:
			got = err.Error()
		case reply.Repeat:
			got = "repeat"
		case reply.Answer != nil:
			got = fmt.Sprint("turn ", testenv.Must(p.Store().Dialog(t.Context(), reply.DialogID, 0)).Turns-1)
		}
		testenv.Equal(t, fmt.Sprint(i, step.want), fmt.Sprint(i, got))
	}
}

func TestNobodyRatesAnothersDialog(t *testing.T) {
	p := testenv.Must(pipeline.New([]pipeline.Service{skill("a", 0, 1), choice("skills")}, nil))
	reply := testenv.Must(p.Call(t.Context(), pipeline.Request{User: "ada"}))
	testenv.Equal(t, true, errors.Is(p.Rate(t.Context(), pipeline.Rating{User: "eve", DialogID: reply.DialogID, Value: []byte("1")}), store.ErrNotFound))
}

func remoteSkill(t *testing.T, name string, status int, body string) pipeline.Service {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_, _ = fmt.Fprint(w, body)
	}))
	t.Cleanup(server.Close)
	return pipeline.NewService("skills."+name, pipeline.LastText(), testenv.Must(connector.HTTP[string, chat.Hypothesis](server.URL, nil)), pipeline.AddHypothesis)
}

func TestPythonsNaN(t *testing.T) {
	p := testenv.Must(pipeline.New([]pipeline.Service{
		remoteSkill(t, "unsure", 200, `[{"text": "a", "confidence": NaN}]`),
		remoteSkill(t, "sure", 200, `[{"text": "\"NaN\" it is", "confidence": 0.5, "annotations": {"scores": [NaN, Infinity,-Infinity]}}]`), choice("skills"),
	}, nil))
	answer := testenv.Must(p.Call(t.Context(), pipeline.Request{User: "u"})).Answer
	testenv.Equal(t, `"NaN" it is {"scores":[null,null,null]}`, answer.Text+" "+encoded(answer.Annotations))
}

func TestTheLogHasNoUsersWords(t *testing.T) {
	var log strings.Builder
	echoes := connector.Func(func(_ context.Context, text string) (string, error) { return "", errors.New("cannot parse " + text) })
	p := testenv.Must(pipeline.New([]pipeline.Service{
		remoteSkill(t, "crashed", 500, `KeyError: "ugo ferri"`), remoteSkill(t, "odd", 200, `{"said": "ferri"}`), remoteSkill(t, "bare", 200, `["ferri"]`),
		pipeline.NewService("local", pipeline.LastText(), echoes, pipeline.Ignore),
	}, &pipeline.Options{Logger: slog.New(slog.NewTextHandler(&log, nil))}))
	reply, err := p.Call(t.Context(), pipeline.Request{User: "u", Text: "I am ugo ferri"})
	testenv.WantError(t, err, "ferri")
	testenv.WantError(t, reply.Trace.Steps[0].Err, "KeyError")
	testenv.WantError(t, errors.New(log.String()), "status 500", "cannot parse", "a turn failed")
	if strings.Contains(log.String(), "ferri") {
		t.Error(log.String())
	}
}

// frozen is a store of an application's own that never answers.
type frozen struct{ store.Memory }

func (*frozen) List(ctx context.Context, _ store.Filter) ([]store.Entry, error) {
	<-ctx.Done()
	return nil, ctx.Err()
}

func TestPing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		services := []pipeline.Service{skill("a", 0, 1)}
		testenv.WantError(t, testenv.Must(pipeline.New(services, &pipeline.Options{Store: &frozen{}})).Ping(t.Context()))
		p := testenv.Must(pipeline.New(services, nil))
		testenv.OK(t, errors.Join(p.Ping(t.Context()), p.Shutdown(t.Context())))
		testenv.WantError(t, p.Ping(t.Context()), "shutting down")
	})
}
