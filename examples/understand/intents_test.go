package main

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/track/slu"
)

const shopLines = "track\twhere is my parcel\ntrack\tfollow my parcel\n\nrefund\tI want my money back\nrefund\t退款\n"

func TestIntentsAreScoredAsTakenOrNot(t *testing.T) {
	test := testenv.Write(t, "test.tsv", strings.Join([]string{
		"track\tfollow my parcel please", "refund\t我要退款", "refund\twhere is my parcel", "track\tzzz",
		"out_of_scope\tsing a song", "out_of_scope\tmy money back",
	}, "\n"))
	model, out := filepath.Join(t.TempDir(), "model"), filepath.Join(t.TempDir(), "out")
	for name, data := range testenv.Encodings([]byte(shopLines)) {
		clitest.Output(t, run, "-format", "intents", "-train", testenv.Write(t, name, string(data)), "-save", model)
		var s intentScores
		testenv.OK(t, json.Unmarshal([]byte(clitest.Output(t, run, "-format", "intents", "-load", model, "-test", test, "-out", out, "-json")), &s))
		testenv.Equal(t, []float64{4, 0.5, 0.25, 2, 0.5}, []float64{float64(s.InScope), s.Right, s.Wrong, float64(s.OutOfScope), *s.Refused})
		testenv.Equal(t, 6, len(testenv.Lines(t, out)))
	}
}

func TestCalibrationErrorIsTheGapByBin(t *testing.T) {
	var tally intentTally
	for truth, p := range map[string]float64{"a": 0.75, "b": 0.75, slu.OutOfScope: 0.25} {
		tally.add(truth, slu.Classification{Scores: []slu.Score{{Intent: "a", Probability: p}}})
	}
	testenv.Equal(t, 0.25, tally.result().CalibrationError) // (|1.5 - 1| + |0.25 - 0|) / 3
}

func TestReviewNamesWhatToMend(t *testing.T) {
	train := testenv.Write(t, "train.tsv", shopLines+"refund\twhere is my parcel?\n")
	domain := testenv.Write(t, "shop.yaml", "name: shop\nintents: [{name: close_account, phrases: {en: [delete me]}}]")
	for want, args := range map[string][]string{
		`refund track 1 "where is my parcel?"`: {"-format", "intents", "-train", train},
		"close_account 1 0 0 1 needs examples": {"-ontology", domain},
		"hours 8":                              nil,
	} {
		got := clitest.Output(t, run, append(args, "-review")...)
		if !strings.Contains(strings.Join(strings.Fields(got), " "), want) {
			t.Errorf("%q printed\n%s\nwant %q", args, got, want)
		}
	}
}

func TestIntentFaults(t *testing.T) {
	good := testenv.Write(t, "good.tsv", shopLines)
	clitest.Fails(t, run, 1, "line 2", "-format", "intents", "-train", testenv.Write(t, "bad.tsv", "a\tb\na, b\n"), "-test", good)
	clitest.Fails(t, run, 1, "empty", "-format", "intents", "-train", good, "-test", testenv.Write(t, "empty.tsv", "\n"))
	clitest.Fails(t, run, 1, "config.json", "-format", "intents", "-train", good, "-test", good, "-encoder", t.TempDir())
	clitest.Fails(t, run, 2, "-test is missing", "-format", "intents", "-train", good)
	clitest.Fails(t, run, 2, "own folds", "-review", "-test", good)
}
