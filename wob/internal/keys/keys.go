// Package keys reads the names of keys, such as C-a and <Enter>.
package keys

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/internal/text/suggest"
)

// The modifiers, as the bits that the browser's protocol gives them.
const (
	Alt int64 = 1 << iota
	Control
	Meta
	Shift
)

// A Named key is one that no character stands for. Its fields are those of a DOM keyboard event.
type Named struct {
	Code, Key, Text string
	Virtual         int64
}

// A Stroke is a character or a named key, with the modifiers that are held.
type Stroke struct {
	Modifiers int64
	Char      rune
	Named     Named
}

var modifiers = map[byte]int64{'A': Alt, 'C': Control, 'M': Meta, 'S': Shift}

// Virtual key codes, without which a browser does not edit.
var silent = map[string]int64{
	"Backspace": 8, "Tab": 9, "Escape": 27, "PageUp": 33, "PageDown": 34, "End": 35, "Home": 36,
	"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "Insert": 45, "Delete": 46,
	"Shift": 16, "Control": 17, "Alt": 18, "Meta": 91,
	"F1": 112, "F2": 113, "F3": 114, "F4": 115, "F5": 116, "F6": 117,
	"F7": 118, "F8": 119, "F9": 120, "F10": 121, "F11": 122, "F12": 123,
}

var printing = map[string]struct {
	text    string
	virtual int64
}{
	"Enter": {"\r", 13}, "NumpadEnter": {"\r", 13}, "Space": {" ", 32},
	"Numpad0": {"0", 96}, "Numpad1": {"1", 97}, "Numpad2": {"2", 98}, "Numpad3": {"3", 99}, "Numpad4": {"4", 100},
	"Numpad5": {"5", 101}, "Numpad6": {"6", 102}, "Numpad7": {"7", 103}, "Numpad8": {"8", 104}, "Numpad9": {"9", 105},
	"NumpadMultiply": {"*", 106}, "NumpadAdd": {"+", 107}, "NumpadSubtract": {"-", 109},
	"NumpadDecimal": {".", 110}, "NumpadDivide": {"/", 111},
}

// Modifier returns the bit of a modifier key, and 0 for any other.
func (n Named) Modifier() int64 {
	return map[string]int64{"Alt": Alt, "Control": Control, "Meta": Meta, "Shift": Shift}[n.Key]
}

func cutModifiers(text string) (held int64, rest string) {
	for len(text) > 2 && text[1] == '-' && modifiers[text[0]] != 0 {
		held, text = held|modifiers[text[0]], text[2:]
	}
	return held, text
}

// ParseButton reads the name of a mouse button, with a key's prefixes. Nothing means left.
func ParseButton(button string) (held int64, name string, err error) {
	known := []string{"left", "right", "middle"}
	if held, name = cutModifiers(cmp.Or(button, "left")); !slices.Contains(known, name) {
		return 0, "", suggest.Unknown("button", name, known)
	}
	return held, name, nil
}

// Parse reads a character or a name in angle brackets, with any of C-, S-, A- and M- before it.
func Parse(key string) (Stroke, error) {
	held, rest := cutModifiers(key)
	s := Stroke{Modifiers: held}
	if r, size := utf8.DecodeRuneInString(rest); size == len(rest) && r != utf8.RuneError {
		s.Char = r
		return s, nil
	}
	if len(rest) < 3 || rest[0] != '<' || rest[len(rest)-1] != '>' {
		return s, fmt.Errorf("key %.40q: expected one character or a name such as <Enter>, with any of C-, S-, A- and M- before it", key)
	}
	name := rest[1 : len(rest)-1]
	if virtual, ok := silent[name]; ok {
		s.Named = Named{Code: name, Key: name, Virtual: virtual}
		if s.Named.Modifier() != 0 {
			s.Named.Code += "Left"
		}
		return s, nil
	}
	if k, ok := printing[name]; ok {
		s.Named = Named{Code: name, Key: strings.Replace(k.text, "\r", "Enter", 1), Text: k.text, Virtual: k.virtual}
		return s, nil
	}
	return s, suggest.Unknown("key", name, append(slices.Sorted(maps.Keys(silent)), slices.Sorted(maps.Keys(printing))...))
}
