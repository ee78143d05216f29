package bottest

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/pipeline"
)

// A Message is a user's turn. Its JSON is a request of the agent's HTTP API.
type Message struct {
	User       string    `json:"user_id"` // differs in every conversation, also in a replay
	Text       string    `json:"payload"`
	Confidence float64   `json:"confidence"` // the recogniser's
	Lang       string    `json:"lang"`
	Time       time.Time `json:"time"` // what "tomorrow" is relative to
}

// A Bot answers a message with text. Calls for different users overlap. [connector.Func] makes one of a function.
type Bot = connector.Connector[Message, string]

// Pipeline returns an agent as a bot. Confidence, lang and time go in the request's attributes.
func Pipeline(p *pipeline.Pipeline) Bot {
	return connector.Func(func(ctx context.Context, m Message) (string, error) {
		confidence, confidenceErr := json.Marshal(m.Confidence)
		lang, langErr := json.Marshal(m.Lang)
		now, err := json.Marshal(m.Time)
		if err = errors.Join(confidenceErr, langErr, err); err != nil {
			return "", err
		}
		reply, err := p.Call(ctx, pipeline.Request{User: m.User, Text: m.Text, Attributes: chat.Object{"confidence": confidence, "lang": lang, "time": now}})
		if err != nil || reply.Answer == nil {
			return "", err
		}
		return reply.Answer.Text, nil
	})
}

// URL returns the bot that speaks the agent's HTTP API at an address.
func URL(address string, opts *connector.HTTPOptions) (Bot, error) {
	type answer struct {
		Response *string `json:"response"`
	}
	post, err := connector.Post[Message, answer](address, opts)
	if err != nil {
		return nil, err
	}
	return connector.Func(func(ctx context.Context, m Message) (string, error) {
		a, err := post.Call(ctx, m)
		switch {
		case err != nil:
			return "", err
		case a.Response == nil:
			return "", errors.New(`the reply has no "response"`)
		}
		return *a.Response, nil
	}), nil
}
