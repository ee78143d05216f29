package wob

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A call is an action's name and arguments, before it is known what they mean. A list's items are joined by line breaks.
type call struct {
	name       string
	positional []string
	named      map[string]string
}

// No action has more arguments than a drag, and no list is longer than a page would take.
const maxArguments, maxItems = 4, 1000

var keyword = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([a-z_]+) *= *`) })

func parting(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",()[]", r) }

// readCall reads words with or without the brackets and commas of a Python call.
func readCall(text string) (c call, err error) {
	if c.name, text = cutWord(text); c.name == "" {
		return c, errors.New("expected an action, such as click 24 80")
	}
	c.name, c.named = strings.ToLower(c.name), map[string]string{}
	isPython := strings.HasPrefix(strings.TrimLeft(text, " "), "(")
	for len(c.positional)+len(c.named) <= maxArguments {
		text = skipParting(text, isPython)
		switch {
		case isPython && text == "":
			return c, errors.New("a bracket is not closed")
		case isPython && text[0] == ')':
			return c, checkEnd(text[1:])
		case text == "" || strings.HasPrefix(text, "# ") && !strings.Contains(text, "\n"):
			return c, nil
		case text[0] == '\n':
			return c, errors.New("expected an action on one line")
		}
		var name, value string
		if match := keyword().FindStringSubmatch(text); isPython && match != nil {
			name, text = match[1], text[len(match[0]):]
		}
		if value, text, err = cutValue(text); err != nil {
			return c, err
		}
		if name == "" {
			c.positional = append(c.positional, value)
		} else {
			c.named[name] = value
		}
	}
	return c, nil
}

// skipParting stops where a list starts, and where the call ends.
func skipParting(text string, isPython bool) string {
	for i, r := range text {
		ends := isPython && r == ')' || !isPython && r == '\n'
		if !parting(r) || ends || startsList(text[i:]) {
			return text[i:]
		}
	}
	return ""
}

// checkEnd lets nothing follow a call but punctuation and a comment.
func checkEnd(rest string) error {
	rest = strings.TrimLeft(rest, " \t\r;.)")
	switch {
	case rest == "", rest[0] == '#' && !strings.Contains(rest, "\n"):
		return nil
	case rest[0] != '\n' && looksLikeCall(rest):
		return errSeveral
	}
	return errors.New("expected nothing after the closing bracket")
}

func startsList(text string) bool {
	inner, ok := strings.CutPrefix(text, "[")
	return ok && startsWithAny(strings.TrimLeftFunc(inner, unicode.IsSpace), `'"]`)
}

func startsWithAny(text, chars string) bool { return text != "" && strings.Contains(chars, text[:1]) }

func cutWord(text string) (word, rest string) {
	end := strings.IndexFunc(text, parting)
	if end < 0 {
		return text, ""
	}
	return text[:end], text[end:]
}

func cutValue(text string) (value, rest string, err error) {
	if startsList(text) {
		return cutList(text[1:])
	}
	if value, rest, closed := cutQuoted(text); closed {
		return value, rest, nil
	}
	if startsWithAny(text, `'"`) && text != "'" { // a lone apostrophe is a key
		return "", "", errors.New("a quotation is not closed")
	}
	value, rest = cutWord(text)
	return value, rest, nil
}

func cutList(text string) (joined, rest string, err error) {
	var items []string
	for len(items) <= maxItems {
		text = strings.TrimLeft(text, ", \t\r\n")
		if rest, ok := strings.CutPrefix(text, "]"); ok {
			return strings.Join(items, "\n"), rest, nil
		}
		item, rest, closed := cutQuoted(text)
		if !closed {
			break
		}
		items, text = append(items, item), rest
	}
	return "", "", errors.New("expected a list of up to 1000 quoted texts, and its closing bracket")
}

// cutQuoted reads a string of Go or Python. An apostrophe within a word does not end it, and an unknown escape stays as it is.
func cutQuoted(text string) (value, rest string, closed bool) {
	if !startsWithAny(text, `'"`) {
		return "", text, false
	}
	quote := text[:1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(text, triple) {
		quote = triple
	}
	var b strings.Builder
	for text = text[len(quote):]; text != ""; {
		after, atQuote := strings.CutPrefix(text, quote)
		if next, size := utf8.DecodeRuneInString(after); atQuote && (quote != "'" || size == 0 || parting(next)) {
			return b.String(), after, true
		}
		if strings.HasPrefix(text, `\'`) || strings.HasPrefix(text, `\"`) {
			text = text[1:]
		} else if char, _, tail, err := strconv.UnquoteChar(text, 0); err == nil && text[0] == '\\' {
			b.WriteRune(char)
			text = tail
			continue
		}
		b.WriteByte(text[0])
		text = text[1:]
	}
	return "", "", false
}
