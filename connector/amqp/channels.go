package amqp

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/rabbitmq/amqp091-go"
	"golang.org/x/sync/errgroup"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/internal/mask"
	"github.com/dialogkit/dialogkit/connector/internal/wire"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/internal/file/textio"
)

const (
	// channelPrefetch is how many users' messages are worked on at once. It leaves a pipeline room for others.
	channelPrefetch = 512
	// noAnswerLimit is how long a message that no service answers may hold up its user's later ones.
	noAnswerLimit = 15 * time.Second
)

// ServeChannels gives the messages that channels send through the broker to a pipeline, and sends its answers back,
// until ctx ends. Each user's messages are answered in order. To keep that order, one replica at a time serves the
// channels of an [Options.Agent], and the others stand by.
//
// A message first moves to the durable queue NAMESPACE_q_agent_AGENT_accepted, with an AMQP id if it had none. The id is
// its idempotency key, so a message that comes again after a crash makes no second turn. It is acknowledged once
// its turn is stored and the broker has its answer. While the store is away or the agent is overloaded, it is tried
// again without end. One that is invalid, or that no service has answered after 15 s of tries, moves to the durable
// queue NAMESPACE_q_agent_AGENT_failed, with the reason in the header dialogkit-error; see [DeleteUser].
func ServeChannels(ctx context.Context, address string, agent connector.Connector[pipeline.Request, pipeline.Reply], opts *Options) error {
	o := opts.withDefaults()
	arrivals := inbox{
		queue: o.agentQueue(), exchange: o.toAgents(), key: "agent." + o.Agent,
		next: o.acceptedQueue(), prefetch: channelPrefetch, ordered: true, moved: true,
	}
	accepted := inbox{queue: o.acceptedQueue(), next: o.failedQueue(), prefetch: channelPrefetch, ordered: true}
	both, ctx := errgroup.WithContext(ctx)
	both.Go(func() error {
		return o.consume(ctx, address, arrivals, func(s shift) func(amqp091.Delivery) job {
			return (&intake{shift: s, to: arrivals.next}).accept
		})
	})
	both.Go(func() error {
		return o.consume(ctx, address, accepted, func(s shift) func(amqp091.Delivery) job {
			return (&channels{shift: s, agent: connector.WithRecover(agent), latest: map[string]*post{}}).accept
		})
	})
	return both.Wait()
}

// channels serves the channels for one session.
type channels struct {
	shift
	agent connector.Connector[pipeline.Request, pipeline.Reply]

	mu     sync.Mutex
	latest map[string]*post // by user, until it is done
}

// A post is a user's message.
type post struct {
	message
	delivery amqp091.Delivery
	request  pipeline.Request
	fault    error // why it cannot be read
	done     chan struct{}
}

func readPost(d amqp091.Delivery) *post {
	p := &post{delivery: d, done: make(chan struct{})}
	p.fault = wire.Parse(d.Body, &p.message)
	user, err := wire.Decode[textio.ID](p.User)
	if p.fault == nil && (p.Type != "from_channel_message" || err != nil) {
		p.fault = errors.New("expected a from_channel_message with a user_id")
	}
	p.request = pipeline.Request{User: string(user), Text: p.Utterance, Channel: p.Channel, Key: d.MessageId}
	return p
}

func (c *channels) accept(d amqp091.Delivery) job {
	p := readPost(d)
	c.mu.Lock()
	defer c.mu.Unlock()
	earlier := c.latest[p.request.User]
	c.latest[p.request.User] = p
	return c.traced(d, func(ctx context.Context) error {
		defer c.finish(p)
		if earlier != nil {
			<-earlier.done
		}
		if c.serving.Err() != nil {
			return nil // it comes again, and must not overtake an earlier one that does
		}
		return c.settle(ctx, p)
	})
}

func (c *channels) finish(p *post) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.latest[p.request.User] == p {
		delete(c.latest, p.request.User)
	}
	close(p.done)
}

// settle tries until the message is answered or set aside. If serving ends first, the broker still has it.
func (c *channels) settle(ctx context.Context, p *post) error {
	var giveUp time.Time // on the services, once they have failed
	for tries := 0; ; tries++ {
		failure := c.answer(ctx, p)
		unanswered := errors.Is(failure, pipeline.ErrNoAnswer)
		if unanswered && giveUp.IsZero() {
			giveUp = time.Now().Add(min(noAnswerLimit, c.Timeout))
		}
		err := failure
		if isFinal(failure) || unanswered && time.Now().After(giveUp) {
			err = c.setAside(ctx, p, failure)
		}
		if err == nil {
			_ = p.delivery.Ack(false) // if that fails, the message comes again
			return failure
		}
		if tries == 0 {
			c.Logger.WarnContext(ctx, "a channel's message will be tried again", "channel", p.Channel, "error", reasonOf(err))
		}
		if !pause(c.serving, tries) {
			return err
		}
	}
}

// isFinal says that another try would fail in the same way.
func isFinal(err error) bool {
	if errors.Is(err, pipeline.ErrInvalid) {
		return true
	}
	if errors.Is(err, pipeline.ErrNoAnswer) {
		return false // whatever its services' errors are
	}
	_, panicked := errors.AsType[*connector.PanicError](err)
	return panicked || errors.Is(err, pipeline.ErrKeyReused) || errors.Is(err, errRefused)
}

// reasonOf leaves out the errors of services, which the pipeline logs without the user's words.
func reasonOf(err error) string {
	if errors.Is(err, pipeline.ErrNoAnswer) {
		return pipeline.ErrNoAnswer.Error()
	}
	return mask.Quotes(err.Error())
}

func (c *channels) answer(ctx context.Context, p *post) error {
	if p.fault != nil {
		return fmt.Errorf("%w: %w", pipeline.ErrInvalid, p.fault)
	}
	reply, err := c.converse(ctx, p)
	if err != nil || reply.Answer == nil {
		return err
	}
	answer := message{Type: "to_channel_message", Agent: c.Agent, Channel: p.Channel, User: p.User}
	answer.Response = textio.AppendString(nil, reply.Answer.Text)
	return c.reply(ctx, c.fromAgents(), "agent."+c.Agent+".channel."+p.Channel+".any", answer)
}

func (c *channels) converse(ctx context.Context, p *post) (pipeline.Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	if p.Reset {
		start := pipeline.Request{User: p.request.User, Text: "/start", Key: p.request.Key + " /start"}
		if _, err := c.agent.Call(ctx, start); err != nil {
			return pipeline.Reply{}, err
		}
	}
	return c.agent.Call(ctx, p.request)
}

// setAside moves a message to the queue of those that failed, where it does not expire.
func (c *channels) setAside(ctx context.Context, p *post, failure error) error {
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	reason := fmt.Sprintf("%.500s", reasonOf(failure))
	err := c.declareQueue(c.failedQueue(), false) // someone may have deleted it to empty it
	if err == nil {
		copied := copyOf(p.delivery)
		copied.Headers["dialogkit-error"] = reason
		err = c.publish(ctx, envelope{key: c.failedQueue(), Publishing: copied})
	}
	if err == nil {
		c.Logger.ErrorContext(ctx, "a channel's message is set aside", "queue", c.failedQueue(), "error", reason)
	}
	return err
}
