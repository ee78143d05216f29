package miniwob_test

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/miniwob"
)

// plusPlus returns the pages of MiniWoB++. They are not ours, so CI does not have them.
func plusPlus(tb testing.TB) fs.FS {
	tb.Helper()
	folder := os.Getenv("MINIWOB_HTML")
	if folder == "" {
		tb.Skip("needs MINIWOB_HTML, the miniwob/html folder of a checkout of MiniWoB++")
	}
	return os.DirFS(folder)
}

// golden reads what the Python environment gave.
func golden[T any](t *testing.T, name string) (file T) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(cmp.Or(os.Getenv("DIALOGKIT_GOLDEN"), filepath.Join(testenv.Root(t), "../shared/golden")), "wob", name))
	if err != nil {
		t.Skipf("needs wob/%s under DIALOGKIT_GOLDEN", name)
	}
	testenv.OK(t, json.Unmarshal(data, &file))
	return file
}

func TestGoldenResets(t *testing.T) {
	env := open(t, "click-test", &miniwob.Options{Pages: plusPlus(t)})
	resets := golden[struct {
		Resets []struct {
			Task, Utterance string
			Seed            uint64
			Fields          [][2]string
			Elements        int      `json:"dom_elements"`
			Varying         []string `json:"runs_differ"`
		}
	}](t, "resets.json").Resets
	for _, want := range resets {
		testenv.OK(t, env.SetTask(t.Context(), want.Task))
		got := testenv.Must(env.Reset(t.Context(), want.Seed))
		if got.Utterance != want.Utterance || len(got.Elements) != want.Elements && !slices.Contains(want.Varying, "dom_elements") ||
			!slices.EqualFunc(got.Fields, want.Fields, func(f wob.Field, w [2]string) bool { return w == [2]string{f.Key, f.Value} }) {
			t.Errorf("got %q, %q and %d elements, want %+v", got.Utterance, got.Fields, len(got.Elements), want)
		}
	}
	t.Logf("%d resets", len(resets))
}

func TestGoldenEpisodes(t *testing.T) {
	env := open(t, "click-test", &miniwob.Options{Pages: plusPlus(t)})
	kinds := strings.Fields(`NONE MOVE_COORDS CLICK_COORDS DBLCLICK_COORDS MOUSEDOWN_COORDS MOUSEUP_COORDS SCROLL_UP_COORDS SCROLL_DOWN_COORDS
		CLICK_ELEMENT PRESS_KEY TYPE_TEXT TYPE_FIELD FOCUS_ELEMENT_AND_TYPE_TEXT FOCUS_ELEMENT_AND_TYPE_FIELD`)
	episodes := golden[struct {
		Episodes []struct {
			Task    string
			Seed    uint64
			Reward  float64 `json:"raw_reward"`
			Actions []struct {
				Type, Text, Key string
				Coords          [2]float64
				Ref, Field      int
				Done            bool
			}
		}
	}](t, "episodes.json").Episodes
	for _, e := range episodes {
		testenv.OK(t, env.SetTask(t.Context(), e.Task))
		testenv.Must(env.Reset(t.Context(), e.Seed))
		for i, a := range e.Actions {
			result := testenv.Must(env.Step(t.Context(), wob.Action{
				Kind: wob.Kind(slices.Index(kinds, a.Type)), At: wob.Point{X: a.Coords[0], Y: a.Coords[1]}, Ref: a.Ref, Key: wob.Key(a.Key), Text: a.Text, Field: a.Field,
			}))
			if result.Terminated != a.Done || a.Done && result.RawReward != e.Reward {
				t.Errorf("%s, seed %d, step %d: %+v", e.Task, e.Seed, i+1, result.Outcome)
			}
		}
	}
	t.Logf("%d episodes", len(episodes))
}

func TestPlusPlusSolvers(t *testing.T) {
	pages := plusPlus(t)
	env := open(t, "click-test", &miniwob.Options{Pages: pages})
	for _, task := range testenv.Must(miniwob.Tasks(pages)) {
		if !slices.Contains(miniwob.Solved(), task) {
			continue
		}
		testenv.OK(t, env.SetTask(t.Context(), task))
		for seed := range wob.Seeds(0, seeds(10)) {
			if summary := testenv.Must(wob.Play(t.Context(), env, testenv.Must(miniwob.Solver(task)), seed)); !summary.Success() {
				t.Errorf("%s: %+v", task, summary)
			}
		}
	}
}

func TestFlightTasks(t *testing.T) {
	ctx := t.Context()
	env := open(t, "click-test", &miniwob.Options{Pages: plusPlus(t), Screenshots: true})
	for _, task := range []string{"flight.AA", "flight.Alaska", "flight.Alaska-auto"} {
		testenv.OK(t, env.SetTask(ctx, task))
		first := testenv.Must(env.Reset(ctx, 0))
		testenv.Equal(t, "(0,0)-(375,667)", first.Screenshot.Bounds().String())
		city := slices.IndexFunc(first.Fields, func(f wob.Field) bool { return f.Key == "Departure City" })
		box, _ := first.Find(func(e wob.Element) bool { return e.Tag == "input_text" })
		testenv.Must(env.Step(ctx, wob.Click(box.Box.Center())))
		testenv.Must(env.Step(ctx, wob.PressKey("C-a")))
		box, _ = testenv.Must(env.Step(ctx, wob.TypeField(city))).Observation.Element(box.Ref)
		testenv.Equal(t, first.Fields[city].Value, box.Value)
		testenv.Equal(t, first.Elements, testenv.Must(env.Reset(ctx, 0)).Elements)
	}
}

// BenchmarkStep clicks an inert spot and reads the observation, as the Python environment was timed.
func BenchmarkStep(b *testing.B) {
	for _, task := range []string{"click-test-2", "enter-text", "email-inbox"} {
		for _, with := range []string{"", "/screenshot", "/text"} {
			b.Run(task+with, func(b *testing.B) {
				env := open(b, task, &miniwob.Options{Pages: plusPlus(b), Screenshots: with == "/screenshot", Accessible: with == "/text"})
				for i := 0; b.Loop(); i++ {
					if i%25 == 0 {
						b.StopTimer()
						testenv.Must(env.Reset(b.Context(), uint64(i/25%4)))
						b.StartTimer()
					}
					result := testenv.Must(env.Step(b.Context(), wob.Click(wob.Point{X: float64(100 + i%25), Y: 45})))
					if with == "/text" {
						_ = result.Observation.Text()
					}
				}
			})
		}
	}
}

func TestRandomPlayWithScreenshotsNeverHangs(t *testing.T) {
	testenv.Long(t)
	pages := plusPlus(t)
	env := open(t, "click-test", &miniwob.Options{Pages: pages, Screenshots: true})
	limited, space := wob.WithStepLimit(env, 30), testenv.Must(wob.Preset("all_supported"))
	for _, task := range testenv.Must(miniwob.Tasks(pages)) {
		t.Run(task, func(t *testing.T) {
			testenv.OK(t, env.SetTask(t.Context(), task))
			for seed := range wob.Seeds(0, seeds(10)) {
				if _, err := wob.Play(t.Context(), limited, space.Random(seed), seed); err != nil {
					t.Errorf("seed %d: %v", seed, err)
				}
			}
		})
	}
}
