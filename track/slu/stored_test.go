package slu_test

import (
	"bytes"
	"testing"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/track/slu"
)

// Both files were trained on four model-written sentences about ferries.
const (
	version2Model   = "testdata/v2/ferries.model"
	version1Intents = "testdata/v1/ferries.intents"
)

func TestVersion2ModelOpensWhole(t *testing.T) {
	loaded := testenv.Must(slu.Load(testenv.Open(t, version2Model), ferries(ports), nil))
	testenv.SavesAs(t, version2Model, loaded.Save)
	got := testenv.Must(loaded.Understand(t.Context(), dialog.UserTurn("sail to Scrabster")))
	testenv.Equal(t, "inform(f/#purpose=sail) inform(f/port=Scrabster)", got.String())
}

func TestVersion1IntentsOpenWhole(t *testing.T) {
	loaded := testenv.Must(slu.LoadIntents(testenv.Open(t, version1Intents), nil))
	testenv.SavesAs(t, version1Intents, loaded.Save)
	got := testenv.Must(loaded.Classify(t.Context(), "please call it off"))
	testenv.Equal(t, slu.OneIntent, got.Verdict)
	testenv.Equal(t, "cancel", got.Scores[0].Intent)
}

func TestAModelKeepsItsThreshold(t *testing.T) {
	strict := saved(t, testenv.Must(slu.Load(testenv.Open(t, version2Model), ferries(ports), &slu.Options{Threshold: 1})))
	understands := func(opts *slu.Options) bool {
		m := testenv.Must(slu.Load(bytes.NewReader(strict), ferries(ports), opts))
		return len(testenv.Must(m.Understand(t.Context(), dialog.UserTurn("call it off")))) > 0
	}
	testenv.Equal(t, false, understands(nil))
	testenv.Equal(t, true, understands(&slu.Options{Threshold: 0.4}))
}

func TestAnIntentModelKeepsItsThreshold(t *testing.T) {
	strict := saved(t, testenv.Must(slu.LoadIntents(testenv.Open(t, version1Intents), &slu.IntentOptions{Threshold: 1})))
	verdict := func(opts *slu.IntentOptions) slu.Verdict {
		m := testenv.Must(slu.LoadIntents(bytes.NewReader(strict), opts))
		return testenv.Must(m.Classify(t.Context(), "please call it off")).Verdict
	}
	testenv.Equal(t, slu.NoIntent, verdict(nil))
	testenv.Equal(t, slu.OneIntent, verdict(&slu.IntentOptions{Threshold: 0.4}))
}

func TestAnUnlikelyIntentIsLeftOut(t *testing.T) {
	understand := func(threshold float64) dialog.Actions {
		m := testenv.Must(slu.Load(testenv.Open(t, version2Model), ferries(ports), &slu.Options{IntentThreshold: threshold}))
		m = testenv.Must(slu.Load(bytes.NewReader(saved(t, m)), ferries(ports), nil))
		return testenv.Must(m.Understand(t.Context(), dialog.UserTurn("is it going to rain")))
	}
	if guess := understand(0.05); len(guess) != 1 || dialog.Score(guess[0]) >= 0.4 {
		t.Fatalf("got %s, want one weak guess", guess)
	}
	testenv.Equal(t, "", understand(0).String())
}
