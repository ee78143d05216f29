package wob_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/stream"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

func everyAction() *rapid.Generator[wob.Action] {
	return rapid.Custom(func(t *rapid.T) wob.Action {
		x := rapid.Float64Range(-1e4, 1e4)
		p, q := wob.Point{X: x.Draw(t, "x"), Y: x.Draw(t, "y")}, wob.Point{X: x.Draw(t, "x2"), Y: x.Draw(t, "y2")}
		n, text := rapid.IntRange(-5, 500).Draw(t, "n"), rapid.String().Draw(t, "text")
		key := rapid.SampledFrom(append(testenv.Must(wob.Preset("shi17")).Keys, " ", "(", "'", "é", "C-S-<Tab>", "C--", "C-,")).Draw(t, "key")
		return rapid.SampledFrom([]wob.Action{
			wob.None(), wob.Move(p), wob.Click(p), wob.DoubleClick(p), wob.MouseDown(p), wob.MouseUp(p), wob.ScrollUp(p), wob.ScrollDown(p),
			wob.ClickElement(n), wob.PressKey(key), wob.TypeText(text), wob.TypeField(n), wob.FocusAndTypeText(n, text), wob.FocusAndTypeField(n, n+1),
			wob.Drag(p, q), wob.Select(n, text), wob.Fill(n, text), wob.Back(), wob.Forward(), wob.GoTo(text), wob.Hover(n), wob.Focus(n),
			wob.DoubleClickElement(n), wob.DragElement(n, n+1), wob.Tick(n), wob.Untick(n), wob.PressOn(n, key), wob.KeyDown(key), wob.KeyUp(key),
			wob.Scroll(p), wob.ScrollAt(p, q), wob.PageUp(), wob.PageDown(), wob.Upload(n, text, text), wob.UploadAt(p, text), wob.NewTab(),
			wob.FocusTab(n), wob.CloseTab(), wob.Accept(text), wob.Dismiss(), wob.Answer(text),
			{Kind: wob.KindClick, At: p, Button: "C-right"}, {Wait: 1500 * time.Millisecond},
		}).Draw(t, "action")
	})
}

func TestActionsSurviveTheirText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for _, a := range rapid.SliceOfN(everyAction(), 20, 20).Draw(t, "actions") {
			got, err := wob.ParseAction(a.String())
			testenv.OK(t, err)
			testenv.Equal(t, a, got)
		}
	})
	for _, key := range testenv.Must(wob.Preset("shi17")).Keys {
		testenv.Equal(t, wob.PressKey(key), testenv.Must(wob.ParseAction(wob.PressKey(key).String())))
	}
}

func TestParseAction(t *testing.T) {
	for text, want := range map[string]wob.Action{
		" CLICK(24, 80.5)\n":               wob.Click(wob.Point{X: 24, Y: 80.5}),
		"`click_element [7]`":              wob.ClickElement(7),
		`fill(3, "New \"York\"")`:          wob.Fill(3, `New "York"`),
		"type 'word'":                      wob.TypeText("word"),
		`fill('3', 'St John's, A\'s (b)')`: wob.Fill(3, "St John's, A's (b)"),
		"fill(3, '')":                      wob.Fill(3, ""),
	} {
		testenv.Equal(t, want, testenv.Must(wob.ParseAction(text)))
	}
	for text, want := range map[string]string{
		"": "expected an action", "clik 1 2": `did you mean "click"`, "click": "expected click X Y", "click 1 2 3": "expected click X Y",
		"click NaN 2": "finite", `type "a`: "not closed", "type two words": `expected type "TEXT"`, "press <Entr>": `did you mean "Enter"`,
	} {
		_, err := wob.ParseAction(text)
		testenv.WantError(t, err, want)
	}
	_, err := wob.ParseAction(strings.Repeat("click ", 1<<20))
	testenv.WantError(t, err, "at most 65536")
	testenv.WantError(t, wob.Action{Kind: 99}.Check(), "unknown kind")
	testenv.WantError(t, wob.Move(wob.Point{X: math.Inf(1)}).Check(), "finite")
}

func FuzzParseAction(f *testing.F) {
	for _, text := range []string{"none", "`CLICK(24, 80.5)`", `fill [7] "a\n\"b"`, "type 'it's two'", "press C-S-<Tab>", `press "("`, "drag 1 2 3e1 -4",
		"<action>click('1', modifiers=['Alt'])</action>", "type [1] [a] [0]", "noop(2.5)"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if action, err := wob.ParseAction(text); err == nil {
			again, err := wob.ParseAction(action.String())
			testenv.OK(t, err)
			testenv.Equal(t, action, again)
		}
	})
}

