package track

import (
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/internal/embedding"
)

// A likeness says how near in meaning an utterance comes to a value.
type likeness struct {
	value            ontology.Value
	phrase, sentence float32 // the cosines of its nearest phrase, and of all of it
}

// nearest returns the greatest cosine between a phrase of the utterance and one of some wordings.
func (s sense) nearest(wordings []embedding.Vector) (best float32) {
	for _, wording := range wordings {
		for _, phrase := range s.phrases {
			best = max(best, embedding.Cosine(phrase, wording))
		}
	}
	return best
}

// compareSlots notes how near the utterance comes to the name and the description of each slot in play.
func (e *evidence) compareSlots() {
	e.slotLikeness = e.slotLikeness[:0]
	if e.sense.sentence == nil {
		return
	}
	for i, m := range e.meaning.slots {
		var k likeness
		if s := &e.spotter.Slots[i]; s.InPlay(e.turn.Domains) && !s.IsIntent() {
			k = likeness{phrase: e.sense.nearest(m.names), sentence: embedding.Cosine(e.sense.sentence, m.description)}
		}
		e.slotLikeness = append(e.slotLikeness, k)
	}
}

// compareValues does the same for the values of the slot in focus.
func (e *evidence) compareValues() {
	e.valueLikeness = e.valueLikeness[:0]
	if e.sense.sentence == nil {
		return
	}
	for _, m := range e.meaning.slots[e.slot].values {
		e.valueLikeness = append(e.valueLikeness, likeness{m.value, e.sense.nearest(m.wordings), embedding.Cosine(e.sense.sentence, m.sentence)})
	}
}

// bestOf returns the greatest cosines among all but one.
func bestOf(all []likeness, but int) (best likeness) {
	for i, k := range all {
		if i != but {
			best.phrase, best.sentence = max(best.phrase, k.phrase), max(best.sentence, k.sentence)
		}
	}
	return best
}

// proposeLike offers the values that the words come nearest to, by a phrase and as a whole.
func (b *board) proposeLike() {
	const leastPhrase, leastSentence = 0.4, 0.25
	best := bestOf(b.valueLikeness, -1)
	for _, k := range b.valueLikeness {
		if k.phrase >= max(best.phrase, leastPhrase) || k.sentence >= max(best.sentence, leastSentence) {
			b.proposal(k.value)
		}
	}
}

// putLikeness describes one among rivals by each step that its cosines reach, and by its lead over the others.
func putLikeness(sheet *linear.Sheet, kind linear.Feature, all []likeness, own int) {
	k, rival := all[own], bestOf(all, own)
	putSteps := func(f linear.Feature, x float32, steps ...float64) {
		for step := range level(float64(x), steps...) + 1 {
			sheet.Put(f.With(step))
		}
	}
	putSteps(kind.With(1).If(k.phrase >= rival.phrase), k.phrase, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8)
	putSteps(kind.With(2).If(k.sentence >= rival.sentence), k.sentence, 0.1, 0.2, 0.3, 0.4, 0.5)
	putSteps(kind.With(3), k.phrase-rival.phrase, -0.2, -0.05, 0.05, 0.15)
	putSteps(kind.With(4), k.sentence-rival.sentence, -0.2, -0.1, -0.03, 0.03, 0.1)
}

// describeLikeness adds how near the words come to the slot in focus, and to a value if that is set.
func (e *evidence) describeLikeness(sheet *linear.Sheet, v ontology.Value, salt linear.Feature) {
	if e.sense.sentence == nil {
		return
	}
	s := &e.spotter.Slots[e.slot]
	if !s.IsIntent() {
		putLikeness(sheet, linear.Hash("like slot"), e.slotLikeness, e.slot)
	}
	if own := slices.IndexFunc(e.valueLikeness, func(k likeness) bool { return k.value == v }); own >= 0 && !isFlagValue(v) {
		putLikeness(sheet, linear.Hash("like value").If(s.IsIntent()).If(len(e.valueLikeness) > fewValues), e.valueLikeness, own)
	}
	if isFlagValue(v) {
		salt = salt.With(linear.Hash(strings.ToLower(v.String())))
	}
	sheet.Use(sheet.Bag(), salt)
}

// isFlagValue is true of a value that means nothing without its slot.
func isFlagValue(v ontology.Value) bool {
	item, _ := v.One()
	return slices.ContainsFunc([]string{"true", "false", "yes", "no"}, func(flag string) bool { return strings.EqualFold(item, flag) })
}
