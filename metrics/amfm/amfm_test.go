package amfm

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/stream"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/metrics/internal/metricstest"
	"github.com/dialogkit/dialogkit/metrics/text"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

func against(hypothesis string, references ...string) text.Segment {
	return text.Segment{Hypothesis: hypothesis, References: references}
}

// The expected figures are those of DSTC5's scorer, given our model-written sentences and models.
func TestGoldenPairs(t *testing.T) {
	space, language := testenv.Must(ReadSpace(testenv.Open(t, "testdata/am.tsv"))), testenv.Must(ReadARPA(testenv.Open(t, "testdata/lm.arpa")))
	scorer := testenv.Must(New(Models{DSTC5, space, language}))
	for _, line := range testenv.Lines(t, "testdata/slg_pairs.jsonl") {
		var want struct {
			Generated, Gold string
			AM, FM          float64
		}
		testenv.OK(t, json.Unmarshal([]byte(line), &want))
		got, s := want, metricstest.Score(scorer.Empty(), against(want.Generated, want.Gold))
		got.AM, got.FM = s.Adequacy, s.Fluency
		testenv.Equal(t, want, got, cmpopts.EquateApprox(0, 1e-9))
	}
	// The official scorer gives NaN for the first of these, and crashes on the second.
	testenv.Equal(t, 1, metricstest.Score(scorer.Empty(), against("-", "%")).Fluency)
	testenv.Equal(t, 0, metricstest.Score(scorer.Empty(), against(" ", "上")).Score)
}

func sentence() *rapid.Generator[string] {
	words := rapid.SliceOfN(rapid.SampledFrom([]string{"ferry", "boat", "leaves", "Tea", "hot", "茶"}), 1, 6)
	return rapid.Map(words, func(w []string) string { return strings.Join(w, " ") + "." })
}

func trained(t *testing.T, dimensions int, sentences ...string) Models {
	t.Helper()
	return testenv.Must(Train(t.Context(), stream.Items(sentences), &TrainOptions{Dimensions: dimensions}))
}

func TestLaws(t *testing.T) {
	scorer := testenv.Must(New(trained(t, 0, "The ferry leaves.", "The boat leaves.", "Hot tea, 茶.")))
	metricstest.CheckLaws(t, scorer, rapid.Custom(func(t *rapid.T) text.Segment {
		return against(sentence().Draw(t, "hypothesis"), rapid.SliceOfN(sentence(), 1, 2).Draw(t, "references")...)
	}))
	rapid.Check(t, func(t *rapid.T) {
		a, b := sentence().Draw(t, "a"), sentence().Draw(t, "b")
		score := func(s text.Segment) float64 { return metricstest.Score(scorer.Empty(), s).Score }
		testenv.Equal(t, []float64{1, score(against(b, a))}, []float64{score(against(a, b, a)), score(against(a, b))}, metricstest.Near())
		if s := score(against(a, b)); s <= 0 || s > 1 {
			t.Fatalf("the score is %v", s)
		}
	})
}

func TestTrainedModelsKnowMeaningAndOrder(t *testing.T) {
	scorer := testenv.Must(New(trained(t, 2, "the ferry leaves port", "the boat leaves port", "a hot tea please", "a hot coffee please")))
	score := func(hypothesis, reference string) Score {
		return metricstest.Score(scorer.Empty(), against(hypothesis, reference))
	}
	synonym, unrelated, jumbled := score("boat", "ferry"), score("tea", "ferry"), score("port leaves ferry the", "the ferry leaves port")
	if synonym.Adequacy < 0.99 || unrelated.Adequacy > 0.01 || jumbled.Adequacy < 0.99 || jumbled.Fluency > 0.2 {
		t.Errorf("synonym %v, unrelated %v, jumbled %v", synonym, unrelated, jumbled)
	}
}

