package bottest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/connector/bottest/internal/verdict"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/draw"
	"github.com/dialogkit/dialogkit/ontology"
)

// A draw that must meet a condition is given up after this many tries.
const mostDraws = 30

// drawSteps gives a goal a value for every slot of its steps, such that they lead to the task's effect if it has one.
// Those that narrow a search are taken from drawn, which some row meets.
func (t *Tester) drawSteps(g *goal, drawn dialog.Search, r *rand.Rand) {
	steps := t.outline.allSteps(g.intent.Name)
	g.searches = t.db != nil && slices.ContainsFunc(steps, func(s ontology.Step) bool { return s.Kind == ontology.StepSearch })
	for _, step := range steps {
		if step.Kind == ontology.StepEach {
			g.list = t.drawList(g.intent, step, r)
		}
		for _, name := range step.Slots {
			if s, _ := t.domain.Slot(name); collects(step) && g.wish(s.Key()) == nil {
				w := g.newWish(s, drawn.Values[s.Key()], g.searches)
				w.offers = r.IntN(2) == 0 && !w.value.IsDontCare()
				g.wishes = append(g.wishes, w)
			}
		}
	}
	for range mostDraws {
		for _, w := range g.wishes {
			if !w.constraint {
				t.redraw(g, w, r)
			}
		}
		g.orderDates(t.domain)
		t.reroute(g)
		if g.route.acts == g.intent.Transactional {
			break
		}
	}
	for _, w := range g.wishes {
		if w.constraint && !w.needed {
			w.value = ontology.DontCare()
		}
	}
}

// redraw gives a wish a new value. Half of those that a condition tests lie at its bound or near it.
func (t *Tester) redraw(g *goal, w *wish, r *rand.Rand) {
	var bounds []string
	for _, s := range t.outline.allSteps(g.intent.Name) {
		if s.When.Slot == w.Key().Slot && t.opts.Values[s.When.Slot] == nil {
			bounds = append(bounds, s.When.Value.Items()...)
		}
	}
	others := map[string]ontology.Value{}
	for _, other := range g.wishes {
		others[other.Key().Slot] = other.value
	}
	for range mostDraws {
		v := t.drawValue(w.Slot, r)
		if len(bounds) > 0 && len(w.Values()) == 0 && r.IntN(2) == 0 {
			v = drawNear(w.Slot, draw.Pick(r, bounds), r)
		}
		if !v.IsUnset() && w.Check(v) == nil && !ontology.Clashes(t.domain, others, w.Key().Slot, v) {
			w.value = v
			return
		}
	}
}

// drawNear returns a bound's own value, or for a number mostly one from half of it to twice as much.
func drawNear(s ontology.Slot, bound string, r *rand.Rand) ontology.Value {
	item := strings.TrimLeft(bound, "<>=")
	digits, _, _ := strings.Cut(item, " ")
	n, err := strconv.ParseFloat(digits, 64)
	if err != nil || orderOf(s) != verdict.ByNumber || r.IntN(5) == 0 {
		return ontology.Of(item)
	}
	return numberFor(s, strconv.FormatFloat(n*(0.5+1.5*r.Float64()), 'f', 2*r.IntN(2), 64))
}

// numberFor gives digits the form in which a slot stores them.
func numberFor(s ontology.Slot, digits string) ontology.Value {
	if m, err := ontology.ParseMoney(digits + " " + s.Info().Currency); err == nil {
		return ontology.Of(m.String())
	}
	return ontology.Of(digits)
}

// drawValue takes one of the true values of a slot, or else makes one up. It is unset if that fails by bad luck.
func (t *Tester) drawValue(s ontology.Slot, r *rand.Rand) ontology.Value {
	if known := t.opts.Values[s.Key().Slot]; len(known) > 0 {
		return ontology.Of(draw.Pick(r, known))
	}
	v, _ := ontology.DrawValue(s, r, ontology.DayOf(t.opts.Now)) // the simulator has drawn one for each slot
	return v
}

// checkValues checks Options.Values, and that it has what users of the chosen intents cannot make up.
func (t *Tester) checkValues() error {
	for name, items := range t.opts.Values {
		s, err := ontology.Domains{t.domain}.Slot(t.key(name))
		for i := 0; i < len(items) && err == nil; i++ {
			err = s.Check(ontology.Of(items[i]))
		}
		if err != nil {
			return fmt.Errorf("the true values: %w", err)
		}
	}
	for _, intent := range t.intents {
		for _, step := range t.outline.allSteps(intent.Name) {
			if step.Kind == ontology.StepNeeds && slices.ContainsFunc(t.outline.allSteps(step.Name), isEach) {
				return fmt.Errorf("intent %s needs %s, which has lines: users fill only the list of their own task", intent.Name, step.Name)
			}
			for _, name := range step.Slots {
				s, _ := t.domain.Slot(name)
				if collects(step) && (s.Info().Secret || step.Source != "") && len(t.opts.Values[name]) == 0 {
					return fmt.Errorf("users of the intent %s cannot make up the slot %s: give them its true values", intent.Name, name)
				}
			}
		}
	}
	return nil
}

func isEach(s ontology.Step) bool { return s.Kind == ontology.StepEach }
