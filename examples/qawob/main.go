// Qawob records the answers to questions about a site, and replays them offline.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/dialogkit/dialogkit/examples/internal/browsing"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/corpora"
	"github.com/dialogkit/dialogkit/wob/demo"
	"github.com/dialogkit/dialogkit/wob/qawob"
	"github.com/dialogkit/dialogkit/wob/qawob/town"
)

const help = `Qawob records demonstrations that find the answer to a question on a site, and replays them offline.

  qawob                                      record the bundled town site, stop it, and replay
  qawob record -task shop.yaml -dir shop     demonstrate on your own site, in a window
  qawob replay -task shop.yaml -dir shop

In the window, find the answer, click it, and press Done. Done without a click skips the question.
Questions that the folder has an answer to are not asked again.`

func main() { cli.Main(run) }

type job struct {
	perTemplate int
	task        qawob.Task
	answers     []qawob.Answer
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	var j job
	return browsing.Program{Name: "qawob", Help: help, Flags: j.flags, Bundled: town.Handler(), Load: j.load, Record: j.record, Open: j.open, OneEnv: true}.Run(ctx, args, stdout, stderr)
}

func (j *job) flags(flags *flag.FlagSet) {
	flags.IntVar(&j.perTemplate, "questions", 1, "the `number` of each template's questions to have answered, or 0 for all")
}

func answersIn(s *browsing.Session) string { return filepath.Join(s.Folder.Path, "answers.json") }

func (j *job) load(s *browsing.Session) (err error) {
	if j.perTemplate < 0 {
		return cli.Usagef("-questions is %d; expected 0 or more", j.perTemplate)
	}
	read := func(r io.Reader) ([]qawob.Answer, error) { return qawob.ReadAnswers(r, nil) }
	if j.answers, err = corpora.ReadFile(answersIn(s), read); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if s.TaskFile == "" {
		j.task, err = town.Task(s.Origin)
	} else {
		j.task, err = browsing.ReadTask(s, qawob.ReadTask)
	}
	return err
}

func (j *job) open(ctx context.Context, s *browsing.Session, _ string) (demo.Env, error) {
	return qawob.New(ctx, j.task, j.answers, &s.Options)
}

func (j *job) record(ctx context.Context, s *browsing.Session) (err error) {
	questions, err := j.task.Questions()
	if err != nil {
		return err
	}
	env, err := qawob.New(ctx, j.task, j.answers, &s.Options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, env.Close()) }()
	asked := map[string]int{}
	for _, q := range questions {
		asked[q.Template]++
		if j.perTemplate > 0 && asked[q.Template] > j.perTemplate || slices.ContainsFunc(j.answers, func(a qawob.Answer) bool { return a.Seed == q.Seed }) {
			continue
		}
		if err := demonstrate(ctx, s, env, q); errors.Is(err, qawob.ErrUnmarked) {
			s.Note("skipped: %s", q.Text)
		} else if err != nil {
			return fmt.Errorf("%s: %w", q.Text, err)
		}
	}
	return nil
}

func demonstrate(ctx context.Context, s *browsing.Session, env *qawob.Env, q qawob.Question) (err error) {
	var agent browsing.Agent
	if s.Person != nil {
		agent = s.Person()
	} else if agent, err = town.Solver(q.Template); err != nil {
		return err
	}
	answer, episode, err := env.Demonstrate(ctx, q, agent)
	if err != nil {
		return err
	}
	if s.Person != nil {
		s.Note("%s %.200q", q.Text, answer.Target.Text)
	}
	if err := s.Save(env.Env, episode); err != nil {
		return err
	}
	return cli.WriteFile(answersIn(s), func(w io.Writer) error { return qawob.WriteAnswers(w, env.Answers()) })
}
