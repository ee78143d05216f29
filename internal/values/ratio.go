package values

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
)

// A ratio is an exact number, in lowest terms. The zero ratio is no number, which is also the result
// of a sum or product that is too large.
type ratio struct{ num, den int64 }

func whole(n int) ratio { return ratio{int64(n), 1} }

func newRatio(num, den int64) ratio {
	if den <= 0 {
		return ratio{}
	}
	a, b := max(num, -num), den
	for b != 0 {
		a, b = b, a%b
	}
	return ratio{num / a, den / a}
}

// decimalRatio returns the number that has these digits before and after its point.
func decimalRatio(before, after string) ratio {
	after = strings.TrimRight(after, "0")
	num, err := strconv.ParseInt("0"+before+after, 10, 63)
	if err != nil || len(after) > 18 {
		return ratio{}
	}
	return newRatio(num, int64(math.Pow10(len(after))))
}

// multiply leaves room to add two of its results.
func multiply(a, b int64) (int64, bool) {
	high, low := bits.Mul64(uint64(max(a, -a)), uint64(max(b, -b)))
	return a * b, high == 0 && low <= math.MaxInt64/2
}

func (r ratio) times(s ratio) ratio {
	num, numFits := multiply(r.num, s.num)
	den, denFits := multiply(r.den, s.den)
	if !numFits || !denFits {
		return ratio{}
	}
	return newRatio(num, den)
}

func (r ratio) over(s ratio) ratio { return r.times(ratio{s.den, s.num}) }

func (r ratio) plus(s ratio) ratio {
	left, leftFits := multiply(r.num, s.den)
	right, rightFits := multiply(s.num, r.den)
	den, denFits := multiply(r.den, s.den)
	if !leftFits || !rightFits || !denFits {
		return ratio{}
	}
	return newRatio(left+right, den)
}

func (r ratio) less(s ratio) bool { return r.plus(ratio{-s.num, s.den}).num < 0 }

func (r ratio) isWhole() bool { return r.den == 1 }

// decimal returns the stored form. A third has none.
func (r ratio) decimal() (string, bool) {
	switch r.den {
	case 0:
		return "", false
	case 1:
		return strconv.FormatInt(r.num, 10), true
	}
	exact := big.NewRat(r.num, r.den)
	places, ok := exact.FloatPrec()
	return exact.FloatString(places), ok
}
