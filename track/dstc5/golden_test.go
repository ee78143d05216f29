package dstc5

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/metrics/amfm"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

func file(name string) string { return string(testenv.Must(os.ReadFile("testdata/" + name))) }

func miniOntology() *Ontology {
	return testenv.Must(ReadOntology(strings.NewReader(file("config/ontology.json"))))
}

func mini(name string, task Task, role Role) *Dataset {
	return testenv.Must(ReadDataset(os.DirFS("testdata/config"), os.DirFS("testdata/data"), name, &DatasetOptions{Task: task, Role: role}))
}

func models() *ScoreOptions {
	return &ScoreOptions{Language: testenv.Must(amfm.ReadARPA(strings.NewReader(file("amfm/lm.arpa")))), Space: testenv.Must(amfm.ReadSpace(strings.NewReader(file("amfm/am.tsv"))))}
}

func printed(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	testenv.OK(t, write(&out))
	return out.String()
}

func decoded[T any](text string) (v T) {
	return *testenv.Must(&v, json.Unmarshal([]byte(text), &v))
}

func TestGoldenCases(t *testing.T) {
	type goldenCase struct {
		Task                                        Task
		Role                                        Role
		Dataset, Input, Check, Score, Report, Lines string
		Crash                                       string `json:"score_crash"`
	}
	o := miniOntology()
	for _, c := range decoded[[]goldenCase](file("cases.json")) {
		t.Run(c.Input, func(t *testing.T) {
			d, out := mini(c.Dataset, c.Task, c.Role), testenv.Must(ReadOutput(strings.NewReader(file(c.Input))))
			want, got := file(c.Check), printed(t, testenv.Must(Check(o, d, out)).Write)
			if contexts := regexp.MustCompile(`(?m)^.* - `); d.Task == SLU {
				want, got = contexts.ReplaceAllString(want, ""), contexts.ReplaceAllString(got, "")
			}
			testenv.Equal(t, want, got)

			opts := models()
			_, err := Score(t.Context(), o, d, out, opts)
			testenv.Equal(t, strings.Contains(want, "index does not match") || strings.Contains(want, "number of"), errors.Is(err, metrics.ErrMisaligned))
			opts.Reference = true
			scores, err := Score(t.Context(), o, d, out, opts)
			if c.Crash != "" {
				if err == nil || !regexp.MustCompile(`dialog \d+, utterance \d+|wall_time`).MatchString(err.Error()) {
					t.Errorf("the error is %v", err)
				}
				return
			}
			testenv.OK(t, err)
			checkScores(t, scores, file(c.Score))
			if c.Report != "" {
				testenv.Equal(t, file(c.Report), printed(t, testenv.Must(ReadScores(strings.NewReader(file(c.Score)))).WriteReport))
			}
			if d.Task == SLG {
				testenv.Equal(t, file(strings.Replace(c.Score, "score.csv", "lines.txt", 1)), strings.Join(scores.Lines, "\n")+"\n")
			}
		})
	}
}

func checkScores(t *testing.T, scores *Scores, want string) {
	got := printed(t, scores.WriteCSV)
	if mean := regexp.MustCompile(`am_fm_avg, (\d+), .*`); mean.MatchString(want) {
		testenv.Equal(t, testenv.Must(ReadScores(strings.NewReader(want))).Rows[0].Result, scores.Rows[0].Result, cmpopts.EquateApprox(0, 1e-8))
		want, got = mean.ReplaceAllString(want, "$1"), mean.ReplaceAllString(got, "$1")
	}
	testenv.Equal(t, want, got)
}

func TestGoldenBaselines(t *testing.T) {
	o := miniOntology()
	for i, name := range []string{"outputs/main.baseline1.json", "outputs/main.baseline2.json"} {
		out := testenv.Must(Track(t.Context(), testenv.Must(NewBaseline(o, i+1)), o, mini("mini_dev", Main, ""), &RunOptions{Reference: true}))
		want, got := decoded[map[string]any](file(name)), decoded[map[string]any](printed(t, out.Write))
		got["wall_time"] = want["wall_time"]
		testenv.Equal(t, want, got)
	}
}

