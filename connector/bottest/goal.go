package bottest

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/sim"
	"github.com/dialogkit/dialogkit/internal/meaning"
	"github.com/dialogkit/dialogkit/internal/text/draw"
	"github.com/dialogkit/dialogkit/ontology"
)

// A goal is what a user is after.
type goal struct {
	intent    ontology.Intent
	wishes    []*wish
	questions []ontology.Key
	searches  bool // it takes a row
	changes   int  // of mind, still to come
	route     route
	list      *list // nil if the intent has none
}

// A wish is the user's value of one of their intent's slots.
type wish struct {
	ontology.Slot
	value      ontology.Value
	preset     ontology.Value // the intent's default
	constraint bool
	ruledOutBy *wish // whose value has the steps pass this one by
	// One that is not needed is given only when asked for.
	needed, said bool
	everSaid     bool // also before the bot started over
	offers       bool // it is given unasked where a step may go without it
	objected     bool
	missed       int // read-backs that have left it out

	shown            ontology.Value   // what the bot last had
	uttered          []ontology.Value // all that the user's words have given, rightly heard or not
	corrected, stale bool             // a correction has been heard rightly; and the bot has since shown what it replaced
	ignored          int              // rightly heard corrections in a row that have had no effect
}

func (t *Tester) newGoal(r *rand.Rand) goal {
	searches, _ := t.simulator.NewUser(r.Uint64()).(sim.Reporter).Report()
	g, drawn := goal{}, searches[0]
	if len(t.intents) > 0 {
		g.intent = draw.Pick(r, t.intents)
	}
	if g.intent.Steps == nil {
		t.drawForm(&g, drawn, r)
	} else {
		t.drawSteps(&g, drawn, r)
	}
	if g.searches {
		g.questions = slices.DeleteFunc(drawn.Wants, func(key ontology.Key) bool { return key.Slot == dialog.SlotDefault || g.wish(key) != nil })
	}
	g.changes = drawCount(r, t.opts.Complexity.Proposition.MultiGoals) - 1
	return g
}

func (g *goal) newWish(s ontology.Slot, v ontology.Value, searches bool) *wish {
	w := &wish{Slot: s, value: v, constraint: searches && s.Info().Role.Has(ontology.Constraint)}
	if item, ok := g.intent.Defaults[s.Key().Slot]; ok {
		w.preset = ontology.Of(item)
	}
	return w
}

// drawForm gives a goal without steps its intent's required slots, and about half of the optional ones.
func (t *Tester) drawForm(g *goal, drawn dialog.Search, r *rand.Rand) {
	g.route.intent = g.intent.Name
	for _, s := range t.domain.Slots() {
		name := s.Key().Slot
		w := g.newWish(s, drawn.Values[s.Key()], t.db != nil)
		optional := slices.Contains(g.intent.Optional, name)
		if w.needed = len(t.intents) == 0 || slices.Contains(g.intent.Required, name); w.value.IsUnset() || !w.needed && !optional {
			continue
		}
		if w.needed = w.needed || r.IntN(2) == 0 && !w.value.IsDontCare(); !w.needed && w.constraint {
			w.value = ontology.DontCare()
		}
		if !w.constraint && t.opts.Values[name] != nil {
			w.value = t.drawValue(s, r)
		}
		g.wishes, g.searches = append(g.wishes, w), g.searches || w.constraint
	}
	g.orderDates(t.domain)
	g.intent.Transactional = g.intent.Transactional || len(t.intents) == 0 && !g.searches
}

// orderDates puts an end after its start, since the two are drawn apart and no user means to leave before they arrive.
func (g *goal) orderDates(d ontology.Domain) {
	for _, end := range g.wishes {
		start := g.wish(ontology.Key{Domain: d.Name(), Slot: meaning.Of(d, end.Slot).After})
		if start == nil || end.constraint {
			continue
		}
		first, _ := start.value.One()
		last, _ := end.value.One()
		if day, err := ontology.DayCodec().Parse(first); err == nil && last <= first {
			end.value = ontology.Of(day.AddDays(2).String())
		}
	}
}

// drawCount draws from the probabilities of some counts, or gives 1.
func drawCount(r *rand.Rand, chances map[int]float64) int {
	for count, left := 1, r.Float64(); count < 100 && len(chances) > 0; count++ {
		if left -= chances[count]; left < 0 {
			return count
		}
	}
	return 1
}

func (g *goal) wish(key ontology.Key) *wish {
	if at := slices.IndexFunc(g.wishes, func(w *wish) bool { return w.Key() == key }); at >= 0 {
		return g.wishes[at]
	}
	return nil
}

// accepts reports whether a value that the bot has is the user's, or that of an item which suits them.
func (w *wish) accepts(v ontology.Value) bool {
	sameSet := w.Info().Multi && len(v.Items()) == len(w.value.Items()) && ontology.Fits(w.Slot, v, w.value)
	isLeftOpen := !w.needed && !w.said && (v == w.preset || v.IsDontCare())
	suits := w.constraint && !v.IsDontCare() && !v.IsRange() && ontology.Fits(w.Slot, v, w.value)
	return v == w.value || sameSet || isLeftOpen || w.value.IsDontCare() || suits
}

func (g *goal) fits(row ontology.Row) bool {
	return !slices.ContainsFunc(g.wishes, func(w *wish) bool {
		return w.constraint && !ontology.Fits(w.Slot, row.Values[w.Key().Slot], w.value)
	})
}

// matches returns the rows that meet the goal, with one wish waived if it is not nil.
func (t *Tester) matches(ctx context.Context, g *goal, waived *wish) ([]ontology.Row, error) {
	q := ontology.Query{Constraints: map[string]ontology.Value{}, Limit: 100}
	for _, w := range g.wishes {
		if w.constraint && w != waived && !w.value.IsDontCare() {
			q.Constraints[w.Key().Slot] = w.value
		}
	}
	rows, err := t.db.Lookup(ctx, q)
	if err != nil {
		return nil, fmt.Errorf("read the database: %w", err)
	}
	return slices.DeleteFunc(slices.Clone(rows), t.isPast), nil
}

func (g *goal) frame(d ontology.Domain) dialog.Frame {
	f := dialog.Frame{}.WithIntent(d.Name(), g.intent.Name)
	for _, w := range g.wishes {
		if (w.needed || w.said) && w.ruledOutBy == nil && !w.Info().Secret {
			f = f.With(w.Key(), w.value)
		}
	}
	return f
}
