package values

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/lang"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
)

// Reads reports whether a Finder uses the phrases under a pack's key.
func Reads(key string) bool {
	_, isRule := findRule(ruleTable(), key)
	return isRule || key == markKey || key == orderKey || key == affixKey || strings.HasPrefix(key, classPrefix)
}

// Check reports a slip in a pack that [New] would pass over: a placeholder that nothing makes, or
// a convention that there is not.
func Check(pack lang.Pack) error {
	for key, allowed := range map[string][]string{markKey: {".", ","}, orderKey: {"day", "month"}} {
		if text := setting(pack, key); text != "" && !slices.Contains(allowed, text) {
			return fmt.Errorf("%s is %q, and must be one of %q", key, text, allowed)
		}
	}
	known := slices.Sorted(maps.Keys(placeholders()))
	for name := range pack.Family("class") {
		known = append(known, name)
	}
	for _, key := range slices.DeleteFunc(pack.Keys(), func(key string) bool { return !Reads(key) }) {
		for _, phrase := range pack.List(key) {
			for _, rest := range strings.Split(phrase, "{")[1:] {
				if name, _, _ := strings.Cut(rest, "}"); !slices.Contains(known, name) {
					return fmt.Errorf("%s: %w", key, suggest.Unknown("placeholder", name, known))
				}
			}
		}
	}
	return nil
}
