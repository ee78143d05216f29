package track

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/internal/embedding"
)

// A slot that training lacked borrows the weights of its kin: the trained slot of another domain whose
// declaration is most like its own. Training shows some turns in the same way, to learn how far that holds.

// A declaration is what a model keeps of a trained slot, to find the kin of new ones.
type declaration struct {
	Key  ontology.Key `json:"key"`
	Open bool         `json:"open,omitempty"`
	Text string       `json:"text"` // its description
}

func declarationOf(s *scan.Slot) declaration {
	return declaration{s.Key, s.Kind == ontology.KindText, s.Description}
}

// terms returns the stems of a declaration, with more weight on those of the slot's name.
func (d declaration) terms() map[string]float64 {
	terms := map[string]float64{}
	add := func(text string, weight float64) {
		for _, token := range words.Split(nil, text) {
			if token.Class == words.Word || token.Class == words.Character {
				terms[token.Text[:min(len(token.Text), 5)]] += weight
			}
		}
	}
	add(d.Text+" "+plain(d.Key.Domain), 1)
	add(plain(d.Key.Slot), 1.5)
	return terms
}

// wordLikeness returns the cosine of two declarations' terms, in which a rarer term counts for more.
func wordLikeness(all []declaration) func(a, b int) float64 {
	terms, counts := make([]map[string]float64, len(all)), map[string]float64{}
	for i, d := range all {
		terms[i] = d.terms()
		for term := range terms[i] {
			counts[term]++
		}
	}
	sorted := make([][]string, len(all)) // sums are taken in one order, so that ties fall the same way
	for i, own := range terms {
		square := 0.0
		sorted[i] = slices.Sorted(maps.Keys(own))
		for _, term := range sorted[i] {
			own[term] *= math.Log(1 + float64(len(all))/counts[term])
			square += own[term] * own[term]
		}
		for term := range own {
			own[term] /= math.Sqrt(square)
		}
	}
	return func(a, b int) (cosine float64) {
		for _, term := range sorted[a] {
			cosine += terms[a][term] * terms[b][term]
		}
		return cosine
	}
}

const leastKinship = 0.3

// findKin gives the profiles their kin, by words and, with an encoder, by meaning.
func (l *Learned) findKin(ctx context.Context) error {
	if len(l.trained) == 0 {
		return nil
	}
	all := slices.Clone(l.trained)
	for i := range l.spotter.Slots {
		all = append(all, declarationOf(&l.spotter.Slots[i]))
	}
	likeness, least := wordLikeness(all), leastKinship
	if l.meaning != nil {
		texts := make([]string, len(all))
		for i, d := range all {
			texts[i] = plain(d.Key.Slot) + ": " + d.Text
		}
		vectors, err := l.meaning.sentences.Vectors(ctx, texts)
		if err != nil {
			return err
		}
		byWords := likeness
		likeness = func(a, b int) float64 { return (byWords(a, b) + float64(embedding.Cosine(vectors[a], vectors[b]))) / 2 }
		least += 0.1 // an encoder finds some likeness in any two descriptions
	}
	for i, p := range l.profiles {
		own, best := len(l.trained)+i, least
		for k, d := range l.trained {
			if d.Key.Domain == all[own].Key.Domain || d.Open != all[own].Open || l.spotter.Slots[i].IsIntent() {
				continue
			}
			if x := likeness(own, k); x > best {
				p.kin, best = d.Key, x
			}
		}
	}
	return nil
}
