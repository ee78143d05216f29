package bot

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/dialogkit/dialogkit/connector/internal/mask"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/flow"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/track"
)

const sessionVersion = 2

// A session is all that is kept from one turn to the next. Its size does not grow with the conversation.
type session struct {
	Version int        `json:"version"`
	Domain  string     `json:"domain"`
	Lang    string     `json:"lang"`
	User    string     `json:"user,omitempty"` // while a task is due
	Text    string     `json:"text,omitempty"` // of the bot's last turn
	Stack   flow.Stack `json:"stack"`
	// Tracked is what the tracker keeps beside the values, which are the stack's.
	Tracked track.State `json:"tracked,omitzero"`
}

// open returns a request's session, or starts one.
func (b *Bot) open(ctx context.Context, r Request) (session, error) {
	if isSet(r.Session) {
		return b.decode(r.Session)
	}
	s := session{Version: sessionVersion, Domain: b.domain.Name(), Lang: b.opts.Lang, Stack: flow.Stack{ID: rand.Text()}, Tracked: b.tracker.Start()}
	if b.opts.Prefill == nil {
		return s, nil
	}
	known, err := b.opts.Prefill(ctx, r.User)
	if err == nil {
		s.Stack.Prefilled, err = b.valuesOf(known)
	}
	return s, named("prefill", mask.New(b.sensitiveArgs(known)).Error(err))
}

func (b *Bot) decode(data json.RawMessage) (s session, err error) {
	err = textio.Reword(json.Unmarshal(data, &s))
	switch {
	case s.Version == 1:
		s, err = b.upgradeSession(data)
	case s.Version != sessionVersion && (err == nil || s.Version > sessionVersion):
		err = textio.CheckVersion("session", s.Version, sessionVersion)
	}
	if err == nil && s.Stack.ID == "" {
		err = errors.New("it has no id")
	}
	if err != nil {
		return s, fmt.Errorf("session: %w", err)
	}
	// A domain that has been renamed starts afresh, but for what may have been done already.
	if old := s.Stack; s.Domain != b.domain.Name() {
		s.Stack = flow.Stack{ID: old.ID, Finished: old.Finished, Due: old.Due, Unsettled: old.Unsettled}
		s.Domain, s.Tracked = b.domain.Name(), b.tracker.Start()
	}
	if s.Lang == "" || b.spoken(s.Lang) == "" {
		s.Lang = b.opts.Lang
	}
	return s, nil
}

// Recall returns the reply that a session came with, as far as the session has it: its text, actions and state.
func (b *Bot) Recall(stored json.RawMessage) (Reply, error) {
	s, err := b.decode(stored)
	if err != nil {
		return Reply{}, err
	}
	return Reply{Text: s.Text, Session: stored, Actions: s.Stack.Said, State: dialog.FrameOf(b.engine.State(s.Stack))}, nil
}

func (s session) encode() (json.RawMessage, error) {
	s.Tracked.Belief = dialog.Belief{}
	if s.Stack.Due == nil {
		s.User = ""
	}
	return textio.Marshal(&s)
}
