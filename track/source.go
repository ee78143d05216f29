package track

import (
	"slices"

	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/ontology"
)

// describeSource says how far to trust the ways in which a value came to be proposed.
func (e *evidence) describeSource(sheet *linear.Sheet, p proposal, source linear.Feature) {
	if p.doubt != 0 {
		sheet.Put(p.doubt, p.doubt.With(p.prompted), p.doubt.With(e.status).If(p.value == e.current), p.doubt.With(e.part))
	}
	if p.echoed {
		sheet.Put(linear.Hash("echoed"), linear.Hash("echoed").With(p.prompted))
	} else if e.isOneOfSeveral(p) {
		sheet.Put(linear.Hash("one of several").With(p.prompted))
	}
	if own := e.profiles[e.slot]; p.prompted != 0 && e.several {
		need := p.prompted.If(own.isChosen).If(own.isRequired)
		sheet.Put(need, need.With(e.part), need.With(e.status).If(e.saysYes()))
	}
	if start, end, said := p.place(); said {
		e.putContest(sheet, start, end, max(p.tagged, p.overlap))
	}
	if usual := e.spellings[e.slot].Usual; usual != nil && !e.isNew && !slices.Contains(usual, p.value.String()) {
		sheet.Put(linear.Hash("unusual"))
	}
	if p.second {
		sheet.Put(linear.Hash("second"))
	}
	if p.overlap > p.tagged {
		sheet.Put(linear.Hash("overlap").With(level(p.overlap, 0.2, 0.5, 0.8)).If(p.mention != nil).If(p.alias != nil).If(p.span != nil))
	}
	if e.topic != 0 {
		sheet.Put(source.With(e.topic))
	}
	if e.several && e.isHeldBeside(p.value) {
		sheet.Put(linear.Hash("held beside").If(p.carried != nil))
	}
	e.use(sheet, sheet.Bag(), linear.Hash("value"))
}

// isOneOfSeveral reports whether the system has put forward another value for the slot in the same way.
func (e *evidence) isOneOfSeveral(p proposal) bool {
	return slices.ContainsFunc(e.repeats, func(r repeat) bool { return r.slot == e.slot && r.value != p.value && r.source == p.prompted })
}

// putContest describes the claims of other slots on some tokens.
func (e *evidence) putContest(sheet *linear.Sheet, start, end int, tagged float64) {
	strongest, contest := 0.0, linear.Hash("contest")
	for _, tag := range e.tags {
		if tag.Type != e.slot && tag.Start < end && start < tag.End {
			strongest = max(strongest, tag.Probability)
		}
	}
	if strongest > 0 {
		sheet.Put(contest.With(level(strongest, 0.2, 0.5, 0.9)).If(strongest > tagged))
	}
	listed, asked, unset := false, false, false
	for _, m := range e.user.Mentions {
		if m.Slot != e.slot && !m.IsName() && m.IsFirm() && m.Start < end && start < m.End {
			listed, asked = true, asked || slices.Contains(e.context.Asked, m.Slot)
			unset = unset || e.state.Value(e.spotter.Slots[m.Slot].Key).IsUnset()
		}
	}
	if listed {
		sheet.Put(contest.With(7).If(asked).If(e.asked), contest.With(8).If(unset).With(e.status))
	}
}

// isHeldBeside reports whether another slot of the domain in focus has a value.
func (e *evidence) isHeldBeside(v ontology.Value) bool {
	domain := e.spotter.Slots[e.slot].Key.Domain
	return slices.ContainsFunc(e.others, func(o outcome) bool {
		return o.value == v && o.slot != e.slot && e.spotter.Slots[o.slot].Key.Domain == domain
	})
}
