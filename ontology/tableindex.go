package ontology

import (
	"slices"
	"sort"

	"github.com/dialogkit/dialogkit/internal/text/intern"
)

// An index finds the rows of a column that have an item, or one within a range.
type index struct {
	kind     Kind
	postings []posting // in the order of the items
	// The rows, by the code of their value and then in order; and where each code's rows start.
	rows, starts []uint32
}

// A posting says that the value with a code has an item.
type posting struct {
	item string
	code int
}

func newIndex(column *intern.Column, size int, kind Kind) *index {
	codes := column.Codes()
	x := &index{kind, make([]posting, 0, codes), make([]uint32, size), make([]uint32, codes+1)}
	for code := range codes {
		for _, item := range unpack(column.Text(code)).Items() {
			x.postings = append(x.postings, posting{item, code})
		}
	}
	slices.SortFunc(x.postings, func(a, b posting) int { return kind.compare(a.item, b.item) })
	for row := range size {
		x.starts[column.Code(row)+1]++
	}
	for code := range codes {
		x.starts[code+1] += x.starts[code]
	}
	next := slices.Clone(x.starts)
	for row := range size {
		code := column.Code(row)
		x.rows[next[code]] = uint32(row)
		next[code]++
	}
	return x
}

func (x *index) rowsOf(p posting) []uint32 { return x.rows[x.starts[p.code]:x.starts[p.code+1]] }

// A stretch is a part of an index.
type stretch struct {
	index    *index
	postings []posting
	size     int // no fewer than its rows
}

// find returns a stretch that holds all rows which may meet a constraint. The index may be nil.
func (x *index) find(want Value) (found stretch, ok bool) {
	if x == nil || want.IsUnset() || want.IsDontCare() || want == Of() {
		return found, false
	}
	var r Range[string]
	if x.kind.Ordered() && want.IsRange() {
		r, _ = parseRange(want) // the slot's Check has passed it
	} else if item, single := want.One(); single {
		r = Between(item, item)
	} else {
		r = Between(want.Items()[0], want.Items()[0])
	}
	all := x.postings
	from := sort.Search(len(all), func(i int) bool { return Range[string]{Min: r.Min}.Contains(all[i].item, x.kind.compare) })
	to := sort.Search(len(all), func(i int) bool { return !Range[string]{Max: r.Max}.Contains(all[i].item, x.kind.compare) })
	found = stretch{index: x, postings: all[from:max(from, to)]}
	for _, p := range found.postings {
		found.size += len(x.rowsOf(p))
	}
	return found, true
}

// rows returns the stretch's rows in order. The caller does not change them.
func (s stretch) rows() (rows []uint32) {
	if len(s.postings) == 1 {
		return s.index.rowsOf(s.postings[0])
	}
	for _, p := range s.postings {
		rows = append(rows, s.index.rowsOf(p)...)
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}
