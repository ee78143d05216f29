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

	table []place // open-addressed; its length is a power of two
	seed  maphash.Seed
}

// A place of the hash table is free if its code is 0. The hash spares most looks at the text.
type place struct{ hash, code uint32 }

// Set gives a row its text, and reports whether no row had that text yet. Rows are set in order.
func (c *Column) Set(row int, text string) (isNew bool) {
	if text == "" {
		return false
	}
	before := len(c.ends)
	for len(c.codes) < row {
		c.codes = append(c.codes, 0)
	}
	c.codes = append(c.codes, c.add(text))
	return len(c.ends) > before
}

func (c *Column) add(text string) uint32 {
	if len(c.ends) >= len(c.table)*3/4 {
		c.grow()
	}
	p, hash := c.find(text)
	if p.code == 0 {
		c.text.WriteString(text)
		c.ends = append(c.ends, c.text.Len())
		*p = place{hash, uint32(len(c.ends))}
	}
	return p.code
}

func (c *Column) find(text string) (_ *place, hash uint32) {
	hash = uint32(maphash.String(c.seed, text))
	for at := hash; ; at++ {
		p := &c.table[at&uint32(len(c.table)-1)]
		if p.code == 0 || p.hash == hash && c.Text(int(p.code)) == text {
			return p, hash
		}
	}
}

func (c *Column) grow() {
	if c.table == nil {
		c.seed = maphash.MakeSeed()
	}
	table := make([]place, max(8, 2*len(c.table)))
	mask := uint32(len(table) - 1)
	for _, p := range c.table {
		if p.code == 0 {
			continue
		}
		at := p.hash
		for table[at&mask].code != 0 {
			at++
		}
		table[at&mask] = p
	}
	c.table = table
}

// Has reports whether a row has a text that is not empty.
func (c *Column) Has(text string) bool {
	if c.table == nil {
		return false
	}
	p, _ := c.find(text)
	return p.code != 0
}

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
