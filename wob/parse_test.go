package wob_test

import (
	"strings"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob"
)

func checkParses(t *testing.T, cases map[string]wob.Action) {
	t.Helper()
	for text, want := range cases {
		if got, err := wob.ParseAction(text); got != want || err != nil {
			t.Errorf("%q gave %s and %v, want %s", text, got, err, want)
		}
	}
}

func TestParsesBrowserGym(t *testing.T) {
	p, q := wob.Point{X: 1, Y: 2.5}, wob.Point{X: 3, Y: -4}
	checkParses(t, map[string]wob.Action{
		"noop()": wob.None(), "noop(wait_ms=500)": {Wait: 500 * time.Millisecond},
		"click('12')": wob.ClickElement(12), `click(bid="12", button='left', modifiers=[])`: wob.ClickElement(12), "click('[12]')": wob.ClickElement(12),
		"click('12', button='right')":                          {Kind: wob.KindClickElement, Ref: 12, Button: "right"},
		"dblclick('12', modifiers=['Shift', 'ControlOrMeta'])": {Kind: wob.KindDoubleClickElement, Ref: 12, Button: "S-C-left"},
		`fill('7', "it\'s\n\d é\xe9")`:                         wob.Fill(7, "it's\n\\d éé"), "fill(bid='7', value='a=b', enable_autocomplete_menu=True)": wob.Fill(7, "a=b"),
		"fill('7', '''two\nlines''')": wob.Fill(7, "two\nlines"), "fill(\n  '7',\n  ':)',\n)": wob.Fill(7, ":)"), "clear('7')": wob.Fill(7, ""),
		"select_option('4', 'Red, dark')": wob.Select(4, "Red, dark"), `select_option('4', options=['a', "b"])`: wob.Select(4, "a\nb"),
		"hover('3')": wob.Hover(3), "focus('3')": wob.Focus(3), "check('3')": wob.Tick(3), "uncheck('3')": wob.Untick(3),
		"press('3', 'Control+A')": wob.PressOn(3, "C-a"), "press('3', key_comb='Backspace')": wob.PressOn(3, "<Backspace>"),
		"drag_and_drop('3', '5')": wob.DragElement(3, 5), "upload_file('3', ['a.txt', 'b.txt'])": wob.Upload(3, "a.txt", "b.txt"),
		"scroll(3, -4)": wob.Scroll(q), "scroll(delta_y=-4, delta_x=3)": wob.Scroll(q), "scroll_at(1, 2.5, 3, -4)": wob.ScrollAt(p, q),
		"mouse_move(1, 2.5)": wob.Move(p), "mouse_click(x=1, y=2.5)": wob.Click(p), "mouse_dblclick(1, 2.5)": wob.DoubleClick(p),
		"mouse_down(1, 2.5, 'left')": wob.MouseDown(p), "mouse_up(1, 2.5)": wob.MouseUp(p), "mouse_drag_and_drop(1, 2.5, 3, -4)": wob.Drag(p, q),
		"mouse_upload_file(1, 2.5, 'a')": wob.UploadAt(p, "a"),
		"keyboard_press('Shift+Tab')":    wob.PressKey("S-<Tab>"), "keyboard_press('Control++')": wob.PressKey("C-+"), "keyboard_press('KeyQ')": wob.PressKey("q"),
		"keyboard_down('Shift')": wob.KeyDown("<Shift>"), "keyboard_up('Shift')": wob.KeyUp("<Shift>"),
		"keyboard_type('Hi')": wob.TypeText("Hi"), "keyboard_insert_text('Hi')": wob.TypeText("Hi"),
		"goto('http://a.localhost/?b=(c)')": wob.GoTo("http://a.localhost/?b=(c)"), "go_back()": wob.Back(), "go_forward()": wob.Forward(),
		"new_tab()": wob.NewTab(), "tab_focus(2)": wob.FocusTab(2), "tab_close()": wob.CloseTab(),
		"send_msg_to_user('42')": wob.Answer("42"), "report_infeasible('no such field')": wob.Answer("N/A"),
	})
}

func TestParsesWebArena(t *testing.T) {
	checkParses(t, map[string]wob.Action{
		"click [12]": wob.ClickElement(12), "hover [12]": wob.Hover(12), "tab_focus [1]": wob.FocusTab(1), "close_tab": wob.CloseTab(), "go_back": wob.Back(),
		"type [7] [Joe's (best) [sic], yes]": wob.Fill(7, "Joe's (best) [sic], yes\n"), "type [7] [1] [0]": wob.Fill(7, "1"), "type [7] [0]": wob.Fill(7, "0\n"),
		"type [7] [a] [press_enter_after=1]": wob.Fill(7, "a\n"), "press [Ctrl+v]": wob.PressKey("C-v"), "press Enter": wob.PressKey("<Enter>"),
		"scroll [down]": wob.PageDown(), "scroll [direction=up]": wob.PageUp(), "goto [http://a.localhost/x,y]": wob.GoTo("http://a.localhost/x,y"),
		"stop [$279.49, or so]": wob.Answer("$279.49, or so"), "stop []": wob.Answer(""), "stop": wob.Answer(""),
	})
}

func TestFindsTheActionInAReply(t *testing.T) {
	for _, reply := range []string{
		"```python\n~\n```", "```\n# press it\n~\n```", "In summary, the next action I will perform is ```~```.", "I will use `~` now, on `OK`.",
		"<action>~</action>", "<think>Not ```click('3')```.</think>\n<action>\n```py\n~\n```\n</action>", "<action>~",
		"Thought: it is the button (12).\nAction: ~", "**Action:** `~`", "It is 12. Action: ~", "Action:\n~", "Click the button.\n\n~\nThat should do.",
		"Let me do ```~```. So:\n```\n~\n```", "Go on.\r\n```python\r\n~\r\n```\r\n",
	} {
		for _, action := range []string{"click('12')", "click [12]", "click_element 12", "click('12')  # OK"} {
			checkParses(t, map[string]wob.Action{strings.ReplaceAll(reply, "~", action): wob.ClickElement(12)})
		}
	}
	checkParses(t, map[string]wob.Action{
		"fill('1', '<action>noop()</action> `x`')": wob.Fill(1, "<action>noop()</action> `x`"), "```stop [none]```": wob.Answer("none"),
	})
	for reply, want := range map[string]string{
		"```\nfill('1', 'a')\nclick('2')\n```": "found several", "click('1'); click('2')": "found several", "click [1]\nclick [2]": "found several",
		"<action>click('1')</action><action>click('2')</action>": "found several", "```\nclik('1')\nclick('2')\n```": `did you mean "click"`,
		"<action>click('a')</action>": "click(bid, button?, modifiers?)", "click('1', buton='right')": "expected click", "fill('1', 'cut": "not closed",
		"click('1'": "not closed", "noop(1e9)": "up to a minute", "press('1', 'Hyper+a')": "expected one character", "I give up.": "unknown action",
	} {
		_, err := wob.ParseAction(reply)
		testenv.WantError(t, err, want)
	}
}
