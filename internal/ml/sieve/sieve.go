// Package sieve rules out most absent keys with one bit each, before a costlier lookup.
package sieve

// A Sieve holds hashes. It never denies one that was added, and may admit others.
type Sieve []uint64

// New returns a sieve that admits about one absent hash in 16 once it holds size of them.
func New(size int) Sieve {
	words := 1
	for words*4 < size {
		words *= 2
	}
	return make(Sieve, words)
}

// Add adds a hash.
func (s Sieve) Add(hash uint64) { *s.word(hash) |= 1 << (hash >> 58) }

// Admits reports whether the hash may have been added.
func (s Sieve) Admits(hash uint64) bool { return s.Bit(hash) != 0 }

// Bit is Admits as 1 or 0, for loops that cannot afford a branch.
func (s Sieve) Bit(hash uint64) int { return int(*s.word(hash) >> (hash >> 58) & 1) }

func (s Sieve) word(hash uint64) *uint64 { return &s[hash>>32&uint64(len(s)-1)] }
