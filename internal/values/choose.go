package values

import (
	"slices"

	"github.com/dialogkit/dialogkit/internal/text/words"
)

// A step is the best way to read the pieces from one position on.
type step struct {
	score int
	first *item // nil if that piece is left unread
}

// What an item adds to a reading. Above all it should account for words; then fewer items are
// better than more, and sure ones better than others.
const (
	wordScore = 24
	markScore = 2
	itemCost  = 10
	vagueCost = 4
	doubtCost = 2
	rangeCost = 1 // "après-midi" is no bound on noon
)

// isCandidate is true of the items that can be reported, and of phrases that hide a value's words.
func (c *chart) isCandidate(it *item) bool {
	if it.category != aValue && it.category != aRange && it.category != anOther {
		return false
	}
	// A value has whole tokens, but for the unit of "4ppl".
	return c.pieces[it.start].opens && c.pieces[c.endWithUnit(it)-1].closes
}

func (c *chart) score(it *item) int {
	score := -itemCost
	for _, p := range c.pieces[it.start:it.end] {
		if p.class == words.Mark {
			score += markScore
		} else {
			score += wordScore
		}
	}
	switch {
	case it.category == anOther:
		score++
	case c.isVague(it):
		score -= vagueCost
	case it.doubtful && !it.unread:
		score -= doubtCost
	case it.category == aRange:
		score -= rangeCost
	}
	return score
}

// choose appends the best items, which do not overlap, from the pieces start up to end.
func (c *chart) choose(dst []*item, start, end int, allowed func(*item) bool) []*item {
	c.steps = zeroed(c.steps, end-start+1)
	for at := end - 1; at >= start; at-- {
		best := step{score: c.steps[at+1-start].score}
		items := c.at(at)
		for i := range items {
			it := &items[i]
			if it.end > end || !c.isCandidate(it) || !allowed(it) {
				continue
			}
			score := c.score(it) + c.steps[it.end-start].score
			if score > best.score || score == best.score && (best.first == nil || it.end > best.first.end) {
				best = step{score, it}
			}
		}
		c.steps[at-start] = best
	}
	for at := start; at < end; at++ {
		if it := c.steps[at-start].first; it != nil {
			dst, at = append(dst, it), it.end-1
		}
	}
	return dst
}

// report appends the values of the chosen items, and of what else their words can be.
func (c *chart) report(dst []Value) []Value {
	if len(c.items) == 0 {
		return dst
	}
	c.chosen = c.choose(c.chosen[:0], 0, len(c.pieces), func(*item) bool { return true })
	c.markRead()
	c.shareMonths()
	c.shareHalves()
	first := len(dst)
	for i, it := range c.chosen {
		if it.category == anOther || c.onlyPlacesAnHour(i) {
			dst = c.reportDatedDayparts(dst, i)
			continue
		}
		dst = c.reportKinds(dst, i)
	}
	slices.SortStableFunc(dst[first:], func(a, b Value) int { return a.Start - b.Start })
	return dst
}

// reportKinds appends a value of each kind that the words of a chosen item have.
func (c *chart) reportKinds(dst []Value, index int) []Value {
	chosen := c.chosen[index]
	isFirmMoment := chosen.kind != Number && chosen.kind != Digits && !c.isVague(chosen)
	hasNumber, numberInDoubt := false, false
	for kind := Number; kind <= Digits; kind++ {
		it := c.bestOfKind(chosen, kind)
		if it == nil || isFirmMoment && kind != chosen.kind && it.vague {
			continue
		}
		if chosen.category != aRange && chosen.kind == Date && isFirmMoment && kind == Number {
			continue
		}
		v := c.value(it)
		v.Doubtful = v.Doubtful || c.hasRival(it, v) || c.hasUnreadNeighbour(it) || c.runsIntoNeighbour(c.chosen, index, it)
		if kind == Number {
			hasNumber, numberInDoubt = true, v.Doubtful
		}
		v.Doubtful = v.Doubtful || v.Vague && numberInDoubt
		dst = append(dst, v)
	}
	if !hasNumber && (c.isVague(chosen) || c.spans(chosen, aLength)) {
		return c.reportNumbersIn(dst, chosen)
	}
	if chosen.kind == Time && c.bestOfKind(chosen, Date) == nil {
		return c.reportDatedDayparts(dst, index)
	}
	return dst
}

// bestOfKind returns the surest item of a kind that has the same words as the chosen one, or nil.
func (c *chart) bestOfKind(chosen *item, kind Kind) *item {
	if chosen.kind == kind {
		return chosen
	}
	var best *item
	items := c.at(chosen.start)
	for i := range items {
		it := &items[i]
		if c.isAlternative(it, chosen, kind) && (best == nil || c.score(it) > c.score(best)) {
			best = it
		}
	}
	return best
}

func (c *chart) isAlternative(it, to *item, kind Kind) bool {
	return it.end == to.end && it.kind == kind && (it.category == aValue || it.category == aRange)
}

// reportNumbersIn appends the "2" of "the 2 tickets", whose "the 2" is a vague date. The one
// number in a sure value, such as French "2 heures", is itself vague.
func (c *chart) reportNumbersIn(dst []Value, outer *item) []Value {
	numbers := c.choose(nil, outer.start, outer.end, func(it *item) bool { return it.kind == Number && it.category != anOther })
	if len(numbers) > 1 && !c.isVague(outer) {
		return dst
	}
	for i, it := range numbers {
		v := c.value(it)
		v.Vague = v.Vague || !c.isVague(outer)
		v.Doubtful = v.Doubtful || c.hasUnreadNeighbour(it) || c.runsIntoNeighbour(numbers, i, it)
		dst = append(dst, v)
	}
	return dst
}

// reportDatedDayparts appends the day that a word such as "tonight" names, within a time.
func (c *chart) reportDatedDayparts(dst []Value, index int) []Value {
	outer := c.chosen[index]
	if outer.category == anOther {
		return dst
	}
	isDated := func(it *item) bool { return it.kind == Date && c.spans(it, aDaypart) }
	for _, it := range c.choose(nil, outer.start, outer.end, isDated) {
		v := c.value(it)
		v.Doubtful = outer.clock.isPastMidnight()
		dst = append(dst, v)
	}
	return dst
}

// onlyPlacesAnHour is true of the "evening" of "Friday evening, say at 9", which is no second time.
func (c *chart) onlyPlacesAnHour(index int) bool {
	part := c.bestOfKind(c.chosen[index], Time)
	if part == nil || !part.loose || c.chosen[index].kind == Date && !c.spans(c.chosen[index], aDaypart) {
		return false
	}
	for _, it := range c.chosen[max(index-3, 0):min(index+4, len(c.chosen))] {
		if it.kind == Time && !it.loose && !c.isVague(it) && c.daypartNear(it) == part.clock.part {
			return true
		}
	}
	return false
}
