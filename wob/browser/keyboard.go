package browser

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/internal/devtools"
	"github.com/dialogkit/dialogkit/wob/internal/keys"
)

type modifierKey struct {
	bit     int64
	name    string
	virtual int64
}

var modifierKeys = []modifierKey{{keys.Control, "Control", 17}, {keys.Shift, "Shift", 16}, {keys.Alt, "Alt", 18}, {keys.Meta, "Meta", 91}}

// Naming a shortcut's command makes it work with Control and with Meta, on any system.
var shortcuts = map[rune]string{'a': "selectAll", 'c': "copy", 'x': "cut", 'v': "paste", 'z': "undo"}

func (p *chromium) pressKey(ctx context.Context, t *tab, key wob.Key) error {
	stroke, err := keys.Parse(string(key))
	if err != nil {
		return err
	}
	pressed := stroke.Modifiers &^ t.modifiers
	stroke.Modifiers |= t.modifiers
	// Copying has several shortcuts, and each has a modifier.
	p.copied = p.copied || stroke.Modifiers != 0
	var events, ups []input.DispatchKeyEventParams
	held := t.modifiers
	for _, m := range modifierKeys {
		if pressed&m.bit != 0 {
			event := input.DispatchKeyEventParams{Type: "keyUp", Key: m.name, Code: m.name + "Left", WindowsVirtualKeyCode: m.virtual, Modifiers: held}
			ups = append(ups, event)
			held |= m.bit
			event.Type, event.Modifiers = "rawKeyDown", held
			events = append(events, event)
		}
	}
	slices.Reverse(ups)
	if err := t.sendKeys(ctx, slices.Concat(events, keyEvents(stroke), ups)); err != nil {
		return err
	}
	if code := stroke.Named.Virtual; code >= 32 && code <= 40 || stroke.Char == ' ' {
		// These keys scroll, and the page hears of that only at its next frame.
		return t.awaitFrame(ctx)
	}
	return nil
}

// moveKey presses a key or releases it.
func (p *chromium) moveKey(ctx context.Context, t *tab, key wob.Key, down bool) error {
	stroke, err := keys.Parse(string(key))
	if err != nil {
		return err
	}
	t.modifiers &^= stroke.Named.Modifier()
	if down {
		t.modifiers |= stroke.Named.Modifier()
	}
	stroke.Modifiers |= t.modifiers
	p.copied = p.copied || stroke.Modifiers != 0
	events := keyEvents(stroke)
	if down {
		return t.sendKeys(ctx, events[:1])
	}
	return t.sendKeys(ctx, events[1:])
}

func (t *tab) typeText(ctx context.Context, text string) error {
	var events []input.DispatchKeyEventParams
	for _, char := range strings.ReplaceAll(text, "\r\n", "\n") {
		events = append(events, keyEvents(keys.Stroke{Char: char})...)
	}
	return t.sendKeys(ctx, events)
}

func (t *tab) sendKeys(ctx context.Context, events []input.DispatchKeyEventParams) error {
	sent := make([]devtools.Pending, len(events))
	for i, event := range events {
		sent[i] = devtools.Send(t.Session, input.DispatchKeyEvent, event)
	}
	return devtools.WaitAll(ctx, sent...)
}

// keyEvents are a key going down and up.
func keyEvents(s keys.Stroke) []input.DispatchKeyEventParams {
	down := input.DispatchKeyEventParams{Type: "keyDown", Modifiers: s.Modifiers}
	if s.Named != (keys.Named{}) {
		down.Code, down.Key, down.Text, down.WindowsVirtualKeyCode = s.Named.Code, s.Named.Key, s.Named.Text, s.Named.Virtual
		down.IsKeypad = new(strings.HasPrefix(s.Named.Code, "Numpad"))
	} else {
		describeChar(&down, s)
	}
	if s.Modifiers&^keys.Shift != 0 {
		down.Text = ""
	}
	if command, ok := shortcuts[s.Char]; ok && (s.Modifiers == keys.Control || s.Modifiers == keys.Meta) {
		down.Commands = []string{command}
	}
	up := down
	up.Type, up.Text, up.Commands = "keyUp", "", nil
	return []input.DispatchKeyEventParams{down, up}
}

func describeChar(event *input.DispatchKeyEventParams, s keys.Stroke) {
	char := s.Char
	if char == '\n' {
		char = '\r'
	}
	if s.Modifiers&keys.Shift != 0 {
		char = shifted(char)
	}
	event.Key, event.Text = string(char), string(char)
	// Beyond ASCII, the table gives characters to keys such as ArrowUp.
	if key, ok := kb.Keys[char]; ok && char <= unicode.MaxASCII {
		event.Code, event.Key, event.Text, event.WindowsVirtualKeyCode = key.Code, key.Key, key.Text, key.Windows
		if key.Shift {
			event.Modifiers |= keys.Shift
		}
	}
}

// shifted is the character that a key gives with Shift, on an American keyboard.
func shifted(char rune) rune {
	for other := '!'; other <= '~'; other++ {
		if key := kb.Keys[other]; key != nil && key.Shift && key.Unmodified == string(char) {
			return other
		}
	}
	return unicode.ToUpper(char)
}
