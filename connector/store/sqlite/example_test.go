package sqlite_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/store/sqlite"
)

func Example() {
	dir, err := os.MkdirTemp("", "dialogs")
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	kept, err := sqlite.Open(ctx, filepath.Join(dir, "dialogs.db"), nil)
	if err != nil {
		log.Fatal(err)
	}
	hours := pipeline.NewService("hours", pipeline.Window(0), connector.PredefinedText("We open at eight.", nil), pipeline.AddAnswer)
	agent, err := pipeline.New([]pipeline.Service{hours}, &pipeline.Options{Store: kept})
	if err != nil {
		log.Fatal(err)
	}
	for range 2 { // the key makes the second request a retry of the first
		reply, err := agent.Call(ctx, pipeline.Request{User: "ada", Text: "When do you open?", Key: "message-1"})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(reply.Answer.Text, reply.Repeat)
	}
	if err := errors.Join(agent.Shutdown(ctx), kept.Close(), os.RemoveAll(dir)); err != nil {
		log.Fatal(err)
	}
	// Output:
	// We open at eight. false
	// We open at eight. true
}
