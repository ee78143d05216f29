package sgd_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/internal/text/fuzzy"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/metrics/internal/metricstest"
	"github.com/dialogkit/dialogkit/metrics/sgd"
	"github.com/dialogkit/dialogkit/ontology"
)

func TestGoldenRatios(t *testing.T) {
	type want struct {
		A                    string `json:"sorted_a"`
		B                    string `json:"sorted_b"`
		Difflib, Levenshtein map[string]int
	}
	metricstest.Golden(t, "fuzzy.json", "ratio", func(t *testing.T, c metricstest.Case[struct{ A, B string }, struct{}, want]) {
		a, b := c.Inputs.A, c.Inputs.B
		ratios := func(k fuzzy.Backend) map[string]int {
			return map[string]int{"ratio": k.Ratio(a, b), "partial_ratio": k.PartialRatio(a, b), "token_sort_ratio": k.TokenSortRatio(a, b)}
		}
		testenv.Equal(t, c.Expected, want{fuzzy.SortedTokens(a), fuzzy.SortedTokens(b), ratios(fuzzy.Difflib), ratios(fuzzy.Levenshtein)})
	})
}

type goldenTurn struct {
	Speaker, Utterance string
	Frames             []struct {
		Service string
		State   struct {
			Intent    string              `json:"active_intent"`
			Requested []string            `json:"requested_slots"`
			Values    map[string][]string `json:"slot_values"`
		}
		Slots []struct {
			Slot  string
			Start int
			End   int `json:"exclusive_end"`
		}
	}
}

func (t goldenTurn) frames() (frames []sgd.Frame) {
	for _, f := range t.Frames {
		frame := sgd.Frame{Service: f.Service, Intent: f.State.Intent, Requested: f.State.Requested, Values: f.State.Values}
		if f.Slots != nil {
			frame.Mentions = []sgd.Mention{}
		}
		for _, s := range f.Slots {
			frame.Mentions = append(frame.Mentions, sgd.Mention{Slot: s.Slot, Text: dialog.Span{Start: s.Start, End: s.End}.In(t.Utterance)})
		}
		frames = append(frames, frame)
	}
	return frames
}

type goldenDialog struct {
	ID    string `json:"dialogue_id"`
	Turns []goldenTurn
}

type goldenInputs struct {
	Schema []struct {
		Name  string `json:"service_name"`
		Slots []struct {
			Name        string
			Categorical bool `json:"is_categorical"`
		}
	}
	Seen       []string `json:"seen_services"`
	Gold, Pred []goldenDialog
}

func (in goldenInputs) services() (services ontology.Domains) {
	for _, service := range in.Schema {
		b := ontology.NewBuilder(service.Name)
		b.AddIntent(ontology.Intent{Name: "Find"})
		for _, s := range service.Slots {
			b.Declare(s.Name, ontology.SlotInfo{Kind: map[bool]ontology.Kind{false: ontology.KindText}[s.Categorical]})
		}
		services = append(services, testenv.Must(b.Build()))
	}
	return services
}

func (in goldenInputs) turns(yield func(sgd.Turn, error) bool) {
	for dialogs, err := range metrics.Zip(in.Gold, in.Pred) {
		if err != nil {
			yield(sgd.Turn{}, err)
			return
		}
		predicted := in.Pred[slices.IndexFunc(in.Pred, func(d goldenDialog) bool { return d.ID == dialogs.Gold.ID })]
		for p, err := range metrics.Zip(dialogs.Gold.Turns, predicted.Turns) {
			if p.Gold.Speaker != "SYSTEM" && !yield(sgd.Turn{Gold: p.Gold.frames(), Predicted: p.Predicted.frames()}, err) {
				return
			}
		}
	}
}

func TestGoldenScores(t *testing.T) {
	type options struct {
		Fuzzy      bool `json:"use_fuzzy_match"`
		AcrossTurn bool `json:"joint_acc_across_turn"`
		Backend    sgd.Matching
	}
	metricstest.Golden(t, "fuzzy.json", "sgd", func(t *testing.T, c metricstest.Case[goldenInputs, options, struct{ Groups map[string]sgd.Group }]) {
		if !c.Options.Fuzzy {
			c.Options.Backend = sgd.Exact
		}
		scorer := testenv.Must(sgd.New(c.Inputs.services(), &sgd.Options{Matching: c.Options.Backend, AcrossTurn: c.Options.AcrossTurn, Seen: c.Inputs.Seen}))
		s, err := metrics.Score(t.Context(), scorer, c.Inputs.turns)
		if c.Fails(t, err) {
			return
		}
		got := map[string]sgd.Group{"#ALL_SERVICES": s.All}
		if len(c.Inputs.Schema) > 1 {
			got["#SEEN_SERVICES"], got["#UNSEEN_SERVICES"] = s.Seen, s.Unseen
			maps.Copy(got, s.Services)
			maps.Copy(got, s.Domains)
			maps.DeleteFunc(got, func(_ string, g sgd.Group) bool { return g == nil })
		}
		testenv.Equal(t, c.Expected.Groups, got, metricstest.Near())
	})
}
