package main

import (
	"bytes"
	"context"
	"errors"
	"image/png"
	"sync"

	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/demo"
)

// A reply is what a reset or a step led to.
type reply struct {
	Instruction string  `json:"instruction"`
	Text        string  `json:"text" jsonschema:"the page, an element a line"`
	Reward      float64 `json:"reward" jsonschema:"not scaled by time"`
	Terminated  bool    `json:"terminated" jsonschema:"the task has ended, well or badly"`
	Truncated   bool    `json:"truncated" jsonschema:"the episode was cut short"`
	Success     bool    `json:"success"`
	Error       string  `json:"error" jsonschema:"why the request did nothing"`

	Reason string `json:"reason,omitempty" jsonschema:"why the episode ended"`
	Missed bool   `json:"missed,omitempty" jsonschema:"a recording lacked a request"`
	Stale  string `json:"stale,omitempty" jsonschema:"a read that a recording may have answered wrongly"`

	png []byte
}

// A session plays one episode at a time.
type session struct {
	catalog  *catalog
	maxSteps int

	mu  sync.Mutex // an MCP client may call several tools at once
	env demo.Env   // nil between episodes
}

func (s *session) reset(ctx context.Context, task string, seed uint64) (reply, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.env = nil
	env, err := s.catalog.env(ctx, task)
	if err != nil {
		return reply{}, err
	}
	env = wob.WithStepLimit(env, s.maxSteps)
	first, err := env.Reset(ctx, seed)
	if err != nil {
		return reply{}, err
	}
	s.env = env
	return replyOf(wob.Result[wob.Observation]{Observation: first})
}

// step lets a step pass for an action that cannot be read, so that an agent which sends only such ones comes to an end.
func (s *session) step(ctx context.Context, text string) (reply, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.env == nil {
		return reply{}, errors.New("no episode is running: reset first")
	}
	action, unread := wob.ParseAction(text)
	if unread != nil {
		action = wob.None()
	}
	result, err := s.env.Step(ctx, action)
	if err != nil || result.Done() {
		s.env = nil
	}
	if err != nil {
		return reply{Truncated: true}, err
	}
	if unread != nil {
		result.Observation.Error = unread.Error()
	}
	return replyOf(result)
}

func replyOf(result wob.Result[wob.Observation]) (reply, error) {
	o := result.Observation
	r := reply{
		Instruction: o.Utterance, Text: o.Text(), Error: o.Error,
		Reward: result.RawReward, Terminated: result.Terminated, Truncated: result.Truncated, Success: result.Success(),
		Reason: result.Reason, Missed: result.Missed, Stale: result.Stale,
	}
	if o.Screenshot == nil {
		return r, nil
	}
	var encoded bytes.Buffer
	err := png.Encode(&encoded, o.Screenshot)
	r.png = encoded.Bytes()
	return r, err
}
