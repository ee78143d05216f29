package httpapi_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/httpapi"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

// discreet marks what follows "secret: " as sensitive, and returns the id of the last dialog.
func discreet(tb testing.TB, texts ...string) (*pipeline.Pipeline, string) {
	marks := connector.Func(func(_ context.Context, text string) (chat.Hypothesis, error) {
		return chat.Hypothesis{Text: "Noted: " + text, Confidence: 1, Sensitive: strings.Split(text, "secret: ")[1:]}, nil
	})
	p := testenv.Must(pipeline.New([]pipeline.Service{
		pipeline.NewService("marks", pipeline.LastText(), marks, pipeline.AddHypothesis),
		pipeline.NewService("choice", pipeline.Window(0), connector.ConfidenceSelector(), pipeline.AddAnswer).After("marks"),
	}, nil))
	var id string
	for _, text := range texts {
		id = testenv.Must(p.Call(tb.Context(), pipeline.Request{User: "u", Text: text})).DialogID
	}
	return p, id
}

func TestNamesAreMaskedInPartsAndInEveryDialog(t *testing.T) {
	p, id := discreet(t, "ugo needs a dentist", "secret: Ugo A. Ferri", "/start", "my wife is Vera Ferri")
	api := httpapi.New(p, open)
	export := testenv.Must(json.Marshal(testenv.Must(dialog.Collect(store.Export(t.Context(), p.Store(), store.Filter{})))))
	for _, shown := range []string{ask(api, "GET /api/dialogs/"+id), ask(api, "GET /api/user/u"), string(export)} {
		holds(t, shown, "my wife is Vera ***")
		lacks(t, strings.ToLower(shown), "ugo", "ferri")
	}
}

// BenchmarkView shows a dialog in which every eighth turn has a new name or phone number.
func BenchmarkView(b *testing.B) {
	for _, turns := range []int{200, 2000, 20000} {
		b.Run(fmt.Sprint(turns), func(b *testing.B) {
			texts := make([]string, turns)
			for i := range texts {
				letters := strings.Map(func(digit rune) rune { return digit - '0' + 'k' }, fmt.Sprint(i))
				texts[i] = "I would like to see the dentist on Friday morning"
				switch i % 16 {
				case 0:
					texts[i] = "secret: Ad" + letters + " Lo" + letters
				case 8:
					texts[i] = fmt.Sprintf("secret: 555 %07d", i)
				}
			}
			p, id := discreet(b, texts...)
			api := httpapi.New(p, open)
			for b.Loop() {
				if got := ask(api, "GET /api/dialogs/"+id); !strings.Contains(got, "Noted: secret: ***") {
					b.Fatalf("%.200s", got)
				}
			}
		})
	}
}
