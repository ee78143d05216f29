package agent

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/demo"
)

// elementAction is what a choice means to an [ElementNet], whose pointer picks one of [nodesOf].
func elementAction(c choice, o wob.Observation) wob.Action {
	if c.key != noKey {
		return keyAction(c.key)
	}
	nodes := nodesOf(o)
	if c.mouse != mouseClick || c.cell >= len(nodes) {
		return wob.None()
	}
	// Naming a button makes it the mouse's click, for which spinners, menus and drawings listen. A form's control gets
	// MiniWoB++'s scripted one, which opens no native picker and leaves the caret alone.
	click := wob.ClickElement(nodes[c.cell].Ref)
	if e := nodes[c.cell].Element; !takesText(e) && !slices.Contains(pressable, e.Tag) && e.Tag != "select" {
		click.Button = "left"
	}
	return click
}

func elementExample(step demo.Step) example {
	e := example{input: input{bags: bagsOf(step.Observation)}, value: gain(step.Outcome)}
	if step.Action.Kind != wob.KindClickElement {
		e.choice, _ = headsOf(step.Action) // a retelling has no other
		return e
	}
	e.mouse, e.onElement = mouseClick, true
	e.cell = slices.IndexFunc(nodesOf(step.Observation), func(n node) bool { return n.Ref == step.Action.Ref })
	return e
}

// A retelling turns a demonstration into an [ElementNet]'s actions. People scroll, click beside things, correct
// their typing and move on with Tab: what is kept is the elements that they worked, and the fields that they typed.
type retelling struct {
	demo.Episode
	steps   []demo.Step
	typed   map[int]bool // the elements into which a field has been typed
	clicked map[int]bool
}

func retell(e demo.Episode) ([]demo.Step, error) {
	r := retelling{Episode: e, typed: map[int]bool{}, clicked: map[int]bool{}}
	for i, step := range e.Steps {
		if err := r.add(i); err != nil {
			return nil, fmt.Errorf("step %d: %w", i+1, err)
		}
		if step.Done() && r.steps != nil {
			r.steps[len(r.steps)-1].Outcome = step.Outcome
		}
	}
	return r.steps, nil
}

func (r *retelling) after(i int) wob.Observation {
	if i+1 < len(r.Steps) {
		return r.Steps[i+1].Observation
	}
	return r.Final
}

// keep adds a step. It marks what has been clicked, as a live page does and people's demonstrations do not.
func (r *retelling) keep(i int, a wob.Action) {
	o := r.Steps[i].Observation
	if r.Unseeded {
		o.Elements = slices.Clone(o.Elements)
		for k, e := range o.Elements {
			o.Elements[k].Tampered = r.clicked[e.Ref]
		}
	}
	r.steps = append(r.steps, demo.Step{Observation: o, Action: a})
}

// mattered reports whether a step ended the episode or changed the page.
func (r *retelling) mattered(i int) bool {
	return r.Steps[i].Done() || differs(r.Steps[i].Observation, r.after(i))
}

func (r *retelling) add(i int) error {
	step := r.Steps[i]
	o, a := step.Observation, step.Action
	if err := checkStep(step); err != nil {
		return err
	}
	// A person's press and release that lie apart are, on these tasks, a hurried click or a drag of a scroll bar.
	hurried := r.Unseeded && (a.Kind == wob.KindMouseDown || a.Kind == wob.KindDoubleClick)
	switch {
	case a.Kind == wob.KindClickElement || a.Kind == wob.KindClick || hurried:
		if r.mattered(i) {
			r.click(i, targetOf(o, a))
		}
	case a.Kind == wob.KindPressKey:
		r.press(i)
	case a.Kind == wob.KindNone, a.Kind == wob.KindTypeField && a.Field >= 0 && firstField+a.Field < firstKey:
		r.keep(i, a)
	case a.Kind == wob.KindScrollUp, a.Kind == wob.KindScrollDown, a.Kind == wob.KindMove, r.Unseeded:
	default:
		return fmt.Errorf("a model of elements has no action like %s", a)
	}
	return nil
}

