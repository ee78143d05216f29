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

// tellingSlots returns those whose value a list can give without the slot's name, since it can be no other slot's.
func tellingSlots(d ontology.Domain) map[ontology.Key]bool {
	// A date or a time stands for all of its kind.
	type value struct {
		kind ontology.Kind
		item string
	}
	valuesOf := func(s ontology.Slot) (own []value) {
		switch kind := s.Info().Kind; kind {
		case ontology.KindDate, ontology.KindTime:
			return []value{{kind, ""}}
		case ontology.KindEnum:
			for _, item := range s.Values() {
				own = append(own, value{kind, item})
			}
		default:
		}
		return own
	}
	givers := map[value]int{}
	for _, s := range d.Slots() {
		if s.Info().Role.Informable() {
			for _, v := range valuesOf(s) {
				givers[v]++
			}
		}
	}
	telling := map[ontology.Key]bool{}
	for _, s := range d.Slots() {
		own, self := valuesOf(s), 0
		if s.Info().Role.Informable() {
			self = 1
		}
		telling[s.Key()] = (own != nil || s.Info().Kind == ontology.KindEnum) && !slices.ContainsFunc(own, func(v value) bool {
			return givers[v] > self || strings.EqualFold(v.item, "no") || v.item != "" && canon.IsDigits(v.item)
		})
	}
	return telling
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
