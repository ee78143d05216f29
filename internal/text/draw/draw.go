// Package draw makes up text at random, and derives one seed from another.
package draw

import (
	"math/rand/v2"
	"regexp/syntax"
	"strings"
	"time"
)

// Epoch is the present of simulations that are given none, so that they repeat.
func Epoch() time.Time { return time.Date(2027, time.March, 1, 9, 0, 0, 0, time.UTC) }

// Seed returns a seed that depends on all of its arguments, and on nothing else.
func Seed(seed uint64, texts ...string) uint64 {
	for _, text := range texts {
		for i := range len(text) {
			seed = (seed ^ uint64(text[i])) * 1099511628211
		}
		seed = Mix(seed)
	}
	return seed
}

// Mix is a step of SplitMix64: near inputs give unrelated outputs.
func Mix(x uint64) uint64 {
	x += 0x9E3779B97F4A7C15
	x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
	x = (x ^ x>>27) * 0x94D049BB133111EB
	return x ^ x>>31
}

// Pick returns one of items, which must not be empty.
func Pick[T any](r *rand.Rand, items []T) T { return items[r.IntN(len(items))] }

// Name returns a pronounceable word with a capital.
func Name(r *rand.Rand) string {
	var name []byte
	for range 2 + r.IntN(2) {
		name = append(name, Pick(r, []byte("bdfgklmnprstvz")), Pick(r, []byte("aeiou")))
	}
	name[0] -= 'a' - 'A'
	return string(name)
}

// Matching returns text that very likely matches a regular expression. The caller checks.
func Matching(r *rand.Rand, pattern string) string {
	var out strings.Builder
	if parsed, err := syntax.Parse(pattern, syntax.Perl); err == nil {
		write(&out, r, parsed)
	}
	return out.String()
}

func write(out *strings.Builder, r *rand.Rand, re *syntax.Regexp) {
	times := 1
	switch re.Op {
	case syntax.OpLiteral:
		out.WriteString(string(re.Rune))
	case syntax.OpCharClass:
		out.WriteRune(inClass(r, re.Rune))
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		out.WriteRune('a' + r.Int32N(26))
	case syntax.OpAlternate:
		write(out, r, Pick(r, re.Sub))
		return
	case syntax.OpQuest:
		times = r.IntN(2)
	case syntax.OpStar, syntax.OpPlus:
		times = 1 + r.IntN(6)
	case syntax.OpRepeat:
		if times = re.Min + r.IntN(6); re.Max >= 0 {
			times = re.Min + r.IntN(min(re.Max-re.Min, 12)+1)
		}
	default:
	}
	for range times {
		for _, sub := range re.Sub {
			write(out, r, sub)
		}
	}
}

// inClass prefers letters and digits, then other printable ASCII, which people can type.
func inClass(r *rand.Rand, ranges []rune) rune {
	for _, wanted := range [][]rune{{'0', '9', 'A', 'Z', 'a', 'z'}, {' ', '~'}} {
		var fitting []rune
		for own := ranges; len(own) > 0; own = own[2:] {
			for w := wanted; len(w) > 0; w = w[2:] {
				for c := max(own[0], w[0]); c <= min(own[1], w[1]); c++ {
					fitting = append(fitting, c)
				}
			}
		}
		if len(fitting) > 0 {
			return Pick(r, fitting)
		}
	}
	if len(ranges) == 0 {
		return ' '
	}
	at := 2 * r.IntN(len(ranges)/2)
	return ranges[at] + r.Int32N(ranges[at+1]-ranges[at]+1)
}
