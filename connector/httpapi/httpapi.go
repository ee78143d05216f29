// Package httpapi serves a pipeline with DeepPavlov Agent's HTTP API, a chat page and a load view.
//
// [New] returns the handler. A client posts {"user_id": …, "payload": …} as JSON to its root, and the reply has
// the answer under "response". Anyone may read any dialog until [Options.Authorize] is set; see [Token].
package httpapi

import (
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"log/slog"
	"net/http"
	"strings"

	"github.com/dialogkit/dialogkit/connector/internal/wire"
	"github.com/dialogkit/dialogkit/connector/pipeline"
)

// Options are the settings of [New]. Nil or zero means the default.
type Options struct {
	// Authorize is asked about every request, and every message on a WebSocket. It is given the user who
	// speaks, rates or owns what is asked for, or "" where there is none or it is not known. An error refuses
	// with status 401, or 403 if it is [ErrForbidden]. By default anyone may do anything.
	Authorize func(r *http.Request, user string) error
	// Plain leaves the winning skill, the debug output and the trace out of replies, as DeepPavlov does without debug.
	Plain bool
	// CORS lets pages of any origin use the API. A preflight request is then not authorised, since it cannot be.
	CORS            bool
	MaxRequestBytes int // 1 MiB
	// Logger is told of the store's errors, which clients are spared.
	Logger *slog.Logger
}

// ErrForbidden is for [Options.Authorize] to refuse a client whom it knows.
var ErrForbidden = errors.New("forbidden")

// Token returns an Authorize that lets those do anything who have the token: as "Authorization: Bearer",
// or, for a browser, in the query as ?token=. An empty token lets nobody in.
func Token(token string) func(*http.Request, string) error {
	want := sha256.Sum256([]byte(token))
	return func(r *http.Request, _ string) error {
		scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		if !strings.EqualFold(scheme, "Bearer") {
			given = r.URL.Query().Get("token")
		}
		if got := sha256.Sum256([]byte(given)); token == "" || subtle.ConstantTimeCompare(want[:], got[:]) == 0 {
			return errors.New("the token is missing or wrong")
		}
		return nil
	}
}

type server struct {
	Options
	pipeline *pipeline.Pipeline
}

// New returns the API. Its pages use relative links, so it can be mounted under a prefix with
// [http.StripPrefix]. A WebSocket lasts until its request's context ends; see [http.Server.BaseContext].
func New(p *pipeline.Pipeline, opts *Options) http.Handler {
	s := &server{*cmp.Or(opts, &Options{}), p}
	s.MaxRequestBytes, s.Logger = cmp.Or(s.MaxRequestBytes, wire.MaxRequestBytes), cmp.Or(s.Logger, slog.New(slog.DiscardHandler))
	mux, methods := http.NewServeMux(), map[string][]string{}
	for _, r := range s.routes() {
		mux.HandleFunc(r.method+" "+r.path, s.serve(r.handle))
		methods[r.path] = append(methods[r.path], r.method)
	}
	for path, allowed := range methods {
		mux.HandleFunc(path, s.serve(s.otherMethod(allowed)))
	}
	mux.HandleFunc("/", s.serve(s.public(func(http.ResponseWriter, *http.Request) error { return refusal{http.StatusNotFound, "Not Found"} })))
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
		{http.MethodGet, "/ping", s.public(func(w http.ResponseWriter, _ *http.Request) error { wire.Reply(w, "pong"); return nil })},
		{http.MethodGet, "/api/dialogs", s.public(s.listDialogs)},
		{http.MethodGet, "/api/dialogs/{$}", s.public(s.listDialogs)},
		{http.MethodGet, "/api/dialogs/{id}", s.getDialog},
		{http.MethodGet, "/api/user/{user}", s.getUser},
		{http.MethodDelete, "/api/user/{user}", s.deleteUser},
		{http.MethodPost, "/rating/dialog", s.rate},
		{http.MethodPost, "/rating/utterance", s.rate},
		{http.MethodGet, "/chat", s.public(page("chat.html"))},
		{http.MethodGet, "/chat/ws", s.public(s.socket(s.chat))},
		{http.MethodGet, "/debug/current_load", s.public(page("load.html"))},
		{http.MethodGet, "/debug/current_load/ws", s.public(s.socket(s.streamLoad))},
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
		}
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
		return refusal{http.StatusBadRequest, err.Error()}
	case errors.Is(err, pipeline.ErrUserBusy):
		return refusal{http.StatusTooManyRequests, err.Error()}
	case errors.Is(err, pipeline.ErrOverloaded), errors.Is(err, pipeline.ErrShutDown):
		return refusal{http.StatusServiceUnavailable, err.Error()}
	case errors.Is(err, context.DeadlineExceeded):
		return refusal{http.StatusGatewayTimeout, "there was no answer within the time limit"}
	case errors.Is(err, pipeline.ErrNoAnswer):
		return refusal{http.StatusBadGateway, pipeline.ErrNoAnswer.Error()}
	}
	s.Logger.ErrorContext(ctx, "the store failed", "error", err)
	return refusal{http.StatusServiceUnavailable, "the dialog store is full or out of reach; try again"}
}

func (s *server) authorize(r *http.Request, user string) error {
	if s.Authorize == nil {
		return nil
	}
	switch err := s.Authorize(r, user); {
	case err == nil:
		return nil
	case errors.Is(err, ErrForbidden):
		return refusal{http.StatusForbidden, err.Error()}
	default:
		return refusal{http.StatusUnauthorized, err.Error()}
	}
}

// public guards a route that concerns no one user.
func (s *server) public(handle handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if err := s.authorize(r, ""); err != nil {
			return err
		}
		return handle(w, r)
	}
}

func (s *server) otherMethod(methods []string) handler {
	allowed := strings.Join(append(methods, http.MethodOptions), ", ")
	return func(w http.ResponseWriter, r *http.Request) error {
		if !s.CORS || r.Method != http.MethodOptions {
			if err := s.authorize(r, ""); err != nil {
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
