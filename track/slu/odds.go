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
	Base  float64 `json:"base"`
	Score float64 `json:"score"` // per unit of a small score
	Bend  float64 `json:"bend"`  // how soon a higher score stops adding; 0 is never
	// Coverage of a phrase counts the more, the fewer examples the class has.
	Coverage float64 `json:"coverage"`
	// With few classes there are few examples to show which words mean nothing, so a score counts for
	// less. If the class has few examples too, texts that do ask for it score low, which offsets that.
	FewClasses float64 `json:"few_classes"`
	FewOfBoth  float64 `json:"few_of_both"`
}

func (o *odds) of(score, coverage float64, examples, classes int) float64 {
	if o.Bend > 0 {
		score = math.Tanh(o.Bend*score) / o.Bend
	}
	fewExamples, fewClasses := 1/math.Sqrt(float64(max(examples, 1))), 1/math.Sqrt(float64(classes))
	return o.Base + o.Score*score + o.Coverage*coverage*fewExamples + (o.FewClasses+o.FewOfBoth*fewExamples)*fewClasses
}

func (o *odds) check() error {
	const limit = 1e6 // no sum of such terms overflows
	for _, x := range []float64{o.Base, o.Score, o.Bend, o.Coverage, o.FewClasses, o.FewOfBoth} {
		if math.Abs(x) > limit {
			return errors.New("its odds are out of range")
		}
	}
	return nil
}
