package metrics

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// Calibration accumulates how well a state's scores serve as probabilities. Each slot of each
// turn is one forecast. A slot without candidates is certain of its value, or of being unset.
// The zero Calibration is ready to use; set its fields before the first Add.
type Calibration struct {
	// Bins is the number of equally wide bands of confidence. The default is 10.
	Bins int
	// Slots are scored on every turn. Nil means the slots that are set in the gold state or have
	// a predicted value or candidates, which leaves out the many that are plainly unset.
	Slots []ontology.Key

	squares float64
	bins    []bin
}

type bin struct {
	tally
	confidence float64
}

// CalibrationScores is the result of [Calibration].
type CalibrationScores struct {
	Slots     []ontology.Key `json:"slots,omitempty"`
	Forecasts int            `json:"forecasts"`
	// Brier is the mean squared distance between the candidates' scores and the truth, from 0 to 2.
	// A gold value that is no candidate counts as having the score 0.
	Brier float64 `json:"brier"`
	// ECE is the expected calibration error: the gap between the best value's confidence and its
	// accuracy, averaged over the bins by their size.
	ECE  float64          `json:"ece"`
	Bins []CalibrationBin `json:"bins"`
}

// A CalibrationBin has the forecasts whose confidence is above the last bin's UpTo, and at most its own.
type CalibrationBin struct {
	UpTo       float64  `json:"up_to"`
	Confidence float64  `json:"confidence"` // the mean
	Accuracy   Accuracy `json:"accuracy"`
}

var _ Accumulator[*Calibration, StatePair, CalibrationScores] = (*Calibration)(nil)

const maxBins = 10_000

func (c *Calibration) prepare() error {
	if c.Bins < 0 || c.Bins > maxBins {
		return fmt.Errorf("the number of bins is %d; expected 1 to %d", c.Bins, maxBins)
	}
	if c.bins == nil {
		c.bins = make([]bin, cmp.Or(c.Bins, 10))
	}
	return nil
}

// Add implements [Accumulator]. Scores that are no probabilities are an error.
func (c *Calibration) Add(p StatePair) error {
	if err := cmp.Or(p.check(), c.prepare()); err != nil {
		return err
	}
	all, keys := p.Predicted.Summary().Candidates, slices.Clone(c.Slots)
	if keys == nil {
		keys = slices.AppendSeq(p.keys(), maps.Keys(all))
	}
	keys = p.scoredSet(keys)
	for _, key := range keys {
		if !areProbabilities(all[key]) {
			return fmt.Errorf("the scores of %s are no probabilities: %v", key, all[key])
		}
	}
	for _, key := range keys {
		candidates := all[key]
		if len(candidates) == 0 {
			candidates = []dialog.Candidate{{Value: p.Predicted.Value(key), Score: 1}}
		}
		c.forecast(p, key, candidates)
	}
	return nil
}

func areProbabilities(candidates []dialog.Candidate) bool {
	total, lowest := 0.0, 0.0
	for _, c := range candidates {
		total, lowest = total+c.Score, min(lowest, c.Score)
	}
	return lowest >= 0 && total <= 1+1e-6
}

func (c *Calibration) forecast(p StatePair, key ontology.Key, candidates []dialog.Candidate) {
	onGold := 0.0
	for _, candidate := range candidates {
		if p.accepts(key, candidate.Value) {
			onGold += candidate.Score
		} else {
			c.squares += float64(candidate.Score * candidate.Score)
		}
	}
	c.squares += float64((1 - onGold) * (1 - onGold))
	best := candidates[0]
	b := &c.bins[min(max(int(math.Ceil(best.Score*float64(len(c.bins)))), 1), len(c.bins))-1]
	b.tally, b.confidence = b.plus(oneCase(p.accepts(key, best.Value))), b.confidence+best.Score
}

// Merge implements [Accumulator].
func (c *Calibration) Merge(other *Calibration) error {
	if cmp.Or(c.Bins, 10) != cmp.Or(other.Bins, 10) || !slices.Equal(c.Slots, other.Slots) {
		return ErrSettings
	}
	if err := c.prepare(); err != nil {
		return err
	}
	c.squares += other.squares
	for i, b := range other.bins {
		c.bins[i] = bin{c.bins[i].plus(b.tally), c.bins[i].confidence + b.confidence}
	}
	return nil
}

// Result implements [Accumulator].
func (c *Calibration) Result() (CalibrationScores, error) {
	scores := CalibrationScores{Slots: c.Slots}
	for i, b := range c.bins {
		scores.Forecasts += b.total
		scores.ECE += math.Abs(b.confidence - float64(b.right))
		scores.Bins = append(scores.Bins, CalibrationBin{ratio(i+1, len(c.bins)), b.confidence / float64(max(b.total, 1)), b.accuracy()})
	}
	if scores.Forecasts == 0 {
		return CalibrationScores{}, ErrEmpty
	}
	scores.Brier, scores.ECE = c.squares/float64(scores.Forecasts), scores.ECE/float64(scores.Forecasts)
	return scores, nil
}

// Empty implements [Accumulator].
func (c *Calibration) Empty() *Calibration { return &Calibration{Bins: c.Bins, Slots: c.Slots} }
