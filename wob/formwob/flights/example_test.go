package flights_test

import (
	"context"
	"fmt"
	"log"
	"net/http/httptest"

	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/formwob"
	"github.com/dialogkit/dialogkit/wob/formwob/flights"
)

func ExampleTasks() {
	tasks, err := flights.Tasks("http://127.0.0.1:8080")
	if err != nil {
		log.Fatal(err)
	}
	for _, task := range tasks {
		fmt.Println(task.Name, task.Submit)
	}
	// Output:
	// plain POST /plain/book
	// autocomplete POST /autocomplete/api/bookings
	// calendar GET /calendar/search
	// steps POST /steps/confirm
}

// This needs a browser, so go test only compiles it.
func ExampleSolver() {
	ctx, server := context.Background(), httptest.NewServer(flights.Handler())
	defer server.Close()
	tasks, _ := flights.Tasks(server.URL)
	env, err := formwob.New(ctx, tasks[0], &formwob.Options{Split: formwob.Test})
	if err != nil {
		log.Print(err)
		return
	}
	defer func() { _ = env.Close() }()
	fmt.Println(wob.Play(ctx, env, flights.Solver(), 42))
}
