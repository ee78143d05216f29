package pipeline

import (
	"context"
	"time"
)

// A Status is how a service's part in a turn ended.
type Status string

// The statuses.
const (
	Done      Status = "done"
	Failed    Status = "failed" // all of its tasks did
	Skipped   Status = "skipped"
	Cancelled Status = "cancelled" // it was running at the deadline, or held up an answer shortly before
	Deferred  Status = "deferred"  // until the turn is stored; see [Service.AfterCommit]

	waiting Status = ""
	running Status = "running"
)

// A Trace tells how a turn went.
type Trace struct {
	// Steps has one for each service, in the pipeline's order. A fallback has one only if it ran.
	Steps    []Step        `json:"steps"`
	Winner   string        `json:"winner,omitempty"` // the skill of the answer
	TimedOut bool          `json:"timed_out,omitempty"`
	Waited   time.Duration `json:"waited_ns"` // for the user's earlier turns, and for the dialog to load
	Took     time.Duration `json:"took_ns"`   // in all, with the commit
}

// A Step is a service's part in a turn.
type Step struct {
	Service string `json:"service"`
	Status  Status `json:"status"`
	// Reason is why it was skipped, or the first error of its tasks, even if others succeeded.
	Reason string        `json:"reason,omitempty"`
	Err    error         `json:"-"` // that error
	Tasks  int           `json:"tasks"`
	Start  time.Duration `json:"start_ns"` // since the message arrived
	Took   time.Duration `json:"took_ns"`
}

// An Observer follows turns as they run; package telemetry has one for OpenTelemetry. Each method returns
// the context to go on with, and a function that is called once, at the end. Calls overlap, and must not block.
type Observer interface {
	Turn(ctx context.Context) (context.Context, func(Trace, error))
	Service(ctx context.Context, name string) (context.Context, func(Step))
}
