package miniwob_test

import (
	"context"
	"errors"
	"os"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/dialogkit/dialogkit/internal/testkit/browsertest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/browser"
	"github.com/dialogkit/dialogkit/wob/demo"
	"github.com/dialogkit/dialogkit/wob/miniwob"
	"github.com/dialogkit/dialogkit/wob/wobtest"
)

func open(tb testing.TB, task string, opts *miniwob.Options) *miniwob.Env {
	tb.Helper()
	browsertest.Need(tb)
	return browsertest.Keep(miniwob.New(tb.Context(), task, opts))(tb)
}

// seeds is how many a test plays. MINIWOB_SEEDS asks for more.
func seeds(usual int) int {
	if n, err := strconv.Atoi(os.Getenv("MINIWOB_SEEDS")); err == nil {
		return n
	}
	return usual
}

// scribbler draws random actions for a while.
func scribbler(seed uint64, steps int) wob.Agent[wob.Observation, wob.Action] {
	space := testenv.Must(wob.Preset("all_supported"))
	space.Kinds = append(space.Kinds, wob.KindDrag)
	random := space.Random(seed)
	return wob.AgentFunc[wob.Observation, wob.Action](func(ctx context.Context, o wob.Observation) (wob.Action, error) {
		if steps--; steps < 0 {
			return wob.None(), wob.ErrStop
		}
		return random.Act(ctx, o)
	})
}

func TestEmbeddedTasksAreSolvedAndRepeat(t *testing.T) {
	t.Parallel()
	ctx, tasks := t.Context(), testenv.Must(miniwob.Tasks(nil))
	env := open(t, tasks[0], nil)
	used := map[wob.Kind]bool{}
	for _, task := range tasks {
		testenv.OK(t, env.SetTask(ctx, task))
		var last demo.Episode
		layouts := map[string]bool{}
		for seed := range wob.Seeds(0, seeds(3)) {
			last = testenv.Must(demo.Record(ctx, env, testenv.Must(miniwob.Solver(task)), seed))
			if !last.Summary().Success() {
				t.Errorf("%s: %+v", task, last.Summary())
			}
			layouts[last.Steps[0].Observation.Text()] = true
			for _, step := range last.Steps {
				used[step.Action.Kind] = true
			}
		}
		if len(layouts) < 2 {
			t.Errorf("%s has the same layout for every seed", task)
		}
		scribbled := testenv.Must(demo.Record(ctx, env, scribbler(7, 12), 7))
		for range min(seeds(1), 5) {
			testenv.Equal(t, last, testenv.Must(demo.Record(ctx, env, testenv.Must(miniwob.Solver(task)), last.Seed)))
			testenv.Equal(t, scribbled, testenv.Must(demo.Record(ctx, env, scribbler(7, 12), 7)))
		}
	}
	for kind := range wob.KindDrag + 1 {
		if !used[kind] {
			t.Errorf("no solver needs %s", kind)
		}
	}
}

func TestKeepsTheRulesWithPixels(t *testing.T) {
	browsertest.Need(t)
	testenv.OK(t, wobtest.Check(t.Context(), func(ctx context.Context) (*miniwob.Env, error) {
		return miniwob.New(ctx, "copy-code", &miniwob.Options{Screenshots: true})
	}, func(seed uint64) wob.Agent[wob.Observation, wob.Action] {
		if seed == 0 {
			return testenv.Must(miniwob.Solver("copy-code"))
		}
		return scribbler(seed, 15)
	}, nil))
}

func TestEndings(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	env := open(t, "press-named", &miniwob.Options{TimeLimit: time.Second, Screenshots: true})
	step := func(a wob.Action) wob.Result[wob.Observation] { return testenv.Must(env.Step(ctx, a)) }
	first := testenv.Must(env.Reset(ctx, 1<<63))
	target, _ := first.Find(func(e wob.Element) bool { return e.Text == first.Field("target") })
	wrong, _ := first.Find(func(e wob.Element) bool { return e.Tag == "button" && e.Ref != target.Ref })
	testenv.Equal(t, "(0,0)-(160,210)", first.Screenshot.Bounds().String())
	r, g, b, _ := first.Screenshot.At(int(target.Box.Left)+2, int(target.Box.Top)+2).RGBA()
	testenv.Equal(t, target.Background, wob.Color{R: uint8(r), G: uint8(g), B: uint8(b), A: 255})

	testenv.Equal(t, "there is no element 99", step(wob.ClickElement(99)).Observation.Error)
	testenv.Equal(t, "there is no field 5", step(wob.TypeField(5)).Observation.Error)
	testenv.Equal(t, "the point is outside the view of 160x210", step(wob.Click(wob.Point{X: 200})).Observation.Error)
	_, err := env.Step(ctx, wob.PressKey("<Nope>"))
	testenv.WantError(t, err, "unknown key")
	testenv.Equal(t, "", step(wob.None()).Observation.Error)
	time.Sleep(1100 * time.Millisecond) // thinking costs nothing
	// The second click lands on the START cover.
	testenv.Equal(t, wob.Outcome{Reward: 0.6, RawReward: 1, Terminated: true}, step(wob.DoubleClick(target.Box.Center())).Outcome)

	testenv.Must(env.Reset(ctx, 1<<63))
	testenv.Equal(t, wob.Outcome{Reward: -1, RawReward: -1, Terminated: true}, step(wob.ClickElement(wrong.Ref)).Outcome)
	if next := testenv.Must(env.Reset(ctx, 1<<63+1)); next.Text() == first.Text() {
		t.Error("two large seeds gave the same problem")
	}
	idle := wob.AgentFunc[wob.Observation, wob.Action](func(context.Context, wob.Observation) (wob.Action, error) { return wob.None(), nil })
	want := wob.Summary{Steps: 10, Outcome: wob.Outcome{Reward: -1, RawReward: -1, Truncated: true, Reason: "timed out"}}
	testenv.Equal(t, want, testenv.Must(wob.Play(ctx, env, idle, 0)))
}

