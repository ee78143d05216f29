package bot

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/dialog"
)

// Services returns the bot as two services of a pipeline. The skill, named skills.label, proposes an
// answer. The fulfiller must come after the selector: it calls a handler only if that answer has won.
// The session is kept in the dialog's bot attributes, under the label, and changes only with a win.
//
// These attributes of a request are read: confidence, hypotheses, lang and time, as in [Request].
// An answer has the attribute hand_off if a person should take over.
func (b *Bot) Services(label string) (skill, fulfiller pipeline.Service) {
	s := service{b, label}
	return pipeline.NewService("skills."+label, pipeline.Window(0), connector.Func(s.propose), pipeline.AddHypothesis),
		pipeline.NewService("fulfilment."+label+"_fulfiller", pipeline.Window(0), connector.Func(s.fulfil), func(h *chat.Hypothesis) (pipeline.Change, error) {
			if h == nil {
				return pipeline.Change{}, nil
			}
			return pipeline.AddAnswer(*h)
		})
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

func turnOf(d *chat.Dialog) string { return strconv.Itoa(d.Turns + 1) }

func (s service) propose(ctx context.Context, d *chat.Dialog) (chat.Hypothesis, error) {
	r := Request{Session: d.Bot.Attributes[s.label], User: d.Human.ExternalID, Text: d.Message.Text}
	r.Interrupted = r.Session != nil && string(d.Bot.Attributes[s.wonKey()]) != strconv.Itoa(d.Turns)
	var faults [4]error
	r.Confidence, faults[0] = chat.Get[float64](d.Message.Attributes, "confidence")
	r.Hypotheses, faults[1] = chat.Get[[]dialog.Hypothesis](d.Message.Attributes, "hypotheses")
	r.Lang, faults[2] = chat.Get[string](d.Message.Attributes, "lang")
	r.Time, faults[3] = chat.Get[time.Time](d.Message.Attributes, "time")
	if err := cmp.Or(errors.Join(faults[:]...), dialog.Turn{Speaker: dialog.User, Confidence: r.Confidence, Hypotheses: r.Hypotheses}.Check()); err != nil {
		return chat.Hypothesis{}, fmt.Errorf("%w: attributes: %w", pipeline.ErrInvalid, err)
	}
	reply, err := s.Respond(ctx, r)
	return s.hypothesis(d, reply), err
}

func (s service) hypothesis(d *chat.Dialog, r Reply) chat.Hypothesis {
	const unsure, sure = 0.2, 0.9
	h := chat.Hypothesis{Skill: s.label, Text: r.Text, Confidence: sure, Sensitive: r.Sensitive}
	// What the bot has not understood, or is mere talk, another skill may do better.
	if r.Actions.Has(dialog.ActClarify) || len(r.Heard) == 1 && r.Heard.Has(dialog.ActChat) {
		h.Confidence = unsure
	}
	h.BotAttributes = chat.Object{s.label: r.Session, s.wonKey(): json.RawMessage(turnOf(d)), s.dueKey(): json.RawMessage(strconv.FormatBool(r.Due))}
	if r.HandOff {
		h.Attributes = chat.Object{"hand_off": json.RawMessage("true")}
	}
	return h
}

func (s service) fulfil(ctx context.Context, d *chat.Dialog) (*chat.Hypothesis, error) {
	own := d.Bot.Attributes
	if d.Answer == nil || d.Answer.Skill != s.label || string(own[s.wonKey()]) != turnOf(d) || string(own[s.dueKey()]) != "true" {
		return nil, nil
	}
	reply, err := s.Fulfil(ctx, Reply{Session: own[s.label], Due: true})
	if err != nil {
		return nil, err
	}
	return new(s.hypothesis(d, reply)), nil
}
