package values

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/internal/text/words"
)

const hyphen = "-"

// A piece is a token, or a part of one that means something alone: "7:30pm" is "7:30" and "pm", and
// a compound numeral is its stems. The hyphens between tokens are pieces too.
type piece struct {
	text  string
	word  word
	token int
	class words.Class
	// opens and closes say that it starts and ends its token, as a value must.
	opens, closes bool
	touches       bool // no space stands before it
	// optional is true of a hyphen that may stand for a space, as in "twenty-one" and "Oct-2".
	optional bool
	sign     bool // it is a hyphen straight before a figure, and may be a minus
}

// cut appends the pieces of tokens to dst.
func (g *grammar) cut(dst []piece, text string, tokens []words.Token) []piece {
	hasHyphen := strings.Contains(text, hyphen)
	position := 0 // of text's first code point, as text is used up
	for i, token := range tokens {
		if hasHyphen {
			var gap string
			gap, text = cutRunes(text, token.Start-position)
			_, text = cutRunes(text, token.End-token.Start)
			position = token.End
			if i > 0 && strings.Contains(gap, hyphen) {
				partsFigures := dst[len(dst)-1].class == words.Number && isDigit(token.Text[0])
				sign := isDigit(token.Text[0]) && strings.HasSuffix(gap, hyphen)
				dst = append(dst, piece{text: hyphen, token: i, class: words.Mark, optional: !partsFigures, sign: sign})
			}
		}
		first := len(dst)
		dst = g.cutToken(dst, token, i)
		dst[first].opens, dst[len(dst)-1].closes = true, true
		dst[first].touches = i > 0 && tokens[i-1].End == token.Start
	}
	for i := range dst {
		if dst[i].word == 0 {
			dst[i].word = g.vocabulary[dst[i].text]
		}
	}
	return dst
}

func cutRunes(text string, count int) (head, tail string) {
	at := 0
	for ; count > 0 && at < len(text); count-- {
		_, size := utf8.DecodeRuneInString(text[at:])
		at += size
	}
	return text[:at], text[at:]
}

func (g *grammar) cutToken(dst []piece, token words.Token, index int) []piece {
	if known := g.vocabulary[token.Text]; known != 0 && !isDigit(token.Text[0]) || token.Class > words.Number {
		return append(dst, piece{text: token.Text, word: known, token: index, class: token.Class})
	}
	for run := range runs(token.Text) {
		p := piece{text: run, token: index, class: words.Word}
		switch {
		case isDigit(run[0]):
			p.class = words.Number
		case run == hyphen:
			p.class = words.Mark
		case len(run) == len(token.Text) && len(run) <= longestCompound:
			if longer, ok := g.cutCompound(dst, p, true); ok {
				dst = longer
				continue
			}
		}
		dst = append(dst, p)
	}
	return dst
}

// runs parts a token's figures from its letters. A single hyphen parts two figures, as in "3-5";
// more hyphens belong to one figure, as in a date.
func runs(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		parted := strings.Count(text, hyphen) == 1
		for text != "" {
			end, figure := 1, isDigit(text[0])
			for end < len(text) && text[0] != '-' && continuesRun(text[end:], figure, parted) {
				end++
			}
			if !yield(text[:end]) {
				return
			}
			text = text[end:]
		}
	}
}

func continuesRun(rest string, figure, parted bool) bool {
	b := rest[0]
	if b == '-' && parted || strings.HasPrefix(rest[1:], "⁄") { // "1½" folds to "11⁄2"
		return false
	}
	return figure == (isDigit(b) || strings.IndexByte(".,:/-", b) >= 0)
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// No longer word is tried as a compound numeral.
const longestCompound = 100

// cutCompound appends the stems of a word that has nothing else, such as "einundzwanzig". Of the
// stems that fit, it takes the longest after which another fits.
func (g *grammar) cutCompound(dst []piece, p piece, first bool) ([]piece, bool) {
	for rest := p.text; rest != ""; first = false {
		p.text = ""
		for _, s := range g.stems[rest[0]] {
			if strings.HasPrefix(rest, s.text) && (s.numeral || !first) && g.startsWithStem(rest[len(s.text):]) {
				p.text = s.text
				break
			}
		}
		if p.text == "" {
			return nil, false
		}
		dst, rest = append(dst, p), rest[len(p.text):]
	}
	return dst, true
}

func (g *grammar) startsWithStem(text string) bool {
	if text == "" {
		return true
	}
	for _, s := range g.stems[text[0]] {
		if strings.HasPrefix(text, s.text) {
			return true
		}
	}
	return false
}
