package miniwob

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/wob"
)

// A plan gives the next actions from an observation alone. It is asked again when they are used up.
// Most give one, and so can say what to do wherever a learner has got to.
type plan func(*scene) []wob.Action

// Solver returns a scripted agent for one episode of a task. It sees only observations.
// There is one for each embedded task, and for the MiniWoB++ tasks that [Solved] lists.
func Solver(task string) (wob.Agent[wob.Observation, wob.Action], error) {
	next, ok := plans()[task]
	if !ok {
		return nil, fmt.Errorf("no scripted solver: %w", suggest.Unknown("task", task, Solved()))
	}
	var queue []wob.Action
	return wob.AgentFunc[wob.Observation, wob.Action](func(_ context.Context, o wob.Observation) (action wob.Action, err error) {
		if len(queue) == 0 {
			s := scene{Observation: o}
			if queue = next(&s); s.lacking {
				queue = nil
				return action, fmt.Errorf("the solver of %s does not find what it needs in:\n%s", task, o.Text())
			}
		}
		action, queue = queue[0], queue[1:]
		return action, nil
	}), nil
}

// Solved lists the tasks that have a [Solver].
func Solved() []string { return slices.Sorted(maps.Keys(plans())) }

func plans() map[string]plan {
	all := embeddedPlans()
	maps.Copy(all, plusPlusPlans())
	return all
}

// A scene is an observation that remembers whether something was sought in vain.
type scene struct {
	wob.Observation
	lacking bool
}

func (s *scene) need(matches func(wob.Element) bool) wob.Element {
	e, ok := s.Find(matches)
	s.lacking = s.lacking || !ok
	return e
}

func (s *scene) id(id string) wob.Element {
	return s.need(func(e wob.Element) bool { return e.ID == id })
}

func (s *scene) text(text string) wob.Element {
	return s.need(func(e wob.Element) bool { return e.Text == text })
}

func (s *scene) button(text string) wob.Element {
	return s.need(func(e wob.Element) bool { return e.Tag == "button" && (text == "" || e.Text == text) })
}

// unticked returns a checkbox that is not as the fields ask, going by the text beside it.
func (s *scene) unticked() (wob.Element, bool) {
	return s.Find(func(box wob.Element) bool {
		if box.Tag != "input_checkbox" {
			return false
		}
		label := s.need(func(e wob.Element) bool { return e.Parent == box.Parent && e.Text != "" })
		wanted := slices.ContainsFunc(s.Fields, func(f wob.Field) bool { return f.Key != "button" && f.Value == label.Text })
		return wanted != (box.Value != "")
	})
}

func do(actions ...wob.Action) []wob.Action { return actions }

func click(e wob.Element) wob.Action { return wob.Click(e.Box.Center()) }

// enter gets a value into a box by typing, and then clicks submit.
func enter(box wob.Element, value string, typing wob.Action, submit wob.Element) []wob.Action {
	switch {
	case box.Value == value:
		return do(click(submit))
	case !box.Focused:
		return do(click(box))
	case box.Value != "":
		return do(wob.PressKey("<Backspace>"))
	}
	return do(typing)
}

func copyAndPaste(from, to, submit wob.Element) []wob.Action {
	return do(click(from), wob.PressKey("C-a"), wob.PressKey("C-c"), click(to), wob.PressKey("C-v"), click(submit))
}

func plusPlusPlans() map[string]plan {
	return map[string]plan{
		"click-button": func(s *scene) []wob.Action { return do(wob.ClickElement(s.button(s.Field("target")).Ref)) },
		"click-test-2": func(s *scene) []wob.Action { return do(clickUncovered(s.button("ONE"), s.button("TWO"))) },
		"click-checkboxes": func(s *scene) []wob.Action {
			if box, ok := s.unticked(); ok {
				return do(click(box))
			}
			return do(click(s.id("subbtn")))
		},
		"enter-text": func(s *scene) []wob.Action {
			return enter(s.id("tt"), s.Field("target"), wob.TypeField(0), s.id("subbtn"))
		},
		"login-user": func(s *scene) []wob.Action {
			return do(wob.FocusAndTypeField(s.id("username").Ref, 0), wob.FocusAndTypeField(s.id("password").Ref, 1), wob.ClickElement(s.id("subbtn").Ref))
		},
		"copy-paste": func(s *scene) []wob.Action {
			return copyAndPaste(s.id("to-copy"), s.id("answer-input"), s.id("subbtn"))
		},
		"drag-box": func(s *scene) []wob.Action {
			small, large := s.id("draggableSmall"), s.id("draggableLarge")
			return do(wob.MouseDown(small.Box.Center()), wob.Move(large.Box.Center()), wob.MouseUp(large.Box.Center()), wob.ClickElement(s.id("subbtn").Ref))
		},
		"scroll-text-2": func(s *scene) []wob.Action {
			// How far a text area has scrolled is not in the DOM, so this goes further than any text is long.
			scroll := wob.ScrollUp(s.id("text-area").Box.Center())
			if s.Field("target") == "bottom" {
				scroll.Kind = wob.KindScrollDown
			}
			return append(slices.Repeat(do(scroll), 15), click(s.id("subbtn")))
		},
	}
}

// clickUncovered clicks target as near to its middle as cover allows, or by its ref if no part of it shows.
func clickUncovered(target, cover wob.Element) wob.Action {
	margin := wob.Box{Left: cover.Box.Left - 1, Top: cover.Box.Top - 1, Width: cover.Box.Width + 2, Height: cover.Box.Height + 2}
	middle := target.Box.Center()
	for _, reach := range []float64{0, 0.25, 0.45} {
		for _, corner := range []wob.Point{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: 1, Y: 1}} {
			if p := (wob.Point{X: middle.X + corner.X*reach*target.Box.Width, Y: middle.Y + corner.Y*reach*target.Box.Height}); !margin.Contains(p) {
				return wob.Click(p)
			}
		}
	}
	return wob.ClickElement(target.Ref)
}
