package agent

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/dialogkit/dialogkit/wob"
)

// The outcomes of the mouse head.
const (
	mouseNone = iota
	mouseClick
	mouseDrag
	mouseScrollUp
	mouseScrollDown
	mouseActions
)

// The outcomes of the key head: none, each of the first fields, and each key.
const (
	noKey      = 0
	firstField = 1
	firstKey   = firstField + 4
)

var keys = sync.OnceValue(func() []wob.Key {
	space, _ := wob.Preset("shi17") // it exists
	return space.Keys
})

// A choice is an outcome of each head. The mouse and the cell count only if there is no key.
type choice struct{ key, mouse, cell int }

func (g grid) action(c choice, o wob.Observation) wob.Action {
	switch at := g.center(c.cell); {
	case c.key != noKey:
		return keyAction(c.key)
	case c.mouse == mouseClick:
		return wob.Click(at)
	case c.mouse == mouseDrag && o.Held:
		return wob.MouseUp(at)
	case c.mouse == mouseDrag:
		return wob.MouseDown(at)
	case c.mouse == mouseScrollUp:
		return wob.ScrollUp(at)
	case c.mouse == mouseScrollDown:
		return wob.ScrollDown(at)
	default:
		return wob.Move(at)
	}
}

func keyAction(key int) wob.Action {
	if key >= firstKey {
		return wob.PressKey(keys()[key-firstKey])
	}
	return wob.TypeField(key - firstField)
}

// headsOf returns the key and the mouse action that make up one of the actions that [split] gives.
func headsOf(a wob.Action) (c choice, ok bool) {
	switch a.Kind {
	case wob.KindNone, wob.KindMove:
		c.mouse = mouseNone
	case wob.KindClick:
		c.mouse = mouseClick
	case wob.KindMouseDown, wob.KindMouseUp:
		c.mouse = mouseDrag
	case wob.KindScrollUp:
		c.mouse = mouseScrollUp
	case wob.KindScrollDown:
		c.mouse = mouseScrollDown
	case wob.KindTypeField:
		c.key = firstField + a.Field
		return c, c.key < firstKey
	case wob.KindPressKey:
		c.key = firstKey + slices.Index(keys(), a.Key)
		return c, c.key >= firstKey
	default:
		return c, false
	}
	return c, true
}

// split returns the steps in which a model would do what an action does.
func split(a wob.Action, o wob.Observation) ([]wob.Action, error) {
	if err := a.Check(); err != nil {
		return nil, err
	}
	var steps []wob.Action
	if a.Kind == wob.KindClickElement || a.Kind == wob.KindFocusAndTypeField || a.Kind == wob.KindFocusAndTypeText {
		e, ok := o.Element(a.Ref)
		if !ok {
			return nil, fmt.Errorf("%s: the page has no element %d", a, a.Ref)
		}
		steps = append(steps, wob.Click(e.Box.Center()))
	}
	switch a.Kind {
	case wob.KindClickElement:
	case wob.KindDrag:
		steps = append(steps, wob.MouseDown(a.At), wob.MouseUp(a.To))
	case wob.KindTypeField, wob.KindFocusAndTypeField:
		steps = append(steps, wob.TypeField(a.Field))
	case wob.KindTypeText, wob.KindFocusAndTypeText:
		steps = append(steps, typing(a.Text, o)...)
	default:
		steps = append(steps, a)
	}
	for _, step := range steps {
		if _, ok := headsOf(step); !ok {
			return nil, fmt.Errorf("a model has no action like %s", step)
		}
	}
	if steps == nil {
		steps = append(steps, wob.None())
	}
	return steps, nil
}

func typing(text string, o wob.Observation) (steps []wob.Action) {
	if field := fieldWith(o, text); field >= 0 && firstField+field < firstKey {
		return append(steps, wob.TypeField(field))
	}
	for _, char := range text {
		key := wob.Key(char)
		if char == ' ' {
			key = "<Space>"
		}
		steps = append(steps, wob.PressKey(key))
	}
	return steps
}

// Translate returns an agent that does what a teacher does, in a model's actions, so that its recordings suit [Clone].
// It clicks an element in its middle, drags in two steps, and types a text as a field or else key by key.
// An action that has no such form, as a double click has not, is an error.
func Translate(teacher wob.Agent[wob.Observation, wob.Action]) wob.Agent[wob.Observation, wob.Action] {
	var queue []wob.Action
	return wob.AgentFunc[wob.Observation, wob.Action](func(ctx context.Context, o wob.Observation) (a wob.Action, err error) {
		if len(queue) == 0 {
			if a, err = teacher.Act(ctx, o); err != nil {
				return a, err
			}
			if queue, err = split(a, o); err != nil {
				return a, err
			}
		}
		a, queue = queue[0], queue[1:]
		return a, nil
	})
}
