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
	// Key is the same for every try at this task, even one with other values after a crash.
	// Store it with the result in one transaction, and for a key that you have seen return that result.
	Key    string
	Intent string
	User   string
	Lang   string       // in which to word the result
	Row    ontology.Row // the item chosen; zero if the intent has no search
}

// A Result is what a handler has to tell.
type Result struct {
	// Text is said to the user as it is. The default says that the task is done.
	Text string
	// Remember gives slots values for later tasks, such as the reference of a new booking; see [dialog.Inform].
	Remember dialog.Actions
}

// A Handler carries out a task. It may return a [Refusal]. After any other error the bot tells the user
// that it does not know the outcome, and offers to try again with the same key. Calls may overlap.
type Handler func(ctx context.Context, t Task) (Result, error)

// A Refusal is a handler's or a validator's no. The bot tells the reason, and asks for the slot again.
type Refusal struct {
	// Slot is the slot to reopen. A handler that names none ends the task.
	Slot   ontology.Slot
	Reason string // said to the user as it is
}

func (r *Refusal) Error() string { return "refused: " + r.Reason }

// A Field copies a task's value into a T.
type Field[T any] struct{ fill func(Task, *T) error }

// Into returns the field that puts a slot's value where at points. A slot without a value leaves it zero.
// A range is refused, so that the bot asks for an exact value, unless the handle is from [ontology.Ranges].
func Into[T, V any](s ontology.Typed[V], at func(*T) *V) Field[T] {
	return Field[T]{func(t Task, into *T) error {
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
	check func(context.Context, Task) error
}

// Validate returns a validator that gives f each value of s, but for don't-care and ranges, along with the
// task so far, which has no key. To turn the value down f returns a [Refusal]. It must have no side effects.
func Validate[V any](s ontology.Typed[V], f func(ctx context.Context, t Task, v V) error) Validator {
	return Validator{s.Key(), func(ctx context.Context, t Task) error {
		switch v, status := dialog.Get(t, s); status {
		case dialog.Filled:
			return f(ctx, t, v)
		case dialog.Invalid:
			return fmt.Errorf("the validator's handle does not fit the slot %s", s.Key())
		default:
			return nil
		}
	}}
}
