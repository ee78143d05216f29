package wob

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/dialogkit/dialogkit/wob/internal/keys"
)

// A form is one way to write a kind of action.
type form struct {
	name, usage string
	kind        Kind
	parameters  []string // as [set] knows them; one that may be left out ends in "?"
}

// ownParameters spell out the arguments of the text form.
var ownParameters = map[argument]string{
	argAt: "x y", argTo: "to_x to_y", argBy: "dx dy", argRef: "bid", argToRef: "to_bid", argKey: "key", argText: "text",
	argField: "field", argTab: "index", argButton: "button?", argWait: "wait_ms?", argReply: "text?",
}

// otherForms are BrowserGym's functions, with the names of their parameters, and WebArena's commands.
var otherForms = []struct {
	name, parameters string
	kind             Kind
}{
	{"noop", "wait_ms?", KindNone},
	{"click", "bid button? modifiers?", KindClickElement},
	{"dblclick", "bid button? modifiers?", KindDoubleClickElement},
	{"fill", "bid value enable_autocomplete_menu?", KindFill},
	{"clear", "bid", KindFill},
	{"select_option", "bid options", KindSelect},
	{"press", "bid key_comb", KindPressOn},
	{"drag_and_drop", "from_bid to_bid", KindDragElement},
	{"upload_file", "bid file", KindUpload},
	{"scroll", "delta_x delta_y", KindScroll},
	{"scroll", "direction", KindPageDown},
	{"mouse_move", "x y", KindMove},
	{"mouse_click", "x y button?", KindClick},
	{"mouse_dblclick", "x y button?", KindDoubleClick},
	{"mouse_drag_and_drop", "from_x from_y to_x to_y", KindDrag},
	{"mouse_upload_file", "x y file", KindUploadAt},
	{"keyboard_press", "key", KindPressKey},
	{"keyboard_down", "key", KindKeyDown},
	{"keyboard_up", "key", KindKeyUp},
	{"keyboard_type", "text", KindTypeText},
	{"keyboard_insert_text", "text", KindTypeText},
	{"goto", "url", KindGoTo},
	{"go_back", "", KindBack},
	{"go_forward", "", KindForward},
	{"tab_focus", "index", KindFocusTab},
	{"tab_close", "", KindCloseTab},
	{"send_msg_to_user", "text", KindAnswer},
	{"report_infeasible", "reason", KindAnswer},
	{"stop", "text?", KindAnswer},
	{"accept_dialog", "text?", KindAccept},
	{"dismiss_dialog", "", KindDismiss},
}

// forms has the text forms first: of several with one name, the first that fits counts.
var forms = sync.OnceValue(func() (all []form) {
	for kind, k := range kinds {
		f := form{name: k.name, usage: usage(Kind(kind)), kind: Kind(kind)}
		for _, arg := range k.args {
			f.parameters = append(f.parameters, strings.Fields(ownParameters[arg])...)
		}
		all = append(all, f)
	}
	for _, other := range otherForms {
		parameters := strings.Fields(other.parameters)
		all = append(all, form{other.name, other.name + "(" + strings.Join(parameters, ", ") + ")", other.kind, parameters})
	}
	return all
})

// bind reports whether a call's arguments are those of the form.
func (f form) bind(c call) (a Action, ok bool) {
	a.Kind = f.kind
	used := 0
	for i, parameter := range f.parameters {
		name, optional := strings.CutSuffix(parameter, "?")
		value, given := c.named[name]
		if i < len(c.positional) {
			value, given = c.positional[i], true
		}
		if !given && optional {
			continue
		}
		used++
		if !given || !set(&a, name, value) {
			return Action{}, false
		}
	}
	return a, used == len(c.positional)+len(c.named)
}

// set puts an argument into an action, and reports whether it is well-formed.
func set(a *Action, parameter, value string) bool {
	var err error
	switch parameter {
	case "text", "value", "options", "file", "url":
		a.Text = value
	case "reason":
		a.Text = "N/A" // WebArena's answer to a task that cannot be done
	case "key", "key_comb":
		a.Key = keyOf(value)
	case "button":
		_, _, err = keys.ParseButton(value)
		a.Button = plainButton(value)
	case "modifiers":
		prefix, ok := keys.Prefix(strings.Fields(value))
		a.Button = plainButton(prefix + cmp.Or(string(a.Button), "left"))
		return ok
	case "wait_ms":
		var milliseconds float64
		milliseconds, err = strconv.ParseFloat(value, 64)
		a.Wait = time.Duration(min(max(milliseconds, -1), 1e9)) * time.Millisecond
	case "direction":
		a.Kind = map[string]Kind{"up": KindPageUp, "down": KindPageDown}[strings.ToLower(value)]
		return a.Kind != KindNone
	case "enable_autocomplete_menu": // filling always types key by key
		return slices.Contains([]string{"true", "false"}, strings.ToLower(value))
	default:
		err = setNumber(a, parameter, value)
	}
	return err == nil
}

func setNumber(a *Action, parameter, value string) (err error) {
	coordinates := map[string]*float64{
		"x": &a.At.X, "y": &a.At.Y, "from_x": &a.At.X, "from_y": &a.At.Y, "to_x": &a.To.X, "to_y": &a.To.Y,
		"dx": &a.By.X, "dy": &a.By.Y, "delta_x": &a.By.X, "delta_y": &a.By.Y,
	}
	if coordinate := coordinates[parameter]; coordinate != nil {
		*coordinate, err = strconv.ParseFloat(value, 64)
		return err
	}
	integers := map[string]*int{"bid": &a.Ref, "from_bid": &a.Ref, "to_bid": &a.ToRef, "field": &a.Field, "index": &a.Tab}
	*integers[parameter], err = strconv.Atoi(strings.Trim(value, "[]"))
	return err
}

func plainButton(name string) Button {
	if name == "left" {
		return ""
	}
	return Button(name)
}

func keyOf(name string) Key { return Key(keys.Respell(name)) }