func TestPresetsAreNumberedAsInMiniWoBPlusPlus(t *testing.T) {
	for name, want := range map[string][]wob.Kind{
		"all_supported": {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13}, "shi17": {0, 2, 3, 4, 5, 6, 7, 9},
		"liu18": {0, 8, 13}, "humphreys22": {0, 1, 2, 3, 4, 5, 6, 7, 9, 11},
	} {
		testenv.Equal(t, want, testenv.Must(wob.Preset(name)).Kinds)
	}
	keys := testenv.Must(wob.Preset("shi17_mac_os")).Keys
	testenv.Equal(t, 104, len(keys))
	testenv.Equal(t, []wob.Key{"<Enter>", "<ArrowLeft>", "`", "0", "<NumpadEnter>", "a", "M-a", "Z"}, []wob.Key{keys[0], keys[10], keys[21], keys[31], keys[47], keys[48], keys[74], keys[103]})

	binned := testenv.Must(wob.Preset("humphreys22"))
	testenv.Equal(t, wob.Click(wob.Point{X: 80, Y: 0.5 * 210 / 51}), testenv.Must(binned.Action(wob.Choice{Kind: 2, At: wob.Point{X: 25}})))
	for _, c := range []wob.Choice{{Kind: 10}, {Kind: 2, At: wob.Point{X: 51}}, {Kind: 2, At: wob.Point{X: 1.5}}, {Kind: 8, Key: 104}} {
		_, err := binned.Action(c)
		testenv.WantError(t, err, "the space has no")
	}
	rapid.Check(t, func(t *rapid.T) {
		p := wob.Point{X: rapid.Float64Range(0, 160).Draw(t, "x"), Y: rapid.Float64Range(0, 210).Draw(t, "y")}
		got := testenv.Must(binned.Action(testenv.Must(binned.Choice(wob.Click(p))))).At
		if math.Abs(got.X-p.X) > 160.01/102 || math.Abs(got.Y-p.Y) > 210.01/102 {
			t.Fatalf("%v went to the bin at %v", p, got)
		}
	})
}

func TestRewardRules(t *testing.T) {
	outcomes := []wob.Outcome{{Reward: 1, RawReward: 1}, {Reward: 0.8, RawReward: 1, Terminated: true}, {Reward: 0.4, RawReward: 0.5, Terminated: true}, {Reward: -1, RawReward: -1, Truncated: true}}
	for name, want := range map[string][]float64{
		"original": {0, 0.8, 0.4, -1}, "raw": {0, 1, 0.5, -1}, "binary": {0, 1, -1, -1}, "threshold:0.5": {0, 1, 1, -1},
	} {
		var rule wob.RewardRule
		testenv.OK(t, rule.UnmarshalText([]byte(name)))
		testenv.Equal(t, name, rule.String())
		for i, o := range outcomes {
			testenv.Equal(t, want[i], rule.Reward(o))
		}
	}
	testenv.WantError(t, new(wob.RewardRule).UnmarshalText([]byte("binry")), `did you mean "binary"`)
}

func TestWrappers(t *testing.T) {
	wait := wob.AgentFunc[int, int](func(context.Context, int) (int, error) { return 0, nil })
	limited := wob.WithReward(wob.WithStepLimit(&countdown{}, 4), wob.Binary())
	want := wob.Summary{Seed: 9, Steps: 4, Outcome: wob.Outcome{Reward: -1, Truncated: true, Reason: "out of steps"}}
	testenv.Equal(t, want, testenv.Must(wob.Play(t.Context(), limited, wait, 9)))
	if _, err := limited.Step(t.Context(), 0); !errors.Is(err, wob.ErrNoEpisode) {
		t.Errorf("a step after the limit gave %v", err)
	}
	testenv.Equal(t, true, testenv.Must(wob.Play(t.Context(), limited, subtractOne, 4)).Success())
}

type counted struct {
	countdown
	open *atomic.Int32
	busy atomic.Bool
}

func (c *counted) Close() error { c.open.Add(-1); return nil }

func TestPool(t *testing.T) {
	var open, asked atomic.Int32
	opener := func(context.Context) (*counted, error) {
		if asked.Add(1) == 5 {
			return nil, errors.New("no room")
		}
		open.Add(1)
		return &counted{open: &open}, nil
	}
	pool := testenv.Must(wob.NewPool(t.Context(), 3, opener))
	together := make(chan struct{})
	steps := testenv.Must(stream.Collect(wob.Run(t.Context(), pool, wob.Seeds(1, 40), func(ctx context.Context, env *counted, seed uint64) (int, error) {
		if env.busy.Swap(true) {
			t.Error("an environment was lent twice")
		}
		defer env.busy.Store(false)
		switch seed { // these two can finish only side by side
		case 1:
			<-together
		case 2:
			close(together)
		}
		summary, err := wob.Play(ctx, env, subtractOne, seed)
		return summary.Steps, err
	})))
	testenv.Equal(t, true, len(steps) == 40 && slices.IsSorted(steps) && steps[39] == 40)
	testenv.OK(t, errors.Join(pool.Close(), pool.Close()))
	testenv.WantError(t, pool.Do(t.Context(), func(*counted) error { return nil }), "closed")
	_, err := wob.NewPool(t.Context(), 3, opener)
	testenv.WantError(t, err, "no room")
	testenv.Equal(t, 0, open.Load())
}
