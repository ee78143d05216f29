package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/internal/file/textio"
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

// A body is the fields of a request.
type body = map[string]json.RawMessage

// An endpoint is a model behind the Chat Completions API.
type endpoint struct {
	// A reply is decoded once the retries are over, since one of an unknown form would be paid for again.
	chat        connector.Connector[body, json.RawMessage]
	model       string
	temperature *float64
	extra       body
	key         apiKey
}

func newEndpoint(baseURL, model string, o *Options, defaultTimeout time.Duration) (*endpoint, error) {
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
	if e.extra, err = readExtraBody(o.ExtraBody); err != nil {
		return nil, err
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
	post, err := connector.Post[body, json.RawMessage](base.JoinPath("chat/completions").String(), &settings)
	if err != nil {
		return nil, e.key.scrub(err)
	}
	explained := connector.Func(func(ctx context.Context, request body) (json.RawMessage, error) {
		reply, err := post.Call(ctx, request)
		return reply, e.explain(err)
	})
	timeout := cmp.Or(o.Timeout, defaultTimeout)
	retried := connector.WithRetry(explained, retryOptions(o.Retry, timeout))
	e.chat = connector.WithBreaker(connector.WithTimeout(retried, timeout), &o.Breaker)
	return e, nil
}

func readExtraBody(data json.RawMessage) (extra body, err error) {
	if len(data) > 0 && json.Unmarshal(data, &extra) != nil {
		return nil, errors.New(`the option ExtraBody: expected a JSON object, such as {"seed": 1}`)
	}
	for _, own := range []string{"model", "messages", "response_format", "stream"} {
		if extra[own] != nil {
			return nil, fmt.Errorf("the option ExtraBody: the field %q cannot be set", own)
		}
	}
	return extra, nil
}

// retryOptions have the defaults of a hosted model, whose limits take longer to lift than a local service's.
func retryOptions(o connector.RetryOptions, timeout time.Duration) *connector.RetryOptions {
	o.Wait, o.MaxWait = cmp.Or(o.Wait, 500*time.Millisecond), cmp.Or(o.MaxWait, timeout)
	if o.Retryable == nil {
		o.Retryable = mayPass
	}
	return &o
}

func mayPass(err error) bool {
	status, hasStatus := errors.AsType[*connector.StatusError](err)
	if !hasStatus {
		return true
	}
	isBusy := status.Code == http.StatusRequestTimeout || status.Code == http.StatusTooManyRequests
	return (isBusy || status.Code >= http.StatusInternalServerError) && !errors.Is(err, ErrQuota)
}

// ask returns the JSON of the model's answer.
func (e *endpoint) ask(ctx context.Context, instructions, question string, schema json.RawMessage) (string, error) {
	own, err := textio.Marshal(chatRequest{
		Model:          e.model,
		Messages:       []chatMessage{{Role: "system", Content: instructions}, {Role: "user", Content: question}},
		ResponseFormat: responseFormat{"json_schema", namedSchema{"dialog_state", true, schema}},
		Temperature:    e.temperature,
	})
	if err != nil {
		return "", err
	}
	request := body{}
	maps.Copy(request, e.extra)
	if err := json.Unmarshal(own, &request); err != nil {
		return "", err
	}
	reply, err := e.chat.Call(ctx, request)
	if err != nil {
		return "", err
	}
	return e.answerIn(reply, len(instructions)+len(question))
}
