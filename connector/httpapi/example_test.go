package httpapi_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http/httptest"
	"strings"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/httpapi"
	"github.com/dialogkit/dialogkit/connector/pipeline"
)

func Example() {
	hours := pipeline.NewService("hours", pipeline.Window(0), connector.PredefinedText("We open at eight.", nil), pipeline.AddAnswer)
	agent, err := pipeline.New([]pipeline.Service{hours}, nil)
	if err != nil {
		log.Fatal(err)
	}
	// Whoever has the token may speak for any user.
	api := httpapi.New(agent, &httpapi.Options{Authorize: httpapi.Token("s3cret")}) // for http.ListenAndServe

	r := httptest.NewRequestWithContext(context.Background(), "POST", "/", strings.NewReader(`{"user_id": "ada", "payload": "When do you open?"}`))
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("Authorization", "Bearer s3cret")
	w := httptest.NewRecorder()
	api.ServeHTTP(w, r)
	var reply struct{ Response string }
	if err := json.NewDecoder(w.Body).Decode(&reply); err != nil {
		log.Fatal(err)
	}
	fmt.Println(w.Code, reply.Response)
	// Output: 200 We open at eight.
}