func TestEveryHistoryHasADistribution(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		m := trained(t, 0, rapid.SliceOfN(sentence(), 1, 8).Draw(rt, "text")...).Language
		word, total := rapid.SampledFrom([]string{sentenceStart, "ferry", "tea", "novel"}), 0.0
		first, second := word.Draw(rt, "first"), word.Draw(rt, "second")
		for g := range m.grams {
			if g[1] == "" {
				total += math.Pow(10, m.conditional(gram{first, second, g[2]}))
			}
		}
		testenv.Equal(rt, 1, total, metricstest.Near())
	})
}

func TestSpaceSpansTheLeadingSingularVectors(t *testing.T) {
	var texts [][]string
	for i := range 300 {
		topic := string(rune('a' + i%10%4))
		texts = append(texts, []string{topic, topic + string(rune('a'+i%13)), topic + string(rune('a'+i%7))})
	}
	d := weigh(texts, 1000)
	dense := mat.NewDense(len(d.rows), len(d.terms), nil)
	for i, row := range d.rows {
		for _, p := range row {
			dense.Set(i, p.term, p.weight)
		}
	}
	var svd mat.SVD
	var exact mat.Dense
	svd.Factorize(dense, mat.SVDThin)
	svd.VTo(&exact)
	space := testenv.Must(d.analyse(t.Context(), TrainOptions{Dimensions: 4}))
	for i, a := range d.terms {
		for j, b := range d.terms {
			testenv.Equal(t, cosine(exact.RawRowView(i)[:4], exact.RawRowView(j)[:4]), cosine(space.rows[a], space.rows[b]), cmpopts.EquateApprox(0, 1e-3))
		}
	}
}

func TestModelsSurviveTheirFiles(t *testing.T) {
	want := trained(t, 0, "The ferry leaves.", "Hot tea, 茶.")
	var matrix, arpa bytes.Buffer
	testenv.OK(t, want.Space.Write(&matrix))
	testenv.OK(t, want.Language.WriteARPA(&arpa))
	for name, data := range testenv.Encodings(arpa.Bytes()) {
		got := Models{Words, testenv.Must(ReadSpace(bytes.NewReader(testenv.Encodings(matrix.Bytes())[name]))), testenv.Must(ReadARPA(bytes.NewReader(data)))}
		testenv.Equal(t, want, got, cmp.AllowUnexported(Space{}, LanguageModel{}, weights{}))
	}
}

func TestFaultsAreNamed(t *testing.T) {
	const head = "\\data\\\nngram 1=1\n\\1-grams:\n"
	for file, cause := range map[string]string{
		"a 1 2": `no \data\`, head + "-1 a\n": "cut short", head + "-1 a\n-1 b\n\\end\\": "promises 1", head + "nan a": "line 4",
		head + "-1 a\n-2 a": "twice", head + "-1 a b c": "4 fields", head + "\\3-grams:": `\2-grams:`, "\u3000\n\x0b": `no \data\`,
	} {
		_, err := ReadARPA(strings.NewReader(file))
		testenv.WantError(t, err, cause)
	}
	for file, cause := range map[string]string{"": "empty", "a,1,2": "tabs", "a 1 2\nb 1": "line 2", "a 1\na 2": "twice", "a x": `"x"`} {
		_, err := ReadSpace(strings.NewReader(file))
		testenv.WantError(t, err, cause)
	}
	_, err := Train(t.Context(), stream.Items([]string{"", "?!"}), nil)
	testenv.WantError(t, err, "no words")
	_, err = New(Models{})
	testenv.WantError(t, err, "needs a space")
	rapid.Check(t, func(t *rapid.T) {
		if m, err := ReadARPA(bytes.NewReader(testenv.Damaged(testenv.Must(os.ReadFile("testdata/lm.arpa"))).Draw(t, "file"))); err == nil && math.IsNaN(m.logProbability([]string{"9"})) {
			t.Fatal("a damaged model gives NaN")
		}
	})
}
