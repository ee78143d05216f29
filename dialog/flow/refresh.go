package flow

import (
	"maps"
	"slices"
	"time"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// Scene returns what a user's next turn is to be understood and tracked against: how the dialog stands at that
// time, and the actions that the turn answers.
func (e *Engine) Scene(s Stack, now time.Time) (scene dialog.Scene, prompt dialog.Actions) {
	s, _ = e.refresh(s, now)
	scene = dialog.Scene{State: e.State(s), Searches: e.opts.Searches, NoReadBack: e.noReadBack}
	if !s.isUnderWay() {
		return scene, s.Said
	}
	task, p := s.top(), e.plans[s.top().Intent]
	scene.Intent, scene.Searches = task.Intent, p.searches()
	for name, source := range p.sources {
		if list := task.Computed[source]; !list.IsUnset() {
			if scene.Choices == nil {
				scene.Choices = map[ontology.Key][]string{}
			}
			scene.Choices[e.key(name)] = list.Items()
		}
	}
	for name, v := range task.Within {
		if scene.Within == nil {
			scene.Within = map[ontology.Key]ontology.Value{}
		}
		scene.Within[e.key(name)] = v
	}
	return scene, s.Said
}

// refresh returns a copy of a stored stack that fits the clock and the domain as they are now.
// It reports whether a task was given up for that.
func (e *Engine) refresh(s Stack, now time.Time) (_ Stack, expired bool) {
	s = s.clone()
	if s.Due != nil && s.Due.Effect {
		s.Unsettled = append(s.Unsettled, *s.Due)
	}
	s.Due = nil
	silence := now.Sub(s.Seen)
	if !s.Seen.IsZero() && silence > e.opts.Expiry.HandOff {
		s.HandedOff = false
	}
	if !s.Seen.IsZero() && silence > e.opts.Expiry.Task {
		expired = s.isUnderWay() && (len(s.top().Values) > 0 || len(s.top().Lines) > 0)
		s.Tasks, s.Loose, s.Done, s.Said, s.Misses = nil, nil, nil, nil, 0
	}
	if !e.fitDomain(&s) {
		s.Said = nil
	}
	return s, expired
}

// fitDomain takes out what the domain no longer has, and reports whether the last question still stands.
func (e *Engine) fitDomain(s *Stack) (stands bool) {
	isUnfit := func(name string, v ontology.Value) bool {
		own, known := e.slots[name]
		return !known || own.Secret || v.IsUnset() || own.Check(v) != nil
	}
	isUnfitGiven := func(name string, c dialog.Candidate) bool {
		return isUnfit(name, c.Value) || !e.slots[name].Role.Informable()
	}
	s.Prefilled = maps.Clone(s.Prefilled)
	maps.DeleteFunc(s.Prefilled, isUnfit)
	maps.DeleteFunc(s.Lasting, isUnfit)
	maps.DeleteFunc(s.Loose, isUnfitGiven)
	stands = s.top() == nil || e.plans[s.top().Intent] != nil
	s.Tasks = slices.DeleteFunc(s.Tasks, func(t Task) bool { return e.plans[t.Intent] == nil })
	for i := range s.Tasks {
		task, p := &s.Tasks[i], e.plans[s.Tasks[i].Intent]
		maps.DeleteFunc(task.Values, func(name string, c dialog.Candidate) bool {
			return isUnfitGiven(name, c) || !slices.Contains(p.slots, name)
		})
		for _, line := range task.Lines {
			maps.DeleteFunc(line, func(name string, c dialog.Candidate) bool {
				return isUnfitGiven(name, c) || !slices.Contains(p.line, name)
			})
		}
		task.Lines = slices.DeleteFunc(task.Lines, func(line Values) bool { return len(line) == 0 })
		task.LastLine = min(max(task.LastLine, 0), max(len(task.Lines)-1, 0))
		task.Reopened = slices.DeleteFunc(task.Reopened, func(name string) bool { return !slices.Contains(p.slots, name) })
		maps.DeleteFunc(task.Computed, isUnfit)
		maps.DeleteFunc(task.Excluded, func(name string, _ []ontology.Value) bool { return e.slots[name].Slot == nil })
		if row := task.Offer.Row; row != nil && (!p.searches() || hasAny(row.Values, isUnfit)) {
			task.Offer = Offer{}
		}
	}
	for _, a := range s.Said {
		isGone := func(arg dialog.Arg) bool {
			return arg.Key.Domain != e.domain.Name() || !arg.IsBuiltIn() && e.slots[arg.Key.Slot].Slot == nil
		}
		stands = stands && !slices.ContainsFunc(a.Args(), isGone)
	}
	return stands
}

func hasAny(values map[string]ontology.Value, passes func(string, ontology.Value) bool) bool {
	for name, v := range values {
		if !v.IsUnset() && passes(name, v) {
			return true
		}
	}
	return false
}
