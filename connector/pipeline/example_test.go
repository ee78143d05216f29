package pipeline_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"regexp"
	"strings"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/pipeline"
)

func Example() {
	echo := connector.Func(func(_ context.Context, text string) (chat.Hypothesis, error) {
		return chat.Hypothesis{Text: "You said: " + text, Confidence: 0.6}, nil
	})
	agent, err := pipeline.New([]pipeline.Service{
		pipeline.NewService("skills.echo", pipeline.LastText(), echo, pipeline.AddHypothesis),
		pipeline.NewService("choice", pipeline.Window(0), connector.ConfidenceSelector(), pipeline.AddAnswer).After("skills"),
		pipeline.Fallback(pipeline.LastChance, "Something went wrong."),
	}, nil)
	if err != nil {
		log.Fatal(err)
	}
	reply, err := agent.Call(context.Background(), pipeline.Request{User: "ada", Text: "hello"})
	fmt.Println(reply.Answer.Text, reply.Trace.Winner, err)
	// Output: You said: hello echo <nil>
}

// must keeps the examples short.
func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

// local makes a connector of a function that cannot fail.
func local[In, Out any](f func(In) Out) connector.Connector[In, Out] {
	return connector.Func(func(_ context.Context, in In) (Out, error) { return f(in), nil })
}

// An annotator notes the topic, and a selector lets only that skill run. The trace tells what happened.
func ExampleSelect() {
	topicOf := local(func(text string) string {
		if strings.Contains(text, "open") {
			return "hours"
		}
		return "chitchat"
	})
	topic := pipeline.Formatter[string]{Tasks: func(_ context.Context, d *chat.Dialog) ([]string, error) {
		noted, err := chat.Get[string](d.Message.Annotations, "topic")
		return []string{noted}, err
	}}
	skill := func(name, text string) pipeline.Service {
		return pipeline.NewService(name, pipeline.Window(0), connector.PredefinedText(text, nil), pipeline.AddHypothesis).After("router")
	}
	agent := must(pipeline.New([]pipeline.Service{
		pipeline.NewService("topic", pipeline.LastText(), topicOf, pipeline.AddAnnotation),
		pipeline.NewService("router", topic, local(func(t string) []string { return []string{t} }), pipeline.Select).Requiring("topic"),
		skill("skills.hours", "We open at nine."),
		skill("skills.chitchat", "Tell me more."),
		pipeline.NewService("choice", pipeline.Window(0), connector.ConfidenceSelector(), pipeline.AddAnswer).After("skills"),
		pipeline.Fallback(pipeline.Timeout, "That took too long."),
	}, nil))

	reply := must(agent.Call(context.Background(), pipeline.Request{User: "ada", Text: "When do you open?"}))
	fmt.Println(reply.Answer.Text)
	for _, step := range reply.Trace.Steps {
		if step.Status != pipeline.Done {
			fmt.Printf("%s was %s: %s\n", step.Service, step.Status, step.Reason)
		}
	}
	// Output:
	// We open at nine.
	// skills.chitchat was skipped: router did not select it
}

// A service scores each hypothesis, a selector of our own reads the scores, and a last service rewords the answer.
func ExampleEachHypothesis() {
	propose := local(func(string) []chat.Hypothesis {
		return []chat.Hypothesis{{Text: "we open our doors at nine."}, {Text: "at nine."}}
	})
	length := local(func(h chat.Hypothesis) int { return len(h.Text) })
	firstShort := connector.Func(func(_ context.Context, d *chat.Dialog) (chat.Hypothesis, error) {
		for _, h := range d.Message.Hypotheses {
			if length, err := chat.Get[int](h.Annotations, "length"); err == nil && length < 20 {
				return h, nil
			}
		}
		return chat.Hypothesis{}, errors.New("all are too long")
	})
	agent := must(pipeline.New([]pipeline.Service{
		pipeline.NewService("hours", pipeline.LastText(), propose, pipeline.AddHypotheses),
		pipeline.NewService("length", pipeline.EachHypothesis(), length, pipeline.AddHypothesisAnnotation).After("hours"),
		pipeline.NewService("choice", pipeline.Window(0), firstShort, pipeline.AddAnswer).After("length"),
		pipeline.NewService("shout", pipeline.LastText(), local(strings.ToUpper), pipeline.SetText).After("choice"),
	}, nil))
	fmt.Println(must(agent.Call(context.Background(), pipeline.Request{User: "ada", Text: "When do you open?"})).Answer.Text)
	// Output: AT NINE.
}

