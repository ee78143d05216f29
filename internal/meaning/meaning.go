// Package meaning is the one place where a slot's name stands in for what its domain does not declare.
// The telling words are in the language packs, under slot.*.
package meaning

import (
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/lang"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// Of returns a slot's info with the defaults for Means, Tense and After filled in.
func Of(d ontology.Domain, s ontology.Slot) ontology.SlotInfo {
	info := s.Info()
	info.Means = means(d, s)
	if info.Tense == "" && info.Kind == ontology.KindDate && nameHas(d, s, "past") {
		info.Tense = ontology.Past
	}
	if info.After == "" && info.Kind == ontology.KindDate && info.Means == ontology.MeansTo {
		info.After = startOf(d)
	}
	return info
}

// IsOwn reports whether a slot's value is the user's own, as their phone number is.
func IsOwn(d ontology.Domain, s ontology.Slot) bool {
	return means(d, s) != ontology.MeansRecipient && nameHas(d, s, "own")
}

func means(d ontology.Domain, s ontology.Slot) ontology.Meaning {
	info := s.Info()
	if info.Means != "" {
		return info.Means
	}
	if end := endOfSpan(d, s); end != "" {
		return end
	}
	candidates := []ontology.Meaning{ontology.MeansFrom, ontology.MeansTo}
	switch info.Kind {
	case ontology.KindInteger:
		candidates = append(candidates, ontology.MeansPeople)
	case ontology.KindText:
		candidates = append(candidates, ontology.MeansFirstName, ontology.MeansLastName,
			ontology.MeansRecipient, ontology.MeansAddress, ontology.MeansPerson)
	default:
	}
	for _, m := range candidates {
		if nameHas(d, s, string(m)) {
			return m
		}
	}
	// A name that narrows a search, as hotel_name does, is no person's.
	narrows := info.Role.Has(ontology.Constraint) && strings.Contains(words.Spaced(s.Key().Slot), " ")
	if info.Kind == ontology.KindText && nameHas(d, s, "name") && !narrows {
		return ontology.MeansPerson
	}
	return ""
}

// endOfSpan says whether a slot is the start or the end of a span, where that outweighs its name. A slot that is
// declared to follow another is an end, and an arrival that stands before a departure starts a stay.
func endOfSpan(d ontology.Domain, s ontology.Slot) ontology.Meaning {
	info, isLater := s.Info(), false
	if info.Kind != ontology.KindDate && info.Kind != ontology.KindTime {
		return ""
	}
	if info.After != "" {
		return ontology.MeansTo
	}
	var byOrder ontology.Meaning
	for _, other := range d.Slots() {
		switch {
		case other.Key() == s.Key():
			isLater = true
		case other.Info().After == s.Key().Slot:
			return ontology.MeansFrom
		case other.Info().Kind != ontology.KindDate || info.Kind != ontology.KindDate:
		case isLater && nameHas(d, s, "arrival") && nameHas(d, other, "departure"):
			byOrder = ontology.MeansFrom
		case !isLater && nameHas(d, other, "arrival") && nameHas(d, s, "departure"):
			byOrder = ontology.MeansTo
		}
	}
	return byOrder
}

// startOf returns the date that means "from", if the domain has exactly one.
func startOf(d ontology.Domain) (name string) {
	for _, s := range d.Slots() {
		if s.Info().Kind != ontology.KindDate || means(d, s) != ontology.MeansFrom {
			continue
		}
		if name != "" {
			return ""
		}
		name = s.Key().Slot
	}
	return name
}

// nameHas looks at each word of the name. A long word of the pack may also span two, as in check_in.
func nameHas(d ontology.Domain, s ontology.Slot, member string) bool {
	const long = 6
	name := s.Key().Slot
	parts, joined := strings.Fields(words.Fold(words.Spaced(name))), words.Key(name)
	lists := slices.Concat(lang.Builtin("en").List("slot."+member), lang.Builtin(d.Info().Lang).List("slot."+member))
	for _, list := range lists {
		for word := range strings.FieldsSeq(list) {
			if slices.Contains(parts, word) || len(word) >= long && strings.Contains(joined, word) {
				return true
			}
		}
	}
	return false
}
