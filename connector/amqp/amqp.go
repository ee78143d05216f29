// Package amqp calls and serves services through RabbitMQ, in DeepPavlov Agent's message format.
//
// [Dial] and [Service] are the agent's side, and [Serve] a worker's. [ServeChannels] answers users
// whose messages come through the broker. All of them reconnect by themselves. A queue or an exchange that
// exists is used as it is, so it may be a quorum queue, or have arguments of yours.
package amqp

import (
	"cmp"
	"encoding/json"
	"log/slog"
	"time"

	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"
)

// Options are the settings of either side. Nil or zero means the default, which is DeepPavlov's.
type Options struct {
	Namespace string        // starts the names of the exchanges and queues; deeppavlov_agent
	Agent     string        // dp_agent
	Timeout   time.Duration // of a task, and of any message in a queue; 120 s
	// BatchSize is the most tasks that a worker takes at once; 1. It holds as many again, ready.
	BatchSize int
	// Logger is told of lost connections with the broker's reason, and of messages that fail.
	Logger *slog.Logger
	// Tracers makes a span for each message that is sent or processed. By default the provider of the context's
	// span does. The trace goes on across the broker in either case.
	Tracers    trace.TracerProvider
	Propagator propagation.TextMapPropagator // W3C's trace context
}

func (o *Options) withDefaults() Options {
	filled := *cmp.Or(o, &Options{})
	filled.Namespace, filled.Agent = cmp.Or(filled.Namespace, "deeppavlov_agent"), cmp.Or(filled.Agent, "dp_agent")
	filled.Timeout, filled.BatchSize = cmp.Or(max(filled.Timeout, 0), 2*time.Minute), min(max(filled.BatchSize, 1), 1<<14)
	filled.Logger = cmp.Or(filled.Logger, slog.New(slog.DiscardHandler))
	if filled.Propagator == nil {
		filled.Propagator = propagation.TraceContext{}
	}
	return filled
}

// toAgents and fromAgents are the exchanges.
func (o Options) toAgents() string   { return o.Namespace + "_e_in" }
func (o Options) fromAgents() string { return o.Namespace + "_e_out" }

// agentQueue is where channels send their messages. They go on to acceptedQueue, and some from there to failedQueue.
func (o Options) agentQueue() string    { return o.Namespace + "_q_agent_" + o.Agent }
func (o Options) acceptedQueue() string { return o.agentQueue() + "_accepted" }
func (o Options) failedQueue() string   { return o.agentQueue() + "_failed" }

// A message has the keys of every type. DeepPavlov refuses any that its type lacks.
type message struct {
	Type  string `json:"msg_type"`
	Agent string `json:"agent_name"`

	Task     *task           `json:"payload,omitempty"`
	TaskID   string          `json:"task_id,omitempty"`
	Response json.RawMessage `json:"response,omitempty"`
	Error    string          `json:"formatted_exc,omitempty"`

	Channel   string          `json:"channel_id,omitempty"`
	User      json.RawMessage `json:"user_id,omitempty"`
	Utterance string          `json:"utterance,omitempty"`
	Reset     bool            `json:"reset_dialog,omitempty"`
}

type task struct {
	ID      string          `json:"task_id"`
	Payload json.RawMessage `json:"payload"`
}
