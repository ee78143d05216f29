package bot

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/flow"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
	"github.com/dialogkit/dialogkit/track/parse"
)

// This file turns the sessions and models of format version 1 into today's.

type sessionV1 struct {
	Domain, ID, Lang string
	Finished         map[string]int
	Turns, Misses    int
	State            json.RawMessage
	PromptText       string `json:"prompt_text"`
	Prompt           dialog.Actions
	HandedOff        bool `json:"handed_off"`
	Due              *struct{ User string }
	Agenda           struct {
		Intent, Next       string
		Settled, Accepted  bool
		Reopened, Declined []string
		Firm               []string
		Offer              *ontology.Row
		Questions          []dialog.Arg
	}
}

// upgradeSession keeps the key of a task that was read back, since a handler may have seen it. The session
// does not say when that was, so a yes gets the task read back once more.
func (b *Bot) upgradeSession(data json.RawMessage) (session, error) {
	var old sessionV1
	if err := json.Unmarshal(data, &old); err != nil {
		return session{}, textio.Reword(err)
	}
	s := session{Version: sessionVersion, Domain: old.Domain, Lang: old.Lang, Text: old.PromptText, Tracked: b.tracker.Start()}
	s.Stack = flow.Stack{ID: old.ID, Finished: old.Finished, Said: old.Prompt, Turns: old.Turns, Misses: old.Misses, HandedOff: old.HandedOff}
	s.Stack.Seen = b.opts.Now()
	state, err := dialog.UnmarshalState(cmp.Or(b.opts.Tracker, dialog.Erase(b.tracker)), old.State)
	if err != nil {
		return s, err
	}
	if own, isOurs := state.(track.State); isOurs {
		s.Tracked = own
	} else {
		s.Tracked.Own = map[string]json.RawMessage{"": old.State}
	}
	a := old.Agenda
	task := flow.Task{Intent: a.Intent, Settled: a.Settled, Reopened: a.Reopened, Questions: a.Questions, Values: flow.Values{}}
	task.Offer = flow.Offer{Row: a.Offer, Accepted: a.Accepted, Declined: a.Declined, Firm: a.Firm}
	intent := b.intentV1(a.Intent)
	isOpen := !a.Settled || a.Offer != nil && !intent.Transactional && a.Intent != ""
	s.Stack.Lasting = map[string]ontology.Value{}
	for key, v := range state.All() {
		if isOpen && slices.Contains(slices.Concat(intent.Required, intent.Optional), key.Slot) {
			task.Values[key.Slot] = dialog.Candidate{Value: v, Score: dialog.Confidence(state, key)}
		} else {
			s.Stack.Lasting[key.Slot] = v
		}
	}
	order := b.orderV1(old, task, intent)
	switch {
	case old.Prompt.Has(dialog.ActFailed):
		s.Stack.Unsettled = []flow.Order{order}
	case !isOpen:
	default:
		if old.Prompt.Has(dialog.ActReadBack) {
			order.Task, task.ReadBack = nil, &order
		}
		if a.Next != "" {
			s.Stack.Tasks = []flow.Task{{Intent: a.Next}}
		}
		s.Stack.Tasks = append(s.Stack.Tasks, task)
	}
	return s, nil
}

// intentV1 gives a domain without intents one that has all its slots.
func (b *Bot) intentV1(name string) (intent ontology.Intent) {
	intents := b.domain.Info().Intents
	if at := slices.IndexFunc(intents, func(i ontology.Intent) bool { return i.Name == name }); at >= 0 {
		return intents[at]
	}
	for _, s := range b.domain.Slots() {
		if len(intents) == 0 {
			intent.Required = append(intent.Required, s.Key().Slot)
		}
	}
	return intent
}

func (b *Bot) orderV1(old sessionV1, task flow.Task, intent ontology.Intent) flow.Order {
	key := sha256.Sum256(fmt.Appendf(nil, "%q %q %d", old.ID, task.Intent, old.Finished[task.Intent]))
	o := flow.Order{Key: fmt.Sprintf("%x", key[:16]), Intent: task.Intent, Handler: task.Intent, Effect: true, Row: task.Offer.Row, Task: &task}
	o.Values = map[string]ontology.Value{}
	for _, name := range slices.Concat(intent.Required, intent.Optional) {
		v := task.Values[name].Value
		if item, hasDefault := intent.Defaults[name]; hasDefault && v.IsUnset() {
			v = ontology.Of(item)
		}
		if s, _ := b.domain.Slot(name); o.Row != nil && s.Info().Role.Has(ontology.Constraint) {
			v = cmp.Or(o.Row.Values[name], v)
		}
		if !v.IsUnset() {
			o.Values[name] = v
		}
	}
	return o
}

// memoryV1 is what a model of version 1 had learned.
type memoryV1 struct {
	Speaker dialog.Speaker
	Sayings []struct {
		Label    struct{ Act, Slot, Value string }
		Terms    []string
		Question bool
	}
	Contexts map[string][]string
	Aliases  map[string]map[string][]string
}

// lessons teaches each thing that the model knew again, as an example.
func (m memoryV1) lessons(d ontology.Domain) (parse.Lessons, error) {
	var turns []dialog.Turn
	arg := func(slot string) dialog.Arg { return dialog.Arg{Key: ontology.Key{Domain: d.Name(), Slot: slot}} }
	for _, s := range m.Sayings {
		if len(s.Terms) == 0 || slices.Contains(s.Terms, "") {
			return parse.Lessons{}, errors.New("a saying has no words")
		}
		text, args := strings.Join(s.Terms, " "), []dialog.Arg{arg(s.Label.Slot)}
		if s.Question {
			text += "?"
		}
		if s.Label.Value != "" {
			args[0].Value = ontology.Of(s.Label.Value)
		}
		if s.Label.Slot == "" {
			args = nil
		}
		if s.Label.Act != "" {
			turns = append(turns, dialog.UserTurn(text, dialog.NewAction(dialog.Act(s.Label.Act), args...)))
		}
	}
	inform := func(text string, a dialog.Arg) {
		if a.Key.Slot != "" {
			turns = append(turns, dialog.UserTurn(text, dialog.NewAction(dialog.ActInform, a)))
		}
	}
	for _, context := range slices.Sorted(maps.Keys(m.Contexts)) {
		before, after, _ := strings.Cut(context, "_")
		for _, slot := range m.Contexts[context] {
			a := arg(slot)
			a.Span.Start = len([]rune(before))
			a.Span.End = a.Span.Start + 1
			inform(before+"0"+after, a)
		}
	}
	for _, slot := range slices.Sorted(maps.Keys(m.Aliases)) {
		for _, item := range slices.Sorted(maps.Keys(m.Aliases[slot])) {
			for _, alias := range m.Aliases[slot][item] {
				a := arg(slot)
				a.Value, a.Span.End = ontology.Of(item), len([]rune(alias))
				inform(alias, a)
			}
		}
	}
	return parse.Learn(ontology.Domains{d}, turns)
}
