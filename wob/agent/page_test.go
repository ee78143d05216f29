package agent

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"iter"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/demo"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

var smallView = image.Pt(24, 24)

// A page is a task without a browser, on two of four places.
type page struct {
	// judge gives the raw reward of an action, or 0 if the episode goes on.
	judge func(p *page, a wob.Action) float64
	// plain pages show their tiles in the pixels alone; the others have them alike, and named in the DOM.
	plain        bool
	shuffled     bool // the DOM lists the tiles from left to right
	first, other wob.Box
	held         bool
	typed        string
}

func (p *page) Reset(_ context.Context, seed uint64) (wob.Observation, error) {
	places := rand.New(rand.NewPCG(seed, 1)).Perm(4)
	box := func(i int) wob.Box {
		return wob.Box{Left: float64(i % 2 * 16), Top: float64(i / 2 * 16), Width: 8, Height: 8}
	}
	p.first, p.other, p.held, p.typed = box(places[0]), box(places[1]), false, ""
	return p.observe(), nil
}

func (p *page) observe() wob.Observation {
	picture := image.NewRGBA(image.Rectangle{Max: smallView})
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	paint := func(b wob.Box, c color.Color) {
		draw.Draw(picture, image.Rect(0, 0, 8, 8).Add(image.Pt(int(b.Left), int(b.Top))), image.NewUniform(c), image.Point{}, draw.Src)
	}
	o := wob.Observation{Utterance: `Use "elm".`, Fields: []wob.Field{{Key: "target", Value: "elm"}}, Screenshot: picture, Held: p.held}
	paint(p.first, color.Black)
	if p.plain {
		paint(p.other, color.RGBA{G: 255, A: 255})
		return o
	}
	paint(p.other, color.Black)
	o.Elements = []wob.Element{{Ref: 1, Box: p.first, Text: "elm", Value: p.typed, Leaf: true}, {Ref: 2, Box: p.other, Text: "oak", Leaf: true}}
	if p.shuffled && p.other.Left < p.first.Left {
		slices.Reverse(o.Elements)
	}
	return o
}

func (p *page) Step(_ context.Context, a wob.Action) (wob.Result[wob.Observation], error) {
	reward := p.judge(p, a)
	return wob.Result[wob.Observation]{Observation: p.observe(), Outcome: wob.Outcome{Reward: reward, RawReward: reward, Terminated: reward != 0}}, a.Check()
}

func (p *page) Close() error { return nil }

type task struct {
	page
	solve func(p *page) wob.Action
}

func verdict(right bool) float64 {
	if right {
		return 1
	}
	return -1
}

func clicking() task {
	return task{page{judge: func(p *page, a wob.Action) float64 {
		if a.Kind != wob.KindClick || !p.first.Contains(a.At) && !p.other.Contains(a.At) {
			return 0
		}
		return verdict(p.first.Contains(a.At))
	}}, func(*page) wob.Action { return wob.ClickElement(1) }}
}

func typingIn() task {
	return task{page{judge: func(p *page, a wob.Action) float64 {
		if a == wob.TypeField(0) {
			p.typed += "elm"
		}
		if a == wob.PressKey("<Enter>") {
			return verdict(p.typed == "elm")
		}
		return 0
	}}, func(p *page) wob.Action {
		if p.typed == "" {
			return wob.TypeText("elm")
		}
		return wob.PressKey("<Enter>")
	}}
}

func dragging() task {
	return task{page{plain: true, judge: func(p *page, a wob.Action) float64 {
		if a.Kind == wob.KindMouseUp && p.held {
			return verdict(p.other.Contains(a.At))
		}
		p.held = p.held || a.Kind == wob.KindMouseDown && p.first.Contains(a.At)
		return 0
	}}, func(p *page) wob.Action { return wob.Drag(p.first.Center(), p.other.Center()) }}
}

func (k task) open(context.Context) (demo.Env, error) { return wob.WithStepLimit(&k.page, 4), nil }

func (k task) pool(t *testing.T, size int) *wob.Pool[demo.Env] {
	pool := testenv.Must(wob.NewPool(t.Context(), size, k.open))
	t.Cleanup(func() { testenv.OK(t, pool.Close()) })
	return pool
}

func (k task) demos(n int) iter.Seq2[demo.Episode, error] {
	return func(yield func(demo.Episode, error) bool) {
		teacher := wob.AgentFunc[wob.Observation, wob.Action](func(context.Context, wob.Observation) (wob.Action, error) { return k.solve(&k.page), nil })
		for seed := range wob.Seeds(1000, n) {
			if !yield(demo.Record(context.Background(), &k.page, Translate(teacher), seed)) {
				return
			}
		}
	}
}

// wins plays 50 seeds.
func (k task) wins(t *testing.T, m *Model) (n int) {
	env, player := testenv.Must(k.open(t.Context())), m.Agent()
	for seed := range wob.Seeds(0, 50) {
		if testenv.Must(wob.Play(t.Context(), env, player, seed)).Success() {
			n++
		}
	}
	return n
}
