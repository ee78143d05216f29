package text

import (
	"cmp"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/internal/python/pytext"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
)

// A Tokenizer is one of sacreBLEU's ways to split text for BLEU. The zero Tokenizer is Tokenizer13a.
type Tokenizer string

// The tokenizers.
const (
	Tokenizer13a  Tokenizer = "13a"  // splits off ASCII punctuation
	TokenizerIntl Tokenizer = "intl" // splits off Unicode punctuation and symbols
	TokenizerZh   Tokenizer = "zh"   // 13a's punctuation, and each Chinese character
	TokenizerChar Tokenizer = "char" // each code point
	TokenizerNone Tokenizer = "none" // only at white space
)

// Tokenize returns the tokens of text. Only an unknown tokenizer is an error.
func (t Tokenizer) Tokenize(text string) ([]string, error) {
	s, err := newSplitter(t)
	if err != nil {
		return nil, err
	}
	text, spans := s.split(nil, text)
	var tokens []string
	for _, t := range spans {
		tokens = append(tokens, text[t.start:t.end])
	}
	return tokens, nil
}

// A class says when a character parts from its neighbours.
type class uint8

const (
	letter class = iota // never
	digit
	space
	alone  // always
	mark   // unless it stands between digits
	hyphen // after a digit
)

type splitter struct {
	kind  Tokenizer
	ascii [utf8.RuneSelf]class
	plain [256]uint8 // 1 for a byte that is an ASCII character of the class letter
}

func newSplitter(kind Tokenizer) (splitter, error) {
	s := splitter{kind: cmp.Or(kind, Tokenizer13a)}
	switch s.kind {
	case Tokenizer13a, TokenizerIntl, TokenizerZh, TokenizerChar, TokenizerNone:
	default:
		return s, suggest.Unknown("tokenizer", string(kind), []Tokenizer{Tokenizer13a, TokenizerIntl, TokenizerZh, TokenizerChar, TokenizerNone})
	}
	for r := range s.ascii {
		s.ascii[r] = s.classOf(rune(r))
		if s.ascii[r] == letter {
			s.plain[r] = 1
		}
	}
	return s, nil
}

func (s *splitter) classOf(r rune) class {
	switch {
	case pytext.IsSpace(r):
		return space
	case s.kind == TokenizerChar, s.kind == TokenizerZh && isChinese(r):
		return alone
	case s.kind == TokenizerIntl:
		return unicodeClass(r)
	case s.kind == TokenizerNone, r == '\'', r >= utf8.RuneSelf:
		return letter
	case '0' <= r && r <= '9':
		return digit
	case r == '.' || r == ',':
		return mark
	case r == '-':
		return hyphen
	case isASCIIPunctuation(r):
		return alone
	}
	return letter
}

func unicodeClass(r rune) class {
	switch {
	case unicode.IsLetter(r):
	case unicode.IsNumber(r):
		return digit
	case unicode.IsPunct(r):
		return mark
	case unicode.IsSymbol(r):
		return alone
	}
	return letter
}

func isASCIIPunctuation(r rune) bool {
	return '!' <= r && r <= '/' || ':' <= r && r <= '@' || '[' <= r && r <= '`' || '{' <= r && r <= '~'
}

// isChinese is not unicode.Han: published scores depend on these very ranges, which
// include curly quotes and arrows, and leave out the newer characters.
func isChinese(r rune) bool {
	for _, span := range [...][2]rune{
		{0x4E00, 0x9FBB}, {0xFF00, 0xFFEF}, {0x2FF0, 0x303F}, {0x2001, 0x2A6D}, {0x2E80, 0x2FDF}, {0x3100, 0x312F}, {0x31A0, 0x31EF},
		{0x3200, 0x4DB5}, {0xF900, 0xFA2D}, {0xFA30, 0xFA6A}, {0xFA70, 0xFAD9}, {0xFE10, 0xFE1F}, {0xFE30, 0xFE4F},
	} {
		if span[0] <= r && r <= span[1] {
			return true
		}
	}
	return false
}

func (s *splitter) classAt(text string, at int) (c class, size int) {
	r, size := utf8.DecodeRuneInString(text[at:])
	switch {
	case r < utf8.RuneSelf:
		return s.ascii[r], size
	case s.kind == TokenizerZh && 0x4E00 <= r && r <= 0x9FBB:
		return alone, size
	}
	return s.classOf(r), size
}

// stops has a bit for each of up to 64 bytes that is not a plain letter. Finding those without
// a branch is much faster than a loop that mispredicts the end of each word.
// Inlined, its loop would run short of registers.
//
//go:noinline
func (s *splitter) stops(text string) uint64 {
	plain := ^uint64(0)
	for at := len(text) - 1; at >= 0; at-- {
		plain = 2*plain + uint64(s.plain[text[at]])
	}
	return ^plain
}

// split appends the tokens of text to dst, in one pass where sacreBLEU makes four. They are spans
// of the text that it returns.
//
// sacreBLEU first splits off a mark that follows a non-digit, and cannot then use that mark as
// the non-digit for the next. So in a run of marks it takes every second one. Its next pass
// splits off a mark that comes before a non-digit, which leaves only the run's last in doubt.
func (s *splitter) split(dst []span, text string) (string, []span) {
	text, edge := s.prepare(text)
	start, end := 0, 0 // the start of the open token, and the end of the last character looked at
	previous := edge
	taken := false // the previous character was a mark that the first pass split off
	for block := 0; block < len(text); block += 64 {
		for stops := s.stops(text[block:min(block+64, len(text))]); stops != 0; stops &= stops - 1 {
			at := block + bits.TrailingZeros64(stops)
			if text[at] == ' ' { // the commonest case, in short
				if start < at {
					dst = append(dst, span{start, at})
				}
				start, end, previous = at+1, at+1, space
				continue
			}
			if at < end {
				continue // within a character
			}
			if at > end {
				previous = letter
			}
			c, size := s.ascii[text[at]%utf8.RuneSelf], 1
			if text[at] >= utf8.RuneSelf {
				c, size = s.classAt(text, at)
			}
			end = at + size
			parts := c > digit
			switch c {
			case hyphen:
				parts = previous == digit && at > 0
			case mark:
				next := edge
				if end < len(text) {
					next, _ = s.classAt(text, end)
				}
				taken = previous != digit && (previous != mark || !taken)
				parts = taken || next != digit
			}
			if parts {
				if start < at {
					dst = append(dst, span{start, at})
				}
				if c != space {
					dst = append(dst, span{at, end})
				}
				start = end
			}
			previous = c
		}
	}
	if start < len(text) {
		dst = append(dst, span{start, len(text)})
	}
	return text, dst
}

// prepare also says what lies beyond the text's ends. Only 13a pads with spaces; to the others
// an end is like a digit, in that it splits nothing off.
func (s *splitter) prepare(text string) (prepared string, edge class) {
	switch text = pytext.TrimRight(text); s.kind {
	case Tokenizer13a:
		if strings.IndexByte(text, '&') >= 0 || strings.IndexByte(text, '<') >= 0 || strings.IndexByte(text, '\n') >= 0 {
			// One after another, so that &amp;lt; is decoded twice.
			for _, swap := range [...][2]string{{"<skipped>", ""}, {"-\n", ""}, {"&quot;", `"`}, {"&amp;", "&"}, {"&lt;", "<"}, {"&gt;", ">"}} {
				text = strings.ReplaceAll(text, swap[0], swap[1])
			}
		}
		return text, space
	case TokenizerZh:
		return strings.TrimLeftFunc(text, pytext.IsSpace), digit
	default:
		return text, digit
	}
}
