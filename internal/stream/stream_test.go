package stream_test

import (
	"context"
	"errors"
	"testing"

	"go.uber.org/goleak"
	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/stream"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

func TestMapKeepsOrderUpToTheFirstError(t *testing.T) {
	defer goleak.VerifyNone(t)
	errNegative := errors.New("negative")
	double := func(_ context.Context, n int) (int, error) {
		if n < 0 {
			return 0, errNegative
		}
		return 2 * n, nil
	}
	rapid.Check(t, func(t *rapid.T) {
		in := rapid.SliceOf(rapid.IntRange(-1, 50)).Draw(t, "in")
		var want, got []int
		for _, n := range in {
			if want = append(want, max(2*n, -1)); n < 0 {
				break
			}
		}
		for n, err := range stream.Map(t.Context(), stream.Items(in), rapid.IntRange(0, 4).Draw(t, "workers"), double) {
			if errors.Is(err, errNegative) {
				n = -1
			}
			got = append(got, n)
		}
		testenv.Equal(t, want, got)
	})
}
