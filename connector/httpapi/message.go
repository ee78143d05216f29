package httpapi

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/internal/mask"
	"github.com/dialogkit/dialogkit/connector/internal/wire"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/internal/file/textio"
)

type answer struct {
	DialogID   string                    `json:"dialog_id"`
	ID         string                    `json:"utt_id"`
	User       json.RawMessage           `json:"user_id"`
	Response   string                    `json:"response"`
	Skill      string                    `json:"active_skill,omitempty"`
	Attributes chat.Object               `json:"attributes"`
	Debug      *mask.Masked[debugOutput] `json:"debug_output,omitempty"`
	Trace      *pipeline.Trace           `json:"trace,omitempty"`
}

type debugOutput struct {
	Hypotheses  []chat.Hypothesis `json:"hypotheses"`
	Annotations chat.Object       `json:"annotations"`
}

// readBody reads a JSON object that names a user, and authorises them. A refusal comes before any fault of the body.
func (s *server) readBody(r *http.Request) (body chat.Object, user string, err error) {
	if status, err := wire.ReadRequest(r, s.MaxRequestBytes, &body); err != nil {
		return nil, "", cmp.Or(s.authorize(r, ""), error(refusal{status, err.Error()}))
	}
	user, err = s.identify(r, body)
	return body, user, err
}

func (s *server) identify(r *http.Request, body chat.Object) (string, error) {
	user, err := chat.Get[textio.ID](body, "user_id")
	switch denied := s.authorize(r, string(user)); {
	case denied != nil:
		return "", denied
	case err != nil:
		return "", badRequest(err)
	case user == "":
		return "", refusal{http.StatusBadRequest, "user_id key is required"}
	}
	return string(user), nil
}

func badRequest(err error) error { return refusal{http.StatusBadRequest, err.Error()} }

func (s *server) postMessage(w http.ResponseWriter, r *http.Request) error {
	body, user, err := s.readBody(r)
	if err != nil {
		return err
	}
	a, err := s.answer(r, body, pipeline.Request{User: user, Channel: "http_client", Key: r.Header.Get("Idempotency-Key")})
	switch {
	case err != nil:
	case a == nil:
		wire.Reply(w, struct{}{})
	default:
		wire.Reply(w, a)
	}
	return err
}

// answer gives nil for a command.
func (s *server) answer(r *http.Request, body chat.Object, request pipeline.Request) (*answer, error) {
	text, textErr := chat.Get[string](body, "payload")
	key, err := chat.Get[textio.ID](body, "idempotency_key")
	if err = cmp.Or(textErr, err); err != nil {
		return nil, badRequest(err)
	}
	user := body["user_id"]
	for _, own := range [...]string{"user_id", "payload", "idempotency_key", "user_device_type", "location"} {
		delete(body, own)
	}
	request.Text, request.Key, request.Attributes = text, cmp.Or(request.Key, string(key)), body
	// A turn is finished for a client that has hung up, so that its retry finds the answer.
	reply, err := s.pipeline.Call(context.WithoutCancel(r.Context()), request)
	if err != nil || reply.Answer == nil {
		return nil, err
	}
	a := &answer{DialogID: reply.DialogID, ID: reply.Answer.ID, User: user, Response: reply.Answer.Text, Attributes: reply.Answer.Attributes}
	if s.Plain {
		return a, nil
	}
	if a.Skill = reply.Answer.Skill; truthy(string(body["debug_output"])) {
		a.Debug = &mask.Masked[debugOutput]{
			Value: debugOutput{append([]chat.Hypothesis{}, reply.Message.Hypotheses...), reply.Message.Annotations}, Mask: mask.OfMessage(reply.Message),
		}
	}
	if r.URL.RawQuery != "" && truthy(r.URL.Query().Get("trace")) {
		a.Trace = &reply.Trace
	}
	return a, nil
}

// truthy judges JSON as Python does.
func truthy(value string) bool {
	return !slices.Contains([]string{"", "null", "false", "0", "0.0", `""`, "[]", "{}"}, value)
}
