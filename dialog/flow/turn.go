package flow

import (
	"maps"
	"slices"
	"time"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/explain"
	"github.com/dialogkit/dialogkit/internal/vocab"
	"github.com/dialogkit/dialogkit/ontology"
)

// An Input is a user's turn, understood and tracked.
type Input struct {
	Now  time.Time // in the zone in which days are counted
	Lang string    // chooses the text of a fixed answer
	// Heard is what the turn does, and State is the state of [Engine.Scene] once a tracker has applied that.
	// A secret is in Heard alone.
	Heard dialog.Actions
	State dialog.State
	// Blank says that the turn had no words, as when a client opens the conversation.
	Blank bool
	// Interrupted says that someone else has spoken since the last turn, so that a yes or no does not answer that.
	Interrupted bool
	// Explain has the turn's steps and calls noted for [Outcome.Explain].
	Explain bool
}

// An Outcome is how far a turn has come. It is over once there is no Request.
type Outcome struct {
	Stack   Stack
	Say     dialog.Actions
	Request *Request
	// Choices are the answers that the closing question expects, each as a user's action, if they are few.
	Choices dialog.Actions

	turn *turn
}

// A turn is the engine's work on one input. It has a stack of its own.
type turn struct {
	*Engine
	Stack
	Input
	prompt  dialog.Actions // what the input answers
	expired bool
	given   []change
	secrets map[string]ontology.Value

	said     dialog.Actions
	recap    []dialog.Arg // the values to repeat, and where among the actions
	recapAt  int
	choices  dialog.Actions
	request  *Request
	changed  []string      // the slots of the task in hand to which this turn has given another value, or none
	declined *ontology.Row // the item that this turn has turned down
	agreed   bool          // the user has just said yes to the read-back
	dropped  bool          // a task has been given up or finished, so that none starts unasked
	progress progress

	// These explain the turn. Outcomes share the lists, so they are never changed in place.
	steps  []explain.Step
	calls  []explain.Call
	reason string
}

// Step takes a turn. It changes none of its arguments, and gives the same outcome for the same ones.
func (e *Engine) Step(s Stack, in Input) Outcome {
	t := &turn{Engine: e, Input: in}
	t.Stack, t.expired = e.refresh(s, in.Now)
	t.prompt = t.Said
	if in.Interrupted {
		t.prompt = slices.DeleteFunc(slices.Clone(t.prompt), func(a dialog.Action) bool { return a.Act() != dialog.ActRequest })
	}
	t.noteChanges()
	for _, r := range repairs() {
		if !r.applies(t) {
			continue
		}
		verdict := r.run(t)
		if t.noteRan(r.name, r.why); verdict == stop {
			return t.outcome()
		}
	}
	t.advance()
	return t.outcome()
}

// Continue returns the outcome of a turn whose [Handle] request has not been answered yet, for a caller that has
// stored the stack meanwhile. The rest of the turn is explained if explains is set.
func (e *Engine) Continue(s Stack, explains bool) (_ Outcome, ok bool) {
	if s.Due == nil || len(s.Said) == 0 {
		return Outcome{}, false
	}
	t := &turn{Engine: e, Stack: s.clone(), Input: Input{Now: s.Seen, Explain: explains}, said: slices.Clone(s.Said[:len(s.Said)-1])}
	t.Turns--
	if !e.fitDomain(&t.Stack) {
		t.said = nil
	}
	t.request = &Request{Kind: Handle, Name: s.Due.Handler, Order: *s.Due}
	return t.outcome(), true
}

// Resume goes on with a turn, given the response to its request. It leaves out as it was.
func (e *Engine) Resume(out Outcome, r Response) Outcome {
	if out.turn == nil || out.turn.request == nil {
		return out
	}
	t := *out.turn
	t.Engine, t.Stack, t.secrets = e, t.clone(), maps.Clone(t.secrets)
	t.said, t.recap, t.changed = slices.Clone(t.said), slices.Clone(t.recap), slices.Clone(t.changed)
	request := *t.request
	t.request = nil
	t.noteCall(request, r)
	if t.takeResponse(request, r) == goOn {
		t.advance()
	}
	return t.outcome()
}

// A verdict says whether a turn ends here.
type verdict bool

const (
	goOn verdict = false
	stop verdict = true
)

