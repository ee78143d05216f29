package connector

import (
	"context"
	"errors"

	"github.com/dialogkit/dialogkit/connector/chat"
)

// A Connector answers calls. Calls may overlap. Call leaves its input as it was, and returns soon
// after ctx ends. Neither side changes the output afterwards, so a connector may share it between calls.
type Connector[In, Out any] interface {
	Call(ctx context.Context, in In) (Out, error)
}

type function[In, Out any] func(context.Context, In) (Out, error)

func (f function[In, Out]) Call(ctx context.Context, in In) (out Out, err error) {
	if ctx.Err() != nil {
		return out, context.Cause(ctx)
	}
	return f(ctx, in)
}

// Func returns f as a connector. It is not called once ctx has ended.
func Func[In, Out any](f func(context.Context, In) (Out, error)) Connector[In, Out] {
	return function[In, Out](f)
}

// ConfidenceSelector returns the response selector that chooses the most confident hypothesis. It
// fails if there is none, or if one has no confidence.
func ConfidenceSelector() Connector[*chat.Dialog, chat.Hypothesis] {
	return Func(func(_ context.Context, d *chat.Dialog) (chat.Hypothesis, error) {
		if d == nil || d.Message == nil {
			return chat.Hypothesis{}, errors.New("the dialog has no message to answer")
		}
		return chat.MostConfident(d.Message.Hypotheses)
	})
}

// PredefinedText returns a connector that always proposes the same answer.
func PredefinedText(text string, annotations chat.Object) Connector[*chat.Dialog, chat.Hypothesis] {
	return PredefinedOutput[*chat.Dialog](chat.Hypothesis{Text: text, Annotations: annotations})
}

// PredefinedOutput returns a connector that always gives out.
func PredefinedOutput[In, Out any](out Out) Connector[In, Out] {
	return Func(func(context.Context, In) (Out, error) { return out, nil })
}
