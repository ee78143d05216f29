package connector_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

var errDown = errors.New("down")

// failing gives the errors in turn, and then the number of the call.
func failing(errs ...error) connector.Connector[int, int] {
	calls := 0
	return connector.Func(func(context.Context, int) (int, error) {
		if calls++; calls <= len(errs) {
			return 0, errs[calls-1]
		}
		return calls, nil
	})
}

func TestTimeoutRecoverAndFallback(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		deaf := connector.Func(func(context.Context, int) (int, error) { time.Sleep(time.Minute); panic("late") })
		start := time.Now()
		_, err := connector.WithFallback(connector.WithTimeout(deaf, time.Second), failing(errDown)).Call(t.Context(), 0)
		testenv.Equal(t, time.Second, time.Since(start))
		testenv.Equal(t, true, errors.Is(err, context.DeadlineExceeded) && errors.Is(err, errDown))
		testenv.Equal(t, 1, testenv.Must(connector.WithFallback(connector.WithRecover(deaf), failing()).Call(t.Context(), 0)))
	})
}

func TestRetry(t *testing.T) {
	busy := func(after time.Duration) error { return &connector.StatusError{Code: 429, RetryAfter: after} }
	for name, c := range map[string]struct {
		errs        []error
		want        int
		least, most time.Duration
	}{
		"backs off":             {[]error{errDown, errDown}, 3, 75 * time.Millisecond, 150 * time.Millisecond},
		"gives up":              {[]error{errDown, errDown, errDown}, 0, 75 * time.Millisecond, 150 * time.Millisecond},
		"heeds Retry-After":     {[]error{busy(2 * time.Second)}, 2, 2 * time.Second, 2 * time.Second},
		"not past the deadline": {[]error{busy(4 * time.Second)}, 0, 0, 0},
		"not a bad request":     {[]error{&connector.StatusError{Code: 400}}, 0, 0, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), 3*time.Second)
			defer cancel()
			start := time.Now()
			got, err := connector.WithRetry(failing(c.errs...), nil).Call(ctx, 0)
			if took := time.Since(start); got != c.want || (err == nil) != (got > 0) || took < c.least || took > c.most {
				t.Errorf("%s: %d, %v after %v", name, got, err, took)
			}
		})
	}
}

func TestBreaker(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := connector.WithBreaker(failing(errDown, nil, errDown, errDown, errDown), &connector.BreakerOptions{Failures: 2, Rest: 3 * time.Second})
		var got string
		for range 11 {
			_, err := c.Call(t.Context(), 0)
			got += map[error]string{nil: ".", errDown: "x", connector.ErrBreakerOpen: "-"}[err]
			time.Sleep(time.Second)
		}
		testenv.Equal(t, "x.xx--x--..", got)
	})
}

// A recorder is a replica that takes a second, and negates.
type recorder struct {
	batches [][]int
	err     error
}

func (r *recorder) Call(_ context.Context, ins []int) (outs []int, _ error) {
	r.batches = append(r.batches, ins)
	time.Sleep(time.Second)
	for _, in := range ins {
		outs = append(outs, -in)
	}
	return outs, r.err
}

// callInOrder makes overlapping calls with 0 to count-1, of which the impatient one soon leaves.
func callInOrder(ctx context.Context, c connector.Connector[int, int], count, impatient int) []error {
	errs := make([]error, count)
	var calls sync.WaitGroup
	for i := range count {
		calls.Go(func() {
			ctx, cancel := context.WithTimeout(ctx, map[bool]time.Duration{true: time.Millisecond, false: time.Hour}[i == impatient])
			defer cancel()
			out, err := c.Call(ctx, i)
			if errs[i] = err; err == nil && out != -i {
				panic(fmt.Sprint(i, " got ", out))
			}
		})
		synctest.Wait()
	}
	calls.Wait()
	return errs
}

func TestBatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := &recorder{}
		errs := callInOrder(t.Context(), connector.Batch(&connector.BatchOptions{MaxSize: 3, MaxQueue: 5}, r), 7, 2)
		testenv.Equal(t, [][]int{{0}, {1, 3, 4}, {5}}, r.batches)
		testenv.Equal(t, true, errors.Is(errs[2], context.DeadlineExceeded) && errors.Is(errs[6], connector.ErrQueueFull))

		r, start := &recorder{}, time.Now()
		callInOrder(t.Context(), connector.Batch(&connector.BatchOptions{MaxSize: 3, Wait: time.Minute}, r), 4, -1)
		testenv.Equal(t, [][]int{{0, 1, 2}, {3}}, r.batches)
		testenv.Equal(t, time.Minute+time.Second, time.Since(start))
	})
}

func TestBatchPrefersHealthyReplicas(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sick, well := &recorder{err: errDown}, &recorder{}
		c := connector.Batch(&connector.BatchOptions{MaxSize: 1, Rest: time.Minute}, sick, well)
		testenv.Equal(t, "[down <nil> <nil> <nil> <nil>]", fmt.Sprint(callInOrder(t.Context(), c, 5, -1)))
		time.Sleep(time.Minute)
		sick.err = nil
		callInOrder(t.Context(), c, 2, -1)
		testenv.Equal(t, 2, len(sick.batches))
	})
}

func TestEveryCallerGetsItsOwnResult(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		opts := &connector.BatchOptions{MaxSize: rapid.IntRange(1, 5).Draw(rt, "size"), Wait: time.Duration(rapid.IntRange(0, 2).Draw(rt, "wait")) * time.Second}
		count, bad := rapid.IntRange(1, 20).Draw(rt, "count"), rapid.IntRange(0, 20).Draw(rt, "bad")
		replica := connector.Each(connector.Func(func(_ context.Context, in int) (int, error) {
			if time.Sleep(time.Duration(in%3) * time.Second); in == bad {
				panic("bad")
			}
			return -in, nil
		}))
		var errs []error
		synctest.Test(t, func(t *testing.T) {
			errs = callInOrder(t.Context(), connector.Batch(opts, replica, replica), count, -1)
		})
		for i, err := range errs {
			testenv.Equal(rt, i == bad, err != nil)
		}
	})
}

func ExampleWithRetry() {
	flaky := failing(errors.New("connection refused"))
	steady := connector.WithRetry(connector.WithTimeout(flaky, time.Second), nil)
	fmt.Println(steady.Call(context.Background(), 0))
	// Output: 2 <nil>
}
