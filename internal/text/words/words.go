// Package words splits text into the tokens that our models and matchers share.
// Chinese and Japanese are split into characters.
package words

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Class says what a token is made of.
type Class uint8

// The classes of token.
const (
	Word      Class = iota // letters, perhaps with digits
	Number                 // digits, perhaps joined by . , : / or -
	Character              // one character of a script written without spaces
	Mark                   // punctuation or a symbol
)

// A Token is a piece of text. Start and End count code points of the original.
type Token struct {
	Text       string // folded
	Start, End int
	Class      Class
}

// Split appends the tokens of text to dst. The apostrophe of "n't" is dropped,
// so that "don't" and "dont" agree, and a hyphen between words is a space.
func Split(dst []Token, text string) []Token {
	position := 0
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		end, length, class := at+size, 1, Mark
		switch {
		case isCharacter(r):
			class = Character
		case isWordRune(r):
			end, length, class = wordEnd(text, at)
		case r == '-' && isSign(text, at, dst):
		case isSeparator(r):
			at, position = end, position+1
			continue
		}
		if folded := foldToken(text[at:end], class); folded != "" {
			dst = append(dst, Token{folded, position, position + length, class})
		}
		at, position = end, position+length
	}
	return dst
}

// isSign is true of the hyphen in "at -3", and not of those in "A-3" and "2 kg -3 kg".
func isSign(text string, at int, before []Token) bool {
	last, _ := utf8.DecodeLastRuneInString(text[:at])
	return at+1 < len(text) && '0' <= text[at+1] && text[at+1] <= '9' && (at == 0 || last == ' ' || isCharacter(last)) &&
		!slices.ContainsFunc(before[max(len(before)-2, 0):], func(t Token) bool { return t.Class == Number })
}

func wordEnd(text string, start int) (end, length int, class Class) {
	class = Number
	var last rune
	for end = start; end < len(text); length++ {
		r, size := utf8.DecodeRuneInString(text[end:])
		if isWordRune(r) && !isCharacter(r) {
			if !unicode.IsDigit(r) {
				class = Word
			}
		} else if next, _ := utf8.DecodeRuneInString(text[end+size:]); !joins(last, r, next) {
			break
		}
		last, end = r, end+size
	}
	return end, length, class
}

func joins(before, r, after rune) bool {
	switch r {
	case '\'', '’':
		// Elsewhere an apostrophe parts two words: l'area, I'm, Anna's.
		return before == 'n' && after == 't' || before == 'N' && after == 'T'
	case '.', ',', ':', '/', '-', '：', '．':
		return unicode.IsDigit(before) && unicode.IsDigit(after)
	}
	return false
}

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
	}
	return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r)
}

func isCharacter(r rune) bool {
	return r >= 0x2E80 && (0x4E00 <= r && r <= 0x9FFF || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana))
}

func isSeparator(r rune) bool {
	switch r {
	case ' ', '-', '_', '\'', '’', '"', '“', '”', '‘':
		return true
	}
	return unicode.IsSpace(r) || unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Cf, r)
}

func foldToken(text string, class Class) string {
	if class == Character || isFolded(text) {
		return text
	}
	if class == Word && strings.ContainsAny(text, "'’") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "'", ""), "’", "")
	}
	return Fold(text)
}

// isFolded is the quick test that most tokens pass.
func isFolded(text string) bool {
	for i := range len(text) {
		if text[i] < 'a' || text[i] > 'z' {
			return false
		}
	}
	return true
}

// Fold removes the differences that people do not mean: letter case, accents and character width.
func Fold(text string) string {
	if isASCII(text) {
		return strings.ToLower(text)
	}
	var out strings.Builder
	out.Grow(len(text))
	for _, r := range norm.NFKD.String(text) {
		switch {
		case 0x300 <= r && r <= 0x36F: // other scripts' marks are letters in all but name
		case r == 'ß' || r == 'ẞ':
			out.WriteString("ss")
		default:
			out.WriteRune(unicode.ToLower(r))
		}
	}
	return out.String()
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Key returns what is left of a name without case, accents, spaces, hyphens and underscores,
// so that "Price Range" finds "price_range".
func Key(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || unicode.IsSpace(r) {
			return -1
		}
		return r
	}, Fold(name))
}

// Slice returns the code points of text from start up to end, cut to fit.
func Slice(text string, start, end int) string {
	from, position := len(text), 0
	for at := range text {
		if position == start {
			from = at
		}
		if position >= end {
			return text[min(from, at):at]
		}
		position++
	}
	return text[from:]
}

// Spaced turns a name such as party_size or partySize into words.
func Spaced(name string) string {
	var out strings.Builder
	var last rune
	for _, r := range name {
		switch {
		case r == '_':
			out.WriteByte(' ')
		case unicode.IsUpper(r) && unicode.IsLower(last):
			out.WriteByte(' ')
			fallthrough
		default:
			out.WriteRune(r)
		}
		last = r
	}
	return out.String()
}
