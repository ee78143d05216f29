package values

import "github.com/dialogkit/dialogkit/internal/text/words"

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

	hourFirstCost = 1 // in "for 2 tonight at 8", the evening goes with the 8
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
	case it.kind == Time && it.clock.part.exists() && c.longest(it.start, anInteger) != nil && c.longest(it.end, aClock) != nil:
		score -= hourFirstCost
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
