package track_test

import (
	"errors"
	"testing"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
)

func TestEvaluateIsTheSameOnAnyNumberOfWorkers(t *testing.T) {
	exact := testenv.Must(track.NewExact(pizzeria(branches), nil))
	run := func(workers int) (e track.Evaluation, order string) {
		return testenv.Must(track.Evaluate(t.Context(), exact, dialog.Stream(orders(10)...), &track.EvaluateOptions{
			Workers: workers, Each: func(tracked track.Tracked) error { order += tracked.Dialog.ID; return nil },
		})), order
	}
	alone, _ := run(1)
	together, order := run(5)
	testenv.Equal(t, alone, together)
	testenv.Equal(t, "0123456789", order)
	testenv.Equal(t, 70, alone.Scored)
}

func TestEvaluateHidesLabels(t *testing.T) {
	rules, gold := testenv.Must(track.NewRules(pizzeria(branches), nil)), dialog.Frame{}.With(key("crust"), ontology.Of("thin"))
	d := dialog.Dialog{ID: "a", Turns: []dialog.LabelledTurn{
		{Turn: says("thin"), Labels: dialog.Labels{State: &gold, Actions: dialog.Actions{act(dialog.ActInform, "crust", "thin")}}},
	}}
	for goldActions, want := range map[bool]float64{false: 0, true: 1} {
		testenv.Equal(t, want, testenv.Must(track.Evaluate(t.Context(), rules, dialog.Stream(d), &track.EvaluateOptions{GoldActions: goldActions})).Goals.Joint.Value)
	}
	_, err := track.Evaluate(t.Context(), rules, dialog.Stream(d), &track.EvaluateOptions{Each: func(track.Tracked) error { return errors.New("disk full") }})
	testenv.WantError(t, err, "disk full")
	_, err = track.Evaluate(t.Context(), rules, dialog.Stream(), nil)
	testenv.WantError(t, err, "no dialog")
	d.Turns[0].Actions = dialog.Actions{act(dialog.ActInform, "crust", "soggy")}
	_, err = track.Evaluate(t.Context(), rules, dialog.Stream(d), nil)
	testenv.WantError(t, err, `dialog "a"`, "turns[0]", "soggy")
}

func wozTrain(tb testing.TB, lang string) (ontology.Domains, []dialog.Dialog) {
	tb.Helper()
	domains := testenv.Must(ontology.Read(testenv.Open(tb, testenv.Data(tb, "woz2/ontology_dstc2_"+lang+".json")), nil))
	return domains, testenv.Must(dialog.Collect(corpus.ReadWOZ(testenv.Open(tb, testenv.Data(tb, "woz2/woz_train_"+lang+".json.gz")), nil)))
}

// A quarter of the training split guards accuracy and calibration on the next quarter.
func TestLearnsRealDialogs(t *testing.T) {
	for lang, least := range map[string]float64{"en": 0.85, "de": 0.65, "it": 0.65} {
		t.Run(lang, func(t *testing.T) {
			t.Parallel()
			domains, dialogs := wozTrain(t, lang)
			tracker := testenv.Must(track.Train(t.Context(), domains, dialog.Stream(dialogs[:150]...), nil))
			e := testenv.Must(track.Evaluate(t.Context(), tracker, dialog.Stream(dialogs[150:300]...), nil))
			if joint, requests, ece := e.Goals.Joint.Value, e.Goals.Requests.Value, e.Calibration.ECE; joint < least || requests < 0.9 || ece == 0 || ece > 0.08 {
				t.Errorf("joint goal %.3f (want %.2f), requests %.3f (want 0.9), calibration error %.3f (want 0.08)", joint, least, requests, ece)
			}
		})
	}
}
