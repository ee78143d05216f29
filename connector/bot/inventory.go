package bot

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/dialogkit/dialogkit/connector/internal/hear"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/guard"
	"github.com/dialogkit/dialogkit/ontology"
)

// An inventory keeps the bot's ear up to date with the open text that the database has, such as
// the names of doctors. It looks again when a user says words that it does not know.
type inventory struct {
	bot   *Bot
	slots []string
	ear   atomic.Pointer[hear.Ear]
	items atomic.Pointer[map[string][]string] // sorted, by slot

	mu   sync.Mutex
	next time.Time
}

const mostInventoryRows = 100_000

func (v *inventory) open(ctx context.Context, b *Bot) {
	v.bot = b
	v.ear.Store(b.opts.Model.ear)
	v.items.Store(&map[string][]string{})
	for _, s := range b.domain.Slots() {
		if info := s.Info(); b.opts.Database != nil && info.Kind == ontology.KindText && s.Values() == nil && info.Role.Has(ontology.Constraint) {
			v.slots = append(v.slots, s.Key().Slot)
		}
	}
	v.refresh(ctx)
	v.next = time.Time{}
}

// lacks reports whether an action gives an item that the database did not have.
func (v *inventory) lacks(a dialog.Action) bool {
	return slices.ContainsFunc(a.Args(), func(arg dialog.Arg) bool {
		item, single := arg.Value.One()
		_, known := slices.BinarySearch((*v.items.Load())[arg.Key.Slot], item)
		return single && !known && slices.Contains(v.slots, arg.Key.Slot)
	})
}

// refresh reports whether the items have changed. It takes at most a hundredth of the time, and holds up no other turn.
func (v *inventory) refresh(ctx context.Context) (changed bool) {
	if len(v.slots) == 0 || !v.mu.TryLock() {
		return false
	}
	defer v.mu.Unlock()
	start := time.Now()
	if start.Before(v.next) {
		return false
	}
	defer func() { v.next = start.Add(max(100*time.Since(start), time.Second)) }()
	rows, err := guard.Call(func() ([]ontology.Row, error) {
		return v.bot.opts.Database.Lookup(ctx, ontology.Query{Limit: mostInventoryRows})
	})
	if err != nil {
		v.bot.opts.Logger.WarnContext(ctx, "the inventory's values could not be read", "error", err)
		return false
	}
	items := map[string][]string{}
	for _, name := range v.slots {
		var all []string
		for _, row := range rows {
			all = append(all, row.Values[name].Items()...)
		}
		slices.Sort(all)
		items[name] = slices.Compact(all)
	}
	if changed = !maps.EqualFunc(items, *v.items.Load(), slices.Equal); changed {
		v.ear.Store(v.bot.opts.Model.ear.WithValues(items))
		v.items.Store(&items)
	}
	return changed
}
