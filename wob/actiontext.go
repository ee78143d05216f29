package wob

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// String returns the action's text form, such as `click 24 80` or `fill 7 "Paris"`.
func (a Action) String() string {
	parts := []string{a.Kind.String()}
	if int(a.Kind) >= len(kinds) {
		return parts[0]
	}
	for _, arg := range kinds[a.Kind].args {
		switch arg {
		case argAt:
			parts = append(parts, formatNumber(a.At.X), formatNumber(a.At.Y))
		case argTo:
			parts = append(parts, formatNumber(a.To.X), formatNumber(a.To.Y))
		case argRef:
			parts = append(parts, strconv.Itoa(a.Ref))
		case argBy:
			parts = append(parts, formatNumber(a.By.X), formatNumber(a.By.Y))
		case argToRef:
			parts = append(parts, strconv.Itoa(a.ToRef))
		case argTab:
			parts = append(parts, strconv.Itoa(a.Tab))
		case argButton:
			if a.Button != "" {
				parts = append(parts, string(a.Button))
			}
		case argWait:
			if a.Wait.Milliseconds() != 0 {
				parts = append(parts, strconv.FormatInt(a.Wait.Milliseconds(), 10))
			}
		case argReply:
			if a.Text != "" {
				parts = append(parts, strconv.Quote(a.Text))
			}
		case argField:
			parts = append(parts, strconv.Itoa(a.Field))
		case argText:
			parts = append(parts, strconv.Quote(a.Text))
		case argKey:
			key := string(a.Key)
			if strings.ContainsFunc(key, func(r rune) bool { return parting(r) || r == '"' || r == '`' || !unicode.IsPrint(r) }) {
				key = strconv.Quote(key)
			}
			parts = append(parts, key)
		}
	}
	return strings.Join(parts, " ")
}

func formatNumber(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// MarshalText implements [encoding.TextMarshaler].
func (a Action) MarshalText() ([]byte, error) { return []byte(a.String()), a.Check() }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (a *Action) UnmarshalText(text []byte) (err error) {
	*a, err = ParseAction(string(text))
	return err
}

// ActionHelp explains the text form of some kinds of action, or of all, a line each. It suits a model's prompt.
func ActionHelp(only ...Kind) string {
	var b strings.Builder
	for kind, k := range kinds {
		if len(only) == 0 || slices.Contains(only, Kind(kind)) {
			fmt.Fprintf(&b, "%s: %s\n", usage(Kind(kind)), k.help)
		}
	}
	return b.String()
}

func usage(k Kind) string {
	text := k.String()
	for _, arg := range kinds[k].args {
		text += " " + string(arg)
	}
	return text
}
