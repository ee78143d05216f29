// Formwob records form-filling episodes on a site, and replays them offline.
package main

import (
	"context"
	"errors"
	"flag"
	"io"
	"slices"

	"github.com/dialogkit/dialogkit/examples/internal/browsing"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/demo"
	"github.com/dialogkit/dialogkit/wob/formwob"
	"github.com/dialogkit/dialogkit/wob/formwob/flights"
)

const help = `Formwob records episodes in which a form is filled, with the site's traffic, and replays them offline.

  formwob                                      record the bundled flight site, stop it, and replay
  formwob record -task shop.yaml -dir shop     demonstrate on your own site, in a window
  formwob replay -task shop.yaml -dir shop

The reward is the share of the goal's values that the submitted request carries. That request is never sent.`

func main() { cli.Main(run) }

type job struct {
	seed     uint64
	episodes int
	test     bool
	tasks    []formwob.Task
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	var j job
	return browsing.Program{Name: "formwob", Help: help, Flags: j.flags, Bundled: flights.Handler(), Load: j.load, Record: j.record, Open: j.open}.Run(ctx, args, stdout, stderr)
}

func (j *job) flags(flags *flag.FlagSet) {
	flags.Uint64Var(&j.seed, "seed", 0, "the seed of the first episode to record")
	flags.IntVar(&j.episodes, "episodes", 2, "the `number` of episodes to record for each task")
	flags.BoolVar(&j.test, "test", false, "record goals of the test split")
}

func (j *job) load(s *browsing.Session) (err error) {
	if j.episodes < 1 {
		return cli.Usagef("-episodes is %d; expected at least 1", j.episodes)
	}
	if s.TaskFile == "" {
		j.tasks, err = flights.Tasks(s.Origin)
		return err
	}
	task, err := browsing.ReadTask(s, formwob.ReadTask)
	j.tasks = []formwob.Task{task}
	return err
}

// A recording of the test split has this after its task's name.
const testSuffix = ".test"

func (j *job) names() (names []string) {
	for _, task := range j.tasks {
		names = append(names, task.Name, task.Name+testSuffix)
	}
	return names
}

func (j *job) start(ctx context.Context, s *browsing.Session, name string) (*formwob.Env, error) {
	i := slices.Index(j.names(), name)
	if unnamed := name == "" || name == testSuffix; unnamed && len(j.tasks) == 1 {
		i = slices.Index(j.names(), j.tasks[0].Name+name)
	}
	if i < 0 {
		return nil, cli.Unknown("task", name, j.names())
	}
	return formwob.New(ctx, j.tasks[i/2], &formwob.Options{Options: s.Options, Split: []formwob.Split{formwob.Train, formwob.Test}[i%2]})
}

func (j *job) open(ctx context.Context, s *browsing.Session, name string) (demo.Env, error) {
	return j.start(ctx, s, name)
}

func (j *job) record(ctx context.Context, s *browsing.Session) error {
	for _, task := range j.tasks {
		if j.test {
			task.Name += testSuffix
		}
		env, err := j.start(ctx, s, task.Name)
		if err != nil {
			return err
		}
		if err := errors.Join(j.recordTask(ctx, s, env), env.Close()); err != nil {
			return err
		}
	}
	return nil
}

func (j *job) recordTask(ctx context.Context, s *browsing.Session, env *formwob.Env) error {
	newAgent := flights.Solver
	if s.Person != nil {
		newAgent = s.Person
	}
	for seed := range wob.Seeds(j.seed, j.episodes) {
		episode, err := demo.Record(ctx, env, newAgent(), seed)
		if err != nil {
			return err
		}
		if err := s.Save(env.Env, episode); err != nil {
			return err
		}
	}
	return nil
}
