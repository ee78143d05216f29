package pipeline_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

// gives is a service that replies with out after a delay.
func gives[Out any](name string, delay time.Duration, out Out, effect func(Out) (pipeline.Change, error)) pipeline.Service {
	return pipeline.NewService(name, pipeline.LastText(), connector.Func(func(ctx context.Context, _ string) (Out, error) {
		select {
		case <-time.After(delay):
			return out, nil
		case <-ctx.Done():
			return out, ctx.Err()
		}
	}), effect)
}

func skill(name string, delay time.Duration, confidence float64) pipeline.Service {
	return gives("skills."+name, delay, chat.Hypothesis{Text: name, Confidence: confidence}, pipeline.AddHypothesis)
}

func fails(name string) pipeline.Service {
	return gives(name, 0, 0, func(int) (pipeline.Change, error) { return pipeline.Change{}, errors.New("broken") })
}

func choice(after ...string) pipeline.Service {
	return pipeline.NewService("choice", pipeline.Window(0), connector.ConfidenceSelector(), pipeline.AddAnswer).After(after...)
}

func object(text string) (o chat.Object) { return *testenv.Must(&o, json.Unmarshal([]byte(text), &o)) }

func encoded[T any](v T) string { return string(testenv.Must(json.Marshal(v))) }

func outline(trace pipeline.Trace) string {
	var steps []string
	for _, s := range trace.Steps {
		steps = append(steps, s.Service+" "+string(s.Status))
	}
	return strings.Join(steps, ", ")
}

