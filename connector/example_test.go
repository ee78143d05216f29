package connector_test

import (
	"context"
	"fmt"
	"log"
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
	remote = connector.WithRetry(connector.WithTimeout(remote, 5*time.Second), nil)
	fmt.Println(remote.Call(context.Background(), sample{[]string{"two seats, please"}}))
	// Output: 3 <nil>
}
