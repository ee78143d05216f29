package llm_test

import (
	"context"
	"errors"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/connector/llm"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

// These tests hold whatever the model answers. The café's slots are all closed, so a reply that the server has
// held to our schema always fits the domain.
func cafe() ontology.Domain {
	return testenv.Must(ontology.Read(strings.NewReader(`
name: cafe
slots: [{name: drink, values: [tea, coffee, juice]}, {name: size, values: [small, large]}]
intents:
  - {name: order, phrases: {en: [order a drink]}, transactional: true, required: [drink, size]}
  - {name: price, phrases: {en: [ask the price]}, required: [drink]}
answers: [{name: hours, questions: {en: ["When are you open?"]}, text: {en: "All day."}}]
`), nil))[0]
}

func realServer(t *testing.T) (baseURL string, opts *llm.Options) {
	testenv.Long(t)
	if os.Getenv("DIALOGKIT_LLM") == "" {
		testenv.Missing(t, "llama.cpp's server with a small instruction model, and its base URL in $DIALOGKIT_LLM (see docs/llm.md)")
	}
	return os.Getenv("DIALOGKIT_LLM"), &llm.Options{Temperature: new(0.0), Timeout: 2 * time.Minute}
}

// A witness notes what a bot would only log.
type witness struct {
	dialog.Reviser
	errs []error
}

func (w *witness) Revise(ctx context.Context, t dialog.Turn, reading dialog.Actions) (dialog.Actions, error) {
	revised, err := w.Reviser.Revise(ctx, t, reading)
	w.errs = append(w.errs, err)
	return revised, err
}

// A counter counts the requests that pass through it.
type counter struct{ requests int }

func (c *counter) RoundTrip(r *http.Request) (*http.Response, error) {
	c.requests++
	return http.DefaultTransport.RoundTrip(r)
}

func TestLlamaCppBehindABot(t *testing.T) {
	url, opts := realServer(t)
	var sent counter
	opts.HTTP.Client = &http.Client{Transport: &sent}
	model, handled := &witness{Reviser: testenv.Must(llm.NewUnderstander(cafe(), url, "small", opts))}, 0
	b := testenv.Must(bot.New(t.Context(), cafe(), &bot.Options{Fallback: model, Handlers: map[string]bot.Handler{
		"": func(context.Context, bot.Task) (bot.Result, error) { handled++; return bot.Result{}, nil },
	}}))
	const readBack = "order a drink, a large tea"
	cases := []struct{ before, text, want string }{
		{"", "I'm parched, get me something", "inform(cafe/#purpose=order)"},
		{"", "till what hour are the doors unlocked", "request(cafe/#answer=hours)"},
		{"order a drink", "a large espresso", "inform(cafe/size=large) inform(cafe/drink=coffee)"},
		{"ask the price", "earl grey", "inform(cafe/drink=tea)"},
		{readBack, "splendid, my liege", "hedge()"},
		{readBack, "bin the whole shebang", "drop()"},
	}
	right := 0
	for _, c := range cases {
		session := testenv.Must(b.Call(t.Context(), bot.Request{Text: c.before})).Session
		reply := testenv.Must(b.Call(t.Context(), bot.Request{Session: session, Text: c.text}))
		var heard dialog.Actions
		for _, a := range reply.Heard {
			if a.Act() != dialog.ActUnread {
				heard = append(heard, a)
			}
		}
		if heard.String() == c.want {
			right++
		}
		t.Logf("%q is %s, and was heard as %s", c.text, c.want, heard)
	}
	t.Logf("%d of %d messages were read rightly", right, len(cases))
	testenv.OK(t, errors.Join(model.errs...))
	testenv.Equal(t, []int{len(cases), 0}, []int{sent.requests, handled})
}

func TestLlamaCppAsATracker(t *testing.T) {
	url, opts := realServer(t)
	tracker := testenv.Must(llm.New(ontology.Domains{cafe()}, url, "small", opts))
	t.Log(dialog.FrameOf(follow(t, tracker, tracker.Start(), dialog.UserTurn("a large espresso"))))
}

func TestLlamaCppLimits(t *testing.T) {
	url, opts := realServer(t)
	opts.ExtraBody = []byte(`{"max_tokens": 2}`)
	_, err := testenv.Must(llm.NewUnderstander(cafe(), url, "small", opts)).Understand(t.Context(), dialog.UserTurn("an espresso"))
	testenv.WantError(t, err, "cut off")

	// The server turns the schema into a grammar before it counts the tokens, so this shows that it takes the club's too.
	opts.Instructions = strings.Repeat("Be brief. ", 5000)
	_, err = testenv.Must(llm.NewUnderstander(clubDomain(t), url, "small", opts)).Understand(t.Context(), dialog.UserTurn("an espresso"))
	testenv.WantError(t, err, "exceed_context_size_error")
	if status, ok := errors.AsType[*connector.StatusError](err); !ok || status.Code != http.StatusBadRequest {
		t.Errorf("the error is %v; want the status 400", err)
	}
}
