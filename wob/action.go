package wob

import (
	"errors"
	"fmt"
	"math"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/wob/internal/keys"
)

// A Kind is a kind of [Action].
type Kind uint8

// The first 14 kinds are MiniWoB++'s, in its order. The last three work on ordinary pages only.
const (
	KindNone Kind = iota
	KindMove
	KindClick
	KindDoubleClick
	KindMouseDown
	KindMouseUp
	KindScrollUp
	KindScrollDown
	KindClickElement
	KindPressKey
	KindTypeText
	KindTypeField
	KindFocusAndTypeText
	KindFocusAndTypeField
	KindDrag
	KindSelect
	KindFill
	KindBack
)

// An argument is a part of an action, by the name that it has in help.
type argument string

const (
	argAt    argument = "X Y"
	argTo    argument = "X2 Y2"
	argRef   argument = "REF"
	argKey   argument = "KEY"
	argText  argument = `"TEXT"`
	argField argument = "FIELD"
)

var kinds = [...]struct {
	name string
	args []argument
	help string
}{
	KindNone:              {"none", nil, "wait"},
	KindMove:              {"move", []argument{argAt}, "move the pointer"},
	KindClick:             {"click", []argument{argAt}, "click there"},
	KindDoubleClick:       {"double_click", []argument{argAt}, "click there twice"},
	KindMouseDown:         {"mouse_down", []argument{argAt}, "press the mouse button there and hold it"},
	KindMouseUp:           {"mouse_up", []argument{argAt}, "release the mouse button there"},
	KindScrollUp:          {"scroll_up", []argument{argAt}, "scroll up what lies there"},
	KindScrollDown:        {"scroll_down", []argument{argAt}, "scroll down what lies there"},
	KindClickElement:      {"click_element", []argument{argRef}, "click the element with that number"},
	KindPressKey:          {"press", []argument{argKey}, "press a key, such as a, <Enter>, <ArrowDown> or C-a"},
	KindTypeText:          {"type", []argument{argText}, "type into what has the focus"},
	KindTypeField:         {"type_field", []argument{argField}, "type the value of the field with that number"},
	KindFocusAndTypeText:  {"focus_type", []argument{argRef, argText}, "click the element, then type"},
	KindFocusAndTypeField: {"focus_type_field", []argument{argRef, argField}, "click the element, then type a field's value"},
	KindDrag:              {"drag", []argument{argAt, argTo}, "drag from the first point to the second"},
	KindSelect:            {"select", []argument{argRef, argText}, "choose an option of a dropdown"},
	KindFill:              {"fill", []argument{argRef, argText}, "clear the element, then type"},
	KindBack:              {"back", nil, "go back a page"},
}

// String returns the word that starts the kind's text form.
func (k Kind) String() string {
	if int(k) >= len(kinds) {
		return fmt.Sprintf("Kind(%d)", uint8(k))
	}
	return kinds[k].name
}

// Points reports whether actions of the kind have a point, and so move the pointer.
func (k Kind) Points() bool { return k >= KindMove && k <= KindScrollDown || k == KindDrag }

// A Key is a character, or a name in angle brackets such as <Enter>, <ArrowUp> or <Numpad1>.
// Any of C- (Control), S- (Shift), A- (Alt) and M- (Meta) may stand before it.
type Key string

// An Action is one thing done with mouse or keyboard. The functions of this package build one of each kind,
// and only the fields that they set count. The zero Action waits. Actions are comparable, and
// are stored in their text form.
type Action struct {
	Kind   Kind
	At, To Point
	Ref    int // of an [Element]
	Key    Key
	Text   string
	Field  int // an index into [Observation.Fields]
}

// None lets a step pass.
func None() Action { return Action{} }

// Move moves the pointer, and drags if the button is held.
func Move(to Point) Action { return Action{Kind: KindMove, At: to} }

// Click moves the pointer and clicks.
func Click(at Point) Action { return Action{Kind: KindClick, At: at} }

// DoubleClick moves the pointer and clicks twice.
func DoubleClick(at Point) Action { return Action{Kind: KindDoubleClick, At: at} }

// MouseDown moves the pointer and presses the button, which stays held over later steps.
func MouseDown(at Point) Action { return Action{Kind: KindMouseDown, At: at} }

// MouseUp moves the pointer and releases the button.
func MouseUp(at Point) Action { return Action{Kind: KindMouseUp, At: at} }

// ScrollUp turns the wheel up over a point.
func ScrollUp(at Point) Action { return Action{Kind: KindScrollUp, At: at} }

// ScrollDown turns the wheel down over a point.
func ScrollDown(at Point) Action { return Action{Kind: KindScrollDown, At: at} }

// Drag presses the button at one point, moves to another and releases it, all in one step.
func Drag(from, to Point) Action { return Action{Kind: KindDrag, At: from, To: to} }

// ClickElement clicks an element of the latest observation, in view or not, and gives it the focus.
func ClickElement(ref int) Action { return Action{Kind: KindClickElement, Ref: ref} }

// PressKey presses and releases a key, with its modifiers held.
func PressKey(key Key) Action { return Action{Kind: KindPressKey, Key: key} }

// TypeText types into whatever has the focus, a keystroke for each character.
func TypeText(text string) Action { return Action{Kind: KindTypeText, Text: text} }

// TypeField types the value of one of the observation's fields, counted from 0.
func TypeField(field int) Action { return Action{Kind: KindTypeField, Field: field} }

// FocusAndTypeText is [ClickElement], then [TypeText]. What the element holds stays.
func FocusAndTypeText(ref int, text string) Action {
	return Action{Kind: KindFocusAndTypeText, Ref: ref, Text: text}
}

// FocusAndTypeField is [ClickElement], then [TypeField].
func FocusAndTypeField(ref, field int) Action {
	return Action{Kind: KindFocusAndTypeField, Ref: ref, Field: field}
}

// Select chooses the option of a dropdown that has that label, or else that value.
func Select(ref int, option string) Action { return Action{Kind: KindSelect, Ref: ref, Text: option} }

// Fill clears an element and types text into it. A date or time input takes its value whole, as in 2027-03-14.
func Fill(ref int, text string) Action { return Action{Kind: KindFill, Ref: ref, Text: text} }

// Back goes back a page.
func Back() Action { return Action{Kind: KindBack} }

// Check says why a cannot be done on any page. An environment refuses such an action with that error,
// and the episode goes on. One that merely does not fit the page takes its step, and sets [Observation.Error].
func (a Action) Check() error {
	switch {
	case int(a.Kind) >= len(kinds):
		return fmt.Errorf("unknown kind of action %d", uint8(a.Kind))
	case !a.At.finite() || !a.To.finite():
		return fmt.Errorf("%s: a coordinate is not a finite number", a.Kind)
	case len(a.Text) > textio.MaxUtteranceBytes:
		return fmt.Errorf("%s: the text has %d bytes; expected at most %d", a.Kind, len(a.Text), textio.MaxUtteranceBytes)
	case !utf8.ValidString(a.Text):
		return errors.New(a.Kind.String() + ": the text is not UTF-8")
	case a.Kind == KindPressKey:
		_, err := keys.Parse(string(a.Key))
		return err
	}
	return nil
}

func (p Point) finite() bool { return !math.IsNaN(p.X+p.Y) && !math.IsInf(p.X+p.Y, 0) }
