package slu

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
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
	if m.learned, err = set.fit(ctx); err != nil {
		return nil, err
	}
	return m, nil
}

// A sample is a text to learn from.
type sample struct {
	intentInput
	text   string
	class  int
	isName bool // of its class
}

// A trainingSet is what an intent model learns from.
type trainingSet struct {
	classes []class
	samples []sample
	meaning meaning
	// competes says whether a class is in play for a sample. If it is nil, all are.
	competes func(sample, class int) bool
}

// A textCollector gathers the distinct texts of each class.
type textCollector struct {
	trainingSet
	places map[class]int
	seen   map[sampleKey]bool
}

type sampleKey struct {
	class int
	words string
}

func (m *IntentModel) prepare(ctx context.Context, domain ontology.Domain, examples []Example) (*trainingSet, error) {
	set := &textCollector{places: map[class]int{}, seen: map[sampleKey]bool{}}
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
		set.add(set.classNamed(ex.Intent), sample{text: ex.Text})
	}
	if !slices.ContainsFunc(set.samples, func(s sample) bool { return !set.classes[s.class].isOutOfScope() }) {
		return nil, errors.New("there is no intent to learn: neither the domain nor the examples have a text for one")
	}
	return &set.trainingSet, set.encode(ctx, m.opts.Encoder)
}

// encode gives each sample its meaning, if there is an encoder.
func (s *trainingSet) encode(ctx context.Context, encoder dialog.Encoder) (err error) {
	if encoder == nil {
		return nil
	}
	if s.meaning, err = newMeaning(ctx, encoder); err != nil {
		return err
	}
	texts := make([]string, len(s.samples))
	for i, sample := range s.samples {
		texts[i] = sample.text
	}
	vectors, err := encode(ctx, encoder, texts, len(s.meaning.Nonsense))
	for i, v := range vectors {
		s.samples[i].meaning = v
	}
	return err
}

func (s *textCollector) addDomain(info ontology.DomainInfo) {
	add := func(c class, byLanguage map[string][]string) {
		if !c.isOutOfScope() {
			s.add(c, sample{text: words.Spaced(c.Name), isName: true})
		}
		for _, lang := range slices.Sorted(maps.Keys(byLanguage)) {
			for _, text := range byLanguage[lang] {
				s.add(c, sample{text: text})
			}
		}
	}
	for _, intent := range info.Intents {
		add(class{Name: intent.Name}, intent.Phrases)
		s.add(class{Name: intent.Name}, sample{text: intent.Description})
	}
	for _, answer := range info.Answers {
		add(class{Name: answer.Name, Answer: true}, answer.Questions)
	}
}

func (s *textCollector) classNamed(name string) class {
	_, isIntent := s.places[class{Name: name}]
	_, isAnswer := s.places[class{Name: name, Answer: true}]
	return class{Name: name, Answer: isAnswer && !isIntent}
}

// add leaves out a text without a word, and one that the class has already.
func (s *textCollector) add(c class, added sample) {
	if _, known := s.places[c]; !known {
		s.places[c], s.classes = len(s.classes), append(s.classes, c)
	}
	added.class, added.tokens = s.places[c], wordsOf(added.text)
	var joined strings.Builder
	for _, token := range added.tokens {
		joined.WriteString(token.Text + " ")
	}
	key := sampleKey{added.class, joined.String()}
	if len(added.tokens) > 0 && !s.seen[key] {
		s.seen[key], s.samples = true, append(s.samples, added)
	}
}

func (s *trainingSet) fit(ctx context.Context) (w intentWeights, err error) {
	w = intentWeights{Classes: slices.Clone(s.classes), Meaning: s.meaning, Context: contextAmount, Odds: gramOdds}
	texts := make([]ngrams, len(s.samples))
	for i, sample := range s.samples {
		texts[i].read(sample.tokens)
		w.Classes[sample.class].Examples++
	}
	w.Vocabulary = newVocabulary(texts, 1-w.Meaning.Share)
	w.Phrases = newPhrases(&w.Vocabulary, texts, s.samples)
	if w.Meaning.isUsed() {
		w.Odds, w.Meaning.Centres = meaningOdds, w.Meaning.centresOf(s.samples, len(s.classes))
	}
	var machines svm.Set
	var vector []linear.Value
	for i, sample := range s.samples {
		vector = w.Vocabulary.weigh(vector[:0], &texts[i])
		vector = w.Meaning.weigh(vector, sample.meaning)
		vector = w.weighContext(vector, sample.context)
		machines.Add(sample.class, vector)
	}
	w.Weights, err = machines.Train(ctx, len(s.classes), svm.Settings{Cost: cost, Prune: prune, Competes: s.competes})
	return w, err
}
