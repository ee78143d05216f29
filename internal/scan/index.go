// Package scan finds a domain's values and slot names in text, and reads a turn by rule.
// Values are found in any language. The cues for negation, don't-care and the like are
// English and Chinese.
package scan

import (
	"maps"
	"regexp"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/canon"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// A Slot is a slot with what is looked up about it on every turn. A domain's intents are
// the values of one more slot, [dialog.SlotPurpose].
type Slot struct {
	ontology.SlotInfo
	Key    ontology.Key
	Values []string

	check   func(ontology.Value) error
	parsed  ontology.Kind   // the kind of quantity that fills it, if any does
	listed  map[string]bool // the values of a closed slot
	pattern *regexp.Regexp
}

// IsIntent reports whether the slot's values are its domain's intents.
func (s *Slot) IsIntent() bool { return s.Key.Slot == dialog.SlotPurpose }

// Parses reports whether the slot's values are numbers, dates or times.
func (s *Slot) Parses() bool { return s.parsed != "" }

// Accepts reports whether the slot can hold v. Unlike Check, it seeks no near name for an error.
func (s *Slot) Accepts(v ontology.Value) bool {
	if s.listed != nil && (!s.Kind.Ordered() || !v.IsRange()) {
		if item, ok := v.One(); ok {
			return s.listed[item]
		}
		if slices.ContainsFunc(v.Items(), func(item string) bool { return !s.listed[item] }) {
			return false
		}
	}
	return s.check == nil || s.check(v) == nil
}

// A Index knows the wording of some domains. It is safe for concurrent use.
type Index struct {
	Slots   []Slot
	index   map[ontology.Key]int
	intents map[[2]string]ontology.Intent // by domain and name
	phrases *lexicon.Lexicon[entry]
	cues    *lexicon.Lexicon[Cue]
}

// An entry is an item of a slot, or with an empty item the slot's name.
type entry struct {
	slot int
	item string
}

// New indexes domains that have passed their Check. A tolerant index also finds
// misspelt, inflected and partial wordings.
func New(domains ontology.Domains, tolerant bool) *Index {
	sp := &Index{
		index: map[ontology.Key]int{}, intents: map[[2]string]ontology.Intent{},
		phrases: lexicon.New[entry](tolerant), cues: newCues(),
	}
	for _, d := range domains {
		for _, s := range d.Slots() {
			sp.add(Slot{SlotInfo: s.Info(), Key: s.Key(), Values: s.Values(), check: s.Check})
		}
		purpose := Slot{Key: ontology.Key{Domain: d.Name(), Slot: dialog.SlotPurpose}}
		for _, intent := range d.Info().Intents {
			purpose.Values, sp.intents[[2]string{d.Name(), intent.Name}] = append(purpose.Values, intent.Name), intent
			sp.addPhrases(entry{len(sp.Slots), intent.Name}, []string{words.Spaced(intent.Name)})
			for _, lang := range slices.Sorted(maps.Keys(intent.Phrases)) {
				sp.addPhrases(entry{len(sp.Slots), intent.Name}, intent.Phrases[lang])
			}
		}
		if purpose.Values != nil {
			sp.add(purpose)
		}
	}
	return sp
}

// Intent returns a domain's intent, or the zero Intent.
func (sp *Index) Intent(domain, name string) ontology.Intent {
	return sp.intents[[2]string{domain, name}]
}

// Place returns the place of a slot in Slots.
func (sp *Index) Place(key ontology.Key) (int, bool) {
	i, ok := sp.index[key]
	return i, ok
}

func (sp *Index) add(s Slot) {
	i := len(sp.Slots)
	if s.Values != nil {
		s.listed = make(map[string]bool, len(s.Values))
		for _, item := range s.Values {
			s.listed[item] = true
		}
	}
	switch {
	case s.Kind == ontology.KindDate, s.Kind == ontology.KindTime:
		s.parsed = s.Kind
	case s.Kind.Ordered(), s.Values != nil && !slices.ContainsFunc(s.Values, isNoNumber):
		s.parsed = ontology.KindNumber
	case s.Kind == ontology.KindPattern:
		s.pattern, _ = regexp.Compile(`^(?:` + s.Pattern + `)$`) // without it, Check alone decides
	}
	sp.Slots, sp.index[s.Key] = append(sp.Slots, s), i
	if !s.IsIntent() {
		sp.addWording(i, s)
	}
}

func isNoNumber(item string) bool {
	number, err := canon.Number(item)
	return err != nil || number != item
}

func (sp *Index) addWording(i int, s Slot) {
	sp.phrases.Add(words.Spaced(s.Key.Slot), entry{slot: i})
	if s.parsed == "" && s.Kind != ontology.KindBool {
		for _, item := range slices.Concat(s.Values, s.Examples) {
			sp.phrases.Add(item, entry{i, item})
		}
	}
	for _, lang := range slices.Sorted(maps.Keys(s.Wording)) {
		w := s.Wording[lang]
		sp.addPhrases(entry{slot: i}, w.Names)
		for _, item := range slices.Sorted(maps.Keys(w.Values)) {
			sp.addPhrases(entry{i, item}, w.Values[item])
		}
	}
}

func (sp *Index) addPhrases(e entry, phrases []string) {
	for _, phrase := range phrases {
		sp.phrases.Add(phrase, e)
	}
}
