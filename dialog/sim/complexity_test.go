package sim_test

import (
	"bytes"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/dialog/sim"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func everything() sim.Complexity {
	return sim.Complexity{
		Name: "Everything", Environment: sim.Environment{ErrorRate: 0.1, Deviation: 0.05},
		Proposition: sim.Proposition{
			YesNoQuestion: 0.11, RejectInform: 0.25, MultiSlots: map[int]float64{1: 0.5, 3: 0.5}, DontCare: 0.12,
			MultiGoals: map[int]float64{2: 1}, Ranges: 0.13, Purpose: 0.5, NoMatch: 0.15, EarlyAnswer: 5,
		},
		Interaction: sim.Interaction{Hesitation: 0.21, SelfRestart: 0.22, SelfCorrect: 0.23, Chat: 0.24, Clarify: 0.01, AskRepeat: 0.02, AskRephrase: 0.03},
		Social:      sim.Social{SelfDisclosure: 0.31, SharedExperience: 0.32, NormViolation: 0.33},
	}
}

func TestVersion1ComplexityOpensWhole(t *testing.T) {
	for _, data := range testenv.Encodings(testenv.Must(os.ReadFile("testdata/v1/complexity.yaml"))) {
		testenv.Equal(t, everything(), testenv.Must(sim.ReadComplexity(bytes.NewReader(data))))
	}
}

func TestAFileCanStartFromAPreset(t *testing.T) {
	want := testenv.Must(sim.Preset("MixSpec"))
	want.Name, want.Interaction.Hesitation = "Custom", 0
	file := `{"base": "mix", "environment": {"asr_acc": 0.7}, "interaction": {"hesitation": 0}, "social": {"ref_shared": null}}`
	testenv.Equal(t, want, testenv.Must(sim.ReadComplexity(strings.NewReader(file))))
}

func TestBadComplexitiesNameTheField(t *testing.T) {
	for file, causes := range map[string][]string{
		"environment: {asr_acc: 1.2}":                    {"asr_acc", "0 to 1, found 1.2"},
		"environment: {asr_std: -1}":                     {"asr_std"},
		"interaction: {hesitation: often}":               {"hesitation", "often"},
		"interaction: {hesitaton: 0.1}":                  {"hesitaton", "hesitation"},
		"interaction: {clarify: 0.6, ask_repeat: 0.6}":   {"ask_repeat", "1.2"},
		"proposition: {multi_slots: {1: 0.5, 2: 0.4}}":   {"multi_slots", "sum to 0.9"},
		"proposition: {multi_goals: {0: 1}}":             {"multi_goals", "1 or more"},
		"proposition: {multi_goals: {two: 1}}":           {"multi_goals", "two"},
		"proposition: {reject_style: {reject: 0.5}}":     {"reject_style", "sum to 0.5"},
		"proposition: {reject_style: {reject+infrm: 1}}": {"reject+infrm"},
		"proposition: {early_answer: -1}":                {"early_answer"},
		"base: Mixx":                                     {"base", "Mix"},
		"version: 2":                                     {"version 2"},
		"[]":                                             {"mapping"},
	} {
		_, err := sim.ReadComplexity(strings.NewReader(file))
		testenv.WantError(t, err, causes...)
	}
	testenv.WantError(t, sim.Complexity{Social: sim.Social{NormViolation: math.NaN()}}.Check(), "social.violation_sn")
}
