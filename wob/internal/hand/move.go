package hand

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/browser"
	"github.com/dialogkit/dialogkit/wob/internal/params"
)

// A move is one action on its way to the page.
type move struct {
	*Hand
	seen, next wob.Observation
}

func (m *move) do(ctx context.Context, a wob.Action) error {
	if m.seen.Dialog.Kind != "" {
		return m.answerDialog(ctx, a)
	}
	switch a.Kind {
	case wob.KindAnswer: // the environment's to judge
		return nil
	case wob.KindTypeField:
		return m.perform(ctx, wob.TypeText(m.seen.Fields[a.Field].Value))
	case wob.KindClickElement:
		return m.click(ctx, a)
	case wob.KindFocusAndTypeText, wob.KindFocusAndTypeField:
		return m.clickAndType(ctx, a)
	case wob.KindDoubleClickElement, wob.KindHover:
		return m.pointAt(ctx, a)
	case wob.KindDragElement:
		return m.drag(ctx, a.Ref, a.ToRef)
	case wob.KindTick, wob.KindUntick:
		return m.tick(ctx, a.Ref, a.Kind == wob.KindTick)
	case wob.KindFocus:
		return m.run(ctx, "focus", a.Ref, "")
	case wob.KindPressOn:
		return m.run(ctx, "focus", a.Ref, "", wob.PressKey(a.Key))
	case wob.KindSelect:
		return m.run(ctx, "select", a.Ref, a.Text)
	case wob.KindFill:
		return m.fill(ctx, a.Ref, a.Text)
	case wob.KindUpload, wob.KindUploadAt:
		return m.upload(ctx, a)
	case wob.KindGoTo:
		return m.goTo(ctx, a.Text)
	}
	return m.perform(ctx, a)
}

// answerDialog also takes the keys with which a person answers one.
func (m *move) answerDialog(ctx context.Context, a wob.Action) error {
	switch {
	case a.Kind == wob.KindNone, a.Kind == wob.KindAnswer:
		return nil
	case a.Kind == wob.KindAccept, a.Kind == wob.KindDismiss:
		return m.perform(ctx, a)
	case a == wob.PressKey("<Enter>"):
		return m.perform(ctx, wob.Accept(""))
	case a == wob.PressKey("<Escape>"):
		return m.perform(ctx, wob.Dismiss())
	}
	return browser.Misfit("a dialog box is open: accept or dismiss it")
}

// perform hands an action to the browser, and notes what it does to the pointer.
func (m *move) perform(ctx context.Context, a wob.Action) error {
	if a.Kind.Points() {
		m.next.Pointer = a.At
	}
	switch a.Kind {
	case wob.KindDrag:
		m.next.Pointer, m.next.Held = a.To, false
	case wob.KindMouseDown, wob.KindMouseUp, wob.KindClick, wob.KindDoubleClick:
		m.next.Held = a.Kind == wob.KindMouseDown
	case wob.KindPageUp, wob.KindPageDown:
		m.next.Pointer = m.seen.View.Center()
	}
	return m.Page.Perform(ctx, a)
}

// A reply is what a function of act.js gives.
type reply struct {
	Misfit string
	Point  *wob.Point
	Yes    bool
}

// call runs a function of act.js on an element, in its frame.
func call[A any](ctx context.Context, h *Hand, function string, ref int, argument A) (r reply, _ error) {
	encoded, err := json.Marshal(argument)
	if err != nil {
		return r, err
	}
	data, err := h.Page.Inspect(ctx, h.frameOf(ref).Frame, fmt.Sprintf("__page.%s(%d, %s)", function, ref, encoded))
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	if r.Misfit != "" {
		return r, browser.Misfit(r.Misfit)
	}
	return r, err
}

// run calls a function of act.js, and if that has done its part performs the rest.
func (m *move) run(ctx context.Context, function string, ref int, text string, then ...wob.Action) error {
	_, err := call(ctx, m.Hand, function, ref, text)
	for _, a := range then {
		if err == nil {
			err = m.perform(ctx, a)
		}
	}
	return err
}

// reach gives the point of the view at which the mouse hits an element, or nil if no scrolling brings it into view.
func (m *move) reach(ctx context.Context, function string, ref int, mayScroll bool) (*wob.Point, error) {
	r, err := call(ctx, m.Hand, function, ref, mayScroll)
	for owner := m.frameOf(ref).owner; owner != 0 && r.Point != nil; owner = m.frameOf(owner).owner {
		r, err = call(ctx, m.Hand, "through", owner, struct {
			Point *wob.Point `json:"point"`
			Ref   int        `json:"ref"`
		}{r.Point, ref})
	}
	return r.Point, err
}

func (m *move) mustReach(ctx context.Context, ref int, mayScroll bool) (wob.Point, error) {
	at, err := m.reach(ctx, "reachAny", ref, mayScroll)
	if at == nil {
		return wob.Point{}, cmp.Or(err, misfitf("element %d is out of the mouse's reach", ref))
	}
	return *at, nil
}

