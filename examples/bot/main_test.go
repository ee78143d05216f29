package main

import (
	"errors"
	"os"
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

func TestABookingTakesItsOpening(t *testing.T) {
	db := testenv.Write(t, "openings.csv", "id,department,day,time,doctor,fee\n"+
		"1,dentistry,2027-03-02,16:00,Dr Amber,40\n2,dentistry,2027-03-02,17:00,Dr Amber,40\n")
	const book = "book the dentist tuesday at 4pm / ok / "
	ledger := talk(t, book+"Ines Duarte 5550123 / yes / "+book+"yes / cancel my booking / yes / "+book+"yes", "-db", db, "-today", "2027-03-01")
	var times []any
	for _, task := range ledger {
		times = append(times, task.Values["time"])
	}
	testenv.Equal(t, []any{"16:00", "17:00", nil, "17:00"}, times)
}

func TestTheLedgerIsAppendedToInItsFixedForm(t *testing.T) {
	const line = `{"user":"terminal","intent":"order","values":{"delivery":"pickup","items":[{"product":"cola","quantity":2,"size":"small"}]}}`
	ledger := testenv.Write(t, "ledger", line+"\n")
	testenv.WantError(t, chatted(t, "two small colas for pickup\nyes\n", "-domain", "pizza", "-ledger", ledger), "total $4.00")
	testenv.Equal(t, line+"\n"+line+"\n", string(testenv.Must(os.ReadFile(ledger))))
}

func TestWrongFlagsAreNamed(t *testing.T) {
	clitest.Fails(t, program(nil), 2, "Mars/Olympus", "-zone", "Mars/Olympus")
	clitest.Fails(t, program(nil), 2, "no inventory", "-domain", "pizza", "-db", "rows.csv")
	clitest.Fails(t, program(nil), 1, "-ledger", "-ledger", t.TempDir())
}

func TestExamplesAreLearnedAndKept(t *testing.T) {
	model, examples := filepath.Join(t.TempDir(), "model"), testenv.Write(t, "nlu.yml", "nlu:\n- intent: cancel\n  examples: |\n    - call it off\n")
	testenv.WantError(t, chatted(t, "", "-examples", examples, "-save", model, "-lang", "zh"), "诊所")
	testenv.WantError(t, chatted(t, "call it off", "-load", model), "What is your booking reference?")
	clitest.Fails(t, program(nil), 1, "clinic", "-domain", "bus", "-load", model)
	clitest.Fails(t, program(nil), 2, "-today", "-today", "soon")
}

func TestWhyExplainsTheLastReply(t *testing.T) {
	output := chatted(t, "a large pepperoni with mushrooms\npickup\n/why\n", "-domain", "pizza")
	testenv.WantError(t, output, `delivery=pickup (inform, 1.00) from "pickup"`, "order: confirm - ", "read price for order(")
	if strings.Contains(output.Error(), "mushrooms") {
		t.Errorf("an earlier turn is explained too:\n%s", output)
	}
	testenv.WantError(t, chatted(t, "a large pepperoni with mushrooms\n", "-domain", "pizza", "-explain"), `unread  "mushrooms"`)
}
