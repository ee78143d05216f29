package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/internal/mask"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/explain"
	"github.com/dialogkit/dialogkit/dialog/flow"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/guard"
	"github.com/dialogkit/dialogkit/internal/lang"
	"github.com/dialogkit/dialogkit/internal/text/draw"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
)

var _ connector.Connector[Request, Reply] = (*Bot)(nil)

// Call is [Bot.Respond] and then [Bot.Fulfil].
func (b *Bot) Call(ctx context.Context, r Request) (Reply, error) {
	reply, err := b.Respond(ctx, r)
	if err != nil {
		return Reply{}, err
	}
	return b.Fulfil(ctx, reply)
}

// Respond answers a turn. It reads the database and runs calls and validators, and no handler,
// so its reply may be thrown away. A context of [explain.Record] is told why the turn went as it did.
func (b *Bot) Respond(ctx context.Context, r Request) (Reply, error) {
	ctx, explainer := b.startExplaining(ctx)
	s, err := b.open(ctx, r)
	if err != nil {
		return Reply{}, err
	}
	u := b.userTurn(s, r)
	heard, err := b.understand(ctx, u)
	if err != nil {
		return Reply{}, fmt.Errorf("understand: %w", err)
	}
	sensitive := b.sensitiveWords(heard.turn, heard.actions)
	tracked, err := b.track(ctx, s.Tracked, heard)
	if err != nil {
		return Reply{}, mask.New(sensitive).Error(fmt.Errorf("track: %w", err))
	}
	s.Lang = b.replyLanguage(r, heard)
	out := b.engine.Step(s.Stack, flow.Input{
		Now: u.Time, Lang: s.Lang, Heard: slices.Concat(heard.actions, heard.secrets), State: tracked,
		Blank: strings.TrimSpace(u.Readings()[0].Text) == "", Interrupted: r.Interrupted, Explain: explainer != nil,
	})
	work := &worker{Bot: b, user: r.User, lang: s.Lang, tracked: tracked, heard: heard.actions}
	out, err = work.answerReads(ctx, out)
	if err != nil {
		return Reply{}, mask.New(sensitive).Error(err)
	}
	s.Tracked, s.User = work.tracked, r.User
	reply, err := b.word(ctx, s, out, Reply{Heard: heard.shown(), Sensitive: sensitive, Redacted: heard.redacted, Fault: heard.hide(work.fault)})
	if err == nil && explainer != nil {
		text := cmp.Or(heard.redacted, u.Readings()[0].Text)
		b.explain(ctx, explainer, explain.Understood(text, reply.Heard, explainer.details.Turns()...), out, reply)
	}
	return reply, err
}

// Fulfil gives the task of a reply that is Due to its handler, and returns the reply that tells the outcome.
// It returns any other reply as it is. Of the reply it needs only the session.
func (b *Bot) Fulfil(ctx context.Context, r Reply) (Reply, error) {
	if !r.Due {
		b.logReply(ctx, r.Session, r.Sensitive)
		return r, nil
	}
	ctx, explainer := b.startExplaining(ctx)
	s, err := b.decode(r.Session)
	if err != nil {
		return Reply{}, err
	}
	out, isDue := b.engine.Continue(s.Stack, explainer != nil)
	if !isDue {
		return Reply{}, errors.New("session: it has no task that is due")
	}
	work := &worker{Bot: b, user: s.User, lang: s.Lang, tracked: s.Tracked}
	sensitive := slices.Concat(r.Sensitive, b.sensitiveValues(work.task(out.Request.Order)))
	out = work.answerAll(ctx, out)
	// Whatever has become of the caller's context, the outcome must be told and kept.
	reply, err := b.word(context.WithoutCancel(ctx), s, out, Reply{Heard: r.Heard, Sensitive: sensitive, Redacted: r.Redacted, Fault: work.fault})
	if err == nil && explainer != nil {
		b.explain(ctx, explainer, explain.Turn{}, out, reply)
		b.logReply(ctx, reply.Session, reply.Sensitive)
	}
	return reply, err
}

// userTurn puts a request into its setting: the time, the bot's last turn and the task in hand.
func (b *Bot) userTurn(s session, r Request) dialog.Turn {
	u := dialog.Turn{
		Speaker: dialog.User, Text: r.Text, Lang: cmp.Or(b.spoken(r.Lang), s.Lang), Time: b.now(r.Time),
		Confidence: r.Confidence, Hypotheses: r.Hypotheses, Actions: r.Actions,
	}
	scene, said := b.engine.Scene(s.Stack, u.Time)
	prompt := dialog.SystemTurn(s.Text, said...)
	if r.Interrupted || said == nil {
		prompt = dialog.SystemTurn("", slices.DeleteFunc(slices.Clone(said), func(a dialog.Action) bool { return a.Act() != dialog.ActRequest })...)
	}
	scene.Sensitive = b.opts.Sensitive
	u.Previous, u.Scene = &prompt, &scene
	return u
}

