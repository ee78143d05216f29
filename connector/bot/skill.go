package bot

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/internal/mask"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/flow"
)

// Services returns the bot as two services of a pipeline. The skill, named skills.label, proposes an answer.
// The fulfiller must come after the selector: it calls a handler only if that answer has won, and has been stored.
// The session is kept in the dialog's bot attributes, under the label, and changes only with a win. An order whose
// outcome is unknown is also kept in the human's attribute pending_label, from which the next dialog takes it.
// A secret reaches neither the store nor another service.
//
// These attributes of a request are read: actions, confidence, hypotheses, lang and time, as in [Request].
// An answer has the attribute choices, as in [Reply], and hand_off if a person should take over.
func (b *Bot) Services(label string) (skill, fulfiller pipeline.Service) {
	s := service{b, label}
	skill = pipeline.NewService("skills."+label, pipeline.Window(0), connector.Func(s.propose), pipeline.AddHypothesis)
	if b.secrets != nil {
		skill = skill.Redacting(s.redact)
	}
	whenDue := pipeline.Formatter[*chat.Dialog]{Tasks: s.dueTasks}
	fulfiller = pipeline.NewService("fulfilment."+label+"_fulfiller", whenDue, connector.Func(s.fulfil), pipeline.AddAnswer)
	return skill, fulfiller.AfterCommit()
}

// Pipeline returns a pipeline whose only skill is the bot, labelled bot.
func (b *Bot) Pipeline(opts *pipeline.Options) (*pipeline.Pipeline, error) {
	skill, fulfiller := b.Services("bot")
	selector := pipeline.NewService("selector", pipeline.Window(0), connector.ConfidenceSelector(), pipeline.AddAnswer)
	return pipeline.New([]pipeline.Service{skill, selector.Requiring("skills"), fulfiller.Requiring("selector")}, opts)
}

type service struct {
	*Bot
	label string
}

// These attributes stand beside the session: the turn that the bot last won, and the one that has a task due.
func (s service) wonKey() string { return s.label + "_won" }
func (s service) dueKey() string { return s.label + "_due" }

// pendingKey is the human's attribute that outlives the dialog.
func (s service) pendingKey() string { return "pending_" + s.label }

func turnOf(d *chat.Dialog) string { return strconv.Itoa(d.Turns + 1) }

func (s service) request(d *chat.Dialog) (Request, error) {
	r := Request{Session: d.Bot.Attributes[s.label], User: d.Human.ExternalID, Text: d.Message.Text}
	r.Interrupted = r.Session != nil && string(d.Bot.Attributes[s.wonKey()]) != strconv.Itoa(d.Turns)
	var faults [5]error
	r.Confidence, faults[0] = chat.Get[float64](d.Message.Attributes, "confidence")
	r.Hypotheses, faults[1] = chat.Get[[]dialog.Hypothesis](d.Message.Attributes, "hypotheses")
	r.Lang, faults[2] = chat.Get[string](d.Message.Attributes, "lang")
	r.Time, faults[3] = chat.Get[time.Time](d.Message.Attributes, "time")
	r.Actions, faults[4] = chat.Get[dialog.Actions](d.Message.Attributes, "actions")
	turn := dialog.Turn{Speaker: dialog.User, Confidence: r.Confidence, Hypotheses: r.Hypotheses, Actions: r.Actions}
	if err := cmp.Or(errors.Join(faults[:]...), turn.Check()); err != nil {
		return r, fmt.Errorf("%w: attributes: %w", pipeline.ErrInvalid, err)
	}
	return r, nil
}

// redact hides all of a message that it cannot read, and leaves it to the skill to say why.
func (s service) redact(ctx context.Context, d *chat.Dialog) (*pipeline.Redaction, error) {
	h, isRead := s.findSecrets(ctx, d)
	if isRead && h.redacted == "" && h.secrets == nil {
		return nil, nil
	}
	kept := &pipeline.Redaction{Text: cmp.Or(h.redacted, d.Message.Text), Attributes: maps.Clone(d.Message.Attributes)}
	if !isRead {
		kept.Text = redaction
	}
	delete(kept.Attributes, "hypotheses")
	delete(kept.Attributes, "actions")
	return kept, nil
}

func (s service) findSecrets(ctx context.Context, d *chat.Dialog) (_ hearing, isRead bool) {
	own := session{Lang: s.opts.Lang}
	r, err := s.request(d)
	if err == nil && isSet(r.Session) {
		own, err = s.decode(r.Session)
	}
	if err != nil {
		return hearing{}, false
	}
	h, err := s.takeSecrets(ctx, s.userTurn(own, r))
	return h, err == nil
}

