package scan

import (
	"cmp"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/internal/values"
	"github.com/dialogkit/dialogkit/ontology"
)

// An Utterance is a text with all that was found in it.
type Utterance struct {
	Text     string
	Tokens   []words.Token
	Notes    []Note         // by token
	Mentions []Mention      // by where they start
	Values   []values.Value // the numbers, dates and times, whether or not a slot takes them; nil if no slot could
	offsets  []int          // in bytes, by code point; nil for ASCII
}

// A Note is what is known of a token.
type Note struct {
	Cue     Cue
	Firm    Cue  // those of its cues that need no clause of their own
	Opens   bool // a stock phrase starts here, or the token is in none
	Class   Class
	Clause  int
	Mention *Mention // a firm one that it is part of
}

// A Mention is a stretch of tokens that may name a slot, or give it a value.
type Mention struct {
	Slot       int
	Value      ontology.Value // unset for the slot's name
	Start, End int
	Quality    lexicon.Quality
	Intent     bool          // it is a phrase of an intent, whose name is the value
	Parsed     bool          // it was recognised by its form, and not looked up
	Covered    bool          // a longer or closer mention explains these tokens
	Negated    Cue           // Negation, TightNo or 0
	Source     *values.Value // of a number, date or time
}

// IsName reports whether m names its slot.
func (m *Mention) IsName() bool { return m.Value.IsUnset() }

// IsFirm reports whether m needs no other evidence.
func (m *Mention) IsFirm() bool { return !m.Covered && m.Quality < lexicon.Partial }

// Tokenize returns an utterance without notes or mentions.
func Tokenize(text string) *Utterance {
	u := &Utterance{Text: text, Tokens: words.Split(make([]words.Token, 0, len(text)/4+2), text)}
	if utf8.RuneCountInString(text) != len(text) {
		for at := range text {
			u.offsets = append(u.offsets, at)
		}
		u.offsets = append(u.offsets, len(text))
	}
	return u
}

// Scan finds the mentions of the slots of some domains, or of all if there are none.
// Relative dates count from now.
func (sp *Index) Scan(text string, now time.Time, domains []string) *Utterance {
	u := Tokenize(text)
	for _, m := range sp.phrases.Find(make([]lexicon.Match[entry], 0, 8), u.Tokens) {
		if sp.Slots[m.Entry.slot].InPlay(domains) {
			mention := Mention{Slot: m.Entry.slot, Start: m.Start, End: m.End, Quality: m.Quality, Intent: sp.Slots[m.Entry.slot].IsIntent()}
			if m.Entry.item != "" {
				mention.Value = ontology.Of(m.Entry.item)
			}
			u.Mentions = append(u.Mentions, mention)
		}
	}
	sp.parse(u, now, domains)
	slices.SortStableFunc(u.Mentions, func(a, b Mention) int { return cmp.Compare(a.Start, b.Start) })
	markCovered(u.Mentions)
	u.noteMentions()
	sp.language.annotate(u)
	for i := range u.Mentions {
		u.Mentions[i].Negated = u.negation(&u.Mentions[i])
	}
	return u
}

// InPlay reports whether the slot is in one of domains. No domains means all.
func (s *Slot) InPlay(domains []string) bool {
	return len(domains) == 0 || slices.Contains(domains, s.Key.Domain)
}

// Wording returns the text of the tokens from start up to end, as it was typed.
func (u *Utterance) Wording(start, end int) string {
	span := u.Span(start, end)
	if u.offsets == nil {
		return u.Text[span.Start:span.End]
	}
	return u.Text[u.offsets[span.Start]:u.offsets[span.End]]
}

// Span returns where the tokens from start up to end stand in the text.
func (u *Utterance) Span(start, end int) dialog.Span {
	return dialog.Span{Start: u.Tokens[start].Start, End: u.Tokens[end-1].End}
}

// noteMentions points each token to a firm mention that it is part of, and prefers a value to a name.
func (u *Utterance) noteMentions() {
	u.Notes = make([]Note, len(u.Tokens))
	for i, m := range u.Mentions {
		for at := m.Start; at < m.End && m.IsFirm(); at++ {
			if u.Notes[at].Mention == nil || u.Notes[at].Mention.IsName() {
				u.Notes[at].Mention = &u.Mentions[i]
			}
		}
	}
}

func markCovered(mentions []Mention) {
	for i := range mentions {
		a := &mentions[i]
		for j := i + 1; j < len(mentions) && mentions[j].Start < a.End; j++ {
			b := &mentions[j]
			a.Covered, b.Covered = a.Covered || covers(b, a), b.Covered || covers(a, b)
		}
	}
}

func covers(a, b *Mention) bool {
	switch {
	case a.Start > b.Start || a.End < b.End:
		return false
	case a.End-a.Start > b.End-b.Start:
		return a.Quality <= max(b.Quality, lexicon.Near)
	case a.Parsed && b.Parsed:
		return false // "3" is a count or a time, as the context decides
	}
	// A compound can hold two mentions.
	return a.Quality < b.Quality && (a.Quality <= lexicon.Near || b.Quality > lexicon.Inside)
}
