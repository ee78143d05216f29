package pipeline

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/internal/graph"
)

// A Role says when a service runs.
type Role string

// The roles. Each fallback runs at most once a turn, and has no dependencies.
const (
	InGraph    Role = ""            // after the services that it depends on
	LastChance Role = "last_chance" // if the turn would end without an answer, or no end of the graph succeeded
	Timeout    Role = "timeout"     // at the turn's deadline
)

// A Service is a part of a pipeline. Make one with [NewService].
type Service struct {
	// Group and Label make up its name. The label alone names its annotations and hypotheses, and is what
	// a selector answers.
	Group, Label string
	Role         Role
	// Previous are the names of the services or groups that it waits for. It runs once all have ended, if
	// any of them succeeded. Required are more of those, whose failure skips it.
	Previous, Required []string

	window int
	// tasks returns the calls to make.
	tasks func(context.Context, *chat.Dialog) ([]task, error)

	afterCommit bool
	redact      func(context.Context, *chat.Dialog) (*Redaction, error)
}

type task func(context.Context) (Change, error)

// NewService returns a service that formats the dialog as tasks, calls c with each of them at once,
// and applies the effect of each reply. Its name is a label, or group.label.
func NewService[In, Out any](name string, f Formatter[In], c connector.Connector[In, Out], effect Effect[Out]) Service {
	s := Service{Label: name, window: f.Window}
	if group, label, grouped := strings.Cut(name, "."); grouped {
		s.Group, s.Label = group, label
	}
	if f.Tasks == nil || c == nil || effect == nil {
		return s // New reports it
	}
	s.tasks = func(ctx context.Context, d *chat.Dialog) ([]task, error) {
		ins, err := f.Tasks(ctx, d.Window(f.Window))
		if err != nil {
			return nil, fmt.Errorf("dialog formatter: %w", err)
		}
		tasks := make([]task, len(ins))
		for i, in := range ins {
			tasks[i] = func(ctx context.Context) (Change, error) {
				out, err := c.Call(ctx, in)
				if err != nil {
					return Change{}, err
				}
				return effect(out)
			}
		}
		return tasks, nil
	}
	return s
}

// Name returns group.label, or the label of a service outside any group.
func (s Service) Name() string { return graph.Name(s.Group, s.Label) }

// After returns s with more names in Previous.
func (s Service) After(names ...string) Service {
	s.Previous = slices.Concat(s.Previous, names)
	return s
}

// Requiring returns s with more names in Required.
func (s Service) Requiring(names ...string) Service {
	s.Required = slices.Concat(s.Required, names)
	return s
}

// As returns s with another role.
func (s Service) As(role Role) Service {
	s.Role = role
	return s
}

// Fallback returns a service in that role that answers with a fixed text, unless the turn has an answer.
func Fallback(role Role, text string) Service {
	return NewService(string(role)+"_service", Window(0), connector.PredefinedText(text, nil), AddLastChance).As(role)
}

// A Formatter makes a service's tasks from the dialog.
type Formatter[In any] struct {
	// Window is how many earlier turns it needs, or [All]. A turn loads only as many as its services need,
	// so its cost does not grow with the dialog unless one of them takes all.
	Window int
	// Tasks is given the dialog as it is when the service starts, which has a Message. A service without
	// tasks succeeds.
	Tasks func(context.Context, *chat.Dialog) ([]In, error)
}

// All is the window of a whole dialog.
const All = -1

// Format returns a formatter that makes one task.
func Format[In any](window int, f func(*chat.Dialog) In) Formatter[In] {
	return Formatter[In]{window, func(_ context.Context, d *chat.Dialog) ([]In, error) { return []In{f(d)}, nil }}
}

// Window is the formatter whose task is the dialog, with its last turns.
func Window(turns int) Formatter[*chat.Dialog] {
	return Format(turns, func(d *chat.Dialog) *chat.Dialog { return d })
}

// LastText is the formatter whose task is the text of the message, or of the answer once there is one.
func LastText() Formatter[string] { return Format(0, (*chat.Dialog).LastText) }

// EachHypothesis is the formatter that makes a task of each hypothesis, for [AddHypothesisAnnotation].
func EachHypothesis() Formatter[chat.Hypothesis] {
	return Formatter[chat.Hypothesis]{0, func(_ context.Context, d *chat.Dialog) ([]chat.Hypothesis, error) { return d.Message.Hypotheses, nil }}
}
