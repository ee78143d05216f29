// Package httpapi serves a pipeline with DeepPavlov Agent's HTTP API, a chat page and a load view.
//
// [New] returns the handler. A client posts {"user_id": …, "payload": …} as JSON to its root, and the reply has
// the answer under "response".
//
// It knows three kinds of caller. An end user speaks as themselves, and reads, rates and deletes only their own
// dialogs; [Options.User] says who they are, or else the chat page's cookie does. A service that [Options.Authorize]
// trusts does that for whichever user it names. The [Options.Operator] also lists dialogs, and sees traces and the load.
// By default there are only end users.
package httpapi

import (
	"cmp"
	"context"
	"errors"
	"html/template"
	"log/slog"
	"net/http"
	"strings"

	"github.com/dialogkit/dialogkit/connector/internal/wire"
	"github.com/dialogkit/dialogkit/connector/pipeline"
)

// Options are the settings of [New]. Nil or zero means the default.
type Options struct {
	// User returns the id of the end user who makes a request, as your application's sign-in knows them. An error or ""
	// refuses, as with a [Guard]. By default each browser is a guest, whom the chat page gives a cookie.
	User func(r *http.Request) (string, error)
	// Authorize trusts a request to speak for the user whom it names, or who owns what it asks for; see [Token] and
	// [Anyone]. It is asked about every request, and every message on a WebSocket, but for the operator's. Guests get
	// in only if it allows the user "". By default no request is trusted, and guests get in.
	Authorize Guard
	// Operator lets a request do anything. By default nobody may.
	Operator Guard

	// Plain leaves the winning skill, the debug output and the trace out of replies, as DeepPavlov does without debug.
	Plain bool
	// CORS lets pages of any origin use the API, though never with the browser's cookies. A preflight request is
	// then not authorised, since it cannot be.
	CORS            bool
	MaxRequestBytes int // 1 MiB
	// Logger is told of the store's errors, which clients are spared.
	Logger *slog.Logger
}

type server struct {
	Options
	pipeline     *pipeline.Pipeline
	chatTemplate *template.Template
}

// New returns the API. Its pages use relative links, so it can be mounted under a prefix with
// [http.StripPrefix]. A WebSocket lasts until its request's context ends; see [http.Server.BaseContext].
func New(p *pipeline.Pipeline, opts *Options) http.Handler {
	s := &server{*cmp.Or(opts, &Options{}), p, template.Must(template.ParseFS(pages, "chat.html", "inspector.html"))}
	s.MaxRequestBytes, s.Logger = cmp.Or(s.MaxRequestBytes, wire.MaxRequestBytes), cmp.Or(s.Logger, slog.New(slog.DiscardHandler))
	mux, methods := http.NewServeMux(), map[string][]string{}
	for _, r := range s.routes() {
		mux.HandleFunc(r.method+" "+r.path, s.serve(r.handle))
		methods[r.path] = append(methods[r.path], r.method)
	}
	for path, allowed := range methods {
		mux.HandleFunc(path, s.serve(s.otherMethod(allowed)))
	}
	mux.HandleFunc("/", s.serve(s.admitted(func(http.ResponseWriter, *http.Request) error { return refusal{http.StatusNotFound, "Not Found"} })))
	return mux
}

// A handler returns the error to answer with, unless it has answered.
type handler func(http.ResponseWriter, *http.Request) error

type route struct {
	method, path string
	handle       handler
}

func (s *server) routes() []route {
	return []route{
		{http.MethodPost, "/{$}", s.postMessage},
		{http.MethodGet, "/ping", s.admitted(s.ping)},
		{http.MethodGet, "/api/dialogs", s.operatorOnly(s.listDialogs)},
		{http.MethodGet, "/api/dialogs/{$}", s.operatorOnly(s.listDialogs)},
		{http.MethodGet, "/api/dialogs/{id}", s.getDialog},
		{http.MethodGet, "/api/user/{user}", s.getUser},
		{http.MethodDelete, "/api/user/{user}", s.deleteUser},
		{http.MethodPost, "/rating/dialog", s.rate},
		{http.MethodPost, "/rating/utterance", s.rate},
		{http.MethodGet, "/chat", s.chatPage},
		{http.MethodGet, "/chat/ws", s.admitted(s.socket(s.chat))},
		{http.MethodGet, "/debug/current_load", s.operatorOnly(loadPage)},
		{http.MethodGet, "/debug/current_load/ws", s.operatorOnly(s.socket(s.streamLoad))},
	}
}

