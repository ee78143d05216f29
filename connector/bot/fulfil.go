package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dialogkit/dialogkit/connector/internal/inventory"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/flow"
	"github.com/dialogkit/dialogkit/dialog/policy"
	"github.com/dialogkit/dialogkit/internal/guard"
	"github.com/dialogkit/dialogkit/internal/text/draw"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
)

// A worker answers the requests of one turn's flow, with the application's database, calls and handlers.
type worker struct {
	*Bot
	user, lang string
	heard      dialog.Actions // for a policy
	tracked    track.State
	fault      error // the first that the bot apologises for
}

// answerReads goes on until the turn is over, or needs a handler. A fault of the caller's own making is an error.
func (s *worker) answerReads(ctx context.Context, out flow.Outcome) (flow.Outcome, error) {
	for out.Request != nil && out.Request.Kind != flow.Handle {
		response, err := s.read(ctx, out)
		if _, isOwn := errors.AsType[*policyError](err); isOwn || err != nil && ctx.Err() != nil {
			return out, cmp.Or(ctx.Err(), err)
		}
		out = s.engine.Resume(out, s.respond(response, err))
	}
	return out, nil
}

// A turn runs at most this many handlers, however they start each other's tasks.
const mostHandlers = 8

// answerAll also runs the handlers. Only the first can have an effect, since any other needs a read-back.
func (s *worker) answerAll(ctx context.Context, out flow.Outcome) flow.Outcome {
	for handled := 0; out.Request != nil; {
		response, err := flow.Response{}, errors.New("too many tasks have started each other")
		switch {
		case out.Request.Kind != flow.Handle:
			response, err = s.read(ctx, out)
		case handled < mostHandlers:
			response, err = s.handle(ctx, out.Request)
			handled++
		}
		out = s.engine.Resume(out, s.respond(response, err))
	}
	return out
}

// respond turns an error into a refusal or a failure.
func (s *worker) respond(response flow.Response, err error) flow.Response {
	refusal, refused := errors.AsType[*Refusal](err)
	switch {
	case err == nil:
		return response
	case !refused:
		s.fault = cmp.Or(s.fault, err)
		return flow.Response{Failed: true}
	}
	s.fault = cmp.Or(s.fault, refusal.fault)
	response.Refused, response.Text, response.HandOff = true, refusal.Reason, refusal.HandOff
	if refusal.Slot != nil && response.Slot == "" {
		response.Slot = refusal.Slot.Key().Slot
		if _, err := (ontology.Domains{s.domain}).Slot(refusal.Slot.Key()); err != nil {
			s.fault, response.Slot = cmp.Or(s.fault, fmt.Errorf("a refusal: %w", err)), ""
		}
	}
	return response
}

func (s *worker) read(ctx context.Context, out flow.Outcome) (response flow.Response, err error) {
	switch r := out.Request; r.Kind {
	case flow.Lookup:
		response.Row, response.Closest, err = inventory.Find(ctx, s.opts.Database, r.Query)
		return response, named("look up the rows", err)
	case flow.Validate:
		return s.validate(ctx, s.task(r.Order))
	case flow.Decide:
		return s.decide(ctx, out.Stack)
	default:
		response.Value, err = guard.Call(func() (ontology.Value, error) { return s.opts.Calls[r.Name].run(ctx, s.task(r.Order)) })
		return response, named(fmt.Sprintf("call %q", r.Name), err)
	}
}

func named(what string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", what, err)
	}
	return nil
}

func (s *worker) frame(values map[string]ontology.Value) dialog.Frame {
	f := dialog.Frame{Values: make(map[ontology.Key]ontology.Value, len(values))}
	for name, v := range values {
		f.Values[s.key(name)] = v
	}
	return f
}

func (s *worker) task(o flow.Order) Task {
	t := Task{Key: o.Key, Intent: o.Intent, User: s.user, Lang: s.lang, Row: *cmp.Or(o.Row, &ontology.Row{}), domain: s.domain}
	t.Frame = s.frame(o.Values).WithIntent(s.domain.Name(), o.Intent)
	for _, line := range o.Lines {
		t.Lines = append(t.Lines, s.frame(line))
	}
	return t
}

