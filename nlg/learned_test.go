package nlg_test

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/nlg"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

func telling(text string, args ...dialog.Arg) dialog.Turn {
	return dialog.SystemTurn(text, dialog.NewAction(dialog.ActInform, args...))
}

// No sentence has more than two slots, and one in six says what its actions do not.
var kennel = sync.OnceValue(func() *nlg.Learned {
	var d dialog.Dialog
	for i := range 60 {
		name, colour, age := []string{"Rex", "Bo", "Old Tom"}[i%3], []string{"brown", "white"}[i%2], fmt.Sprint(i%7+2)
		for _, t := range []dialog.Turn{
			telling(name+" is "+colour+".", arg("name", name), arg("colour", colour)),
			telling(name+" is "+age+" years old.", arg("name", name), arg("age", age)),
			telling(name+" is good with cats.", arg("name", name), arg("cats", "true")),
			telling(name+" is not good with cats.", arg("name", name), arg("cats", "false")),
			telling(name+" is brown and is 3 years old.", arg("name", name)),
			dialog.SystemTurn("给您推荐"+name+"。", dialog.NewAction(dialog.ActOffer, arg("name", name))),
		} {
			d.Turns = append(d.Turns, dialog.LabelledTurn{Turn: t})
		}
	}
	return testenv.Must(nlg.Train(context.Background(), dialog.Stream(d), nil))
})

func TestLearnedSentences(t *testing.T) {
	var file bytes.Buffer
	testenv.OK(t, kennel().Save(&file))
	loaded := testenv.Must(nlg.Load(&file, nil))
	for want, turn := range map[string]dialog.Turn{
		"Fido is grey.":               telling("", arg("colour", "grey"), arg("name", "Fido")),
		"Fido is not good with cats.": telling("", arg("name", "Fido"), arg("cats", "false")),
		"Fido is good with cats.":     telling("", arg("name", "Fido"), arg("cats", "true")),
		"Fido is grey. tail: short.":  telling("", arg("name", "Fido"), arg("tail", "short"), arg("colour", "grey")),
		"给您推荐旺财。":                     dialog.SystemTurn("", dialog.NewAction(dialog.ActOffer, arg("name", "旺财"))),
	} {
		testenv.Equal(t, want, testenv.Must(kennel().Generate(t.Context(), turn, 0)).Text)
		testenv.Equal(t, want, testenv.Must(loaded.Generate(t.Context(), turn, 0)).Text)
	}
}

func TestNoValueIsDroppedOrInvented(t *testing.T) {
	one := rapid.SampledFrom([]dialog.Arg{arg("name", "Fido"), arg("name", "阿黄"), arg("colour", "dark grey"), arg("age", "11"), arg("cats", "false"), arg("tail", "{long}")})
	rapid.Check(t, func(t *rapid.T) {
		args := rapid.SliceOfNDistinct(one, 1, 6, rapid.ID).Draw(t, "args")
		said := testenv.Must(kennel().Generate(t.Context(), telling("", args...), 0))
		errs := metrics.SlotErrors{Known: []string{"Rex", "Bo", "Old Tom", "brown", "white", "3"}, Keywords: map[string][]string{"cats": {"cats"}}}
		testenv.OK(t, errs.Add(said))
		if got := testenv.Must(errs.Result()); got.Rate != 0 || strings.Contains(said.Text, "cats") && !strings.Contains(said.Text, "no") {
			t.Fatalf("%q: %+v", said.Text, got)
		}
		for arg := range said.Actions.Args(dialog.ActInform) {
			if arg.Key.Slot != "cats" {
				testenv.Equal(t, arg.Value.String(), arg.Span.In(said.Text))
			}
		}
	})
}

func TestLearnedNamesFaults(t *testing.T) {
	_, err := kennel().Generate(t.Context(), dialog.SystemTurn("", dialog.NewAction("offre")), 0)
	testenv.WantError(t, err, "offre", "offer")
	_, err = nlg.Train(t.Context(), dialog.Stream(dialog.Dialog{Turns: []dialog.LabelledTurn{{Turn: telling("A dog.", arg("name", "Rex"))}}}), nil)
	testenv.WantError(t, err, "no turn")
	_, err = nlg.Load(strings.NewReader("dialogkit-model generator 1\n"+string(testenv.Gzip([]byte("{}")))), nil)
	testenv.WantError(t, err, "damaged")
}