// An effect of your own reshapes a reply, and may join several changes. This one remembers a name with the user.
func ExampleEffect() {
	remember := func(name string) (pipeline.Change, error) {
		attributes, setErr := chat.Set(nil, "nickname", name)
		update, updateErr := pipeline.UpdateAttributes(chat.Hypothesis{HumanAttributes: attributes})
		answer, answerErr := pipeline.AddAnswer(chat.Hypothesis{Text: "Hello, " + name + ".", Confidence: 1})
		return update.And(answer), errors.Join(setErr, updateErr, answerErr)
	}
	name := pipeline.Format(0, func(d *chat.Dialog) string { return strings.TrimPrefix(d.LastText(), "Call me ") })
	agent := must(pipeline.New([]pipeline.Service{pipeline.NewService("greeter", name, local(strings.TrimSpace), remember)}, nil))

	ctx := context.Background()
	reply := must(agent.Call(ctx, pipeline.Request{User: "u1", Text: "Call me Ada"}))
	stored := must(agent.Store().Dialog(ctx, reply.DialogID, pipeline.All))
	fmt.Println(reply.Answer.Text, must(chat.Get[string](stored.Human.Attributes, "nickname")))
	// Output: Hello, Ada. Ada
}

// These effects are DeepPavlov's rarer state manager methods, for a pipeline that is ported to Go.
func ExampleAddPreviousAnnotation() {
	words := local(strings.Fields)
	sorry := connector.PredefinedText("Sorry.", nil)
	agent := must(pipeline.New([]pipeline.Service{
		pipeline.NewService("reset", pipeline.LastText(), words, pipeline.AddAnnotationAndResetHuman),
		pipeline.NewService("reaction", pipeline.LastText(), words, pipeline.AddPreviousAnnotation),
		pipeline.NewService("log", pipeline.LastText(), words, pipeline.Ignore),
		pipeline.NewService("batch", pipeline.LastText(), words, pipeline.AddHypothesisAnnotations),
		pipeline.NewService("failure", pipeline.LastText(), local(strings.ToUpper), pipeline.AddFailure).After("reaction"),
		pipeline.NewService("last", pipeline.Window(0), sorry, pipeline.AddLastChance).As(pipeline.LastChance),
		pipeline.NewService("late", pipeline.Window(0), sorry, pipeline.OverwriteLastChance).As(pipeline.Timeout),
	}, nil))

	ctx := context.Background()
	must(agent.Call(ctx, pipeline.Request{User: "ada", Text: "hello"}))
	reply := must(agent.Call(ctx, pipeline.Request{User: "ada", Text: "too loud"}))
	_, first, err := must(agent.Store().Dialog(ctx, reply.DialogID, pipeline.All)).History[0].Decode()
	fmt.Println(first.Text, string(first.Annotations["reaction"]), err)
	// Output: HELLO ["too","loud"] <nil>
}

// The turn is stored with a cautious answer before the payment runs, and the payment's answer then replaces it.
func ExampleService_AfterCommit() {
	cautious := connector.PredefinedText("I have asked for the payment, and do not know yet whether it was made.", nil)
	pay := local(func(*chat.Dialog) chat.Hypothesis { return chat.Hypothesis{Text: "It is paid.", Confidence: 1} })
	agent := must(pipeline.New([]pipeline.Service{
		pipeline.NewService("announce", pipeline.Window(0), cautious, pipeline.AddAnswer),
		pipeline.NewService("pay", pipeline.Window(0), pay, pipeline.AddAnswer).After("announce").AfterCommit(),
	}, nil))
	reply := must(agent.Call(context.Background(), pipeline.Request{User: "ada", Text: "Pay my bill."}))
	fmt.Println(reply.Answer.Text, reply.Answer.Pending)
	// Output: It is paid. []
}

