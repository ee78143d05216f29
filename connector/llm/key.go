package llm

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/dialogkit/dialogkit/connector"
)

// An apiKey keeps itself out of errors, since a server may echo it.
type apiKey string

func (k apiKey) isIn(text string) bool { return k != "" && strings.Contains(text, string(k)) }

func (k apiKey) hide(text string) string {
	if !k.isIn(text) {
		return text
	}
	return strings.ReplaceAll(text, string(k), "[API key]")
}

// scrub rebuilds an error rather than wrap it, so that unwrapping finds no key either.
func (k apiKey) scrub(err error) error {
	if status, ok := errors.AsType[*connector.StatusError](err); ok {
		body := status.Body
		if reply := (chatReply{}); json.Unmarshal([]byte(body), &reply) == nil && reply.Error.Message != "" {
			body = reply.Error.Message
		}
		return &connector.StatusError{Code: status.Code, Body: k.hide(body), RetryAfter: status.RetryAfter}
	}
	if err != nil && k.isIn(err.Error()) {
		return errors.New(k.hide(err.Error()))
	}
	return err
}

// withhold replaces an error about a text that has the key, since it may quote a part of it.
func (k apiKey) withhold(err error, about string) error {
	if k.isIn(about) {
		return errors.New("the details are withheld, as it has the API key in it")
	}
	return k.scrub(err)
}
