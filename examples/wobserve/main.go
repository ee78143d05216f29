// Wobserve serves browser tasks to an agent in another program, as lines of JSON or over MCP.
package main

import (
	"context"
	"errors"
	"flag"
	"io"
	"os"

	"github.com/dialogkit/dialogkit/examples/internal/browsing"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
)

const help = `Wobserve serves browser tasks on standard input and output. Each line of JSON gets one line:

  {"reset": "press-named", "seed": 1}     start an episode
  {"step": "click('12')"}                 act, in BrowserGym's words, WebArena's or dialogkit's
  {"tasks": true}                         list the tasks

The reply has instruction, text, reward, terminated, truncated, success and error.

  wobserve -pages miniwob-plusplus/miniwob/html
  wobserve -mcp                           the same as an MCP server, with the tools reset, step and tasks
  wobserve -form shop.yaml -dir shop      also a FormWoB task, replayed from a recording`

func main() {
	cli.Main(func(ctx context.Context, args []string, stdout, _ io.Writer) error {
		return run(ctx, args, os.Stdin, stdout)
	})
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout io.Writer) (err error) {
	flags := flag.NewFlagSet("wobserve", flag.ContinueOnError)
	c := &catalog{options: browsing.TextOptions(flags)}
	overMCP := flags.Bool("mcp", false, "speak the Model Context Protocol")
	maxSteps := flags.Int("max-steps", 100, "the `number` of steps at which an episode is truncated")
	flags.BoolVar(&c.options.Screenshots, "screenshots", false, "add a PNG screenshot to each reply")
	flags.StringVar(&c.formFile, "form", "", "also serve the FormWoB task of this `file`")
	flags.StringVar(&c.questionFile, "questions", "", "also serve the QAWoB task of this `file`, with the answers in -dir")
	flags.StringVar(&c.dir, "dir", "", "replay those from the recording in this `folder` (default: play on the live site)")
	flags.StringVar(&c.url, "url", "", "also serve the live site at this `URL` as the task \"site\", which has no reward")
	if err := cli.Parse(flags, args, help, stdout); err != nil {
		return err
	}
	if *maxSteps < 1 {
		return cli.Usagef("-max-steps is %d; expected at least 1", *maxSteps)
	}
	if err := c.load(*maxSteps); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.close()) }()
	s := &session{catalog: c, maxSteps: *maxSteps}
	if *overMCP {
		return serveMCP(ctx, s, stdin, stdout)
	}
	return serveLines(ctx, s, stdin, stdout)
}
