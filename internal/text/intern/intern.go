// Package intern holds many short texts in little memory: each distinct one once, and without
// a pointer of its own. A map of strings takes several times as much.
package intern

import (
	"hash/maphash"
	"strings"
)

// A Column is a list of texts, by row. The distinct ones have codes, in the order in which they
// first came, and the empty text has the code 0. The zero Column has the empty text in every row.
// Once filled it is safe for concurrent use.
type Column struct {
	codes []uint32 // by row, up to the last that is not empty
	text  strings.Builder
	ends  []int // of each code's text, from code 1

	// An open-addressed hash table of the codes. Its length is a power of two, and 0 is a free place.
	table []uint32
	seed  maphash.Seed
}

// Set gives a row its text, and reports whether no row had that text yet. Rows are set in order.
func (c *Column) Set(row int, text string) (isNew bool) {
	if text == "" {
		return false
	}
	before := len(c.ends)
	c.codes = append(append(c.codes, make([]uint32, row-len(c.codes))...), c.add(text))
	return len(c.ends) > before
}

func (c *Column) add(text string) uint32 {
	if len(c.ends) >= len(c.table)*3/4 {
		c.grow()
	}
	place := c.find(text)
	if *place == 0 {
		c.text.WriteString(text)
		c.ends = append(c.ends, c.text.Len())
		*place = uint32(len(c.ends))
	}
	return *place
}

func (c *Column) find(text string) *uint32 {
	for at := maphash.String(c.seed, text); ; at++ {
		place := &c.table[at&uint64(len(c.table)-1)]
		if *place == 0 || c.Text(int(*place)) == text {
			return place
		}
	}
}

func (c *Column) grow() {
	c.table, c.seed = make([]uint32, max(8, 2*len(c.table))), maphash.MakeSeed()
	mask := uint64(len(c.table) - 1)
	for code := 1; code < c.Codes(); code++ {
		at := maphash.String(c.seed, c.Text(code))
		for c.table[at&mask] != 0 {
			at++
		}
		c.table[at&mask] = uint32(code)
	}
}

// Has reports whether a row has a text that is not empty.
func (c *Column) Has(text string) bool { return c.table != nil && *c.find(text) != 0 }

// Codes returns the number of distinct texts, the empty one among them.
func (c *Column) Codes() int { return len(c.ends) + 1 }

// Code returns the code of a row's text.
func (c *Column) Code(row int) int {
	if row >= len(c.codes) {
		return 0
	}
	return int(c.codes[row])
}

// Text returns the text that has a code.
func (c *Column) Text(code int) string {
	switch code {
	case 0:
		return ""
	case 1:
		return c.text.String()[:c.ends[0]]
	}
	return c.text.String()[c.ends[code-2]:c.ends[code-1]]
}

// At returns the text of a row.
func (c *Column) At(row int) string { return c.Text(c.Code(row)) }

// Convert returns a column of the given rows alone, with each text but the empty one converted.
// It calls convert once for a distinct text. With an error comes the row in which it arose.
func (c *Column) Convert(rows []uint32, convert func(string) (string, error)) (to *Column, row int, err error) {
	to = &Column{codes: make([]uint32, len(rows))}
	known := make([]uint32, c.Codes()) // one more than the new code
	known[0] = 1
	for i, row := range rows {
		code := c.Code(int(row))
		if known[code] == 0 {
			text, err := convert(c.Text(code))
			if err != nil {
				return nil, int(row), err
			}
			if known[code] = 1; text != "" {
				known[code] += to.add(text)
			}
		}
		to.codes[i] = known[code] - 1
	}
	return to, 0, nil
}
