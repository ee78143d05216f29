package har_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/dialogkit/dialogkit/wob/har"
)

func Example() {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, "3 kinds of "+r.FormValue("q"))
	}))
	get := func(transport http.RoundTripper, query string) {
		request, _ := http.NewRequestWithContext(context.Background(), http.MethodGet, server.URL+"/search?"+query, nil)
		response, err := transport.RoundTrip(request)
		if err != nil {
			fmt.Println(strings.ReplaceAll(err.Error(), server.URL, ""))
			return
		}
		defer func() { _ = response.Body.Close() }()
		body, _ := io.ReadAll(response.Body)
		fmt.Println(string(body))
	}

	recorder := &har.Recorder{Next: http.DefaultTransport}
	get(recorder, "q=tea&page=1")
	server.Close()

	player, err := har.NewPlayer(&har.Archive{Entries: har.Redact(recorder.Entries())}, har.Rules{Ignore: []string{"utm_*"}})
	if err != nil {
		log.Fatal(err)
	}
	get(player, "page=1&q=tea&utm_source=mail")
	get(player, "q=tea&page=2")
	// Output:
	// 3 kinds of tea
	// 3 kinds of tea
	// GET /search?q=tea&page=2 was not recorded; the nearest is GET /search?q=tea&page=1, which differs in page
}
