package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/agent"
)

const (
	rowKind, rowVersion = "wobtrain-row", 1
	plusPlusTask        = "click-test-2"
)

// plan has the rows of the manual's table.
func plan() []recipe {
	return []recipe{
		{"press-named", 200, 2000},
		{plusPlusTask, 200, 2000},
		{"tick-boxes", 200, 2000},
		{"press-color", 200, 2000},
		{"type-word", 200, 2000},
		{"type-digit", 200, 2000},
		{"type-digit", 1000, 2000},
		{"sign-in", 200, 2000},
		{"drag-token", 200, 2000},
		{"drag-slider", 200, 2000},
		{"type-word", 2, 2000},
		{"press-button", 0, 4000},
	}
}

// A row is a recipe's results so far.
type row struct {
	recipe
	protocol
	Random   *score `json:"random,omitempty"`
	Local    stages `json:"local"`
	Global   stages `json:"global"`
	Elements stages `json:"elements,omitzero"`
}

func checkTableFlags(given []string) error {
	for _, name := range []string{"updates", "out", "resume", "curves"} {
		if slices.Contains(given, name) {
			return cli.Usagef("-%s has no use with -table", name)
		}
	}
	return nil
}

// recipes returns the rows that the given flags ask for.
func (c config) recipes(given []string) ([]recipe, error) {
	if err := checkTableFlags(given); err != nil {
		return nil, err
	}
	if c.architecture == agent.ElementNet {
		return nil, cli.Usagef("the table of -model elements needs -from")
	}
	sized, named := slices.Contains(given, "demos") || slices.Contains(given, "steps"), slices.Contains(given, "task")
	if sized && !named {
		return nil, cli.Usagef("with -table, -demos and -steps need -task")
	}
	recipes := slices.DeleteFunc(plan(), func(r recipe) bool { return named && r.Task != c.Task })
	if sized || len(recipes) == 0 {
		return []recipe{c.recipe}, nil
	}
	if c.options.Pages == nil && !named {
		note(c.stderr, "leaving out %s, which needs -pages", plusPlusTask)
		recipes = slices.DeleteFunc(recipes, func(r recipe) bool { return r.Task == plusPlusTask })
	}
	return recipes, nil
}

func (c config) measureTable(ctx context.Context, given []string, stdout io.Writer) error {
	recipes, err := c.recipes(given)
	if err != nil {
		return err
	}
	if !slices.Contains(given, "model") {
		c.architecture = "" // both
	}
	var report struct {
		Rows []row `json:"rows"`
	}
	for _, r := range recipes {
		one := c
		if one.recipe = r; r.Task != plusPlusTask && slices.Contains(plan(), r) {
			one.options.Pages = nil
		}
		measured, err := one.measureRow(ctx)
		if err != nil {
			return err
		}
		report.Rows = append(report.Rows, measured)
	}
	if c.asJSON {
		return cli.JSON(stdout, report)
	}
	_, err = io.WriteString(stdout, markdown(report.Rows))
	return err
}

func (c config) measureRow(ctx context.Context) (row, error) {
	if err := c.checkTask(); err != nil {
		return row{}, err
	}
	if err := os.MkdirAll(c.table, 0o777); err != nil {
		return row{}, err
	}
	base := filepath.Join(c.table, fmt.Sprintf("%s-%d-%d", c.Task, c.Demos, c.Steps))
	r, err := c.readRow(base + ".row")
	if err != nil {
		return r, err
	}
	save := func() error { return cli.SaveProgress(base+".row", rowKind, rowVersion, r) }
	if r.Random == nil {
		if r.Random, err = c.testRandom(ctx); err != nil {
			return r, err
		}
	}
	wanted := []agent.Architecture{c.architecture}
	if c.architecture == "" {
		wanted = []agent.Architecture{agent.LocalCNN, agent.GlobalCNN}
	}
	for _, c.architecture = range wanted {
		s := map[agent.Architecture]*stages{agent.LocalCNN: &r.Local, agent.GlobalCNN: &r.Global, agent.ElementNet: &r.Elements}[c.architecture]
		if finished := s.Reinforced.Score != nil || c.Steps == 0 && s.Cloned.Score != nil; finished {
			continue
		}
		name := base + "-" + string(c.architecture)
		c.out, c.curves, c.resume = name+".model", name+".png", *s != stages{}
		if _, err := os.Stat(c.out); c.resume && err != nil {
			*s = stages{} // what was measured belongs to a model that is gone
		}
		note(c.stderr, "training %s", c.out)
		if err := c.withLab(ctx, func(l lab) error { return l.train(ctx, s, save) }); err != nil {
			return r, err
		}
	}
	return r, nil
}

func (c config) readRow(path string) (r row, err error) {
	if err := cli.LoadProgress(path, rowKind, rowVersion, &r); errors.Is(err, fs.ErrNotExist) {
		return row{recipe: c.recipe, protocol: c.protocol}, nil
	} else if err != nil {
		return r, err
	}
	if r.recipe != c.recipe || r.protocol != c.protocol {
		return r, fmt.Errorf("%s was measured with other flags, %+v and %+v: choose another folder", path, r.recipe, r.protocol)
	}
	return r, nil
}

func (c config) testRandom(ctx context.Context) (*score, error) {
	space, err := wob.Preset("shi17")
	if err != nil {
		return nil, err
	}
	c.architecture = ""
	var result score
	err = c.withLab(ctx, func(l lab) (err error) {
		result, err = l.test(ctx, space.Random)
		return err
	})
	return &result, err
}

func markdown(rows []row) string {
	var text strings.Builder
	line := func(cells ...string) { text.WriteString("| " + strings.Join(cells, " | ") + " |\n") }
	line("Task", "Demos", "A3C steps", "Random", "Local, cloned", "Local, + A3C", "Global, cloned", "Global, + A3C", "Local, s", "Global, s")
	line(slices.Repeat([]string{"---"}, 10)...)
	for _, r := range rows {
		line(r.Task, strconv.Itoa(r.Demos), strconv.Itoa(r.Steps), r.Random.String(),
			r.Local.Cloned.Score.String(), r.Local.Reinforced.Score.String(), r.Global.Cloned.Score.String(), r.Global.Reinforced.Score.String(),
			r.Local.Cloned.Cost.plus(r.Local.Reinforced.Cost).String(), r.Global.Cloned.Cost.plus(r.Global.Reinforced.Cost).String())
	}
	return text.String()
}