func (r *retelling) click(i, ref int) {
	if _, ok := r.Steps[i].Observation.Element(ref); ok && ref > 0 {
		r.keep(i, wob.ClickElement(ref))
		r.clicked[ref] = true
	}
}

// targetOf returns the element that an action names, that the page noted, or that is the last at its point.
func targetOf(o wob.Observation, a wob.Action) int {
	if a.Kind == wob.KindClickElement {
		return a.Ref
	}
	if target, ok := o.Find(func(e wob.Element) bool { return e.Targeted }); ok {
		return target.Ref
	}
	for _, e := range slices.Backward(o.Elements) {
		if e.Ref > 0 && e.Box.Contains(a.At) {
			return e.Ref
		}
	}
	return 0
}

func focusOf(o wob.Observation) wob.Element {
	e, _ := o.Find(func(e wob.Element) bool { return e.Focused && e.Tag != "body" })
	return e
}

// differs reports whether a step did more than scroll, or take the focus away.
func differs(before, after wob.Observation) bool {
	gained := focusOf(after).Ref != 0 && focusOf(after).Ref != focusOf(before).Ref
	return gained || !slices.EqualFunc(before.Elements, after.Elements, func(a, b wob.Element) bool {
		return a.Tag == b.Tag && a.Text == b.Text && a.Value == b.Value && a.Classes == b.Classes && a.Background == b.Background
	})
}

var pressable = []string{"button", "input_submit", "input_checkbox", "input_radio"}

func takesText(e wob.Element) bool {
	return e.Tag == "textarea" || strings.HasPrefix(e.Tag, "input_") && !slices.Contains(pressable, e.Tag)
}

func (r *retelling) press(i int) {
	o, a := r.Steps[i].Observation, r.Steps[i].Action
	focus := focusOf(o)
	activates := (a.Key == "<Enter>" || a.Key == "<Space>") && slices.Contains(pressable, focus.Tag)
	field := r.fieldTyped(focus)
	switch _, known := headsOf(a); {
	case a.Key == "<Tab>":
		// A click on a button would press it, which Tab does not.
		if next := focusOf(r.after(i)); next.Ref != focus.Ref && takesText(next) {
			r.click(i, next.Ref)
		}
	case activates:
		r.click(i, focus.Ref)
	case field >= 0 && a.Key != "<Enter>":
		if !r.typed[focus.Ref] {
			r.typed[focus.Ref] = true
			r.keep(i, wob.TypeField(field))
		}
	case known && (r.mattered(i) || !r.Unseeded):
		r.keep(i, a)
	}
}

// fieldTyped returns the field that an element holds after the last keystroke into it, or -1.
// People stop early where a page completes their word, and a date or a time is stored otherwise than it is typed.
func (r *retelling) fieldTyped(e wob.Element) int {
	value, fields := "", r.Final.Fields[:min(len(r.Final.Fields), firstKey-firstField)]
	if e.Tag == "input_date" || e.Tag == "input_time" {
		return min(len(fields), 1) - 1
	}
	for i, step := range r.Steps {
		if step.Action.Kind == wob.KindPressKey && focusOf(step.Observation).Ref == e.Ref {
			if later, ok := r.after(i).Element(e.Ref); ok {
				value = plain(later.Value)
			}
		}
	}
	if exact := slices.IndexFunc(fields, func(f wob.Field) bool { return plain(f.Value) == value }); exact >= 0 && value != "" {
		return exact
	}
	return slices.IndexFunc(fields, func(f wob.Field) bool {
		wanted := plain(f.Value)
		return min(len(value), len(wanted)) >= 2 && (strings.HasPrefix(wanted, value) || strings.HasPrefix(value, wanted))
	})
}

func plain(text string) string {
	return strings.ToLower(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }), ""))
}
