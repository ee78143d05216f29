package sim_test

import (
	"os"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/dialog/sim"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

// A file that is accepted has usable chances, and means the same with CRLF behind a byte order mark.
func FuzzReadComplexity(f *testing.F) {
	f.Add(string(testenv.Must(os.ReadFile("testdata/v1/complexity.yaml"))))
	f.Add(`{"base": "Mix", "proposition": {"multi_slots": {"2": 1}}}`)
	f.Fuzz(func(t *testing.T, file string) {
		c, err := sim.ReadComplexity(strings.NewReader(file))
		if err != nil {
			return
		}
		total := 0.0
		for count, chance := range c.Proposition.MultiSlots {
			total += chance
			testenv.Equal(t, true, count >= 0 && chance >= 0)
		}
		testenv.Equal(t, true, total == 0 || total > 0.99 && total < 1.01)
		if isText := file[0] >= ' ' && file[0] <= '~' && !strings.Contains(file, "\r"); isText {
			again, err := sim.ReadComplexity(strings.NewReader("\uFEFF" + strings.ReplaceAll(file, "\n", "\r\n")))
			testenv.OK(t, err)
			testenv.Equal(t, c, again)
		}
	})
}
