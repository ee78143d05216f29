package metrics_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/metrics/internal/metricstest"
	"github.com/dialogkit/dialogkit/ontology"
)

func TestSlotErrors(t *testing.T) {
	arg := func(slot, item string) dialog.Arg {
		return dialog.Arg{Key: ontology.Key{Slot: slot}, Value: ontology.Of(item)}
	}
	inform := dialog.NewAction(dialog.ActInform, arg("food", "thai"), arg("name", "Thai Palace"), arg("kids", "true"))
	empty := &metrics.SlotErrors{Known: []string{"cheap", "city centre"}, Keywords: map[string][]string{"kids": {"child"}, "dogs": {"dog"}}}
	var turns []dialog.Turn
	for text, want := range map[string][2]int{
		"Thai Palace serves Thai food, child-friendly.":     {0, 0},
		"Thai Palace takes a child.":                        {1, 0},
		"Thailand's Thai Palace: thai, thai.":               {1, 1},
		"Thai Palace: cheap thai, city centre, child, dog.": {0, 3},
		"": {3, 0},
	} {
		turns = append(turns, dialog.SystemTurn(text, inform))
		testenv.Equal(t, metrics.SlotErrorScores{Rate: float64(want[0]+want[1]) / 3, Missing: want[0], Surplus: want[1], Values: 3, Texts: 1}, metricstest.Score(empty.Empty(), turns[len(turns)-1]))
	}
	metricstest.CheckLaws(t, empty, rapid.SampledFrom(turns))
}
