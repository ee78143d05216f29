package llm

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/internal/file/textio"
)

type chatReply struct {
	Choices []struct {
		Message struct {
			Content content `json:"content"`
			Refusal string  `json:"refusal"`
		} `json:"message"`
		FinishReason string `json:"finish_reason"`
	} `json:"choices"`
	Usage struct {
		PromptTokens int `json:"prompt_tokens"`
	} `json:"usage"`
	Error chatError `json:"error"`
}

// A content is a text, or the texts among a list of parts. Other parts, such as a model's thoughts, are passed over.
type content string

func (c *content) UnmarshalJSON(data []byte) error {
	var parts []struct{ Type, Text string }
	if json.Unmarshal(data, &parts) != nil {
		return json.Unmarshal(data, (*string)(c))
	}
	var text strings.Builder
	for _, part := range parts {
		if part.Type == "text" {
			text.WriteString(part.Text)
		}
	}
	*c = content(text.String())
	return nil
}

type chatError struct {
	Message string          `json:"message"`
	Type    string          `json:"type"`
	Code    json.RawMessage `json:"code"` // a name, or with some servers the status again
}

var codeForm = regexp.MustCompile(`^[A-Za-z][\w.-]{0,63}$`)

// withCode puts what the endpoint calls an error before it.
func (e *endpoint) withCode(cause chatError, err error) error {
	var code string
	if json.Unmarshal(cause.Code, &code) != nil || !codeForm.MatchString(code) {
		code = cause.Type
	}
	switch {
	case code == "insufficient_quota":
		return fmt.Errorf("%w (%s): %w", ErrQuota, code, err)
	case code == "content_filter", code == "content_policy_violation":
		return fmt.Errorf("%w (%s): %w", ErrRefused, code, err)
	case codeForm.MatchString(code) && !e.key.isIn(code):
		return fmt.Errorf("%s: %w", code, err)
	}
	return err
}

// explain gives the error of a request the endpoint's own message and code, and takes the key out of it.
func (e *endpoint) explain(err error) error {
	status, hasStatus := errors.AsType[*connector.StatusError](err)
	if !hasStatus {
		return e.key.scrub(err)
	}
	var reply chatReply
	text := status.Body
	if json.Unmarshal([]byte(text), &reply) == nil && reply.Error.Message != "" {
		text = reply.Error.Message
	}
	return e.withCode(reply.Error, &connector.StatusError{Code: status.Code, Body: e.key.hide(text), RetryAfter: status.RetryAfter})
}

// answerIn returns the JSON that a reply holds.
func (e *endpoint) answerIn(data json.RawMessage, promptBytes int) (string, error) {
	var reply chatReply
	switch err := json.Unmarshal(data, &reply); {
	case err != nil:
		return "", fmt.Errorf("the reply is no chat completion: %w", e.key.withhold(textio.Reword(err), string(data)))
	case reply.Error.Message != "": // some gateways fail with status 200
		return "", e.withCode(reply.Error, fmt.Errorf("the endpoint failed: %.200q", e.key.hide(reply.Error.Message)))
	case len(reply.Choices) == 0:
		return "", errors.New("the reply has no choices")
	case wasCut(promptBytes, reply.Usage.PromptTokens):
		return "", fmt.Errorf("the server read only %d tokens of a prompt of %d bytes; give the model a longer context",
			reply.Usage.PromptTokens, promptBytes)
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
		return withoutFence(string(choice.Message.Content)), nil
	}
}

// wasCut reports whether a server has dropped part of a prompt to fit its context, as Ollama does in silence.
// Our prompts have three to five bytes a token, so a cut shows as far more, or as a count that is just a context's size.
func wasCut(promptBytes, tokens int) bool {
	const (
		leastContext      = 2048 // tokens, so that a prompt of fewer than three times as many bytes always fits
		mostBytesPerToken = 6
	)
	if tokens <= 0 || promptBytes < 3*leastContext {
		return false
	}
	isContextSize := func(n int) bool { return n >= leastContext && n&(n-1) == 0 }
	return promptBytes > mostBytesPerToken*tokens || isContextSize(tokens) || isContextSize(tokens+1)
}

var fence = regexp.MustCompile("(?s)^\\s*```[A-Za-z]*(.*)```\\s*$")

// withoutFence is for a server that does not enforce the schema, whose model writes Markdown.
func withoutFence(text string) string { return fence.ReplaceAllString(text, "$1") }
