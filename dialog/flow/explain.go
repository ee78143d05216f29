package flow

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog/explain"
	"github.com/dialogkit/dialogkit/ontology"
)

// Explain returns the steps, the calls and the stack of a turn so far. The first two are kept only if [Input].Explain
// was set. No secret is among them, but sensitive values are.
func (o Outcome) Explain() explain.Turn {
	t := o.turn
	if t == nil {
		return explain.Turn{}
	}
	return explain.Turn{Session: o.Stack.ID, Number: o.Stack.Turns, Steps: t.steps, Calls: t.calls, Stack: t.explainStack()}
}

// Steps returns the names that an explanation has for the steps of all tasks. A sub-task's are those of the tasks
// that run it.
func (e *Engine) Steps() (names []string) {
	for _, p := range e.order {
		if !p.isPart {
			eachStep(p.steps, func(s *ontology.Step) { names = append(names, p.stepNames[s]) })
		}
	}
	return names
}

func eachStep(steps []ontology.Step, visit func(*ontology.Step)) {
	for i := range steps {
		visit(&steps[i])
		eachStep(steps[i].Then, visit)
		eachStep(steps[i].Else, visit)
	}
}

// nameSteps numbers a step that reads like an earlier one, such as the confirm of a second branch.
func (p *plan) nameSteps(domain string) {
	p.stepNames = map[*ontology.Step]string{}
	seen := map[string]int{}
	eachStep(p.steps, func(s *ontology.Step) {
		about := cmp.Or(s.Name, strings.Join(s.Slots, ", "))
		if s.Kind == ontology.StepIf {
			about = s.When.Slot + " is " + s.When.Value.String()
		}
		name := strings.TrimSpace(fmt.Sprintf("%s: %s %s", cmp.Or(p.Name, domain), s.Kind, about))
		if seen[name]++; seen[name] > 1 {
			name = fmt.Sprintf("%s (%d)", name, seen[name])
		}
		p.stepNames[s] = name
	})
}

// because gives a closer reason for the repair or the step that is running.
func (t *turn) because(reason string) { t.reason = reason }

// noteRan notes a repair, or a step that waits. One without any reason has done nothing.
func (t *turn) noteRan(name, usualReason string) {
	why := cmp.Or(t.reason, usualReason)
	if t.reason = ""; t.Explain && why != "" {
		t.noteStep(explain.Step{Name: name, Why: why})
	}
}

func (t *turn) notePassed(name string) {
	if t.reason = ""; t.Explain {
		t.noteStep(explain.Step{Name: name, Passed: true})
	}
}

// noteStep keeps a step's last result, since the steps are walked again after each response.
func (t *turn) noteStep(s explain.Step) {
	t.steps = slices.DeleteFunc(slices.Clone(t.steps), func(old explain.Step) bool { return old.Name == s.Name })
	t.steps = append(t.steps, s)
}

// whyWaits is the usual reason for which a turn stops at a kind of step.
func whyWaits(kind ontology.StepKind) string {
	switch kind {
	case ontology.StepNeeds:
		return "that task has to be done first"
	case ontology.StepEach:
		return "a line lacks a value, or there is no line"
	case ontology.StepCall:
		return "the call has not passed for these values"
	case ontology.StepSearch:
		return "no item has been found and accepted"
	case ontology.StepConfirm:
		return "the user has not just agreed to exactly these values"
	case ontology.StepDo:
		return "the user has agreed, so the task goes to its handler"
	case stepDecide:
		return "the application's policy leads"
	default:
		return "the value is missing"
	}
}

func (t *turn) noteCall(request Request, r Response) {
	if !t.Explain {
		return
	}
	o := request.Order
	call := explain.Call{Kind: string(request.Kind), Name: request.Name, Outcome: "passed", Text: r.Text}
	call.Task = t.explainTask(o.Intent, o.Values, o.Lines)
	switch {
	case r.Failed:
		call.Outcome = "failed"
	case r.Refused:
		call.Outcome, call.Result.Slot = "refused", r.Slot
	case r.Row != nil:
		call.Result = explain.SlotValue{Slot: "row", Value: r.Row.ID}
	case !r.Value.IsUnset():
		call.Result = explain.SlotValue{Slot: t.plan().resultOf(request.Name), Value: r.Value.String()}
	}
	if request.Kind == Lookup {
		call.Task = t.explainTask(t.top().Intent, request.Query.Constraints, nil)
	}
	t.calls = append(slices.Clip(t.calls), call)
}

func (t *turn) explainStack() (tasks []explain.Task) {
	for i, task := range slices.Backward(t.Tasks) {
		values := task.Values.plain()
		maps.Copy(values, task.Computed)
		shown := t.explainTask(task.Intent, values, t.linesOf(&task))
		switch shown.Status = explain.InHand; {
		case task.Guessed:
			shown.Status = explain.Offered
		case task.Settled:
			shown.Status = explain.Told
		case i < len(t.Tasks)-1:
			shown.Status = explain.Waiting
		}
		tasks = append(tasks, shown)
	}
	for _, o := range t.Unsettled {
		shown := t.explainTask(o.Intent, o.Values, o.Lines)
		shown.Status = explain.Unsettled
		tasks = append(tasks, shown)
	}
	return tasks
}

func (e *Engine) explainTask(intent string, values map[string]ontology.Value, lines []map[string]ontology.Value) explain.Task {
	task := explain.Task{Intent: cmp.Or(intent, e.domain.Name()), Values: e.explainValues(values)}
	for _, line := range lines {
		task.Lines = append(task.Lines, e.explainValues(line))
	}
	return task
}

func (e *Engine) explainValues(values map[string]ontology.Value) (shown []explain.SlotValue) {
	for _, s := range e.domain.Slots() {
		switch name := s.Key().Slot; {
		case values[name].IsUnset():
		case s.Info().Secret:
			shown = append(shown, explain.SlotValue{Slot: name, Value: "***"})
		default:
			shown = append(shown, explain.SlotValue{Slot: name, Value: values[name].String()})
		}
	}
	return shown
}
