package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestDemoHasNoSlotErrors(t *testing.T) {
	if got := clitest.Output(t, run); !strings.Contains(got, "0 missing and 0 surplus") {
		t.Error(got)
	}
}

func TestOutputIsByDistinctInputAndSeesNoReference(t *testing.T) {
	train := testenv.Write(t, "train.csv", "mr,ref\n"+strings.Repeat("\"name[Ash], food[thai]\",Ash serves thai food.\n", 5))
	out := filepath.Join(t.TempDir(), "out")
	for _, test := range []string{
		"mr,ref\n\"name[Elm], food[greek]\",Greek food is at Elm.\n\"name[Oak], food[thai]\",Oak.\n\"name[Elm], food[greek]\",Elm.\n",
		"MR\n\"name[Elm], food[greek]\"\n\"name[Oak], food[thai]\"\n",
	} {
		clitest.Output(t, run, "-format", "e2e", "-train", train, "-test", testenv.Write(t, "test.csv", test), "-out", out)
		testenv.Equal(t, []string{"Elm serves greek food.", "Oak serves thai food."}, testenv.Lines(t, out))
	}
}

func TestRNNLGPoolsReferences(t *testing.T) {
	file := testenv.Write(t, "test.json", `[["inform(a=x;b=y)", "x y here"], ["inform(b=q;a=p)", "q near p"], ["inform(a=x;b=no)", "not x"]]`)
	c := config{format: "rnnlg"}
	var got []string
	for _, reference := range pooled(testenv.Must(c.readInputs(c.format.Open(file))))[0] {
		got = append(got, strings.Join(strings.Fields(reference), " "))
	}
	testenv.Equal(t, []string{"x y here", "y near x"}, got)
}

func TestFaults(t *testing.T) {
	clitest.Fails(t, run, 2, "-test is missing", "-train", "x")
	clitest.Fails(t, run, 1, "absent.csv", "-format", "e2e", "-train", "absent.csv", "-test", "x")
}
