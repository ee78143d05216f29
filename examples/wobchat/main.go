// Wobchat has a language model play browser tasks, through any endpoint with the Chat Completions API.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/dialogkit/dialogkit/examples/internal/browsing"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/miniwob"
)

const help = `Wobchat shows a language model the text of a page, does the action in its reply, and goes on until the task ends.

  wobchat                                 print the first request, and send nothing
  wobchat -url http://localhost:11434/v1 -model NAME -task sign-in
  wobchat -url https://host/v1 -model NAME -pages miniwob-plusplus/miniwob/html -task book-flight

The API key, if one is needed, is read from DIALOGKIT_API_KEY.`

func main() { cli.Main(run) }

func run(ctx context.Context, args []string, stdout, stderr io.Writer) (err error) {
	flags := flag.NewFlagSet("wobchat", flag.ContinueOnError)
	options := browsing.TextOptions(flags)
	baseURL := flags.String("url", "", "the endpoint's base `URL`")
	model := flags.String("model", "", "the model's `name`")
	task := flags.String("task", "sign-in", "the task's `name`")
	first := flags.Uint64("seed", 0, "the first `seed`")
	episodes := flags.Int("episodes", 3, "the `number` of episodes")
	maxSteps := flags.Int("max-steps", 15, "the `number` of steps at which an episode is truncated")
	if err := cli.Parse(flags, args, help, stdout); err != nil {
		return err
	}
	if (*baseURL == "") != (*model == "") || min(*episodes, *maxSteps) < 1 {
		return cli.Usagef("expected both -url and -model or neither, and -episodes and -max-steps of at least 1")
	}
	env, err := miniwob.New(ctx, *task, options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, env.Close()) }()
	if *baseURL == "" {
		o, err := env.Reset(ctx, *first)
		if err == nil {
			_, err = fmt.Fprintf(stdout, "%s\n\n%s", instructions, o.Text())
		}
		return err
	}
	chat, err := newChat(*baseURL, os.Getenv("DIALOGKIT_API_KEY"))
	if err != nil {
		return err
	}
	var scores browsing.Scores
	for seed := range wob.Seeds(*first, *episodes) {
		summary, err := wob.Play(ctx, wob.WithStepLimit(env, *maxSteps), &agent{chat: chat, model: *model, log: stderr}, seed)
		if err != nil {
			return err
		}
		scores.Add(*task, summary)
	}
	return cli.Table(stdout, scores.Rows("task", "reward")...)
}
