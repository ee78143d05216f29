package bottest

import (
	"slices"

	"github.com/dialogkit/dialogkit/connector/bottest/internal/verdict"
	"github.com/dialogkit/dialogkit/ontology"
)

// An outline has the intents of a domain by name, to follow their steps.
type outline map[string]ontology.Intent

func newOutline(d ontology.Domain) outline {
	o := outline{}
	for _, intent := range d.Info().Intents {
		o[intent.Name] = intent
	}
	return o
}

// stepsOf returns an intent's steps. One without any collects what it requires.
func (o outline) stepsOf(name string) []ontology.Step {
	intent := o[name]
	if intent.Steps != nil {
		return intent.Steps
	}
	return []ontology.Step{{Kind: ontology.StepCollect, Slots: intent.Required}, {Kind: ontology.StepOptional, Slots: intent.Optional}}
}

// allSteps returns the steps of every branch of an intent, of its sub-tasks, and of the tasks that it needs.
func (o outline) allSteps(name string) (all []ontology.Step) {
	for s := range (ontology.Intent{Steps: o.stepsOf(name)}).AllSteps() {
		all = append(all, s)
		if s.Kind == ontology.StepRun || s.Kind == ontology.StepNeeds {
			all = append(all, o.allSteps(s.Name)...)
		}
	}
	return all
}

// isPart is true of an intent such as a sign-in, which only serves others.
func (o outline) isPart(intent ontology.Intent) bool {
	for _, other := range o {
		for s := range other.AllSteps() {
			if s.Name == intent.Name && (s.Kind == ontology.StepRun || s.Kind == ontology.StepNeeds) {
				return !intent.Transactional
			}
		}
	}
	return false
}

// A route is where a user's values lead through the steps of one task. The user works it out for themselves, with
// no code of the bot's.
type route struct {
	intent          string
	asked, optional []string // slots
	// unsure are the slots under a condition that the user cannot tell, such as one on a price.
	unsure       []string
	hasList      bool
	acts, isOver bool
	needs        []route
}

func (r route) has(slot string) bool {
	return slices.Contains(r.asked, slot) || slices.Contains(r.optional, slot) || slices.Contains(r.unsure, slot)
}

// all returns the route with those of the tasks that come first.
func (r route) all() []route {
	all := []route{r}
	for _, needed := range r.needs {
		all = append(all, needed.all()...)
	}
	return all
}

// comesFirst reports whether the user's task needs an intent.
func (g *goal) comesFirst(intent string) bool {
	return slices.ContainsFunc(g.route.all()[1:], func(r route) bool { return r.intent == intent })
}

func (t *Tester) follow(g *goal, r *route, steps []ontology.Step, sure bool) {
	for _, s := range steps {
		switch {
		case r.isOver:
			return
		case s.Kind == ontology.StepIf:
			t.followBranch(g, r, s, sure)
		case s.Kind == ontology.StepRun:
			t.follow(g, r, t.outline.stepsOf(s.Name), sure)
		case s.Kind == ontology.StepNeeds:
			needed := route{intent: s.Name}
			t.follow(g, &needed, t.outline.stepsOf(s.Name), true)
			r.needs = append(r.needs, needed)
		case s.Kind == ontology.StepEach:
			r.hasList = true
		case s.Kind == ontology.StepDo:
			r.acts, r.isOver = true, sure
		case !collects(s):
		case !sure:
			r.unsure = append(r.unsure, s.Slots...)
		case s.Kind == ontology.StepCollect:
			r.asked = append(r.asked, s.Slots...)
		default:
			r.optional = append(r.optional, s.Slots...)
		}
	}
}

func collects(s ontology.Step) bool {
	return s.Kind == ontology.StepCollect || s.Kind == ontology.StepOptional
}

func (t *Tester) followBranch(g *goal, r *route, s ontology.Step, sure bool) {
	w := g.wish(t.key(s.When.Slot))
	if w == nil || w.value.IsDontCare() || w.value.IsRange() {
		t.follow(g, r, slices.Concat(s.Then, s.Else), false)
		return
	}
	v, slot := w.value, s.When.Slot
	if !r.has(slot) {
		v = ontology.Value{}
	} else if slices.Contains(r.optional, slot) && !w.offers && !w.said {
		v = w.preset
	}
	taken, passed := s.Then, s.Else
	if !holds(w.Slot, v, s.When.Value) {
		taken, passed = passed, taken
	}
	for step := range (ontology.Intent{Steps: passed}).AllSteps() {
		for _, name := range step.Slots {
			if other := g.wish(t.key(name)); other != nil {
				other.ruledOutBy = w
			}
		}
	}
	t.follow(g, r, taken, sure)
}

// holds reports whether a value has all the items of a condition, or is within its bounds.
func holds(s ontology.Slot, v, condition ontology.Value) bool {
	item, isOne := v.One()
	return !slices.ContainsFunc(condition.Items(), func(want string) bool {
		if order := orderOf(s); order != verdict.Unordered && isOne {
			return !order.Within(item, want)
		}
		return !slices.Contains(v.Items(), want)
	})
}

// reroute works out anew which of the user's values the task takes.
func (t *Tester) reroute(g *goal) {
	for _, w := range g.wishes {
		w.ruledOutBy = nil
	}
	g.route = route{intent: g.intent.Name}
	t.follow(g, &g.route, g.intent.Steps, true)
	for _, w := range g.wishes {
		slot := w.Key().Slot
		isWanted := slices.Contains(g.route.asked, slot) || slices.Contains(g.route.optional, slot) && w.offers
		w.needed = isWanted && !w.Info().Secret
		if slices.ContainsFunc(g.route.all(), func(r route) bool { return r.has(slot) }) {
			w.ruledOutBy = nil
		}
	}
}
