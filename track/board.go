package track

import (
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/crf"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/ontology"
)

// An effect is what an option does to its slot.
type effect uint8

const (
	keep       effect = iota
	assign            // the slot takes the value, which may be unset
	elsewhere         // the slot takes a value that is not among the options
	addItem           // to a multi-valued slot
	removeItem        // from one
	request
)

type outcome struct {
	slot   int
	effect effect
	value  ontology.Value
}

// A board lays out the choices that one reading of a user's turn calls for.
type board struct {
	sheet    linear.Sheet
	outcomes []outcome // by option
	choices  []int     // the first option of each

	evidence
	echo          echo
	proposals     []proposal
	probabilities []float64
	changes       []change
	tags, tagged  []crf.Span // room for the tagger's spans, and those in use
}

// A proposal is a value that a slot may take, with all that speaks for it.
type proposal struct {
	value    ontology.Value
	mention  *scan.Mention
	alias    *lexicon.Match[*alias]
	span     *scan.Mention // of open text
	tagged   float64       // the tagger's probability
	prompted linear.Feature
	carried  *scan.Slot // of another domain
	rule     dialog.Act // what the rules would do with it
	sign     string     // of the range whose bound it is
}

const (
	// Each value of a slot with no more than this is an option on every turn, said or not.
	fewValues    = 12
	maxProposals = 64

	// The rules' reading starts ahead by this much, so that a few dialogs are enough to begin with.
	ruleLead = 2
)

func (b *board) lay(st State, t dialog.Turn, user *scan.Utterance, tagged []crf.Span) {
	sp := b.spotter
	b.tagged = tagged
	b.sheet.Reset()
	b.outcomes, b.choices = b.outcomes[:0], b.choices[:0]
	b.gather(&b.sheet, st, t, user)
	for i := range sp.Slots {
		s := &sp.Slots[i]
		if !s.InPlay(t.Domains) {
			continue
		}
		b.focus(&b.sheet, i)
		if s.Role.Informable() {
			b.layValues(i, s)
		}
		if s.Role.Has(ontology.Requestable) {
			b.choice(i)
			b.option(outcome{i, request, ontology.Value{}}, b.ruled(dialog.ActRequest, ontology.Value{}))
			b.describeRequest(&b.sheet)
		}
	}
}

// choice starts a choice with the option that changes nothing, which needs no features.
func (b *board) choice(slot int) {
	b.sheet.Choice()
	b.sheet.Option(0)
	b.choices, b.outcomes = append(b.choices, len(b.outcomes)), append(b.outcomes, outcome{slot: slot})
}

func (b *board) option(o outcome, byRule bool) {
	prior := float32(-ruleLead)
	if byRule {
		prior = ruleLead
	}
	b.sheet.Option(prior)
	b.outcomes = append(b.outcomes, o)
}

func (b *board) layValues(i int, s *scan.Slot) {
	b.propose(i, s)
	b.choice(i)
	if !s.IsIntent() {
		b.option(outcome{i, assign, ontology.DontCare()}, b.ruledValue.IsDontCare())
		b.describeDontCare(&b.sheet)
	}
	if !b.current.IsUnset() {
		rejected := b.ruledValue.IsUnset() && !s.Multi && b.ruled(dialog.ActDisconfirm, b.current)
		b.option(outcome{i, assign, ontology.Value{}}, rejected)
		b.describeRemoval(&b.sheet, rejected)
	}
	if s.Multi {
		b.layItems(i)
		return
	}
	if s.Values == nil || len(s.Values) > fewValues {
		b.option(outcome{slot: i, effect: elsewhere}, false)
		b.describeElsewhere(&b.sheet)
	}
	for _, p := range b.proposals {
		b.option(outcome{i, assign, p.value}, p.value == b.ruledValue)
		b.describeValue(&b.sheet, p)
	}
}

// layItems gives each item of a multi-valued slot a choice of its own.
func (b *board) layItems(i int) {
	held := b.current.Items()
	for _, item := range held {
		b.proposal(ontology.Of(item))
	}
	for _, p := range b.proposals {
		b.choice(i)
		if item, _ := p.value.One(); slices.Contains(held, item) {
			b.option(outcome{i, removeItem, p.value}, p.rule == dialog.ActDisconfirm)
			b.describeItemRemoval(&b.sheet, p)
		} else {
			b.option(outcome{i, addItem, p.value}, p.rule == dialog.ActInform)
			b.describeValue(&b.sheet, p)
		}
	}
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
	if len(s.Values) <= fewValues {
		for _, item := range s.Values {
			b.proposal(ontology.Of(item))
		}
	}
	for j := range slices.Backward(b.user.Mentions) {
		if m := &b.user.Mentions[j]; m.Slot == i && !m.IsName() {
			if p := b.proposal(m.Value); p.mention == nil || m.Quality < p.mention.Quality || p.mention.Covered && !m.Covered {
				p.mention = m
			}
		}
	}
	b.proposeBounds(i, s)
	for j := range b.aliases {
		if m := &b.aliases[j]; m.Entry.slot == i && !m.Entry.Value.IsDontCare() && !b.isNew {
			if p := b.proposal(m.Entry.Value); p.alias == nil || m.Quality < p.alias.Quality || m.Quality == p.alias.Quality && m.Entry.Strength > p.alias.Entry.Strength {
				p.alias = m
			}
		}
	}
	for _, r := range slices.Backward(b.repeats) {
		if r.slot == i && (!b.isNew || !r.mined) {
			b.proposal(r.value).prompted = r.source
		}
	}
	for _, tag := range b.tagged {
		if v := ontology.Of(b.user.Wording(tag.Start, tag.End)); tag.Type == i && s.Accepts(v) {
			p := b.proposal(v)
			p.span, p.tagged = &scan.Mention{Slot: i, Value: v, Start: tag.Start, End: tag.End}, max(p.tagged, tag.Probability)
		}
	}
	b.proposeEarlier(i, s)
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
