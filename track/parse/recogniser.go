package parse

import (
	"errors"
	"fmt"
	"time"

	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/ontology"
)

// A Recogniser finds one slot's values in text, in the place of the built-in way. Make one with [Recognise].
type Recogniser struct {
	slot ontology.Key
	find scan.Recogniser
}

// Found is a value that stands in a text from the byte Start up to End.
type Found[T any] struct {
	Value      T
	Start, End int
}

// Recognise returns a recogniser for s. The reader treats what find returns as it does any value: it sees
// negations and corrections around it, and passes over one that s refuses. Calls of find may overlap.
func Recognise[T any](s ontology.Typed[T], find func(text string, now time.Time) []Found[T]) Recogniser {
	if find == nil {
		return Recogniser{slot: s.Key()}
	}
	return Recogniser{s.Key(), func(text string, now time.Time) (all []scan.Recognised) {
		for _, f := range find(text, now) {
			all = append(all, scan.Recognised{Value: s.Encode(f.Value), Start: f.Start, End: f.End})
		}
		return all
	}}
}

func recognisersOf(domains ontology.Domains, list []Recogniser) (map[ontology.Key]scan.Recogniser, error) {
	bySlot := map[ontology.Key]scan.Recogniser{}
	for _, r := range list {
		_, err := domains.Slot(r.slot)
		switch {
		case r.find == nil:
			err = errors.New("one has no function")
		case bySlot[r.slot] != nil:
			err = fmt.Errorf("the slot %s has two", r.slot)
		}
		if err != nil {
			return nil, fmt.Errorf("the option Recognisers: %w", err)
		}
		bySlot[r.slot] = r.find
	}
	return bySlot, nil
}
