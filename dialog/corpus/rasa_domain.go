package corpus

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// rasaSynonyms give an entity's text its value, whatever its letter case.
type rasaSynonyms struct {
	listed map[string]string    // by a text in lower case
	inline map[[2]string]string // by that and the entity, or no entity
}

func (s *rasaSynonyms) list(l rasaList) {
	if s.listed == nil {
		s.listed = map[string]string{}
	}
	for _, text := range l.items {
		s.listed[strings.ToLower(text)] = l.name
	}
}

// learn takes each value that an example gives its text for a synonym.
func (s *rasaSynonyms) learn(examples []rasaExample) {
	s.inline = map[[2]string]string{}
	for _, e := range examples {
		for _, entity := range e.entities {
			if said := entity.span.In(e.text); entity.Value != "" && entity.Value != said {
				text, value := strings.ToLower(said), s.value(entity, said)
				s.inline[[2]string{text, entity.Entity}], s.inline[[2]string{text}] = value, value
			}
		}
	}
}

func (s *rasaSynonyms) value(e rasaEntity, said string) string {
	if e.Value != "" {
		// An example that gives its text as the value says that no synonym applies.
		if listed := s.listed[strings.ToLower(e.Value)]; listed != "" && e.Value != said {
			return listed
		}
		return e.Value
	}
	text := strings.ToLower(said)
	return cmp.Or(s.listed[text], s.inline[[2]string{text, e.Entity}], s.inline[[2]string{text}], said)
}

// A rasaSlot gathers what the examples show of a slot.
type rasaSlot struct {
	name     string
	values   map[string]bool
	wordings map[string][]string // by value
}

type rasaSlots struct {
	order  []*rasaSlot
	byName map[string]*rasaSlot
}

func (s *rasaSlots) named(name string) *rasaSlot {
	if s.byName[name] == nil {
		s.byName[name] = &rasaSlot{name, map[string]bool{}, map[string][]string{}}
		s.order = append(s.order, s.byName[name])
	}
	return s.byName[name]
}

// build makes the dialogs and the domain, once the synonyms of all files are known.
func (p *rasaParser) build() (err error) {
	var synonyms rasaSynonyms
	for _, list := range p.synonyms {
		synonyms.list(list)
	}
	synonyms.learn(p.examples)
	b, slots := ontology.NewBuilder(p.domain), rasaSlots{byName: map[string]*rasaSlot{}}
	purposes := map[string]dialog.Action{} // which the examples of an intent share
	p.Dialogs = make([]dialog.Dialog, len(p.examples))
	for i, e := range p.examples {
		if purposes[e.intent] == nil {
			purposes[e.intent] = dialog.NewAction(dialog.ActInform, dialog.Arg{Key: p.key(dialog.SlotPurpose), Value: ontology.Of(e.intent)})
			b.AddIntent(ontology.Intent{Name: e.intent})
		}
		actions := append(make(dialog.Actions, 0, 1+len(e.entities)), purposes[e.intent])
		for _, entity := range e.entities {
			act, name := entity.meaning(e.intent)
			said, slot := entity.span.In(e.text), slots.named(name)
			value := synonyms.value(entity, said)
			if slot.values[value] = true; value != said {
				slot.wordings[value] = append(slot.wordings[value], said)
			}
			arg := dialog.Arg{Key: p.key(name), Value: ontology.Of(value), Text: said, Span: entity.span}
			actions = append(actions, dialog.NewAction(act, arg))
		}
		turn := dialog.LabelledTurn{Turn: dialog.UserTurn(e.text), Labels: dialog.Labels{Actions: actions}}
		p.Dialogs[i] = dialog.Dialog{ID: strconv.Itoa(i + 1), Turns: []dialog.LabelledTurn{turn}}
		if err := p.finish(p.Dialogs[i]); err != nil {
			return fmt.Errorf("the example %.80q: %w", e.text, err)
		}
	}
	p.declare(b, &slots)
	p.Domain, err = b.Build()
	return err
}

func (p *rasaParser) key(slot string) ontology.Key { return ontology.Key{Domain: p.domain, Slot: slot} }

func (p *rasaParser) declare(b *ontology.Builder, slots *rasaSlots) {
	for _, list := range p.lookups {
		if !slices.ContainsFunc(slots.order, list.serves) {
			slots.named(list.name)
		}
	}
	for _, list := range p.regexes {
		if !slices.ContainsFunc(slots.order, list.serves) {
			p.skip(list.at, "the regex of %s, which is no entity", list.name)
		}
	}
	used := map[string]bool{}
	for _, slot := range slots.order {
		b.Declare(slot.name, p.slotInfo(slot, used))
	}
	for _, list := range p.synonyms {
		if !used[list.name] {
			p.skip(list.at, "the synonyms of %q, which is no entity's value", list.name)
		}
	}
}

// serves reports whether the list is named after a slot's entity.
func (l rasaList) serves(slot *rasaSlot) bool {
	return slot.name == l.name || strings.HasPrefix(slot.name, l.name+".")
}

func distinctSorted(texts []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(texts)))
}

func (p *rasaParser) slotInfo(slot *rasaSlot, usedSynonyms map[string]bool) ontology.SlotInfo {
	info := ontology.SlotInfo{Kind: ontology.KindText}
	for _, list := range p.lookups {
		if list.serves(slot) {
			info.Examples = append(info.Examples, list.items...)
		}
	}
	info.Examples = distinctSorted(info.Examples)
	for _, example := range info.Examples {
		slot.values[example] = true
	}
	for _, list := range p.synonyms {
		if slot.values[list.name] || slices.ContainsFunc(list.items, func(item string) bool { return slot.values[item] }) {
			slot.wordings[list.name], usedSynonyms[list.name] = append(slot.wordings[list.name], list.items...), true
		}
	}
	for value, texts := range slot.wordings {
		slot.wordings[value] = distinctSorted(texts)
	}
	if len(slot.wordings) > 0 {
		info.Wording = map[string]ontology.Wording{cmp.Or(p.Lang, "en"): {Values: slot.wordings}}
	}
	if info.Pattern = p.pattern(slot); info.Pattern != "" {
		info.Kind = ontology.KindPattern
	}
	return info
}

// pattern returns a slot's regular expressions as one, if all of its values match it.
func (p *rasaParser) pattern(slot *rasaSlot) string {
	var regexes rasaList
	for _, list := range p.regexes {
		if list.serves(slot) {
			regexes.at, regexes.items = list.at, append(regexes.items, list.items...)
		}
	}
	if regexes.items == nil {
		return ""
	}
	pattern := strings.Join(regexes.items, "|")
	whole, err := regexp.Compile("^(?:" + pattern + ")$")
	if err != nil {
		p.skip(regexes.at, "the regex of %s: %v", slot.name, err)
		return ""
	}
	for value := range slot.values {
		if len(slot.wordings) > 0 || !whole.MatchString(value) {
			p.skip(regexes.at, "the regex of %s, which not all of its values match", slot.name)
			return ""
		}
	}
	return pattern
}
