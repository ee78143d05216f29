// Package hear reads what is said in a domain. An [Ear] learns from labelled sentences which words
// go with each intent, question and slot. It learns no value, so new ones need no training.
package hear

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// An Ear is safe for concurrent use.
type Ear struct {
	domain   ontology.Domain
	memory   Memory
	spotter  *scan.Index
	slots    []slot // as the spotter numbers them
	sayings  *index
	contexts map[string][]string
	book     *phrasebook
}

type slot struct {
	*scan.Slot
	role  ontology.Role // as declared
	shape shape
}

// flag returns a slot's value for yes or no. It is unset unless the slot is a bool, or lists both words.
func (s slot) flag(on bool) ontology.Value {
	values := s.Values
	if s.Kind == ontology.KindBool {
		return ontology.Of(strconv.FormatBool(on))
	}
	at := func(word string) int {
		return slices.IndexFunc(values, func(item string) bool { return strings.EqualFold(item, word) })
	}
	if len(values) > 4 || at("yes") < 0 || at("no") < 0 {
		return ontology.Value{}
	}
	return ontology.Of(values[at(map[bool]string{true: "yes", false: "no"}[on])])
}

func (s slot) isFlag() bool { return !s.flag(true).IsUnset() }

// IsBareAnswer is true of a yes or no that is also a slot's value, unless it follows that slot's name.
func (e *Ear) IsBareAnswer(u *scan.Utterance, m *scan.Mention) bool {
	s := e.slots[m.Slot]
	return s.Kind == ontology.KindEnum && !m.IsName() && (m.Value == s.flag(true) || m.Value == s.flag(false)) && !isTopic(u, m)
}

// New returns an ear for a domain that has passed its Check.
func New(d ontology.Domain, m Memory) *Ear {
	e := &Ear{domain: d, memory: m, book: newPhrasebook(), contexts: maps.Clone(m.Contexts)}
	e.index(nil)
	e.sayings = newIndex(slices.Concat(e.declaredSayings(), m.Sayings), e.book)
	e.addDirections()
	return e
}

// WithValues returns an ear that also knows these items of open slots, by the slots' names.
func (e *Ear) WithValues(items map[string][]string) *Ear {
	next := *e
	next.index(items)
	return &next
}

func (e *Ear) index(items map[string][]string) {
	w := widened{Domain: e.domain}
	for _, s := range e.domain.Slots() {
		info := s.Info()
		// The spotter seeks numbers only for slots that the user can give, and questions have them too.
		info.Role |= ontology.Supplied
		if s.Info().Role.Has(ontology.Constraint) {
			info.Role |= ontology.Constraint
		}
		info.Examples = slices.Concat(info.Examples, items[s.Key().Slot])
		if e.memory.Speaker != dialog.System && info.Kind == ontology.KindText && !s.Info().Role.Has(ontology.Constraint|ontology.Requestable) {
			info.Examples = nil // a name that resembles an example is not that example
		}
		if info.Kind == ontology.KindPattern {
			info.Examples = nil
		}
		aliases := maps.Clone(e.memory.Aliases[s.Key().Slot])
		maps.DeleteFunc(aliases, func(item string, _ []string) bool { return s.Check(ontology.Of(item)) != nil })
		info.Wording = map[string]ontology.Wording{"learned": {Values: aliases}, "clipped": {Values: clipped(info.Wording["zh"].Values)}}
		maps.Copy(info.Wording, s.Info().Wording)
		w.slots = append(w.slots, widenedSlot{s, info})
	}
	e.spotter, e.slots = scan.New(ontology.Domains{w}, true), make([]slot, len(w.slots))
	for i, s := range e.domain.Slots() {
		e.slots[i] = slot{&e.spotter.Slots[i], s.Info().Role, shapeOf(s)}
	}
}

// clipped returns Chinese wordings without the last character where most have the same: 喜剧 for 喜剧片.
func clipped(wordings map[string][]string) map[string][]string {
	byEnding := map[rune]map[string][]string{}
	for item, own := range wordings {
		for _, wording := range own {
			if ending, size := utf8.DecodeLastRuneInString(wording); utf8.RuneCountInString(wording) > 2 && unicode.Is(unicode.Han, ending) {
				if byEnding[ending] == nil {
					byEnding[ending] = map[string][]string{}
				}
				byEnding[ending][item] = append(byEnding[ending][item], wording[:len(wording)-size])
			}
		}
	}
	for _, ending := range "片菜舱科市站" {
		if stems := byEnding[ending]; 2*len(stems) > len(wordings) {
			return stems
		}
	}
	return nil
}

// widened is a domain as the spotter is to see it. Its intents are left to the sayings.
type widened struct {
	ontology.Domain
	slots []ontology.Slot
}

func (w widened) Slots() []ontology.Slot  { return w.slots }
func (widened) Info() ontology.DomainInfo { return ontology.DomainInfo{} }

type widenedSlot struct {
	ontology.Slot
	info ontology.SlotInfo
}

func (s widenedSlot) Info() ontology.SlotInfo { return s.info }

// Spot finds the domain's values and names. A mention's Slot is a place among the domain's slots.
func (e *Ear) Spot(text string, now time.Time) *scan.Utterance { return e.spotter.Spot(text, now, nil) }

func (e *Ear) key(name string) ontology.Key { return ontology.Key{Domain: e.domain.Name(), Slot: name} }

// declaredSayings are those of the domain itself, which a loaded memory may predate.
func (e *Ear) declaredSayings() (sayings []Saying) {
	if e.memory.Speaker != dialog.User {
		return nil
	}
	add := func(label Label, phrases map[string][]string) {
		for _, lang := range slices.Sorted(maps.Keys(phrases)) {
			for _, phrase := range phrases[lang] {
				u := scan.Tokenize(phrase)
				sayings = append(sayings, Saying{label, e.book.terms(u.Tokens, nil), label.Slot == dialog.SlotAnswer})
			}
		}
	}
	for _, intent := range e.domain.Info().Intents {
		label := Label{dialog.ActInform, dialog.SlotPurpose, intent.Name}
		add(label, intent.Phrases)
		add(label, map[string][]string{"": {words.Spaced(intent.Name)}})
		if words.Key(intent.Name) == "cancel" {
			add(label, map[string][]string{"zh": {"取消"}})
		}
	}
	for _, answer := range e.domain.Info().Answers {
		add(Label{dialog.ActRequest, dialog.SlotAnswer, answer.Name}, answer.Questions)
	}
	return sayings
}

// nameHas reports whether a word of the slot's name is among those that spaces part.
func nameHas(key ontology.Key, among string) bool {
	name := strings.Fields(strings.ToLower(words.Spaced(key.Slot)))
	return slices.ContainsFunc(strings.Fields(among), func(word string) bool {
		return slices.Contains(name, word) || len(word) > 5 && strings.Contains(words.Key(key.Slot), word)
	})
}
