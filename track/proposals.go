package track

import (
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/internal/values"
	"github.com/dialogkit/dialogkit/ontology"
)

// A proposal is a value that a slot may take, with all that speaks for it.
type proposal struct {
	value    ontology.Value
	mention  *scan.Mention
	alias    *lexicon.Match[*alias]
	span     *scan.Mention // of open text
	tagged   float64       // the tagger's probability
	overlap  float64       // the same, of a span that only overlaps the mention or the alias
	prompted linear.Feature
	doubt    linear.Feature // of the prompt's value, if that was read from its words
	echoed   bool           // the user repeats the system's wording
	second   bool           // its words have a likelier reading
	carried  *scan.Slot     // of another domain
	rule     dialog.Act     // what the rules would do with it
	sign     string         // of the range whose bound it is
}

// proposal returns the entry for a value. Past the limit it returns one that is thrown away.
func (b *board) proposal(v ontology.Value) *proposal {
	if i := slices.IndexFunc(b.proposals, func(p proposal) bool { return p.value == v }); i >= 0 {
		return &b.proposals[i]
	}
	if len(b.proposals) == maxProposals {
		return new(proposal)
	}
	b.proposals = append(b.proposals, proposal{value: v})
	return &b.proposals[len(b.proposals)-1]
}

func (b *board) propose(i int, s *scan.Slot) {
	b.proposals = b.proposals[:0]
	for _, f := range slices.Backward(b.findings) {
		if f.Slot == i && !f.Value.IsUnset() && !f.Value.IsDontCare() {
			p := b.proposal(f.Value)
			if p.rule == "" {
				p.rule = f.Act
			}
			if s.Kind == ontology.KindText && f.Start < f.End {
				p.span = &scan.Mention{Slot: i, Value: f.Value, Start: f.Start, End: f.End}
			}
		}
	}
	for _, item := range b.usualValues() {
		b.proposal(ontology.Of(item))
	}
	b.proposeMentions(i)
	b.proposeBounds(i, s)
	b.proposeListedNumbers(i, s)
	b.proposeFormed(i, s)
	b.proposeLike()
	for j := range b.aliases {
		if m := &b.aliases[j]; m.Entry.slot == i && !m.Entry.Value.IsDontCare() && !b.isNew {
			if p := b.proposal(b.spell(i, m.Entry.Value)); p.alias == nil || m.Quality < p.alias.Quality || m.Quality == p.alias.Quality && m.Entry.Strength > p.alias.Entry.Strength {
				p.alias = m
			}
		}
	}
	for _, r := range slices.Backward(b.repeats) {
		if r.slot == i && (!b.isNew || !r.mined) {
			p := b.proposal(r.value)
			p.prompted, p.doubt = r.source, r.doubt
		}
	}
	b.proposeTagged(i, s)
	b.proposeEarlier(i, s)
	b.findEchoes(i, s)
	if habit := &b.spellings[i]; habit.Form != "" {
		b.proposals = slices.DeleteFunc(b.proposals, func(p proposal) bool { return p.prompted == 0 && !habit.Fits(p.value.String()) })
	}
}

func (b *board) proposeMentions(i int) {
	for j := range slices.Backward(b.user.Mentions) {
		if m := &b.user.Mentions[j]; m.Slot == i && !m.IsName() {
			if p := b.proposal(b.spell(i, m.Value)); p.mention == nil || m.Quality < p.mention.Quality || p.mention.Covered && !m.Covered {
				p.mention = m
			}
		}
	}
}

func (b *board) proposeTagged(i int, s *scan.Slot) {
	for _, tag := range b.tags {
		if tag.Type != i {
			continue
		}
		if v := b.spellAt(b.hearing, i, ontology.Of(b.user.Wording(tag.Start, tag.End)), tag.Start, tag.End); s.Accepts(v) {
			p := b.proposal(v)
			p.span, p.tagged = &scan.Mention{Slot: i, Value: v, Start: tag.Start, End: tag.End}, max(p.tagged, tag.Probability)
		}
		for k, p := range b.proposals {
			if start, end, said := p.place(); said && start < tag.End && tag.Start < end {
				b.proposals[k].overlap = max(p.overlap, tag.Probability)
			}
		}
	}
}

// place returns the tokens in which the user gave the value.
func (p *proposal) place() (start, end int, said bool) {
	switch {
	case p.mention != nil:
		return p.mention.Start, p.mention.End, true
	case p.alias != nil:
		return p.alias.Start, p.alias.End, true
	case p.span != nil:
		return p.span.Start, p.span.End, true
	}
	return 0, 0, false
}

// proposeBounds offers 18:45 for "after 18:45", since corpora such as MultiWOZ label a range by its bound.
func (b *board) proposeBounds(i int, s *scan.Slot) {
	if !s.Kind.Ordered() || s.Multi {
		return
	}
	for j := range slices.Backward(b.user.Mentions) {
		m := &b.user.Mentions[j]
		if m.Slot != i || !m.Value.IsRange() {
			continue
		}
		for _, item := range m.Value.Items() {
			bound := ontology.Of(strings.TrimLeft(item, "<>="))
			if !s.Accepts(bound) {
				continue
			}
			if p := b.proposal(bound); p.mention == nil {
				p.mention, p.sign = m, item[:1]
			}
		}
	}
}

// proposeListedNumbers finds a listed number within a longer expression that the slot refuses,
// as in "at least two" and "from 2011".
func (b *board) proposeListedNumbers(i int, s *scan.Slot) {
	if !s.Parses() || s.Kind.Ordered() || s.Values == nil {
		return
	}
	propose := func(item string, start, end int) {
		v := ontology.Of(item)
		if !s.Accepts(v) {
			return
		}
		if p := b.proposal(v); p.mention == nil {
			p.mention = &scan.Mention{Slot: i, Value: v, Start: start, End: end, Parsed: true}
		}
	}
	for at, token := range b.user.Tokens {
		if token.Class == words.Number {
			propose(token.Text, at, at+1)
		}
	}
	for _, found := range b.user.Values {
		if found.Kind == values.Number && len(found.Readings) > 0 && found.Readings[0].IsRange() {
			propose(strings.TrimLeft(found.Readings[0].Items()[0], "<>="), found.Start, found.End)
		}
	}
}
