package multiwoz_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/metrics/multiwoz"
	"github.com/dialogkit/dialogkit/ontology"
)

func Example() {
	stars, kind := ontology.Key{Domain: "hotel", Slot: "stars"}, ontology.Key{Domain: "hotel", Slot: "type"}
	var scorer multiwoz.Scorer
	err := scorer.Add(metrics.StatePair{
		Gold:      dialog.Frame{}.With(stars, ontology.Of("4")).With(kind, ontology.Of("guesthouse")),
		Predicted: dialog.Frame{}.With(stars, ontology.Of("Four")).With(kind, ontology.Of("guest house")),
	})
	if err != nil {
		fmt.Println(err)
	}
	scores, err := scorer.Result()
	fmt.Println(scores.Joint.Value, scores.Settings, err)
	// Output: 1 30 slots, TRADE's clean-up of values, by turn, any alternative right <nil>
}

// pair reads two states, each as slot=value;slot=value. A gold value has bars before its alternatives.
func pair(gold, predicted string) metrics.StatePair {
	p := metrics.StatePair{Alternatives: map[ontology.Key][]string{}}
	state := func(text string, isGold bool) (f dialog.Frame) {
		for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ';' }) {
			slot, value, _ := strings.Cut(part, "=")
			key := ontology.ParseKey(slot)
			if wordings := strings.Split(value, "|"); isGold {
				value, p.Alternatives[key] = wordings[0], wordings[1:]
			}
			if f = f.With(key, ontology.Of(value)); value == "*" {
				f = f.With(key, ontology.DontCare())
			}
		}
		return f
	}
	p.Gold, p.Predicted = state(gold, true), state(predicted, false)
	return p
}

func TestWhichTurnsAreRight(t *testing.T) {
	for _, c := range []struct {
		gold, predicted string
		right, literal  int
	}{
		{"train/day=friday", "train/day=Friday", 1, 1},
		{"train/leaveAt=09:15;hotel/day=monday", "train/train-leaveat=09:15;hotel/book day=monday", 1, 1},
		{"hotel/area=center", "hotel/area=centre", 1, 1},
		{"hotel/name=Rosa's B&B", "hotel/name=rosa s bed and breakfast", 1, 1},
		{"restaurant/pricerange=moderately", "restaurant/pricerange=moderate", 1, 1},
		{"restaurant/food=moderately hot", "restaurant/food=moderate -ly hot", 1, 1},
		{"hotel/area=any", "hotel/area=*", 1, 1},
		{"hotel/area=*", "", 0, 0},
		{"hotel/area=east;restaurant/area=cambridge", "hotel/area=east;hotel/name=none", 1, 1},
		{"hotel/area=east;train/departure=cambridge", "hotel/area=east", 0, 0},
		{"hotel/area=east", "hotel/area=east;hotel/stars=4", 0, 0},
		{"train/leaveAt=09:15", "train/leaveAt=9:15", 0, 0},
		{"hotel/type=hotel|guesthouse", "hotel/type=guest house", 1, 0},
		{"hotel/type=hotel|guesthouse", "hotel/type=hotel|guesthouse", 1, 1},
		{"hotel/area=east;hospital/department=eyes", "hotel/area=east;hospital/department=eyes", 1, 0},
	} {
		for literal, want := range map[bool]int{false: c.right, true: c.literal} {
			scorer := multiwoz.Scorer{Literal: literal}
			testenv.OK(t, scorer.Add(pair(c.gold, c.predicted)))
			if got := testenv.Must(scorer.Result()).Joint.Right; got != want {
				t.Errorf("%+v, literal %v: %d turns are right", c, literal, got)
			}
		}
	}
}

func TestScoresOfMergedTurns(t *testing.T) {
	var first, second multiwoz.Scorer
	testenv.OK(t, first.Add(pair("", "")))
	testenv.OK(t, first.Add(pair("", "taxi/departure=ely")))
	// One slot is right, one wrong, one missed and one added.
	testenv.OK(t, second.Add(pair("hotel/area=east;hotel/stars=4;train/day=monday", "hotel/area=east;hotel/stars=3;hotel/stay=2")))
	testenv.OK(t, first.Merge(&second))
	got := testenv.Must(first.Result())
	testenv.Equal(t, []float64{1.0 / 3, 1 - 4.0/90, (1 + 1.0/3) / 3}, []float64{got.Joint.Value, got.SlotAccuracy, got.F1}, cmpopts.EquateApprox(0, 1e-12))
	testenv.Equal(t, []string{"hotel", "train"}, got.Domains)
	testenv.Equal(t, metrics.ErrSettings, first.Merge(&multiwoz.Scorer{Literal: true}), cmpopts.EquateErrors())
}

func TestWhatCannotBeScored(t *testing.T) {
	var scorer multiwoz.Scorer
	testenv.WantError(t, scorer.Add(metrics.StatePair{}), "nil")
	testenv.WantError(t, scorer.Add(pair("", "hotel/day=monday;hotel/book day=friday")), "same slot")
	_, err := scorer.Result()
	testenv.Equal(t, metrics.ErrEmpty, err, cmpopts.EquateErrors())
	testenv.OK(t, scorer.Add(pair("旅馆/区域=东", "")))
	_, err = scorer.Result()
	testenv.Equal(t, multiwoz.ErrOtherCorpus, err, cmpopts.EquateErrors())
}
