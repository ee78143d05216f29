package grid_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/file/grid"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func known(name string) bool { return name == "a" || name == "b" }

func TestEmptyCellsCannotFillTheMemory(t *testing.T) {
	var rows []string
	for i := range 10_000 {
		rows = append(rows, fmt.Sprintf(`{"c%d": 1}`, i))
	}
	testenv.Allocates(t, 32<<20, func() {
		_, err := grid.FromJSON([]byte("["+strings.Join(rows, ",")+"]"), 1<<20)
		testenv.WantError(t, err, "different fields")
		_, err = grid.FromCSV([]byte("a,b\n"+strings.Repeat(",", 4<<20)), known)
		testenv.WantError(t, err, "line 2", "columns")
	})
}

func FuzzCell(f *testing.F) {
	for _, text := range []string{"=1+1", "'@x", "-1.5", "a,\"b\"\n=c", "\t+x"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		g, err := grid.FromCSV([]byte("a,b\n1,"+grid.Cell(text)+"\n"), known)
		testenv.OK(t, err)
		cell := strings.Join(g.Records[0].Cells[1], "")
		if strings.HasPrefix(cell, "=") || strings.HasPrefix(cell, "@") {
			t.Errorf("%q is a formula", cell)
		}
		// Reading trims cells and mends line ends.
		if strings.TrimSpace(text) == text && !strings.ContainsAny(text, "\r\uFEFF") {
			testenv.Equal(t, text, grid.Text(cell))
		}
	})
}
