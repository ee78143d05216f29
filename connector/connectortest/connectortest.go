// Package connectortest checks that a connector keeps the rules of [connector.Connector].
//
// Call [Check] in a test, with a few inputs and their right outputs. It checks that the connector gives
// those outputs without a panic, also when calls overlap, that it changes neither its inputs nor its earlier outputs,
// and that a cancelled call returns soon and harms no later one. Its error names the [Rule] that was broken.
package connectortest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/guard"
)

// A Rule is something that every connector must do. Its text says what.
type Rule string

const (
	ruleNoPanic      Rule = "a connector does not panic"
	ruleAnswers      Rule = "Call gives the expected output, in time"
	ruleLeavesInput  Rule = "Call leaves its input as it was"
	ruleLeavesOutput Rule = "a later call does not change an earlier output"
	ruleConcurrent   Rule = "calls may overlap, and each gets its own output"
	ruleCancels      Rule = "Call returns soon after its context ends, with the right output or the context's error"
	ruleRecovers     Rule = "a cancelled call does not harm later ones"
)

// A Violation is a rule that a connector broke. Find it in [Check]'s error with [errors.As].
type Violation struct {
	Rule   Rule
	Case   int
	Detail string
}

func (v *Violation) Error() string {
	return fmt.Sprintf("broken rule: %s: case %d: %s", v.Rule, v.Case, v.Detail)
}

// A Case is an input with its right output. Both are compared as JSON.
type Case[In, Out any] struct {
	In   In
	Want Out
}

// Options are the settings of [Check]. Nil or zero means the default.
type Options struct {
	Timeout     time.Duration // of a call; 5 s
	CancelGrace time.Duration // how long a cancelled call may take to return; 1 s
}

// Check calls c with each case, alone, at once and cancelled, and returns the first violation. Give it
// cases with different outputs, and a slow one if there is any. Run it under the race detector.
func Check[In, Out any](ctx context.Context, c connector.Connector[In, Out], cases []Case[In, Out], opts *Options) error {
	if len(cases) < 2 {
		return errors.New("it takes at least two cases to see outputs being mixed up")
	}
	o := cmp.Or(opts, &Options{})
	k := checker[In, Out]{c, cases, cmp.Or(o.Timeout, 5*time.Second), cmp.Or(o.CancelGrace, time.Second)}
	for _, step := range []func(context.Context) error{k.alone, k.together, k.cancelled} {
		if err := step(ctx); err != nil {
			return cmp.Or(ctx.Err(), err)
		}
	}
	return nil
}

type checker[In, Out any] struct {
	c              connector.Connector[In, Out]
	cases          []Case[In, Out]
	timeout, grace time.Duration
}

func show[T any](v T) []byte {
	text, err := textio.Marshal(v)
	if err != nil {
		return fmt.Appendf(nil, "%+v", v)
	}
	return text
}

var errLate = errors.New("it did not return in time")

func (k checker[In, Out]) call(ctx context.Context, i int, patience time.Duration) (Out, error) {
	waiting, cancel := context.WithTimeoutCause(context.WithoutCancel(ctx), patience, errLate)
	defer cancel()
	ctx, abandon := context.WithCancel(ctx)
	defer abandon()
	return guard.Wait(waiting, func() (Out, error) { return k.c.Call(ctx, k.cases[i].In) })
}

func (k checker[In, Out]) judge(rule Rule, i int, out Out, err error) error {
	if _, ok := errors.AsType[*guard.Panic](err); ok {
		rule = ruleNoPanic
	}
	if err != nil {
		return &Violation{rule, i, err.Error()}
	}
	if got, want := show(out), show(k.cases[i].Want); !bytes.Equal(got, want) {
		return &Violation{rule, i, fmt.Sprintf("got %.200s, want %.200s", got, want)}
	}
	return nil
}

func (k checker[In, Out]) expect(ctx context.Context, rule Rule, i int) (Out, error) {
	out, err := k.call(ctx, i, k.timeout)
	return out, k.judge(rule, i, out, err)
}

func (k checker[In, Out]) alone(ctx context.Context) (err error) {
	outs := make([]Out, len(k.cases))
	for i, c := range k.cases {
		before := show(c.In)
		if outs[i], err = k.expect(ctx, ruleAnswers, i); err != nil {
			return err
		}
		if after := show(c.In); !bytes.Equal(before, after) {
			return &Violation{ruleLeavesInput, i, fmt.Sprintf("%.200s became %.200s", before, after)}
		}
	}
	for i, out := range outs {
		err = cmp.Or(err, k.judge(ruleLeavesOutput, i, out, nil))
	}
	return err
}

func (k checker[In, Out]) together(ctx context.Context) error {
	errs := make([]error, max(32, 2*len(k.cases)))
	var calls sync.WaitGroup
	for n := range errs {
		calls.Go(func() { _, errs[n] = k.expect(ctx, ruleConcurrent, n%len(k.cases)) })
	}
	calls.Wait()
	return cmp.Or(errs...)
}

func (k checker[In, Out]) cancelled(ctx context.Context) error {
	for i := range k.cases {
		for _, delay := range []time.Duration{0, time.Millisecond} {
			brief, cancel := context.WithTimeout(ctx, delay)
			out, err := k.call(brief, i, delay+k.grace)
			if cancel(); !errors.Is(err, context.DeadlineExceeded) {
				if err := k.judge(ruleCancels, i, out, err); err != nil {
					return err
				}
			}
			if _, err := k.expect(ctx, ruleRecovers, (i+1)%len(k.cases)); err != nil {
				return err
			}
		}
	}
	return nil
}
