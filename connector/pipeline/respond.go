package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/internal/file/textio"
)

// maxIDBytes keeps a user's id and a key within what a database can index.
const maxIDBytes = 512

// A Request is a message from a user.
type Request struct {
	User string
	// Text is what they said. Exactly "/start" or "/close" is a command, which closes their dialog.
	Text       string
	Attributes chat.Object // for the services
	Channel    string      // of the dialog, if this message opens one
	// Key makes a retry safe: a user's second request with the same key gets the first one's answer,
	// or [ErrKeyReused] if its text differs.
	Key string
}

// A Reply is the outcome of a request. A command has neither a message nor an answer.
type Reply struct {
	DialogID string
	Message  *chat.Message
	Answer   *chat.Answer
	Repeat   bool // it is the stored answer for the request's key, and no service ran
	Trace    Trace
}

var _ connector.Connector[Request, Reply] = (*Pipeline)(nil)

// Call answers a message, and returns once the turn is stored. If no service answers, or ctx ends first,
// nothing is stored but what [Service.AfterCommit] has had stored; the reply then still has its trace.
func (p *Pipeline) Call(ctx context.Context, r Request) (reply Reply, err error) {
	t := &turn{Pipeline: p, arrival: time.Now(), runs: make([]run, len(p.nodes))}
	if p.opts.Observer != nil {
		var observed func(Trace, error)
		ctx, observed = p.opts.Observer.Turn(ctx)
		defer func() { observed(reply.Trace, err) }()
	}
	if err = p.check(r); err == nil {
		err = p.admit(r.User)
	}
	if err != nil {
		return Reply{}, err
	}
	defer p.release(r.User)
	p.meters[turnLabel].begin()
	limited, cancel := context.WithTimeoutCause(ctx, p.opts.TimeLimit, p.late)
	defer cancel()
	trace := Trace{}
	reply, err = t.take(ctx, limited, r, &trace)
	if err != nil {
		reply = Reply{}
	} else if reply.Answer != nil {
		trace.Winner = reply.Answer.Skill
	}
	trace.Steps, trace.TimedOut, trace.Took = t.steps(), t.timedOut, time.Since(t.arrival)
	reply.Trace = trace
	p.meters[turnLabel].end(t.arrival.Add(trace.Took), trace.Took)
	t.log(ctx, r, reply, err)
	return reply, err
}

// take waits for the user's earlier messages, and answers this one in one update, or two if a service is deferred.
func (t *turn) take(ctx, limited context.Context, r Request, trace *Trace) (reply Reply, err error) {
	if err = t.users.Enter(limited, r.User); err != nil {
		return Reply{}, err
	}
	defer t.users.Leave(r.User)
	request := store.Request{User: r.User, Window: t.window, Key: r.Key}
	if isCommand(r.Text) {
		request.Command = r.Text
	}
	err = t.opts.Store.Update(limited, request, func(s store.Snapshot) (change *store.Change, err error) {
		trace.Waited = time.Since(t.arrival)
		reply, change, err = t.respond(ctx, limited, r, s)
		return change, err
	})
	if err != nil || reply.Answer == nil || len(reply.Answer.Pending) == 0 {
		return reply, err
	}
	return t.complete(ctx, limited, r.User, reply)
}

func (p *Pipeline) check(r Request) (err error) {
	switch {
	case r.User == "":
		err = errors.New("the user is missing")
	case max(len(r.User), len(r.Key)) > maxIDBytes:
		err = fmt.Errorf("the user's id or the key is over %d bytes", maxIDBytes)
	case len(r.Text) > p.opts.MaxUtteranceBytes:
		err = textio.TooLarge("the text", p.opts.MaxUtteranceBytes, "MaxUtteranceBytes")
	case !utf8.ValidString(r.User) || !utf8.ValidString(r.Text):
		err = errors.New("the user's id or the text is not UTF-8")
	default:
		err = chat.Hypothesis{Attributes: r.Attributes}.Check()
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	return nil
}

func isCommand(text string) bool { return text == "/start" || text == "/close" }

func (t *turn) respond(ctx, limited context.Context, r Request, s store.Snapshot) (Reply, *store.Change, error) {
	switch {
	case s.Repeat:
		reply, err := repeat(r, s)
		return reply, nil, err
	case isCommand(r.Text) && s.Dialog == nil:
		return Reply{}, nil, nil
	case isCommand(r.Text):
		closed := *s.Dialog
		closed.Closed = true
		return Reply{}, &store.Change{Dialog: &closed}, nil
	}
	t.open(r, s)
	if err := t.redact(limited); err != nil {
		return Reply{}, nil, err
	}
	sent := t.draft.Message.Text
	if err := t.play(ctx, limited, t.roots); err != nil {
		return Reply{}, nil, err
	}
	if r.Key != "" && t.draft.Message.Text != sent {
		t.draft = new(*t.draft) // a cancelled service may still be reading it
		t.draft.editMessage().OriginalText = &sent
	}
	return t.reply(), t.draft.finish(), nil
}

func (t *turn) reply() Reply {
	return Reply{DialogID: t.draft.ID, Message: t.draft.Message, Answer: t.draft.Answer}
}

// repeat answers a request whose key is stored.
func repeat(r Request, s store.Snapshot) (Reply, error) {
	switch {
	case s.Command != "" && s.Command == r.Text:
		return Reply{Repeat: true}, nil
	case s.Command != "" || isCommand(r.Text):
		return Reply{}, ErrKeyReused
	}
	message, answer, err := s.Dialog.History[0].Decode()
	if err == nil && !couldBe(*cmp.Or(message.OriginalText, &message.Text), r.Text) {
		err = ErrKeyReused
	}
	return Reply{DialogID: s.Dialog.ID, Message: &message, Answer: &answer, Repeat: true}, err
}

func (t *turn) open(r Request, s store.Snapshot) {
	if s.Human == nil {
		s.Human = new(chat.NewHuman(r.User))
	}
	if s.Dialog == nil {
		s.Dialog = chat.NewDialog(*s.Human, r.Channel)
		s.Dialog.Attributes = t.attributes
	}
	d := &draft{Dialog: *s.Dialog}
	d.Message = &chat.Message{ID: utteranceID(d.ID, 2*d.Turns), Text: r.Text, Human: d.Human, Time: now(), Attributes: r.Attributes}
	t.draft = d
}
