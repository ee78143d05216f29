package httpapi

import (
	"context"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/internal/wire"
	"github.com/dialogkit/dialogkit/connector/pipeline"
)

// socket runs a session on a WebSocket. Its error only says how the connection ended.
func (s *server) socket(session func(*http.Request, *websocket.Conn) error) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: s.CORS}) // which answers a failure
		if err == nil {
			conn.SetReadLimit(int64(s.MaxRequestBytes))
			err = session(r, conn)
			_ = conn.CloseNow() // it may be closed already
		}
		s.Logger.DebugContext(r.Context(), "a WebSocket ended", "cause", err)
		return nil
	}
}

// send gives up on a client that does not read. An answer is still sent while the server shuts down.
func send[T any](r *http.Request, conn *websocket.Conn, v T) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), 10*time.Second)
	defer cancel()
	return wsjson.Write(ctx, conn, v)
}

func (s *server) chat(r *http.Request, conn *websocket.Conn) error {
	for {
		_, data, err := conn.Read(r.Context())
		if err != nil {
			return err
		}
		switch a, failure := s.answerFrame(r, data); {
		case failure != nil:
			refused := s.explain(r.Context(), failure)
			err = send(r, conn, struct {
				Error  string `json:"error"`
				Status int    `json:"status"`
			}{refused.reason, refused.status})
		case a == nil:
			err = send(r, conn, "command_performed")
		default:
			err = send(r, conn, a)
		}
		if err != nil {
			return err
		}
	}
}

func (s *server) answerFrame(r *http.Request, data []byte) (*answer, error) {
	var body chat.Object
	if err := wire.Parse(data, &body); err != nil {
		return nil, badRequest(err)
	}
	return s.answer(r, body, pipeline.Request{Channel: "ws_client"})
}

func (s *server) streamLoad(r *http.Request, conn *websocket.Conn) error {
	open := conn.CloseRead(r.Context())
	ticker := time.NewTicker(time.Second / 2)
	defer ticker.Stop()
	for {
		if err := send(r, conn, s.pipeline.Load()); err != nil {
			return err
		}
		select {
		case <-ticker.C:
		case <-open.Done():
			return open.Err()
		}
	}
}
