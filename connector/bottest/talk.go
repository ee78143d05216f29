package bottest

import (
	"cmp"
	"context"
	cryptorand "crypto/rand"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/text/draw"
)

// Talk has the user of a seed talk to a bot. With the same options and a bot that answers the same, it repeats exactly.
func (t *Tester) Talk(ctx context.Context, bot Bot, seed uint64) (Conversation, error) {
	if bot == nil {
		return Conversation{}, errors.New("the bot is nil")
	}
	r := rand.New(rand.NewPCG(draw.Mix(seed), 0))
	u := &user{Tester: t, ctx: ctx, rand: r, goal: t.newGoal(r), exchanges: map[string]int{}, editsHeard: map[string]int{}}
	u.Conversation = Conversation{Seed: seed, User: "bottest-" + cryptorand.Text()}
	if err := u.converse(connector.WithTimeout(bot, t.opts.Timeout)); err != nil {
		return Conversation{}, fmt.Errorf("seed %d: %w", seed, err)
	}
	u.judge()
	u.Goal = u.frame(t.domain)
	if u.route.hasList {
		u.Lines = framesOf(u.list.wanted)
	}
	u.maskSecrets()
	return u.Conversation, nil
}

// maskSecrets keeps the true secrets out of a transcript, which may end up in a log or a report.
func (u *user) maskSecrets() {
	var pairs []string
	for _, w := range u.wishes {
		if w.Info().Secret {
			pairs = append(pairs, w.value.String(), "["+w.Key().Slot+"]")
		}
	}
	mask := strings.NewReplacer(pairs...).Replace
	u.Detail = mask(u.Detail)
	for i, t := range u.Turns {
		t.User, t.Meant, t.Bot, t.Read = mask(t.User), mask(t.Meant), mask(t.Bot), mask(t.Read)
		u.Turns[i] = t
	}
}

func (u *user) converse(bot Bot) error {
	for u.open(); u.Cause == "" && !u.finished; {
		if len(u.Turns) == u.opts.MaxTurns {
			u.fail(TooLong, "the user left after %d turns", len(u.Turns))
			break
		}
		said, err := u.utter()
		if err != nil {
			return err
		}
		text, err := bot.Call(u.ctx, Message{u.User, said.Text, said.Confidence, u.opts.Lang, u.opts.Now})
		u.Turns = append(u.Turns, Exchange{User: said.Text, Confidence: said.Confidence, Meant: u.meant.String(), Misheard: u.misheard})
		if ledgerErr := u.readLedger(); ledgerErr != nil {
			return cmp.Or(u.ctx.Err(), ledgerErr)
		}
		switch status, _ := errors.AsType[*connector.StatusError](err); {
		case u.ctx.Err() != nil:
			return u.ctx.Err()
		case errors.Is(err, context.DeadlineExceeded), status != nil && status.Code == http.StatusGatewayTimeout:
			u.fail(Timeout, "%v", err)
		case err != nil:
			u.fail(BotError, "%v", err)
		case len(text) > textio.MaxUtteranceBytes:
			u.fail(Unreadable, "the reply has %d bytes", len(text))
		default:
			if err := u.read(text); err != nil {
				return err
			}
		}
	}
	return nil
}

// utter passes what the user means through the noise.
func (u *user) utter() (dialog.Turn, error) {
	noise, actions := u.opts.Complexity.Interaction, u.meant
	// Lines are worded last.
	actions = slices.Concat(slices.DeleteFunc(slices.Clone(actions), isLineAct), lineActs(actions))
	if u.happens(noise.Chat) {
		actions = append(dialog.Actions{dialog.NewAction(dialog.ActChat)}, actions...)
	}
	said, err := u.simulator.Say(u.ctx, dialog.Turn{Time: u.opts.Now, Domains: []string{u.domain.Name()}, Actions: actions, Previous: &u.prompt}, u.rand.Uint64())
	if u.happens(noise.Clarify + noise.AskRepeat + noise.AskRephrase) {
		said = dialog.Turn{Text: "…", Confidence: 0.1}
	}
	u.saidYes, u.misheard = said.Actions.Has(dialog.ActConfirm), !slices.EqualFunc(actions, said.Actions, isHeardAs)
	for _, a := range said.Actions {
		for _, arg := range a.Args() {
			// A self-correction's first value is under a key of its own.
			if w := u.wish(a.Args()[0].Key); w != nil && a.Act() == dialog.ActInform {
				w.uttered, w.corrected = append(w.uttered, arg.Value), a.Args()[0].Value == w.value
			}
		}
	}
	return said, err
}

// isHeardAs passes over the argument that a self-correction adds.
func isHeardAs(meant, heard dialog.Action) bool {
	args := heard.Args()[:min(len(meant.Args()), len(heard.Args()))]
	return meant.Act() == heard.Act() && slices.EqualFunc(meant.Args(), args, func(a, b dialog.Arg) bool { return a.Value == b.Value })
}

func (u *user) read(text string) (err error) {
	u.prompt = dialog.Turn{Speaker: dialog.System, Text: text, Lang: u.opts.Lang, Time: u.opts.Now}
	if u.prompt.Actions, err = u.opts.Reader.Understand(u.ctx, u.prompt); err == nil {
		err = u.prompt.Check()
	}
	if err != nil {
		return fmt.Errorf("read the reply %.80q: %w", text, err)
	}
	last := &u.Turns[len(u.Turns)-1]
	last.Bot, last.Read = text, u.prompt.Actions.String()
	return u.answer(u.prompt.Actions)
}
