package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/wob/demo"
	"github.com/dialogkit/dialogkit/wob/formwob"
	"github.com/dialogkit/dialogkit/wob/miniwob"
	"github.com/dialogkit/dialogkit/wob/qawob"
	"github.com/dialogkit/dialogkit/wob/web"
)

// A catalog is the tasks that are served. It starts a browser when a task first needs one.
type catalog struct {
	options                          *miniwob.Options
	formFile, questionFile, dir, url string

	names []string
	sites map[string]func(context.Context) (demo.Env, error)
	open  map[string]demo.Env // of the sites
	mini  *miniwob.Env        // which serves all MiniWoB tasks
}

func (c *catalog) load(maxSteps int) (err error) {
	if err := c.checkFlags(); err != nil {
		return err
	}
	c.sites, c.open = map[string]func(context.Context) (demo.Env, error){}, map[string]demo.Env{}
	opts := web.Options{MaxSteps: maxSteps, Screenshots: c.options.Screenshots, Files: c.options.Files, Browser: c.options.Browser}
	if live := opts; c.url != "" {
		c.sites["site"] = func(ctx context.Context) (demo.Env, error) {
			return web.New(ctx, web.Task{Site: web.Site{URL: c.url}}, &live)
		}
	}
	if c.dir != "" {
		folder, err := web.OpenFolder(c.dir)
		if err != nil {
			return err
		}
		if len(folder.Archive.Entries) == 0 {
			return fmt.Errorf("%s has no recording: make one with formwob record or qawob record", c.dir)
		}
		opts.Mode, opts.Archive = web.Replay, folder.Archive
	}
	if err := errors.Join(c.loadForm(opts), c.loadQuestions(opts)); err != nil {
		return err
	}
	c.names, err = miniwob.Tasks(c.options.Pages)
	c.names = append(slices.Sorted(maps.Keys(c.sites)), c.names...)
	return err
}

func (c *catalog) checkFlags() error {
	scheme, _, _ := strings.Cut(strings.ToLower(c.url), "://")
	switch {
	case c.url != "" && scheme != "http" && scheme != "https":
		return cli.Usagef("-url is %q; expected it to start with http:// or https://", c.url)
	case c.questionFile != "" && c.dir == "":
		return cli.Usagef("-questions needs -dir, the folder of its answers")
	case c.dir != "" && c.formFile == "" && c.questionFile == "":
		return cli.Usagef("-dir has no use without -form or -questions, whose recording it holds")
	}
	return nil
}

func (c *catalog) loadForm(opts web.Options) error {
	if c.formFile == "" {
		return nil
	}
	task, err := formwob.ReadTask(os.DirFS(filepath.Dir(c.formFile)), filepath.Base(c.formFile), nil)
	for name, split := range map[string]formwob.Split{task.Name: formwob.Train, task.Name + ".test": formwob.Test} {
		c.sites[name] = func(ctx context.Context) (demo.Env, error) {
			return formwob.New(ctx, task, &formwob.Options{Options: opts, Split: split})
		}
	}
	return err
}

func (c *catalog) loadQuestions(opts web.Options) error {
	if c.questionFile == "" {
		return nil
	}
	task, err := qawob.ReadTask(os.DirFS(filepath.Dir(c.questionFile)), filepath.Base(c.questionFile), nil)
	if err != nil {
		return err
	}
	file, err := os.Open(filepath.Join(c.dir, "answers.json"))
	if err != nil {
		return err
	}
	answers, err := qawob.ReadAnswers(file, nil)
	c.sites[task.Name] = func(ctx context.Context) (demo.Env, error) { return qawob.New(ctx, task, answers, &opts) }
	return errors.Join(err, file.Close())
}

func (c *catalog) env(ctx context.Context, name string) (_ demo.Env, err error) {
	if start := c.sites[name]; start != nil && c.open[name] == nil {
		env, err := start(ctx)
		if err != nil {
			return nil, err
		}
		c.open[name] = env
	}
	if env := c.open[name]; env != nil {
		return env, nil
	}
	name = strings.TrimPrefix(strings.TrimPrefix(name, "browsergym/"), "miniwob.")
	if c.mini == nil {
		c.mini, err = miniwob.New(ctx, name, c.options)
		return c.mini, err
	}
	return c.mini, c.mini.SetTask(ctx, name)
}

func (c *catalog) close() (err error) {
	if c.mini != nil {
		err = c.mini.Close()
	}
	for _, env := range c.open {
		err = errors.Join(err, env.Close())
	}
	return err
}
