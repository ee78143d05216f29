package main

import (
	"context"
	"strings"

	"github.com/dialogkit/dialogkit/connector/chat"
)

// hours is a Connector that is sure of its answer only if it was asked for.
type hours struct{}

const opening = "We open at eight."

func (hours) Call(ctx context.Context, text string) (chat.Hypothesis, error) {
	h := chat.Hypothesis{Text: opening}
	if strings.Contains(text, "open") {
		h.Confidence = 1
	}
	return h, ctx.Err()
}
