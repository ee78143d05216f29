package desk

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/connector/bottest"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/ontology"
)

// A ledger has what the handlers have done. A service keeps this in its database.
type ledger struct {
	mu      sync.Mutex
	results map[string]bot.Result     // by the task's key
	written map[string]bool           // by the task's key: the journal has it
	tasks   map[string][]bottest.Task // by user
}

func newLedger() *ledger {
	return &ledger{results: map[string]bot.Result{}, written: map[string]bool{}, tasks: map[string][]bottest.Task{}}
}

// Ledger returns what the bot's handlers have done for a user.
func (d Desk) Ledger(_ context.Context, user string) ([]bottest.Task, error) {
	d.ledger.mu.Lock()
	defer d.ledger.mu.Unlock()
	return d.ledger.tasks[user], nil
}

// once gives a key that it has seen the same result again, and writes each task down one time.
func (d Desk) once(do bot.Handler) bot.Handler {
	l := d.ledger
	return func(ctx context.Context, t bot.Task) (result bot.Result, err error) {
		l.mu.Lock()
		defer l.mu.Unlock()
		result, seen := l.results[t.Key]
		if !seen {
			if result, err = do(ctx, t); err != nil {
				return result, err
			}
			l.results[t.Key] = result
			l.tasks[t.User] = append(l.tasks[t.User], bottest.Task{Intent: t.Intent, Row: t.Row.ID, Values: t.Frame, Lines: t.Lines})
		}
		if d.Journal == nil || l.written[t.Key] {
			return result, nil
		}
		if err := cli.JSON(d.Journal, d.entryOf(t)); err != nil {
			return result, fmt.Errorf("write the ledger: %w", err)
		}
		l.written[t.Key] = true
		return result, nil
	}
}

// An entry is a line of the journal.
type entry struct {
	User   string `json:"user"`
	Intent string `json:"intent"`
	Row    string `json:"row,omitempty"`
	Values values `json:"values"`
}

// values are by the name of a slot or a list. Their types are the domain's, and so not known here.
type values map[string]any

// entryOf leaves out what calls have computed. A handler never gets a secret.
func (d Desk) entryOf(t bot.Task) entry {
	e := entry{t.User, t.Intent, t.Row.ID, d.valuesOf(t.Frame)}
	var lines []values
	for _, line := range t.Lines {
		lines = append(lines, d.valuesOf(line))
	}
	for step := range d.stepsOf(t.Intent).AllSteps() {
		switch {
		case step.Kind == ontology.StepEach:
			e.Values[step.Name] = lines
		case step.Kind == ontology.StepCall && len(step.Slots) > 0:
			delete(e.Values, step.Slots[0])
		}
	}
	return e
}

// stepsOf returns an intent that has the steps of its sub-tasks too.
func (d Desk) stepsOf(name string) (all ontology.Intent) {
	for _, intent := range d.Domain.Info().Intents {
		for step := range intent.AllSteps() {
			switch {
			case intent.Name != name:
			case step.Kind == ontology.StepRun:
				all.Steps = append(all.Steps, d.stepsOf(step.Name).Steps...)
			default:
				all.Steps = append(all.Steps, step)
			}
		}
	}
	return all
}

func (d Desk) valuesOf(f dialog.Frame) values {
	all := values{}
	for _, s := range d.Domain.Slots() {
		v, info, name := f.Value(s.Key()), s.Info(), s.Key().Slot
		item, isOne := v.One()
		isLiteral := info.Kind == ontology.KindInteger || info.Kind == ontology.KindNumber || info.Kind == ontology.KindBool
		switch {
		case len(v.Items()) == 0:
		case info.Multi || !isOne:
			all[name] = v.Items()
		case isLiteral && !v.IsRange():
			all[name] = json.RawMessage(item)
		default:
			all[name] = item
		}
	}
	return all
}