// click uses the mouse, as many widgets listen for the button going down. A script clicks what lies outside
// the page, as a hidden checkbox may, and a dropdown, whose list would open outside it.
func (m *move) click(ctx context.Context, a wob.Action) error {
	if m.ClickByScript != "" {
		return m.clickByScript(ctx, a)
	}
	at, err := m.reach(ctx, "reach", a.Ref, true)
	if err != nil {
		return err
	}
	if e, _ := m.seen.Element(a.Ref); at == nil || e.Tag == "select" && e.Leaf {
		return m.run(ctx, "click", a.Ref, "")
	}
	if err := m.aim(ctx, a.Ref, at); err != nil {
		return err
	}
	return m.perform(ctx, wob.Action{Kind: wob.KindClick, At: *at, Button: a.Button})
}

// aim moves the pointer to an element, and follows if that shifts it: the click must not land on its neighbour.
func (m *move) aim(ctx context.Context, ref int, at *wob.Point) error {
	const tries = 3
	for range tries {
		if err := m.perform(ctx, wob.Move(*at)); err != nil {
			return err
		}
		now, err := m.mustReach(ctx, ref, true)
		if err != nil || math.Hypot(now.X-at.X, now.Y-at.Y) < 1 {
			return err
		}
		*at = now
	}
	return misfitf("element %d moves away from the pointer", ref)
}

func (m *move) clickByScript(ctx context.Context, a wob.Action) error {
	if a.Button != "" {
		return m.pointAt(ctx, a)
	}
	misfit, err := browser.Evaluate[string](ctx, m.Page, fmt.Sprintf(`(result => result === true ? '' : String(result))(%s(%d))`, m.ClickByScript, a.Ref))
	if misfit != "" {
		return browser.Misfit(misfit)
	}
	return err
}

// clickAndType clicks by script, so that the caret does not land within what the element holds.
func (m *move) clickAndType(ctx context.Context, a wob.Action) (err error) {
	if a.Kind == wob.KindFocusAndTypeField {
		a.Text = m.seen.Fields[a.Field].Value
	}
	if m.ClickByScript != "" {
		err = m.clickByScript(ctx, a)
	} else if _, err = m.reach(ctx, "reach", a.Ref, true); err == nil {
		err = m.run(ctx, "click", a.Ref, "")
	}
	if err != nil {
		return err
	}
	return m.perform(ctx, wob.TypeText(a.Text))
}

func (m *move) pointAt(ctx context.Context, a wob.Action) error {
	at, err := m.mustReach(ctx, a.Ref, true)
	if err != nil {
		return err
	}
	if a.Kind == wob.KindHover {
		return m.perform(ctx, wob.Move(at))
	}
	if err := m.aim(ctx, a.Ref, &at); err != nil {
		return err
	}
	kind := map[wob.Kind]wob.Kind{wob.KindClickElement: wob.KindClick, wob.KindDoubleClickElement: wob.KindDoubleClick}
	return m.perform(ctx, wob.Action{Kind: kind[a.Kind], At: at, Button: a.Button})
}

// drag finds both points first, since what is dragged will cover where it goes.
func (m *move) drag(ctx context.Context, fromRef, toRef int) error {
	if _, err := m.mustReach(ctx, toRef, true); err != nil {
		return err
	}
	from, err := m.mustReach(ctx, fromRef, true)
	if err != nil {
		return err
	}
	to, err := m.mustReach(ctx, toRef, false)
	if err != nil {
		return err
	}
	return m.perform(ctx, wob.Drag(from, to))
}

func (m *move) tick(ctx context.Context, ref int, wanted bool) error {
	checked, err := call(ctx, m.Hand, "isChecked", ref, "")
	if err != nil || checked.Yes == wanted {
		return err
	}
	if e, _ := m.seen.Element(ref); !wanted && (e.Tag == "input_radio" || e.Role == "radio") {
		return misfitf("element %d is a radio button: choose another of its group", ref)
	}
	return m.click(ctx, wob.ClickElement(ref))
}

// takesWhole are the inputs whose value is not typed.
var takesWhole = []string{"input_date", "input_time", "input_datetime-local", "input_month", "input_week", "input_color", "input_range"}

func (m *move) fill(ctx context.Context, ref int, text string) error {
	if e, _ := m.seen.Element(ref); !slices.Contains(takesWhole, e.Tag) {
		return m.run(ctx, "selectAll", ref, "", wob.PressKey("<Delete>"), wob.TypeText(text))
	}
	if value, enter := strings.CutSuffix(text, "\n"); enter {
		return m.run(ctx, "set", ref, value, wob.PressKey("<Enter>"))
	}
	return m.run(ctx, "set", ref, text)
}

func (m *move) goTo(ctx context.Context, address string) error {
	to, err := url.Parse(params.EscapeStrays(strings.TrimSpace(address)))
	if err != nil {
		return misfitf("%.200q is no URL", address)
	}
	if here, err := url.Parse(params.EscapeStrays(m.seen.URL)); err == nil && here.Host != "" {
		to = here.ResolveReference(to)
	}
	if to.Host != "" && !m.Allows(to) {
		return misfitf("the task does not allow the host %s", to.Host)
	}
	return m.perform(ctx, wob.GoTo(to.String()))
}
