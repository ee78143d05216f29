package flow

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/dialogkit/dialogkit/internal/meaning"
	"github.com/dialogkit/dialogkit/ontology"
)

// Options are the settings of [NewEngine]. Nil or zero means the default.
type Options struct {
	// Searches says that there is a database, so that a task's constraints choose an item.
	Searches bool
	// Handlers are the names that the application has handlers under. That of "" serves any task that needs one.
	Handlers []string
	// Validates has a [Validate] request made whenever a task's values change.
	Validates bool
	// Delegates has a [Decide] request take the place of each task's steps. The repairs and the rules of consent stay.
	Delegates bool
	MaxMisses int // turns in a row that are not understood, before a person takes over; 4
	Expiry    Expiry
}

// Expiry says how long things stand. Zero means the default.
type Expiry struct {
	ReadBack time.Duration // after it a yes gets the task read back again; 15 minutes
	Task     time.Duration // of silence, after which open tasks and any sign-in are forgotten; 12 hours
	HandOff  time.Duration // of silence, after which the bot answers again; 24 hours
}

// An Engine leads the tasks of one domain. It holds no conversation, and is safe for concurrent use.
type Engine struct {
	domain ontology.Domain
	opts   Options
	slots  map[string]slot
	plans  map[string]*plan
	order  []*plan // as the domain lists them

	noReadBack []string // the intents that end in a handler and have no effect
}

type slot struct {
	ontology.Slot
	ontology.SlotInfo
}

// A plan is an intent as the engine leads it. A domain without intents has one plan, named "".
type plan struct {
	ontology.Intent
	steps       []ontology.Step // with those of its sub-tasks in their places
	slots       []string        // that the user can give, but for those of a line
	constraints []string        // that choose an item; none without a search
	list        string
	line        []string
	sources     map[string]string // by slot: the list that it is chosen from
	handled     bool              // a handler ends it
	needed      bool              // another task needs it done first
	isPart      bool              // another task runs its steps
	stepNames   map[*ontology.Step]string
}

func (p *plan) searches() bool { return len(p.constraints) > 0 }

func (p *plan) has(name string) bool {
	return slices.Contains(p.slots, name) || slices.Contains(p.line, name)
}

// lacks reports whether a slot has no value. In declared steps "any" is one only where a search can choose for the user.
func (p *plan) lacks(values Values, name string) bool {
	v := p.valueIn(values, name)
	return v.IsUnset() || v.IsDontCare() && p.Steps != nil && !slices.Contains(p.constraints, name)
}

// resultOf returns the slot that a call fills, or "".
func (p *plan) resultOf(call string) string {
	for s := range (ontology.Intent{Steps: p.steps}).AllSteps() {
		if s.Kind == ontology.StepCall && s.Name == call && len(s.Slots) > 0 {
			return s.Slots[0]
		}
	}
	return ""
}

// stepDecide is the one step of a task that the application's policy leads.
const stepDecide ontology.StepKind = "decide"

// NewEngine returns an engine for a domain. It names each handler that a task needs and opts lack.
func NewEngine(d ontology.Domain, opts *Options) (*Engine, error) {
	if err := (ontology.Domains{d}).Check(); err != nil {
		return nil, err
	}
	e := &Engine{domain: d, opts: *cmp.Or(opts, &Options{}), slots: map[string]slot{}, plans: map[string]*plan{}}
	o := &e.opts
	if o.MaxMisses < 0 || min(o.Expiry.ReadBack, o.Expiry.Task, o.Expiry.HandOff) < 0 {
		return nil, errors.New("the option MaxMisses or Expiry is negative")
	}
	o.MaxMisses = cmp.Or(o.MaxMisses, 4)
	o.Expiry = Expiry{cmp.Or(o.Expiry.ReadBack, 15*time.Minute), cmp.Or(o.Expiry.Task, 12*time.Hour), cmp.Or(o.Expiry.HandOff, 24*time.Hour)}
	for _, s := range d.Slots() {
		e.slots[s.Key().Slot] = slot{s, meaning.Of(d, s)}
	}
	var faults []error
	for _, intent := range e.intents() {
		p := e.newPlan(intent)
		e.plans[p.Name], e.order = p, append(e.order, p)
	}
	for _, p := range e.order {
		if err := e.findHandler(p); err != nil {
			faults = append(faults, fmt.Errorf("intent %q %w", p.Name, err))
		}
		if p.handled && !p.Transactional {
			e.noReadBack = append(e.noReadBack, p.Name)
		}
	}
	return e, errors.Join(faults...)
}

