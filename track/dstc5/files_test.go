package dstc5

import (
	"encoding/csv"
	"io"
	"io/fs"
	"maps"
	"math"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

const scoreFile = "topic, slot, schedule, stat, N, result\nall, all, 1, acc, 66, 0.4242424\nFOOD, DISH, 2, f1, 0, -\nbasic,dataset,,,,dev\n"

func TestScoreFilesAsSpreadsheetsSaveThem(t *testing.T) {
	files := []string{
		"Scores;;;;;\r\nTopic;Slot;Schedule;Stat;N;Result\r\nall;all;1;acc;66;0,4242424\r\n;;;;;\r\nFOOD;DISH;2;f1;0;-\r\nBasic;dataset;;;;dev\r\n",
		strings.ReplaceAll(scoreFile, ",", "\t"),
		strings.ReplaceAll(scoreFile, "\n", ",\r"),
		"result,N,\"topic\",slot,schedule,stat\n0.4242424,66,\"all\",all,1,acc\n-,0,FOOD,DISH,2,f1\ndev,,basic,dataset,,\n",
	}
	for _, data := range testenv.Encodings([]byte(scoreFile)) {
		files = append(files, string(data))
	}
	for _, text := range files {
		testenv.Equal(t, scoreFile, printed(t, testenv.Must(ReadScores(strings.NewReader(text))).WriteCSV))
	}
}

func TestNamesStayTextInAScoreFile(t *testing.T) {
	for _, name := range []string{`=HYPERLINK("x")`, "@SUM(A1)", "+1+1", "-2+3", "a,=1+1", "a\n=1+1"} {
		want := &Scores{Rows: []Row{{name, name, "1", "acc", 1, math.NaN()}}, Basics: [][2]string{{"dataset", name}}}
		text := printed(t, want.WriteCSV)
		records := testenv.Must(csv.NewReader(strings.NewReader(text)).ReadAll())
		testenv.Equal(t, 3, len(records))
		for _, cell := range []string{records[1][0], records[1][1], records[2][5]} {
			testenv.Equal(t, false, strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0)
		}
		testenv.Equal(t, want, testenv.Must(ReadScores(strings.NewReader(text))), cmpopts.EquateNaNs())
	}
}

func FuzzReadScores(f *testing.F) {
	f.Add(scoreFile)
	f.Fuzz(func(t *testing.T, text string) {
		if scores, err := ReadScores(strings.NewReader(text)); err == nil {
			again, err := ReadScores(strings.NewReader(printed(t, scores.WriteCSV)))
			testenv.OK(t, err)
			testenv.Equal(t, len(scores.Rows), len(again.Rows))
		}
	})
}

// A track file that the checker passes can be scored.
func fuzzOutput(f *testing.F, name string, task Task, role Role) {
	o, d := miniOntology(), mini("mini_dev", task, role)
	testenv.FuzzJSON(f, []byte(file("outputs/"+name)), func(t *testing.T, text []byte) {
		out, err := ReadOutput(strings.NewReader(string(text)))
		if err != nil {
			return
		}
		faults, checkErr := Check(o, d, out)
		if _, err := Score(t.Context(), o, d, out, nil); checkErr == nil && len(faults) == 0 && out.Dataset != "" {
			testenv.OK(t, err)
		}
	})
}

func FuzzMainOutput(f *testing.F) { fuzzOutput(f, "main.noisy.json", Main, "") }
func FuzzSLUOutput(f *testing.F)  { fuzzOutput(f, "slu.guide.oracle.json", SLU, Guide) }

func FuzzReadOntology(f *testing.F) {
	testenv.FuzzJSON(f, []byte(file("config/ontology.json")), func(t *testing.T, text []byte) {
		o, err := ReadOntology(strings.NewReader(string(text)))
		if err != nil {
			return
		}
		if domains, err := o.Domains(); err == nil {
			testenv.OK(t, domains.Check())
		}
	})
}

// A dialog that loads gives sound turns.
func fuzzSession(f *testing.F, name string) {
	o, files := miniOntology(), fstest.MapFS{"one.flist": {Data: []byte("201")}}
	for _, path := range testenv.Must(fs.Glob(os.DirFS("testdata/data"), "201/*")) {
		files[path] = &fstest.MapFile{Data: []byte(file("data/" + path))}
	}
	testenv.FuzzJSON(f, files["201/"+name].Data, func(t *testing.T, text []byte) {
		changed := maps.Clone(files)
		changed["201/"+name] = &fstest.MapFile{Data: text}
		for task, role := range map[Task]Role{Main: "", SLU: Guide} {
			if d, err := ReadDataset(changed, changed, "one", &DatasetOptions{Task: task, Role: role}); err == nil {
				testenv.OK(t, d.Sessions[0].Dialog(o).Check())
			}
		}
	})
}

func FuzzLog(f *testing.F)          { fuzzSession(f, "log.json") }
func FuzzLabels(f *testing.F)       { fuzzSession(f, "label.json") }
func FuzzTranslations(f *testing.F) { fuzzSession(f, "translations.json") }

// A span of tagged text stands where it says.
func FuzzTagged(f *testing.F) {
	f.Add(`去<AREA CAT="CITY" rel=near>新加坡</AREA> &amp; <!-- a --><b/>`)
	f.Fuzz(func(t *testing.T, tagged string) {
		runs, err := parseTagged(strings.ToValidUTF8(tagged, ""))
		if err != nil {
			return
		}
		text, tags := spansOf(runs)
		for arg := range tags.Args(actTag) {
			testenv.Equal(t, arg.Text, arg.Span.In(text))
		}
	})
}

func TestVersion1SystemsOpenWhole(t *testing.T) {
	o := miniOntology()
	for task, role := range map[Task]Role{Main: "", SLU: Guide, E2E: Guide} {
		system := testenv.Must(Load(testenv.Open(t, "testdata/v1/"+strings.ToLower(string(task))+".model"), o, nil))
		// It was trained on the start of this dialog alone, so with its weights in place it knows that.
		d := mini("mini_train", task, role)
		d.Sessions = d.Sessions[:1]
		d.Sessions[0].Utterances = d.Sessions[0].Utterances[:8]
		out := testenv.Must(system.Run(t.Context(), d, nil))
		testenv.Equal(t, nil, testenv.Must(Check(o, d, out)))
		scores := testenv.Must(Score(t.Context(), o, d, out, nil))
		switch task {
		case Main:
			testenv.Equal(t, true, scores.Find("all", "all", "1", "f1") > 0.7)
		case SLU:
			testenv.Equal(t, []float64{1, 1}, []float64{scores.Find("SLU", "speech_act", "all", "f1"), scores.Find("SLU", "semantic_tagged", "all", "f1")})
		default:
			testenv.Equal(t, "你好，欢迎的。", *out.Sessions[0].Answers[0].Generated)
		}
	}
}

func FuzzLoadSystem(f *testing.F) {
	o, d := miniOntology(), mini("mini_dev", E2E, Guide)
	d.Sessions = d.Sessions[:1]
	testenv.FuzzModel(f, "testdata/v1/e2e.model", func(t *testing.T, model io.Reader) {
		if system, err := Load(model, o, nil); err == nil {
			if out, err := system.Run(t.Context(), d, nil); err == nil {
				testenv.Equal(t, 1, len(out.Sessions))
			}
		}
	})
}
