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
	case dialog.ActRecap, dialog.ActDescribe, dialog.ActUnmatched, dialog.ActReadBack, dialog.ActOptions, dialog.ActUnsettled, dialog.ActAbout:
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
	isPurpose := func(arg dialog.Arg) bool { return arg.Key.Slot == dialog.SlotPurpose }
	variant := ""
	switch hasPurpose := slices.ContainsFunc(args, isPurpose); {
	case u.name != string(dialog.ActReadBack) && u.name != string(dialog.ActUnsettled):
	case !hasPurpose:
		variant = "plain"
	case len(args) == 1:
		variant = "bare"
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
			case name == "values" && arg.Role != dialog.RoleLine && (!arg.IsBuiltIn() || arg.Key.Slot == dialog.SlotLine):
				if !first {
					s.format("listed", "comma", "", nil)
					s.space()
				}
				if arg.Key.Slot == dialog.SlotLine {
					s.line(args[i+1:])
				} else {
					s.listed(arg, u.name != string(dialog.ActOptions))
				}
				first = false
			}
		}
	})
	s.listing = false
	return true
}

// line writes the values of one line, which lead args, in a form that needs no grammar: 2 × pepperoni (large).
func (s *speech) line(args []dialog.Arg) {
	var count, name *dialog.Arg
	var rest []*dialog.Arg
	for i := 0; i < len(args) && args[i].Role == dialog.RoleLine; i++ {
		switch arg := &args[i]; {
		case count == nil && s.domain.slots[arg.Key.Slot].Kind == ontology.KindInteger:
			count = arg
		case name == nil:
			name = arg
		default:
			rest = append(rest, arg)
		}
	}
	if count != nil {
		s.listed(count, name == nil)
	}
	if count != nil && name != nil {
		s.write(" × ")
	}
	if name != nil {
		s.listed(name, false)
	}
	for i, arg := range rest {
		s.write(map[bool]string{true: " (", false: ", "}[i == 0])
		s.listed(arg, true)
	}
	if rest != nil {
		s.write(")")
	}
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
