package text

import (
	"bytes"
	"io"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/stream"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/metrics/internal/metricstest"
)

func sentenceChrF(s Segment, opts *ChrFOptions) (ChrFScore, error) {
	c := testenv.Must(NewChrF(opts))
	if err := c.Add(s); err != nil {
		return ChrFScore{}, err
	}
	return c.Result()
}

func TestLaws(t *testing.T) {
	metricstest.CheckLaws(t, testenv.Must(NewBLEU(nil)), segment())
	metricstest.CheckLaws(t, testenv.Must(NewChrF(&ChrFOptions{WordOrder: 2})), segment())
	rapid.Check(t, func(t *rapid.T) {
		s := segment().Draw(t, "segment")
		if bleu, chrf := testenv.Must(SentenceBLEU(s, nil)).Score, testenv.Must(sentenceChrF(s, nil)).Score; !(min(bleu, chrf) >= 0 && max(bleu, chrf) < 100+1e-9) {
			t.Fatalf("BLEU is %v and chrF %v", bleu, chrf)
		}
		s.Hypothesis += " a"
		s.References = append(s.References, s.Hypothesis)
		testenv.Equal(t, []float64{100, 100}, []float64{testenv.Must(SentenceBLEU(s, nil)).Score, testenv.Must(sentenceChrF(s, nil)).Score}, metricstest.Near())
	})
}

func TestReadAcceptsEveryEncoding(t *testing.T) {
	long := strings.Repeat("茶 ", 100_000) + "end"
	want := []Segment{{"One", []string{"One"}}, {"", []string{""}}, {long, []string{long}}}
	for name, data := range testenv.Encodings([]byte("One \n\n" + long + "\n")) {
		t.Run(name, func(t *testing.T) {
			testenv.Equal(t, want, testenv.Must(stream.Collect(Read(bytes.NewReader(data), []io.Reader{strings.NewReader("One\n\n" + long)}, nil))))
		})
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for content, causes := range map[string][]string{"a\nb\nc\n": {"1 in input 1", "3 in", "ref.txt"}, "\xff": {"ref.txt: line 1", "UTF-8"}} {
		_, err := stream.Collect(Read(strings.NewReader("a\n"), []io.Reader{testenv.Open(t, testenv.Write(t, "ref.txt", content))}, nil))
		testenv.WantError(t, err, causes...)
	}
	for cause, opts := range map[string]*BLEUOptions{
		`"13a"`: {Tokenizer: "13"}, `"add-k"`: {Smoothing: "addk"}, "MaxOrder": {MaxOrder: -1}, "SmoothValue": {Smoothing: SmoothFloor, SmoothValue: new(math.NaN())},
	} {
		_, err := NewBLEU(opts)
		testenv.WantError(t, err, cause)
	}
	_, err := NewChrF(&ChrFOptions{CharOrder: new(0)})
	testenv.WantError(t, err, "both 0")
	testenv.WantError(t, new(BLEU).Add(Segment{"a", []string{"a"}}), "NewBLEU")
	testenv.WantError(t, testenv.Must(NewBLEU(nil)).Merge(testenv.Must(NewBLEU(&BLEUOptions{Lowercase: true}))), "settings")
	testenv.OK(t, testenv.Must(NewChrF(nil)).Merge(testenv.Must(NewChrF(&ChrFOptions{Beta: new(2)}))))
}
