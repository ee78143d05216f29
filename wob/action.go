package wob

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/wob/internal/keys"
)

// A Key is a character, or a name in angle brackets such as <Enter>, <ArrowUp> or <Numpad1>.
// Any of C- (Control), S- (Shift), A- (Alt) and M- (Meta) may stand before it.
type Key string

// A Button is left, right or middle, with the prefixes of a [Key] for the modifiers that are held. Empty means left.
type Button string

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

	ToRef  int           // where an element is dragged to
	By     Point         // how far to scroll
	Tab    int           // an index into [Observation.Tabs]
	Button Button        // set it on what [Click], [ClickElement] and their like return
	Wait   time.Duration // that [None] takes, if that is longer than a step; at most a minute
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

// ClickElement scrolls to an element of the latest observation and clicks it. That fails if the element is covered.
// In MiniWoB's DOM view it is MiniWoB++'s scripted click, which reaches any element, unless the action names a [Button].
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

// Select chooses the option of a dropdown that has that label, or else that value. For several, give a line to each.
func Select(ref int, option string) Action { return Action{Kind: KindSelect, Ref: ref, Text: option} }

// Fill clears an element and types text into it. A date or time input takes its value whole, as in 2027-03-14.
func Fill(ref int, text string) Action { return Action{Kind: KindFill, Ref: ref, Text: text} }

// Back goes back a page. On the first page of a pop-up, it closes that.
func Back() Action { return Action{Kind: KindBack} }

// Forward goes forward a page.
func Forward() Action { return Action{Kind: KindForward} }

// GoTo opens an HTTP or HTTPS URL, which may be relative to the page's. The task decides which hosts answer.
func GoTo(url string) Action { return Action{Kind: KindGoTo, Text: url} }

// Hover scrolls to an element and moves the pointer over it.
func Hover(ref int) Action { return Action{Kind: KindHover, Ref: ref} }

// Focus gives an element the focus.
func Focus(ref int) Action { return Action{Kind: KindFocus, Ref: ref} }

// DoubleClickElement scrolls to an element and clicks it twice.
func DoubleClickElement(ref int) Action { return Action{Kind: KindDoubleClickElement, Ref: ref} }

// DragElement drags one element onto another.
func DragElement(from, to int) Action { return Action{Kind: KindDragElement, Ref: from, ToRef: to} }

// Tick clicks a checkbox, radio button or switch, unless it is on.
func Tick(ref int) Action { return Action{Kind: KindTick, Ref: ref} }

// Untick clicks a checkbox or switch, if it is on.
func Untick(ref int) Action { return Action{Kind: KindUntick, Ref: ref} }

// PressOn is [Focus], then [PressKey].
func PressOn(ref int, key Key) Action { return Action{Kind: KindPressOn, Ref: ref, Key: key} }

// KeyDown presses a key. <Shift>, <Control>, <Alt> and <Meta> then modify later keys and clicks, until [KeyUp].
func KeyDown(key Key) Action { return Action{Kind: KindKeyDown, Key: key} }

// KeyUp releases a key.
func KeyUp(key Key) Action { return Action{Kind: KindKeyUp, Key: key} }

// Scroll turns the wheel where the pointer is, by so many pixels to the right and down.
func Scroll(by Point) Action { return Action{Kind: KindScroll, By: by} }

// ScrollAt moves the pointer, and then is [Scroll].
func ScrollAt(at, by Point) Action { return Action{Kind: KindScrollAt, At: at, By: by} }

// PageUp scrolls what is in the middle of the view up by most of the view's height.
func PageUp() Action { return Action{Kind: KindPageUp} }

// PageDown is the opposite of [PageUp].
func PageDown() Action { return Action{Kind: KindPageDown} }

// Upload clicks an element that asks for files, and chooses some of those that the environment was given.
func Upload(ref int, files ...string) Action {
	return Action{Kind: KindUpload, Ref: ref, Text: strings.Join(files, "\n")}
}

// UploadAt is [Upload] with a click on a point.
func UploadAt(at Point, files ...string) Action {
	return Action{Kind: KindUploadAt, At: at, Text: strings.Join(files, "\n")}
}

// NewTab opens an empty tab, and changes to it.
func NewTab() Action { return Action{Kind: KindNewTab} }

// FocusTab changes to a tab, counted from 0.
func FocusTab(tab int) Action { return Action{Kind: KindFocusTab, Tab: tab} }

// CloseTab closes the tab that is shown, unless it is the only one.
func CloseTab() Action { return Action{Kind: KindCloseTab} }

// Accept presses OK in a dialog box. A prompt gets the reply, or if that is empty its own default.
func Accept(reply string) Action { return Action{Kind: KindAccept, Text: reply} }

// Dismiss presses Cancel in a dialog box.
func Dismiss() Action { return Action{Kind: KindDismiss} }

// Answer ends the episode with an answer, for the task to judge.
func Answer(text string) Action { return Action{Kind: KindAnswer, Text: text} }

// Check says why a cannot be done on any page. An environment refuses such an action with that error,
// and the episode goes on. One that merely does not fit the page takes its step, and sets [Observation.Error].
func (a Action) Check() error {
	switch {
	case int(a.Kind) >= len(kinds):
		return fmt.Errorf("unknown kind of action %d", uint8(a.Kind))
	case !a.At.finite() || !a.To.finite() || !a.By.finite():
		return fmt.Errorf("%s: a coordinate is not a finite number", a.Kind)
	case len(a.Text) > textio.MaxUtteranceBytes:
		return fmt.Errorf("%s: the text has %d bytes; expected at most %d", a.Kind, len(a.Text), textio.MaxUtteranceBytes)
	case !utf8.ValidString(a.Text):
		return errors.New(a.Kind.String() + ": the text is not UTF-8")
	case a.Wait < 0 || a.Wait > time.Minute:
		return fmt.Errorf("%s: a wait of %v; expected one of up to a minute", a.Kind, a.Wait)
	case a.Kind.takes(argKey):
		_, err := keys.Parse(string(a.Key))
		return err
	}
	_, _, err := keys.ParseButton(string(a.Button))
	return err
}

func (p Point) finite() bool { return !math.IsNaN(p.X+p.Y) && !math.IsInf(p.X+p.Y, 0) }
