package agent

import (
	"bytes"
	"slices"
	"strconv"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/demo"
)

// A typist writes down a person's way through a sign-in form, as package demo reads it from MiniWoB++'s files.
type typist struct {
	demo.Episode
}

func (p *typist) do(a wob.Action, target int, change func(elements []wob.Element)) {
	before := p.Final
	before.Elements = slices.Clone(before.Elements)
	if target > 0 {
		before.Elements[target-1].Targeted = true
	}
	p.Steps = append(p.Steps, demo.Step{Observation: before, Action: a})
	p.Final.Elements = slices.Clone(p.Final.Elements)
	change(p.Final.Elements)
}

func focusing(ref int) func([]wob.Element) {
	return func(elements []wob.Element) {
		for i := range elements {
			elements[i].Focused = elements[i].Ref == ref
		}
	}
}

func TestRetellsWhatAPersonDid(t *testing.T) {
	p := typist{demo.Episode{Unseeded: true, Final: wob.Observation{
		Fields:   []wob.Field{{Key: "password", Value: "x1"}, {Key: "user", Value: "Ada"}},
		Elements: []wob.Element{{Ref: 1, Tag: "body"}, {Ref: 2, Tag: "input_text"}, {Ref: 3, Tag: "input_password"}, {Ref: 4, Tag: "button"}},
	}}}
	write := func(ref int, key wob.Key, value string) {
		p.do(wob.PressKey(key), 0, func(elements []wob.Element) { elements[ref-1].Value = value })
	}
	p.do(wob.Click(wob.Point{}), 1, focusing(1))
	p.do(wob.ScrollDown(wob.Point{}), 0, focusing(1))
	p.do(wob.MouseDown(wob.Point{}), 2, focusing(2))
	p.do(wob.MouseUp(wob.Point{X: 9}), 2, focusing(2))
	write(2, "s", "s")
	write(2, "<Backspace>", "")
	write(2, "a", "a")
	write(2, "d", "ad")
	p.do(wob.Click(wob.Point{}), 2, focusing(2))
	write(2, "a", "ada")
	p.do(wob.PressKey("<Tab>"), 0, focusing(3))
	write(3, "<Backspace>", "")
	write(3, "7", "7")
	p.do(wob.PressKey("<Tab>"), 0, focusing(4))
	p.do(wob.PressKey("<Space>"), 0, focusing(4))
	p.Steps[len(p.Steps)-1].Outcome = wob.Outcome{Reward: 1, Terminated: true}

	steps := testenv.Must(retell(p.Episode))
	var got []wob.Action
	for _, step := range steps {
		got = append(got, step.Action)
	}
	testenv.Equal(t, []wob.Action{wob.ClickElement(2), wob.TypeField(1), wob.ClickElement(3), wob.PressKey("7"), wob.ClickElement(4)}, got)
	last := steps[len(steps)-1]
	testenv.Equal(t, 1.0, last.Reward)
	for _, e := range last.Observation.Elements {
		testenv.Equal(t, e.Ref == 2 || e.Ref == 3, e.Tampered)
	}

	_, err := retell(demo.Episode{Steps: []demo.Step{{Action: wob.MouseDown(wob.Point{})}}})
	testenv.WantError(t, err, "step 1", "no action like mouse_down")
}

func TestOnlyAFormsControlsGetTheScriptedClick(t *testing.T) {
	for tag, want := range map[string]wob.Button{"span": "left", "option": "left", "input_date": "", "select": "", "button": ""} {
		o := wob.Observation{Elements: []wob.Element{{Ref: 1, Tag: tag}}}
		testenv.Equal(t, wob.Action{Kind: wob.KindClickElement, Ref: 1, Button: want}, elementAction(choice{mouse: mouseClick}, o))
	}
}

func TestElementNetLearnsToCompareNumbers(t *testing.T) {
	const up, down = 2, 3
	spinner := func(value, target int) demo.Step {
		o := wob.Observation{
			Fields: []wob.Field{{Key: "target", Value: strconv.Itoa(target)}},
			Elements: []wob.Element{
				{Ref: 1, Tag: "input_text", Value: strconv.Itoa(value)}, {Ref: up, Tag: "button", ID: "up"}, {Ref: down, Tag: "button", ID: "down"},
			},
		}
		right := map[bool]int{true: up, false: down}[value < target]
		return demo.Step{Observation: o, Action: wob.ClickElement(right), Outcome: wob.Outcome{Reward: 1, Terminated: true}}
	}
	demos := func(yield func(demo.Episode, error) bool) {
		yield(demo.Episode{Steps: []demo.Step{spinner(0, 3), spinner(0, -2), spinner(5, 4), spinner(5, 7)}}, nil)
	}
	m := testenv.Must(New(ElementNet, smallView, 1))
	testenv.OK(t, Clone(t.Context(), m, demos, &CloneOptions{Updates: 400}))
	for _, unseen := range []demo.Step{spinner(9, 10), spinner(-8, -9), spinner(-30, 2), spinner(100, 20)} {
		testenv.Equal(t, unseen.Action, testenv.Must(m.Agent().Act(t.Context(), unseen.Observation)))
	}
}

// picking wants the element with the instruction's word, which is first or second.
func picking() task {
	return task{page{judge: func(p *page, a wob.Action) float64 {
		if a.Kind == wob.KindClick {
			return verdict(p.first.Contains(a.At))
		}
		if a.Kind != wob.KindClickElement {
			return 0
		}
		return verdict(a.Ref == 1)
	}, shuffled: true}, func(*page) wob.Action { return wob.ClickElement(1) }}
}

func TestElementNetLearnsAndSurvivesItsFile(t *testing.T) {
	for _, k := range []task{picking(), typingIn()} {
		m := testenv.Must(New(ElementNet, smallView, 1))
		testenv.OK(t, Clone(t.Context(), m, k.demos(5), &CloneOptions{Updates: 60}))
		testenv.Equal(t, 50, k.wins(t, testenv.Must(Load(bytes.NewReader(saved(t, m)), nil))))
	}
	k, m := picking(), testenv.Must(New(ElementNet, smallView, 1))
	// Random weights may happen to prefer the right element, which leaves nothing to learn.
	for seed := uint64(2); seed < 20 && k.wins(t, m) == 50; seed++ {
		m = testenv.Must(New(ElementNet, smallView, seed))
	}
	before := k.wins(t, m)
	testenv.OK(t, Reinforce(t.Context(), m, k.pool(t, 1), &ReinforceOptions{Steps: 400}))
	if after := k.wins(t, m); before == 50 || after != 50 {
		t.Errorf("A3C took the wins of 50 from %d to %d", before, after)
	}
	testenv.Must(m.Agent().Act(t.Context(), wob.Observation{}))
}