func TestGoldenConverters(t *testing.T) {
	d, count := mini(`["mini_train", "mini_dev"]`, SLU, Guide), 0
	for _, task := range []Task{SAP, SLG} {
		for name, data := range testenv.Must(Convert(d, task, nil)) {
			testenv.Equal(t, decoded[any](file("data/"+name)), decoded[any](string(data)))
			count++
		}
	}
	testenv.Equal(t, len(testenv.Must(fs.Glob(os.DirFS("testdata/data"), "*/s*.json"))), count)
	official, corrected := testenv.Must(Convert(d, SAP, nil)), testenv.Must(Convert(d, SAP, &ConvertOptions{Corrected: true}))
	mentions := func(files map[string][]byte) (n int) {
		for _, data := range files {
			n += bytes.Count(data, []byte(`"mention"`))
		}
		return n
	}
	if mentions(corrected) >= mentions(official) {
		t.Error("the correction drops no repeated span")
	}
}

func TestGoldenSemanticPairs(t *testing.T) {
	for _, line := range testenv.Lines(t, "testdata/vectors/semantic_pairs.jsonl") {
		c := decoded[struct {
			Gold, Predicted, Crash string
			Detection, All, Class  [3]int
			ParseError             bool `json:"parse_error"`
		}](line)
		var counts tagCounts
		err := counts.add(c.Gold, c.Predicted, false)
		testenv.Equal(t, []bool{c.ParseError, c.Crash != ""}, []bool{errors.Is(err, errMarkup), err != nil && !errors.Is(err, errMarkup)})
		for depth, want := range [][3]int{c.Detection, c.All, c.Class} {
			if got := [3]int{counts[depth].TruePositives, counts[depth].FalsePositives, counts[depth].FalseNegatives}; got != want {
				t.Errorf("%s: depth %d has %v", line, depth, got)
			}
		}
	}
}

func TestGoldenGenerationPairs(t *testing.T) {
	s := scorer{ScoreOptions: *models()}
	for _, line := range testenv.Lines(t, "testdata/vectors/slg_pairs.jsonl") {
		c := decoded[struct {
			Gold, Generated, Crash string
			BLEU                   float64
			AMFM                   any `json:"am_fm"`
		}](line)
		bleu, amFM, err := s.scorePair(1, c.Gold, c.Generated)
		want, defined := c.AMFM.(float64)
		if (err != nil) != (c.Crash != "") || math.Abs(bleu-c.BLEU) > 1e-9 || defined && math.Abs(amFM-want) > 1e-9 {
			t.Errorf("%s: %v, %v, %v", line, bleu, amFM, err)
		}
	}
}

func TestGoldenProjections(t *testing.T) {
	d := mini("mini_dev", SLU, Guide)
	for _, line := range testenv.Lines(t, "testdata/vectors/projection.jsonl") {
		c := decoded[struct {
			Tags    [][2]string `json:"english_tags"`
			Session int         `json:"session_id"`
			Index   int         `json:"utter_index"`
			Tagged  string
		}](line)
		utterances := d.Sessions[slices.IndexFunc(d.Sessions, func(s Session) bool { return s.ID == c.Session })].Utterances
		u := utterances[slices.IndexFunc(utterances, func(u Utterance) bool { return u.Index == c.Index })]
		openings := make([]string, len(c.Tags))
		for i, pair := range c.Tags {
			if tag := pair[1]; tag != "O" { // such as B-loc_HOTEL
				name, category, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(tag, "B-"), "I-"), "_")
				openings[i] = name + ` cat="` + category + `"`
			}
		}
		testenv.Equal(t, c.Tagged, testenv.Must(project(u.Transcript, u.Translations[0], openings)))
	}
}
