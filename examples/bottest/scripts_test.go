package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/store/sqlite"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/clitest"
	"github.com/dialogkit/dialogkit/examples/internal/desk"
	"github.com/dialogkit/dialogkit/examples/internal/shops"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

// failureOf wants the status 1, and returns the report.
func failureOf(t *testing.T, args ...string) error {
	t.Helper()
	var out strings.Builder
	testenv.Equal(t, 1, cli.Status(t.Context(), run, args, &out, io.Discard))
	return errors.New(out.String())
}

func TestAScriptThatFailsExitsWith1AndNamesItsLine(t *testing.T) {
	const text = "clinic: a booking\ndentist tuesday after 3 => day=2027-03-02; ask_accept\nok => asks:name\n"
	testenv.WantError(t, errors.New(clitest.Output(t, run, "-script", testenv.Write(t, "a.txt", text))), "1 of 1 conversations passed", "book: do book")
	spoilt := testenv.Write(t, "b.txt", strings.Replace(text, "asks:name", "asks:phone", 1))
	testenv.WantError(t, failureOf(t, "-script", spoilt), spoilt+":3:", "expected: asks:phone", "got:      asks:name")
	testenv.WantError(t, failureOf(t, "-script", testenv.Write(t, "a.txt", text), "-today", "2027-04-01"), "day=2027-04-06")
}

func TestAScriptFindsItsDomain(t *testing.T) {
	const domain = "name: pizza\nslots: [{name: crust, values: [thin, deep]}]"
	path := testenv.Write(t, "a.txt", "pizza: not the bundled one\nthin => crust=thin\n")
	clitest.Fails(t, run, 1, "crust", "-script", path)
	clitest.Output(t, run, "-script", path, "-domain", testenv.Write(t, "mine.yaml", domain))
	testenv.OK(t, os.WriteFile(filepath.Join(filepath.Dir(path), "pizza.yaml"), []byte(domain), 0o600))
	clitest.Output(t, run, "-script", filepath.Dir(path))
	clitest.Fails(t, run, 1, "clinic", "-script", testenv.Write(t, "a.txt", "clinik: a slip\nhi =>"))
}

func TestFromAStoreToATestAndToExamples(t *testing.T) {
	path := filepath.Join(t.TempDir(), "dialogs.db")
	dialogs := testenv.Must(sqlite.Open(t.Context(), path, nil))
	defer func() { testenv.OK(t, dialogs.Close()) }()
	d := testenv.Must((&desk.Flags{Domain: "bank", Shops: shops.All()}).Open(io.Discard))
	p := testenv.Must(testenv.Must(d.Bot(t.Context(), bot.Options{})).Pipeline(&pipeline.Options{Store: dialogs}))
	var id string
	for _, text := range []string{"am I skint", "send 50 to Tom", "4821", "yes"} {
		id = testenv.Must(p.Call(t.Context(), pipeline.Request{User: "u", Text: text})).DialogID
	}
	stored := []string{"-domain", "bank", "-store", "sqlite:" + path}

	draft := clitest.Output(t, run, append(stored, "-draft", id)...)
	testenv.WantError(t, errors.New(draft), "am I skint => clarify", "did:transfer; with:payee=Tom; with:amount=50.00 USD")
	clitest.Output(t, run, "-script", testenv.Write(t, "draft.txt", draft))

	wanted := testenv.Write(t, "wanted.txt", "bank: slang\nam I skint => asks:pin\n4821 => did:balance\n")
	testenv.WantError(t, failureOf(t, "-script", wanted), "expected: asks:pin")
	examples := strings.ReplaceAll(clitest.Output(t, run, append(stored, "-missed")...), "UNLABELLED", "balance")
	clitest.Output(t, run, "-script", wanted, "-examples", testenv.Write(t, "examples.yaml", examples))

	clitest.Fails(t, run, 1, "-draft", append(stored, "-draft", "0123")...)
	clitest.Fails(t, run, 1, "no file", "-store", "sqlite:"+path+"x", "-missed")
	clitest.Fails(t, run, 2, "-draft or -missed", stored...)
}

func TestTheShopsConversationsPass(t *testing.T) {
	var report strings.Builder
	if err := run(t.Context(), []string{"-script", "../internal/shops/testdata"}, &report, io.Discard); err != nil {
		t.Fatalf("%v\n%s", err, &report)
	}
	if strings.Contains(report.String(), "No conversation reaches") {
		t.Error(&report)
	}
}
