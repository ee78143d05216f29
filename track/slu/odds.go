package slu

import (
	"errors"
	"math"
)

// odds turn the evidence for a class into its log odds against "none of these". They are the same
// for every domain, which is why a model needs no tuning data: they were fitted by logistic regression
// to held-out texts of domains with from 1 to 150 intents, and from 2 to 140 examples of each.
// A model stores them, since they belong to its weights.
type odds struct {
	// Many holds for a class with many examples. To that is added Few, divided by the square root of
	// the class's number of examples.
	Many terms   `json:"many"`
	Few  terms   `json:"few"`
	Bend float64 `json:"bend"` // how soon a higher score stops adding; 0 is never
}

// terms are what each piece of [evidence] adds.
type terms struct {
	Base      float64 `json:"base"`
	Score     float64 `json:"score"`
	Coverage  float64 `json:"coverage"`
	Closeness float64 `json:"closeness"`
	Known     float64 `json:"known"`
	// Alone is divided by the square root of the number of classes. With few, little shows which
	// words mean nothing, and a score is worth less.
	Alone float64 `json:"alone"`
}

func (o *odds) of(e *evidence, classes []class, i int) float64 {
	if classes[i].Examples == 0 {
		return math.Inf(-1)
	}
	seen := terms{
		Base:      1,
		Score:     float64(e.scores[i]),
		Coverage:  float64(e.coverage[i]),
		Closeness: float64(e.closeness[i]),
		Known:     e.known,
		Alone:     1 / math.Sqrt(float64(len(classes))),
	}
	if o.Bend > 0 {
		seen.Score = math.Tanh(o.Bend*seen.Score) / o.Bend
	}
	const fewest = 3 // examples, in the domains that the odds were fitted to: a name and two phrases
	return o.Many.times(&seen) + o.Few.times(&seen)/math.Sqrt(float64(max(classes[i].Examples, fewest)))
}

func (t *terms) times(u *terms) float64 {
	return t.Base*u.Base + t.Score*u.Score + t.Coverage*u.Coverage + t.Closeness*u.Closeness + t.Known*u.Known + t.Alone*u.Alone
}

func (o *odds) check() error {
	const limit = 1e12 // no sum of such terms overflows
	if o.Many.times(&o.Many) > limit || o.Few.times(&o.Few) > limit || o.Bend > limit {
		return errors.New("its odds are out of range")
	}
	return nil
}
