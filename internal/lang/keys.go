package lang

import (
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/text/suggest"
)

// CheckKey refuses a key that nothing listens for. A key is known if a built-in pack has it, or it adds
// .alone to one, or it is a number or a code in a family, as "number.21" and "currency.CHF" are.
func CheckKey(key string) error {
	var known []string
	for _, tag := range Tags() {
		for own := range Builtin(tag).words {
			if own == key || own+".alone" == key || isMember(key) && familyOf(own) == familyOf(key) {
				return nil
			}
			known = append(known, own)
		}
	}
	slices.Sort(known)
	return suggest.Unknown("key", key, slices.Compact(known))
}

func familyOf(key string) string { return key[:strings.LastIndex(key, ".")+1] }

func isMember(key string) bool {
	member := key[len(familyOf(key)):]
	return familyOf(key) == "intent." || familyOf(key) != "" && member != "" && member == strings.ToUpper(member)
}
