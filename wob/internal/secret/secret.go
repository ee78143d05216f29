// Package secret has the mark that stands for a secret in archives and demonstrations.
package secret

import "strings"

// Mark is stored in the place of a secret.
const Mark = "REDACTED"

// Matches reports whether text is what was recorded, with anything in the place of each [Mark].
func Matches(recorded, text string) bool {
	parts := strings.Split(recorded, Mark)
	rest, ok := strings.CutPrefix(text, parts[0])
	if len(parts) == 1 {
		return ok && rest == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		if ok {
			_, rest, ok = strings.Cut(rest, part)
		}
	}
	return ok && strings.HasSuffix(rest, parts[len(parts)-1])
}