// validate gives a validator its slot's value in the task, or in each of its lines.
func (s *worker) validate(ctx context.Context, t Task) (flow.Response, error) {
	for _, v := range s.opts.Validators {
		for _, values := range append([]dialog.Frame{t.Frame}, t.Lines...) {
			if _, err := guard.Call(func() (struct{}, error) { return struct{}{}, v.check(ctx, t, values) }); err != nil {
				return flow.Response{Slot: v.key.Slot}, named("validate "+v.key.Slot, err)
			}
		}
	}
	return flow.Response{}, nil
}

func (s *worker) handle(ctx context.Context, r *flow.Request) (flow.Response, error) {
	handler := s.opts.Handlers[r.Name]
	if handler == nil {
		handler = s.opts.Handlers[""]
	}
	if handler == nil {
		return flow.Response{}, fmt.Errorf("the handler %q is gone", r.Name)
	}
	result, err := guard.Call(func() (Result, error) { return handler(ctx, s.task(r.Order)) })
	if err != nil {
		return flow.Response{}, named(fmt.Sprintf("handle %q", r.Name), err)
	}
	// The task is done, and the user must hear of it whatever else is wrong with the result.
	remember, err := s.valuesOf(result.Remember)
	s.fault = cmp.Or(s.fault, named(fmt.Sprintf("after %q", r.Name), cmp.Or(err, s.checkIntent(result.Next))))
	return flow.Response{Text: result.Text, Remember: remember, Next: result.Next, HandOff: result.HandOff}, nil
}

func (b *Bot) checkIntent(name string) error {
	var known []string
	for _, intent := range b.domain.Info().Intents {
		known = append(known, intent.Name)
	}
	if name == "" || slices.Contains(known, name) {
		return nil
	}
	return suggest.Unknown("intent", name, known)
}

// valuesOf returns what some informs give, by slot.
func (b *Bot) valuesOf(informs dialog.Actions) (values map[string]ontology.Value, err error) {
	for arg := range informs.Args(dialog.ActInform) {
		s, err := (ontology.Domains{b.domain}).Slot(arg.Key)
		if err == nil && s.Info().Secret {
			err = fmt.Errorf("the secret %s is never kept", arg.Key)
		} else if err == nil {
			err = s.Check(arg.Value)
		}
		if err != nil {
			return nil, err
		}
		if values == nil {
			values = map[string]ontology.Value{}
		}
		values[arg.Key.Slot] = arg.Value
	}
	return values, nil
}

type policyError struct{ error }

func (e *policyError) Unwrap() error { return e.error }

// decide lets the application's policy say what comes next, and answers its query if it makes one.
func (s *worker) decide(ctx context.Context, stack flow.Stack) (response flow.Response, err error) {
	values := s.engine.State(stack)
	s.tracked.Candidates, s.tracked.Intents = values.Candidates, values.Intents
	last, seed := dialog.UserTurn("", s.heard...), draw.Seed(s.opts.Training.Seed, s.domain.Name())
	for range 2 {
		actions, err := s.opts.Policy.Decide(ctx, dialog.Situation{State: s.tracked, Last: last, Seed: seed + uint64(stack.Turns)})
		if err = cmp.Or(err, dialog.SystemTurn("", actions...).Check()); err != nil {
			return response, &policyError{named("decide", err)}
		}
		query := actions.Find(dialog.ActQuery)
		response.Say = append(response.Say, slices.DeleteFunc(slices.Clone(actions), func(a dialog.Action) bool { return a.Act() == dialog.ActQuery })...)
		if query == nil {
			break
		}
		result, err := policy.Searcher{Database: s.opts.Database}.Answer(ctx, query, seed)
		if err != nil {
			return response, err
		}
		last, response.Row = dialog.Turn{Speaker: dialog.Tool, Actions: dialog.Actions{result}}, rowOf(result)
		if s.tracked, err = s.tracker.Update(ctx, s.tracked, last); err != nil {
			return response, &policyError{named("track", err)}
		}
	}
	return response, nil
}

// rowOf returns the item of a query's result: its id, and what the query asked of it.
func rowOf(result dialog.Action) *ontology.Row {
	item, _ := dialog.FindArg(result, dialog.SlotDefault)
	id, found := item.Value.One()
	if !found {
		return nil
	}
	row := &ontology.Row{ID: id, Values: map[string]ontology.Value{}}
	for _, arg := range result.Args() {
		if arg.Role == dialog.RoleGoal && !arg.IsBuiltIn() {
			row.Values[arg.Key.Slot] = arg.Value
		}
	}
	return row
}
