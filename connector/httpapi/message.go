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
	"github.com/dialogkit/dialogkit/dialog/explain"
	"github.com/dialogkit/dialogkit/internal/file/textio"
)

type answer struct {
	DialogID   string                       `json:"dialog_id"`
	ID         string                       `json:"utt_id"`
	User       json.RawMessage              `json:"user_id"`
	Response   string                       `json:"response"`
	Skill      string                       `json:"active_skill,omitempty"`
	Attributes chat.Object                  `json:"attributes"`
	Pending    bool                         `json:"pending,omitempty"`
	Debug      *mask.Masked[debugOutput]    `json:"debug_output,omitempty"`
	Trace      *mask.Masked[pipeline.Trace] `json:"trace,omitempty"`
	// Explanations come with the trace, from any service that gives them.
	Explanations *mask.Masked[[]explain.Turn] `json:"explanations,omitempty"`
}

type debugOutput struct {
	Hypotheses  []chat.Hypothesis `json:"hypotheses"`
	Annotations chat.Object       `json:"annotations"`
}

// readBody reads a JSON object. A refusal of the caller comes before any fault of the body.
func (s *server) readBody(r *http.Request) (body chat.Object, err error) {
	if status, err := wire.ReadRequest(r, s.MaxRequestBytes, &body); err != nil {
		_, denied := s.identify(r, "")
		return nil, cmp.Or(denied, error(refusal{status, err.Error()}))
	}
	return body, nil
}

func namedUser(body chat.Object) (string, error) {
	user, err := chat.Get[textio.ID](body, "user_id")
	return string(user), err
}

// speaker returns who sends a message, and for which user.
func (s *server) speaker(r *http.Request, body chat.Object) (caller, error) {
	named, err := namedUser(body)
	switch c, denied := s.identify(r, named); {
	case denied != nil:
		return c, denied
	case err != nil:
		return c, badRequest(err)
	case c.user == "":
		return c, refusal{http.StatusBadRequest, "user_id key is required"}
	default:
		return c, nil
	}
}

func badRequest(err error) error { return refusal{http.StatusBadRequest, err.Error()} }

func (s *server) postMessage(w http.ResponseWriter, r *http.Request) error {
	body, err := s.readBody(r)
	if err != nil {
		return err
	}
	a, err := s.answer(r, body, pipeline.Request{Channel: "http_client", Key: r.Header.Get("Idempotency-Key")})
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
	c, err := s.speaker(r, body)
	if err != nil {
		return nil, err
	}
	text, textErr := chat.Get[string](body, "payload")
	key, err := chat.Get[textio.ID](body, "idempotency_key")
	if err = cmp.Or(textErr, err); err != nil {
		return nil, badRequest(err)
	}
	user := body["user_id"]
	if named, _ := namedUser(body); named == "" {
		user = textio.AppendString(nil, c.user)
	}
	for _, own := range [...]string{"user_id", "payload", "idempotency_key", "user_device_type", "location"} {
		delete(body, own)
	}
	request.User, request.Text, request.Key, request.Attributes = c.user, text, cmp.Or(request.Key, string(key)), body
	// A turn is finished for a client that has hung up, so that its retry finds the answer.
	ctx := context.WithoutCancel(r.Context())
	var recording *explain.Recording
	if !s.Plain && c.role == operator && truthy(r.URL.Query().Get("trace")) {
		ctx, recording = explain.Record(ctx)
	}
	reply, err := s.pipeline.Call(ctx, request)
	if err != nil || reply.Answer == nil {
		return nil, err
	}
	a := &answer{DialogID: reply.DialogID, ID: reply.Answer.ID, User: user, Response: reply.Answer.Text, Attributes: reply.Answer.Attributes}
	a.Pending = len(reply.Answer.Pending) > 0
	if !s.Plain {
		a.addDetails(reply, c.role != endUser && truthy(string(body["debug_output"])), recording)
	}
	return a, nil
}

// addDetails adds the trace only if there is a recording.
func (a *answer) addDetails(reply pipeline.Reply, debug bool, recording *explain.Recording) {
	a.Skill = reply.Answer.Skill
	if !debug && recording == nil {
		return
	}
	index := mask.OfMessage(reply.Message).Index()
	if debug {
		output := debugOutput{append([]chat.Hypothesis{}, reply.Message.Hypotheses...), reply.Message.Annotations}
		a.Debug = &mask.Masked[debugOutput]{Value: output, Index: index}
	}
	if recording != nil {
		a.Trace = &mask.Masked[pipeline.Trace]{Value: reply.Trace, Index: index}
	}
	if turns := recording.Turns(); turns != nil {
		a.Explanations = &mask.Masked[[]explain.Turn]{Value: turns, Index: index}
	}
}

// truthy judges JSON as Python does.
func truthy(value string) bool {
	return !slices.Contains([]string{"", "null", "false", "0", "0.0", `""`, "[]", "{}"}, value)
}
