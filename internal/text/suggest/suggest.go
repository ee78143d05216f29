// Package suggest words the error for an unknown name.
package suggest

import (
	"fmt"
	"strings"

	"github.com/dialogkit/dialogkit/internal/text/fuzzy"
)

const (
	maxListed = 10 // more known names than this would drown the message
	maxShown  = 80
)

// Unknown reports that name is no known what. It offers the nearest of known, or lists them if they are few.
func Unknown[S ~string](what, name string, known []S) error {
	shown := name
	if runes := []rune(name); len(runes) > maxShown {
		shown = string(runes[:maxShown]) + "…"
	}
	if near, ok := Nearest(name, known); ok {
		return fmt.Errorf("unknown %s %q; did you mean %q?", what, shown, near)
	}
	if len(known) == 0 || len(known) > maxListed {
		return fmt.Errorf("unknown %s %q", what, shown)
	}
	names := make([]string, len(known))
	for i, k := range known {
		names[i] = string(k)
	}
	return fmt.Errorf("unknown %s %q; expected one of: %s", what, shown, strings.Join(names, ", "))
}

// Nearest returns the one of known that name is most likely a misspelling of, if any.
func Nearest[S ~string](name string, known []S) (best S, ok bool) {
	target := []rune(strings.ToLower(name))
	limit := min(max(1, (len(target)+1)/3), 4)
	for _, k := range known {
		if string(k) == name {
			continue
		}
		if d := fuzzy.Distance(target, []rune(strings.ToLower(string(k))), limit); d <= limit {
			best, ok, limit = k, true, d-1
			if d == 0 {
				break
			}
		}
	}
	return best, ok
}
