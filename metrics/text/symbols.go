package text

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
)

// A span is where a token stands in a text, in bytes.
type span struct{ start, end int }

// A vocabulary turns tokens into numbers, which compare faster than strings. Each token first
// gets a key, which is never 0 and is equal only for equal tokens, and then a small symbol.
type vocabulary struct {
	padded []byte
	long   map[string]uint64 // the keys of the tokens that are too long to be their own
	table  []uint64          // a hash table of the hypothesis's keys
}

// trim bounds the memory of long tokens. It changes their keys, so it is called between segments.
func (v *vocabulary) trim() {
	if v.long == nil || len(v.long) > 4096 {
		v.long = map[string]uint64{}
	}
}

// appendKeys appends the key of each token. That of a short one is its bytes, and then its length.
func (v *vocabulary) appendKeys(keys []uint64, text string, tokens []span) []uint64 {
	const word = 8
	padded := append(append(v.padded[:0], text...), make([]byte, word)...)
	for _, t := range tokens {
		if length := uint64(t.end - t.start); length < word {
			keys = append(keys, binary.LittleEndian.Uint64(padded[t.start:])<<(8*(word-length)&63)|length)
		} else {
			keys = append(keys, v.longKey(text[t.start:t.end]))
		}
	}
	v.padded = padded
	return keys
}

// longKey numbers the long tokens. Their keys have 0 where a short one has its length.
func (v *vocabulary) longKey(token string) uint64 {
	key := v.long[token]
	if key == 0 {
		key = uint64(len(v.long)+1) << 8
		v.long[strings.Clone(token)] = key
	}
	return key
}

// name makes the symbols from the keys. A key's symbol is its place in the table, from 1.
// One that the hypothesis lacks gets a free place, and so matches nothing.
func (v *vocabulary) name(keys [][]uint64, o *overlap) {
	// The table is left mostly empty, since a collision costs more than clearing.
	table, shift := tableFor(v.table, len(keys[0])+min(len(keys[0]), 64))
	for i, own := range keys {
		named := resized(o.symbols[i], len(own))
		for at, key := range own {
			place := spread(key, shift)
			for min(table[place]^key, table[place]) != 0 { // neither this key nor free, in one branch
				place = (place + 1) & uint64(len(table)-1)
			}
			if i == 0 {
				table[place] = key
			}
			named[at] = uint32(place + 1)
		}
		o.symbols[i] = named
	}
	v.table, o.alphabet = table, len(table)+1
}

func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }

// tableFor returns an empty hash table for so many keys, and the shift that spread needs for it.
func tableFor[T any](table []T, keys int) ([]T, int) {
	power := bits.Len(uint(2*keys + 1))
	table = resized(table, 1<<power)
	clear(table)
	return table, 64 - power
}

// spread is a key's first place in a hash table.
func spread(key uint64, shift int) uint64 {
	return (key ^ key>>32) * 0x9E3779B97F4A7C15 >> (shift & 63)
}
