// Package web makes a task of any website: a URL, an instruction and a reward function.
//
// It plays on the live site, records the site's traffic while it does, or replays a recording with the browser
// sealed off from the network. Packages formwob and qawob are built on it.
package web

import (
	"context"
	"image"
	"io/fs"
	"net/http"
	"net/url"
	"time"

	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/browser"
	"github.com/dialogkit/dialogkit/wob/har"
)

// A Site is where episodes take place.
type Site struct {
	URL string // of the first page
	// Hosts may be reached besides that of the URL: example.com, *.example.com, 127.0.0.1:8080, or * for all.
	Hosts []string
	View  image.Point // the window's size; 1024x720
	// Date is what the page's clock shows. The default is the archive's, and otherwise the present.
	Date  time.Time
	Rules har.Rules // for matching requests in replay
}

// A Goal is what an episode asks for.
type Goal struct {
	Utterance string
	Fields    []wob.Field
	// Reward judges the page after each step, and an answer, which is the event's action. It may be nil.
	Reward func(context.Context, Event) (Verdict, error)
	// Submit judges each request before the site or the archive sees it. One that ends the episode
	// goes no further, in any mode. It runs on another goroutine, one call at a time. It may be nil.
	Submit func(Request) Verdict
}

// A Task is a site with a goal.
type Task struct {
	Name string // by which recordings know it; it may be empty
	Site
	Goal
	// Draw, if set, gives the goal for each seed instead.
	Draw func(seed uint64) (Goal, error)
}

// An Event is a step that has been taken.
type Event struct {
	Before, After wob.Observation
	Action        wob.Action
	Clicked       int          // the ref in Before of the element that the step clicked, or 0
	Page          browser.Page // to ask the page more
}

// A Request is one that the page is about to make.
type Request struct {
	Method string
	URL    *url.URL
	// Params are those of the query and of a form or JSON body. A name in JSON is a path such as trip.stops.0.
	Params url.Values
	// Changed are the named controls that the agent has left otherwise than it found them, in the order of their names.
	Changed []Control
}

// A Control is a field of a form.
type Control struct {
	Name string
	// Option marks a checkbox that is ticked, though the form does not require it.
	Option bool
}

// A Verdict is the reward of a step. The zero Verdict lets the episode go on.
type Verdict struct {
	Reward float64 // 1 is success
	Done   bool
	Reason string
}

// A Mode says where a site's answers come from.
type Mode uint8

// The modes.
const (
	Live   Mode = iota // from the site
	Record             // from the site, and they are added to the archive
	Replay             // from the archive
	Extend             // from the archive, and what it lacks from the site, which is added to it
)

// Options are the settings of [New]. Nil or zero means the default.
type Options struct {
	Mode Mode
	// Archive is needed to record or replay. Only one environment at a time may record into it.
	Archive *har.Archive
	// KeepSecrets leaves cookies, authorisation headers and passwords in what is recorded.
	KeepSecrets bool
	// MissReward is the reward with which a request that was not recorded truncates an episode: see [wob.Outcome.Missed].
	MissReward float64
	// Transport reaches the live site, for example through a proxy or with your own certificates.
	Transport http.RoundTripper

	MaxSteps    int // after which an episode is truncated; 100
	Screenshots bool
	Files       fs.FS           // those that an agent may upload; by default none
	Browser     browser.Options // a step is 500 ms of page time
}
