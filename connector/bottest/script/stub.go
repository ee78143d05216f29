package script

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/ontology"
)

// A stub stands in for a call or a handler of the application.
type stub struct {
	isHandler bool
	name      string
	verb      string
	text      string // what it returns, or its reason for refusing
	slot      string // that it refuses
}

const (
	returns = "returns"
	passes  = "passes"
	refuses = "refuses"
	fails   = "fails"
	runs    = "runs" // the application's own again
)

func readStub(isHandler bool, text string) (*stub, error) {
	s := &stub{isHandler: isHandler}
	s.name, text = cutWord(text)
	s.verb, text = cutWord(text)
	s.verb, s.text = strings.ToLower(s.verb), text
	if s.verb == refuses+":" {
		s.verb, text = refuses, ":"+text
	}
	switch verbs := []string{returns, passes, refuses, fails, runs}; {
	case s.verb == "":
		return nil, fmt.Errorf("expected a name, and then one of %s", strings.Join(verbs, ", "))
	case !slices.Contains(verbs, s.verb):
		return nil, suggest.Unknown("verb", s.verb, verbs)
	case s.verb == refuses:
		slot, reason, _ := strings.Cut(text, ":")
		s.slot, s.text = strings.TrimSpace(slot), unquote(reason)
	case s.verb == returns && text == "":
		return nil, errors.New("expected what it returns")
	case s.verb != returns && text != "":
		return nil, fmt.Errorf("expected nothing after %q, found %q", s.verb, text)
	}
	return s, nil
}

// outcome returns the error that the stub gives, if any.
func (s *stub) outcome(d ontology.Domain) (result, err error) {
	switch s.verb {
	case fails:
		return fmt.Errorf("the script has %s fail", s.name), nil
	case refuses:
		refusal := &bot.Refusal{Reason: s.text}
		if s.slot != "" {
			refusal.Slot, err = ontology.Domains{d}.Slot(ontology.Key{Domain: d.Name(), Slot: s.slot})
		}
		return refusal, err
	}
	return nil, nil
}

func (s *stub) handler(d ontology.Domain) (bot.Handler, error) {
	result, err := s.outcome(d)
	return func(context.Context, bot.Task) (bot.Result, error) { return bot.Result{Text: unquote(s.text)}, result }, err
}

func (s *stub) call(d ontology.Domain) (bot.Call, error) {
	result, err := s.outcome(d)
	if err != nil {
		return bot.Call{}, err
	}
	into, err := slotFilledBy(d, s.name)
	switch {
	case err != nil:
		return bot.Call{}, err
	case into == nil && s.verb == returns:
		return bot.Call{}, fmt.Errorf("the call %q fills no slot, so it can only pass, refuse or fail", s.name)
	case into == nil:
		return bot.Check(func(context.Context, bot.Task) error { return result }), nil
	case s.verb == passes:
		return bot.Call{}, fmt.Errorf("the call %q must return a value for %s", s.name, into.Key().Slot)
	}
	var v ontology.Value
	if s.verb == returns {
		if v, err = readValue(into, s.text); err != nil {
			return bot.Call{}, err
		}
	}
	return computing(d, into, v, result)
}

// slotFilledBy returns nil for a call that only checks.
func slotFilledBy(d ontology.Domain, call string) (ontology.Slot, error) {
	var known []string
	for _, intent := range d.Info().Intents {
		for step := range intent.AllSteps() {
			switch {
			case step.Kind != ontology.StepCall:
			case step.Name != call:
				known = append(known, step.Name)
			case len(step.Slots) == 0:
				return nil, nil
			default:
				into, _ := d.Slot(step.Slots[0]) // the domain has been checked
				return into, nil
			}
		}
	}
	return nil, suggest.Unknown("call", call, known)
}

// computing returns a call that gives a value in its stored form, whatever the slot's type.
func computing(d ontology.Domain, into ontology.Slot, v ontology.Value, result error) (bot.Call, error) {
	stored := ontology.Codec[string]{Format: func(item string) string { return item }, Parse: func(item string) (string, error) { return item, nil }}
	if into.Info().Multi {
		handle, err := ontology.BindMulti(d, into.Key().Slot, stored)
		if err != nil {
			return bot.Call{}, err
		}
		return bot.Compute(handle, func(context.Context, bot.Task) ([]string, error) { return v.Items(), result }), nil
	}
	handle, err := ontology.Bind(d, into.Key().Slot, stored)
	if err != nil {
		return bot.Call{}, err
	}
	item, _ := v.One()
	return bot.Compute(handle, func(context.Context, bot.Task) (string, error) { return item, result }), nil
}
