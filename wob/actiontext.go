package wob

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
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

// An escape takes four bytes for one of the text.
const maxActionBytes = 4*textio.MaxUtteranceBytes + 1000

// ParseAction reads the text form of an action. It also takes what language models tend to write:
// any letter case, backticks around the whole, brackets and commas as in click(24, 80), single quotes, and a ref as [7].
func ParseAction(text string) (Action, error) {
	if len(text) > maxActionBytes {
		return Action{}, fmt.Errorf("the action has %d bytes; expected a text of at most %d in it", len(text), textio.MaxUtteranceBytes)
	}
	words, err := splitWords(text)
	if err != nil {
		return Action{}, fmt.Errorf("action %.200q: %w", text, err)
	}
	names := make([]string, len(kinds))
	for i, k := range kinds {
		names[i] = k.name
	}
	kind := slices.Index(names, strings.ToLower(words[0]))
	if kind < 0 {
		return Action{}, suggest.Unknown("action", words[0], names)
	}
	a := Action{Kind: Kind(kind)}
	args := arguments{words: words[1:]}
	for _, arg := range kinds[kind].args {
		switch arg {
		case argAt:
			a.At = Point{args.number(), args.number()}
		case argTo:
			a.To = Point{args.number(), args.number()}
		case argRef:
			a.Ref = args.integer()
		case argField:
			a.Field = args.integer()
		case argText:
			a.Text = args.next()
		case argKey:
			a.Key = Key(args.next())
		}
	}
	if args.bad || len(args.words) > 0 {
		return Action{}, fmt.Errorf("action %.200q: expected %s", text, usage(a.Kind))
	}
	return a, a.Check()
}

func parting(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",()[]", r) }

// closingQuote finds the end of a text in single quotes. An apostrophe within a word does not end it.
func closingQuote(text string) int {
	for i := 1; i < len(text) && text[0] == '\''; i++ {
		next, size := utf8.DecodeRuneInString(text[i+1:])
		if text[i] == '\\' {
			i++
		} else if text[i] == '\'' && (size == 0 || parting(next)) {
			return i
		}
	}
	return 0
}

// No action has more words than a drag.
const maxWords = 5

func splitWords(text string) ([]string, error) {
	if text = strings.TrimSpace(text); strings.HasPrefix(text, "`") {
		text = strings.Trim(text, "`")
	}
	var words []string
	for {
		if text = strings.TrimLeftFunc(text, parting); text == "" {
			break
		}
		end := strings.IndexFunc(text, parting)
		if end < 0 {
			end = len(text)
		}
		word := text[:end]
		if text[0] == '"' {
			quoted, err := strconv.QuotedPrefix(text)
			if err != nil {
				return nil, errors.New("a quotation is not closed, or has a bad escape")
			}
			word, _ = strconv.Unquote(quoted) // QuotedPrefix has checked it
			end = len(quoted)
		} else if closing := closingQuote(text); closing > 0 {
			word, end = strings.NewReplacer(`\'`, `'`, `\\`, `\`, `\n`, "\n", `\t`, "\t").Replace(text[1:closing]), closing+1
		}
		if words, text = append(words, word), text[end:]; len(words) > maxWords {
			break
		}
	}
	if len(words) == 0 {
		return nil, errors.New("expected an action, such as click 24 80")
	}
	return words, nil
}

// arguments hands out words, and remembers whether one was missing or malformed.
type arguments struct {
	words []string
	bad   bool
}

func (a *arguments) next() string {
	if len(a.words) == 0 {
		a.bad = true
		return ""
	}
	word := a.words[0]
	a.words = a.words[1:]
	return word
}

func (a *arguments) number() float64 {
	x, err := strconv.ParseFloat(a.next(), 64)
	a.bad = a.bad || err != nil
	return x
}

func (a *arguments) integer() int {
	n, err := strconv.Atoi(a.next())
	a.bad = a.bad || err != nil
	return n
}
