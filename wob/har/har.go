// Package har records HTTP traffic and replays it. The archive is HAR 1.2, so files that Chrome or Playwright
// saved load too.
//
// A [Recorder] and a [Player] are each an [http.RoundTripper], and know nothing of browsers.
// Package web puts them behind one.
package har

import (
	"bytes"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/wob/internal/secret"
)

// Redacted stands in an archive for a secret. In a request's path, parameters or body it matches anything.
const Redacted = secret.Mark

// An Archive is recorded traffic. Any number of players may read one, but not while it is added to.
type Archive struct {
	// Date is what the page's clock showed, and shows again in replay.
	Date    time.Time
	Entries []Entry
}

// An Entry is a request and its answer.
type Entry struct {
	Page    string // the episode that it belongs to
	Started time.Time
	Method  string
	URL     string
	Request Message
	// Status is 0 if the request failed, and then Response is empty.
	Status   int
	Response Message // its body is not compressed
	// NoBody marks an answer whose body the tool that made the archive left out.
	NoBody bool
}

// A Message is half of an exchange.
type Message struct {
	Header http.Header
	Body   []byte
}

// Add adds the traffic of an episode, under a name that [Player.Start] takes. What it would answer anyway is not
// stored again, but for its writes and the reads that followed one. An earlier episode of that name loses the name,
// and stays as an answer of last resort.
func (a *Archive) Add(page string, entries []Entry) {
	known := map[string][]Entry{}
	for i, e := range a.Entries {
		if e.Page == page {
			a.Entries[i].Page += " (earlier)"
		}
		if first := known[e.place()]; len(first) == 0 || first[0].Page == e.Page {
			known[e.place()] = append(first, e)
		}
	}
	fresh := map[string][]Entry{}
	for _, e := range entries {
		fresh[e.place()] = append(fresh[e.place()], e)
	}
	written, changeable := false, map[string]bool{} // by place
	for _, e := range entries {
		written = written || e.writes()
		changeable[e.place()] = changeable[e.place()] || e.writes() || written && e.reads()
	}
	for _, e := range entries {
		if changeable[e.place()] || !slices.EqualFunc(known[e.place()], fresh[e.place()], Entry.same) {
			e.Page = page
			a.Entries = append(a.Entries, e)
		}
	}
}

func (e Entry) place() string {
	address, _, _ := strings.Cut(e.URL, "?")
	return e.Method + " " + address
}

func (e Entry) same(other Entry) bool {
	return e.URL == other.URL && e.Status == other.Status && e.NoBody == other.NoBody &&
		bytes.Equal(e.Request.Body, other.Request.Body) && bytes.Equal(e.Response.Body, other.Response.Body) &&
		slices.Equal(e.Response.Header["Location"], other.Response.Header["Location"]) &&
		slices.Equal(e.Response.Header["Set-Cookie"], other.Response.Header["Set-Cookie"])
}

func (e Entry) response(r *http.Request) *http.Response {
	return &http.Response{
		StatusCode: e.Status, Status: http.StatusText(e.Status), Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1, Request: r,
		Header: e.Response.Header.Clone(), Body: io.NopCloser(bytes.NewReader(e.Response.Body)), ContentLength: int64(len(e.Response.Body)),
	}
}
