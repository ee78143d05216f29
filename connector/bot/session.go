package bot

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/dialogkit/dialogkit/connector/internal/mask"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/text/draw"
	"github.com/dialogkit/dialogkit/ontology"
)

const sessionVersion = 1

// A session is all that is kept from one turn to the next. Its size does not grow with the conversation.
type session struct {
	Version int    `json:"version"`
	Domain  string `json:"domain"`
	// ID and Finished make the handlers' keys. Finished counts, by intent, the tasks whose outcome is known.
	ID       string         `json:"id"`
	Finished map[string]int `json:"finished,omitempty"`
	Turns    int            `json:"turns"`
	Lang     string         `json:"lang"`

	State json.RawMessage `json:"state"` // the tracker's, before the prompt
	// The prompt is the bot's last turn.
	PromptText string         `json:"prompt_text,omitempty"`
	Prompt     dialog.Actions `json:"prompt,omitempty"`

	Agenda    agenda `json:"agenda,omitzero"`
	Misses    int    `json:"misses,omitempty"`
	HandedOff bool   `json:"handed_off,omitempty"`
	Due       *due   `json:"due,omitempty"`
}

// An agenda is how far the task has come.
type agenda struct {
	Intent string `json:"intent,omitempty"`
	Next   string `json:"next,omitempty"` // an intent that was named along with it
	// Settled says that the task is done, or its item has been told.
	Settled  bool     `json:"settled,omitempty"`
	Reopened []string `json:"reopened,omitempty"` // slots to ask for, though they are optional
	// Consent is how sure the bot is that the user has agreed to the read-back.
	Consent float64 `json:"consent,omitempty"`

	Offer    *ontology.Row `json:"offer,omitempty"`
	Accepted bool          `json:"accepted,omitempty"`
	Declined []string      `json:"declined,omitempty"`
	Firm     []string      `json:"firm,omitempty"`      // constraints that the user will not have relaxed
	Wanted   []dialog.Arg  `json:"questions,omitempty"` // asked before there was an item
}

// due is a task that waits for its handler.
type due struct {
	User string    `json:"user,omitempty"`
	Time time.Time `json:"time"`
	// Before is what the reply says ahead of the task's outcome.
	Before dialog.Actions `json:"before,omitempty"`
}

// A turn is one call's work on a session.
type turn struct {
	*Bot
	session
	ctx   context.Context
	user  string
	now   time.Time
	state dialog.State

	heard, said dialog.Actions
	changed     []ontology.Key // the slots to which this turn has given another value, or none
	declined    *ontology.Row  // the item that this turn has turned down
	secrets     []string
	fault       error
}

func (b *Bot) open(ctx context.Context, data json.RawMessage) (*turn, error) {
	t := &turn{Bot: b, ctx: ctx}
	if len(data) == 0 || string(data) == "null" {
		t.session, t.state = session{Version: sessionVersion, Domain: b.domain.Name(), ID: rand.Text(), Lang: b.opts.Lang}, b.tracker.Start()
		return t, nil
	}
	err := textio.Reword(json.Unmarshal(data, &t.session))
	switch {
	case err != nil && t.Version <= sessionVersion:
	case t.Version != sessionVersion:
		err = textio.CheckVersion("session", t.Version, sessionVersion)
	case t.Domain != b.domain.Name() || t.ID == "":
		err = fmt.Errorf("it is of the domain %q, and this bot's is %q", t.Domain, b.domain.Name())
	default:
		t.state, err = dialog.UnmarshalState(b.tracker, t.State)
	}
	if err != nil {
		return nil, fmt.Errorf("session: %w", err)
	}
	// The domain may have lost an intent since the session was stored.
	if t.form() == nil && t.Agenda.Intent != "" {
		t.Agenda, t.Due, t.Prompt = agenda{}, nil, nil
	}
	t.keepSecrets()
	return t, nil
}

func (t *turn) form() *form { return t.forms[t.Agenda.Intent] }

func (t *turn) say(act dialog.Act, args ...dialog.Arg) {
	t.said = append(t.said, dialog.NewAction(act, args...))
}

