package ontology

import (
	"iter"
	"slices"
)

// A Step is a part of the way in which a bot leads a task. Write steps in a domain file, or with the
// functions of package flow, which the compiler checks. Each kind uses the fields that it names.
type Step struct {
	Kind       StepKind
	Slots      []string
	Name       string
	Source     string
	When       Condition
	Then, Else []Step
}

// A StepKind says what a step does.
type StepKind string

// The kinds of step.
const (
	// StepCollect asks for Slots. With a Source, their values must be among the items of that slot.
	StepCollect  StepKind = "collect"
	StepOptional StepKind = "optional" // takes Slots if the user gives them, and never asks
	StepEach     StepKind = "each"     // asks for Slots for every line of the list Name
	StepIf       StepKind = "if"       // takes Then if When holds, and otherwise Else
	StepCall     StepKind = "call"     // runs the application's call Name, which only reads; it fills Slots[0], if any
	StepSearch   StepKind = "search"   // offers an item of the database
	StepNeeds    StepKind = "needs"    // has the intent Name done first, unless the session has seen that
	StepRun      StepKind = "run"      // takes the steps of the intent Name, as a part of this task
	StepConfirm  StepKind = "confirm"  // reads the task back, and waits for a yes
	StepDo       StepKind = "do"       // gives the task to the handler Name, and ends it
)

// A Condition holds if a slot's value [Fits] Value, which may be a range.
type Condition struct {
	Slot  string
	Value Value
}

// AllSteps yields the intent's steps in order, with those of both branches of each condition.
func (i Intent) AllSteps() iter.Seq[Step] {
	return func(yield func(Step) bool) { eachStep(i.Steps, yield) }
}

func eachStep(steps []Step, yield func(Step) bool) bool {
	for _, s := range steps {
		if !yield(s) || !eachStep(s.Then, yield) || !eachStep(s.Else, yield) {
			return false
		}
	}
	return true
}

func cloneSteps(steps []Step) []Step {
	steps = slices.Clone(steps)
	for i, s := range steps {
		steps[i].Slots, steps[i].Then, steps[i].Else = slices.Clone(s.Slots), cloneSteps(s.Then), cloneSteps(s.Else)
	}
	return steps
}

// summarise fills in what trackers and simulators read of an intent that has steps.
func summarise(intent Intent, all []Intent) Intent {
	if intent.Steps == nil {
		return intent
	}
	intent.Required, intent.Optional, intent.Transactional = nil, nil, false
	seen := map[string]bool{intent.Name: true}
	var visit func(steps []Step, always bool)
	visit = func(steps []Step, always bool) {
		for _, s := range steps {
			switch s.Kind {
			case StepCollect, StepOptional, StepEach:
				intent.addSlots(s.Slots, always && s.Kind == StepCollect)
			case StepIf:
				visit(slices.Concat(s.Then, s.Else), false)
			case StepRun:
				if part, ok := findIntent(all, s.Name); ok && !seen[s.Name] {
					seen[s.Name] = true
					visit(part.Steps, always)
				}
			case StepDo:
				intent.Transactional = true
			default:
			}
		}
	}
	visit(intent.Steps, true)
	return intent
}

func (i *Intent) addSlots(names []string, required bool) {
	for _, name := range names {
		switch {
		case slices.Contains(i.Required, name):
		case required:
			i.Required = append(i.Required, name)
			i.Optional = slices.DeleteFunc(i.Optional, func(other string) bool { return other == name })
		case !slices.Contains(i.Optional, name):
			i.Optional = append(i.Optional, name)
		}
	}
}

func findIntent(all []Intent, name string) (Intent, bool) {
	at := slices.IndexFunc(all, func(i Intent) bool { return i.Name == name })
	if at < 0 {
		return Intent{}, false
	}
	return all[at], true
}
