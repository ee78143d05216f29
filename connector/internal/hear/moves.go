package hear

import (
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// markMoves gives each token the moves of the longest stock phrase over it. The domain's own words come first.
func (r *reader) markMoves() {
	found := r.book.moves.Find(make([]lexicon.Match[move], 0, 16), r.Tokens)
	found = slices.DeleteFunc(found, func(m lexicon.Match[move]) bool {
		loose := m.Quality > lexicon.Exact && m.End-m.Start == 1 && (len(r.Tokens[m.Start].Text) < 6 || m.Quality == lexicon.Inflected || r.book.everyday[r.Tokens[m.Start].Text])
		return m.Quality > lexicon.Near || loose || slices.ContainsFunc(r.Notes[m.Start:m.End], func(n scan.Note) bool {
			return n.Mention != nil && n.Mention.Quality == lexicon.Exact && n.Mention.End-n.Mention.Start >= m.End-m.Start && m.Entry&naming == 0
		})
	})
	for next := 0; len(found) > 0; found = found[1:] {
		m := found[0]
		if m.Start < next {
			continue
		}
		for _, rival := range found[1:] {
			switch {
			case rival.Start != m.Start || rival.End < m.End:
			case rival.End == m.End && rival.Entry&alone == m.Entry&alone:
				m.Entry |= rival.Entry
			case rival.End > m.End, m.Entry&alone == 0 && r.fillsClause(m.Start, m.End):
				m = rival
			}
		}
		for next = m.Start; next < m.End; next++ {
			r.moves[next] = m.Entry
		}
	}
	for _, c := range r.clauses {
		r.settleLoneMoves(c)
	}
}

func (r *reader) fillsClause(start, end int) bool {
	c := r.clauseAt(start)
	for at := c.Start; at < c.End; at++ {
		if (at < start || at >= end) && !r.isIdle(at) {
			return false
		}
	}
	return true
}

func (r *reader) isIdle(at int) bool {
	return r.Tokens[at].Class == words.Mark || r.book.idle[r.Tokens[at].Text] && r.Notes[at].Mention == nil
}

// settleLoneMoves keeps "fine" in "that would be fine", and not in "any day is fine". An opening "no" or "ok" needs no comma.
func (r *reader) settleLoneMoves(c Stretch) {
	crowded, opening := false, c.Start
	for at := c.Start; at < c.End; at++ {
		crowded = crowded || r.moves[at]&^(naming|introduction) == 0 && (!r.isIdle(at) || r.Notes[at].Cue&scan.Any != 0) || r.moves[at]&indifferent != 0 ||
			r.moves[at] == drop|alone && slices.ContainsFunc(r.Notes[c.Start:at], func(n scan.Note) bool { return n.Cue&scan.Negation != 0 })
		if at == opening && r.moves[at]&(filler|hello|correction) != 0 {
			opening++
		}
	}
	for at := c.Start; at < c.End; at++ {
		word := r.Tokens[at].Text
		opens := at == opening && (word == "no" && r.Notes[at].Cue&(scan.Indifference|scan.Neutral) == 0 || word == "ok" || word == "okay" || word == "sure" || word == "wait")
		// 我要 and "I would like to" are not a yes or a plea for help.
		stray := r.moves[at]&alone != 0 && r.book.idle[word] && r.Tokens[at].Class == words.Character && at > opening && r.moves[at-1] == 0 && r.moves[at]&yes != 0
		if r.moves[at]&alone != 0 && (crowded && !opens || stray) {
			r.moves[at] = 0
		}
		if r.moves[at]&yes != 0 && at > c.Start && r.Notes[at-1].Cue&scan.Negation != 0 && r.moves[at-1]&yes == 0 {
			r.moves[at] = no
		}
	}
}

// moveIn returns the moves of a stretch, but for words that something else has taken.
func (r *reader) moveIn(start, end int) (moves move) {
	for at := start; at < end; at++ {
		if !r.taken[at] || r.moves[at]&(drop|yes) != 0 && r.has(dialog.ActInform, dialog.SlotPurpose) {
			moves |= r.moves[at]
		}
	}
	return moves
}

func (r *reader) readMoves() {
	all, end := r.moveIn(0, len(r.Tokens)), len(r.Tokens)
	r.readYesOrNo(all)
	for _, slot := range r.context.Asked {
		if one := ontology.Of("1"); all&single != 0 && !r.given[slot] && r.slots[slot].Kind == ontology.KindInteger && r.slots[slot].Accepts(one) {
			r.addValue(dialog.ActInform, slot, one, Stretch{}, 1)
		}
	}
	for _, m := range []struct {
		move move
		act  dialog.Act
	}{
		{restart, dialog.ActNewSearch}, {person, dialog.ActAskPerson}, {drop, dialog.ActDrop}, {repeat, dialog.ActAskRepeat}, {help, dialog.ActAskHelp},
		{thanks, dialog.ActThank}, {hello, dialog.ActGreet}, {bye, dialog.ActGoodbye}, {enough, dialog.ActSatisfy},
	} {
		at := slices.IndexFunc(r.moves, func(own move) bool { return own&m.move != 0 })
		if all&m.move != 0 && !r.isNegated(at) && (m.move == restart || !r.has(m.act, "")) {
			r.add(at, m.act)
		}
	}
	another := dialog.Arg{Key: r.key(dialog.SlotDefault)}
	switch {
	case all&later != 0:
		another.Value = ontology.Of(Later)
	case all&earlier != 0:
		another.Value = ontology.Of(Earlier)
	case all&other == 0:
		return
	}
	r.add(end, dialog.ActNewSearch, another)
}

// The values with which a new search asks for an item at another time.
const (
	Later   = "later"
	Earlier = "earlier"
)

// readYesOrNo takes the last answer. A yes with a reservation is none, since it may book something.
func (r *reader) readYesOrNo(all move) {
	answer, where := move(0), 0
	for _, c := range r.clauses {
		for at := c.Start; at < c.End; at++ {
			own := r.moveIn(at, at+1) & (yes | no)
			// The "no" of "London, sorry, no, Paris" takes back the user's own words.
			retracts := own == no && slices.ContainsFunc(r.found, func(f finding) bool { return f.at < at && f.action.Act() == dialog.ActInform })
			if own != 0 && !retracts && (own == no || !r.IsQuestion(r.Utterance, c.Start, c.End) || at == c.Start && r.moves[at]&alone == 0) {
				answer, where = own, at
			}
		}
	}
	if answer == 0 || answer == yes && (r.moveIn(where, len(r.Tokens))&(hedge|correction) != 0 || all&no != 0 && all&correction == 0) {
		return
	}
	// Nor is one that goes on about a slot in words that were not understood.
	if answer == yes && slices.ContainsFunc(r.Mentions, func(m scan.Mention) bool {
		return m.IsName() && m.IsFirm() && m.Start > where && !r.given[m.Slot] && r.slots[m.Slot].role.Informable() && r.hasStrange(m.End, r.clauseAt(m.Start).End)
	}) {
		return
	}
	for _, slot := range r.context.Asked {
		if r.slots[slot].isFlag() {
			if !r.given[slot] {
				r.addValue(dialog.ActInform, slot, r.slots[slot].flag(answer == yes), Stretch{where, where}, 1)
			}
			return
		}
	}
	r.add(where, map[move]dialog.Act{yes: dialog.ActConfirm, no: dialog.ActDisconfirm}[answer])
}

// readIndifference finds "any will do", and takes "as soon as possible" for any day.
func (r *reader) readIndifference() {
	open := func(slot int, s Stretch) {
		if r.slots[slot].role.Has(ontology.Constraint) && !r.has(dialog.ActInform, r.slots[slot].Key.Slot) {
			r.addValue(dialog.ActInform, slot, ontology.DontCare(), s, 1)
		}
	}
	named := false
	for i := range r.Mentions {
		if m := &r.Mentions[i]; m.IsName() && !m.Covered && m.Quality < lexicon.Faint && r.slots[m.Slot].role.Has(ontology.Constraint) && r.isWaived(m) {
			// After a value of its own it is a change of mind.
			r.addValue(dialog.ActInform, m.Slot, ontology.DontCare(), Stretch{m.Start, m.End}, 1)
			named = true
		}
	}
	for at, t := range r.Tokens {
		for slot, s := range r.slots {
			if t.Text == "anytime" && s.Kind == ontology.KindTime && len(r.context.Asked) == 0 || r.moves[at]&soonest != 0 && s.Kind == ontology.KindDate {
				open(slot, Stretch{at, at + 1})
				named = true
			}
		}
	}
	for at := range r.Tokens {
		cue := r.Notes[at].Cue
		if !named && !r.taken[at] && (r.moves[at]&indifferent != 0 || cue&scan.Indifference != 0 || cue&scan.Any != 0 && r.moves[at] == 0 && !r.isQuestion(at)) {
			for _, slot := range r.context.Asked {
				open(slot, Stretch{at, at})
			}
		}
	}
}

// isWaived reports whether the words around a slot's name say that any value will do.
func (r *reader) isWaived(name *scan.Mention) bool {
	c := r.clauseAt(name.Start)
	if slices.ContainsFunc(r.found, func(f finding) bool {
		_, own := dialog.FindArg(f.action, r.slots[name.Slot].Key.Slot)
		return own && f.at >= c.Start
	}) {
		return false
	}
	// A clause such as "as for the day," leans on the next.
	if next := c.End; next < len(r.Tokens) && r.Tokens[next-1].Text == "," && !slices.ContainsFunc(r.Mentions, func(m scan.Mention) bool {
		return m.IsFirm() && m.Start != name.Start && m.Start >= c.Start && m.Start < r.clauseAt(next).End
	}) {
		c.End = r.clauseAt(next).End
	}
	for at := c.Start; at < c.End; at++ {
		cue, near := r.Notes[at].Cue, at < name.Start && at >= name.Start-3 || at >= name.End && at <= name.End+1
		if r.moves[at]&indifferent != 0 || cue&scan.Indifference != 0 || cue&scan.Any != 0 && near && r.moves[at] == 0 && r.moves[min(at+1, c.End-1)]&(later|earlier|change) == 0 &&
			r.slots[name.Slot].Kind != ontology.KindBool {
			return true
		}
	}
	return false
}

// readNames reads a slot's name that labels no value: as a wish, a question, or something to change.
func (r *reader) readNames() {
	for i := range r.Mentions {
		m := &r.Mentions[i]
		s, at := &r.slots[m.Slot], Stretch{m.Start, m.End}
		if !m.IsName() || m.Covered || m.Quality > lexicon.Near && (m.Quality == lexicon.Faint || r.isShared(m)) || r.taken[m.Start] || r.given[m.Slot] && s.Kind != ontology.KindBool {
			continue
		}
		c := r.clauseAt(m.Start)
		moves, asks := r.moveIn(c.Start, c.End), r.isQuestion(m.Start)
		switch {
		case s.isFlag() && s.role.Informable() && (!asks || !s.role.Has(ontology.Requestable)):
			if m.Quality <= lexicon.Near {
				r.addValue(dialog.ActInform, m.Slot, s.flag(!r.isUnwanted(m, c)), at, 1)
			}
		case moves&(later|earlier) != 0, r.has(dialog.ActDisconfirm, s.Key.Slot), r.has(dialog.ActRequest, s.Key.Slot):
		case !s.role.Informable() && moves&(change|other) != 0:
			r.add(m.Start, dialog.ActNewSearch, dialog.Arg{Key: r.key(dialog.SlotDefault)}, dialog.Arg{Key: s.Key})
		case s.role.Informable() && (moves&(change|other|no) != 0 || !asks && (m.Negated != 0 || r.Prompt.Actions.Has(dialog.ActAskChange))):
			r.add(m.Start, dialog.ActDisconfirm, dialog.Arg{Key: s.Key})
			for at := c.Start; at < c.End; at++ {
				r.moves[at] &^= other
			}
		case m.Negated == 0 && (asks && s.role.Has(ontology.Constraint|ontology.Requestable) || !s.role.Informable()):
			r.add(m.Start, dialog.ActRequest, dialog.Arg{Key: s.Key})
		}
	}
}

func (r *reader) isUnwanted(m *scan.Mention, c Stretch) bool {
	return m.Negated != 0 || slices.ContainsFunc(r.Notes[m.End:min(m.End+4, c.End)], func(n scan.Note) bool { return n.Cue&(scan.Negation|scan.TightNo) != 0 })
}

// isShared reports whether the tokens of a mention fit another value or name equally well.
func (r *reader) isShared(m *scan.Mention) bool {
	return slices.ContainsFunc(r.Mentions, func(other scan.Mention) bool {
		return other.Start == m.Start && other.End == m.End && other.Quality == m.Quality && other.IsName() == m.IsName() && (other.Value != m.Value || m.IsName() && other.Slot != m.Slot)
	})
}
