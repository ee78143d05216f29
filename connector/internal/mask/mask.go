// Package mask hides sensitive stretches of text.
package mask

import (
	"regexp"
	"slices"
	"strings"
)

const stars = "***"

// A Mask is some secrets, the longest first. The nil Mask hides nothing.
type Mask []string

// New returns the mask of some secrets.
func New(secrets []string) Mask {
	m := slices.DeleteFunc(slices.Clone(secrets), func(s string) bool { return strings.TrimSpace(s) == "" })
	slices.Sort(m)
	slices.SortStableFunc(m, func(a, b string) int { return len(b) - len(a) })
	return slices.Compact(m)
}

// Text is [Index.Text] for one text. For many, make the index once.
func (m Mask) Text(text string) string { return m.Index().Text(text) }

// Error hides the secrets in an error's message, and keeps its cause.
func (m Mask) Error(err error) error {
	if err == nil {
		return nil
	}
	if text := m.Text(err.Error()); text != err.Error() {
		return maskedError{text, err}
	}
	return err
}

type maskedError struct {
	text  string
	cause error
}

func (e maskedError) Error() string { return e.text }
func (e maskedError) Unwrap() error { return e.cause }

var quotation = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// Quotes hides all that stands in double quotes. Our errors quote whatever a service or a client sent, which may
// repeat a user's words in any spelling, so this makes their text fit for a log.
func Quotes(text string) string { return quotation.ReplaceAllLiteralString(text, `"`+stars+`"`) }

// IsIn reports whether a text has been masked.
func IsIn(text string) bool { return strings.Contains(text, stars) }