func TestScheduling(t *testing.T) {
	lastChance, timeout := pipeline.Fallback(pipeline.LastChance, "sorry"), pipeline.Fallback(pipeline.Timeout, "late")
	for name, c := range map[string]struct {
		services     []pipeline.Service
		bestSoFar    bool
		answer, took string
		trace        string
	}{
		"a tie goes to the first in the pipeline": {
			services: []pipeline.Service{skill("slow", time.Second, 0.5), skill("quick", 0, 0.5), choice("skills")},
			answer:   "slow", took: "1s", trace: "skills.slow done, skills.quick done, choice done",
		},
		"a failure skips what requires it, in turn": {
			services: []pipeline.Service{fails("a"), skill("b", 0, 1).Requiring("a"), skill("c", 0, 1).Requiring("skills.b").After("skills.d"), skill("d", 0, 0.1), choice("skills")},
			answer:   "d", took: "0s", trace: "a failed, skills.b skipped, skills.c skipped, skills.d done, choice done",
		},
		"being passed over by a selector does not": {
			services: []pipeline.Service{gives("pick", 0, []string{"d"}, pipeline.Select), skill("b", 0, 1).After("pick"), skill("c", 0, 1).Requiring("skills.b").After("skills.d"), skill("d", 0, 0.1).After("pick"), choice("skills")},
			answer:   "c", took: "0s", trace: "pick done, skills.b skipped, skills.c done, skills.d done, choice done",
		},
		"the deadline": {
			services: []pipeline.Service{skill("slow", time.Hour, 1), fails("skills.dead"), choice("skills"), timeout, lastChance},
			answer:   "late", took: "30s", trace: "skills.slow cancelled, skills.dead failed, choice skipped, timeout_service done",
		},
		"a hung skill costs no answer, and what follows the choice still runs": {
			services: []pipeline.Service{skill("hung", time.Hour, 1), fails("skills.dead"), skill("quick", 0, 0.5), choice("skills"), gives("polish", 2*time.Second, "Quick.", pipeline.SetText).After("choice"), timeout},
			answer:   "Quick.", took: "27s", trace: "skills.hung cancelled, skills.dead failed, skills.quick done, choice done, polish done",
		},
		"nor does it if that answer comes late": {
			services: []pipeline.Service{skill("hung", time.Hour, 1), gives("rate", 0, 1, pipeline.Ignore).Requiring("skills.hung"), skill("slow", 28*time.Second, 0.5), choice("rate", "skills.slow")},
			answer:   "slow", took: "28s", trace: "skills.hung cancelled, rate skipped, skills.slow done, choice done",
		},
		"nor if the choice requires the skills": {
			services: []pipeline.Service{skill("hung", time.Hour, 1), skill("quick", 0, 0.5), choice().Requiring("skills")},
			answer:   "quick", took: "25s", trace: "skills.hung cancelled, skills.quick done, choice done",
		},
		"a reply after its service was given up changes nothing": {
			services: []pipeline.Service{skill("late", 26*time.Second, 1), skill("quick", 0, 0.5), gives("think", 3*time.Second, 1, pipeline.Ignore).After("skills"), choice("think")},
			answer:   "quick", took: "28s", trace: "skills.late cancelled, skills.quick done, think done, choice done",
		},
		"what the choice cannot do without has all the time": {
			services: []pipeline.Service{skill("a", 0, 1), gives("filter", 29*time.Second, 1, pipeline.Ignore).After("skills"), choice("skills").Requiring("filter")},
			answer:   "a", took: "29s", trace: "skills.a done, filter done, choice done",
		},
		"the best so far": {
			services: []pipeline.Service{skill("slow", time.Hour, 1), skill("quick", 0, 0.5), choice("skills"), timeout}, bestSoFar: true,
			answer: "quick", took: "30s", trace: "skills.slow cancelled, skills.quick done, choice skipped",
		},
		"a timeout service that hangs": {
			services: []pipeline.Service{skill("slow", time.Hour, 1), gives("late", time.Hour, "late", pipeline.AddFailure).As(pipeline.Timeout), lastChance},
			answer:   "sorry", took: "31s", trace: "skills.slow cancelled, late cancelled, last_chance_service done",
		},
		"an answer outlasts a slow annotator": {
			services: []pipeline.Service{skill("a", 0, 1), choice("skills"), gives("after", time.Hour, 1, pipeline.AddAnnotation).After("choice"), timeout},
			answer:   "a", took: "30s", trace: "skills.a done, choice done, after cancelled, timeout_service done",
		},
		"a last chance may overwrite": {
			services: []pipeline.Service{skill("a", 0, 1), choice("skills"), fails("after").After("choice"), gives("last", 0, chat.Hypothesis{Text: "no"}, pipeline.OverwriteLastChance).As(pipeline.LastChance)},
			answer:   "no", took: "0s", trace: "skills.a done, choice done, after failed, last done",
		},
		"what cannot be stored fails its service": {
			services: []pipeline.Service{skill("nan", 0, math.NaN()), gives("skills.raw", 0, chat.Hypothesis{Confidence: 1, Extra: chat.Object{"x": []byte("{")}}, pipeline.AddHypothesis), choice("skills"), lastChance},
			answer:   "sorry", took: "0s", trace: "skills.nan failed, skills.raw failed, choice skipped, last_chance_service done",
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				reply, err := testenv.Must(pipeline.New(c.services, &pipeline.Options{BestSoFar: c.bestSoFar})).Call(t.Context(), pipeline.Request{User: "u"})
				testenv.OK(t, err)
				testenv.Equal(t, []string{c.answer, c.took, c.trace}, []string{reply.Answer.Text, reply.Trace.Took.String(), outline(reply.Trace)})
			})
		})
	}
}

func TestFaultsOfTheGraphComeAtOnce(t *testing.T) {
	_, err := pipeline.New([]pipeline.Service{
		fails("a").After("b"), fails("b").After("a"), fails("g.c").After("g"), fails("d").After("c", "skils"), skill("e", 0, 1), skill("e", 0, 1), fails("input"),
		fails("x").As(pipeline.Timeout), fails("y").As(pipeline.Timeout), fails("z").After("x"), {Label: "bare"},
	}, &pipeline.Options{TimeLimit: -1})
	testenv.WantError(t, err, "a waits for b waits for a", "g.c waits for g.c", `did you mean "g.c"`, `did you mean "skills"`, `two services are named "skills.e"`,
		`"input" is reserved`, "both x and y", "z: it cannot wait for x", "bare needs a formatter", "negative")
}

