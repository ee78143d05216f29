// Package missed finds the stored turns that a bot did not understand, and writes them as examples to label.
package missed

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/dialog"
)

// Options are the settings of [Find]. Nil or zero means the default.
type Options struct {
	Label  string       // that was given to [bot.Bot.Services]; bot
	Filter store.Filter // chooses the dialogs; all
}

// A Turn is a user's message to which the bot answered that it did not follow, or could not help.
type Turn struct {
	Dialog string `json:"dialog"` // its id
	Text   string `json:"text"`   // masked, as in an export
	// Asked is the slot that the bot had asked for, or else the last act of its last reply.
	Asked string `json:"asked,omitempty"`
	// Unread are the words of the text that the bot cannot account for today.
	Unread []string `json:"unread,omitempty"`
}

// Find returns the turns of a store that were not understood, in groups, with the largest first.
func Find(ctx context.Context, b *bot.Bot, s store.Store, opts *Options) ([]Group, error) {
	o := *cmp.Or(opts, &Options{})
	f := finder{b, cmp.Or(o.Label, "bot")}
	var all []Turn
	for masked, err := range store.Export(ctx, s, o.Filter) {
		if err != nil {
			return nil, err
		}
		stored, err := s.Dialog(ctx, masked.ID, -1)
		if errors.Is(err, store.ErrNotFound) {
			continue // it has been deleted meanwhile
		}
		var turns []Turn
		if err == nil {
			turns, err = f.turnsOf(ctx, stored, masked)
		}
		if err != nil {
			return nil, fmt.Errorf("dialog %s: %w", masked.ID, err)
		}
		all = append(all, turns...)
	}
	return group(all), nil
}

type finder struct {
	bot   *bot.Bot
	label string
}

// turnsOf goes by the bot's proposals, since one that says it did not follow often loses to another skill.
func (f finder) turnsOf(ctx context.Context, stored *chat.Dialog, masked dialog.Dialog) (turns []Turn, err error) {
	var before bot.Reply
	for i, e := range stored.History[:min(len(stored.History), len(masked.Turns)/2)] {
		message, answer, err := e.Decode()
		if err != nil {
			return nil, err
		}
		at := slices.IndexFunc(message.Hypotheses, func(h chat.Hypothesis) bool { return h.BotAttributes[f.label] != nil })
		if at < 0 {
			continue
		}
		reply, err := f.bot.Recall(message.Hypotheses[at].BotAttributes[f.label])
		if err != nil {
			return nil, err
		}
		if said := masked.Turns[2*i].Turn; isMiss(reply, before) {
			unread, err := f.unreadIn(ctx, said, before)
			if err != nil {
				return nil, err
			}
			if isMiss(reply, bot.Reply{}) || unread != nil {
				turns = append(turns, Turn{masked.ID, said.Text, questionOf(before), unread})
			}
		}
		if answer.Skill == f.label {
			before = reply
		}
	}
	return turns, nil
}

// isMiss is also true of a hand-off that follows a miss, which may be the last of too many.
func isMiss(reply, before bot.Reply) bool {
	doesNotFollow := func(r bot.Reply) bool { return r.Actions.Has(dialog.ActClarify) || r.Actions.Has(dialog.ActOutOfScope) }
	return doesNotFollow(reply) || reply.Actions.Has(dialog.ActHandOff) && doesNotFollow(before)
}

func (f finder) unreadIn(ctx context.Context, t dialog.Turn, before bot.Reply) (unread []string, err error) {
	prompt := dialog.SystemTurn("", before.Actions...)
	t.Previous, t.Scene = &prompt, &dialog.Scene{State: before.State}
	for _, intent := range before.State.Intents {
		t.Scene.Intent = intent
	}
	actions, err := f.bot.Model().Understand(ctx, t)
	for arg := range actions.Args(dialog.ActUnread) {
		unread = append(unread, arg.Text)
	}
	return unread, err
}

func questionOf(r bot.Reply) string {
	for arg := range r.Actions.Args(dialog.ActRequest) {
		return arg.Key.Slot
	}
	if len(r.Actions) == 0 {
		return ""
	}
	return string(r.Actions[len(r.Actions)-1].Act())
}
