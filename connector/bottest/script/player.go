package script

import (
	"context"
	"fmt"
	"maps"
	"time"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/dialog/explain"
	"github.com/dialogkit/dialogkit/ontology"
)

// A Setup returns the domain that a conversation names, and the options of its bot. It is called anew for each
// conversation, which should not see what another has done. now is the conversation's clock, which the bot gets too.
//
// Without Handlers, every task is taken as done. Give a Model if training is slow.
type Setup func(ctx context.Context, c Conversation, now func() time.Time) (ontology.Domain, bot.Options, error)

// A player has one conversation. A bot holds none, so the player makes a new one whenever a stub changes.
type player struct {
	setup        Setup
	conversation Conversation
	now          time.Time
	lang         string

	domain   ontology.Domain
	opts     bot.Options // the application's own
	calls    map[string]bot.Call
	handlers map[string]bot.Handler
	bot      *bot.Bot

	last bot.Reply
	done []bot.Task // in this turn
}

func newPlayer(setup Setup, c Conversation) *player {
	return &player{setup: setup, conversation: c, now: c.Start, calls: map[string]bot.Call{}, handlers: map[string]bot.Handler{}}
}

// prepare waits until the domain is needed, so that an inventory is drawn for the day of a first @clock.
func (p *player) prepare(ctx context.Context) (err error) {
	if p.domain != nil {
		return nil
	}
	now := func() time.Time { return p.now }
	if p.domain, p.opts, err = p.setup(ctx, p.conversation, now); err == nil {
		err = ontology.Domains{p.domain}.Check()
	}
	if p.opts.Now = now; p.opts.Handlers == nil {
		p.opts.Handlers = map[string]bot.Handler{"": func(context.Context, bot.Task) (bot.Result, error) { return bot.Result{}, nil }}
	}
	return err
}

func (p *player) follow(ctx context.Context, d *directive) error {
	switch {
	case d.stub != nil:
		return p.replace(ctx, d.stub)
	case d.lang != "":
		p.lang = d.lang
	case d.wait > 0:
		p.now = p.now.Add(d.wait)
	default:
		p.now = d.clock
	}
	return nil
}

func (p *player) replace(ctx context.Context, s *stub) (err error) {
	if err := p.prepare(ctx); err != nil {
		return err
	}
	p.bot = nil
	switch _, isStubbed := p.calls[s.name]; {
	case s.verb != runs && s.isHandler:
		p.handlers[s.name], err = s.handler(p.domain)
	case s.verb != runs:
		p.calls[s.name], err = s.call(p.domain)
	case s.isHandler && p.handlers[s.name] != nil:
		delete(p.handlers, s.name)
	case !s.isHandler && isStubbed:
		delete(p.calls, s.name)
	default:
		err = fmt.Errorf("%q has no stub to end", s.name)
	}
	return err
}

func (p *player) makeBot(ctx context.Context) (err error) {
	if err := p.prepare(ctx); err != nil || p.bot != nil {
		return err
	}
	opts := p.opts
	opts.Calls, opts.Handlers = merged(p.opts.Calls, p.calls), merged(p.opts.Handlers, p.handlers)
	for name, handler := range opts.Handlers {
		if handler != nil {
			opts.Handlers[name] = p.watched(handler)
		}
	}
	if p.bot, err = bot.New(ctx, p.domain, &opts); err == nil {
		p.opts.Model = p.bot.Model()
	}
	return err
}

func merged[V any](own, stubs map[string]V) map[string]V {
	all := map[string]V{}
	maps.Copy(all, own)
	maps.Copy(all, stubs)
	return all
}

func (p *player) watched(handler bot.Handler) bot.Handler {
	return func(ctx context.Context, t bot.Task) (bot.Result, error) {
		p.done = append(p.done, t)
		return handler(ctx, t)
	}
}

func (p *player) request(text string) bot.Request {
	return bot.Request{Session: p.last.Session, User: "script", Text: text, Lang: p.lang}
}

// send needs the bot to have been made.
func (p *player) send(ctx context.Context, r bot.Request) (outcome, error) {
	ctx, recording := explain.Record(ctx)
	p.done = nil
	reply, err := p.bot.Call(ctx, r)
	if err != nil {
		return outcome{}, err
	}
	p.last = reply
	return outcome{p.domain, reply, p.done, recording.Turns()[0]}, nil
}
