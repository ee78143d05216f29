package dialog_test

import (
	"context"
	"encoding/json"
	"math"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/arbitrary"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

func TestWronglyTypedValuesDoNotCompile(t *testing.T) {
	const source = "testdata/mistyped/mistyped.go"
	out, _ := exec.CommandContext(t.Context(), "go", "build", "-gcflags=-e", "./"+source).CombinedOutput()
	var refused, marked []int
	for i, line := range testenv.Lines(t, source) {
		if strings.HasSuffix(line, "// refused") {
			marked = append(marked, i+1)
		}
		if strings.Contains(string(out), "mistyped.go:"+strconv.Itoa(i+1)+":") {
			refused = append(refused, i+1)
		}
	}
	if testenv.Equal(t, marked, refused); len(marked) == 0 || t.Failed() {
		t.Errorf("the compiler said:\n%s", out)
	}
}

func TestGet(t *testing.T) {
	guests := ontology.Number(ontology.NewBuilder("table"), "guests", 1, 9)
	for v, want := range map[ontology.Value]dialog.Status{
		{}: dialog.Unset, ontology.DontCare(): dialog.DontCare, ontology.Of("4"): dialog.Filled,
		ontology.Of(">4"): dialog.Ranged, ontology.Of("40"): dialog.Invalid, ontology.Of("four"): dialog.Invalid,
	} {
		got, status := dialog.Get(dialog.Frame{}.With(guests.Key(), v), guests)
		if status != want || (got == 4) != (want == dialog.Filled) {
			t.Errorf("Get of %v is %d, %v; want %v", v, got, status, want)
		}
	}
}

func TestBeliefShowsItsBestCandidates(t *testing.T) {
	x, y := ontology.ParseKey("a/x"), ontology.ParseKey("a/y")
	belief := dialog.Belief{Candidates: map[ontology.Key][]dialog.Candidate{
		x: {{Value: ontology.Of("red"), Score: 0.6}, {Value: ontology.DontCare(), Score: 0.3}},
		y: {{Score: 0.8}, {Value: ontology.Of("red"), Score: 0.2}},
	}}
	testenv.Equal(t, dialog.Frame{}.With(x, ontology.Of("red")), dialog.FrameOf(belief))
	testenv.Equal(t, []float64{0.6, 0.8}, []float64{dialog.Confidence(belief, x), dialog.Confidence(belief, y)})
}

func TestWithLeavesTheFrame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, key, v := arbitrary.Frame().Draw(t, "frame"), arbitrary.Key().Draw(t, "key"), arbitrary.Value().Draw(t, "value")
		before := dialog.FrameOf(f)
		testenv.Equal(t, v, f.With(key, v).WithIntent("a", "other").Value(key))
		testenv.Equal(t, before, f, cmpopts.EquateEmpty())
	})
}

type counted struct {
	dialog.Frame
	Turns int
}

type counter struct{}

func (counter) Start() counted { return counted{} }

func (counter) Update(_ context.Context, prev counted, _ dialog.Turn) (counted, error) {
	prev.Turns++
	return prev, nil
}

func TestCustomStateSurvivesItsEnvelope(t *testing.T) {
	erased := dialog.Erase(counter{})
	rapid.Check(t, func(t *rapid.T) {
		want := counted{arbitrary.Frame().Draw(t, "frame"), 3}
		data := testenv.Must(dialog.MarshalState(want))
		testenv.Equal(t, want, testenv.Must(dialog.UnmarshalState(counter{}, data)), cmpopts.EquateEmpty())
		next := testenv.Must(erased.Update(t.Context(), testenv.Must(dialog.UnmarshalState(erased, data)), dialog.UserTurn("hi")))
		testenv.Equal[dialog.State](t, counted{want.Frame, 4}, next, cmpopts.EquateEmpty())
	})
	for data, cause := range map[string]string{
		`{"version":2,"state":{}}`: "version 2", `{"version":1,"state":{"Turn":1}}`: `"Turns"`, `{"version":1}`: "state", `{`: "",
	} {
		_, err := dialog.UnmarshalState(counter{}, []byte(data))
		testenv.WantError(t, err, cause)
	}
	_, err := erased.Update(t.Context(), dialog.Frame{}, dialog.UserTurn("hi"))
	testenv.WantError(t, err, "dialog.Frame")
}

type tip struct{}

func (tip) Act() dialog.Act { return "tip" }
func (tip) Args() []dialog.Arg {
	return []dialog.Arg{{Key: ontology.ParseKey("a/x"), Value: ontology.Of("5")}}
}
func (tip) Score() float64 { return 0.25 }

func TestActionsSurviveJSON(t *testing.T) {
	guests := ontology.Number(ontology.NewBuilder("table"), "guests", 1, 9)
	want := dialog.Actions{dialog.Inform(guests, 2), dialog.InformDontCare(guests), dialog.WithScore(dialog.Request(guests), 0), tip{}}
	var got dialog.Actions
	testenv.OK(t, json.Unmarshal(testenv.Must(json.Marshal(want)), &got))
	testenv.Equal(t, want, got)
	testenv.Equal(t, []float64{1, 0, 0.25}, []float64{dialog.Score(got[0]), dialog.Score(got[2]), dialog.Score(got[3])})
}

func TestReadingsSumToOne(t *testing.T) {
	for name, c := range map[string]struct{ scores, want []float64 }{
		"weights":    {[]float64{3, 1}, []float64{0.75, 0.25}},
		"logarithms": {[]float64{-2000, -2000 - math.Log(3)}, []float64{0.75, 0.25}},
		"ranks":      {[]float64{0, 0}, []float64{2.0 / 3, 1.0 / 3}},
		"text alone": {nil, []float64{1}},
	} {
		turn := dialog.UserTurn("hello")
		for _, score := range c.scores {
			turn.Hypotheses = append(turn.Hypotheses, dialog.Hypothesis{Text: name, Score: score})
		}
		var got []float64
		for _, r := range turn.Readings() {
			got = append(got, r.Score)
		}
		testenv.Equal(t, c.want, got, cmpopts.EquateApprox(0, 1e-9))
	}
}

func TestCheckNamesTheFault(t *testing.T) {
	for cause, turn := range map[string]dialog.Turn{
		"speaker":    {Speaker: "usr"},
		"confidence": {Speaker: dialog.User, Confidence: 2},
		"hypotheses": {Speaker: dialog.User, Hypotheses: []dialog.Hypothesis{{Score: math.NaN()}}},
		"actions[0]": dialog.UserTurn("hi", nil),
	} {
		testenv.WantError(t, turn.Check(), cause)
	}
	testenv.WantError(t, dialog.UserTurn("hello").CheckSize(4), "MaxUtteranceBytes")
}

func TestInputsCarryOneEarlierTurn(t *testing.T) {
	d := dialog.Dialog{Turns: []dialog.LabelledTurn{{Turn: dialog.UserTurn("a")}, {Turn: dialog.SystemTurn("b")}, {Turn: dialog.UserTurn("c")}}}
	var seen []string
	for _, turn := range d.Inputs() {
		text := turn.Text
		for p := turn.Previous; p != nil; p = p.Previous {
			text = p.Text + text
		}
		seen = append(seen, text)
	}
	testenv.Equal(t, []string{"a", "ab", "bc"}, seen)
	testenv.Equal(t, "四位", dialog.Span{Start: 2, End: 4}.In("我们四位"))
}
