// Package multiwoz scores dialog states by the rule of MultiWOZ's leaderboard, which is that of the
// scripts of TRADE (github.com/jasonwu0731/trade-dst).
//
// The rule looks at 30 slots in five domains, cleans up their values, and counts a user's turn as
// right if every slot is. A slot may be named as in any release: hotel/day as in 2.1 and 2.4,
// hotel/hotel-bookday as in 2.2, or "hotel/book day" as in ConvLab's format.
//
// The label "none" counts as unset. TRADE's own loader keeps it as a value that its model never gives.
package multiwoz

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/ontology"
)

// A Scorer accumulates turns. The zero Scorer is ready to use.
type Scorer struct {
	// Literal keeps two quirks of TRADE's scripts: a label with alternatives is the one text a|b, and
	// a label outside the 30 slots, such as the hospital's department, is always missed. Otherwise any
	// alternative is right, as in 2.2, and other slots do not count. Set it before the first Add.
	Literal bool

	turns, right, wrongSlots int
	f1                       float64
	domains                  map[string]bool
}

// Scores is the result of a [Scorer].
type Scores struct {
	Joint metrics.Accuracy `json:"joint"` // turns with every slot right
	// SlotAccuracy is the share of the 30 slots that a turn has right. Most are unset, so that
	// predicting nothing scores about 0.8.
	SlotAccuracy float64 `json:"slot_accuracy"`
	F1           float64 `json:"f1"` // of slots with their values, as a mean over the turns
	// Domains are those of the five in which a gold state had a value.
	Domains  []string `json:"domains"`
	Settings string   `json:"settings"`
}

// ErrOtherCorpus is the error of scoring gold states that never have one of the 30 slots, by which
// any tracker would be right.
var ErrOtherCorpus = errors.New("no gold state has a slot of MultiWOZ")

var _ metrics.Accumulator[*Scorer, metrics.StatePair, Scores] = (*Scorer)(nil)

// Add implements [metrics.Accumulator]. All five domains count, whatever the pair's Domains.
func (s *Scorer) Add(p metrics.StatePair) error {
	gold, err := s.gold(p)
	if err != nil {
		return fmt.Errorf("the gold state: %w", err)
	}
	predicted, err := scoredValues(p.Predicted, false)
	if err != nil {
		return fmt.Errorf("the predicted state: %w", err)
	}
	found, given, wrong := 0, 0, len(gold)
	for key, v := range predicted {
		clean := cleanValue(key, v.text)
		// A tracker that learnt from cleaned labels answers in their spelling, which cleaning again may change.
		if slices.Contains(gold[key], clean) || slices.Contains(gold[key], v.text) {
			found, given, wrong = found+1, given+1, wrong-1
			continue
		}
		if clean != none {
			given++
		}
		if clean != none && gold[key] == nil {
			wrong++
		}
	}
	s.count(gold, found, given, wrong)
	return nil
}

func (s *Scorer) count(gold map[ontology.Key][]string, found, given, wrong int) {
	s.turns, s.wrongSlots = s.turns+1, s.wrongSlots+wrong
	if wrong == 0 {
		s.right, s.f1 = s.right+1, s.f1+1
	} else {
		s.f1 += 2 * float64(found) / float64(len(gold)+given)
	}
	for key := range gold {
		if isScored(key) {
			s.addDomain(key.Domain)
		}
	}
}

func (s *Scorer) addDomain(name string) {
	if s.domains == nil {
		s.domains = map[string]bool{}
	}
	s.domains[name] = true
}

// gold returns the right texts of each slot that has a value.
func (s *Scorer) gold(p metrics.StatePair) (map[ontology.Key][]string, error) {
	values, err := scoredValues(p.Gold, s.Literal)
	gold := make(map[ontology.Key][]string, len(values))
	for key, v := range values {
		wordings := append([]string{v.text}, p.Alternatives[v.key]...)
		texts := []string{strings.Join(wordings, "|")}
		if !s.Literal && len(wordings) > 1 {
			texts = append(texts, wordings...)
		}
		for _, text := range texts {
			if clean := cleanValue(key, text); clean != none {
				gold[key] = append(gold[key], clean)
			}
		}
	}
	return gold, err
}

type slotValue struct {
	key  ontology.Key // as the state has it
	text string
}

// scoredValues returns a state's values by the plain names of their slots.
func scoredValues(st dialog.State, withOthers bool) (map[ontology.Key]slotValue, error) {
	if frame, isFrame := st.(*dialog.Frame); st == nil || isFrame && frame == nil {
		return nil, errors.New("it is nil")
	}
	values := map[ontology.Key]slotValue{}
	for key, v := range st.All() {
		plain, text := plainKey(key), strings.Join(v.Items(), "|")
		if v.IsDontCare() {
			text = dontCare
		}
		if other, twice := values[plain]; twice {
			return nil, fmt.Errorf("%s and %s are the same slot", other.key, key)
		}
		if withOthers || isScored(plain) {
			values[plain] = slotValue{key, text}
		}
	}
	return values, nil
}

// Merge implements [metrics.Accumulator].
func (s *Scorer) Merge(other *Scorer) error {
	if s.Literal != other.Literal {
		return metrics.ErrSettings
	}
	s.turns, s.right, s.wrongSlots, s.f1 = s.turns+other.turns, s.right+other.right, s.wrongSlots+other.wrongSlots, s.f1+other.f1
	for name := range other.domains {
		s.addDomain(name)
	}
	return nil
}

// Result implements [metrics.Accumulator]. It may also return [ErrOtherCorpus].
func (s *Scorer) Result() (Scores, error) {
	switch {
	case s.turns == 0:
		return Scores{}, metrics.ErrEmpty
	case len(s.domains) == 0:
		return Scores{}, ErrOtherCorpus
	}
	turns := float64(s.turns)
	alternatives := map[bool]string{true: "alternatives as one text, other slots missed"}[s.Literal]
	return Scores{
		Joint:        metrics.Accuracy{Value: float64(s.right) / turns, Right: s.right, Total: s.turns},
		SlotAccuracy: 1 - float64(s.wrongSlots)/(scoredSlots*turns),
		F1:           s.f1 / turns,
		Domains:      slices.Sorted(maps.Keys(s.domains)),
		Settings:     "30 slots, TRADE's clean-up of values, by turn, " + cmp.Or(alternatives, "any alternative right"),
	}, nil
}

// Empty implements [metrics.Accumulator].
func (s *Scorer) Empty() *Scorer { return &Scorer{Literal: s.Literal} }
