package web

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"image"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/internal/text/draw"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/browser"
	"github.com/dialogkit/dialogkit/wob/har"
	"github.com/dialogkit/dialogkit/wob/internal/hand"
	"github.com/dialogkit/dialogkit/wob/internal/hosts"
)

//go:embed watch.js
var watchScript string

const stepTime = 500 * time.Millisecond

// Env is a [wob.Env] on an ordinary site. Each episode starts in a fresh tab, with no cookies or storage.
type Env struct {
	task    Task
	opts    Options
	page    browser.Page
	traffic *traffic
	hand    hand.Hand

	goal    Goal
	seen    wob.Observation
	steps   int
	running bool
	unkept  *episodeTraffic
}

// New starts a browser for a task. To replay it must start the browser itself, so it refuses a remote one.
func New(ctx context.Context, task Task, opts *Options) (_ *Env, err error) {
	e := &Env{task: task, opts: *cmp.Or(opts, &Options{})}
	start, err := url.Parse(task.URL)
	if err != nil || start.Host == "" || start.Scheme != "http" && start.Scheme != "https" {
		return nil, fmt.Errorf("the task's URL is %q; expected one that starts with http:// or https://", task.URL)
	}
	if e.opts.MaxSteps < 0 {
		return nil, errors.New("MaxSteps must not be negative")
	}
	if err := hosts.Check(task.Hosts); err != nil {
		return nil, err
	}
	e.task.View = cmp.Or(task.View, image.Pt(1024, 720))
	e.traffic = &traffic{
		hosts: append([]string{start.Host}, task.Hosts...), live: e.opts.Transport,
		record: e.opts.Mode == Record || e.opts.Mode == Extend, refused: map[string]bool{}, episode: &episodeTraffic{},
	}
	if e.traffic.live == nil {
		e.traffic.live = http.DefaultTransport
	}
	site := browser.Site{
		View: e.task.View, Transport: e.traffic, Date: task.Date, Report: e.traffic.report,
		Accessible: true, Script: hand.Script(watchScript),
	}
	switch archive := e.opts.Archive; {
	case e.opts.Mode == Live:
		// Only now may the browser make connections of its own, such as WebSockets, which cannot be recorded.
		site.Hosts, site.Random = e.traffic.hosts, true
	case e.opts.Mode > Extend:
		return nil, fmt.Errorf("unknown mode %d", e.opts.Mode)
	case archive == nil:
		return nil, errors.New("recording and replaying need an Archive")
	case e.traffic.record:
		site.Date = cmp.Or(task.Date, archive.Date, time.Now().UTC().Truncate(time.Second))
		archive.Date = cmp.Or(archive.Date, site.Date)
	case e.opts.Browser.Remote != "":
		return nil, errors.New("a remote browser cannot be sealed off from the network, so it cannot replay: let the environment start its own")
	default:
		site.Date = cmp.Or(task.Date, archive.Date)
		if e.traffic.player, err = har.NewPlayer(archive, task.Rules); err != nil {
			return nil, err
		}
	}
	if e.page, err = browser.Open(ctx, site, &e.opts.Browser); err != nil {
		return nil, err
	}
	e.hand = hand.Hand{Page: e.page, Files: e.opts.Files, Allows: e.allows}
	return e, nil
}

// allows lets an agent go where the recording goes, as an imported archive's hosts need not be listed.
func (e *Env) allows(u *url.URL) bool {
	return hosts.Allow(e.traffic.hosts, u) || e.opts.Mode == Replay && slices.ContainsFunc(e.opts.Archive.Entries, func(recorded har.Entry) bool {
		return strings.HasPrefix(recorded.URL, u.Scheme+"://"+u.Host+"/")
	})
}

// TaskName returns the name of the task, which a recorder notes.
func (e *Env) TaskName() string { return e.task.Name }

// Close implements [wob.Env].
func (e *Env) Close() error {
	e.Keep()
	e.running = false
	return e.page.Close()
}

// Keep adds the traffic of the latest episode to the archive, when recording. It happens by itself when the
// episode ends or the next begins. Call it to save an episode that the agent has stopped.
func (e *Env) Keep() {
	if e.unkept == nil || e.unkept.recorder == nil {
		return
	}
	entries := e.unkept.recorder.Entries()
	if !e.opts.KeepSecrets {
		entries = har.Redact(entries, e.traffic.typedPasswords()...)
	}
	e.opts.Archive.Add(e.unkept.name, entries)
	e.unkept = nil
}

// Refused lists the hosts that pages have asked for and [Site.Hosts] does not allow.
func (e *Env) Refused() (names []string) {
	e.traffic.with(func(*episodeTraffic) { names = slices.Sorted(maps.Keys(e.traffic.refused)) })
	return names
}

