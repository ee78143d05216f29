package track_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/track"
	"github.com/dialogkit/dialogkit/track/tracktest"
)

func heard(confidence float64, actions ...dialog.Action) dialog.Turn {
	return dialog.Turn{Speaker: dialog.User, Confidence: confidence, Actions: actions}
}

func TestConfidenceScores(t *testing.T) {
	thin, deep := act(dialog.ActInform, "crust", "thin"), act(dialog.ActInform, "crust", "deep pan")
	for name, c := range map[string]struct {
		turns                []dialog.Turn
		corrected, reference string
	}{
		"a rival halves":      {[]dialog.Turn{heard(0.8, thin), heard(0.6, deep)}, "deep pan 0.60, thin 0.40", "deep pan 0.60, thin 0.40"},
		"a repeat gains":      {[]dialog.Turn{heard(0.8, thin), heard(0.6, deep), heard(0.5, thin)}, "thin 0.70, deep pan 0.30", "thin 0.70, deep pan 0.60"},
		"a yes":               {[]dialog.Turn{heard(0.5, thin), heard(0.75, act(dialog.ActConfirm, "crust", "thin"))}, "thin 0.90", "thin 0.90"},
		"silence":             {[]dialog.Turn{heard(0.9, thin), dialog.SystemTurn("", act(dialog.ActImplicitConfirm, "crust", "thin"))}, "thin 1.50", "thin 1.50"},
		"a no to the named":   {[]dialog.Turn{heard(0.8, thin), heard(0.6, deep), heard(1, act(dialog.ActDisconfirm, "crust", "thin"))}, "deep pan 0.60", "deep pan 0.60, thin 0.00"},
		"a bare no":           {[]dialog.Turn{heard(0.5, thin), checks("crust", "thin"), heard(1, dialog.NewAction(dialog.ActDisconfirm))}, "", "thin 0.00"},
		"a new search's ties": {[]dialog.Turn{heard(0.5, deep), heard(1, thin), heard(1, act(dialog.ActNewSearch, dialog.SlotDefault))}, "thin 0.40", "deep pan 0.40, thin 0.40"},
	} {
		for reference, want := range map[bool]string{false: c.corrected, true: c.reference} {
			tracker := testenv.Must(track.NewConfidence(pizzeria(branches), &track.ConfidenceOptions{Reference: reference}))
			var scores []string
			for _, candidate := range follow(t, tracker, c.turns...).Candidates[key("crust")] {
				scores = append(scores, fmt.Sprintf("%s %.2f", candidate.Value, candidate.Score))
			}
			if got := strings.Join(scores, ", "); got != want {
				t.Errorf("%s, reference %v: %q, want %q", name, reference, got, want)
			}
		}
	}
}

func TestAContradictedResultIsDropped(t *testing.T) {
	thin := act(dialog.ActInform, "crust", "thin")
	result := dialog.Turn{Speaker: dialog.Tool, Actions: dialog.Actions{dialog.NewAction(dialog.ActKBReturn, thin.Args()...)}}
	for reference, pending := range map[bool]int{false: 0, true: 1} {
		tracker := testenv.Must(track.NewConfidence(pizzeria(branches), &track.ConfidenceOptions{Reference: reference}))
		testenv.Equal(t, 1, len(follow(t, tracker, heard(1, thin), result, heard(1, thin)).Pending))
		testenv.Equal(t, pending, len(follow(t, tracker, heard(1, thin), result, heard(1, act(dialog.ActInform, "crust", "sourdough"))).Pending))
	}
}

func TestConfidenceKeepsTheRules(t *testing.T) {
	testenv.OK(t, tracktest.Check(t.Context(), testenv.Must(track.NewConfidence(pizzeria(branches), nil)), pizzeria(branches), nil))
}
