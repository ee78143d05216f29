package nlg

import (
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/canon"
	"github.com/dialogkit/dialogkit/ontology"
)

func listsValues(u use) bool {
	switch dialog.Act(u.name) {
	case dialog.ActRecap, dialog.ActDescribe, dialog.ActUnmatched, dialog.ActReadBack, dialog.ActOptions:
		return true
	}
	return false
}

// isTelling reports whether a list can give a slot's value without its name.
func isTelling(d ontology.Domain, s ontology.Slot) bool {
	kind := s.Info().Kind
	if kind != ontology.KindEnum && kind != ontology.KindDate && kind != ontology.KindTime || slices.ContainsFunc(s.Values(), func(item string) bool {
		return strings.EqualFold(item, "no") || canon.IsDigits(item)
	}) {
		return false
	}
	return !slices.ContainsFunc(d.Slots(), func(other ontology.Slot) bool {
		if other.Key() == s.Key() || other.Info().Kind != kind || !other.Info().Role.Informable() {
			return false
		}
		return kind != ontology.KindEnum || len(s.Values()) > 0 && slices.ContainsFunc(s.Values()[:min(len(s.Values()), 50)], func(item string) bool {
			return slices.Contains(other.Values(), item)
		})
	})
}

func (s *speech) sayText(args []dialog.Arg) bool {
	for _, arg := range args {
		for _, text := range arg.Value.Items() {
			if s.length > 0 {
				s.space()
			}
			s.write(text)
		}
	}
	return len(args) > 0
}

// sayList gives all arguments one sentence.
func (s *speech) sayList(u use, args []dialog.Arg) bool {
	variant := ""
	if u.name == string(dialog.ActReadBack) && !slices.ContainsFunc(args, dialog.Arg.IsBuiltIn) {
		variant = "plain"
	}
	p := s.domain.pools.find(u, variant, "")
	if p == nil {
		return false
	}
	s.listing = true
	s.sentence(p.all, func(name string) {
		first := true
		for i := range args {
			switch arg := &args[i]; {
			case name == "intent" && arg.Key.Slot == dialog.SlotPurpose:
				s.value(nil, *arg)
			case name == "values" && !arg.IsBuiltIn():
				if !first {
					s.format("listed", "comma", "", nil)
					s.space()
				}
				s.listed(arg, u.name != string(dialog.ActOptions))
				first = false
			}
		}
	})
	s.listing = false
	return true
}

func (s *speech) listed(arg *dialog.Arg, labelled bool) {
	slot := s.domain.slots[arg.Key.Slot]
	fill := func(name string) { s.fill(name, slot, arg) }
	switch item, _ := arg.Value.One(); {
	case arg.Value.IsDontCare():
		s.format("listed", "dontcare", "", fill)
	case slot.Kind == ontology.KindBool:
		s.format("listed", item, "", fill)
	case labelled && !slot.telling:
		s.format("listed", "", "", fill)
	default:
		fill("value")
	}
}