func isSet(value json.RawMessage) bool { return len(value) > 0 && string(value) != "null" }

func (s service) propose(ctx context.Context, d *chat.Dialog) (chat.Hypothesis, error) {
	r, err := s.request(d)
	if pending := d.Human.Attributes[s.pendingKey()]; err == nil && !isSet(r.Session) && isSet(pending) {
		r.Session, err = s.inherit(ctx, r, pending)
	}
	if err != nil {
		return chat.Hypothesis{}, err
	}
	reply, err := s.Respond(ctx, r)
	if err != nil {
		return chat.Hypothesis{}, err
	}
	return s.hypothesis(d, reply)
}

// inherit starts a session with the orders that an earlier dialog has left unsettled.
func (s service) inherit(ctx context.Context, r Request, pending json.RawMessage) (json.RawMessage, error) {
	left, err := s.decode(pending)
	if err != nil {
		return nil, err
	}
	fresh, err := s.open(ctx, r)
	if err != nil {
		return nil, err
	}
	left.Stack.Prefilled = fresh.Stack.Prefilled
	fresh.Stack = left.Stack
	return fresh.encode()
}

// dueTasks is the first to learn whether the bot's answer has won.
func (s service) dueTasks(ctx context.Context, d *chat.Dialog) ([]*chat.Dialog, error) {
	own := d.Bot.Attributes
	switch hasWon := d.Answer != nil && d.Answer.Skill == s.label && string(own[s.wonKey()]) == turnOf(d); {
	case !hasWon:
		return nil, nil
	case string(own[s.dueKey()]) != "true":
		s.logReply(ctx, own[s.label], mask.OfMessage(d.Message))
		return nil, nil
	}
	return []*chat.Dialog{d}, nil
}

func (s service) fulfil(ctx context.Context, d *chat.Dialog) (chat.Hypothesis, error) {
	reply, err := s.Fulfil(ctx, Reply{Session: d.Bot.Attributes[s.label], Due: true})
	if err != nil {
		return chat.Hypothesis{}, err
	}
	return s.hypothesis(d, reply)
}

func (s service) hypothesis(d *chat.Dialog, r Reply) (h chat.Hypothesis, err error) {
	const unsure, sure = 0.2, 0.9
	h = chat.Hypothesis{Skill: s.label, Text: r.Text, Confidence: sure, Sensitive: r.Sensitive}
	// What the bot has not understood, or is mere talk, another skill may do better.
	if r.Actions.Has(dialog.ActClarify) || len(r.Heard) == 1 && r.Heard.Has(dialog.ActChat) {
		h.Confidence = unsure
	}
	h.BotAttributes = chat.Object{s.label: r.Session, s.wonKey(): json.RawMessage(turnOf(d)), s.dueKey(): json.RawMessage(strconv.FormatBool(r.Due))}
	if r.HandOff {
		h.Attributes = chat.Object{"hand_off": json.RawMessage("true")}
	}
	if len(r.Choices) > 0 {
		if h.Attributes, err = chat.Set(h.Attributes, "choices", r.Choices); err != nil {
			return h, err
		}
	}
	own, err := s.decode(r.Session)
	if err != nil {
		return h, err
	}
	return s.withPending(h, d, own.Stack)
}

// withPending has a hypothesis keep the orders whose outcome is unknown in the human's attributes, or clear them there.
func (s service) withPending(h chat.Hypothesis, d *chat.Dialog, stack flow.Stack) (chat.Hypothesis, error) {
	orders := stack.Unsettled
	if stack.Due != nil && stack.Due.Effect {
		orders = append(slices.Clip(orders), *stack.Due)
	}
	if len(orders) == 0 {
		if isSet(d.Human.Attributes[s.pendingKey()]) {
			h.HumanAttributes = chat.Object{s.pendingKey(): json.RawMessage("null")}
		}
		return h, nil
	}
	for _, o := range orders {
		task := (&worker{Bot: s.Bot}).task(o)
		for _, values := range append(task.Lines, task.Frame) {
			h.Sensitive = slices.Concat(h.Sensitive, s.sensitiveValues(values))
		}
	}
	left := flow.Stack{ID: stack.ID, Finished: stack.Finished, Unsettled: orders}
	pending, err := session{Version: sessionVersion, Domain: s.domain.Name(), Stack: left}.encode()
	h.HumanAttributes = chat.Object{s.pendingKey(): pending}
	return h, err
}
