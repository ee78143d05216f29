package main

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func chatted(t *testing.T, input string, args ...string) error {
	return errors.New(clitest.Output(t, program(strings.NewReader(input)), append(args, "-today", "2027-03-01")...))
}

func TestTheClinicBooksChecksAndCancels(t *testing.T) {
	testenv.WantError(t, chatted(t, "dentist tuesday after 3\nok\n\nInes Duarte 5550123\nyes\nwhen is my appointment?\ncancel it\nyes\nstatus of Z00000\n"),
		"Your reference is", "is confirmed for 2027-03-02 16:00", "is cancelled", "I can't find a booking under Z00000. What is your booking reference?")
}

func TestExamplesAreLearnedAndKept(t *testing.T) {
	model, examples := filepath.Join(t.TempDir(), "model"), testenv.Write(t, "nlu.yml", "nlu:\n- intent: cancel\n  examples: |\n    - call it off\n")
	testenv.WantError(t, chatted(t, "", "-examples", examples, "-save", model, "-lang", "zh"), "诊所")
	testenv.WantError(t, chatted(t, "call it off", "-load", model), "What is your booking reference?")
	clitest.Fails(t, program(nil), 1, "clinic", "-domain", "bus", "-load", model)
	clitest.Fails(t, program(nil), 2, "-today", "-today", "soon")
}
