package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/wob/agent"
	"github.com/dialogkit/dialogkit/wob/demo"
	"github.com/dialogkit/dialogkit/wob/miniwob"
)

// foldersOf finds a task's folders among MiniWoB++'s demonstrations, which lie in BATCH/TASK, or among those of one batch.
func (c config) foldersOf(task string) (folders []string) {
	for _, pattern := range []string{task, "*/" + task} {
		matches, _ := fs.Glob(os.DirFS(c.from), pattern) // a name that is no pattern has no folder
		for _, match := range matches {
			folders = append(folders, filepath.Join(c.from, match))
		}
	}
	return folders
}

// recorded yields the episodes of the task's folders under -from, or else all that it has.
func (c config) recorded() iter.Seq2[demo.Episode, error] {
	folders := c.foldersOf(c.Task)
	if folders == nil {
		folders = []string{c.from}
	}
	return func(yield func(demo.Episode, error) bool) {
		for _, folder := range folders {
			for e, err := range demo.All(os.DirFS(folder), &demo.ReadOptions{Task: c.Task}) {
				if err != nil {
					err = fmt.Errorf("%s: %w", folder, err)
				}
				// A variant's files may bear the name of the task that it derives from.
				if e.Unseeded && filepath.Base(folder) == c.Task {
					e.Task = c.Task
				}
				if !yield(e, err) {
					return
				}
			}
		}
	}
}

// lacksScreenshots goes by the first demonstration. A damaged one is reported when it is cloned.
func (c config) lacksScreenshots() bool {
	for e, err := range c.recorded() {
		if err == nil && len(e.Steps) > 0 {
			return e.Steps[0].Observation.Screenshot == nil
		}
	}
	return false
}

// takePeoplesPace changes the defaults to suit demonstrations by people. They act once a menu or a calendar
// has finished opening, and often need more than 10 steps.
func (c *config) takePeoplesPace(given []string) {
	if !slices.Contains(given, "step-time") {
		c.StepTime = 500 * time.Millisecond
	}
	if !slices.Contains(given, "max-steps") {
		c.MaxSteps = 20
	}
}

// measureHumanTable has a row for each task that has demonstrations, all with the same settings.
// The flight tasks are FormWoB's, and are left out.
func (c config) measureHumanTable(ctx context.Context, given []string, stdout io.Writer) (err error) {
	if err := checkTableFlags(given); err != nil {
		return err
	}
	if slices.Contains(given, "model") && c.architecture != agent.ElementNet {
		return cli.Usagef("with -table and -from, the model is %s", agent.ElementNet)
	}
	tasks, err := miniwob.Tasks(c.options.Pages)
	if err != nil {
		return err
	}
	tasks = slices.DeleteFunc(tasks, func(task string) bool {
		return c.foldersOf(task) == nil || strings.HasPrefix(task, "flight.") || slices.Contains(given, "task") && task != c.Task
	})
	if len(tasks) == 0 {
		return cli.Usagef("%s has no folder that is named after a task (MiniWoB++'s tasks need -pages)", c.from)
	}
	var report humanTable
	c.architecture, c.table = agent.ElementNet, filepath.Join(c.table, "human")
	c.takePeoplesPace(given)
	c.kept = &keptPool{}
	defer func() { err = errors.Join(err, c.kept.close()) }()
	for _, c.Task = range tasks {
		r, err := c.measureRow(ctx)
		if err != nil {
			return fmt.Errorf("%s: %w", c.Task, err)
		}
		report.add(r, len(tasks))
	}
	if c.asJSON {
		return cli.JSON(stdout, report)
	}
	_, err = io.WriteString(stdout, report.markdown())
	return err
}

type humanTable struct {
	Rows []row `json:"rows"`
	Mean struct {
		Random     float64 `json:"random"`
		Cloned     float64 `json:"cloned"`
		Reinforced float64 `json:"reinforced"`
	} `json:"mean"`
}

func (t *humanTable) add(r row, of int) {
	share := func(s *score) float64 {
		if s == nil {
			return 0
		}
		return s.Success / float64(of)
	}
	t.Rows = append(t.Rows, r)
	t.Mean.Random += share(r.Random)
	t.Mean.Cloned += share(r.Elements.Cloned.Score)
	t.Mean.Reinforced += share(r.Elements.Reinforced.Score)
}

func (t humanTable) markdown() string {
	var text strings.Builder
	text.WriteString("| Task | Demos | Random | Cloned | Cloned + A3C |\n| --- | --- | --- | --- | --- |\n")
	for _, r := range t.Rows {
		fmt.Fprintf(&text, "| %s | %d | %s | %s | %s |\n", r.Task, r.Elements.Demonstrations, r.Random, r.Elements.Cloned.Score, r.Elements.Reinforced.Score)
	}
	fmt.Fprintf(&text, "| Mean of %d | | %s | %s | %s |\n", len(t.Rows), cli.Percent(t.Mean.Random), cli.Percent(t.Mean.Cloned), cli.Percent(t.Mean.Reinforced))
	return text.String()
}
