package canon_test

import (
	"math/big"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/internal/text/canon"
)

// A stored spelling is its own, and a number keeps its value.
func FuzzSpellings(f *testing.F) {
	for _, text := range []string{"-01.50e2", "１２", "3:30 p.m.", "14/03/2027", "2027年3月4日", "4 Mar 2027", "Yes", "1 234,5"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		ungrouped := func(text string) (string, error) {
			var column canon.Numbers
			column.Points = true
			column.Observe(text)
			return column.Read(text)
		}
		for _, spell := range []func(string) (string, error){canon.Number, canon.Integer, canon.Bool, canon.Clock, canon.Date, ungrouped} {
			if stored, err := spell(text); err == nil {
				testenv.Equal(t, stored, testenv.Must(spell(stored)))
			}
		}
		if stored, err := canon.Number(text); err == nil {
			got, _ := new(big.Rat).SetString(stored)
			if want, ok := new(big.Rat).SetString(text); ok && want.Cmp(got) != 0 {
				t.Errorf("%q became %s", text, stored)
			}
		}
	})
}
