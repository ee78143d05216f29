package ontology

import (
	"context"
	"slices"
)

// A Database holds the items of a domain. [Table] is the ready-made one; a service can
// implement it over its live inventory. Calls may overlap.
type Database interface {
	// Lookup returns the rows that meet all constraints, in a repeatable order.
	// Callers do not change them.
	Lookup(ctx context.Context, q Query) ([]Row, error)
}

// A Query asks for rows.
type Query struct {
	// Constraints are by the slot's name. Each is a value or a range; see [Fits].
	Constraints map[string]Value
	Limit       int // the most rows to return; 0 is all
}

// A Row is an item. Its ID is unique, and is what the system calls the item.
type Row struct {
	ID     string           `json:"id"`
	Values map[string]Value `json:"values"` // by the slot's name; absent if not known
}

// Fits reports whether a row's value of a slot meets a constraint. Unset and don't-care are met
// by anything, a range by any item within it, and items by a value that has them all.
func Fits(s Slot, have, want Value) bool {
	switch {
	case want.IsUnset(), want.IsDontCare(), want == have:
		return true
	case want.IsRange() && s.Info().Kind.Ordered():
		r, err := parseRange(want)
		return err == nil && slices.ContainsFunc(have.Items(), func(item string) bool { return r.Contains(item, s.Info().Kind.compare) })
	case have.form == single && want.form == single:
		return false
	}
	held := have.Items()
	return !slices.ContainsFunc(want.Items(), func(item string) bool { return !slices.Contains(held, item) })
}

// isStored reports whether a database has a column for the slot.
func isStored(s Slot) bool { return s.Info().Role.Has(Constraint | Requestable) }
