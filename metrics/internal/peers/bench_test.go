//go:build unix

package peers_test

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/metrics/internal/metricstest"
	"github.com/dialogkit/dialogkit/metrics/text"
)

// The peer's clock, like ours, runs only while it scores what is in memory.
const peerProgram = `
import sys, time
from sacrebleu import BLEU, CHRF
from sacrebleu.significance import PairedTest
from seqeval.metrics import classification_report
gold, predicted, *baseline = (open(path, encoding="utf-8").read().split("\n") for path in sys.argv[2:])
if "report" in sys.argv[1]:
    gold, predicted = ([line.split() for line in lines] for lines in (gold, predicted))
start = time.process_time()
score = eval(sys.argv[1])
print(float(score), time.process_time() - start)
`

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	testenv.OK(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// race reports our CPU time on all cores and, if DIALOGKIT_PYTHON is set, how many times more the peer takes.
// The inputs are the gold lines, the predicted ones, and perhaps a baseline's.
func race(b *testing.B, inputs [][]string, peer string, near cmp.Option, ours func() float64) {
	runtime.GC()
	start, score := cpuTime(b), 0.0
	for b.Loop() {
		score = ours()
	}
	seconds := (cpuTime(b) - start).Seconds() / float64(b.N)
	b.ReportMetric(seconds, "cpu-s")
	python := os.Getenv("DIALOGKIT_PYTHON")
	if python == "" {
		return
	}
	cmd := exec.CommandContext(b.Context(), python, "-c", peerProgram, peer)
	for i, lines := range inputs {
		cmd.Args = append(cmd.Args, testenv.Write(b, fmt.Sprint("input", i), strings.Join(lines, "\n")))
	}
	cmd.Env, cmd.Stderr = append(os.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1"), os.Stderr
	var peerScore, peerSeconds float64
	testenv.Must(fmt.Sscan(string(testenv.Must(cmd.Output())), &peerScore, &peerSeconds))
	testenv.Equal(b, peerScore, score, near)
	b.ReportMetric(peerSeconds, "peer-cpu-s")
	b.ReportMetric(peerSeconds/seconds, "times-faster")
}

func BenchmarkBesidePeers(b *testing.B) {
	en, tags := english(b)
	zh := chinese(b)
	enGuess, zhGuess, tagGuess := garble(en, " "), garble(zh, ""), garble(tags, " ")
	bleu := func(tokenizer text.Tokenizer, gold, guess []string) {
		b.Run("bleu-"+string(tokenizer), func(b *testing.B) {
			peer := fmt.Sprintf("BLEU(tokenize=%q, force=True).corpus_score(predicted, [gold]).score", tokenizer)
			race(b, [][]string{gold, guess}, peer, metricstest.Near(), func() float64 {
				return testenv.Must(metrics.Score(b.Context(), testenv.Must(text.NewBLEU(&text.BLEUOptions{Tokenizer: tokenizer})), text.Segments(guess, gold))).Score
			})
		})
	}
	bleu(text.Tokenizer13a, en, enGuess)
	bleu(text.TokenizerZh, zh, zhGuess)
	b.Run("chrf", func(b *testing.B) {
		peer := "CHRF().corpus_score(predicted, [gold]).score"
		race(b, [][]string{en, enGuess}, peer, metricstest.Near(), func() float64 {
			return testenv.Must(metrics.Score(b.Context(), testenv.Must(text.NewChrF(nil)), text.Segments(enGuess, en))).Score
		})
	})
	b.Run("paired", func(b *testing.B) {
		baseline := garble(enGuess, " ")
		const peer = `PairedTest([("old", baseline[0]), ("new", predicted)], {"m": BLEU(references=[gold], force=True)},
			None, test_type="bs")()[1]["BLEU"][1].mean`
		// The peer's resamples are summed in float32.
		race(b, [][]string{en, enGuess, baseline}, peer, cmpopts.EquateApprox(0, 1e-4), func() float64 {
			units := func(guess []string) []*text.BLEU {
				return testenv.Must(metrics.Units(b.Context(), testenv.Must(text.NewBLEU(nil)), text.Segments(guess, en)))
			}
			figure := func(s text.BLEUScore) float64 { return s.Score }
			return testenv.Must(metrics.Compare(b.Context(), units(baseline), units(enGuess), figure, nil)).System.Mean
		})
	})
	b.Run("spans", func(b *testing.B) {
		var gold, guess [][]string
		for i := range tags {
			gold, guess = append(gold, strings.Fields(tags[i])), append(guess, strings.Fields(tagGuess[i]))
		}
		peer := `classification_report(gold, predicted, output_dict=True, zero_division=0)["macro avg"]["f1-score"]`
		race(b, [][]string{tags, tagGuess}, peer, metricstest.Near(), func() float64 {
			return testenv.Must(metrics.Score(b.Context(), new(metrics.Spans), metrics.Zip(gold, guess))).Macro.F1
		})
	})
}
