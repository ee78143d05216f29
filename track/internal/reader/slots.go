package reader

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/ontology"
)

// flagValue returns a slot's value for yes or no. It is unset unless the slot is a bool, or lists both,
// which may be called true and false.
func flagValue(s *scan.Slot, on bool) ontology.Value {
	const mostValues = 4
	if s.Kind == ontology.KindBool {
		return ontology.Of(strconv.FormatBool(on))
	}
	if len(s.Values) > mostValues {
		return ontology.Value{}
	}
	yes := slices.IndexFunc(s.Values, func(item string) bool { return strings.EqualFold(item, "yes") || strings.EqualFold(item, "true") })
	no := slices.IndexFunc(s.Values, func(item string) bool { return strings.EqualFold(item, "no") || strings.EqualFold(item, "false") })
	switch {
	case yes < 0 || no < 0:
		return ontology.Value{}
	case on:
		return ontology.Of(s.Values[yes])
	}
	return ontology.Of(s.Values[no])
}

func isFlag(s *scan.Slot) bool { return !flagValue(s, true).IsUnset() }

// readIndifference applies "any will do" to the slots named beside it, or else to those asked for.
// "As soon as possible" is any day.
func (g *reading) readIndifference() {
	waived := false
	waive := func(slot int, at Stretch) {
		if g.Slots[slot].Role.Has(ontology.Constraint) && g.inScope(slot) {
			g.addSlot(dialog.ActInform, slot, ontology.DontCare(), at, certain)
			waived = true
		}
	}
	for i := range g.Mentions {
		if m := &g.Mentions[i]; m.IsName() && !m.Covered && m.Quality < lexicon.Faint && !g.used[m.Start] && g.isWaived(m) {
			waive(m.Slot, Stretch{m.Start, m.End})
		}
	}
	for cue, kind := range map[scan.Cue]ontology.Kind{scan.AnyTime: ontology.KindTime, scan.Soonest: ontology.KindDate} {
		at, found := g.findCue(cue)
		if !found || cue == scan.AnyTime && len(g.Asked) > 0 {
			continue
		}
		for _, slot := range g.slotsWhere(func(s *scan.Slot) bool { return s.Kind == kind }) {
			if !g.has(dialog.ActInform, slot) {
				waive(slot, at)
			}
		}
	}
	if waived || !anyIn(g.all(), g.saysAnyWillDo) {
		return
	}
	for _, slot := range g.Asked {
		if !g.has(dialog.ActInform, slot) {
			waive(slot, Stretch{})
		}
	}
}

func (g *reading) saysAnyWillDo(at int) bool {
	cue := g.cueAt(at)
	return cue&scan.Indifference != 0 || cue&(scan.Any|scan.AnyTime) != 0 && !g.isQuestion(at)
}

// isWaived reports whether the words around a slot's name say that any value will do.
func (g *reading) isWaived(name *scan.Mention) bool {
	const reach = 3
	clause := g.clauseAt(name.Start)
	// After a value of its own in an earlier clause, it is a change of mind.
	if slices.ContainsFunc(g.claims, func(c claim) bool { return c.slot == name.Slot && c.act == dialog.ActInform && c.End > clause.Start }) {
		return false
	}
	// A clause such as "as for the day," leans on the next.
	if clause.End < len(g.Tokens) && g.Tokens[clause.End-1].Text == "," {
		both := Stretch{clause.Start, g.clauseAt(clause.End).End}
		if !anyIn(both, func(at int) bool { return g.isMention(at) && (at < name.Start || at >= name.End) }) {
			clause = both
		}
	}
	near := Stretch{max(clause.Start, name.Start-reach), min(clause.End, name.End+reach-1)}
	// "Is there any parking?" is a question.
	anyOne := g.cueIn(near)&(scan.Any|scan.AnyTime) != 0 && !isFlag(&g.Slots[name.Slot]) && g.cueIn(clause)&(scan.Later|scan.Earlier|scan.Change|scan.Other) == 0
	return anyOne || g.cueIn(clause)&scan.Indifference != 0
}

