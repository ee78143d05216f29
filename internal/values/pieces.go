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
				dst = append(dst, piece{
					text: hyphen, word: g.vocabulary[hyphen], token: i, class: words.Mark, optional: !partsFigures, sign: sign,
				})
			}
		}
		first := len(dst)
		dst = g.cutToken(dst, token, i)
		dst[first].opens, dst[len(dst)-1].closes = true, true
		dst[first].touches = i > 0 && tokens[i-1].End == token.Start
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
	p := piece{text: token.Text, token: index, class: token.Class}
	if token.Class > words.Number || !strings.ContainsAny(token.Text, "0123456789") {
		if p.word = g.vocabulary[p.text]; p.word != 0 || token.Class > words.Number {
			return append(dst, p)
		}
		p.class = words.Word // also of digits in other scripts
		if longer, ok := g.cutCompound(dst, p); ok {
			return longer
		}
		p.word = g.correct(p.text)
		return append(dst, p)
	}
	for run := range runs(token.Text) {
		p.text, p.word, p.class = run, g.vocabulary[run], words.Word
		if isDigit(run[0]) {
			p.class = words.Number
		} else if run == hyphen {
			p.class = words.Mark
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
func (g *grammar) cutCompound(dst []piece, p piece) ([]piece, bool) {
	if len(p.text) > longestCompound {
		return nil, false
	}
	for rest, first := p.text, true; rest != ""; first = false {
		p.text = ""
		for _, s := range g.stems[rest[0]] {
			if strings.HasPrefix(rest, s.text) && (s.numeral || !first) && g.startsWithStem(rest[len(s.text):]) {
				p.text, p.word = s.text, g.vocabulary[s.text]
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
