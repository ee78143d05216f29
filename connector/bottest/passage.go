package bottest

import (
	"slices"
	"time"

	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

// A passage is a line of a reply, or a part of one. Its methods count in its own tokens.
type passage struct {
	*reader
	line   string
	points []rune // of the line, which tokens count in
	now    time.Time
	tokens []words.Token
	// The small words, by the token at which they start, and by that before which they end.
	starting, ending map[int][]lexicon.Match[string]
}

func (r *reader) newPassage(line string, now time.Time) passage {
	p := passage{reader: r, line: line, points: []rune(line), now: now, tokens: words.Split(nil, line)}
	return p.part(0, len(p.tokens))
}

func (p passage) part(start, end int) passage {
	p.tokens = p.tokens[start:end]
	p.starting, p.ending = map[int][]lexicon.Match[string]{}, map[int][]lexicon.Match[string]{}
	for _, m := range p.small.Find(nil, p.tokens) {
		p.starting[m.Start] = append(p.starting[m.Start], m)
		p.ending[m.End] = append(p.ending[m.End], m)
	}
	return p
}

// wording returns some tokens as they were written.
func (p passage) wording(start, end int) string {
	return string(p.points[p.tokens[start].Start:p.tokens[end-1].End])
}

// skip returns the end of the small word of a kind that starts at a token, or else that token.
func (p passage) skip(kind string, at int) int {
	end := at
	for _, m := range p.starting[at] {
		if m.Entry == kind {
			end = max(end, m.End)
		}
	}
	return end
}

func (p passage) startsAt(kind string, at int) bool { return p.skip(kind, at) > at }

func (p passage) endsAt(kind string, at int) bool {
	return slices.ContainsFunc(p.ending[at], func(m lexicon.Match[string]) bool { return m.Entry == kind })
}

// find returns where the first small word of a kind starts, from a token on, or else the passage's end.
func (p passage) find(kind string, from int) int {
	for from < len(p.tokens) && !p.startsAt(kind, from) {
		from++
	}
	return from
}

func (p passage) has(kind string) bool { return p.find(kind, 0) < len(p.tokens) }

// sentenceEnd returns the token after the sentence that a token is in.
func (p passage) sentenceEnd(at int) int {
	for at < len(p.tokens) && !p.endsSentence(at) {
		at++
	}
	return min(at+1, len(p.tokens))
}

// endsSentence is false of the full stops in "a@b.org", "no. 12" and "9. März".
func (p passage) endsSentence(at int) bool {
	switch p.tokens[at].Text {
	case "?", "!", "。":
		return true
	case ".":
		if at+1 == len(p.tokens) {
			return true
		}
		next := p.tokens[at+1]
		isOrdinal := at > 0 && p.tokens[at-1].Class == words.Number && p.startsAt("after_ordinal", at+1)
		return next.Start > p.tokens[at].End && !isOrdinal && (next.Class != words.Number || !p.endsAt("id_before", at+1))
	}
	return false
}

func texts(tokens []words.Token) []string {
	all := make([]string, len(tokens))
	for i, t := range tokens {
		all[i] = t.Text
	}
	return all
}
