package sim

import (
	"math/rand/v2"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/draw"
	"github.com/dialogkit/dialogkit/ontology"
)

// A goal is what a user is after in the current search.
type goal struct {
	*world
	rand *rand.Rand

	intent   string
	holdings []holding // in the slots' declared order
	wants    []want
	row      string // the item accepted
}

// A holding is the user's own value of a slot.
type holding struct {
	*slot
	value ontology.Value
	// One that is not in play belongs to another intent, and is given only when asked for.
	inPlay, said bool
}

type want struct {
	key ontology.Key
	met bool
}

// A draw that must meet a condition is given up after this many tries.
const tries = 20

func newGoal(w *world, r *rand.Rand) goal {
	g, row, p := goal{world: w, rand: r, holdings: make([]holding, len(w.given))}, draw.Pick(r, w.distinct), &w.Complexity.Proposition
	for i, s := range w.given {
		g.holdings[i] = holding{slot: s, inPlay: true}
		if s.constraint {
			g.holdings[i].value = g.constraintFrom(s, row.Values[s.key.Slot])
		}
	}
	for i := range g.holdings {
		if h := &g.holdings[i]; !h.constraint && !g.change(h) {
			h.value = h.spare
		}
	}
	if happens(r, p.NoMatch) {
		g.aimAtNothing()
	}
	g.drawWants()
	return g
}

// constraintFrom returns a constraint that a row's cell meets.
func (g *goal) constraintFrom(s *slot, cell ontology.Value) ontology.Value {
	p := &g.Complexity.Proposition
	if cell.IsUnset() || cell == ontology.Of() || happens(g.rand, p.DontCare) {
		return ontology.DontCare()
	}
	if s.ordered && happens(g.rand, p.Ranges) {
		for range tries {
			bound, _ := g.anyValue(s, g.rand).One()
			if v := ontology.Of(draw.Pick(g.rand, []string{">", ">=", "<", "<="}) + bound); s.Check(v) == nil && ontology.Fits(s.Slot, cell, v) {
				return v
			}
		}
	}
	return cell
}

// change gives a holding another value, if it can find one.
func (g *goal) change(h *holding) bool {
	values := map[string]ontology.Value{}
	for _, other := range g.holdings {
		values[other.key.Slot] = other.value
	}
	for range tries {
		var v ontology.Value
		if h.constraint && h.listed == nil {
			v = draw.Pick(g.rand, g.distinct).Values[h.key.Slot]
		}
		if v.IsUnset() || v == ontology.Of() {
			v = g.anyValue(h.slot, g.rand)
		}
		if v != h.value && !ontology.Clashes(g.domain, values, h.key.Slot, v) {
			h.value = v
			return true
		}
	}
	return false
}

// changeOne changes a constraint, or failing that a supplied value. It returns nil if none can change.
func (g *goal) changeOne() *holding {
	order := g.rand.Perm(len(g.holdings))
	for _, constraint := range []bool{true, false} {
		for _, i := range order {
			if h := &g.holdings[i]; h.inPlay && h.constraint == constraint && g.change(h) {
				return h
			}
		}
	}
	return nil
}

func (g *goal) aimAtNothing() {
	for range tries {
		if !slices.ContainsFunc(g.distinct, g.isMetBy) {
			return
		}
		g.changeOne()
	}
}

func (g *goal) isMetBy(row ontology.Row) bool {
	return !slices.ContainsFunc(g.holdings, func(h holding) bool { return h.inPlay && !h.isMetBy(row) })
}

func (h holding) isMetBy(row ontology.Row) bool {
	return !h.constraint || ontology.Fits(h.Slot, row.Values[h.key.Slot], h.value)
}

func (g *goal) drawWants() {
	choices := len(g.told) + 1
	if g.Reference {
		choices = max(len(g.told), 1)
	}
	g.wants, g.row = []want{{key: g.builtIn(dialog.SlotDefault)}}, ""
	for _, i := range g.rand.Perm(len(g.told))[:g.rand.IntN(choices)] {
		g.wants = append(g.wants, want{key: g.told[i].key})
	}
}

// nextWant returns the first want that is not met, or nil.
func (g *goal) nextWant() *want {
	if i := slices.IndexFunc(g.wants, func(w want) bool { return !w.met }); i >= 0 {
		return &g.wants[i]
	}
	return nil
}

// chooseIntent leaves in play the intent's required slots, and about half of its optional ones.
func (g *goal) chooseIntent() {
	intent := draw.Pick(g.rand, g.domain.Info().Intents)
	g.intent = intent.Name
	for i := range g.holdings {
		h := &g.holdings[i]
		h.inPlay = slices.Contains(intent.Required, h.key.Slot) || slices.Contains(intent.Optional, h.key.Slot) && (h.said || happens(g.rand, 0.5))
	}
}

// holding returns the user's holding of a slot, or nil.
func (g *goal) holding(key ontology.Key) *holding {
	if i := slices.IndexFunc(g.holdings, func(h holding) bool { return h.key == key }); i >= 0 {
		return &g.holdings[i]
	}
	return nil
}

// record leaves out the values that an accepted item met without their being said.
func (g *goal) record() dialog.Search {
	s := dialog.Search{Intent: g.intent, Values: make(map[ontology.Key]ontology.Value, len(g.holdings)), Wants: make([]ontology.Key, len(g.wants)), Row: g.row}
	for _, h := range g.holdings {
		if h.said || h.inPlay && g.row == "" {
			s.Values[h.key] = h.value
		}
	}
	for i, w := range g.wants {
		s.Wants[i] = w.key
	}
	row, exists := g.rows[g.row]
	s.Fits = exists && g.isMetBy(row)
	return s
}
