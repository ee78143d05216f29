package keys

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// otherNames are those of Playwright, and those that people use, in lower case.
var otherNames = map[string]string{
	"ctrl": "<Control>", "controlormeta": "<Control>", "cmd": "<Meta>", "command": "<Meta>", "option": "<Alt>",
	"shiftleft": "<Shift>", "controlleft": "<Control>", "altleft": "<Alt>", "metaleft": "<Meta>",
	"return": "<Enter>", "esc": "<Escape>", "del": "<Delete>",
	"up": "<ArrowUp>", "down": "<ArrowDown>", "left": "<ArrowLeft>", "right": "<ArrowRight>",
	"backquote": "`", "minus": "-", "equal": "=", "backslash": `\`, "bracketleft": "[", "bracketright": "]",
	"semicolon": ";", "quote": "'", "comma": ",", "period": ".", "slash": "/",
}

// Respell turns a combination such as Control+a or Shift+Tab into what [Parse] reads.
func Respell(combination string) string {
	if _, err := Parse(combination); err == nil || combination == "" {
		return combination
	}
	// The last key may be a plus sign itself.
	plus := strings.LastIndex(combination[:len(combination)-1], "+")
	held := strings.FieldsFunc(combination[:plus+1], func(r rune) bool { return r == '+' || r == ' ' })
	prefix, ok := Prefix(held)
	if !ok {
		return combination
	}
	key := respellKey(strings.TrimSpace(combination[plus+1:]))
	if len(key) == 1 && prefix != "" && !strings.Contains(prefix, "S-") {
		key = strings.ToLower(key) // Control+A means no Shift
	}
	return prefix + key
}

// Prefix returns the prefixes of the modifiers with those names, and reports whether all are modifiers.
func Prefix(names []string) (prefix string, ok bool) {
	for _, name := range names {
		stroke, _ := Parse(respellKey(name)) // what is no key is no modifier
		if stroke.Named.Modifier() == 0 {
			return "", false
		}
		prefix += stroke.Named.Key[:1] + "-"
	}
	return prefix, true
}

func respellKey(name string) string {
	lower := strings.ToLower(name)
	if utf8.RuneCountInString(name) == 1 || strings.HasSuffix(name, ">") {
		return name
	}
	if other, ok := otherNames[lower]; ok {
		return other
	}
	for _, group := range []string{"key", "digit"} {
		if char, ok := strings.CutPrefix(lower, group); ok && len(char) == 1 {
			return char
		}
	}
	for _, known := range slices.AppendSeq(slices.Collect(maps.Keys(silent)), maps.Keys(printing)) {
		if strings.EqualFold(known, name) {
			name = known
		}
	}
	return "<" + name + ">"
}
