package policy_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/policy"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

// form returns a domain, and dialogs in which the system asks for the required slot that is missing.
func form(name, first, second string) (ontology.Domain, []dialog.Dialog) {
	b := ontology.NewBuilder(name)
	slots := []ontology.Typed[string]{ontology.Text(b, first), ontology.Text(b, second)}
	ontology.Text(b, "remark")
	b.AddIntent(ontology.Intent{Name: "do", Required: []string{first, second}, Optional: []string{"remark"}})
	d := testenv.Must(b.Build())
	var dialogs []dialog.Dialog
	for i := range 40 {
		given, missing := slots[i%2], slots[1-i%2]
		half := dialog.Frame{}.WithIntent(name, "do").With(given.Key(), ontology.Of("x"))
		user := func(state dialog.Frame, a dialog.Action) dialog.LabelledTurn {
			return dialog.LabelledTurn{Turn: dialog.Turn{Speaker: dialog.User, Domains: []string{name}}, Labels: dialog.Labels{State: &state, Actions: dialog.Actions{a}}}
		}
		dialogs = append(dialogs, dialog.Dialog{Turns: []dialog.LabelledTurn{
			user(half, dialog.Inform(given, "x")), {Turn: dialog.SystemTurn("", dialog.Request(missing))},
			user(half.With(missing.Key(), ontology.Of("y")), dialog.Inform(missing, "y")), {Turn: dialog.SystemTurn("", dialog.NewAction(dialog.ActGoodbye))},
		}})
	}
	return d, dialogs
}

func TestPredictorCarriesOverToANewDomain(t *testing.T) {
	bikes, rides := form("bikes", "size", "colour")
	boats, trips := form("boats", "berths", "harbour")
	kites, flights := form("kites", "span", "shape")
	var file bytes.Buffer
	testenv.OK(t, testenv.Must(policy.TrainPredictor(t.Context(), ontology.Domains{bikes, boats}, dialog.Stream(slices.Concat(rides, trips)...), nil)).Save(&file))
	p := testenv.Must(policy.LoadPredictor(&file, ontology.Domains{bikes, kites}, nil))
	for _, d := range slices.Concat(rides[:2], flights[:2]) {
		for i, s := range policy.Situations(d, dialog.System) {
			testenv.Equal(t, d.Turns[i].Actions.String(), testenv.Must(p.Decide(t.Context(), s)).String())
		}
	}
}

func TestSituationsHoldNothingOfTheirOwnTurnOrLater(t *testing.T) {
	_, dialogs := form("bikes", "size", "colour")
	whole := dialogs[0]
	for i, want := range policy.Situations(whole, dialog.System) {
		cut := dialog.Dialog{Turns: append(slices.Clone(whole.Turns[:i]), dialog.LabelledTurn{Turn: dialog.SystemTurn("")})}
		var got dialog.Situation
		for _, got = range policy.Situations(cut, dialog.System) {
			continue
		}
		testenv.Equal(t, want, got)
		testenv.Equal(t, i-1, len(want.Earlier))
	}
}

func TestPredictorNamesFaults(t *testing.T) {
	_, err := policy.TrainPredictor(t.Context(), nil, dialog.Stream(), nil)
	testenv.WantError(t, err, "no turn")
	_, err = policy.LoadPredictor(strings.NewReader("dialogkit-model next-act 1\n"+string(testenv.Gzip([]byte("{}")))), nil, nil)
	testenv.WantError(t, err, "damaged")
}

func TestPredictorKeepsItsThreshold(t *testing.T) {
	_, rides := form("bikes", "size", "colour")
	opts := &policy.TrainOptions{PredictorOptions: policy.PredictorOptions{Threshold: 1e-12}}
	var file bytes.Buffer
	testenv.OK(t, testenv.Must(policy.TrainPredictor(t.Context(), nil, dialog.Stream(rides...), opts)).Save(&file))
	guessesSeveral := func(opts *policy.PredictorOptions) bool {
		p := testenv.Must(policy.LoadPredictor(bytes.NewReader(file.Bytes()), nil, opts))
		return len(testenv.Must(p.Decide(t.Context(), dialog.Situation{State: dialog.Frame{}, Last: rides[0].Turns[0].Turn}))) > 1
	}
	testenv.Equal(t, true, guessesSeveral(nil))
	testenv.Equal(t, false, guessesSeveral(&policy.PredictorOptions{Threshold: 0.99}))
}
