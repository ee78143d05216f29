package ontology

import (
	"errors"
	"fmt"
	"iter"

	"github.com/dialogkit/dialogkit/internal/text/suggest"
)

// A Domain is a subject of dialog, such as restaurants. Its methods may be called
// concurrently, and callers do not change what they return.
type Domain interface {
	Name() string
	// Slots lists the slots in their declared order. Each key has the domain's name.
	Slots() []Slot
	Slot(name string) (Slot, bool)
	Info() DomainInfo
}

// DomainInfo describes a domain.
type DomainInfo struct {
	Description string
	Intents     []Intent
	Greeting    map[string]string // by language
	// Lang is the language of the names and values themselves; "" is English. In any other,
	// a [Wording] translates them, and they are said only if it does not.
	Lang string
	// Templates replace, by language, the sentences that package nlg has for any domain.
	Templates map[string]Templates
	// Rows is the size of a database made by [DrawTable]; 0 is 100.
	Rows int
	// Answers are what a bot replies to common questions.
	Answers []Answer
}

// An Answer is a fixed reply, such as the opening hours.
type Answer struct {
	Name      string
	Questions map[string][]string // by language: how a user asks for it
	Text      map[string]string   // by language
}

// An Intent is something that a user can want done.
type Intent struct {
	Name        string
	Description string
	Required    []string            // names of the slots that it needs
	Optional    []string            // names of the slots that it can use
	Phrases     map[string][]string // by language: how a user asks for it, such as "book a table"
	// Defaults are, by name, what optional slots stand at until the user says otherwise.
	Defaults map[string]string
	// Transactional says that it changes something, as a booking does, and is no mere search.
	Transactional bool
	// Steps say how a bot leads the task. With them, Required, Optional and Transactional are worked out
	// from them. Without, the bot asks for what is required, and reads a transactional task back.
	Steps []Step
}

// Domains are the domains in play at once. Their names differ.
type Domains []Domain

// Domain returns the domain of that name, or an error that offers the nearest.
func (ds Domains) Domain(name string) (Domain, error) {
	for _, d := range ds {
		if d.Name() == name {
			return d, nil
		}
	}
	return nil, suggest.Unknown("domain", name, mapped(ds, Domain.Name))
}

// Slot returns the slot with that key, or an error that offers the nearest.
func (ds Domains) Slot(key Key) (Slot, error) {
	d, err := ds.Domain(key.Domain)
	if err != nil {
		return nil, err
	}
	if s, ok := d.Slot(key.Slot); ok {
		return s, nil
	}
	return nil, fmt.Errorf("domain %s: %w", d.Name(), suggest.Unknown("slot", key.Slot, mapped(d.Slots(), slotName)))
}

// Slots yields every slot of every domain, in their declared order.
func (ds Domains) Slots() iter.Seq[Slot] {
	return func(yield func(Slot) bool) {
		for _, d := range ds {
			for _, s := range d.Slots() {
				if !yield(s) {
					return
				}
			}
		}
	}
}

// Check says what is wrong with ds. It holds a custom Domain to the rules that
// [Builder.Build] and [Read] apply.
func (ds Domains) Check() error {
	if len(ds) == 0 {
		return errors.New("there is no domain")
	}
	var faults []error
	seen := map[string]bool{}
	for i, d := range ds {
		if d == nil {
			return fmt.Errorf("domain number %d is nil", i+1)
		}
		if seen[d.Name()] {
			faults = append(faults, fmt.Errorf("two domains are named %q", d.Name()))
		}
		seen[d.Name()] = true
		for _, fault := range domainFaults(d) {
			faults = append(faults, fmt.Errorf("domain %q: %w", d.Name(), fault))
		}
	}
	return errors.Join(faults...)
}

// built is the ready-made Domain.
type built struct {
	name   string
	info   DomainInfo
	slots  []Slot
	byName map[string]Slot
}

func (d *built) Name() string     { return d.name }
func (d *built) Slots() []Slot    { return d.slots }
func (d *built) Info() DomainInfo { return d.info }

func (d *built) Slot(name string) (Slot, bool) {
	s, ok := d.byName[name]
	return s, ok
}

func slotName(s Slot) string { return s.Key().Slot }

func mapped[T, U any](items []T, f func(T) U) []U {
	out := make([]U, len(items))
	for i, item := range items {
		out[i] = f(item)
	}
	return out
}
