package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/stream"
	"github.com/dialogkit/dialogkit/ontology"
)

// Parts are what a simulator is made of. Only User and Fillers may be left out.
type Parts struct {
	Domain ontology.Domain
	// Database is read once, whole, for the users' goals, and then answers the system's queries.
	Database  ontology.Database
	System    NewAgent
	User      NewAgent // nil is [Simulator.NewUser]
	Generator dialog.Generator
	Fillers   dialog.Fillers // needed for hesitations and restarts
}

// Options are the settings of [New]. Nil or zero means the default.
type Options struct {
	Complexity Complexity
	Lang       string // the domain's own
	Seed       uint64
	// Now is what "tomorrow" is relative to. The default is 1 March 2027, as in a drawn database.
	Now time.Time
	// MaxTurns, of all speakers, is where the user gives up; 103.
	MaxTurns int
	// Reference keeps those of SimDial's defects that its statistics depend on: the user plays the
	// database, is never heard with full confidence, never wants all facts, and corrects only
	// implicit confirmations.
	Reference bool
}

// A Simulator makes dialogs. It is safe for concurrent use.
type Simulator struct {
	parts Parts
	world *world
}

const (
	defaultMaxTurns = 103
	fewestTurns     = 3
)

// New checks the parts and options, and returns their simulator.
func New(ctx context.Context, parts Parts, opts *Options) (*Simulator, error) {
	o := *cmp.Or(opts, &Options{})
	o.MaxTurns = cmp.Or(o.MaxTurns, defaultMaxTurns)
	if err := cmp.Or(ontology.Domains{parts.Domain}.Check(), o.Complexity.Check(), parts.check(o)); err != nil {
		return nil, err
	}
	w, err := newWorld(ctx, parts.Domain, parts.Database, o)
	if err != nil {
		return nil, fmt.Errorf("domain %s: %w", parts.Domain.Name(), err)
	}
	s := &Simulator{parts, w}
	if parts.User == nil {
		s.parts.User = s.NewUser
	}
	return s, nil
}

func (p Parts) check(o Options) error {
	switch {
	case p.Database == nil:
		return errors.New("Parts.Database is nil")
	case p.System == nil:
		return errors.New("Parts.System is nil")
	case p.Generator == nil:
		return errors.New("Parts.Generator is nil")
	case o.Complexity.Interaction.Hesitation > 0 && len(p.Fillers.Hesitations) == 0:
		return errors.New("interaction.hesitation needs Fillers.Hesitations")
	case o.Complexity.Interaction.SelfRestart > 0 && len(p.Fillers.Restarts) == 0:
		return errors.New("interaction.self_restart needs Fillers.Restarts")
	case o.MaxTurns < fewestTurns:
		return fmt.Errorf("MaxTurns is %d; expected at least %d", o.MaxTurns, fewestTurns)
	}
	return nil
}

// GenerateOptions are the settings of [Simulator.Generate]. Nil or zero means the default.
type GenerateOptions struct {
	First    int                   // the index of the first dialog
	Workers  int                   // all cores
	Progress func(done, total int) // is called on the caller's goroutine
}

// A worker is handed this many dialogs at a time, since one takes only microseconds.
const batchSize = 4

// Generate streams n dialogs, in the order of their indexes. It holds few at a time, and gives the
// same ones on any number of cores.
func (s *Simulator) Generate(ctx context.Context, n int, opts *GenerateOptions) iter.Seq2[dialog.Dialog, error] {
	o := *cmp.Or(opts, &GenerateOptions{})
	starts := func(yield func(int, error) bool) {
		if n < 0 {
			yield(0, fmt.Errorf("the number of dialogs is %d; expected 0 or more", n))
		}
		for start := 0; start < n && yield(start, nil); {
			start += batchSize
		}
	}
	batches := stream.Map(ctx, starts, o.Workers, func(ctx context.Context, start int) (b batch, _ error) {
		b.dialogs = make([]dialog.Dialog, 0, batchSize)
		for i := start; i < min(start+batchSize, n); i++ {
			var d dialog.Dialog
			if d, b.err = s.Dialog(ctx, o.First+i); b.err != nil {
				break
			}
			b.dialogs = append(b.dialogs, d)
		}
		return b, nil //nolint:nilerr // the batch carries it
	})
	return func(yield func(dialog.Dialog, error) bool) {
		done := 0
		for b, err := range batches {
			for _, d := range b.dialogs {
				if !yield(d, nil) {
					return
				}
			}
			if err = cmp.Or(err, b.err); err != nil {
				yield(dialog.Dialog{}, err)
				return
			}
			if done += len(b.dialogs); o.Progress != nil {
				o.Progress(done, n)
			}
		}
	}
}

// A batch keeps the dialogs that came before an error.
type batch struct {
	dialogs []dialog.Dialog
	err     error
}