// A refusal is an error whose text is fit for the client.
type refusal struct {
	status int
	reason string
}

func (r refusal) Error() string { return r.reason }

func (s *server) serve(handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if s.CORS {
			w.Header().Set("Access-Control-Allow-Origin", "*")
			w.Header().Set("Access-Control-Allow-Headers", "Content-Type, Authorization, Idempotency-Key")
			r = withoutForeignCookies(r)
		}
		w.Header().Set("Cache-Control", "no-store")
		err := handle(w, r)
		if err == nil {
			return
		}
		refused := s.explain(r.Context(), err)
		switch refused.status {
		case http.StatusTooManyRequests, http.StatusServiceUnavailable:
			w.Header().Set("Retry-After", "1")
		case http.StatusUnauthorized:
			w.Header().Set("WWW-Authenticate", "Bearer")
		}
		wire.Fail(w, refused.status, refused.reason)
	}
}

func (s *server) explain(ctx context.Context, err error) refusal {
	if refused, ok := errors.AsType[refusal](err); ok {
		return refused
	}
	switch {
	case errors.Is(err, pipeline.ErrInvalid):
		return refusal{http.StatusBadRequest, invalidPart(err).Error()}
	case errors.Is(err, pipeline.ErrKeyReused):
		return refusal{http.StatusUnprocessableEntity, err.Error()}
	case errors.Is(err, pipeline.ErrUserBusy):
		return refusal{http.StatusTooManyRequests, err.Error()}
	case errors.Is(err, pipeline.ErrOverloaded), errors.Is(err, pipeline.ErrShutDown):
		return refusal{http.StatusServiceUnavailable, err.Error()}
	case errors.Is(err, context.DeadlineExceeded):
		return refusal{http.StatusGatewayTimeout, "there was no answer within the time limit"}
	case errors.Is(err, pipeline.ErrNoAnswer):
		return refusal{http.StatusBadGateway, pipeline.ErrNoAnswer.Error()}
	}
	return s.storeFailed(ctx, err)
}

// invalidPart leaves out the errors of a turn's other services, which are not the client's to see.
func invalidPart(err error) error {
	if joined, ok := err.(interface{ Unwrap() []error }); ok && errors.Is(err, pipeline.ErrNoAnswer) {
		for _, cause := range joined.Unwrap() {
			if errors.Is(cause, pipeline.ErrInvalid) {
				return cause
			}
		}
	}
	return err
}

func (s *server) storeFailed(ctx context.Context, err error) refusal {
	s.Logger.ErrorContext(ctx, "the store failed", "error", err)
	return refusal{http.StatusServiceUnavailable, "the dialog store is full or out of reach; try again"}
}

func (s *server) ping(w http.ResponseWriter, r *http.Request) error {
	err := s.pipeline.Ping(r.Context())
	switch {
	case err == nil:
		wire.Reply(w, "pong")
	case !errors.Is(err, pipeline.ErrShutDown):
		return s.storeFailed(r.Context(), err)
	}
	return err
}

func (s *server) otherMethod(methods []string) handler {
	allowed := strings.Join(append(methods, http.MethodOptions), ", ")
	return func(w http.ResponseWriter, r *http.Request) error {
		if !s.CORS || r.Method != http.MethodOptions {
			if _, err := s.identify(r, ""); err != nil {
				return err
			}
		}
		if w.Header().Set("Allow", allowed); r.Method != http.MethodOptions {
			return refusal{http.StatusMethodNotAllowed, "Method Not Allowed"}
		}
		w.Header().Set("Access-Control-Allow-Methods", allowed)
		return nil
	}
}
