package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"sync"

	"github.com/dialogkit/dialogkit/wob/har"
	"github.com/dialogkit/dialogkit/wob/internal/hosts"
	"github.com/dialogkit/dialogkit/wob/internal/params"
	"github.com/dialogkit/dialogkit/wob/internal/serve"
)

// traffic answers the browser's requests, and gathers what the page reports.
type traffic struct {
	hosts  []string
	live   http.RoundTripper
	record bool

	judging sync.Mutex // calls of Submit take turns
	mu      sync.Mutex
	player  *har.Player // of the archive, if it answers
	refused map[string]bool
	episode *episodeTraffic
}

// episodeTraffic is of one episode, so that a late request of the last cannot count in the next.
type episodeTraffic struct {
	name      string
	submit    func(Request) Verdict
	source    http.RoundTripper // of its answers
	recorder  *har.Recorder
	verdict   Verdict
	miss      error
	failure   error // the latest of the live site
	clicked   int
	passwords map[string]string  // by field
	changed   map[string]Control // by name and, for a checkbox, value
}

func (t *traffic) begin(name string, submit func(Request) Verdict) *episodeTraffic {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.episode = &episodeTraffic{name: name, submit: submit, passwords: map[string]string{}, changed: map[string]Control{}}
	t.episode.source = serve.Func(t.fetch)
	if t.player != nil {
		t.player.Start(name)
		t.episode.source = t.player
	}
	if t.player != nil && t.record {
		t.episode.source = t.orFetch(t.player)
	}
	if t.record {
		t.episode.recorder = &har.Recorder{Next: t.episode.source}
		t.episode.source = t.episode.recorder
	}
	return t.episode
}

// orFetch asks the site for what a player lacks.
func (t *traffic) orFetch(player *har.Player) serve.Func {
	return func(r *http.Request) (*http.Response, error) {
		body, err := params.ReadBody(r)
		if err != nil {
			return nil, err
		}
		response, err := player.RoundTrip(r)
		if _, missed := errors.AsType[*har.MissError](err); missed {
			r.Body = io.NopCloser(bytes.NewReader(body))
			return t.fetch(r)
		}
		return response, err
	}
}

// with runs f on the current episode, under the lock.
func (t *traffic) with(f func(*episodeTraffic)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	f(t.episode)
}

func (t *traffic) RoundTrip(r *http.Request) (response *http.Response, err error) {
	var e *episodeTraffic
	t.with(func(current *episodeTraffic) { e = current })
	if err := r.Context().Err(); err != nil {
		return nil, err // its tab has gone
	}
	if ended, err := t.judge(e, r); err != nil {
		return nil, err
	} else if ended {
		// With no content, the page stays as it is.
		return &http.Response{StatusCode: http.StatusNoContent, Body: http.NoBody}, nil
	}
	response, err = e.source.RoundTrip(r)
	t.with(func(*episodeTraffic) {
		if _, missed := errors.AsType[*har.MissError](err); missed && e.miss == nil {
			e.miss = err
		} else if err != nil {
			e.failure = err
		}
	})
	return response, err
}

func (t *traffic) judge(e *episodeTraffic, r *http.Request) (ended bool, _ error) {
	if e.submit == nil {
		return false, nil
	}
	body, err := params.ReadBody(r)
	if err != nil {
		return false, err
	}
	pairs, _ := params.Of(r.URL.RawQuery, r.Header.Get("Content-Type"), body)
	t.judging.Lock()
	defer t.judging.Unlock()
	request := Request{Method: r.Method, URL: r.URL, Params: pairs}
	t.with(func(*episodeTraffic) {
		for _, key := range slices.Sorted(maps.Keys(e.changed)) {
			request.Changed = append(request.Changed, e.changed[key])
		}
	})
	verdict := e.submit(request)
	t.with(func(*episodeTraffic) {
		if !e.verdict.Done {
			verdict.Reward += e.verdict.Reward
			e.verdict = verdict
		}
	})
	return verdict.Done, nil
}

func (t *traffic) fetch(r *http.Request) (*http.Response, error) {
	if !hosts.Allow(t.hosts, r.URL) {
		t.with(func(*episodeTraffic) { t.refused[r.URL.Host] = true })
		return nil, fmt.Errorf("the task does not allow the host %s", r.URL.Host)
	}
	return t.live.RoundTrip(r)
}

// report takes a message from watch.js.
func (t *traffic) report(message string) {
	var said struct {
		Click           int
		Field, Password string
		Control         Control
		Changed         bool
	}
	if json.Unmarshal([]byte(message), &said) != nil {
		return
	}
	t.with(func(e *episodeTraffic) {
		if e.clicked == 0 {
			e.clicked = said.Click
		}
		if said.Password != "" {
			e.passwords[said.Field] = said.Password
		}
		if said.Changed {
			e.changed[said.Field] = said.Control
		} else if said.Control.Name != "" {
			delete(e.changed, said.Field)
		}
	})
}

func (t *traffic) typedPasswords() (passwords []string) {
	t.with(func(e *episodeTraffic) { passwords = slices.Collect(maps.Values(e.passwords)) })
	return passwords
}
