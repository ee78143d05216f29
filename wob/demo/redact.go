package demo

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/internal/secret"
)

const (
	passwordTag = "input_password"
	// A shorter password is not looked for within texts, where it would turn up by chance.
	distinctLength = 6
)

// redact takes passwords out of the actions that type them, and out of wherever they show again.
func (e *Episode) redact() {
	for _, password := range e.redactActions() {
		if password == "" {
			continue
		}
		for i := range e.Steps {
			step := &e.Steps[i]
			step.Observation, step.Reason = hiddenIn(step.Observation, password), hidden(step.Reason, password)
		}
		e.Final = hiddenIn(e.Final, password)
	}
}

// redactActions returns the passwords. Of the keystrokes that go into one, the first stands for all,
// and the rest become waiting.
func (e *Episode) redactActions() (passwords []string) {
	entering := 0 // the ref of the field
	for i := range e.Steps {
		step := &e.Steps[i]
		a := &step.Action
		field, before, text, after := passwordTyped(step.Observation, *a)
		switch {
		case a.Kind == wob.KindKeyUp && entering != 0 && len([]rune(a.Key)) == 1:
			*a = wob.None()
		case text == "":
			if focused, _ := step.Observation.Find(isFocused); focused.Ref != entering || presses(*a) {
				entering = 0
			}
			continue
		case a.Kind == wob.KindTypeField || a.Kind == wob.KindFocusAndTypeField:
			passwords = append(passwords, text) // in a replay the environment supplies it
		case field.Ref == entering && (presses(*a) || a.Kind == wob.KindTypeText):
			passwords[len(passwords)-1] = edited(passwords[len(passwords)-1], text)
			if *a = wob.TypeText(after); after == "" {
				*a = wob.None()
			}
		default:
			entering, passwords = field.Ref, append(passwords, edited("", text))
			if a.Kind == wob.KindPressOn {
				*a = wob.FocusAndTypeText(a.Ref, "")
			} else if presses(*a) {
				*a = wob.TypeText("")
			}
			step.Secret, a.Text = cmp.Or(field.ID, field.Name, "password"), before+secret.Mark+after
		}
		if after != "" {
			entering = 0
		}
	}
	return passwords
}

func presses(a wob.Action) bool {
	return a.Kind == wob.KindPressKey || a.Kind == wob.KindPressOn || a.Kind == wob.KindKeyDown
}

func isFocused(e wob.Element) bool { return e.Focused }

// passwordTyped returns what an action types into a password field, and what it types before and after that.
func passwordTyped(seen wob.Observation, a wob.Action) (field wob.Element, before, password, after string) {
	// The passwords of MiniWoB, which has no URL, are made up.
	if seen.URL == "" {
		return field, "", "", ""
	}
	field, _ = seen.Find(isFocused)
	if a.Kind == wob.KindFill || a.Kind == wob.KindFocusAndTypeText || a.Kind == wob.KindFocusAndTypeField || a.Kind == wob.KindPressOn {
		field, _ = seen.Element(a.Ref)
	}
	text := typed(seen, a)
	if field.Tag != passwordTag {
		// A Tab may lead on into one.
		tab := strings.IndexByte(text, '\t')
		var found bool
		if field, found = seen.Find(func(e wob.Element) bool { return e.Tag == passwordTag }); !found || tab < 0 {
			return field, "", "", ""
		}
		before, text = text[:tab+1], text[tab+1:]
	}
	password = strings.TrimRight(text, "\r\n\t")
	return field, before, password, text[len(password):]
}

// typed returns the characters of an action, with \b for Backspace.
func typed(seen wob.Observation, a wob.Action) string {
	switch key := strings.TrimPrefix(string(a.Key), "S-"); {
	case a.Kind == wob.KindFill, a.Kind == wob.KindFocusAndTypeText, a.Kind == wob.KindTypeText:
		return a.Text
	case (a.Kind == wob.KindTypeField || a.Kind == wob.KindFocusAndTypeField) && a.Field >= 0 && a.Field < len(seen.Fields):
		return seen.Fields[a.Field].Value
	case !presses(a):
	case len([]rune(key)) == 1 && key != string(a.Key):
		return strings.ToUpper(key)
	case len([]rune(key)) == 1:
		return key
	case key == "<Backspace>":
		return "\b"
	case key == "<Space>":
		return " "
	case strings.HasPrefix(key, "<Numpad") && key != "<NumpadEnter>":
		return strings.TrimSuffix(strings.TrimPrefix(key, "<Numpad"), ">")
	}
	return ""
}

func edited(password, typed string) string {
	chars := []rune(password)
	for _, char := range typed {
		if char == '\b' {
			chars = chars[:max(len(chars)-1, 0)]
		} else {
			chars = append(chars, char)
		}
	}
	return string(chars)
}

// hiddenIn copies what it changes, since the agent may still hold the observation.
func hiddenIn(o wob.Observation, password string) wob.Observation {
	o.Fields, o.Elements, o.Tabs = slices.Clone(o.Fields), slices.Clone(o.Elements), slices.Clone(o.Tabs)
	texts := []*string{&o.Utterance, &o.URL, &o.Error, &o.Dialog.Message, &o.Dialog.Default}
	for i := range o.Tabs {
		texts = append(texts, &o.Tabs[i].Title, &o.Tabs[i].URL)
	}
	for i := range o.Fields {
		texts = append(texts, &o.Fields[i].Value)
	}
	for i := range o.Elements {
		texts = append(texts, &o.Elements[i].Text, &o.Elements[i].Value, &o.Elements[i].Name, &o.Elements[i].Link)
	}
	for _, text := range texts {
		*text = hidden(*text, password)
	}
	return o
}

func hidden(text, password string) string {
	if text == password {
		return secret.Mark
	}
	if len(password) >= distinctLength {
		text = strings.ReplaceAll(text, password, secret.Mark)
	}
	// A careless form puts it into the URL's query.
	return strings.ReplaceAll(text, "="+url.QueryEscape(password), "="+secret.Mark)
}
