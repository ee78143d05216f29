package pipeline

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/store"
)

// A draft is the dialog during a turn. Running services hold earlier drafts, so a change is made on a
// copy, and copies whatever it touches.
type draft struct {
	chat.Dialog
	ranks []rank // of the hypotheses, rising
	// revised says that the last turn of the history has changed.
	revised bool
}

// A rank is a hypothesis's lasting identity, and its place in an order that no timing affects.
type rank [3]int // service, task, place among the task's hypotheses

func compareRanks(a, b rank) int { return slices.Compare(a[:], b[:]) }

// An origin is the task that a change comes from.
type origin struct {
	label         string
	service, task int
	saw           []rank // the hypotheses when the service started
}

// An utterance's id is its dialog's short id and its place there, so no index is needed to find it.
func utteranceID(dialogID string, place int) string {
	return chat.ShortID(dialogID) + strconv.FormatUint(1<<32|uint64(uint32(place)), 16)[1:]
}

// now is as precise as what is stored.
func now() time.Time { return time.Now().UTC().Truncate(time.Microsecond) }

func (d *draft) editMessage() *chat.Message {
	d.Message = new(*d.Message)
	return d.Message
}

func (d *draft) editAnswer() *chat.Answer {
	d.Answer = new(*d.Answer)
	return d.Answer
}

func (d *draft) setHuman(h chat.Human) { d.Human, d.editMessage().Human = h, h }

func (d *draft) answer(a chat.Answer) {
	a.ID, a.OriginalText, a.Time, a.Bot = utteranceID(d.ID, 2*d.Turns+1), a.Text, now(), d.Bot
	d.Answer = &a
}

func (d *draft) annotate(from origin, value json.RawMessage) error {
	if d.Answer != nil {
		a := d.editAnswer()
		a.Annotations = a.Annotations.With(from.label, value)
	} else {
		d.annotateMessage(from.label, value)
	}
	return nil
}

func (d *draft) annotateMessage(label string, value json.RawMessage) {
	m := d.editMessage()
	m.Annotations = m.Annotations.With(label, value)
}

func (d *draft) annotatePrevious(from origin, value json.RawMessage) error {
	switch {
	case d.Answer != nil:
		d.annotateMessage(from.label, value)
	case len(d.History) > 0:
		d.revised = true
		return reviseAnswer(&d.Dialog, len(d.History)-1, func(a *chat.Answer) error {
			a.Annotations = a.Annotations.With(from.label, value)
			return nil
		})
	}
	return nil
}

func reviseAnswer(d *chat.Dialog, at int, revise func(*chat.Answer) error) (err error) {
	var a chat.Answer
	if err = json.Unmarshal(d.History[at].Answer, &a); err == nil {
		err = revise(&a)
	}
	if err == nil {
		d.History = slices.Clone(d.History)
		d.History[at].Answer, err = a.MarshalJSON()
	}
	return err
}

func (d *draft) propose(from origin, hypotheses []chat.Hypothesis) error {
	at, _ := slices.BinarySearchFunc(d.ranks, rank{from.service, from.task + 1}, compareRanks)
	first := 0
	if at > 0 && d.ranks[at-1][0] == from.service && d.ranks[at-1][1] == from.task {
		first = d.ranks[at-1][2] + 1
	}
	m := d.editMessage()
	m.Hypotheses = slices.Concat(m.Hypotheses[:at], hypotheses, m.Hypotheses[at:])
	d.ranks = slices.Concat(d.ranks[:at], make([]rank, len(hypotheses)), d.ranks[at:])
	for i := range hypotheses {
		d.ranks[at+i], m.Hypotheses[at+i].Skill = rank{from.service, from.task, first + i}, cmp.Or(hypotheses[i].Skill, from.label)
	}
	return nil
}

func (d *draft) annotateHypotheses(label string, which []rank, values []json.RawMessage) {
	m := d.editMessage()
	m.Hypotheses = slices.Clone(m.Hypotheses)
	for i, r := range which {
		at, _ := slices.BinarySearchFunc(d.ranks, r, compareRanks)
		m.Hypotheses[at].Annotations = m.Hypotheses[at].Annotations.With(label, values[i])
	}
}

func (d *draft) merge(h chat.Hypothesis) error {
	human := d.Human
	err := mergeInto(h.HumanAttributes, &human.Persona, &human.Profile, &human.Attributes)
	if err != nil {
		return fmt.Errorf("human_attributes.%w", err)
	}
	if len(h.HumanAttributes) > 0 {
		d.setHuman(human)
	}
	if err = mergeInto(h.BotAttributes, &d.Bot.Persona, nil, &d.Bot.Attributes); err != nil {
		return fmt.Errorf("bot_attributes.%w", err)
	}
	return nil
}

// mergeInto replaces whole fields first, so that the order of the keys does not matter. A bot has no profile.
func mergeInto(changes chat.Object, persona, profile, attributes *chat.Object) (err error) {
	for i, field := range [...]*chat.Object{persona, profile, attributes} {
		if key := [...]string{"persona", "profile", "attributes"}[i]; field != nil && changes[key] != nil {
			if *field, err = chat.Get[chat.Object](changes, key); err != nil {
				return err
			}
		}
	}
	for key, value := range changes {
		switch {
		case key == "id" || key == "user_type" || key == "persona" || key == "attributes":
		case profile != nil && (key == "profile" || key == "user_external_id"):
		case profile != nil && (*profile)[key] != nil:
			*profile = profile.With(key, value)
		default:
			*attributes = attributes.With(key, value)
		}
	}
	return nil
}

// finish returns the change that stores the turn.
func (d *draft) finish() *store.Change {
	stored, turns := d.Dialog, []int{d.Turns - 1, d.Turns}
	if !d.revised {
		turns = turns[1:]
	}
	if d.Turns == 0 {
		stored.Start = d.Message.Time
	}
	stored.History = slices.Concat(d.History[max(0, len(d.History)-1):], []chat.Exchange{d.Current()})
	stored.Turns, stored.Finish, stored.Message, stored.Answer = d.Turns+1, d.Answer.Time, nil, nil
	return &store.Change{Dialog: &stored, Turns: turns}
}
