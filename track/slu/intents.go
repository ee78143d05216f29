package slu

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/explain"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
)

// IntentOptions are the settings of an [IntentModel]. Nil or zero means the default.
type IntentOptions struct {
	// Encoder adds the meaning of a text to its n-grams. A model that was trained with one needs it again.
	Encoder dialog.Encoder
	// Threshold is the least probability at which an intent is taken. The default is 0.4, or for a
	// model that is loaded the one that it was saved with.
	Threshold         float64
	MaxUtteranceBytes int // 64 KiB
	MaxModelBytes     int // of a model that is loaded, once unzipped; 256 MiB
}

// A Verdict says what to make of a text.
type Verdict string

// The verdicts.
const (
	NoIntent   Verdict = "none"  // none of the intents fits
	OneIntent  Verdict = "one"   // the first of the scores is meant
	TwoIntents Verdict = "close" // the first two are close: ask which was meant
)

// A Classification is what an [IntentModel] makes of a text.
type Classification struct {
	Verdict Verdict `json:"verdict"`
	// Scores has every intent and fixed answer, the likeliest first.
	Scores []Score `json:"scores"`
	// None is the probability that none of them is meant. With the scores it adds up to 1.
	None float64 `json:"none"`
}

// Explain lists the five likeliest intents, and the probability of none.
func (c Classification) Explain() (turn explain.Turn) {
	const most, why = 5, "the model's probability"
	for _, s := range c.Scores[:min(len(c.Scores), most)] {
		turn.Intents = append(turn.Intents, explain.Intent{Name: s.Intent, Score: s.Probability, Why: why})
	}
	turn.Intents = append(turn.Intents, explain.Intent{Score: c.None, Why: why})
	return turn
}

// A Score is the probability that a text asks for an intent.
type Score struct {
	Intent      string  `json:"intent"`
	Answer      bool    `json:"answer,omitempty"` // Intent names one of the domain's fixed answers
	Probability float64 `json:"probability"`
}

// An IntentModel says which intent a text asks for, if any. Get one from [TrainIntents] or
// [LoadIntents]. It is safe for concurrent use.
type IntentModel struct {
	opts    IntentOptions
	learned intentWeights
	scratch sync.Pool
}

func newIntentModel(opts *IntentOptions) (*IntentModel, error) {
	o := *cmp.Or(opts, &IntentOptions{})
	if err := checkThreshold(o.Threshold); err != nil {
		return nil, err
	}
	o.MaxUtteranceBytes = cmp.Or(o.MaxUtteranceBytes, textio.MaxUtteranceBytes)
	return &IntentModel{opts: o}, nil
}

func checkThreshold(threshold float64) error {
	if threshold >= 0 && threshold <= 1 {
		return nil
	}
	return fmt.Errorf("the threshold is %v; expected a probability from 0 to 1", threshold)
}

// Classify ranks the intents for a text. The verdict is [OneIntent] if the first reaches the
// threshold, [TwoIntents] if the first two are close and reach it together, and otherwise [NoIntent].
// Two are close if the first is less than 0.2 ahead, and not twice as likely.
func (m *IntentModel) Classify(ctx context.Context, text string) (Classification, error) {
	if err := cmp.Or(ctx.Err(), m.checkSize(text)); err != nil {
		return Classification{}, err
	}
	in, err := m.read(ctx, text)
	if err != nil {
		return Classification{}, err
	}
	return m.classify(in), nil
}

func (m *IntentModel) read(ctx context.Context, text string) (intentInput, error) {
	in := intentInput{tokens: wordsOf(text)}
	if !m.learned.Meaning.isUsed() || len(in.tokens) == 0 {
		return in, nil
	}
	vectors, err := encode(ctx, m.opts.Encoder, []string{text}, len(m.learned.Meaning.Nonsense))
	if err == nil {
		in.meaning = vectors[0]
	}
	return in, err
}

func (m *IntentModel) checkSize(text string) error {
	return dialog.Turn{Text: text}.CheckSize(m.opts.MaxUtteranceBytes)
}

func (m *IntentModel) classify(in intentInput) Classification {
	classes := m.learned.Classes
	chances := m.logOdds(in)
	linear.Softmax(chances)
	result := Classification{Scores: make([]Score, 0, len(classes)), None: chances[len(classes)]}
	for i, c := range classes {
		if c.isOutOfScope() {
			result.None += chances[i]
		} else {
			result.Scores = append(result.Scores, Score{c.Name, c.Answer, chances[i]})
		}
	}
	slices.SortStableFunc(result.Scores, func(a, b Score) int { return cmp.Compare(b.Probability, a.Probability) })
	result.Verdict = verdictOn(result.Scores, cmp.Or(m.opts.Threshold, defaultThreshold))
	return result
}

func verdictOn(scores []Score, threshold float64) Verdict {
	first, second := scores[0].Probability, 0.0
	if len(scores) > 1 {
		second = scores[1].Probability
	}
	isClose := second >= first/2 && first-second < leastLead
	switch {
	case isClose && first+second >= threshold:
		return TwoIntents
	case !isClose && first >= threshold:
		return OneIntent
	}
	return NoIntent
}

// logOdds returns a number for each class, and last one for none, whose softmax is their probabilities.
func (m *IntentModel) logOdds(in intentInput) []float64 {
	w := &m.learned
	e, ok := m.scratch.Get().(*evidence)
	if !ok {
		e = w.newEvidence()
	}
	defer m.scratch.Put(e)
	w.gather(e, in)
	result := make([]float64, len(w.Classes)+1)
	for i := range w.Classes {
		result[i] = w.Odds.of(e, w.Classes, i)
	}
	return result
}
