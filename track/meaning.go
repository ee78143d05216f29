package track

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/modelfile"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/internal/embedding"
)

// meaning is what an encoder tells of the domains' own wording.
type meaning struct {
	encoder            string
	phrases, sentences *embedding.Space
	slots              []slotMeaning
}

type slotMeaning struct {
	description embedding.Vector   // a sentence
	names       []embedding.Vector // phrases
	values      []valueMeaning     // of a closed slot, or the usual ones of an open slot
}

type valueMeaning struct {
	value    ontology.Value
	sentence embedding.Vector // it with its slot's name, or an intent's description
	wordings []embedding.Vector
}

// A sense is what an encoder tells of an utterance. It is zero without one.
type sense struct {
	sentence embedding.Vector
	phrases  []embedding.Vector
}

const (
	// The values of a slot with more are matched by their spelling alone.
	mostMeant = 2000
	// So many phrases of an utterance are matched, and so many texts give a space its centre.
	mostPhrases, centreSample = 48, 500
)

type savedMeaning struct {
	Encoder   string    `json:"encoder"`
	Phrases   []float32 `json:"phrases"` // the centres
	Sentences []float32 `json:"sentences"`
}

// phrasesOf lists the words of an utterance that may carry a meaning. Where words are not spaced, those
// are the pairs of characters.
func phrasesOf(u *scan.Utterance) (phrases []string) {
	for at, t := range u.Tokens[:min(len(u.Tokens), maxBagTokens)] {
		switch {
		case t.Class == words.Word && u.Notes[at].Class&scan.Idle == 0 && len(t.Text) > 2:
			phrases = append(phrases, strings.ToLower(u.Wording(at, at+1)))
		case t.Class == words.Character && at > 0 && u.Tokens[at-1].Class == words.Character:
			phrases = append(phrases, u.Wording(at-1, at+1))
		}
	}
	return phrases[:min(len(phrases), mostPhrases)]
}

type senser func(ctx context.Context, all ...*scan.Utterance) ([]sense, error)

// senses encodes some utterances.
func (m *meaning) senses(ctx context.Context, all ...*scan.Utterance) ([]sense, error) {
	senses := make([]sense, len(all))
	if m == nil {
		return senses, nil
	}
	var texts, phrases []string
	var ends []int
	for _, u := range all {
		texts, phrases = append(texts, u.Text), append(phrases, phrasesOf(u)...)
		ends = append(ends, len(phrases))
	}
	sentences, err := m.sentences.Vectors(ctx, texts)
	if err != nil {
		return nil, err
	}
	vectors, err := m.phrases.Vectors(ctx, phrases)
	if err != nil {
		return nil, err
	}
	start := 0
	for i, end := range ends {
		senses[i], start = sense{sentences[i], vectors[start:end]}, end
	}
	return senses, nil
}

// learnMeaning finds the centres of the examples' words and sentences.
func (l *Learned) learnMeaning(ctx context.Context, encoder dialog.Encoder, examples []*example) (err error) {
	var texts, phrases []string
	for i := 0; i < len(examples); i += len(examples)/centreSample + 1 {
		texts, phrases = append(texts, examples[i].original.Text), append(phrases, phrasesOf(examples[i].original)...)
	}
	phrases = slices.Compact(slices.Sorted(slices.Values(phrases)))
	m := &meaning{encoder: encoder.ID()}
	if m.sentences, err = embedding.Around(ctx, encoder, texts); err != nil {
		return err
	}
	if m.phrases, err = embedding.Around(ctx, encoder, phrases); err != nil {
		return err
	}
	return l.setMeaning(ctx, m)
}

// setMeaning encodes the domains' wording.
func (l *Learned) setMeaning(ctx context.Context, m *meaning) error {
	m.slots, l.meaning = make([]slotMeaning, len(l.spotter.Slots)), m
	for i := range m.slots {
		s := &l.spotter.Slots[i]
		name := plain(s.Key.Slot)
		sentences, names := []string{cmp.Or(s.Description, name)}, []string{name}
		for _, lang := range slices.Sorted(maps.Keys(s.Wording)) {
			names = append(names, s.Wording[lang].Names...)
		}
		items := slices.Concat(s.Values, l.spellings[i].Usual)
		if len(items) > mostMeant || s.Parses() || l.spellings[i].Form != "" {
			items = nil
		}
		for _, item := range items {
			sentences = append(sentences, l.sentenceOf(s, item))
		}
		described, err := m.sentences.Vectors(ctx, sentences)
		if err != nil {
			return err
		}
		m.slots[i].description = described[0]
		if m.slots[i].names, err = m.phrases.Vectors(ctx, names); err != nil {
			return err
		}
		for k, item := range items {
			wordings, err := m.phrases.Vectors(ctx, wordingsOf(s, item))
			if err != nil {
				return err
			}
			m.slots[i].values = append(m.slots[i].values, valueMeaning{ontology.Of(item), described[k+1], wordings})
		}
	}
	return nil
}

func plain(name string) string { return strings.ToLower(words.Spaced(name)) }

func (l *Learned) sentenceOf(s *scan.Slot, item string) string {
	if s.IsIntent() {
		return cmp.Or(l.spotter.IntentOf(s.Key.Domain, item).Description, plain(item))
	}
	return plain(item) + " " + plain(s.Key.Slot)
}

func wordingsOf(s *scan.Slot, item string) []string {
	wordings := []string{plain(item)}
	for _, lang := range slices.Sorted(maps.Keys(s.Wording)) {
		wordings = append(wordings, s.Wording[lang].Values[item]...)
	}
	return wordings
}

func (m *meaning) save() *savedMeaning {
	if m == nil {
		return nil
	}
	return &savedMeaning{m.encoder, m.phrases.Centre, m.sentences.Centre}
}

func (l *Learned) loadMeaning(saved *savedMeaning, encoder dialog.Encoder) error {
	isStray := func(x float32) bool { return x < -1 || x > 1 }
	switch {
	case saved == nil:
		return nil
	case len(saved.Phrases) == 0 || len(saved.Phrases) != len(saved.Sentences) || slices.ContainsFunc(slices.Concat(saved.Phrases, saved.Sentences), isStray):
		return modelfile.Damaged(errors.New("its vectors are cut short or out of range"))
	case encoder == nil:
		return fmt.Errorf("the model was trained with the encoder %q, and needs it again", saved.Encoder)
	case encoder.ID() != saved.Encoder:
		return fmt.Errorf("the model was trained with the encoder %q, and cannot use %q", saved.Encoder, encoder.ID())
	}
	m := &meaning{encoder: saved.Encoder, phrases: embedding.New(encoder, saved.Phrases), sentences: embedding.New(encoder, saved.Sentences)}
	return l.setMeaning(context.Background(), m)
}
