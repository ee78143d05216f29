package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"

	"github.com/dialogkit/dialogkit/connector"
)

type chatRequest struct {
	Model          string         `json:"model"`
	Messages       []chatMessage  `json:"messages"`
	ResponseFormat responseFormat `json:"response_format"`
	Temperature    *float64       `json:"temperature,omitempty"`
}

type chatMessage struct {
	Role    string `json:"role"`
	Content string `json:"content"`
	Refusal string `json:"refusal,omitempty"`
}

type responseFormat struct {
	Type       string      `json:"type"`
	JSONSchema namedSchema `json:"json_schema"`
}

type namedSchema struct {
	Name   string          `json:"name"`
	Strict bool            `json:"strict"`
	Schema json.RawMessage `json:"schema"`
}

type chatReply struct {
	Choices []struct {
		Message      chatMessage `json:"message"`
		FinishReason string      `json:"finish_reason"`
	} `json:"choices"`
	Error struct {
		Message string `json:"message"`
	} `json:"error"`
}

// An endpoint is a model behind the Chat Completions API.
type endpoint struct {
	chat        connector.Connector[chatRequest, chatReply]
	model       string
	temperature *float64
	key         apiKey
}

func newEndpoint(baseURL, model string, o *Options) (*endpoint, error) {
	e := &endpoint{model: model, key: apiKey(strings.TrimSpace(o.APIKey))}
	base, err := url.Parse(baseURL)
	switch {
	case err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https":
		return nil, errors.New("expected a base URL such as https://host/v1") // not quoted: it may be the key, misplaced
	case strings.TrimSpace(model) == "":
		return nil, errors.New("expected the name of a model")
	case strings.ContainsFunc(string(e.key), unicode.IsControl):
		return nil, errors.New("the API key has a control character")
	case o.Timeout < 0:
		return nil, fmt.Errorf("the timeout is %v; expected 0 or more", o.Timeout)
	}
	if o.Temperature != nil {
		e.temperature = new(*o.Temperature)
	}
	settings := o.HTTP
	if e.key != "" {
		if settings.Header = settings.Header.Clone(); settings.Header == nil {
			settings.Header = http.Header{}
		}
		settings.Header.Set("Authorization", "Bearer "+string(e.key))
	}
	post, err := connector.Post[chatRequest, chatReply](base.JoinPath("chat/completions").String(), &settings)
	if err != nil {
		return nil, e.key.scrub(err)
	}
	scrubbed := connector.Func(func(ctx context.Context, request chatRequest) (chatReply, error) {
		reply, err := post.Call(ctx, request)
		return reply, e.key.scrub(err)
	})
	e.chat = connector.WithBreaker(connector.WithTimeout(connector.WithRetry(scrubbed, &o.Retry), cmp.Or(o.Timeout, 15*time.Second)), &o.Breaker)
	return e, nil
}

// ask returns the text of the model's answer.
func (e *endpoint) ask(ctx context.Context, instructions, question string, schema json.RawMessage) (string, error) {
	reply, err := e.chat.Call(ctx, chatRequest{
		Model:          e.model,
		Messages:       []chatMessage{{Role: "system", Content: instructions}, {Role: "user", Content: question}},
		ResponseFormat: responseFormat{"json_schema", namedSchema{"dialog_state", true, schema}},
		Temperature:    e.temperature,
	})
	switch {
	case err != nil:
		return "", err
	case reply.Error.Message != "": // some gateways fail with status 200
		return "", fmt.Errorf("the endpoint failed: %.200q", e.key.hide(reply.Error.Message))
	case len(reply.Choices) == 0:
		return "", errors.New("the reply has no choices")
	}
	switch choice := reply.Choices[0]; {
	case choice.Message.Refusal != "":
		return "", fmt.Errorf("%w: %.200q", ErrRefused, e.key.hide(choice.Message.Refusal))
	case choice.FinishReason == "content_filter":
		return "", fmt.Errorf("%w: a content filter stopped the reply", ErrRefused)
	case choice.FinishReason == "length":
		return "", errors.New("the reply was cut off at the model's limit on tokens")
	case choice.Message.Content == "":
		return "", fmt.Errorf("the reply has no content; it finished with %.40q", e.key.hide(choice.FinishReason))
	default:
		return choice.Message.Content, nil
	}
}
