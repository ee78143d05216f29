package dstc5

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/internal/testkit/tinybert"
	"github.com/dialogkit/dialogkit/track/encoder"
)

// blind drops what a system for the dataset's task is to predict.
func blind(d *Dataset) *Dataset {
	for _, s := range d.Sessions {
		for i := range s.Utterances {
			u := &s.Utterances[i]
			u.Frame, u.Tagged = nil, nil
			if own := u.Speaker == d.Role; d.Task == SLU || own && d.Task != SLG {
				u.Acts = nil
			}
			if u.Speaker == d.Role && d.Task != SLU {
				u.Transcript, u.Translations = "", nil
			}
		}
	}
	return d
}

func TestSystemsAreValidBlindAndSurviveSaving(t *testing.T) {
	o := miniOntology()
	for _, task := range []Task{Main, SLU, SAP, SLG, E2E} {
		for _, role := range []Role{Guide, Tourist} {
			t.Run(string(task)+" "+string(role), func(t *testing.T) {
				system := testenv.Must(Train(t.Context(), o, mini("mini_train", task, role), nil))
				dev := mini("mini_dev", task, role)
				want := testenv.Must(system.Run(t.Context(), dev, nil))
				testenv.Equal(t, nil, testenv.Must(Check(o, dev, want)))

				saved := printed(t, system.Save)
				loaded := testenv.Must(Load(strings.NewReader(saved), o, nil))
				got := testenv.Must(loaded.Run(t.Context(), blind(dev), nil))
				testenv.Equal(t, want.Sessions, got.Sessions, cmpopts.IgnoreUnexported(Answer{}))

				_, err := Load(strings.NewReader(saved), o, &LoadOptions{MaxModelBytes: 10})
				testenv.WantError(t, err, "MaxModelBytes")
				_, err = Load(strings.NewReader(saved[:len(saved)/2]), o, nil)
				testenv.WantError(t, err)
			})
		}
	}
}

func TestASystemRefusesAnotherTask(t *testing.T) {
	system := testenv.Must(Train(t.Context(), miniOntology(), mini("mini_train", SAP, Guide), nil))
	_, err := system.Run(t.Context(), mini("mini_dev", SAP, Tourist), nil)
	testenv.WantError(t, err, "SAP GUIDE", "SAP TOURIST")
}

func TestCorrectedScores(t *testing.T) {
	utterance := func(index int, bio string, values ...string) Utterance {
		return Utterance{Index: index, Speaker: Guide, Topic: "FOOD", BIO: bio, Frame: map[string][]string{"DISH": values}}
	}
	answer := func(index int, values ...string) Answer {
		return Answer{Index: index, Frame: map[string][]string{"DISH": values}}
	}
	// An O follows the first segment, whose answer is wrong. The second's has another order.
	d := &Dataset{Task: Main, Sessions: []Session{{ID: 1, Utterances: []Utterance{
		utterance(0, "B", "a"), {Index: 1, Speaker: Guide, Topic: "CLOSING", BIO: "O"}, utterance(2, "B", "a", "b"),
	}}}}
	out := &Output{Dataset: "x", Sessions: []SessionOutput{{1, []Answer{answer(0, "b"), {Index: 1}, answer(2, "b", "a")}}}}
	scores := testenv.Must(Score(t.Context(), miniOntology(), d, out, &ScoreOptions{Corrected: true}))
	testenv.Equal(t, []float64{0, 1, 0, 0.5}, []float64{
		scores.Find("all", "all", "2", "acc"), scores.Find("all", "all", "2", "set_acc"),
		scores.Find("all", "all", "3", "acc"), scores.Find("all", "all", "3", "set_acc"),
	})
}

// BenchmarkMainTask repeats the small corpus to 15,000 utterances.
func BenchmarkMainTask(b *testing.B) {
	o, d := miniOntology(), mini("mini_dev", Main, "")
	d.Sessions = slices.Repeat(d.Sessions[:1], 15000/len(d.Sessions[0].Utterances))
	tracker := testenv.Must(NewBaseline(o, 1))
	trackFile := testenv.Must(json.Marshal(struct {
		*Output
		WallTime float64 `json:"wall_time"`
	}{testenv.Must(Track(b.Context(), tracker, o, d, nil)), 1.5}))
	b.Run("baseline", func(b *testing.B) {
		for b.Loop() {
			testenv.Must(Track(b.Context(), tracker, o, d, nil))
		}
	})
	b.Run("scorer", func(b *testing.B) {
		for b.Loop() {
			testenv.Must(Score(b.Context(), o, d, testenv.Must(ReadOutput(bytes.NewReader(trackFile))), nil))
		}
	})
}

func TestTrackerWithAnEncoder(t *testing.T) {
	o, dev := miniOntology(), mini("mini_dev", Main, "")
	e := testenv.Must(encoder.OpenFS(t.Context(), tinybert.New(32, 64, 2).Files(), nil))
	system := testenv.Must(Train(t.Context(), o, mini("mini_train", Main, ""), &TrainOptions{Encoder: e}))
	want, saved := testenv.Must(system.Run(t.Context(), dev, nil)), printed(t, system.Save)
	testenv.Equal(t, nil, testenv.Must(Check(o, dev, want)))

	loaded := testenv.Must(Load(strings.NewReader(saved), o, &LoadOptions{Encoder: e}))
	testenv.Equal(t, want.Sessions, testenv.Must(loaded.Run(t.Context(), blind(dev), nil)).Sessions, cmpopts.IgnoreUnexported(Answer{}))
	_, err := Load(strings.NewReader(saved), o, nil)
	testenv.WantError(t, err, "encoder", e.ID())
}
