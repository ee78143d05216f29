package httpapi_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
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

// Within an application, its own sign-in says who the user is, and nobody can speak for another.
func ExampleOptions() {
	agent, err := pipeline.New([]pipeline.Service{pipeline.Fallback(pipeline.LastChance, "Hello.")}, nil)
	if err != nil {
		log.Fatal(err)
	}
	sessions := map[string]string{"session-1": "ada", "session-2": "banned"}
	api := httpapi.New(agent, &httpapi.Options{
		User: func(r *http.Request) (string, error) {
			user := sessions[r.Header.Get("X-Session")]
			if user == "banned" {
				return "", httpapi.ErrForbidden
			}
			return user, nil
		},
		Operator: httpapi.Token("s3cret"), // or httpapi.Anyone, on a port that only you can reach
	})
	post := func(session, body string) int {
		r := httptest.NewRequestWithContext(context.Background(), "POST", "/", strings.NewReader(body))
		r.Header = http.Header{"Content-Type": {"application/json"}, "X-Session": {session}}
		w := httptest.NewRecorder()
		api.ServeHTTP(w, r)
		return w.Code
	}
	fmt.Println("signed in:", post("session-1", `{"payload": "hi"}`))
	fmt.Println("as another:", post("session-1", `{"user_id": "bo", "payload": "hi"}`))
	fmt.Println("banned:", post("session-2", `{"payload": "hi"}`))
	fmt.Println("signed out:", post("", `{"payload": "hi"}`))
	// Output:
	// signed in: 200
	// as another: 403
	// banned: 403
	// signed out: 401
}
