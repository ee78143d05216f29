package bot

import (
	"context"
	"fmt"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// A Task is what a user has asked to be done. Read its values with [dialog.Get]. Where an item was
// chosen they are the item's: 15:30, for a user who said "after 3".
type Task struct {
	dialog.Frame
	// Lines are those of the task's list, such as the items of an order. Read them with [dialog.Get] too.
	Lines []dialog.Frame
	// Key is the same for every try at this task, also after a crash, and never comes with other values.
	// Store it with the result in one transaction, and for a key that you have seen return that result.
	// A call or a validator gets none.
	Key    string
	Intent string
	User   string
	Lang   string       // in which to word the result
	Row    ontology.Row // the item chosen; zero if the intent has no search

	domain ontology.Domain
}

// A Result is what a handler has to tell.
type Result struct {
	// Text is said to the user as it is. The default says that the task is done.
	Text string
	// Remember gives slots values for later tasks, such as the reference of a new booking; see [dialog.Inform].
	Remember dialog.Actions
	Next     string // an intent to go on with
	HandOff  bool   // a person is to take over
}

// A Handler carries out a task. It may return a [Refusal], which says that nothing was done. After any other error
// the bot tells the user that it does not know the outcome, and offers to try again with the same key and values.
// Calls may overlap.
type Handler func(ctx context.Context, t Task) (Result, error)

// A Refusal is the no of a handler, a call or a validator. The bot tells the reason, and asks for the slot again.
type Refusal struct {
	// Slot is the slot to reopen. A handler or a call that names none ends the task.
	Slot    ontology.Slot
	Reason  string // said to the user as it is
	HandOff bool   // ends the task, and has a person take over

	fault error // of the program, for its log
}

func (r *Refusal) Error() string { return "refused: " + r.Reason }

// A Call serves a step that only reads. It sees the task so far, and runs again whenever one of its values changes,
// and at the yes. It may return a [Refusal], and must have no side effects. Make one with [Compute] or [Check].
type Call struct {
	into ontology.Key
	run  func(context.Context, Task) (ontology.Value, error)
}

// Compute returns a call whose result fills a slot, such as a price or a user's own list of payees.
func Compute[T any](into ontology.Typed[T], f func(ctx context.Context, t Task) (T, error)) Call {
	return Call{into.Key(), func(ctx context.Context, t Task) (ontology.Value, error) {
		v, err := f(ctx, t)
		if err != nil {
			return ontology.Value{}, err
		}
		return into.Encode(v), into.Check(into.Encode(v))
	}}
}

// Check returns a call that has no result, and passes or refuses the task. One that checks a secret finds it in
// the task, runs once each time that it is given, and may count the tries.
func Check(f func(ctx context.Context, t Task) error) Call {
	return Call{run: func(ctx context.Context, t Task) (ontology.Value, error) { return ontology.Value{}, f(ctx, t) }}
}

// A Field copies a task's value into a T.
type Field[T any] struct{ fill func(Task, *T) error }

// Into returns the field that puts a slot's value where at points. A slot without a value leaves it zero.
// A range is refused, so that the bot asks for an exact value, unless the handle is from [ontology.Ranges].
// A handle of another domain ends the task, with a fault.
func Into[T, V any](s ontology.Typed[V], at func(*T) *V) Field[T] {
	return Field[T]{func(t Task, into *T) error {
		if t.domain != nil {
			if _, err := (ontology.Domains{t.domain}).Slot(s.Key()); err != nil {
				return &Refusal{fault: fmt.Errorf("a field of the handler: %w", err)}
			}
		}
		switch v, status := dialog.Get(t, s); status {
		case dialog.Filled:
			*at(into) = v
		case dialog.Ranged, dialog.Invalid:
			return &Refusal{Slot: s}
		default:
		}
		return nil
	}}
}

// Typed returns a handler that gives f the task's values as a struct of your own.
func Typed[T any](f func(ctx context.Context, t Task, values T) (Result, error), fields ...Field[T]) Handler {
	return func(ctx context.Context, t Task) (Result, error) {
		var values T
		for _, field := range fields {
			if err := field.fill(t, &values); err != nil {
				return Result{}, err
			}
		}
		return f(ctx, t, values)
	}
}

// A Validator checks the values of one slot. Make one with [Validate].
type Validator struct {
	key   ontology.Key
	check func(ctx context.Context, t Task, values dialog.Frame) error
}

// Validate returns a validator that gives f each value of s, but for don't-care and ranges, along with the
// task so far, which has no key. To turn the value down f returns a [Refusal]. It must have no side effects.
func Validate[V any](s ontology.Typed[V], f func(ctx context.Context, t Task, v V) error) Validator {
	return Validator{s.Key(), func(ctx context.Context, t Task, values dialog.Frame) error {
		switch v, status := dialog.Get(values, s); status {
		case dialog.Filled:
			return f(ctx, t, v)
		case dialog.Invalid:
			return fmt.Errorf("the validator's handle does not fit the slot %s", s.Key())
		default:
			return nil
		}
	}}
}
