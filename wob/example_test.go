package wob_test

import (
	"context"
	"fmt"

	"github.com/dialogkit/dialogkit/wob"
)

// countdown is a tiny environment: the agent sees a number, and must subtract its way to 0.
type countdown struct{ left int }

func (c *countdown) Reset(_ context.Context, seed uint64) (int, error) {
	c.left = int(seed)
	return c.left, nil
}

func (c *countdown) Step(_ context.Context, amount int) (wob.Result[int], error) {
	if c.left <= 0 {
		return wob.Result[int]{}, wob.ErrNoEpisode
	}
	c.left -= amount
	result := wob.Result[int]{Observation: c.left, Outcome: wob.Outcome{Terminated: c.left <= 0}}
	if c.left == 0 {
		result.Reward, result.RawReward = 1, 1
	}
	return result, nil
}

func (c *countdown) Close() error { return nil }

var subtractOne = wob.AgentFunc[int, int](func(context.Context, int) (int, error) { return 1, nil })

func ExampleRun() {
	ctx := context.Background()
	pool, err := wob.NewPool(ctx, 4, func(context.Context) (*countdown, error) { return &countdown{}, nil })
	if err != nil {
		panic(err)
	}
	defer func() { _ = pool.Close() }()
	for summary, err := range wob.Run(ctx, pool, wob.Seeds(2, 2), func(ctx context.Context, env *countdown, seed uint64) (wob.Summary, error) {
		return wob.Play(ctx, env, subtractOne, seed)
	}) {
		fmt.Println(summary.Seed, summary.Steps, summary.Success(), err)
	}
	// Output:
	// 2 2 true <nil>
	// 3 3 true <nil>
}

func ExampleObservation_Text() {
	o := wob.Observation{
		Utterance: `Type "fern".`, Fields: []wob.Field{{Key: "word", Value: "fern"}}, View: wob.Box{Width: 160, Height: 210},
		Elements: []wob.Element{
			{Ref: 1, Tag: "body"},
			{Ref: 2, Parent: 1, Tag: "input_text", ID: "box", Leaf: true, Focused: true, Box: wob.Box{Left: 10, Top: 60, Width: 80, Height: 20}},
			{Ref: 3, Parent: 1, Tag: "button", Text: "OK\n[9] button", Leaf: true, Box: wob.Box{Left: 10, Top: 300, Width: 40, Height: 20}},
		},
	}
	fmt.Print(o.Text(), wob.ActionHelp(wob.KindClickElement, wob.KindTypeText))
	action, err := wob.ParseAction(`type("fern")`)
	fmt.Println(action == wob.TypeText("fern"), err)
	// Output:
	// instruction: "Type \"fern\"."
	// field 0: "word" = "fern"
	// [2] input_text id="box" at 50,70 80x20 focused
	// [3] button "OK\n[9] button" at 30,310 40x20 out-of-view
	// click_element REF [BUTTON]: click the element with that number
	// type "TEXT": type into what has the focus
	// true <nil>
}