func (t *turn) sayText(text string) {
	if text != "" {
		t.say(dialog.ActSay, dialog.Arg{Key: t.key(dialog.SlotText), Value: ontology.Of(text)})
	}
}

// amend changes the state, as if the user had.
func (t *turn) amend(actions ...dialog.Action) (err error) {
	if len(actions) > 0 {
		t.state, err = t.tracker.Update(t.ctx, t.state, dialog.Turn{Speaker: dialog.User, Lang: t.Lang, Time: t.now, Actions: actions})
	}
	return err
}

func (t *turn) unset(keys ...ontology.Key) error {
	var actions dialog.Actions
	for _, key := range keys {
		if !t.state.Value(key).IsUnset() {
			actions = append(actions, dialog.NewAction(dialog.ActDisconfirm, dialog.Arg{Key: key}))
		}
	}
	return t.amend(actions...)
}

// keepSecrets notes the sensitive values of the state, and of some actions with their wording.
func (t *turn) keepSecrets(actions ...dialog.Action) {
	for key, sensitive := range t.sensitive {
		if sensitive {
			t.secrets = append(t.secrets, t.state.Value(key).Items()...)
		}
	}
	for _, a := range actions {
		for _, arg := range a.Args() {
			if t.sensitive[arg.Key] && a.Act() != dialog.ActOptions && !arg.Value.IsDontCare() {
				t.secrets = append(append(t.secrets, arg.Text), arg.Value.Items()...)
			}
		}
	}
}

// finish words what the turn has to say, and closes the session.
func (t *turn) finish(err error) (Reply, error) {
	var worded dialog.Turn
	if err == nil {
		t.trimRecap()
		worded, err = t.opts.Generator.Generate(t.ctx, dialog.Turn{Speaker: dialog.System, Lang: t.Lang, Time: t.now, Actions: t.said}, draw.Mix(t.opts.Training.Seed+uint64(t.Turns)))
	}
	reply := Reply{Text: worded.Text, Heard: t.heard, Actions: worded.Actions, Due: t.Due != nil, HandOff: t.HandedOff}
	if err == nil {
		reply.State, t.PromptText, t.Prompt = dialog.FrameOf(t.state).WithIntent(t.domain.Name(), t.Agenda.Intent), worded.Text, t.said
		t.keepSecrets(slices.Concat(t.heard, worded.Actions)...)
		t.State, err = dialog.MarshalState(t.state)
	}
	if err == nil {
		reply.Session, err = textio.Marshal(&t.session)
	}
	secrets := mask.New(t.secrets)
	if err != nil {
		return Reply{}, secrets.Error(err)
	}
	reply.Sensitive, reply.Fault = secrets, secrets.Error(t.fault)
	t.log(reply, secrets)
	return reply, nil
}

// trimRecap leaves out of the recap what the rest of the turn says anyway, or has refused.
func (t *turn) trimRecap() {
	at := slices.IndexFunc(t.said, func(a dialog.Action) bool { return a.Act() == dialog.ActRecap })
	if at < 0 {
		return
	}
	args := slices.DeleteFunc(slices.Clone(t.said[at].Args()), func(arg dialog.Arg) bool { return t.state.Value(arg.Key).IsUnset() })
	for again := range t.said.Args(dialog.ActDescribe, dialog.ActUnmatched, dialog.ActReadBack, dialog.ActExplicitConfirm) {
		args = slices.DeleteFunc(args, func(arg dialog.Arg) bool { return arg.Key == again.Key && arg.Value == again.Value })
	}
	if t.said[at] = dialog.NewAction(dialog.ActRecap, args...); len(args) == 0 {
		t.said = slices.Delete(t.said, at, at+1)
	}
}

// fail notes an error that the bot answers with an apology. One of the caller's own making is returned.
func (t *turn) fail(err error, apology dialog.Act) error {
	t.fault = cmp.Or(t.fault, err)
	t.say(apology)
	return t.ctx.Err()
}
