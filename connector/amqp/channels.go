package amqp

import (
	"context"
	"errors"
	"sync"

	"github.com/rabbitmq/amqp091-go"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/internal/wire"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/internal/file/textio"
)

// channelPrefetch is how many users' messages one replica works on at once.
const channelPrefetch = 64

// ServeChannels gives the messages that channels send through the broker to a pipeline, and sends its
// answers back, each user's in order, until ctx ends. A message's AMQP id, if it has one, is its key. The format has no error for
// a channel, so a turn that fails is only logged.
func ServeChannels(ctx context.Context, address string, agent connector.Connector[pipeline.Request, pipeline.Reply], opts *Options) error {
	o := opts.withDefaults()
	in := inbox{queue: o.Namespace + "_q_agent_" + o.Agent, exchange: o.toAgents(), key: "agent." + o.Agent, prefetch: channelPrefetch}
	var latest sync.Map // by user: a channel that is closed when their latest message is done
	return o.consume(ctx, address, in, func(m message, d amqp091.Delivery) (job, error) {
		user, err := wire.Decode[textio.ID](m.User)
		if m.Type != "from_channel_message" || err != nil {
			return nil, errors.New("expected a from_channel_message with a user_id")
		}
		done := make(chan struct{})
		earlier, waits := latest.Swap(user, done)
		return func(ctx context.Context, send func(exchange, key string, reply message)) {
			defer close(done) // after the answer is sent, so that the next cannot overtake it
			defer latest.CompareAndDelete(user, done)
			if waits {
				<-earlier.(chan struct{})
			}
			reply, err := converse(ctx, agent, pipeline.Request{User: string(user), Text: m.Utterance, Channel: m.Channel, Key: d.MessageId}, m.Reset)
			if err != nil {
				o.Logger.ErrorContext(ctx, "a channel's message got no answer", "channel", m.Channel, "error", err)
			}
			if err != nil || reply.Answer == nil {
				return
			}
			answer := message{Type: "to_channel_message", Agent: o.Agent, Channel: m.Channel, User: m.User, Response: textio.AppendString(nil, reply.Answer.Text)}
			send(o.fromAgents(), "agent."+o.Agent+".channel."+m.Channel+".any", answer)
		}, nil
	})
}

func converse(ctx context.Context, agent connector.Connector[pipeline.Request, pipeline.Reply], r pipeline.Request, reset bool) (pipeline.Reply, error) {
	if reset {
		command := pipeline.Request{User: r.User, Text: "/start"}
		if _, err := agent.Call(ctx, command); err != nil {
			return pipeline.Reply{}, err
		}
	}
	return agent.Call(ctx, r)
}
