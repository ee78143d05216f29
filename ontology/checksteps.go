package ontology

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dialogkit/dialogkit/internal/text/suggest"
)

// A stepFault is what is wrong with one step, so that a file's reader can give its line.
type stepFault struct {
	number int // among AllSteps, from 0
	err    error
}

func (f *stepFault) Error() string { return fmt.Sprintf("step %d: %v", f.number+1, f.err) }

// A stepChecker goes through an intent's steps in order.
type stepChecker struct {
	domain Domain
	intent string
	number int
	lists  int
}

func checkSteps(d Domain, intent Intent) error {
	if intent.Steps != nil {
		c := stepChecker{domain: d, intent: intent.Name}
		return c.list(intent.Steps, nil)
	}
	for _, name := range slices.Concat(intent.Required, intent.Optional) {
		if s, ok := d.Slot(name); ok && s.Info().Secret {
			return fmt.Errorf("the secret %s needs steps: collect it, and then call what checks it", name)
		}
	}
	return nil
}

// list checks steps, given the slots that earlier ones fill.
func (c *stepChecker) list(steps []Step, filled []string) error {
	for i, s := range steps {
		var before, next Step
		if i > 0 {
			before = steps[i-1]
		}
		if i+1 < len(steps) {
			next = steps[i+1]
		}
		if err := errors.Join(c.step(s, filled), c.order(before, s, next)); err != nil {
			return &stepFault{c.number, err}
		}
		c.number++
		for _, branch := range [][]Step{s.Then, s.Else} {
			if err := c.list(branch, slices.Clip(filled)); err != nil {
				return err
			}
		}
		filled = append(filled, c.filledBy(s)...)
	}
	return nil
}

func (c *stepChecker) filledBy(s Step) (names []string) {
	steps := []Step{s}
	if part, ok := findIntent(c.domain.Info().Intents, s.Name); ok && s.Kind == StepRun {
		steps = part.Steps
	}
	for own := range (Intent{Steps: steps}).AllSteps() {
		if own.Kind != StepEach {
			names = append(names, own.Slots...)
		}
	}
	return names
}

// order keeps an effect right after its read-back, and a secret right before its check.
func (c *stepChecker) order(before, s, next Step) error {
	switch {
	case s.Kind == StepConfirm && next.Kind != StepDo:
		return errors.New("confirm must be followed by do")
	case s.Kind == StepDo && before.Kind != StepConfirm:
		return errors.New("do must come right after confirm; a task that only reads needs neither")
	case s.Kind == StepDo && next.Kind != "":
		return errors.New("do ends the task, so no step can follow it")
	case !slices.ContainsFunc(s.Slots, c.isSecret):
		return nil
	case s.Kind != StepCollect || len(s.Slots) > 1 || next.Kind != StepCall || len(next.Slots) > 0:
		return errors.New("a secret must be collected alone, right before the call that checks it")
	}
	return nil
}

func (c *stepChecker) isSecret(name string) bool {
	s, ok := c.domain.Slot(name)
	return ok && s.Info().Secret
}

func (c *stepChecker) step(s Step, filled []string) error {
	switch s.Kind {
	case StepCollect, StepOptional:
		return errors.Join(c.given(s.Slots), c.source(s, filled))
	case StepEach:
		c.lists++
		if c.lists > 1 || len(s.Then) > 0 {
			return errors.New("a task can have one list of lines, whose steps only collect")
		}
		return errors.Join(checkName("list", s.Name), c.given(s.Slots))
	case StepIf:
		return c.condition(s.When, filled)
	case StepCall:
		return errors.Join(checkName("call", s.Name), c.computed(s.Slots))
	case StepNeeds, StepRun:
		return c.otherIntent(s)
	case StepDo:
		return checkName("handler", s.Name)
	case StepConfirm, StepSearch:
		return nil
	}
	return suggest.Unknown("step", string(s.Kind), stepKinds())
}

func stepKinds() []StepKind {
	return []StepKind{StepEach, StepCollect, StepOptional, StepIf, StepCall, StepSearch, StepNeeds, StepRun, StepConfirm, StepDo}
}

func (c *stepChecker) slot(name string) (Slot, error) {
	if s, ok := c.domain.Slot(name); ok {
		return s, nil
	}
	return nil, suggest.Unknown("slot", name, mapped(c.domain.Slots(), slotName))
}

func (c *stepChecker) given(names []string) error {
	if len(names) == 0 {
		return errors.New("it names no slot")
	}
	for _, name := range names {
		s, err := c.slot(name)
		if err != nil {
			return err
		}
		if !s.Info().Role.Informable() {
			return fmt.Errorf("the user can only ask about slot %q, so they cannot give it", name)
		}
	}
	return nil
}

func (c *stepChecker) computed(names []string) error {
	if len(names) == 0 {
		return nil
	}
	s, err := c.slot(names[0])
	if err == nil && (len(names) > 1 || s.Info().Role.Informable()) {
		return fmt.Errorf("a call fills one slot that the user cannot give: make the role of %q requestable", names[0])
	}
	return err
}

func (c *stepChecker) source(s Step, filled []string) error {
	if s.Source == "" {
		return nil
	}
	list, err := c.slot(s.Source)
	if err != nil {
		return fmt.Errorf("from: %w", err)
	}
	if !list.Info().Multi || !slices.Contains(filled, s.Source) {
		return fmt.Errorf("from: %q must be a multi-valued slot that an earlier step fills", s.Source)
	}
	for _, name := range s.Slots {
		if own, ok := c.domain.Slot(name); ok && own.Info().Kind != list.Info().Kind {
			return fmt.Errorf("from: %q is of the kind %q, and %q of %q", s.Source, list.Info().Kind, name, own.Info().Kind)
		}
	}
	return nil
}

func (c *stepChecker) condition(when Condition, filled []string) error {
	s, err := c.slot(when.Slot)
	switch {
	case err != nil:
		return err
	case !slices.Contains(filled, when.Slot) || s.Info().Secret:
		return fmt.Errorf("the condition reads %q, which no earlier step leaves a value in", when.Slot)
	case len(when.Value.Items()) == 0:
		return errors.New("the condition has no value")
	case when.Value.IsRange() && !s.Info().Kind.Ordered():
		return fmt.Errorf("the kind %q of %q has no order", s.Info().Kind, when.Slot)
	}
	return s.Check(when.Value)
}

func (c *stepChecker) otherIntent(s Step) error {
	all := c.domain.Info().Intents
	other, ok := findIntent(all, s.Name)
	switch {
	case !ok:
		return suggest.Unknown("intent", s.Name, mapped(all, func(i Intent) string { return i.Name }))
	case leadsTo(all, other, c.intent, map[string]bool{}):
		return fmt.Errorf("the intent %q leads back to this one", s.Name)
	case s.Kind == StepRun && (other.Steps == nil || other.Transactional):
		return fmt.Errorf("the sub-task %q needs steps of its own, and no do", s.Name)
	}
	return nil
}

func leadsTo(all []Intent, from Intent, goal string, seen map[string]bool) bool {
	if from.Name == goal || seen[from.Name] {
		return from.Name == goal
	}
	seen[from.Name] = true
	for s := range from.AllSteps() {
		next, ok := findIntent(all, s.Name)
		if ok && (s.Kind == StepNeeds || s.Kind == StepRun) && leadsTo(all, next, goal, seen) {
			return true
		}
	}
	return false
}
