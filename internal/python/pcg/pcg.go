// Package pcg draws the numbers of NumPy's default generator, which math/rand's PCG is not.
package pcg

import "math/bits"

// A Source is a PCG64 generator with the XSL-RR output.
type Source struct {
	state, increment wide
	out              uint64 // the last output, whose low half is used first
	hasSpare         bool   // its high half is still unused
}

type wide struct{ high, low uint64 }

func (a wide) plus(b wide) wide {
	low, carry := bits.Add64(a.low, b.low, 0)
	return wide{a.high + b.high + carry, low}
}

func (a wide) times(b wide) wide {
	high, low := bits.Mul64(a.low, b.low)
	return wide{high + a.high*b.low + a.low*b.high, low}
}

// New returns the generator that NumPy makes of a seed.
func New(seed uint64) *Source {
	w := spread(seed)
	s := &Source{increment: wide{w[2]<<1 | w[3]>>63, w[3]<<1 | 1}}
	s.state = s.increment.plus(wide{w[0], w[1]}).next(s.increment)
	return s
}

func fold(v uint32) uint32 { return v ^ v>>16 }

func hasher(running, multiplier uint32) func(uint32) uint32 {
	return func(v uint32) uint32 {
		v ^= running
		running *= multiplier
		return fold(v * running)
	}
}

// spread is NumPy's SeedSequence.
func spread(seed uint64) (words [4]uint64) {
	hash := hasher(0x43b0d7e5, 0x931e8875)
	pool := [4]uint32{hash(uint32(seed)), hash(uint32(seed >> 32)), hash(0), hash(0)}
	for source := range pool {
		for target := range pool {
			if target != source {
				pool[target] = fold(0xca01f9dd*pool[target] - 0x4973f715*hash(pool[source]))
			}
		}
	}
	hash = hasher(0x8b51f9dd, 0x58f38ded)
	for i := range 8 {
		words[i/2] |= uint64(hash(pool[i%4])) << (32 * (i % 2))
	}
	return words
}

func (a wide) next(increment wide) wide {
	return a.times(wide{0x2360ED051FC65DA4, 0x4385DF649FCCF645}).plus(increment)
}

// Fill draws numbers from 0 up to, and without, n.
func (s *Source) Fill(numbers []uint32, n uint32) {
	state, out, hasSpare := s.state, s.out, s.hasSpare // in registers
	biased := -n % n
	for i := 0; i < len(numbers); hasSpare = !hasSpare {
		if hasSpare {
			out >>= 32
		} else {
			state = state.next(s.increment)
			out = bits.RotateLeft64(state.high^state.low, -int(state.high>>58))
		}
		if high, low := bits.Mul32(uint32(out), n); low >= biased {
			numbers[i] = high
			i++
		}
	}
	s.state, s.out, s.hasSpare = state, out, hasSpare
}
