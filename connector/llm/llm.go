// Package llm has a language model behind an OpenAI-compatible chat endpoint read what users say.
//
// An [Understander] turns a message into actions. As a bot's fallback it is asked only where the rules are in
// doubt, and the bot goes on without it when it fails:
//
//	model, err := llm.NewUnderstander(domain, baseURL, name, &llm.Options{APIKey: key})
//	b, err := bot.New(ctx, domain, &bot.Options{Fallback: model, Handlers: handlers})
//
// The model is believed only where a read-back will follow, and its yes is never consent.
//
// A [Tracker] has the model write the whole state. Put it behind a [track.Cascade] to ask it only about the
// turns that a fast tracker is unsure of.
//
// Both send the users' words and the state so far to the endpoint, with sensitive values masked.
package llm

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/dialogkit/dialogkit/connector"
)

var (
	// ErrRefused is in the error of a turn that the model or the endpoint's content filter declined.
	ErrRefused = errors.New("the model refused")
	// ErrQuota is in the error of a turn for which the account has no credit left. Unlike a rate limit, it is not retried.
	ErrQuota = errors.New("the account's quota is used up")
)

// Options are the settings of [NewUnderstander] and [New]. Nil or zero means the default.
type Options struct {
	// APIKey is sent as a bearer token, and appears in no error. A local server may need none.
	APIKey string
	// Instructions are added to the prompt, such as what your users' jargon means.
	Instructions string
	// Temperature is not sent if nil, since some models refuse any but their own.
	Temperature *float64
	// ExtraBody is a JSON object of further fields for each request, such as {"max_tokens": 300, "seed": 1}.
	ExtraBody json.RawMessage
	// Timeout is of a turn, with its retries: 5 s for an understander, and 15 s for a tracker.
	Timeout           time.Duration
	MaxUtteranceBytes int // 64 KiB
	// SendSensitive shows the model the values of sensitive slots, and has it read them, as suits one on your own
	// machine. By default rules read those slots, and what is or may be such a value is masked.
	// A secret slot is always read so.
	SendSensitive bool

	HTTP connector.HTTPOptions
	// Retry by default waits half a second at first, and as long as the server asks if the timeout allows that.
	Retry   connector.RetryOptions
	Breaker connector.BreakerOptions
}
