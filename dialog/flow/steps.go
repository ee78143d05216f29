package flow

import (
	"maps"

	"github.com/dialogkit/dialogkit/ontology"
)

// A Step is a part of a task, made by one of this package's functions.
type Step struct {
	steps    []ontology.Step
	defaults map[string]string
}

// New returns an intent that has these steps, for [ontology.Builder.AddIntent]. Build checks their order.
func New(intent string, steps ...Step) ontology.Intent {
	all := join(steps)
	return ontology.Intent{Name: intent, Steps: append([]ontology.Step{}, all.steps...), Defaults: all.defaults}
}

func join(steps []Step) (all Step) {
	for _, s := range steps {
		all.steps = append(all.steps, s.steps...)
		if all.defaults == nil && s.defaults != nil {
			all.defaults = map[string]string{}
		}
		maps.Copy(all.defaults, s.defaults)
	}
	return all
}

func one(s ontology.Step) Step { return Step{steps: []ontology.Step{s}} }

func names(slots []ontology.Slot) (all []string) {
	for _, s := range slots {
		name := "" // Build refuses it
		if s != nil {
			name = s.Key().Slot
		}
		all = append(all, name)
	}
	return all
}

// Collect asks for each slot that has no value yet.
func Collect(slots ...ontology.Slot) Step {
	return one(ontology.Step{Kind: ontology.StepCollect, Slots: names(slots)})
}

// Optional takes the slots' values if the user gives them, and never asks.
func Optional(slots ...ontology.Slot) Step {
	return one(ontology.Step{Kind: ontology.StepOptional, Slots: names(slots)})
}

// Default is [Optional] for a slot that stands at v until the user says otherwise.
func Default[T any](s ontology.Typed[T], v T) Step {
	step := Optional(s)
	item, _ := s.Encode(v).One()
	step.defaults = map[string]string{s.Key().Slot: item}
	return step
}

// Choose asks for a slot whose value must be among the items of a list, which an earlier [Call] fills.
func Choose[T any](s ontology.Typed[T], from ontology.Typed[[]T]) Step {
	return one(ontology.Step{Kind: ontology.StepCollect, Slots: []string{s.Key().Slot}, Source: from.Key().Slot})
}

// Each asks for a list of lines, such as the items of an order. Its steps are [Collect] and [Default].
// The user names a line by its first slot.
func Each(list string, steps ...Step) Step {
	all, each := join(steps), ontology.Step{Kind: ontology.StepEach, Name: list}
	for _, s := range all.steps {
		if s.Kind != ontology.StepCollect && s.Kind != ontology.StepOptional {
			each.Then = append(each.Then, s) // Build refuses it
		}
		each.Slots = append(each.Slots, s.Slots...)
	}
	return Step{[]ontology.Step{each}, all.defaults}
}

// Is holds if a slot has the value v.
func Is[T any](s ontology.Typed[T], v T) ontology.Condition {
	return ontology.Condition{Slot: s.Key().Slot, Value: s.Encode(v)}
}

// In holds if a slot's value lies in a range, such as [ontology.Above] gives.
func In[T any](s ontology.Typed[T], r ontology.Range[T]) ontology.Condition {
	return Is(ontology.Ranges(s), r)
}

// If takes the steps only while a condition holds.
func If(when ontology.Condition, then ...Step) Step { return IfElse(when, then, nil) }

// IfElse takes some steps while a condition holds, and others while it does not.
func IfElse(when ontology.Condition, then, otherwise []Step) Step {
	yes, no := join(then), join(otherwise)
	step := one(ontology.Step{Kind: ontology.StepIf, When: when, Then: yes.steps, Else: no.steps})
	step.defaults = join([]Step{yes, no}).defaults
	return step
}

// Call runs the application's call of that name, which only reads, and puts its result into a slot.
// It runs again whenever one of the task's values changes, and at the yes.
func Call(name string, into ontology.Slot) Step {
	return one(ontology.Step{Kind: ontology.StepCall, Name: name, Slots: names([]ontology.Slot{into})})
}

// Check is a [Call] that has no result, and may refuse. One that comes right after a secret's [Collect]
// is given the secret, and holds until a value of the task changes.
func Check(name string) Step { return one(ontology.Step{Kind: ontology.StepCall, Name: name}) }

// Search offers an item of the database that meets the task's constraints.
func Search() Step { return one(ontology.Step{Kind: ontology.StepSearch}) }

// Needs has another intent done first, such as signing in, unless the session has seen that.
func Needs(intent string) Step { return one(ontology.Step{Kind: ontology.StepNeeds, Name: intent}) }

// Run takes the steps of another intent as a part of this task.
func Run(intent string) Step { return one(ontology.Step{Kind: ontology.StepRun, Name: intent}) }

// Confirm reads back all that the handler will get, and waits for a yes. [Do] must follow it.
func Confirm() Step { return one(ontology.Step{Kind: ontology.StepConfirm}) }

// Do gives the task to the handler of that name, and ends it. It is the one step with an effect.
func Do(handler string) Step { return one(ontology.Step{Kind: ontology.StepDo, Name: handler}) }
