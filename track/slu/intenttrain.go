package slu

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/ml/svm"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// OutOfScope labels an [Example] that asks for none of the intents.
const OutOfScope = "out_of_scope"

// An Example is a text with the intent that it asks for.
type Example struct {
	// Intent names one of the domain's intents, or else one of its fixed answers, or else an intent
	// that the model is to have beside the domain's. It may be [OutOfScope].
	Intent string `json:"intent"`
	Text   string `json:"text"`
}

// TrainIntents learns from the examples and from the domain: its intents' names, phrases and
// descriptions, and its fixed answers' names and questions, in all languages. The domain may be nil.
// The same input gives the same model.
func TrainIntents(ctx context.Context, domain ontology.Domain, examples []Example, opts *IntentOptions) (*IntentModel, error) {
	m, err := newIntentModel(opts)
	if err != nil {
		return nil, err
	}
	set, err := m.prepare(ctx, domain, examples)
	if err != nil {
		return nil, err
	}
	if err := m.fit(ctx, set.classes, set.samples); err != nil {
		return nil, err
	}
	return m, nil
}

// A sample is a text to learn from.
type sample struct {
	intentInput
	text  string
	class int
}

// A trainingSet is the distinct samples of each class.
type trainingSet struct {
	classes []class
	places  map[class]int
	samples []sample
	seen    map[sampleKey]bool
}

type sampleKey struct {
	class int
	words string
}

func (m *IntentModel) prepare(ctx context.Context, domain ontology.Domain, examples []Example) (*trainingSet, error) {
	set := &trainingSet{places: map[class]int{}, seen: map[sampleKey]bool{}}
	if domain != nil {
		set.addDomain(domain.Info())
	}
	for i, ex := range examples {
		if ex.Intent == "" {
			return nil, fmt.Errorf("examples[%d] names no intent; a text that asks for none is labelled %q", i, OutOfScope)
		}
		if err := m.checkSize(ex.Text); err != nil {
			return nil, fmt.Errorf("examples[%d]: %w", i, err)
		}
		set.add(set.classNamed(ex.Intent), ex.Text)
	}
	if !slices.ContainsFunc(set.samples, func(s sample) bool { return !set.classes[s.class].isOutOfScope() }) {
		return nil, errors.New("there is no intent to learn: neither the domain nor the examples have a text for one")
	}
	texts := make([]string, len(set.samples))
	for i, s := range set.samples {
		texts[i] = s.text
	}
	vectors, err := m.encode(ctx, texts)
	for i, v := range vectors {
		set.samples[i].meaning = v
	}
	return set, err
}

func (s *trainingSet) addDomain(info ontology.DomainInfo) {
	add := func(c class, byLanguage map[string][]string) {
		if !c.isOutOfScope() {
			s.add(c, words.Spaced(c.Name))
		}
		for _, lang := range slices.Sorted(maps.Keys(byLanguage)) {
			for _, text := range byLanguage[lang] {
				s.add(c, text)
			}
		}
	}
	for _, intent := range info.Intents {
		add(class{Name: intent.Name}, intent.Phrases)
		s.add(class{Name: intent.Name}, intent.Description)
	}
	for _, answer := range info.Answers {
		add(class{Name: answer.Name, Answer: true}, answer.Questions)
	}
}

func (s *trainingSet) classNamed(name string) class {
	_, isIntent := s.places[class{Name: name}]
	_, isAnswer := s.places[class{Name: name, Answer: true}]
	return class{Name: name, Answer: isAnswer && !isIntent}
}

// add leaves out a text without a word, and one that the class has already.
func (s *trainingSet) add(c class, text string) {
	place, known := s.places[c]
	if !known {
		place = len(s.classes)
		s.places[c], s.classes = place, append(s.classes, c)
	}
	tokens := slices.DeleteFunc(words.Split(nil, text), isPunctuation)
	var joined strings.Builder
	for _, token := range tokens {
		joined.WriteString(token.Text + " ")
	}
	if key := (sampleKey{place, joined.String()}); len(tokens) > 0 && !s.seen[key] {
		s.seen[key] = true
		s.samples = append(s.samples, sample{intentInput{tokens: tokens}, text, place})
	}
}

func (m *IntentModel) fit(ctx context.Context, classes []class, samples []sample) (err error) {
	w := intentWeights{Classes: slices.Clone(classes), Odds: gramOdds}
	if encoder := m.opts.Encoder; encoder != nil {
		w.Meaning = meaning{encoder.ID(), len(samples[0].meaning), float32(meaningShare)}
		w.Odds = meaningOdds
	}
	texts, classOf := make([]ngrams, len(samples)), make([]int, len(samples))
	for i, s := range samples {
		texts[i].read(s.tokens)
		classOf[i] = s.class
		w.Classes[s.class].Examples++
	}
	w.Vocabulary = newVocabulary(texts, 1-float64(w.Meaning.Share))
	w.Phrases = newPhrases(&w.Vocabulary, texts, classOf)
	var set svm.Set
	var vector []linear.Value
	for i, s := range samples {
		vector = w.Meaning.weigh(w.Vocabulary.weigh(vector[:0], &texts[i]), s.meaning)
		set.Add(s.class, vector)
	}
	w.Weights, err = set.Train(ctx, len(classes), svm.Settings{Cost: cost, Prune: prune})
	m.learned = w
	return err
}
