package linear

import (
	"context"
	"math"
	"math/rand/v2"
)

// Settings tune [Train].
type Settings struct {
	Epochs  int
	Rate    float64 // AdaGrad's step
	Damping float64 // added to the summed squared gradients, so that a rare feature starts slowly
	Decay   float64 // pulls a weight towards 0 each time that it is updated
	Noise   float64 // the chance that a label is wrong; an example less likely than this counts for little
	Prune   float64 // smaller weights are left out of the model
	// VectorRate is AdaGrad's step for the weights of a sheet's vector.
	VectorRate float64
	Seed       uint64
	Epoch      func() // called after each epoch, if not nil
}

// Train fits a model to the right options of sheets. It returns the weights averaged over
// all steps, which depend far less on the order of the examples than the last ones do.
func Train(ctx context.Context, sheets []*Sheet, settings Settings) (*Model, error) {
	return TrainEach(ctx, len(sheets), func(i int) *Sheet { return sheets[i] }, settings)
}

// TrainEach is [Train] for sheets too many to keep. Each need last only until the next is asked for.
func TrainEach(ctx context.Context, count int, sheet func(i int) *Sheet, settings Settings) (*Model, error) {
	t, random := trainer{Settings: settings, rows: map[Feature]*rowTrainer{}}, rand.New(rand.NewPCG(settings.Seed, 0))
	t.weights.reserve(0)
	order, rests := make([]int, count), make([][]uint8, count)
	for i := range order {
		order[i] = i
	}
	for range settings.Epochs {
		random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		for _, i := range order {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			t.step++
			s := sheet(i)
			if len(rests[i]) != len(s.choices) {
				rests[i] = make([]uint8, len(s.choices))
			}
			for k, c := range s.choices {
				if rests[i][k] > 0 {
					rests[i][k]--
				} else if t.learn(s, s.options[c.from:c.to]) > 1-2*negligible {
					rests[i][k] = restEpochs
				}
			}
		}
		if settings.Epoch != nil {
			settings.Epoch()
		}
	}
	return t.average(), nil
}

type trainer struct {
	Settings
	weights table[weight]
	step    int
	scores  []float64
	touched []*weight

	rows        map[Feature]*rowTrainer
	touchedRows []*rowTrainer
}

type weight struct {
	value, squares, gradient float32
	lag                      float32 // each change times its step; the average is value - lag/steps
}

// Gradients below this would fill the table with weights that never matter.
const negligible = 1e-3

// A choice that was made with near certainty sits out this many epochs. Most are such.
const restEpochs = 3

// learn returns the probability that the right options had.
func (t *trainer) learn(s *Sheet, options []option) float64 {
	t.scores = t.scores[:0]
	for _, o := range options {
		var sum float32
		for _, term := range s.terms[o.terms.from:o.terms.to] {
			if term.bag.dense {
				sum += t.rowScore(term.salt, s.vector)
			}
			for _, f := range s.features[term.bag.from:term.bag.to] {
				sum += t.weights.find(term.salt.With(f)).value.value
			}
		}
		t.scores = append(t.scores, float64(o.prior+sum))
	}
	Softmax(t.scores)
	right, size := 0.0, 0
	for i, o := range options {
		if o.right {
			right += t.scores[i]
		}
		for _, term := range s.terms[o.terms.from:o.terms.to] {
			size += int(term.bag.to - term.bag.from)
		}
	}
	if right == 0 {
		return 0
	}
	t.weights.reserve(size)
	trust := right / (right + t.Noise)
	for i, o := range options {
		gradient := t.scores[i]
		if o.right {
			gradient -= t.scores[i] / right
		}
		if gradient *= trust; math.Abs(gradient) > negligible {
			t.spread(s, o, float32(gradient))
		}
	}
	t.apply()
	t.applyRows(s.vector)
	return right
}

// spread sums the gradients first, since those of a feature that several options share cancel.
func (t *trainer) spread(s *Sheet, o option, gradient float32) {
	for _, term := range s.terms[o.terms.from:o.terms.to] {
		if term.bag.dense {
			t.spreadRow(term.salt, len(s.vector), gradient)
		}
		for _, f := range s.features[term.bag.from:term.bag.to] {
			w := t.weights.claim(term.salt.With(f))
			w.gradient += gradient
			t.touched = append(t.touched, w)
		}
	}
}

func (t *trainer) apply() {
	for _, w := range t.touched {
		if w.gradient == 0 {
			continue
		}
		gradient := w.gradient + float32(t.Decay)*w.value
		w.squares += gradient * gradient
		change := -gradient * float32(t.Rate/math.Sqrt(float64(w.squares)+t.Damping))
		w.value, w.lag, w.gradient = w.value+change, w.lag+change*float32(t.step-1), 0
	}
	t.touched = t.touched[:0]
}

func (t *trainer) average() *Model {
	var weights []cell[float32]
	for _, c := range t.weights.cells {
		if mean := c.value.value - c.value.lag/float32(t.step); c.key != 0 && math.Abs(float64(mean)) > t.Prune {
			weights = append(weights, cell[float32]{c.key, mean})
		}
	}
	m := newModel(weights)
	m.rows = t.averageRows()
	return m
}

// EpochsFor returns how many passes over some examples make about the given number of steps.
func EpochsFor(examples, steps, least, most int) int {
	return min(max(steps/max(examples, 1), least), most)
}

// Report returns a [Settings.Epoch] that tells progress, if that is not nil, of so many epochs in all.
func Report(progress func(done, total int), total int) func() {
	if progress == nil {
		return nil
	}
	done := 0
	return func() {
		done++
		progress(done, total)
	}
}
