// Wobtrain trains an agent for a MiniWoB task, by cloning and then by A3C.
package main

import (
	"context"
	"flag"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/examples/internal/browsing"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/wob/agent"
	"github.com/dialogkit/dialogkit/wob/miniwob"
)

const help = `Wobtrain trains an agent for a MiniWoB task: it clones the task's scripted solver, goes on with A3C,
and prints how often the agent succeeds on unseen seeds after each.

  wobtrain
  wobtrain -task drag-token -out drag.model -curves drag.png
  wobtrain -pages miniwob-plusplus/miniwob/html -task click-test-2 -out click.model
  wobtrain -task press-button -demos 0 -steps 4000
  wobtrain -pages miniwob-plusplus/miniwob/html -task login-user -from miniwob-plusplus-demos
  wobtrain -table results
  wobtrain -table results -pages miniwob-plusplus/miniwob/html -from miniwob-plusplus-demos

-out is also the checkpoint: after an interrupt, give the same flags and -resume. -table resumes by itself.
To watch a model play: miniwob -task drag-token -agent drag.model -gif drag.gif`

func main() { cli.Main(run) }

// A recipe says what to learn, and from how much.
type recipe struct {
	Task  string `json:"task"`
	Demos int    `json:"demos"`
	Steps int    `json:"steps"`
}

// A protocol is the rest of what decides a result.
type protocol struct {
	Seed      uint64 `json:"seed"`
	FirstTest uint64 `json:"first_test_seed"`
	Episodes  int    `json:"episodes"`
	MaxSteps  int    `json:"max_steps"`
	// StepTime is zero for the environment's own.
	StepTime time.Duration `json:"step_time,omitempty"`
}

type config struct {
	recipe
	protocol
	architecture             agent.Architecture
	workers, updates         int
	from, out, curves, table string
	resume, asJSON           bool
	options                  miniwob.Options
	stderr                   io.Writer
	kept                     *keptPool
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	c := config{stderr: stderr}
	flags := flag.NewFlagSet("wobtrain", flag.ContinueOnError)
	pages := flags.String("pages", "", "MiniWoB++'s html `folder`, or one with tasks of your own (default: the embedded tasks)")
	flags.StringVar(&c.Task, "task", "press-named", "the task's `name`")
	flags.StringVar((*string)(&c.architecture), "model", "local", "the `network`: local, global, or elements, which is chosen by itself if -from has no screenshots")
	flags.IntVar(&c.Demos, "demos", 200, "the `number` of demonstrations to clone; 0 for none")
	flags.StringVar(&c.from, "from", "", "take the demonstrations from a `folder` of miniwob -record or of MiniWoB++'s human ones (default: the scripted solver's)")
	flags.IntVar(&c.updates, "updates", 0, "the `number` of updates in cloning (default: 15 passes, and at least 400)")
	flags.IntVar(&c.Steps, "steps", 2000, "the `number` of steps of A3C; 0 for none")
	flags.IntVar(&c.MaxSteps, "max-steps", 10, "the `number` of steps at which an episode of the model is cut short; 20 for the model elements")
	flags.DurationVar(&c.StepTime, "step-time", 0, "the page `time` that a step takes (default 100ms; 500ms for the model elements)")
	flags.IntVar(&c.Episodes, "episodes", 200, "the `number` of unseen seeds to test on")
	flags.Uint64Var(&c.FirstTest, "test-seed", 0, "the first of those `seeds`")
	flags.Uint64Var(&c.Seed, "seed", 0, "the `seed` of the training")
	flags.IntVar(&c.workers, "workers", min(runtime.NumCPU(), 4), "the `number` of browsers")
	flags.StringVar(&c.out, "out", "", "save the model to this `file`, also every 20 seconds and on an interrupt")
	flags.BoolVar(&c.resume, "resume", false, "go on from -out, if it exists")
	flags.StringVar(&c.curves, "curves", "", "draw the learning curves into this PNG `file`")
	flags.StringVar(&c.table, "table", "", "measure the manual's table, or only its part for -task or -model, keeping the work in this `folder`")
	flags.BoolVar(&c.asJSON, "json", false, "print JSON in the place of the table")
	browsing.Flags(flags, &c.options.Browser)
	if err := cli.Parse(flags, args, help, stdout); err != nil {
		return err
	}
	for _, folder := range []string{*pages, c.from} {
		if _, err := os.Stat(folder); folder != "" && err != nil {
			return err
		}
	}
	if *pages != "" {
		c.options.Pages = os.DirFS(*pages)
	}
	c.Task = strings.TrimSuffix(strings.TrimPrefix(c.Task, "miniwob/"), "-v1")
	if err := c.checkFlags(); err != nil {
		return err
	}
	var given []string
	flags.Visit(func(f *flag.Flag) { given = append(given, f.Name) })
	if c.table != "" && c.from != "" {
		return c.measureHumanTable(ctx, given, stdout)
	}
	if c.table != "" {
		return c.measureTable(ctx, given, stdout)
	}
	if err := c.checkTask(); err != nil {
		return err
	}
	if c.from != "" && !slices.Contains(given, "model") && c.lacksScreenshots() {
		c.architecture = agent.ElementNet
	}
	if c.architecture == agent.ElementNet {
		c.takePeoplesPace(given)
	}
	return c.trainOne(ctx, stdout)
}

func (c config) checkFlags() error {
	architectures := []agent.Architecture{agent.LocalCNN, agent.GlobalCNN, agent.ElementNet}
	switch {
	case !slices.Contains(architectures, c.architecture):
		return cli.Usage(cli.Unknown("model", string(c.architecture), architectures))
	case min(c.Demos, c.Steps) < 0 || max(c.Demos, c.Steps) == 0:
		return cli.Usagef("-demos is %d and -steps %d; expected one above 0 and neither below", c.Demos, c.Steps)
	case min(c.MaxSteps, c.Episodes, c.workers) < 1:
		return cli.Usagef("-max-steps is %d, -episodes %d and -workers %d; expected at least 1 for each", c.MaxSteps, c.Episodes, c.workers)
	case c.FirstTest > firstDemo || c.FirstTest+uint64(c.Episodes) > firstDemo:
		return cli.Usagef("the test's seeds reach %d, where those of training begin", uint64(firstDemo))
	case c.StepTime < 0:
		return cli.Usagef("-step-time is %v; expected a time above 0", c.StepTime)
	case c.updates < 0:
		return cli.Usagef("-updates is %d; expected at least 1", c.updates)
	case c.resume && c.out == "":
		return cli.Usagef("-resume needs -out, the file to go on from")
	case c.from != "" && c.Demos == 0:
		return cli.Usagef("-from has no use with -demos 0")
	}
	return nil
}

func (c config) checkTask() error {
	tasks, err := miniwob.Tasks(c.options.Pages)
	if err != nil {
		return err
	}
	if !slices.Contains(tasks, c.Task) {
		if err = cli.Unknown("task", c.Task, tasks); c.options.Pages == nil {
			return cli.Usagef("%w (MiniWoB++'s tasks need -pages)", err)
		}
		return cli.Usage(err)
	}
	if c.Demos > 0 && c.from == "" && !slices.Contains(miniwob.Solved(), c.Task) {
		return cli.Usagef("%s has no scripted solver: give -from, or -demos 0", c.Task)
	}
	return nil
}
