package slu_test

import (
	"compress/gzip"
	"io"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/track/slu"
)

// clincTrain returns CLINC150's training split, which has 100 texts of each intent in turn.
func clincTrain(tb testing.TB) (examples []slu.Example) {
	file := testenv.Open(tb, testenv.Data(tb, "intents/clinc150/train.tsv.gz"))
	for line := range strings.Lines(string(testenv.Must(io.ReadAll(testenv.Must(gzip.NewReader(file)))))) {
		intent, text, _ := strings.Cut(strings.TrimSpace(line), "\t")
		examples = append(examples, slu.Example{Intent: intent, Text: text})
	}
	return examples
}

func TestTenExamplesOfCLINC(t *testing.T) {
	var train, test []slu.Example
	for i, ex := range clincTrain(t) {
		if ex.Intent == slu.OutOfScope || i%10 == 5 {
			test = append(test, ex)
		} else if i%10 == 0 {
			train = append(train, ex)
		}
	}
	m := trained(nil, nil, train...)
	var inScope, right, wrong, refused, overconfidence float64
	for _, ex := range test {
		got := testenv.Must(m.Classify(t.Context(), ex.Text))
		overconfidence += got.Scores[0].Probability
		if got.Scores[0].Intent == ex.Intent {
			overconfidence--
		}
		if ex.Intent != slu.OutOfScope {
			inScope++
		}
		switch taken := got.Verdict == slu.OneIntent; {
		case ex.Intent == slu.OutOfScope && !taken:
			refused++
		case ex.Intent != slu.OutOfScope && taken && got.Scores[0].Intent == ex.Intent:
			right++
		case ex.Intent != slu.OutOfScope && taken:
			wrong++
		}
	}
	all := float64(len(test))
	right, wrong, refused, overconfidence = right/inScope, wrong/inScope, refused/(all-inScope), overconfidence/all
	if right < 0.75 || wrong > 0.09 || refused < 0.78 || overconfidence > 0.02 || overconfidence < -0.12 {
		t.Errorf("right %.3f, wrong %.3f, refused %.3f; the mean probability is off by %.3f", right, wrong, refused, overconfidence)
	}
}

// An operation learns 150 intents from 15,000 examples.
func BenchmarkTrainIntents(b *testing.B) {
	examples := clincTrain(b)
	for b.Loop() {
		trained(nil, nil, examples...)
	}
}

// An operation ranks 150 intents for one text that training lacked.
func BenchmarkClassify(b *testing.B) {
	var train, heldOut []slu.Example
	for i, ex := range clincTrain(b) {
		if i%15 == 0 {
			heldOut = append(heldOut, ex)
		} else {
			train = append(train, ex)
		}
	}
	m := trained(nil, nil, train...)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		testenv.Must(m.Classify(b.Context(), heldOut[i%len(heldOut)].Text))
	}
}

// An operation learns a domain of three intents and a fixed answer from its own phrases.
func BenchmarkTrainSmallDomain(b *testing.B) {
	domain := domainOf(library)
	for b.Loop() {
		trained(domain, nil)
	}
}
