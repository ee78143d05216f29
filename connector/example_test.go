package connector_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/connector"
)

func Example() {
	type sample struct {
		Sentences []string `json:"sentences"`
	}
	count := connector.Func(func(_ context.Context, s sample) (int, error) {
		return len(strings.Fields(strings.Join(s.Sentences, " "))), nil
	})
	server := httptest.NewServer(connector.Handler(count, nil))

	remote, err := connector.HTTP[sample, int](server.URL, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer server.Close()
	remote = connector.WithRetry(connector.WithTimeout(remote, 5*time.Second), &connector.RetryOptions{Attempts: 2})
	fmt.Println(remote.Call(context.Background(), sample{[]string{"two seats, please"}}))
	// Output: 3 <nil>
}

func ExamplePost() {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, r.Header.Get("X-Api-Key")+" has expired", http.StatusUnauthorized)
	}))
	opts := &connector.HTTPOptions{Client: connector.NewHTTPClient(), Header: http.Header{"X-Api-Key": {"key-1"}}}
	translate, err := connector.Post[string, string](server.URL, opts)
	if err != nil {
		log.Fatal(err)
	}
	defer server.Close()
	_, err = translate.Call(context.Background(), "two seats, please")
	if status, ok := errors.AsType[*connector.StatusError](err); ok {
		fmt.Println(status.Code, status.Body)
	}
	// Output: 401 key-1 has expired
}

// After two failures in a row the breaker opens, and the fallback answers without a call to the service.
func ExampleWithBreaker() {
	service := connector.Func(func(_ context.Context, text string) (string, error) {
		fmt.Println("the service is asked:", text)
		return "", errors.New("it is down")
	})
	guarded := connector.WithBreaker(service, &connector.BreakerOptions{Failures: 2, Rest: time.Minute})
	safe := connector.WithFallback(guarded, connector.PredefinedOutput[string]("Please try later."))
	for _, text := range []string{"one", "two", "three"} {
		fmt.Println(safe.Call(context.Background(), text))
	}
	_, err := guarded.Call(context.Background(), "four")
	fmt.Println(errors.Is(err, connector.ErrBreakerOpen))
	// Output:
	// the service is asked: one
	// Please try later. <nil>
	// the service is asked: two
	// Please try later. <nil>
	// Please try later. <nil>
	// true
}

func ExampleWithRecover() {
	careless := connector.Func(func(context.Context, string) (int, error) { panic("no model is loaded") })
	_, err := connector.WithRecover(careless).Call(context.Background(), "hello")
	if panicked, ok := errors.AsType[*connector.PanicError](err); ok {
		fmt.Println(panicked.Value)
	}
	// Output: no model is loaded
}

// Three callers share one batch, and the empty text fails only its own call.
func ExampleBatch() {
	model := connector.Func(func(_ context.Context, texts []string) ([]int, error) {
		fmt.Println("a batch of", len(texts))
		counts, errs := make([]int, len(texts)), make(connector.ItemErrors, len(texts))
		for i, text := range texts {
			counts[i] = len(strings.Fields(text))
			if text == "" {
				errs[i] = errors.New("the text is empty")
			}
		}
		return counts, errs
	})
	// A call past MaxQueue would fail with ErrQueueFull.
	count := connector.Batch(&connector.BatchOptions{MaxSize: 3, Wait: time.Minute, MaxQueue: 100}, model)

	// Each calls a connector for all of its inputs at once.
	fmt.Println(connector.Each(count).Call(context.Background(), []string{"two seats", "", "please"}))
	// Output:
	// a batch of 3
	// [2 0 1] the text is empty
}

func ExampleHTTPBatch() {
	type sample struct {
		Sentences []string `json:"sentences"`
	}
	shout := connector.Func(func(_ context.Context, s sample) (string, error) { return strings.ToUpper(s.Sentences[0]), nil })
	server := httptest.NewServer(connector.Handler(shout, &connector.HandlerOptions{MaxSamples: 64}))

	replica, err := connector.HTTPBatch[sample, string](server.URL, nil) // give it to Batch, with any others
	if err != nil {
		log.Fatal(err)
	}
	defer server.Close()
	// This is one request: {"sentences": ["yes", "no"]}.
	fmt.Println(replica.Call(context.Background(), []sample{{[]string{"yes"}}, {[]string{"no"}}}))
	// Output: [YES NO] <nil>
}
