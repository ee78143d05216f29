package inventory

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/parse"
)

// A Reader is a [parse.Reader] that knows the open text which a database has, such as the names of doctors.
// It looks again when a user says words that it does not know.
type Reader struct {
	domain  ontology.Domain
	db      ontology.Database
	opts    parse.Options
	logger  *slog.Logger
	slots   []ontology.Key
	current atomic.Pointer[stock]

	mu   sync.Mutex
	next time.Time // before which it does not look again
}

type stock struct {
	*parse.Reader
	items map[ontology.Key][]string // sorted
}

// NewReader returns a reader for a domain. The database may be nil.
func NewReader(ctx context.Context, d ontology.Domain, db ontology.Database, opts parse.Options, logger *slog.Logger) (*Reader, error) {
	r := &Reader{domain: d, db: db, opts: opts, logger: logger}
	for _, s := range d.Slots() {
		if info := s.Info(); db != nil && info.Kind == ontology.KindText && s.Values() == nil && info.Role.Has(ontology.Constraint) {
			r.slots = append(r.slots, s.Key())
		}
	}
	return r, r.learn(r.items(ctx))
}

func (r *Reader) learn(items map[ontology.Key][]string) error {
	opts := r.opts
	opts.Items = items
	reader, err := parse.New(ontology.Domains{r.domain}, &opts)
	if err == nil {
		r.current.Store(&stock{reader, items})
	}
	return err
}

// Understand implements [dialog.Understander].
func (r *Reader) Understand(ctx context.Context, t dialog.Turn) (dialog.Actions, error) {
	actions, err := r.current.Load().Understand(ctx, t)
	if err == nil && slices.ContainsFunc(actions, r.mayBeNew) && r.refresh(ctx) {
		return r.current.Load().Understand(ctx, t)
	}
	return actions, err
}

// mayBeNew reports whether an action has unread words, or an item that the database did not have.
func (r *Reader) mayBeNew(a dialog.Action) bool {
	return a.Act() == dialog.ActUnread || slices.ContainsFunc(a.Args(), func(arg dialog.Arg) bool {
		item, single := arg.Value.One()
		_, known := slices.BinarySearch(r.current.Load().items[arg.Key], item)
		return single && !known && slices.Contains(r.slots, arg.Key)
	})
}

// refresh reports whether the items have changed. It takes at most a hundredth of the time, and holds up no other turn.
func (r *Reader) refresh(ctx context.Context) (changed bool) {
	if len(r.slots) == 0 || !r.mu.TryLock() {
		return false
	}
	defer r.mu.Unlock()
	start := time.Now()
	if start.Before(r.next) {
		return false
	}
	defer func() { r.next = start.Add(max(100*time.Since(start), time.Second)) }()
	items := r.items(ctx)
	return items != nil && !maps.EqualFunc(items, r.current.Load().items, slices.Equal) && r.learn(items) == nil
}

// items returns nil if there are none to be had.
func (r *Reader) items(ctx context.Context) map[ontology.Key][]string {
	if len(r.slots) == 0 {
		return nil
	}
	rows, err := lookup(ctx, r.db, nil)
	if err != nil {
		r.logger.WarnContext(ctx, "the inventory's values could not be read", "error", err)
		return nil
	}
	items := map[ontology.Key][]string{}
	for _, key := range r.slots {
		var all []string
		for _, row := range rows {
			all = append(all, row.Values[key.Slot].Items()...)
		}
		slices.Sort(all)
		items[key] = slices.Compact(all)
	}
	return items
}
