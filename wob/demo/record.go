package demo

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/wob"
)

const passwordTag = "input_password"

// A Recorder is an [Env] that notes the episode that is played in it. For screenshots, ask the environment for them.
type Recorder struct {
	Env
	// KeepPasswords leaves what is typed into the password fields of ordinary pages in the recording.
	KeepPasswords bool

	episode Episode
}

// Reset implements [wob.Env], and starts a new recording.
func (r *Recorder) Reset(ctx context.Context, seed uint64) (wob.Observation, error) {
	first, err := r.Env.Reset(ctx, seed)
	r.episode = Episode{Seed: seed, Final: first}
	return first, err
}

// Step implements [wob.Env].
func (r *Recorder) Step(ctx context.Context, action wob.Action) (wob.Result[wob.Observation], error) {
	result, err := r.Env.Step(ctx, action)
	if err == nil {
		r.episode.Steps = append(r.episode.Steps, Step{Observation: r.episode.Final, Action: action, Outcome: result.Outcome})
		r.episode.Final = result.Observation
	}
	return result, err
}

// Episode returns the recording so far. Its Task and By are for the caller to set.
func (r *Recorder) Episode() Episode {
	e := r.episode
	if e.Steps = slices.Clone(e.Steps); !r.KeepPasswords {
		e.redact()
	}
	return e
}

// Record plays an episode and returns its recording, without passwords.
func Record(ctx context.Context, env Env, agent wob.Agent[wob.Observation, wob.Action], seed uint64) (Episode, error) {
	r := &Recorder{Env: env}
	_, err := wob.Play(ctx, r, agent, seed)
	return r.Episode(), err
}

// redact takes passwords out. Of the keystrokes that go into one, the first stands for all, and the rest
// become waiting, so that not even its length shows in the actions.
func (e *Episode) redact() {
	var passwords []string
	entering := 0 // the ref of the field
	for i := range e.Steps {
		step := &e.Steps[i]
		field, text, ok := passwordTyped(step.Observation, step.Action)
		switch {
		case !ok:
			if focused, _ := step.Observation.Find(isFocused); focused.Ref != entering || step.Action.Kind == wob.KindPressKey {
				entering = 0
			}
			continue
		case field.Ref == entering && (step.Action.Kind == wob.KindPressKey || step.Action.Kind == wob.KindTypeText):
			passwords[len(passwords)-1] = edited(passwords[len(passwords)-1], text)
			step.Action = wob.None()
		default:
			entering, passwords = field.Ref, append(passwords, edited("", text))
			step.Secret = cmp.Or(field.ID, field.Name, "password")
			if step.Action.Text = ""; step.Action.Kind == wob.KindPressKey {
				step.Action = wob.TypeText("")
			}
		}
		// A final Enter or Tab is no part of the password.
		if rest := text[len(strings.TrimRight(text, "\n\t")):]; rest != "" {
			step.Action.Kind, step.Action.Text, entering = cmp.Or(step.Action.Kind, wob.KindTypeText), rest, 0
		}
	}
	for _, password := range passwords {
		for i := range e.Steps {
			hide(&e.Steps[i].Observation.URL, password)
			hide(&e.Steps[i].Reason, password)
		}
		hide(&e.Final.URL, password)
	}
}

// hide takes a password out of a URL's query, where a careless form puts it.
func hide(text *string, password string) {
	if password != "" {
		*text = strings.ReplaceAll(*text, "="+url.QueryEscape(password), "=REDACTED")
	}
}

func isFocused(e wob.Element) bool { return e.Focused }

// passwordTyped returns what an action types into a password field, with \b for Backspace.
// The passwords of MiniWoB, which has no URL, are made up and stand in the instruction.
func passwordTyped(seen wob.Observation, a wob.Action) (field wob.Element, text string, ok bool) {
	field, _ = seen.Find(isFocused)
	switch key := strings.TrimPrefix(string(a.Key), "S-"); {
	case a.Kind == wob.KindFill, a.Kind == wob.KindFocusAndTypeText:
		field, _ = seen.Element(a.Ref)
		text = a.Text
	case a.Kind == wob.KindTypeText:
		text = a.Text
	case a.Kind != wob.KindPressKey:
	case len([]rune(key)) == 1:
		text = key
	case key == "<Backspace>":
		text = "\b"
	case key == "<Space>":
		text = " "
	case strings.HasPrefix(key, "<Numpad") && key != "<NumpadEnter>":
		text = strings.TrimSuffix(strings.TrimPrefix(key, "<Numpad"), ">")
	}
	return field, text, seen.URL != "" && field.Tag == passwordTag && strings.Trim(text, "\n\t") != ""
}

func edited(password, typed string) string {
	chars := []rune(password)
	for _, char := range strings.TrimRight(typed, "\n\t") {
		if char == '\b' {
			chars = chars[:max(len(chars)-1, 0)]
		} else {
			chars = append(chars, char)
		}
	}
	return string(chars)
}
