package parse_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/lang"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/nlg"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/parse"
)

func amountsIn(currency string) func(*rapid.T) string {
	return func(t *rapid.T) string {
		return fmt.Sprintf("%d.%02d %s", rapid.IntRange(1, 99999).Draw(t, "whole"), rapid.IntRange(0, 99).Draw(t, "cents"), currency)
	}
}

func drawPeriod(t *rapid.T) string {
	first := wednesday.AddDate(0, 0, rapid.IntRange(-500, 500).Draw(t, "start"))
	last := first.AddDate(0, 0, rapid.IntRange(1, 400).Draw(t, "days"))
	return first.Format("2006-01-02") + "/" + last.Format("2006-01-02")
}

func TestAWordedAmountOrPeriodIsReadBack(t *testing.T) {
	for slot, draw := range map[string]func(*rapid.T) string{"currency: USD": amountsIn("USD"), "currency: EUR": amountsIn("EUR"), "kind: period": drawPeriod} {
		domains := testenv.Must(ontology.Read(strings.NewReader("name: desk\nslots: [{name: z, "+slot+"}]"), nil))
		generator, reader := testenv.Must(nlg.NewTemplates(domains, nil)), testenv.Must(parse.New(domains, nil))
		key := domains[0].Slots()[0].Key()
		asked := dialog.Turn{Speaker: dialog.System, Actions: dialog.Actions{dialog.NewAction(dialog.ActRequest, dialog.Arg{Key: key})}}
		for _, tag := range lang.Tags() {
			t.Run(tag+"/"+slot, rapid.MakeCheck(func(t *rapid.T) {
				want := dialog.Actions{dialog.NewAction(dialog.ActInform, dialog.Arg{Key: key, Value: ontology.Of(draw(t))})}
				turn := dialog.Turn{Speaker: dialog.User, Lang: tag, Time: wednesday, Actions: want}
				turn.Text = testenv.Must(generator.Generate(t.Context(), turn, rapid.Uint64().Draw(t, "seed"))).Text
				turn.Actions, turn.Previous = nil, &asked
				if got := testenv.Must(reader.Understand(t.Context(), turn)); !strings.Contains(got.String(), want.String()) {
					t.Fatalf("%q is read as %s, want %s", turn.Text, got, want)
				}
			}))
		}
	}
}
