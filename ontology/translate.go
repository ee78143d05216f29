package ontology

import (
	"fmt"
)

// Translate returns d with the names and values of another domain as its wording in a language.
// The two must list their slots, and each closed slot its values, in the same order.
func Translate(d, translated Domain, lang string) (Domain, error) {
	if err := (Domains{d}).Check(); err != nil {
		return nil, err
	}
	if err := (Domains{translated}).Check(); err != nil {
		return nil, err
	}
	if len(d.Slots()) != len(translated.Slots()) {
		return nil, fmt.Errorf("domain %s has %d slots, and its translation %d", d.Name(), len(d.Slots()), len(translated.Slots()))
	}
	b := NewBuilder(d.Name())
	b.info = d.Info()
	for i, s := range d.Slots() {
		other, info := translated.Slots()[i], s.Info().clone()
		if len(s.Values()) != len(other.Values()) {
			return nil, fmt.Errorf("slot %s has %d values, and its translation %s has %d", s.Key(), len(s.Values()), slotName(other), len(other.Values()))
		}
		w := info.Wording[lang]
		if w.Names = append(w.Names, slotName(other)); w.Values == nil {
			w.Values = map[string][]string{}
		}
		for k, item := range s.Values() {
			w.Values[item] = append(w.Values[item], other.Values()[k])
		}
		if info.Wording == nil {
			info.Wording = map[string]Wording{}
		}
		info.Wording[lang] = w
		b.Add(worded{s, info})
	}
	return b.Build()
}

type worded struct {
	Slot
	info SlotInfo
}

func (w worded) Info() SlotInfo { return w.info }
