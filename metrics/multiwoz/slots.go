package multiwoz

import (
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

const scoredSlots = 30

var slotsByDomain = map[string][]string{
	"attraction": {"area", "name", "type"},
	"hotel":      {"area", "day", "internet", "name", "parking", "people", "pricerange", "stars", "stay", "type"},
	"restaurant": {"area", "day", "food", "name", "people", "pricerange", "time"},
	"taxi":       {"arriveby", "departure", "destination", "leaveat"},
	"train":      {"arriveby", "day", "departure", "destination", "leaveat", "people"},
}

// plainKey drops what the releases differ in: letter case, spacing, and the words before a slot's name.
func plainKey(key ontology.Key) ontology.Key {
	domain, slot := words.Key(key.Domain), words.Key(key.Slot)
	for _, prefix := range []string{domain, "book", "semi"} {
		slot = strings.TrimPrefix(slot, prefix)
	}
	return ontology.Key{Domain: domain, Slot: slot}
}

func isScored(plain ontology.Key) bool {
	return slices.Contains(slotsByDomain[plain.Domain], plain.Slot)
}
