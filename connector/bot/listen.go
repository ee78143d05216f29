package bot

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/dialogkit/dialogkit/connector/internal/hear"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// listen understands the user's turn and tracks it.
func (t *turn) listen(r Request) error {
	u := dialog.Turn{Speaker: dialog.User, Text: r.Text, Time: t.now, Confidence: r.Confidence, Hypotheses: r.Hypotheses, Actions: r.Actions}
	if err := checkTurn(t.ctx, u); err != nil {
		return err
	}
	if t.Turns == 0 {
		if err := t.prefill(); err != nil {
			return err
		}
	}
	if r.Interrupted {
		t.PromptText, t.Prompt = "", slices.DeleteFunc(t.Prompt, func(a dialog.Action) bool { return a.Act() != dialog.ActRequest })
	}
	prompt := dialog.SystemTurn(t.PromptText, t.Prompt...)
	u.Lang, u.Previous = t.Lang, &prompt
	if err := t.understand(u); err != nil {
		return fmt.Errorf("understand: %w", err)
	}
	t.Lang = cmp.Or(r.Lang, t.language(u.Readings()[0].Text))
	t.keepSecrets(t.heard...)
	t.keepUnreadSecrets(u)
	if at := slices.IndexFunc(t.heard, isRestart); at >= 0 {
		t.heard, t.state, t.Agenda, t.HandedOff, t.Prompt, prompt = t.heard[at:], t.tracker.Start(), agenda{}, false, nil, dialog.Turn{}
		if err := t.prefill(); err != nil {
			return err
		}
	}
	if t.HandedOff {
		return nil
	}
	return t.track(prompt, u)
}

func isRestart(a dialog.Action) bool { return a.Act() == dialog.ActNewSearch && len(a.Args()) == 0 }

func (t *turn) prefill() error {
	if t.opts.Prefill == nil {
		return nil
	}
	known, err := t.opts.Prefill(t.ctx, t.user)
	if t.keepSecrets(known...); err == nil {
		err = t.amend(known...)
	}
	if err != nil {
		return fmt.Errorf("prefill: %w", err)
	}
	return nil
}

func (t *turn) understand(u dialog.Turn) (err error) {
	if t.opts.Understander != nil {
		t.heard, err = t.opts.Understander.Understand(t.ctx, u)
		t.heard = slices.Concat(t.heard, u.Actions)
		return cmp.Or(err, dialog.UserTurn("", t.heard...).Check())
	}
	scene := hear.Scene{State: t.state, Intent: t.Agenda.Intent, Prompt: *u.Previous, Now: t.now}
	reading := read(t.inventory.ear.Load(), u, scene)
	if (reading.Strange || slices.ContainsFunc(reading.Actions, t.inventory.lacks)) && t.inventory.refresh(t.ctx) {
		reading = read(t.inventory.ear.Load(), u, scene)
	}
	t.heard = slices.Concat(reading.Actions, u.Actions)
	return nil
}

// language follows the user's script, where that tells English from Chinese. A name or a code does not.
func (t *turn) language(text string) string {
	for _, a := range t.heard {
		for _, arg := range a.Args() {
			if s, ok := t.domain.Slot(arg.Key.Slot); ok && arg.Text != "" && s.Values() == nil && !s.Info().Kind.Ordered() {
				text = strings.Replace(text, arg.Text, " ", 1)
			}
		}
	}
	latin := strings.FieldsFunc(text, func(r rune) bool { return !unicode.Is(unicode.Latin, r) })
	base, _, _ := strings.Cut(t.Lang, "-")
	switch han := strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Han, r) }); {
	case base == "en" && han:
		return "zh"
	case base == "zh" && !han && len(latin) > 3:
		return "en"
	}
	return t.Lang
}

// keepUnreadSecrets masks a whole answer that should have given a sensitive value, since it may hold one.
func (t *turn) keepUnreadSecrets(u dialog.Turn) {
	for asked := range t.Prompt.Args(dialog.ActRequest) {
		if !t.sensitive[asked.Key] {
			continue
		}
		if len(t.heard) == 0 {
			t.secrets = append(t.secrets, u.Text)
		}
		for _, h := range u.Hypotheses {
			t.secrets = append(t.secrets, h.Text)
		}
	}
}

