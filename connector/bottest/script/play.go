package script

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/dialog/explain"
)

// A Report says how some conversations went.
type Report struct {
	Played   int       `json:"played"`
	Failures []Failure `json:"failures"`
	// Unreached has, by the domain that the conversations name, the steps that none of them came to.
	Unreached map[string][]string `json:"unreached"`
}

// A Failure is the first expectation of a conversation that did not hold. The rest of that conversation is not played.
type Failure struct {
	File     string `json:"file,omitempty"`
	Line     int    `json:"line"`
	Title    string `json:"title"`
	Text     string `json:"text"` // the user's
	Expected string `json:"expected"`
	Got      string `json:"got"`
	Reply    string `json:"reply"`
	// Fault is the error of a database, a call or a handler, for which the reply apologises.
	Fault string       `json:"fault,omitempty"`
	Why   explain.Turn `json:"why"`
}

func place(file string, line int) string { return fmt.Sprintf("%s:%d", cmp.Or(file, "line"), line) }

func (f Failure) String() string {
	text := fmt.Sprintf("%s: %s\n  user:     %s\n  expected: %s\n  got:      %s\n  reply:    %s\n",
		place(f.File, f.Line), f.Title, f.Text, f.Expected, f.Got, f.Reply)
	if f.Fault != "" {
		text += "  fault:    " + f.Fault + "\n"
	}
	for line := range strings.Lines(f.Why.String()) {
		text += "    " + line
	}
	return text
}

// String lists the steps that were not reached only if all passed, since a failure cuts its conversation short.
func (r Report) String() string {
	var text strings.Builder
	for _, f := range r.Failures {
		fmt.Fprintln(&text, f)
	}
	if len(r.Failures) == 0 {
		text.WriteString(r.describeUnreached())
	}
	fmt.Fprintf(&text, "%d of %d conversations passed.\n", r.Played-len(r.Failures), r.Played)
	return text.String()
}

func (r Report) describeUnreached() string {
	var text strings.Builder
	for _, domain := range slices.Sorted(maps.Keys(r.Unreached)) {
		fmt.Fprintf(&text, "No conversation reaches these steps of %s:\n  %s\n", domain, strings.Join(r.Unreached[domain], "\n  "))
	}
	return text.String()
}

// Play has each conversation with a bot of its own. Its error is for one that cannot be played, such as one that
// names a slot which its domain lacks.
func Play(ctx context.Context, setup Setup, conversations []Conversation) (Report, error) {
	var r run
	for _, c := range conversations {
		if _, err := r.play(ctx, setup, c); err != nil {
			return Report{}, err
		}
	}
	return r.report(), nil
}

// Test plays each conversation of a file or a folder as a subtest, and logs the steps that none reaches.
func Test(t *testing.T, path string, setup Setup) Report {
	t.Helper()
	conversations, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	var r run
	for _, c := range conversations {
		t.Run(c.Title, func(t *testing.T) {
			t.Helper()
			switch failure, err := r.play(t.Context(), setup, c); {
			case err != nil:
				t.Error(err)
			case failure != nil:
				t.Error("\n" + failure.String())
			}
		})
	}
	report := r.report()
	if len(report.Unreached) > 0 && !t.Failed() {
		t.Log("\n" + report.describeUnreached())
	}
	return report
}

// A run adds up conversations.
type run struct {
	played   int
	failures []Failure
	steps    map[string][]string // by domain
	reached  map[[2]string]bool  // a domain and a step
}

func (r *run) play(ctx context.Context, setup Setup, c Conversation) (*Failure, error) {
	if r.played++; r.steps == nil {
		r.steps, r.reached = map[string][]string{}, map[[2]string]bool{}
	}
	p := newPlayer(setup, c)
	for _, l := range c.lines {
		var failure *Failure
		var err error
		if l.turn != nil {
			failure, err = r.take(ctx, p, l.turn)
		} else {
			err = p.follow(ctx, l.directive)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", place(c.File, l.number), err)
		}
		if failure != nil {
			failure.File, failure.Line, failure.Title, failure.Text = c.File, l.number, c.Title, l.turn.text
			r.failures = append(r.failures, *failure)
			return failure, nil
		}
	}
	return nil, nil
}

func (r *run) take(ctx context.Context, p *player, t *turn) (*Failure, error) {
	if err := p.makeBot(ctx); err != nil {
		return nil, err
	}
	domain, request := p.conversation.Domain, p.request(t.text)
	r.steps[domain] = p.bot.Steps()
	if t.pressed {
		choice, found := choiceNamed(p.last, t.text)
		if !found {
			return &Failure{Expected: "choice:" + t.text, Got: listed("choice:", choiceTexts(p.last), "no choices"), Reply: p.last.Text}, nil
		}
		request.Text, request.Actions = choice.Text, choice.Actions
	}
	o, err := p.send(ctx, request)
	if err != nil {
		return nil, err
	}
	for _, step := range o.why.Steps {
		r.reached[[2]string{domain, step.Name}] = true
	}
	expected, got, err := t.judge(o)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", expected, err)
	case expected == "":
		return nil, nil
	}
	failure := &Failure{Expected: expected, Got: got, Reply: o.reply.Text, Why: o.why}
	if o.reply.Fault != nil {
		failure.Fault = o.reply.Fault.Error()
	}
	return failure, nil
}

func (r *run) report() Report {
	report := Report{Played: r.played, Failures: append([]Failure{}, r.failures...), Unreached: map[string][]string{}}
	for domain, steps := range r.steps {
		for _, step := range steps {
			if !r.reached[[2]string{domain, step}] {
				report.Unreached[domain] = append(report.Unreached[domain], step)
			}
		}
	}
	return report
}