func TestRealTimeRunsWhileTheAgentThinks(t *testing.T) {
	t.Parallel()
	pages := fstest.MapFS{"fuse.html": {Data: []byte(`<script src="wob.js"></script><script>function genProblem() {
		core.instruct('Press a key, and wait.');
		core.on('keydown', () => core.after(500, () => core.judge(true)));
	}</script>`)}}
	env := open(t, "fuse", &miniwob.Options{Pages: pages, TimeLimit: time.Hour, Screenshots: true, Browser: browser.Options{RealTime: true}})
	testenv.Equal(t, "(0,0)-(160,210)", testenv.Must(env.Reset(t.Context(), 0)).Screenshot.Bounds().String())
	// In page time, these four steps would not burn the fuse down.
	result := testenv.Must(env.Step(t.Context(), wob.PressKey("a")))
	for i := 0; i < 3 && !result.Done(); i++ {
		time.Sleep(700 * time.Millisecond)
		result = testenv.Must(env.Step(t.Context(), wob.None()))
	}
	testenv.Equal(t, true, result.Success())
}

func TestATaskIsOneFileAndFaultsEndOnlyItsEpisode(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	pages := fstest.MapFS{
		"plain.html": {Data: []byte("<p>no task")},
		"mine.html": {Data: []byte(`<script src="wob.js"></script><script>function genProblem() {
			core.instruct('Win.');
			core.on('keydown', e => { while (e.key === 'h'); if (e.key === 'w') core.judge(true); });
		}</script>`)},
	}
	env := open(t, "mine", &miniwob.Options{Pages: pages, Browser: browser.Options{Timeout: 4 * time.Second}})
	// On a busy machine, loading may outlast so short a timeout.
	reset := func() (err error) {
		for range 10 {
			if _, err = env.Reset(ctx, 0); !errors.Is(err, browser.ErrHung) {
				break
			}
		}
		return err
	}
	testenv.OK(t, reset())
	if _, err := env.Step(ctx, wob.PressKey("h")); !errors.Is(err, browser.ErrHung) || !strings.HasPrefix(err.Error(), "mine: ") {
		t.Errorf("an endless loop gave %v", err)
	}
	if _, err := env.Step(ctx, wob.None()); !errors.Is(err, wob.ErrNoEpisode) {
		t.Errorf("the episode went on: %v", err)
	}
	testenv.OK(t, reset())
	testenv.Equal(t, true, testenv.Must(env.Step(ctx, wob.PressKey("w"))).Success())
	testenv.WantError(t, env.SetTask(ctx, "mien"), "unknown task", "mine")
	testenv.OK(t, env.SetTask(ctx, "plain"))
	testenv.WantError(t, reset(), "plain: the page is no MiniWoB task")
	_, err := miniwob.New(ctx, "click-test-2", nil)
	testenv.WantError(t, err, "folder of MiniWoB++'s pages")
}

func TestTheDOMViewTakesEveryAction(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	env := open(t, "replace-text", nil)
	first := testenv.Must(env.Reset(ctx, 0))
	box, _ := first.Find(func(e wob.Element) bool { return e.Tag == "input_text" })
	testenv.Equal(t, "", box.Role)
	testenv.Equal(t, true, testenv.Must(env.Step(ctx, wob.Fill(box.Ref, strings.ToUpper(first.Fields[0].Value)+"\n"))).Success())

	testenv.Must(env.Reset(ctx, 0))
	left := testenv.Must(env.Step(ctx, wob.GoTo("http://miniwob.localhost/sign-in.html")))
	testenv.Equal(t, wob.Outcome{Reward: -1, RawReward: -1, Terminated: true, Reason: "the task's page was left"}, left.Outcome)
	testenv.Equal(t, first, testenv.Must(env.Reset(ctx, 0)))
}

func TestAPageWhoseStepsHaveBeenSlowIsLoadedAnew(t *testing.T) {
	pages := fstest.MapFS{"count.html": {Data: []byte(`<script src="wob.js"></script><script>let episodes = 0;
		function genProblem() { core.instruct('Episode {n}.', { n: String(++episodes) }); }</script>`)}}
	env := open(t, "count", &miniwob.Options{Pages: pages, Browser: browser.Options{RealTime: true}})
	episode := func() string { return testenv.Must(env.Reset(t.Context(), 0)).Field("n") }
	testenv.Equal(t, []string{"1", "2"}, []string{episode(), episode()})
	testenv.Must(env.Step(t.Context(), testenv.Must(wob.ParseAction("none 2100"))))
	testenv.Equal(t, []string{"1", "2"}, []string{episode(), episode()})
}