func (t *turn) track(prompt, u dialog.Turn) (err error) {
	before := t.state
	if t.opts.Tracker == nil || t.opts.Understander != nil {
		u.Actions = weigh(t.domain, hear.Scene{State: before, Prompt: prompt}, t.heard)
	}
	if t.opts.Tracker != nil && prompt.Text != "" {
		t.state, err = t.tracker.Update(t.ctx, t.state, prompt)
	}
	if err == nil {
		t.state, err = t.tracker.Update(t.ctx, t.state, u)
	}
	if err != nil {
		return fmt.Errorf("track: %w", err)
	}
	for _, s := range t.domain.Slots() {
		if t.state.Value(s.Key()) != before.Value(s.Key()) {
			t.changed = append(t.changed, s.Key())
		}
	}
	// A tracker of the caller's may have found an intent that the bot did not.
	intent := t.state.Summary().Intents[t.domain.Name()]
	if intent != "" && intent != before.Summary().Intents[t.domain.Name()] && t.forms[intent] != nil && len(t.namedIntents(dialog.ActInform)) == 0 {
		t.heard = append(t.heard, dialog.InformIntent(t.domain, intent))
	}
	t.keepSecrets()
	return nil
}

// review repeats the values that the turn gave, and takes back those that cannot stand.
// It reports whether the turn can go on.
func (t *turn) review() (ok bool, err error) {
	var given []dialog.Arg
	for _, key := range t.changed {
		if v := t.state.Value(key); !v.IsUnset() {
			given = append(given, dialog.Arg{Key: key, Value: v})
		}
	}
	t.say(dialog.ActRecap, given...)
	for arg := range t.heard.Args(dialog.ActRefuse) {
		t.refuse(arg.Key, "")
	}
	for arg := range t.heard.Args(dialog.ActDisconfirm) {
		if !arg.IsBuiltIn() && arg.Value.IsUnset() {
			t.reopen(arg.Key)
		}
	}
	for arg := range t.Prompt.Args(dialog.ActExplicitConfirm) {
		if slices.Contains(t.changed, arg.Key) && t.state.Value(arg.Key).IsUnset() {
			t.reopen(arg.Key)
		}
	}
	for _, arg := range given {
		err := t.validate(arg)
		if err == nil {
			err = t.unset(t.clashes(arg)...)
		} else if refusal, refused := errors.AsType[*Refusal](err); refused {
			t.refuse(arg.Key, refusal.Reason)
			err = t.unset(arg.Key)
		} else {
			// No value may stand unchecked.
			t.said = nil
			return false, cmp.Or(t.fail(fmt.Errorf("validate %s: %w", arg.Key.Slot, err), dialog.ActUnavailable), t.unset(t.changed...))
		}
		if err != nil {
			return false, err
		}
	}
	return true, nil
}

// clashes returns the slots that must differ from a new value, and do not.
func (t *turn) clashes(arg dialog.Arg) (keys []ontology.Key) {
	for _, s := range t.domain.Slots() {
		others := map[string]ontology.Value{s.Key().Slot: t.state.Value(s.Key())}
		if s.Key() != arg.Key && t.state.Value(arg.Key) == arg.Value && ontology.Clashes(t.domain, others, arg.Key.Slot, arg.Value) {
			keys, t.changed = append(keys, s.Key()), append(t.changed, s.Key())
		}
	}
	return keys
}

func (t *turn) refuse(key ontology.Key, reason string) {
	if t.reopen(key); reason == "" {
		t.say(dialog.ActRefuse, dialog.Arg{Key: key})
		t.hint(key)
	}
	t.sayText(reason)
}

func (t *turn) reopen(key ontology.Key) {
	if !slices.Contains(t.Agenda.Reopened, key.Slot) {
		t.Agenda.Reopened = append(t.Agenda.Reopened, key.Slot)
	}
}

// hint names what a slot can take.
func (t *turn) hint(key ontology.Key) {
	const most = 6
	s, known := t.domain.Slot(key.Slot)
	if !known || t.said.Has(dialog.ActOptions) {
		return
	}
	info, items := s.Info(), s.Values()
	if items == nil && info.Kind != ontology.KindText {
		items = info.Examples[:min(len(info.Examples), 1)]
	}
	var args []dialog.Arg
	for _, item := range items[:min(len(items), most)] {
		args = append(args, dialog.Arg{Key: key, Value: ontology.Of(item)})
	}
	if s.Values() == nil && info.Min != "" && info.Max != "" {
		args = []dialog.Arg{{Key: key, Value: ontology.Of(">="+info.Min, "<="+info.Max)}}
	}
	if args != nil && info.Kind != ontology.KindBool {
		t.say(dialog.ActOptions, args...)
	}
}
