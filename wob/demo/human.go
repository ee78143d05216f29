package demo

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/valyala/fastjson"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/internal/dom"
	"github.com/dialogkit/dialogkit/wob/internal/fields"
)

type humanEvent struct {
	Type              string
	Timing            int
	X, Y              float64
	CX, CY            *float64 // of the viewport, where the page scrolls
	KeyCode, CharCode int
}

// editingKeys send no keypress, so their keydown stands for them.
var editingKeys = map[int]wob.Key{
	8: "<Backspace>", 9: "<Tab>", 27: "<Escape>", 33: "<PageUp>", 34: "<PageDown>", 35: "<End>", 36: "<Home>",
	37: "<ArrowLeft>", 38: "<ArrowUp>", 39: "<ArrowRight>", 40: "<ArrowDown>", 46: "<Delete>",
}

// humanHead is a demonstration of MiniWoB++ without its states, of which it has one for each DOM event,
// before and after the page's handlers.
type humanHead struct {
	TaskName  string                     `json:"taskName"`
	Utterance string                     `json:"utterance"`
	Fields    map[string]json.RawMessage `json:"fields"`
	Reward    *float64                   `json:"reward"`
	RawReward *float64                   `json:"rawReward"`
}

// readHuman takes the task's name from the file, or else from its folder.
func readHuman(root *fastjson.Value, folder string) (Episode, error) {
	states, err := root.Get("states").Array()
	if err != nil {
		return Episode{}, errors.New(`"states" must be a list`)
	}
	root.Del("states")
	f := humanHead{TaskName: folder}
	if err := json.Unmarshal(root.MarshalTo(nil), &f); err != nil {
		return Episode{}, textio.Reword(err)
	}
	if f.Reward == nil {
		return Episode{}, errors.New(`the demonstration has no "reward"`)
	}
	c := converter{base: f.observation()}
	c.seen = c.base
	for i, state := range states {
		if err := c.add(state); err != nil {
			return Episode{}, fmt.Errorf("state %d: %w", i+1, err)
		}
	}
	if len(c.steps) == 0 {
		c.steps = []Step{{Observation: c.seen}}
	}
	c.steps[len(c.steps)-1].Outcome = wob.Outcome{Reward: *f.Reward, RawReward: *f.Reward, Terminated: true}
	if f.RawReward != nil {
		c.steps[len(c.steps)-1].RawReward = *f.RawReward
	}
	return Episode{Task: f.TaskName, By: "person", Unseeded: true, Steps: c.steps, Final: c.seen}, nil
}

func (f humanHead) observation() wob.Observation {
	o := wob.Observation{Utterance: f.Utterance, View: wob.Box{Width: 160, Height: 210}}
	if strings.HasPrefix(f.TaskName, "flight.") {
		o.View = wob.Box{Width: 375, Height: 667}
	}
	for _, key := range slices.Sorted(maps.Keys(f.Fields)) {
		o.Fields = append(o.Fields, wob.Field{Key: key, Value: fields.Text(f.Fields[key])})
	}
	if o.Fields == nil {
		o.Fields = fields.Of(f.TaskName, f.Utterance)
	}
	return o
}

// A converter turns events into actions.
type converter struct {
	base, seen wob.Observation
	steps      []Step
	control    bool // it is held, or Meta is
}

func (c *converter) add(state *fastjson.Value) (err error) {
	if !state.Exists("dom") {
		return errors.New(`it has no "dom"`)
	}
	before := c.seen
	c.seen = c.base
	if c.seen.Elements, err = dom.Flatten(state.Get("dom")); err != nil || !state.Exists("action") {
		return err
	}
	var event *humanEvent
	if err := json.Unmarshal(state.Get("action").MarshalTo(nil), &event); err != nil {
		return fmt.Errorf("action: %w", textio.Reword(err))
	}
	if event == nil || event.Timing == 3 {
		return nil
	}
	return c.addEvent(*event, before)
}

func (c *converter) addEvent(e humanEvent, before wob.Observation) error {
	at := wob.Point{X: e.X, Y: e.Y}
	if e.CX != nil && e.CY != nil {
		at = wob.Point{X: *e.CX, Y: *e.CY}
	}
	push := func(a wob.Action) { c.steps = append(c.steps, Step{Observation: c.seen, Action: a}) }
	last := func(back int, kind wob.Kind) bool {
		return len(c.steps) >= back && c.steps[len(c.steps)-back].Action.Kind == kind
	}
	isControl := slices.Contains([]int{17, 91, 93, 224}, e.KeyCode)
	switch e.Type {
	case "mousedown":
		push(wob.MouseDown(at))
		c.base.Pointer, c.base.Held = at, true
	case "mouseup":
		if n := len(c.steps) - 1; last(1, wob.KindMouseDown) && math.Hypot(at.X-c.steps[n].Action.At.X, at.Y-c.steps[n].Action.At.Y) <= 3 {
			c.steps[n].Action.Kind = wob.KindClick
		} else {
			push(wob.MouseUp(at))
		}
		c.base.Pointer, c.base.Held = at, false
	case "dblclick":
		if last(1, wob.KindClick) && last(2, wob.KindClick) {
			c.steps = c.steps[:len(c.steps)-1]
			c.steps[len(c.steps)-1].Action.Kind = wob.KindDoubleClick
		}
	case "keydown":
		c.control = c.control || isControl
		if key, ok := editingKeys[e.KeyCode]; ok {
			push(wob.PressKey(key))
		} else if c.control && e.KeyCode >= 'A' && e.KeyCode <= 'Z' {
			push(wob.PressKey(wob.Key(fmt.Sprintf("C-%c", e.KeyCode-'A'+'a'))))
		}
	case "keyup":
		c.control = c.control && !isControl
	case "keypress":
		switch {
		case e.CharCode == '\r' || e.CharCode == 0 && e.KeyCode == '\r':
			push(wob.PressKey("<Enter>"))
		case e.CharCode == ' ':
			push(wob.PressKey("<Space>"))
		case e.CharCode > ' ' && !c.control:
			push(wob.PressKey(wob.Key(rune(e.CharCode))))
			return c.steps[len(c.steps)-1].Action.Check()
		}
	case "scroll":
		c.addScroll(before)
	case "click":
	default:
		return fmt.Errorf("unknown type of action %q", e.Type)
	}
	return nil
}

// addScroll tells the direction, which is not recorded, from how the elements have moved.
// Where none has, as in a text area, it is taken to be down. Dragging a scroll bar is no action of its own.
func (c *converter) addScroll(before wob.Observation) {
	if c.base.Held {
		return
	}
	action := wob.ScrollDown(c.base.View.Center())
	if target, ok := c.seen.Find(func(e wob.Element) bool { return e.Targeted }); ok {
		action.At = target.Box.Center()
	}
	for _, now := range c.seen.Elements {
		if was, ok := before.Element(now.Ref); ok && now.Ref > 0 && now.Box.Top != was.Box.Top {
			if now.Box.Top > was.Box.Top {
				action.Kind = wob.KindScrollUp
			}
			break
		}
	}
	c.steps = append(c.steps, Step{Observation: before, Action: action})
}
