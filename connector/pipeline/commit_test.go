package pipeline_test

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

// A till is a store that counts its updates and a pipeline's payments, and can step in before a turn's second update.
type till struct {
	store.Memory
	updates, payments atomic.Int32
	between           func() error
}

func (s *till) Update(ctx context.Context, r store.Request, change func(store.Snapshot) (*store.Change, error)) error {
	s.updates.Add(1)
	if between := s.between; between != nil && r.Dialog != "" {
		s.between = nil
		if err := between(); err != nil {
			return err
		}
	}
	return s.Memory.Update(ctx, r, change)
}

// replica answers "unsure", or for the text "pay" pays after the commit. A later service adds a full stop.
func (s *till) replica(more ...pipeline.Service) *pipeline.Pipeline {
	asked := pipeline.Formatter[string]{Tasks: func(_ context.Context, d *chat.Dialog) ([]string, error) {
		return map[string][]string{"pay": {d.ID}}[d.Message.Text], nil
	}}
	pay := connector.Func(func(ctx context.Context, id string) (chat.Hypothesis, error) {
		s.payments.Add(1)
		_, err := s.Dialog(ctx, id, 0)
		return chat.Hypothesis{Text: "paid"}, err
	})
	stop := connector.Func(func(_ context.Context, text string) (string, error) { return text + ".", nil })
	return testenv.Must(pipeline.New(append(more, skill("unsure", 0, 1), choice("skills"),
		pipeline.NewService("pay", asked, pay, pipeline.AddAnswer).After("choice").AfterCommit(),
		pipeline.NewService("stop", pipeline.LastText(), stop, pipeline.SetText).After("pay"),
	), &pipeline.Options{Store: s}))
}

var payment = pipeline.Request{User: "u", Text: "pay", Key: "k"}

func (s *till) answers(t *testing.T) (texts []string) {
	for d, err := range store.All(t.Context(), s, store.Filter{}) {
		testenv.OK(t, err)
		for _, e := range d.History {
			_, answer, err := e.Decode()
			testenv.OK(t, err)
			texts = append(texts, answer.Text)
		}
	}
	return texts
}

func TestOnlyADeferredTaskCostsASecondUpdate(t *testing.T) {
	s := &till{}
	p := s.replica()
	testenv.Equal(t, "skills.unsure done, choice done, pay done, stop done", outline(testenv.Must(p.Call(t.Context(), payment)).Trace))
	testenv.Equal(t, 2, s.updates.Load())
	testenv.Must(p.Call(t.Context(), pipeline.Request{User: "u"}))
	repeat := testenv.Must(p.Call(t.Context(), payment))
	testenv.Equal(t, true, repeat.Repeat && repeat.Answer.Text == "paid." && repeat.Answer.Pending == nil)
	testenv.Equal(t, 4, s.updates.Load())
	testenv.Equal(t, []string{"paid.", "unsure."}, s.answers(t))
}

func TestWhatComesBetweenTheTwoUpdates(t *testing.T) {
	for name, c := range map[string]struct {
		// The request that another replica takes. Without one the store fails, and the client repeats after the pause.
		other    pipeline.Request
		pause    time.Duration
		answer   string
		payments int32
	}{
		"the same request": {other: payment, answer: "paid.", payments: 1},
		"the next message": {other: pipeline.Request{User: "u"}, answer: "unsure"},
		"a command":        {other: pipeline.Request{User: "u", Text: "/start"}, answer: "unsure"},
		"a short outage":   {pause: time.Minute, answer: "paid.", payments: 1},
		"a long outage":    {pause: time.Hour, answer: "unsure"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := &till{}
				s.between = func() error {
					if c.pause > 0 {
						return errors.New("the disk is full")
					}
					_, err := s.replica().Call(t.Context(), c.other)
					return err
				}
				reply, err := s.replica().Call(t.Context(), payment)
				if c.pause > 0 {
					testenv.WantError(t, err, "full")
					time.Sleep(c.pause)
					reply, err = s.replica().Call(t.Context(), payment)
				}
				testenv.OK(t, err)
				testenv.Equal(t, []string{c.answer, c.answer}, []string{reply.Answer.Text, s.answers(t)[0]})
				testenv.Equal(t, c.payments, s.payments.Load())
				testenv.Equal(t, c.payments == 0, len(reply.Answer.Pending) > 0)
			})
		})
	}
}

func TestTheNextMessageWaitsForBothUpdates(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &till{}
		p := s.replica()
		var next sync.WaitGroup
		s.between = func() error {
			next.Go(func() { testenv.Must(p.Call(t.Context(), pipeline.Request{User: "u"})) })
			synctest.Wait()
			return nil
		}
		testenv.Must(p.Call(t.Context(), payment))
		next.Wait()
		testenv.Equal(t, []string{"paid.", "unsure."}, s.answers(t))
	})
}

func TestAHungServiceDoesNotCostADeferredOneItsRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := (&till{}).replica(gives("note", time.Hour, 0, pipeline.AddAnnotation).After("choice"))
		testenv.Equal(t, "paid.", testenv.Must(p.Call(t.Context(), payment)).Answer.Text)
	})
}

func TestAResetOfTheHumanKeepsWhatIsPending(t *testing.T) {
	left := chat.Hypothesis{HumanAttributes: object(`{"pending_bot": 1, "mood": 2}`)}
	p := testenv.Must(pipeline.New([]pipeline.Service{
		gives("leave", 0, left, pipeline.UpdateAttributes), gives("reset", 0, 0, pipeline.AddAnnotationAndResetHuman).After("leave"),
		skill("a", 0, 1).After("reset"), choice("skills"),
	}, nil))
	testenv.Equal(t, `{"disliked_skills":[],"pending_bot":1}`, encoded(testenv.Must(p.Call(t.Context(), payment)).Message.Human.Attributes))
}
