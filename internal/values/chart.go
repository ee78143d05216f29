package values

import (
	"slices"
	"time"

	"github.com/dialogkit/dialogkit/internal/text/words"
)

// These limits bound the time and memory that a text can take. No message that people write comes
// near them: a number makes about ten items.
const (
	mostPieces       = 40 // in one item
	mostItemsAtPiece = 200
	mostItems        = 10_000
)

// An item is a stretch of pieces that a phrase matched, and what it means.
type item struct {
	category   category
	start, end int
	meaning
}

// A meaning has the fields that its category needs. The others are zero.
type meaning struct {
	kind Kind   // of a value
	n    int    // a day, month, weekday, year, hour, minute, ordinal or step
	text string // digits, a unit's name or currency codes
	number
	date   date
	clock  clock
	length length
	// bounds makes a value a range, whose ends are other items.
	bounds bounds

	vague, doubtful, loose bool
	unread                 bool // the pack knows its words as a value that cannot be worked out
}

// A chart has all the items in a text.
type chart struct {
	*grammar
	now    time.Time
	today  day
	pieces []piece
	items  []item
	// The items that start at piece i are items[after[i+1]:after[i]], as the chart fills backwards.
	after      []int
	overflowed bool // an item was left out for a limit

	match  match
	steps  []step
	chosen []*item
	read   []bool // for each piece, whether a chosen item accounts for it
}

// fill goes from the last piece to the first, so that whatever can follow a phrase's first part is known.
func (c *chart) fill() {
	c.items, c.overflowed = c.items[:0], false
	c.after = zeroed(c.after, len(c.pieces)+2)
	c.match = match{chart: c, parts: c.match.parts[:0]}
	for start, p := range slices.Backward(c.pieces) {
		if c.overflowed {
			return
		}
		c.match.start, c.after[start] = start, len(c.items)
		if p.class == words.Number {
			c.addFigure(start)
		}
		if p.word != 0 {
			c.follow(c.root.words[p.word], start+1)
		}
		for i := c.after[start+1]; i < len(c.items); i++ {
			c.followItem(c.starts[c.items[i].category], &c.items[i])
		}
	}
}

func zeroed[T any](list []T, size int) []T {
	list = slices.Grow(list[:0], size)[:size]
	clear(list)
	return list
}

// at returns the items that start at a piece. While the chart fills, earlier pieces have none yet.
func (c *chart) at(start int) []item {
	if start < c.match.start || start >= len(c.pieces) {
		return nil
	}
	return c.items[c.after[start+1]:c.after[start]]
}

// follow finishes the phrases that end at n, and carries on with those that go further.
func (c *chart) follow(n *node, at int) {
	if n == nil || at-c.match.start > mostPieces {
		return
	}
	for _, end := range n.ends {
		c.match.ending, c.match.end = end, at
		if m, ok := end.rule.build(&c.match); ok {
			m.doubtful = m.doubtful || slices.ContainsFunc(c.match.parts, func(p *item) bool { return p.doubtful })
			c.add(item{end.rule.makes, c.match.start, at, m})
		}
	}
	for ; at < len(c.pieces); at++ {
		if w := c.pieces[at].word; w != 0 {
			c.follow(n.words[w], at+1)
		}
		items := c.at(at)
		for _, b := range n.branches {
			if b.category == anyWord && c.pieces[at].word == 0 && c.pieces[at].class == words.Word {
				c.follow(b.next, at+1)
			}
			for i := range items {
				if items[i].category == b.category {
					c.followItem(b.next, &items[i])
				}
			}
		}
		if !c.pieces[at].optional {
			return
		}
	}
}

func (c *chart) followItem(n *node, it *item) {
	c.match.parts = append(c.match.parts, it)
	c.follow(n, it.end)
	c.match.parts = c.match.parts[:len(c.match.parts)-1]
}

func (c *chart) add(it item) {
	same := c.at(it.start)
	for i := range same {
		if same[i].category == it.category && same[i].end == it.end && same[i].meaning == it.meaning {
			return
		}
	}
	if len(same) == mostItemsAtPiece || len(c.items) == mostItems {
		c.overflowed = true
		return
	}
	c.items = append(c.items, it)
	c.after[it.start]++
}

// longest returns the longest item of a category that starts at a piece, or nil.
func (c *chart) longest(start int, of category) *item {
	var found *item
	items := c.at(start)
	for i := range items {
		if items[i].category == of && (found == nil || items[i].end > found.end) {
			found = &items[i]
		}
	}
	return found
}

// spans reports whether an item of a category covers exactly the same pieces as it.
func (c *chart) spans(it *item, of category) bool {
	items := c.at(it.start)
	for i := range items {
		if items[i].category == of && items[i].end == it.end {
			return true
		}
	}
	return false
}

// skipHyphen returns the position of the next piece that is no optional hyphen.
func (c *chart) skipHyphen(at int) int {
	if at < len(c.pieces) && c.pieces[at].optional {
		return at + 1
	}
	return at
}