func TestEffects(t *testing.T) {
	winner := chat.Hypothesis{
		Text: "one", Confidence: 1, BotAttributes: object(`{"persona":{"age":3},"profile":1,"id":"x"}`),
		HumanAttributes: object(`{"name":"Ada","likes":"tea","user_external_id":"x"}`),
	}
	inSequence := []pipeline.Service{
		gives("seed", 0, chat.Hypothesis{HumanAttributes: object(`{"stale":1,"disliked_skills":["a"]}`)}, pipeline.UpdateAttributes),
		gives("reset", 0, 1, pipeline.AddAnnotationAndResetHuman),
		gives("previous", 0, 2, pipeline.AddPreviousAnnotation),
		gives("spell", 0, "hello", pipeline.SetText),
		gives("skill", 0, []chat.Hypothesis{winner, {Text: "three", Skill: "own"}}, pipeline.AddHypotheses),
		pipeline.NewService("length", pipeline.EachHypothesis(), connector.Func(func(_ context.Context, h chat.Hypothesis) (int, error) { return len(h.Text), nil }), pipeline.AddHypothesisAnnotation),
		gives("all", 0, []int{7, 8}, pipeline.AddHypothesisAnnotations),
		gives("short", 0, []int{7}, pipeline.AddHypothesisAnnotations),
		choice(),
		gives("polish", 0, "One.", pipeline.SetText),
		gives("tone", 0, "warm", pipeline.AddAnnotation),
	}
	for i := range inSequence[1:] {
		inSequence[i+1] = inSequence[i+1].After(inSequence[i].Name())
	}
	half := gives("half", 0, chat.Hypothesis{HumanAttributes: object(`{"half":1}`), BotAttributes: object(`{"persona":5}`)}, pipeline.UpdateAttributes).After("tone")
	p := testenv.Must(pipeline.New(append(inSequence, half), nil))
	r := testenv.Must(p.Call(t.Context(), pipeline.Request{User: "u", Text: "helo"}))
	testenv.Equal(t, []string{
		"hello", `{"reset":1}`, `"Ada"`, `{"disliked_skills":["a"],"likes":"tea"}`, `{"all":8,"length":5,"short":{}}`, "own",
		"One.", "one", "skill", `{"all":7,"length":3,"short":{},"tone":"warm"}`, `{"age":3}`, `{"profile":1}`, "bot_attributes.persona: expected an object, found a JSON number",
	}, []string{
		r.Message.Text, encoded(r.Message.Annotations), string(r.Message.Human.Profile["name"]), encoded(r.Message.Human.Attributes), encoded(r.Message.Hypotheses[1].Annotations), r.Message.Hypotheses[1].Skill,
		r.Answer.Text, r.Answer.OriginalText, r.Answer.Skill, encoded(r.Answer.Annotations), encoded(r.Answer.Bot.Persona), encoded(r.Answer.Bot.Attributes), r.Trace.Steps[len(inSequence)].Reason,
	})
	second := testenv.Must(p.Call(t.Context(), pipeline.Request{User: "u"}))
	testenv.Equal(t, "1", string(second.Message.Human.Attributes["stale"]))
	_, first, err := testenv.Must(p.Store().Dialog(t.Context(), r.DialogID, pipeline.All)).History[0].Decode()
	testenv.OK(t, err)
	testenv.Equal(t, "2", string(first.Annotations["previous"]))
}

func TestAHypothesisThatComesLateShiftsNoAnnotation(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := testenv.Must(pipeline.New([]pipeline.Service{
			skill("late", time.Second, 0.1), skill("early", 0, 1),
			gives("mark", time.Minute/4, []string{"seen"}, pipeline.AddHypothesisAnnotations).After("skills.early"), choice("skills", "mark"),
		}, nil))
		testenv.Equal(t, `{"mark":"seen"}`, encoded(testenv.Must(p.Call(t.Context(), pipeline.Request{User: "u"})).Answer.Annotations))
	})
}

