// Package wire is what the transports share of DeepPavlov's format.
package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/internal/file/textio"
)

// Default limits.
const (
	MaxRequestBytes = 1 << 20
	MaxReplyBytes   = 32 << 20
)

// Encode is json.Marshal, but spares what is JSON already from being scanned again.
func Encode[T any](v T) (json.RawMessage, error) {
	switch v := any(v).(type) {
	case json.RawMessage:
		if len(v) > 0 {
			return v, nil
		}
	case *chat.Dialog:
		if v != nil {
			return v.MarshalJSON()
		}
	}
	return textio.Marshal(v)
}

// Decode is json.Unmarshal, but passes JSON on as it is if that is what is wanted.
func Decode[T any](data json.RawMessage) (v T, err error) {
	if raw, ok := any(&v).(*json.RawMessage); ok {
		*raw = data
		return v, nil
	}
	err = json.Unmarshal(data, &v)
	return v, textio.Reword(err)
}

// IsJSON reports whether a Content-Type header says JSON.
func IsJSON(contentType string) bool {
	kind, _, _ := strings.Cut(strings.ToLower(contentType), ";")
	kind = strings.TrimSpace(kind)
	return kind == "application/json" || strings.HasPrefix(kind, "application/") && strings.HasSuffix(kind, "+json")
}

type tooLarge struct{ error }

// ReadBody reads an HTTP body of at most limit bytes. Its length may be unknown, which is -1.
func ReadBody(body io.Reader, length int64, limit int, what, setting string) ([]byte, error) {
	var data bytes.Buffer
	if length <= int64(limit) {
		data.Grow(int(min(length, 64<<10)) + bytes.MinRead + 1)
		if _, err := data.ReadFrom(io.LimitReader(body, int64(limit)+1)); err != nil {
			return nil, err
		}
	}
	if max(length, int64(data.Len())) > int64(limit) {
		return nil, tooLarge{textio.TooLarge(what, limit, setting)}
	}
	return textio.DecodeBytes(data.Bytes())
}

// ReadRequest reads a JSON body. With an error comes the status to answer.
func ReadRequest[T any](r *http.Request, limit int, into *T) (status int, err error) {
	if !IsJSON(r.Header.Get("Content-Type")) {
		return http.StatusBadRequest, errors.New("Content-Type should be application/json")
	}
	body, err := ReadBody(r.Body, r.ContentLength, limit, "the request", "MaxRequestBytes")
	if _, ok := errors.AsType[tooLarge](err); ok {
		return http.StatusRequestEntityTooLarge, err
	}
	if err == nil {
		err = Parse(body, into)
	}
	return http.StatusBadRequest, err
}

// Parse decodes JSON that a client sent.
func Parse[T any](body []byte, into *T) error {
	if err := textio.CheckUTF8(body, 1); err != nil {
		return err
	}
	return textio.DecodeJSON(textio.Record{Data: FromPython(body), Line: 1}, textio.MaxDepth, into)
}

// Fail answers with an error, as "404: reason".
func Fail(w http.ResponseWriter, status int, reason string) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	_, _ = fmt.Fprintf(w, "%d: %s", status, reason) // the client may have gone
}

// Reply answers with JSON.
func Reply[T any](w http.ResponseWriter, v T) {
	body, err := Encode(v)
	if err != nil {
		Fail(w, http.StatusInternalServerError, err.Error())
		return
	}
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	_, _ = w.Write(body) // the client may have gone
}
