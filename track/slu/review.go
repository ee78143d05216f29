package slu

import (
	"cmp"
	"context"
	"slices"

	"github.com/dialogkit/dialogkit/ontology"
)

// A Review tells a domain's author how well the intents can be told apart.
type Review struct {
	// Intents has every intent and fixed answer, the least often right first.
	Intents []IntentReview `json:"intents"`
	// Confusions has the pairs that were mixed up, the most often first.
	Confusions []Confusion `json:"confusions"`
}

// An IntentReview says what became of an intent's texts when they were held out.
// For [OutOfScope], a text is right if no intent is taken.
type IntentReview struct {
	Intent string `json:"intent"`
	Answer bool   `json:"answer,omitempty"` // Intent names one of the domain's fixed answers
	Texts  int    `json:"texts"`            // its distinct phrases, questions, description and examples
	Right  int    `json:"right"`
	Wrong  int    `json:"wrong"` // taken for another intent
	// Missed are the texts for which no intent was taken.
	Missed []string `json:"missed"`
	// NeedsExamples says that it has fewer than 5 texts, or that more than a quarter of them were missed.
	NeedsExamples bool `json:"needs_examples"`
}

// A Confusion is the texts of one intent that were taken for another, or had it close.
type Confusion struct {
	Intent   string   `json:"intent"`
	TakenFor string   `json:"taken_for"`
	Texts    []string `json:"texts"`
}

const (
	reviewFolds = 5
	enoughTexts = 5
)

// ReviewIntents cross-validates what [TrainIntents] would learn: it holds out a fifth of each intent's
// texts in turn, trains on the rest, and classifies them. The intents' names are never held out.
func ReviewIntents(ctx context.Context, domain ontology.Domain, examples []Example, opts *IntentOptions) (Review, error) {
	m, err := newIntentModel(opts)
	if err != nil {
		return Review{}, err
	}
	set, err := m.prepare(ctx, domain, examples)
	if err != nil {
		return Review{}, err
	}
	r := reviewer{confused: map[[2]string]int{}}
	for _, c := range set.classes {
		r.Intents = append(r.Intents, IntentReview{Intent: c.Name, Answer: c.Answer})
	}
	for fold := range reviewFolds {
		kept, held := set.split(fold)
		if len(held) == 0 {
			continue
		}
		fitted := &IntentModel{opts: m.opts}
		if fitted.learned, err = kept.fit(ctx); err != nil {
			return Review{}, err
		}
		for _, s := range held {
			r.count(set.classes[s.class], s, fitted.classify(s.intentInput))
		}
	}
	return r.result(), nil
}

// split holds out every fifth text of each class.
func (s *trainingSet) split(fold int) (kept trainingSet, held []sample) {
	kept = trainingSet{classes: s.classes, meaning: s.meaning}
	counts := make([]int, len(s.classes))
	for _, sample := range s.samples {
		if sample.isName {
			kept.samples = append(kept.samples, sample)
			continue
		}
		// Each class starts at another fold, so that small ones do not all lose a text at once.
		if (counts[sample.class]+sample.class)%reviewFolds == fold {
			held = append(held, sample)
		} else {
			kept.samples = append(kept.samples, sample)
		}
		counts[sample.class]++
	}
	return kept, held
}

type reviewer struct {
	Review
	confused map[[2]string]int // places in Confusions
}

func (r *reviewer) count(truth class, s sample, got Classification) {
	own := &r.Intents[s.class]
	own.Texts++
	isOwn := func(score Score) bool { return score.Intent == truth.Name && score.Answer == truth.Answer }
	switch taken := got.Verdict == OneIntent; {
	case taken && isOwn(got.Scores[0]), !taken && truth.isOutOfScope():
		own.Right++
		return
	case taken:
		own.Wrong++
	default:
		own.Missed = append(own.Missed, s.text)
	}
	if got.Verdict == NoIntent {
		return
	}
	rival := got.Scores[0]
	if isOwn(rival) {
		rival = got.Scores[1]
	}
	r.confuse(truth.Name, rival.Intent, s.text)
}

func (r *reviewer) confuse(intent, takenFor, text string) {
	pair := [2]string{intent, takenFor}
	if _, known := r.confused[pair]; !known {
		r.confused[pair] = len(r.Confusions)
		r.Confusions = append(r.Confusions, Confusion{Intent: intent, TakenFor: takenFor})
	}
	c := &r.Confusions[r.confused[pair]]
	c.Texts = append(c.Texts, text)
}

func (r *reviewer) result() Review {
	for i, own := range r.Intents {
		isThin := own.Texts < enoughTexts || 4*len(own.Missed) > own.Texts
		r.Intents[i].NeedsExamples = isThin && own.Intent != OutOfScope
	}
	share := func(own IntentReview) float64 { return float64(own.Right) / float64(max(own.Texts, 1)) }
	slices.SortStableFunc(r.Intents, func(a, b IntentReview) int { return cmp.Compare(share(a), share(b)) })
	slices.SortStableFunc(r.Confusions, func(a, b Confusion) int { return len(b.Texts) - len(a.Texts) })
	return r.Review
}
