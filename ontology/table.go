package ontology

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sort"
)

// A Table is an indexed [Database] in memory. It never changes, and is safe for concurrent use.
type Table struct {
	domain Domain
	rows   []Row
	// By constraint slot, in the order of the items and then of the rows.
	index map[string][]posting
}

type posting struct {
	item string
	row  int
}

var _ Database = (*Table)(nil)

// NewTable checks rows against their domain, copies them, and indexes them.
func NewTable(d Domain, rows []Row) (*Table, error) {
	if err := (Domains{d}).Check(); err != nil {
		return nil, err
	}
	t, ids := &Table{d, make([]Row, len(rows)), map[string][]posting{}}, make(map[string]bool, len(rows))
	for i, row := range rows {
		if err := checkRow(d, row, ids); err != nil {
			return nil, fmt.Errorf("row %d: %w", i+1, err)
		}
		t.rows[i] = Row{row.ID, maps.Clone(row.Values)}
	}
	for _, s := range d.Slots() {
		if !s.Info().Role.Has(Constraint) {
			continue
		}
		postings, kind := make([]posting, 0, len(rows)), s.Info().Kind
		for i, row := range rows {
			for _, item := range row.Values[slotName(s)].Items() {
				postings = append(postings, posting{item, i})
			}
		}
		slices.SortStableFunc(postings, func(a, b posting) int { return kind.compare(a.item, b.item) })
		t.index[slotName(s)] = postings
	}
	return t, nil
}

func checkRow(d Domain, row Row, ids map[string]bool) error {
	switch {
	case row.ID == "":
		return errors.New("the id is empty")
	case ids[row.ID]:
		return fmt.Errorf("the id %q is given twice", row.ID)
	}
	ids[row.ID] = true
	for _, name := range slices.Sorted(maps.Keys(row.Values)) {
		s, err := Domains{d}.Slot(Key{d.Name(), name})
		if err != nil {
			return err
		}
		if v := row.Values[name]; v.IsDontCare() || v.IsRange() && s.Info().Kind.Ordered() {
			return fmt.Errorf("slot %s: a row has items, and not %s", s.Key(), v)
		} else if err := s.Check(v); err != nil {
			return err
		}
	}
	return nil
}

// Lookup implements [Database]. It returns rows in the table's order, and reads only those that
// meet the narrowest constraint. An unknown slot, or a value that its slot refuses, is an error.
func (t *Table) Lookup(ctx context.Context, q Query) ([]Row, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	type condition struct {
		slot Slot
		want Value
	}
	var narrowest []posting
	conditions, narrowed := make([]condition, 0, 8), false
	for name, want := range q.Constraints {
		s, err := Domains{t.domain}.Slot(Key{t.domain.Name(), name})
		if err == nil {
			err = s.Check(want)
		}
		if err != nil {
			return nil, err
		}
		conditions = append(conditions, condition{s, want})
		if found, ok := t.postings(s, want); ok && (!narrowed || len(found) < len(narrowest)) {
			narrowest, narrowed = found, true
		}
	}
	places, count := rowsOf(narrowest), len(t.rows)
	if narrowed {
		count = len(places)
	}
	var rows []Row
	for i := 0; i < count && (q.Limit <= 0 || len(rows) < q.Limit); i++ {
		row := t.rows[i]
		if narrowed {
			row = t.rows[places[i]]
		}
		if !slices.ContainsFunc(conditions, func(c condition) bool { return !Fits(c.slot, row.Values[slotName(c.slot)], c.want) }) {
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// postings returns the stretch of the index that holds all rows which may meet a constraint.
func (t *Table) postings(s Slot, want Value) (found []posting, ok bool) {
	all, indexed := t.index[slotName(s)]
	if !indexed || want.IsUnset() || want.IsDontCare() || want == Of() {
		return nil, false
	}
	kind := s.Info().Kind
	if !kind.Ordered() || !want.IsRange() {
		item, single := want.One()
		if !single {
			item = want.Items()[0]
		}
		from := sort.Search(len(all), func(i int) bool { return kind.compare(all[i].item, item) >= 0 })
		all = all[from:]
		return all[:sort.Search(len(all), func(i int) bool { return all[i].item != item })], true
	}
	r, _ := parseRange(want) // Check has passed it
	from := sort.Search(len(all), func(i int) bool { return Range[string]{Min: r.Min}.Contains(all[i].item, kind.compare) })
	to := sort.Search(len(all), func(i int) bool { return !Range[string]{Max: r.Max}.Contains(all[i].item, kind.compare) })
	return all[from:max(from, to)], true
}

func rowsOf(postings []posting) []int {
	rows := mapped(postings, func(p posting) int { return p.row })
	slices.Sort(rows)
	return slices.Compact(rows)
}
