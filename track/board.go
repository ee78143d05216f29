package track

import (
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/scan"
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
	heard         hearing // room for the reading in hand
	guesses       []guess // by option, on the sheet of a system's turn
}

const (
	// Each value of a slot with no more than this is an option on every turn, said or not.
	fewValues    = 12
	maxProposals = 64

	// The rules' reading starts ahead by this much, so that a few dialogs are enough to begin with.
	ruleLead = 2
)

func (b *board) lay(h *hearing) {
	sp := b.spotter
	b.hearing = h
	b.sheet.Reset()
	b.outcomes, b.choices = b.outcomes[:0], b.choices[:0]
	b.takeWords()
	b.gather(&b.sheet)
	for i := range sp.Slots {
		s := &sp.Slots[i]
		if !s.InPlay(b.turn.Domains) {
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