func ExampleService_Redacting() {
	pin := regexp.MustCompile(`\d{4}`)
	redact := func(_ context.Context, d *chat.Dialog) (*pipeline.Redaction, error) {
		if !pin.MatchString(d.Message.Text) {
			return nil, nil
		}
		return &pipeline.Redaction{Text: pin.ReplaceAllString(d.Message.Text, "***"), Attributes: d.Message.Attributes}, nil
	}
	check := local(func(text string) chat.Hypothesis {
		return chat.Hypothesis{Text: fmt.Sprint("Signed in: ", pin.FindString(text) == "4711")}
	})
	signIn := pipeline.NewService("sign_in", pipeline.LastText(), check, pipeline.AddAnswer).Redacting(redact)
	agent := must(pipeline.New([]pipeline.Service{signIn}, nil))

	reply := must(agent.Call(context.Background(), pipeline.Request{User: "ada", Text: "My PIN is 4711."}))
	fmt.Println(reply.Message.Text) // as it is stored
	fmt.Println(reply.Answer.Text)
	// Output:
	// My PIN is ***.
	// Signed in: true
}

// Use errors.Is to tell what to do about an error.
func ExamplePipeline_Call() {
	agent := must(pipeline.New([]pipeline.Service{pipeline.Fallback(pipeline.LastChance, "Hello.")}, nil))
	ctx := context.Background()
	send := func(r pipeline.Request) {
		switch reply, err := agent.Call(ctx, r); {
		case err == nil:
			fmt.Println(reply.Answer.Text, "Repeat:", reply.Repeat)
		case errors.Is(err, pipeline.ErrInvalid), errors.Is(err, pipeline.ErrKeyReused):
			fmt.Println("mend the request:", err)
		case errors.Is(err, pipeline.ErrUserBusy), errors.Is(err, pipeline.ErrOverloaded), errors.Is(err, pipeline.ErrShutDown):
			fmt.Println("send it later:", err)
		default: // ErrNoAnswer, or an error of the store
			fmt.Println("retry with the same key:", err)
		}
	}
	send(pipeline.Request{User: "ada", Text: "hi", Key: "message-1"})
	send(pipeline.Request{User: "ada", Text: "hi", Key: "message-1"})
	send(pipeline.Request{User: "ada", Text: "bye", Key: "message-1"})
	if err := agent.Shutdown(ctx); err != nil {
		log.Fatal(err)
	}
	send(pipeline.Request{User: "ada", Text: "bye", Key: "message-2"})
	// Output:
	// Hello. Repeat: false
	// Hello. Repeat: true
	// mend the request: the idempotency key was used before, with another text
	// send it later: the agent is shutting down
}

func ExamplePipeline_Rate() {
	agent := must(pipeline.New([]pipeline.Service{pipeline.Fallback(pipeline.LastChance, "Hello.")}, nil))
	ctx := context.Background()
	reply := must(agent.Call(ctx, pipeline.Request{User: "ada", Text: "hi"}))
	fmt.Println(agent.Rate(ctx, pipeline.Rating{User: "ada", AnswerID: reply.Answer.ID, Value: json.RawMessage("5")}))
	fmt.Println(agent.Rate(ctx, pipeline.Rating{User: "bo", DialogID: reply.DialogID, Value: json.RawMessage("1")}))
	// Output:
	// <nil>
	// no such dialog
}

// A health check of your own can ask for these.
func ExamplePipeline_Load() {
	agent := must(pipeline.New([]pipeline.Service{pipeline.Fallback(pipeline.LastChance, "Hello.")}, nil))
	fmt.Println("turns under way:", agent.Load().Running["agent"])
	fmt.Println("trouble:", agent.Ping(context.Background()))
	// Output:
	// turns under way: 0
	// trouble: <nil>
}