// slowCommits is a store whose commits take a while, and then may fail.
type slowCommits struct {
	store.Memory
	err error
}

func (s *slowCommits) Update(ctx context.Context, r store.Request, change func(store.Snapshot) (*store.Change, error)) error {
	return s.Memory.Update(ctx, r, func(read store.Snapshot) (*store.Change, error) {
		c, err := change(read)
		time.Sleep(time.Minute)
		return c, errors.Join(err, s.err)
	})
}

func TestNoAnswerComesBeforeItsCommit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		kept := &slowCommits{}
		p := testenv.Must(pipeline.New([]pipeline.Service{skill("a", 0, 1), choice("skills")}, &pipeline.Options{Store: kept}))
		reply := testenv.Must(p.Call(t.Context(), pipeline.Request{User: "u"}))
		testenv.Equal(t, time.Minute, reply.Trace.Took) // and the time limit did not cancel it
		testenv.Equal(t, 1, testenv.Must(kept.Dialog(t.Context(), reply.DialogID, 0)).Turns)
		kept.err = errors.New("disk full")
		reply, err := p.Call(t.Context(), pipeline.Request{User: "u"})
		testenv.WantError(t, err, "disk full")
		testenv.Equal(t, nil, reply.Answer)
	})
}

func TestShutdownAnswersWhatItTook(t *testing.T) {
	defer goleak.VerifyNone(t)
	synctest.Test(t, func(t *testing.T) {
		p, answers := testenv.Must(pipeline.New([]pipeline.Service{skill("a", time.Second, 1), choice("skills")}, nil)), make(chan string, 3)
		for i := range 3 {
			go func() {
				answers <- testenv.Must(p.Call(t.Context(), pipeline.Request{User: "u", Text: fmt.Sprint(i)})).Message.Text
			}()
			synctest.Wait()
		}
		start := time.Now()
		testenv.OK(t, p.Shutdown(t.Context()))
		testenv.Equal(t, "3s 012", fmt.Sprint(time.Since(start), " ", <-answers+<-answers+<-answers))
	})
}

func fiveServices() *pipeline.Pipeline {
	words := connector.Func(func(_ context.Context, text string) ([]string, error) { return strings.Fields(text), nil })
	recall := connector.Func(func(_ context.Context, d *chat.Dialog) (chat.Hypothesis, error) {
		return chat.Hypothesis{Text: d.Message.Text, Confidence: 0.1 * float64(len(d.History))}, nil
	})
	return testenv.Must(pipeline.New([]pipeline.Service{
		pipeline.NewService("annotators.words", pipeline.LastText(), words, pipeline.AddAnnotation),
		pipeline.NewService("annotators.language", pipeline.LastText(), connector.PredefinedOutput[string]("en"), pipeline.AddAnnotation),
		pipeline.NewService("skills.recall", pipeline.Window(5), recall, pipeline.AddHypothesis).After("annotators"),
		pipeline.NewService("skills.hours", pipeline.Window(0), connector.PredefinedText("We open at nine.", nil), pipeline.AddHypothesis).After("annotators"),
		choice("skills"),
	}, nil))
}

// BenchmarkTurn times the ten turns of a dialog from the given one on.
func BenchmarkTurn(b *testing.B) {
	for _, first := range []int{10, 1000} {
		b.Run(fmt.Sprint(first), func(b *testing.B) {
			p, r := fiveServices(), pipeline.Request{User: "u", Text: "when do you open on Sundays"}
			var timed time.Duration
			for b.Loop() {
				testenv.OK(b, p.Store().DeleteUser(b.Context(), r.User))
				for range first - 1 {
					testenv.Must(p.Call(b.Context(), r))
				}
				start := time.Now()
				for range 10 {
					testenv.Must(p.Call(b.Context(), r))
				}
				timed += time.Since(start)
			}
			b.ReportMetric(float64(timed.Nanoseconds())/float64(10*b.N), "ns/op")
		})
	}
}