func (t *turn) outcome() Outcome {
	out := Outcome{Stack: t.Stack, Say: t.withRecap(), Request: t.request, Choices: t.choices, turn: t}
	// What is said now must hold if no response ever comes.
	if t.request != nil && t.request.Order.Effect {
		out.Say = append(out.Say, dialog.NewAction(dialog.ActFailed))
	} else if t.request != nil {
		out.Say = append(out.Say, dialog.NewAction(dialog.ActUnavailable))
	}
	out.Stack.Said, out.Stack.Seen, out.Stack.Turns = out.Say, t.Now, t.Turns+1
	return out
}

// withRecap repeats the values that the turn gave, but for those that the rest of it says anyway.
func (t *turn) withRecap() dialog.Actions {
	args := slices.Clone(t.recap)
	for again := range t.said.Args(dialog.ActDescribe, dialog.ActUnmatched, dialog.ActReadBack, dialog.ActExplicitConfirm) {
		args = slices.DeleteFunc(args, func(arg dialog.Arg) bool {
			isLine := arg.Role == dialog.RoleLine || arg.Key.Slot == dialog.SlotLine
			return arg.Key == again.Key && arg.Value == again.Value && !isLine || isLine && t.said.Has(dialog.ActReadBack)
		})
	}
	if len(args) == 0 {
		return slices.Clone(t.said)
	}
	return slices.Insert(slices.Clone(t.said), min(t.recapAt, len(t.said)), dialog.NewAction(dialog.ActRecap, args...))
}

func (t *turn) say(act dialog.Act, args ...dialog.Arg) {
	isComplaint := act == dialog.ActClarify || act == dialog.ActRefuse || act == dialog.ActOptions
	isSame := func(a dialog.Action) bool { return a.Act() == act && slices.Equal(a.Args(), args) }
	// Several parts of a message can have one fault, which is named once.
	if !isComplaint || !slices.ContainsFunc(t.said, isSame) {
		t.said = append(t.said, dialog.NewAction(act, args...))
	}
}

func (t *turn) sayText(text string) {
	if text != "" {
		t.say(dialog.ActSay, t.arg(dialog.SlotText, ontology.Of(text)))
	}
}

// askYesOrNo ends the turn with such a question.
func (t *turn) askYesOrNo(act dialog.Act, args ...dialog.Arg) verdict {
	t.say(act, args...)
	t.choices = dialog.Actions{dialog.NewAction(dialog.ActConfirm), dialog.NewAction(dialog.ActDisconfirm)}
	return stop
}

func (e *Engine) arg(slot string, v ontology.Value) dialog.Arg {
	return dialog.Arg{Key: e.key(slot), Value: v}
}

// plan returns that of the task in hand, or nil.
func (t *turn) plan() *plan {
	if t.top() == nil {
		return nil
	}
	return t.plans[t.top().Intent]
}

// answered reports whether the user has said a bare yes or no to one of some acts.
func (t *turn) answered(answer dialog.Act, prompts ...dialog.Act) bool {
	return t.heardBare(answer) && slices.ContainsFunc(prompts, t.prompt.Has)
}

func (t *turn) heardBare(act dialog.Act) bool {
	return slices.ContainsFunc(t.Heard, func(a dialog.Action) bool { return a.Act() == act && len(a.Args()) == 0 })
}

// heardOnly reports whether the turn has changed no value, and has no acts but these and courtesies.
func (t *turn) heardOnly(acts ...dialog.Act) bool {
	isOther := func(a dialog.Action) bool { return !slices.Contains(acts, a.Act()) && !vocab.IsCourtesy(a.Act()) }
	return !slices.ContainsFunc(t.given, func(c change) bool { return c.isNew }) && !slices.ContainsFunc(t.Heard, isOther)
}

// heardArg returns the first argument for a slot that the turn has in an act.
func (t *turn) heardArg(act dialog.Act, slot string) (dialog.Arg, bool) {
	return findArg(t.Heard, act, slot)
}

func findArg(actions dialog.Actions, act dialog.Act, slot string) (dialog.Arg, bool) {
	for arg := range actions.Args(act) {
		if arg.Key.Slot == slot {
			return arg, true
		}
	}
	return dialog.Arg{}, false
}

func (t *turn) wasAsked(slot string) bool {
	_, asked := findArg(t.prompt, dialog.ActRequest, slot)
	return asked
}
