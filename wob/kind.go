package wob

import (
	"fmt"
	"slices"
)

// A Kind is a kind of [Action].
type Kind uint8

// The first 14 kinds are MiniWoB++'s, in its order. Every kind works in every environment.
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
	KindForward
	KindGoTo
	KindHover
	KindFocus
	KindDoubleClickElement
	KindDragElement
	KindTick
	KindUntick
	KindPressOn
	KindKeyDown
	KindKeyUp
	KindScroll
	KindScrollAt
	KindPageUp
	KindPageDown
	KindUpload
	KindUploadAt
	KindNewTab
	KindFocusTab
	KindCloseTab
	KindAccept
	KindDismiss
	KindAnswer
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
	argToRef argument = "REF2"
	argBy    argument = "DX DY"
	argTab   argument = "TAB"

	// These may be left out, and come last.
	argButton argument = "[BUTTON]"
	argWait   argument = "[MILLISECONDS]"
	argReply  argument = `["TEXT"]`
)

var kinds = [...]struct {
	name string
	args []argument
	help string
}{
	KindNone:              {"none", []argument{argWait}, "wait"},
	KindMove:              {"move", []argument{argAt}, "move the pointer"},
	KindClick:             {"click", []argument{argAt, argButton}, "click there; a button is left, right or middle, or S-left with Shift"},
	KindDoubleClick:       {"double_click", []argument{argAt, argButton}, "click there twice"},
	KindMouseDown:         {"mouse_down", []argument{argAt, argButton}, "press the mouse button there and hold it"},
	KindMouseUp:           {"mouse_up", []argument{argAt, argButton}, "release the mouse button there"},
	KindScrollUp:          {"scroll_up", []argument{argAt}, "scroll up what lies there"},
	KindScrollDown:        {"scroll_down", []argument{argAt}, "scroll down what lies there"},
	KindClickElement:      {"click_element", []argument{argRef, argButton}, "click the element with that number"},
	KindPressKey:          {"press", []argument{argKey}, "press a key, such as a, <Enter>, <ArrowDown> or C-a"},
	KindTypeText:          {"type", []argument{argText}, "type into what has the focus"},
	KindTypeField:         {"type_field", []argument{argField}, "type the value of the field with that number"},
	KindFocusAndTypeText:  {"focus_type", []argument{argRef, argText}, "click the element, then type"},
	KindFocusAndTypeField: {"focus_type_field", []argument{argRef, argField}, "click the element, then type a field's value"},
	KindDrag:              {"drag", []argument{argAt, argTo}, "drag from the first point to the second"},
	KindSelect:            {"select", []argument{argRef, argText}, "choose an option of a dropdown"},
	KindFill:              {"fill", []argument{argRef, argText}, "clear the element, then type"},
	KindBack:              {"back", nil, "go back a page"},

	KindForward:            {"forward", nil, "go forward a page"},
	KindGoTo:               {"goto", []argument{argText}, "go to that URL"},
	KindHover:              {"hover", []argument{argRef}, "move the pointer over the element"},
	KindFocus:              {"focus", []argument{argRef}, "give the element the focus"},
	KindDoubleClickElement: {"double_click_element", []argument{argRef, argButton}, "click the element twice"},
	KindDragElement:        {"drag_element", []argument{argRef, argToRef}, "drag the first element onto the second"},
	KindTick:               {"check", []argument{argRef}, "tick a box, unless it is ticked"},
	KindUntick:             {"uncheck", []argument{argRef}, "untick a box, if it is ticked"},
	KindPressOn:            {"press_on", []argument{argRef, argKey}, "give the element the focus, then press a key"},
	KindKeyDown:            {"key_down", []argument{argKey}, "press a key, such as <Shift>, and hold it"},
	KindKeyUp:              {"key_up", []argument{argKey}, "release a key"},
	KindScroll:             {"scroll", []argument{argBy}, "scroll what lies under the pointer by so many pixels"},
	KindScrollAt:           {"scroll_at", []argument{argAt, argBy}, "scroll what lies there by so many pixels"},
	KindPageUp:             {"page_up", nil, "scroll up by most of the view"},
	KindPageDown:           {"page_down", nil, "scroll down by most of the view"},
	KindUpload:             {"upload", []argument{argRef, argText}, "click the element, and choose the file of that name"},
	KindUploadAt:           {"upload_at", []argument{argAt, argText}, "click there, and choose the file of that name"},
	KindNewTab:             {"new_tab", nil, "open an empty tab"},
	KindFocusTab:           {"focus_tab", []argument{argTab}, "change to the tab with that number"},
	KindCloseTab:           {"close_tab", nil, "close this tab"},
	KindAccept:             {"accept", []argument{argReply}, "press OK in a dialog box, with a text if it asks for one"},
	KindDismiss:            {"dismiss", nil, "press Cancel in a dialog box"},
	KindAnswer:             {"answer", []argument{argText}, "give the answer, which ends the episode"},
}

// String returns the word that starts the kind's text form.
func (k Kind) String() string {
	if int(k) >= len(kinds) {
		return fmt.Sprintf("Kind(%d)", uint8(k))
	}
	return kinds[k].name
}

// Points reports whether actions of the kind have a point, and so move the pointer.
func (k Kind) Points() bool { return k.takes(argAt) }

// NamesElement reports whether actions of the kind have a ref.
func (k Kind) NamesElement() bool { return k.takes(argRef) }

func (k Kind) takes(arg argument) bool {
	return int(k) < len(kinds) && slices.Contains(kinds[k].args, arg)
}
