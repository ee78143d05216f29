package scan

import (
	"slices"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// Phrase returns the folded tokens from start up to end, with spaces between them.
func (u *Utterance) Phrase(start, end int) string {
	texts := make([]string, end-start)
	for i, t := range u.Tokens[start:end] {
		texts[i] = t.Text
	}
	return strings.Join(texts, " ")
}

// Covering returns the tokens that a span touches.
func (u *Utterance) Covering(span dialog.Span) (start, end int, ok bool) {
	start = slices.IndexFunc(u.Tokens, func(t words.Token) bool { return t.End > span.Start })
	for end = start; end >= 0 && end < len(u.Tokens) && u.Tokens[end].Start < span.End; {
		end++
	}
	return start, end, span.Start < span.End && start < end
}

// Find returns where the tokens of an item first stand.
func (u *Utterance) Find(item string) (start, end int, ok bool) {
	wanted := words.Split(make([]words.Token, 0, 8), item)
	for start = 0; len(wanted) > 0 && start+len(wanted) <= len(u.Tokens); start++ {
		if slices.EqualFunc(u.Tokens[start:start+len(wanted)], wanted, func(a, b words.Token) bool { return a.Text == b.Text }) {
			return start, start + len(wanted), true
		}
	}
	return 0, 0, false
}

// ValueOf returns the value that a stretch of a scanned utterance gives a slot, or the zero Value.
func (sp *Index) ValueOf(u *Utterance, slot, start, end int, now time.Time) ontology.Value {
	s := &sp.Slots[slot]
	mentions := u.Mentions
	if s.parsed && !s.Role.Informable() {
		parsed := Utterance{Values: sp.language.Values().Find(nil, u.Text, u.Tokens, now)}
		sp.addValues(&parsed, slot)
		mentions = parsed.Mentions
	}
	var best *Mention
	overlap := func(m *Mention) int { return min(m.End, end) - max(m.Start, start) }
	for i := range mentions {
		m := &mentions[i]
		if m.Slot != slot || m.IsName() || overlap(m) <= 0 || s.Kind == ontology.KindText && (m.Start != start || m.End != end || m.Quality > 0) {
			continue
		}
		if best == nil || overlap(m) > overlap(best) || overlap(m) == overlap(best) && m.Quality < best.Quality {
			best = m
		}
	}
	if best != nil {
		return best.Value
	}
	if v := ontology.Of(u.Wording(start, end)); s.Accepts(v) {
		return v
	}
	return ontology.Value{}
}
