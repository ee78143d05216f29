package har

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/dialogkit/dialogkit/wob/internal/params"
)

const maxBodyBytes = 64 << 20

// A Recorder passes requests on and notes them. It is safe for concurrent use.
type Recorder struct {
	Next http.RoundTripper

	mu        sync.Mutex
	exchanges []*exchange
}

type exchange struct {
	asked, answered Entry
	done            chan struct{}
}

// RoundTrip implements [http.RoundTripper]. A request that fails is noted too, and fails again in replay.
func (r *Recorder) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	body, err := params.ReadBody(request)
	if err != nil {
		return nil, err
	}
	e := Entry{Started: time.Now().UTC(), Method: request.Method, URL: request.URL.String(), Request: Message{request.Header.Clone(), body}}
	x := &exchange{asked: e, answered: e, done: make(chan struct{})}
	defer close(x.done)
	r.mu.Lock()
	r.exchanges = append(r.exchanges, x)
	r.mu.Unlock()

	response, err := r.Next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	e.Status, e.Response.Header = response.StatusCode, response.Header.Clone()
	e.Response.Body, err = readLimited(response.Body)
	if err = errors.Join(err, response.Body.Close()); err == nil {
		err = e.Response.unpack()
	}
	if err != nil {
		return nil, err
	}
	x.answered = e
	return e.response(request), nil
}

// Entries returns the traffic so far, in the order of the requests, with its secrets in it: see [Redact].
// It gives unanswered requests two seconds, and then counts them as failed.
func (r *Recorder) Entries() []Entry {
	r.mu.Lock()
	exchanges := r.exchanges
	r.mu.Unlock()
	late := make(chan struct{})
	defer time.AfterFunc(2*time.Second, func() { close(late) }).Stop()
	entries := make([]Entry, len(exchanges))
	for i, x := range exchanges {
		select {
		case <-x.done:
		case <-late:
		}
		select {
		case <-x.done:
			entries[i] = x.answered
		default:
			entries[i] = x.asked
		}
	}
	return entries
}

func readLimited(r io.Reader) ([]byte, error) {
	body, err := io.ReadAll(io.LimitReader(r, maxBodyBytes+1))
	if len(body) > maxBodyBytes {
		return nil, fmt.Errorf("the body is over the limit of %d MiB", maxBodyBytes>>20)
	}
	return body, err
}

// unpack undoes gzip or deflate, and drops the headers that spoke of the packed body.
// Archives keep those headers over bodies that are already plain, so the bytes decide.
func (m *Message) unpack() (err error) {
	encoding := strings.ToLower(m.Header.Get("Content-Encoding"))
	for _, name := range []string{"Content-Encoding", "Content-Length", "Transfer-Encoding"} {
		m.Header.Del(name)
	}
	var plain io.Reader
	if strings.Contains(encoding, "gzip") && bytes.HasPrefix(m.Body, []byte{0x1f, 0x8b}) {
		if plain, err = gzip.NewReader(bytes.NewReader(m.Body)); err != nil {
			return err
		}
	} else if inflated, err := zlib.NewReader(bytes.NewReader(m.Body)); encoding == "deflate" && err == nil {
		plain = inflated
	} else {
		return nil
	}
	m.Body, err = readLimited(plain)
	return err
}
