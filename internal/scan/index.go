// Package scan finds what stands in a text: a domain's values and slot names, numbers, dates and times,
// and a language's stock phrases. It decides nothing: readers and learned models work from what it finds.
package scan

import (
	"maps"
	"regexp"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/meaning"
	"github.com/dialogkit/dialogkit/internal/text/canon"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// A Slot is a slot with what is looked up about it on every turn. A domain's intents are
// the values of one more slot, [dialog.SlotPurpose].
type Slot struct {
	ontology.SlotInfo
	Key      ontology.Key
	Values   []string
	Declared ontology.Slot // nil for the intents

	parsed    bool // numbers, dates or times fill it
	recognise Recogniser
	listed    map[string]bool // the values of a closed slot
	pattern   *regexp.Regexp
}

// IsIntent reports whether the slot's values are its domain's intents.
func (s *Slot) IsIntent() bool { return s.Key.Slot == dialog.SlotPurpose }

// Parses reports whether the slot's values are numbers, dates or times.
func (s *Slot) Parses() bool { return s.parsed }

// HasRecogniser reports whether the application finds the slot's values itself.
func (s *Slot) HasRecogniser() bool { return s.recognise != nil }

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
	return s.Declared == nil || s.Declared.Check(v) == nil
}

// An Index knows the wording of some domains. It is safe for concurrent use.
type Index struct {
	Slots    []Slot
	index    map[ontology.Key]int
	intents  map[[2]string]ontology.Intent // by domain and name
	phrases  *lexicon.Lexicon[entry]
	language *Language
	allRoles bool
}

// An entry is an item of a slot, or with an empty item the slot's name.
type entry struct {
	slot int
	item string
}

// Options are the settings of [New].
type Options struct {
	Tolerant bool // misspelt, inflected and partial wordings are found too
	AllRoles bool // numbers, dates and times are found also for slots that the user can only ask about
	// Wordings are further ones, by slot and item. Those of the empty item are the slot's names.
	Wordings    map[ontology.Key]map[string][]string
	Recognisers map[ontology.Key]Recogniser
}

// New indexes domains that have passed their Check. It listens in English and Chinese; see [Index.In].
func New(domains ontology.Domains, opts Options) *Index {
	sp := &Index{
		index: map[ontology.Key]int{}, intents: map[[2]string]ontology.Intent{},
		phrases: lexicon.New[entry](opts.Tolerant), language: Builtin("en"), allRoles: opts.AllRoles,
	}
	for _, d := range domains {
		for _, s := range d.Slots() {
			sp.add(Slot{SlotInfo: meaning.Of(d, s), Key: s.Key(), Values: s.Values(), Declared: s, recognise: opts.Recognisers[s.Key()]})
			sp.addWordings(len(sp.Slots)-1, opts.Wordings[s.Key()])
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

// In returns an index of the same domains that listens in another language.
func (sp *Index) In(l *Language) *Index {
	other := *sp
	other.language = l
	return &other
}

// Language returns the language in which the index listens.
func (sp *Index) Language() *Language { return sp.language }

// IntentOf returns a domain's intent, or the zero Intent.
func (sp *Index) IntentOf(domain, name string) ontology.Intent {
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
	case s.Kind.Ordered(), s.Kind == ontology.KindPeriod, s.Values != nil && !slices.ContainsFunc(s.Values, isNoNumber):
		s.parsed = true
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
	if !s.parsed && s.Kind != ontology.KindBool {
		for _, item := range slices.Concat(s.Values, s.Examples) {
			sp.phrases.Add(item, entry{i, item})
		}
	}
	for _, lang := range slices.Sorted(maps.Keys(s.Wording)) {
		w := s.Wording[lang]
		sp.addPhrases(entry{slot: i}, w.Names)
		sp.addWordings(i, w.Values)
	}
}

func (sp *Index) addWordings(slot int, byItem map[string][]string) {
	for _, item := range slices.Sorted(maps.Keys(byItem)) {
		sp.addPhrases(entry{slot, item}, byItem[item])
	}
}

func (sp *Index) addPhrases(e entry, phrases []string) {
	for _, phrase := range phrases {
		sp.phrases.Add(phrase, e)
	}
}