// Reset implements [wob.Env].
func (e *Env) Reset(ctx context.Context, seed uint64) (_ wob.Observation, err error) {
	goal := e.task.Goal
	if e.running = false; e.task.Draw != nil {
		if goal, err = e.task.Draw(seed); err != nil {
			return wob.Observation{}, err
		}
	}
	return e.Start(ctx, seed, goal)
}

// Start is Reset with a goal of the caller's. The seed and the instruction name the episode in the archive.
func (e *Env) Start(ctx context.Context, seed uint64, goal Goal) (_ wob.Observation, err error) {
	e.Keep()
	e.goal, e.steps, e.running, e.seen = goal, 0, false, wob.Observation{URL: e.task.URL}
	e.hand.Begin()
	if e.opts.Mode == Extend {
		// The archive has grown since the last episode.
		player, err := har.NewPlayer(e.opts.Archive, e.task.Rules)
		if err != nil {
			return wob.Observation{}, err
		}
		e.traffic.with(func(*episodeTraffic) { e.traffic.player = player })
	}
	// Tasks and splits that share an archive share seeds too. The digest is short, as an instruction may hold a password.
	current := e.traffic.begin(fmt.Sprintf("seed %d, goal %04x", seed, uint16(draw.Seed(0, e.task.URL, goal.Utterance))), goal.Submit)
	if err := e.page.Load(ctx, e.task.URL); err != nil {
		e.traffic.with(func(*episodeTraffic) {
			if cause := cmp.Or(current.miss, current.failure); cause != nil {
				err = fmt.Errorf("%w: %w", err, cause)
			}
		})
		return wob.Observation{}, err
	}
	view := wob.Box{Width: float64(e.task.View.X), Height: float64(e.task.View.Y)}
	if e.seen, err = e.observe(ctx, wob.Observation{Utterance: goal.Utterance, Fields: goal.Fields, View: view}, wob.None()); err != nil {
		return wob.Observation{}, err
	}
	e.running, e.unkept = true, current
	return e.seen, nil
}

// Step implements [wob.Env].
func (e *Env) Step(ctx context.Context, action wob.Action) (result wob.Result[wob.Observation], err error) {
	if !e.running {
		return result, wob.ErrNoEpisode
	}
	if err := action.Check(); err != nil {
		return result, err
	}
	e.running = false
	e.traffic.with(func(t *episodeTraffic) { t.clicked = 0 })
	next, err := e.hand.Do(ctx, e.seen, action)
	if err != nil {
		return result, err
	}
	if result.Observation, err = e.observe(ctx, next, action); err != nil {
		return result, err
	}
	result.Outcome, err = e.judge(ctx, Event{Before: e.seen, After: result.Observation, Action: action, Page: e.page})
	if err != nil {
		return result, err
	}
	if e.steps++; !result.Done() && e.steps >= cmp.Or(e.opts.MaxSteps, 100) {
		result.Truncated, result.Reason = true, "out of steps"
	}
	if e.seen, e.running = result.Observation, !result.Done(); result.Done() {
		e.Keep()
	}
	return result, nil
}

// observe lets an action's time pass, and completes an observation once the page is at rest.
func (e *Env) observe(ctx context.Context, o wob.Observation, after wob.Action) (wob.Observation, error) {
	err := e.hand.Advance(ctx, hand.Pace(ctx, e.opts.Browser, stepTime, after))
	if err == nil {
		o.URL, o.Elements, err = e.hand.Read(ctx)
	}
	return e.hand.Finish(ctx, o, e.seen, e.opts.Screenshots, err)
}

// judge lets the goal speak before a miss does: the click that wins may well lead off the recording.
func (e *Env) judge(ctx context.Context, event Event) (outcome wob.Outcome, err error) {
	var miss error
	var verdict Verdict
	e.traffic.with(func(t *episodeTraffic) {
		event.Clicked, miss, verdict, t.verdict = t.clicked, t.miss, t.verdict, Verdict{}
	})
	if !verdict.Done && e.goal.Reward != nil {
		earned := verdict.Reward
		if verdict, err = e.goal.Reward(ctx, event); err != nil {
			return outcome, fmt.Errorf("the reward function: %w", err)
		}
		verdict.Reward += earned
	}
	if !verdict.Done && event.Action.Kind == wob.KindAnswer {
		verdict.Done, verdict.Reason = true, cmp.Or(verdict.Reason, "the agent answered")
	}
	outcome = wob.Outcome{Reward: verdict.Reward, Terminated: verdict.Done, Reason: verdict.Reason}
	if !verdict.Done && miss != nil {
		outcome = wob.Outcome{Reward: e.opts.MissReward, Truncated: true, Missed: true, Reason: miss.Error()}
	}
	if outcome.RawReward = outcome.Reward; e.traffic.player != nil {
		outcome.Stale = e.traffic.player.Stale()
	}
	return outcome, nil
}
