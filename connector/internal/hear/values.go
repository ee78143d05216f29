package hear

import (
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/quantity"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// A value that two slots fit equally is given to the first, with a score that has the bot ask.
const doubtful = 0.5

// Rivals groups the mentions of values that overlap, but for those that others cover.
func Rivals(u *scan.Utterance, keep func(*scan.Mention) bool) (groups [][]*scan.Mention) {
	end := 0
	for i := range u.Mentions {
		m := &u.Mentions[i]
		switch last := len(groups) - 1; {
		case m.IsName() || m.Covered || !keep(m):
			continue
		case m.Start < end:
			groups[last] = append(groups[last], m)
		default:
			groups = append(groups, []*scan.Mention{m})
		}
		end = max(end, m.End)
	}
	return groups
}

// readValues gives each stretch of text to the one slot that it fits best.
func (r *reader) readValues() {
	var last *scan.Mention
	for _, group := range Rivals(r.Utterance, r.isFree) {
		m, score := r.likeliest(group, last)
		if m == nil || r.splitsRange(m, group) {
			continue
		}
		s, at := &r.slots[m.Slot], Stretch{m.Start, m.End}
		switch {
		case !s.role.Informable() || s.role.Has(ontology.Constraint|ontology.Requestable) && r.asksOfItem(m):
			r.addValue(dialog.ActYesNoQuestion, m.Slot, m.Value, at, score)
		case r.rejects(m) || r.continuesRejection(last, m):
			r.addValue(dialog.ActDisconfirm, m.Slot, m.Value, at, score)
		// The later value corrects the earlier, unless it is the looser match.
		case !r.given[m.Slot] || s.Multi || m.Quality <= lexicon.Inflected || last != nil && r.corrects(last, m):
			r.addValue(dialog.ActInform, m.Slot, m.Value, at, score)
		default:
			continue
		}
		last = m
	}
}

func (r *reader) isFree(m *scan.Mention) bool {
	first := r.Tokens[m.Start]
	switch {
	case slices.Contains(r.taken[m.Start:m.End], true):
		return false
	case m.Parsed && m.End == m.Start+1 && (first.Text == "now" || first.Text == "first" || first.Text == "second"):
		// "Now book it" and "first check it" name no day.
		return r.fillsFrom(m.End, r.clauseAt(m.Start).End)
	case r.slots[m.Slot].Kind == ontology.KindPattern:
		// "Is 1234" is not the code IS1234.
		return m.End-m.Start == 1 || len(first.Text) == 1 || !r.book.idle[first.Text] || isCapital(r.Utterance, m.Start)
	case m.Quality > lexicon.Exact && !m.Parsed && m.End-m.Start == 1 && (r.book.idle[first.Text] || r.book.everyday[first.Text] && (m.Quality != lexicon.Partial || !r.isAsked(m.Slot))):
		return false
	}
	return isSure(m) && !m.Parsed || !slices.ContainsFunc(r.moves[m.Start:m.End], func(own move) bool { return own&^(introduction|change|hedge) != 0 }) || isSure(m) && m.End-m.Start > 1
}

// likeliest picks among overlapping mentions. It is nil if none has evidence enough.
func (r *reader) likeliest(group []*scan.Mention, last *scan.Mention) (best *scan.Mention, sureness float64) {
	rivals := make([]string, len(group))
	for i, m := range group {
		rivals[i] = r.slots[m.Slot].Key.Slot
	}
	bestScore, tied := 0, false
	for _, m := range group {
		s := &r.slots[m.Slot]
		support := 2*r.Naming(r.Utterance, m) + 8*min(r.Pull(r.Utterance, m.Start, m.End, s.Key.Slot, rivals), 1)
		if support == 0 && r.startsRoute(m) {
			support = 8
		}
		worded := support > 0
		switch {
		case last != nil && last.Slot == m.Slot && r.corrects(last, m):
			support += 7
		case last == nil && slices.Contains(r.checked, m.Slot) && (m.Negated != 0 || r.moveIn(0, m.Start)&(no|correction) != 0):
			support += 6
		case r.isAsked(m.Slot) && !r.given[m.Slot]:
			support += 5
		case slices.Contains(r.checked, m.Slot) && r.Prompt.Actions.Has(dialog.ActExplicitConfirm):
			support += 4
		}
		if r.State.Value(s.Key) == m.Value && (m.Negated != 0 || r.moveIn(r.clauseAt(max(m.Start-2, 0)).Start, m.Start)&yes != 0) {
			support += 7
		}
		// Words that fit loosely, and numbers that only a question could hold, need something to point at the slot.
		if support == 0 && (m.Quality >= lexicon.Partial || m.Parsed && !s.role.Informable() && s.Kind != ontology.KindTime) || m.Quality == lexicon.Partial && r.isShared(m) ||
			m.Quality == lexicon.Faint && s.Kind == ontology.KindTime && !worded && !r.fillsClause(m.Start, m.End) {
			continue
		}
		score := 10*support + r.expectation(m) - 8*int(m.Quality)
		if best == nil || score > bestScore {
			best, bestScore, tied = m, score, false
		} else if score == bestScore && m.Slot != best.Slot {
			tied = true
		}
	}
	switch {
	case best == nil:
		return nil, 0
	case tied:
		return best, doubtful
	case best.Parsed:
		return best, 1
	}
	return best, 1 - float64(best.Quality)/10
}

// startsRoute is true of the origin in "London to Paris".
func (r *reader) startsRoute(m *scan.Mention) bool {
	return m.End+1 < len(r.Tokens) && slices.Contains([]string{"to", "-", ">", "到", "飞", "去", "至"}, r.Tokens[m.End].Text) &&
		slices.Contains(r.contexts["from _"], r.slots[m.Slot].Key.Slot) &&
		slices.ContainsFunc(r.Mentions, func(next scan.Mention) bool {
			return next.Slot == m.Slot && !next.IsName() && next.Start > m.End && next.Start <= m.End+2
		})
}

// expectation favours a slot that is still open, and one that the dialog is about.
func (r *reader) expectation(m *scan.Mention) (score int) {
	s := &r.slots[m.Slot]
	if !r.given[m.Slot] && r.State.Value(s.Key).IsUnset() {
		score++
	}
	if s.role.Informable() != r.asksOfItem(m) {
		score += 4
	}
	if s.Kind == ontology.KindTime && m.Quality == lexicon.Exact || s.Kind == ontology.KindDate && m.Quality == lexicon.Exact {
		score += 55 // "at 3" is no count, though one was asked for
	}
	for _, intent := range r.domain.Info().Intents {
		if intent.Name == r.Intent && (slices.Contains(intent.Required, s.Key.Slot) || slices.Contains(intent.Optional, s.Key.Slot)) {
			score += 2
		}
	}
	return score
}

func (r *reader) corrects(earlier, m *scan.Mention) bool {
	return earlier.Negated != 0 || earlier.End < m.Start && (r.moveIn(earlier.End, m.Start)&(correction|no) != 0 || m.Negated != 0)
}

// rejects reads "no Oslo" at the start of a turn as a correction to Oslo, unless Oslo was on the table.
func (r *reader) rejects(m *scan.Mention) bool {
	if s := &r.slots[m.Slot]; m.Negated == scan.TightNo && !s.Multi {
		return r.State.Value(s.Key) == m.Value || m.Start > 1 && r.moveIn(max(m.Start-3, 0), m.Start)&(correction|no) == 0
	}
	if m.Negated != 0 {
		// 哦不对 and "not quite" are about what came before.
		at := m.Start - 1
		for at > 0 && r.Notes[at].Cue&scan.Negation == 0 {
			at--
		}
		return at < 0 || r.Notes[at].Cue&scan.Negation == 0 || r.moves[at]&(correction|indifferent|help|no) == 0 || r.moves[at]&alone != 0
	}
	c := r.clauseAt(m.Start)
	return m.End < c.End && (r.moves[m.End]&no != 0 || m.End+1 < c.End && r.isIdle(m.End) && r.moveIn(m.End+1, m.End+2)&(no|change) != 0 && r.fillsFrom(m.End+1, c.End))
}

// fillsFrom reports whether only stock phrases stand from one token up to another.
func (r *reader) fillsFrom(start, end int) bool {
	for at := start; at < end; at++ {
		if r.moves[at] == 0 && !r.isIdle(at) {
			return false
		}
	}
	return true
}

// asksOfItem is true of "is it in Oslo?", and not of "is there one in Oslo?" or "what about Oslo?".
func (r *reader) asksOfItem(m *scan.Mention) bool {
	c := r.clauseAt(m.Start)
	if !r.IsQuestion(r.Utterance, c.Start, c.End) {
		return false
	}
	for at := c.Start; at < m.Start; at++ {
		word := r.Tokens[at].Text
		if word == "它" || at+1 < m.Start && slices.Contains([]string{"is", "does", "will", "was"}, word) && (r.Tokens[at+1].Text == "it" || r.Tokens[at+1].Text == "that") {
			return !slices.ContainsFunc(r.Tokens[at:c.End], func(t words.Token) bool { return t.Text == "possible" || t.Text == "ok" || t.Text == "okay" })
		}
	}
	return false
}

// splitsRange reads "from the 3rd to the 5th" as two values, where the domain has a slot for each.
func (r *reader) splitsRange(m *scan.Mention, group []*scan.Mention) bool {
	group = slices.DeleteFunc(slices.Clone(group), func(g *scan.Mention) bool { return g.Value != m.Value || !r.slots[g.Slot].role.Informable() })
	bounds := m.Value.Items()
	if len(group) != 2 || len(bounds) != 2 || !m.Value.IsRange() || r.Naming(r.Utterance, m) > 0 {
		return false
	}
	for i, g := range group {
		r.addValue(dialog.ActInform, g.Slot, ontology.Of(strings.TrimLeft(bounds[i], "<>=")), Stretch{m.Start, m.End}, 1)
	}
	return true
}

// readRefused finds a value that was meant for a slot which cannot hold it, so that the bot can say so.
func (r *reader) readRefused() {
	for slot, s := range r.slots {
		if r.given[slot] || !s.role.Informable() || r.has(dialog.ActDisconfirm, s.Key.Slot) {
			continue
		}
		pointed := r.isAsked(slot) && !slices.Contains(r.given, true) || slices.ContainsFunc(r.Mentions, func(m scan.Mention) bool { return m.Slot == slot && m.IsName() && m.IsFirm() })
		for _, at := range r.strays(s, pointed) {
			if !slices.Contains(r.taken[at.Start:at.End], true) && r.moveIn(at.Start, at.End) == 0 {
				r.add(at.Start, dialog.ActRefuse, dialog.Arg{Key: s.Key, Text: r.Wording(at.Start, at.End), Span: r.Span(at.Start, at.End)})
				r.take(at)
				break
			}
		}
	}
}

// strays returns what has the form of a slot's values.
func (r *reader) strays(s slot, pointed bool) (found []Stretch) {
	switch {
	case s.Kind == ontology.KindPattern && pointed:
		hasDigit := func(t words.Token) bool { return strings.ContainsAny(t.Text, "0123456789@") }
		if start := slices.IndexFunc(r.Tokens, hasDigit); start >= 0 {
			end := start + 1
			for end < len(r.Tokens) && hasDigit(r.Tokens[end]) {
				end++
			}
			found = append(found, Stretch{start, end})
		}
	case s.Kind.Ordered():
		kind := s.Kind
		if kind == ontology.KindInteger {
			kind = ontology.KindNumber
		}
		for _, q := range quantity.Find(nil, kind, r.Tokens, r.Now) {
			if !slices.ContainsFunc(q.Values, s.Accepts) && (pointed || !q.Vague && (kind != ontology.KindNumber || r.Pull(r.Utterance, q.Start, q.End, s.Key.Slot, nil) > 0)) {
				found = append(found, Stretch{q.Start, q.End})
			}
		}
	}
	return found
}
