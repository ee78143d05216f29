package pipeline_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"
	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

// A plan is a service that misbehaves in its formatter, connector or effect, by turn.
type plan struct {
	Kind, Stage        string
	Conduct            []string
	Tasks              int
	Batched            bool
	Role               pipeline.Role
	Previous, Required []string
}

const deafFor = time.Hour

func (p plan) misbehave(ctx context.Context, stage, text string) error {
	if stage != p.Stage {
		return nil
	}
	switch p.Conduct[int(text[len(text)-1])%len(p.Conduct)] {
	case "fail":
		return errors.New("broken")
	case "panic":
		panic("broken")
	case "exit":
		runtime.Goexit()
	case "slow":
		time.Sleep(7 * time.Second)
	case "hang":
		<-ctx.Done()
	case "deaf":
		time.Sleep(deafFor)
	}
	return nil
}

func (p plan) service(name string) pipeline.Service {
	format := pipeline.Formatter[string]{Window: 1, Tasks: func(ctx context.Context, d *chat.Dialog) (tasks []string, _ error) {
		testenv.Must(d.MarshalJSON()) // reads all of it, for the race detector
		for range p.Tasks {
			tasks = append(tasks, d.Message.Text)
		}
		return tasks, p.misbehave(ctx, "formatter", d.Message.Text)
	}}
	c := connector.Func(func(ctx context.Context, text string) (string, error) {
		return text, p.misbehave(ctx, "connector", text)
	})
	if p.Batched {
		c = connector.Batch(&connector.BatchOptions{MaxSize: 3}, connector.Each(c))
	}
	ended, cancel := context.WithCancel(context.Background())
	cancel()
	return pipeline.NewService(name, format, c, func(text string) (pipeline.Change, error) {
		if err := p.misbehave(ended, "effect", text); err != nil {
			return pipeline.Change{}, err
		}
		switch h := (chat.Hypothesis{Text: text, Confidence: 1, HumanAttributes: chat.Object{name: []byte("1")}}); p.Kind {
		case "skill":
			return pipeline.AddHypothesis(h)
		case "answer":
			return pipeline.AddAnswer(h)
		case "selector":
			return pipeline.Select([]string{"s1", "s3", "s5"})
		case "rater":
			return pipeline.AddHypothesisAnnotation(text)
		default:
			return pipeline.AddPreviousAnnotation(text)
		}
	}).After(p.Previous...).Requiring(p.Required...).As(p.Role)
}

func drawPlans(t *rapid.T) (plans []plan) {
	roles := append(make([]pipeline.Role, rapid.IntRange(1, 8).Draw(t, "size")), []pipeline.Role{pipeline.LastChance, pipeline.Timeout}[rapid.IntRange(0, 2).Draw(t, "fallbacks"):]...)
	for i, role := range roles {
		p := plan{
			Kind:    rapid.SampledFrom([]string{"answer", "skill", "selector", "rater", "annotator"}).Draw(t, "kind"),
			Stage:   rapid.SampledFrom([]string{"connector", "formatter", "effect"}).Draw(t, "stage"),
			Conduct: rapid.SliceOfN(rapid.SampledFrom([]string{"ok", "ok", "ok", "fail", "panic", "exit", "slow", "hang", "deaf"}), 1, 3).Draw(t, "conduct"),
			Tasks:   rapid.SampledFrom([]int{1, 1, 3, 0}).Draw(t, "tasks"), Batched: rapid.Bool().Draw(t, "batched"), Role: role,
		}
		for earlier := 0; earlier < i && role == pipeline.InGraph; earlier++ {
			switch rapid.IntRange(0, 4).Draw(t, "edge") {
			case 3:
				p.Previous = append(p.Previous, fmt.Sprint("s", earlier))
			case 4:
				p.Required = append(p.Required, fmt.Sprint("s", earlier))
			}
		}
		plans = append(plans, p)
	}
	return plans
}

func TestAnyGraphGivesOneAnswerOrOneError(t *testing.T) {
	defer goleak.VerifyNone(t)
	rapid.Check(t, func(rt *rapid.T) {
		plans, bestSoFar := drawPlans(rt), rapid.Bool().Draw(rt, "best so far")
		var faults []error
		// The bubble does not end while any goroutine is left in it.
		synctest.Test(t, func(t *testing.T) { faults = converse(t.Context(), plans, bestSoFar) })
		testenv.OK(rt, errors.Join(faults...))
	})
}

func converse(ctx context.Context, plans []plan, bestSoFar bool) (faults []error) {
	defer time.Sleep(4 * deafFor)
	services := make([]pipeline.Service, len(plans))
	for i, p := range plans {
		services[i] = p.service(fmt.Sprint("s", i))
	}
	p := testenv.Must(pipeline.New(services, &pipeline.Options{BestSoFar: bestSoFar}))
	var mu sync.Mutex
	var calls sync.WaitGroup
	answered := map[string]*[3]string{"u0": {}, "u1": {}, "u2": {}, "u3": {}}
	for n := range 12 {
		r := pipeline.Request{User: fmt.Sprint("u", n%4), Text: fmt.Sprint("u", n%4, " says ", n/4)}
		calls.Go(func() {
			reply, err := p.Call(ctx, r)
			mu.Lock()
			defer mu.Unlock()
			switch {
			case (err == nil) != (reply.Answer != nil), err == nil && reply.Answer.Text != r.Text, reply.Trace.Took > 32*time.Second:
				faults = append(faults, fmt.Errorf("%q got %+v, %w", r.Text, reply, err))
			case err == nil:
				answered[r.User][n/4] = r.Text
			}
		})
		synctest.Wait()
	}
	calls.Wait()
	stored := map[string]string{}
	for d, err := range store.All(ctx, p.Store(), store.Filter{}) {
		for _, e := range testenv.Must(d, err).History {
			message, answer, err := e.Decode()
			faults, stored[d.Human.ExternalID] = append(faults, err), stored[d.Human.ExternalID]+message.Text
			if answer.Text != message.Text {
				faults = append(faults, fmt.Errorf("%q is stored with %q", message.Text, answer.Text))
			}
		}
	}
	for user, texts := range answered {
		if strings.Join(texts[:], "") != stored[user] {
			faults = append(faults, fmt.Errorf("%q were answered, and %q stored", texts, stored[user]))
		}
	}
	return faults
}
