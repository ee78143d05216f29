package grid_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode"

	"github.com/dialogkit/dialogkit/internal/file/grid"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func known(name string) bool { return name == "a" || name == "b" }

func read(text string) (*grid.Grid, error) {
	return grid.Read(strings.NewReader(text), grid.Limits{Bytes: 8 << 20, Rows: grid.MaxRows}, known)
}

func TestEmptyCellsCannotFillTheMemory(t *testing.T) {
	var rows []string
	for i := range 10_000 {
		rows = append(rows, fmt.Sprintf(`{"c%d": 1}`, i))
	}
	testenv.Allocates(t, 32<<20, func() {
		_, err := read("[" + strings.Join(rows, ",") + "]")
		testenv.WantError(t, err, "different fields")
	})
	testenv.Allocates(t, 32<<20, func() {
		_, err := read("a,b\n" + strings.Repeat(",", 4<<20))
		testenv.WantError(t, err, "line 2", "columns")
	})
}

func isUnseen(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

func FuzzCell(f *testing.F) {
	for _, text := range []string{"=1+1", "'@x", "-1.5", "a,\"b\"\n=c", "\t+x"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		g, err := read("a,b\n1," + grid.Cell(text) + "\n")
		if textio.CheckUTF8([]byte(text), 1) != nil {
			return
		}
		testenv.OK(t, err)
		cell := g.Columns[1].At(0)
		if strings.HasPrefix(cell, "=") || strings.HasPrefix(cell, "@") {
			t.Errorf("%q is a formula", cell)
		}
		// Reading trims cells and mends line ends.
		if strings.TrimFunc(text, isUnseen) == text && !strings.Contains(text, "\r") {
			testenv.Equal(t, text, grid.Text(cell))
		}
	})
}