// readSlotNames reads a slot's name that labels no value: as a wish, a question, or something to change.
func (g *reading) readSlotNames() {
	for i := range g.Mentions {
		m := &g.Mentions[i]
		if !g.isLoneName(m) {
			continue
		}
		s, at := &g.Slots[m.Slot], Stretch{m.Start, m.End}
		cues, asks := g.cueIn(g.clauseAt(m.Start)), g.isQuestion(m.Start)
		objects := cues&(scan.Change|scan.Other|scan.No) != 0 && cues&(scan.Later|scan.Earlier) == 0
		switch {
		case isFlag(s) && s.Role.Informable() && (!asks || !s.Role.Has(ontology.Requestable)):
			if m.Quality <= lexicon.Near {
				g.addSlot(dialog.ActInform, m.Slot, flagValue(s, !g.isDeclined(m)), at, g.surenessOfFlag(m))
			}
		case objects && !s.Role.Informable() && len(g.Prompt) > 0:
			g.addBuiltIn(dialog.ActNewSearch, g.builtIn(dialog.SlotDefault), ontology.Value{}, at, certain)
			g.addSlot(dialog.ActNewSearch, m.Slot, ontology.Value{}, at, certain).joins = true
		case g.isToChange(m, objects, asks):
			g.addSlot(dialog.ActDisconfirm, m.Slot, ontology.Value{}, at, certain)
			g.useCues(g.clauseAt(m.Start), scan.Other|scan.Change)
		case m.Negated == 0 && !g.hasOwnValue(m) && g.isAskedAbout(m, asks):
			g.addSlot(dialog.ActRequest, m.Slot, ontology.Value{}, at, certain)
		}
	}
}

func (g *reading) isLoneName(m *scan.Mention) bool {
	isClear := m.Quality <= lexicon.Near || m.Quality < lexicon.Faint && !g.isShared(m)
	if !m.IsName() || m.Covered || !isClear || g.used[m.Start] || !g.inScope(m.Slot) {
		return false
	}
	return g.Slots[m.Slot].Kind == ontology.KindBool || !slices.ContainsFunc(g.found, func(f Finding) bool { return f.Slot == m.Slot })
}

// isToChange is true of "the day is wrong", and of "the day" as the answer to what should change.
func (g *reading) isToChange(name *scan.Mention, objects, asks bool) bool {
	if !g.Slots[name.Slot].Role.Informable() || len(g.Prompt) == 0 {
		return false
	}
	return objects || !asks && (name.Negated != 0 && !g.isAsked(name.Slot) || g.Prompt.Has(dialog.ActAskChange))
}

// isAskedAbout takes "which departments are there?" as a question too, though no item has the answer.
func (g *reading) isAskedAbout(name *scan.Mention, asks bool) bool {
	role := g.Slots[name.Slot].Role
	if role.Has(ontology.Requestable) {
		return asks || !role.Informable()
	}
	return role.Has(ontology.Constraint) && anyIn(g.clauseAt(name.Start), func(at int) bool { return g.is(at, scan.Asking) })
}

// isDeclined finds the negation before or after the name of a yes-or-no slot.
func (g *reading) isDeclined(name *scan.Mention) bool {
	const reach = 4
	_, negated := g.negationBefore(name.Start, 0)
	after := Stretch{name.End, min(name.End+reach, g.clauseAt(name.Start).End)}
	return negated || name.Negated != 0 || g.cueIn(after)&(scan.Negation|scan.TightNo|scan.LateNegation|scan.No) != 0
}

// surenessOfFlag is low where the words after a yes-or-no slot's name were not understood, since they may decline it.
func (g *reading) surenessOfFlag(name *scan.Mention) float64 {
	if !g.isDeclined(name) && anyIn(Stretch{name.End, g.clauseAt(name.Start).End}, g.isUnread) {
		return doubtful
	}
	return certain
}

func (g *reading) useCues(s Stretch, cues scan.Cue) {
	for at := s.Start; at < s.End; at++ {
		g.used[at] = g.used[at] || g.cues[at]&cues != 0
	}
}
