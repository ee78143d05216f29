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

func ExamplePlay() {
	summary, err := wob.Play(context.Background(), wob.WithStepLimit(&countdown{}, 10), subtractOne, 25)
	fmt.Println(summary.Steps, summary.Truncated, summary.Reason, err)
	// Output: 10 true out of steps <nil>
}

func ExampleParseAction() {
	for _, reply := range []string{
		"The box is empty, so I fill it. <action>fill('7', 'Paris')</action>",
		"Action: click [12]",
		"press('7', 'Control+a')",
	} {
		fmt.Println(wob.ParseAction(reply))
	}
	// Output:
	// fill 7 "Paris" <nil>
	// click_element 12 <nil>
	// press_on 7 C-a <nil>
}

func ExampleSpace() {
	// A click in one of 16 by 21 bins, each 10 pixels wide and high.
	space := wob.Space{Kinds: []wob.Kind{wob.KindNone, wob.KindClick}, View: wob.Box{Width: 160, Height: 210}, Columns: 16, Rows: 21}
	choice, _ := space.Choice(wob.Click(wob.Point{X: 32, Y: 78}))
	action, _ := space.Action(choice)
	fmt.Println(choice.Kind, choice.At, action)
	// Output: 1 {3 7} click 35 75
}

func ExampleRewardRule() {
	partlyRight := wob.Outcome{Reward: 0.4, RawReward: 0.5, Terminated: true}
	for _, rule := range []wob.RewardRule{wob.Original(), wob.Raw(), wob.Binary(), wob.Thresholded(0.5)} {
		fmt.Println(rule, rule.Reward(partlyRight))
	}
	// Output:
	// original 0.4
	// raw 0.5
	// binary -1
	// threshold:0.5 1
}