// now moves a time in UTC, as browsers send it, into the bot's zone.
func (b *Bot) now(given time.Time) time.Time {
	_, offset := given.Zone()
	if !given.IsZero() && offset != 0 && b.opts.Zone == nil {
		return given
	}
	own := b.opts.Now()
	if given.IsZero() {
		given = own
	}
	return given.In(cmp.Or(b.opts.Zone, own.Location()))
}

// understand keeps any secret from the understander, which may be a model elsewhere.
func (b *Bot) understand(ctx context.Context, u dialog.Turn) (hearing, error) {
	if err := cmp.Or(ctx.Err(), u.Check(), u.CheckSize(textio.MaxUtteranceBytes)); err != nil {
		return hearing{}, err
	}
	h, err := b.takeSecrets(ctx, u)
	if err != nil {
		return hearing{}, err
	}
	actions, err := b.understander.Understand(ctx, h.turn)
	if err == nil && b.opts.Fallback != nil && h.secrets == nil && h.redacted == "" {
		actions = b.revise(ctx, h.turn, actions)
	}
	h.actions = slices.DeleteFunc(slices.Concat(actions, h.turn.Actions), b.hasSecret)
	return h, cmp.Or(err, dialog.UserTurn("", h.actions...).Check())
}

func (b *Bot) revise(ctx context.Context, u dialog.Turn, reading dialog.Actions) dialog.Actions {
	revised, err := guard.Call(func() (dialog.Actions, error) { return b.opts.Fallback.Revise(ctx, u, reading) })
	if err != nil {
		b.opts.Logger.WarnContext(ctx, "the fallback failed, and the bot goes on without it", "error", mask.Quotes(err.Error()))
		return reading
	}
	return revised
}

// track goes on from the values of the task in hand, and from what else the tracker has kept.
func (b *Bot) track(ctx context.Context, kept track.State, h hearing) (track.State, error) {
	u := h.turn
	u.Actions = h.actions
	kept.Belief, _ = u.Scene.State.(dialog.Belief)
	if u.Previous.Text == "" && len(u.Previous.Actions) == 0 {
		return b.tracker.Update(ctx, kept, u)
	}
	prompted, err := b.tracker.Update(ctx, kept, *u.Previous)
	if err != nil {
		return kept, err
	}
	return b.tracker.Update(ctx, prompted, u)
}

// spoken returns a language if the bot can reply in it, and otherwise "".
func (b *Bot) spoken(tag string) string {
	if g, knows := b.generator.(interface{ Speaks(lang string) bool }); knows && !g.Speaks(tag) {
		return ""
	}
	return tag
}

// replyLanguage follows the user's script. A name or a code says nothing of it.
func (b *Bot) replyLanguage(r Request, h hearing) string {
	text := h.turn.Readings()[0].Text
	for _, a := range h.actions {
		for _, arg := range a.Args() {
			if s, ok := b.domain.Slot(arg.Key.Slot); ok && arg.Text != "" && (s.Info().Kind == ontology.KindText || s.Info().Kind == ontology.KindPattern) {
				text = strings.Replace(text, arg.Text, " ", 1)
			}
		}
	}
	return cmp.Or(b.spoken(r.Lang), lang.Follow(h.turn.Lang, text))
}

// word turns an outcome into a reply, and closes the session.
func (b *Bot) word(ctx context.Context, s session, out flow.Outcome, reply Reply) (Reply, error) {
	reply.State, reply.Lines = dialog.FrameOf(b.engine.State(out.Stack)), b.engine.Lines(out.Stack)
	reply.Due, reply.HandOff = out.Request != nil, out.Stack.HandedOff
	said := dialog.Turn{Speaker: dialog.System, Lang: s.Lang, Time: out.Stack.Seen, Actions: out.Say}
	worded, err := b.generator.Generate(ctx, said, draw.Mix(b.opts.Training.Seed+uint64(out.Stack.Turns)))
	reply.Text, reply.Actions, reply.Choices = worded.Text, worded.Actions, b.choices(said, out.Choices)
	hidden := mask.New(slices.Concat(reply.Sensitive, b.sensitiveValues(reply.State), b.sensitiveArgs(worded.Actions)))
	reply.Sensitive, reply.Fault = hidden, hidden.Error(reply.Fault)
	if err == nil {
		s.Stack, s.Text = out.Stack, worded.Text
		reply.Session, err = s.encode()
	}
	if err != nil {
		return Reply{}, hidden.Error(err)
	}
	if reply.Fault != nil {
		b.opts.Logger.ErrorContext(ctx, "the bot apologised for a fault", "session", out.Stack.ID, "error", reply.Fault.Error())
	}
	return reply, nil
}

// choices has the generator label them, if it can.
func (b *Bot) choices(said dialog.Turn, answers dialog.Actions) (choices []Choice) {
	labels, canLabel := b.generator.(interface {
		Label(lang string, answer dialog.Action) string
	})
	for _, a := range answers {
		c := Choice{Text: dialog.Actions{a}.String(), Actions: dialog.Actions{a}}
		if canLabel {
			c.Text = labels.Label(said.Lang, a)
		}
		choices = append(choices, c)
	}
	return choices
}