func (e *Engine) intents() []ontology.Intent {
	if intents := e.domain.Info().Intents; len(intents) > 0 {
		return intents
	}
	var only ontology.Intent
	for _, s := range e.domain.Slots() {
		if s.Info().Role.Informable() && !s.Info().Secret {
			only.Required = append(only.Required, s.Key().Slot)
		}
	}
	// With nothing to search and no intent to say otherwise, the values are gathered to be acted on.
	only.Transactional = !e.opts.Searches || !slices.ContainsFunc(only.Required, e.isConstraint)
	return []ontology.Intent{only}
}

func (e *Engine) isConstraint(name string) bool { return e.slots[name].Role.Has(ontology.Constraint) }

func (e *Engine) newPlan(intent ontology.Intent) *plan {
	p := &plan{Intent: intent, steps: e.withSubTasks(intent.Steps), sources: map[string]string{}}
	if intent.Steps == nil {
		p.steps = e.impliedSteps(intent)
	}
	searches := false
	for s := range (ontology.Intent{Steps: p.steps}).AllSteps() {
		switch s.Kind {
		case ontology.StepCollect, ontology.StepOptional:
			for _, name := range s.Slots {
				p.slots, p.sources[name] = appendNew(p.slots, name), s.Source
			}
		case ontology.StepEach:
			p.list, p.line = s.Name, s.Slots
		case ontology.StepSearch:
			searches = true
		default:
		}
	}
	if searches {
		p.constraints = slices.DeleteFunc(slices.Clone(p.slots), func(name string) bool { return !e.isConstraint(name) })
	}
	if e.opts.Delegates {
		p.steps = []ontology.Step{{Kind: stepDecide}}
	}
	p.nameSteps(e.domain.Name())
	return p
}

func (e *Engine) withSubTasks(steps []ontology.Step) (all []ontology.Step) {
	for _, s := range steps {
		if s.Kind != ontology.StepRun {
			s.Then, s.Else = e.withSubTasks(s.Then), e.withSubTasks(s.Else)
			all = append(all, s)
			continue
		}
		intents := e.domain.Info().Intents
		part := intents[slices.IndexFunc(intents, func(i ontology.Intent) bool { return i.Name == s.Name })]
		all = append(all, e.withSubTasks(part.Steps)...)
	}
	return all
}

// impliedSteps put the constraints first, so that nobody gives their name for something that is not to be had.
func (e *Engine) impliedSteps(intent ontology.Intent) []ontology.Step {
	var first, later []ontology.Step
	searches := false
	for i, name := range slices.Concat(intent.Required, intent.Optional) {
		step := ontology.Step{Kind: ontology.StepCollect, Slots: []string{name}}
		if i >= len(intent.Required) {
			step.Kind = ontology.StepOptional
		}
		if e.opts.Searches && e.isConstraint(name) {
			first, searches = append(first, step), true
		} else {
			later = append(later, step)
		}
	}
	var search []ontology.Step
	if searches {
		search = []ontology.Step{{Kind: ontology.StepSearch}}
	}
	if !intent.Transactional {
		return slices.Concat(first, later, search)
	}
	return slices.Concat(first, search, later, []ontology.Step{{Kind: ontology.StepConfirm}, {Kind: ontology.StepDo, Name: intent.Name}})
}

// findHandler decides whether a handler ends a task. One that only searches, or only serves others, needs none.
func (e *Engine) findHandler(p *plan) error {
	has := func(name string) bool { return slices.Contains(e.opts.Handlers, name) }
	for _, other := range e.order {
		for s := range other.AllSteps() {
			p.needed = p.needed || s.Kind == ontology.StepNeeds && s.Name == p.Name
			p.isPart = p.isPart || s.Kind == ontology.StepRun && s.Name == p.Name
		}
	}
	for s := range p.AllSteps() {
		switch {
		case e.opts.Delegates:
			return errors.New("has steps, whose checks a policy of your own would pass by")
		case s.Kind == ontology.StepSearch && !e.opts.Searches:
			return errors.New("has a search, which needs a database")
		case s.Kind == ontology.StepDo && !has(s.Name) && !has(""):
			return fmt.Errorf("needs the handler %q", s.Name)
		}
	}
	optional := !p.Transactional && (p.searches() || p.needed || p.isPart)
	p.handled = !optional || p.Name != "" && has(p.Name)
	if p.handled && !has(p.Name) && !has("") && (p.Steps == nil || !p.Transactional) {
		return errors.New("needs a handler, since it does more than search a database")
	}
	return nil
}

func (e *Engine) key(name string) ontology.Key {
	return ontology.Key{Domain: e.domain.Name(), Slot: name}
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(list, func(own T) bool { return own == item })
}

// put sets an entry of a map that may be nil.
func put[V any](m *map[string]V, key string, v V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = v
}
