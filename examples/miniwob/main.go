// Miniwob plays MiniWoB tasks with a random, a scripted or a trained agent.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/examples/internal/browsing"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/miniwob"
)

const help = `Miniwob plays MiniWoB tasks in Chromium, and prints how often the agent succeeded.

  miniwob
  miniwob -task drag-slider -episodes 1 -gif slider.gif
  miniwob -pages miniwob-plusplus/miniwob/html -task click-test-2,enter-text -agent random -preset shi17
  miniwob -task drag-token -agent drag.model
  miniwob -task type-word -agent person -record demos

A success is an episode with the full raw reward. The same flags give the same results, with any number of workers.`

func main() { cli.Main(run) }

type job struct {
	tasks             []string
	seed              uint64
	episodes, workers int
	agentName, preset string
	rule              wob.RewardRule
	gif, record       string
	resets, asJSON    bool
	options           miniwob.Options

	newAgent func(task string, seed uint64) (browsing.Agent, error)
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) (err error) {
	var j job
	flags := flag.NewFlagSet("miniwob", flag.ContinueOnError)
	pages := flags.String("pages", "", "MiniWoB++'s html `folder`, or one with tasks of your own (default: the embedded tasks)")
	tasks := flags.String("task", "", "the tasks' `names`, with commas between (default: all that the agent can play)")
	flags.Uint64Var(&j.seed, "seed", 0, "the seed of each task's first episode")
	flags.IntVar(&j.episodes, "episodes", 0, "the `number` of episodes for each task (default 5, or 1 with -resets)")
	flags.StringVar(&j.agentName, "agent", "scripted", "the `agent`: random, scripted, person, or the file of a model that wobtrain saved")
	flags.StringVar(&j.preset, "preset", "all_supported", "the random agent's `actions`: "+strings.Join(wob.Presets(), ", "))
	flags.TextVar(&j.rule, "reward", wob.Original(), "the `rule` of the mean reward: original, raw, binary or threshold:X")
	flags.IntVar(&j.workers, "workers", min(runtime.NumCPU(), 4), "the `number` of browsers")
	flags.BoolVar(&j.options.Screenshots, "screenshots", false, "take a screenshot at each step")
	flags.DurationVar(&j.options.Browser.StepTime, "step-time", 0, "the page `time` that a step takes (default 100ms); give a model that of its training")
	flags.BoolVar(&j.options.Test, "test", false, "draw held-out problems, in the tasks that have some")
	flags.BoolVar(&j.resets, "resets", false, "only start the episodes, and print a line of JSON for each")
	flags.StringVar(&j.gif, "gif", "", "draw the first episode into this `file`")
	flags.StringVar(&j.record, "record", "", "save each episode into this `folder`, with a page to step through it")
	flags.BoolVar(&j.asJSON, "json", false, "print JSON in the place of the table")
	browsing.Flags(flags, &j.options.Browser)
	if err := cli.Parse(flags, args, help, stdout); err != nil {
		return err
	}
	if *pages != "" {
		if _, err := os.Stat(*pages); err != nil {
			return err
		}
		j.options.Pages = os.DirFS(*pages)
	}
	if err := j.check(*tasks); err != nil {
		return err
	}
	closeAgent, err := j.chooseAgent(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, closeAgent()) }()
	pool, err := wob.NewPool(ctx, min(j.workers, len(j.tasks)*j.episodes), func(ctx context.Context) (*miniwob.Env, error) {
		return miniwob.New(ctx, j.tasks[0], &j.options)
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, pool.Close()) }()
	if j.resets {
		return j.printResets(ctx, pool, stdout)
	}
	return j.play(ctx, pool, stdout, stderr)
}

func (j *job) check(names string) error {
	switch {
	case j.episodes < 0:
		return cli.Usagef("-episodes is %d; expected at least 1", j.episodes)
	case j.workers < 1:
		return cli.Usagef("-workers is %d; expected at least 1", j.workers)
	case j.resets:
		j.episodes, j.agentName = cmp.Or(j.episodes, 1), "random"
	}
	j.episodes = cmp.Or(j.episodes, 5)
	j.options.Screenshots = j.options.Screenshots || j.gif != "" || j.record != "" || j.agentName == "person"
	all, err := miniwob.Tasks(j.options.Pages)
	if err != nil {
		return err
	}
	for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return r == ',' || r == ' ' }) {
		if name = strings.TrimSuffix(strings.TrimPrefix(name, "miniwob/"), "-v1"); !slices.Contains(all, name) {
			err := cli.Unknown("task", name, all)
			if j.options.Pages == nil {
				return cli.Usagef("%w (MiniWoB++'s tasks need -pages)", err)
			}
			return cli.Usage(err)
		} else if !slices.Contains(j.tasks, name) {
			j.tasks = append(j.tasks, name)
		}
	}
	if j.tasks == nil {
		j.tasks = slices.DeleteFunc(all, func(name string) bool { return j.agentName == "scripted" && !slices.Contains(miniwob.Solved(), name) })
	}
	if len(j.tasks) == 0 {
		return cli.Usagef("no task in -pages has a scripted solver; try -agent random")
	}
	return nil
}

func (j *job) chooseAgent(ctx context.Context) (closeAgent func() error, err error) {
	closeAgent = func() error { return nil }
	switch j.agentName {
	case "scripted":
		j.newAgent = func(task string, _ uint64) (browsing.Agent, error) { return miniwob.Solver(task) }
		for _, task := range j.tasks {
			if _, err := miniwob.Solver(task); err != nil {
				return nil, cli.Usage(err)
			}
		}
	case "random":
		space, err := wob.Preset(j.preset)
		if err != nil {
			return nil, cli.Usage(err)
		}
		j.newAgent = func(_ string, seed uint64) (browsing.Agent, error) { return space.Random(seed), nil }
	case "person":
		window, err := browsing.Person(ctx, j.options.Browser)
		if err != nil {
			return nil, err
		}
		j.workers, closeAgent = 1, window.Close
		j.newAgent = func(string, uint64) (browsing.Agent, error) { return window.Agent(), nil }
	default:
		return closeAgent, j.chooseModel()
	}
	return closeAgent, nil
}
