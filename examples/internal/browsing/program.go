package browsing

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/demo"
	"github.com/dialogkit/dialogkit/wob/har"
	"github.com/dialogkit/dialogkit/wob/web"
)

// An Agent plays one episode.
type Agent = wob.Agent[wob.Observation, wob.Action]

// A Program records a site and replays it. The examples formwob and qawob fill one in.
type Program struct {
	Name, Help string
	Flags      func(*flag.FlagSet)
	Bundled    http.Handler
	// Load reads the task of Session.TaskFile, or else takes the bundled one at Session.Origin.
	Load   func(*Session) error
	Record func(context.Context, *Session) error
	// Open returns the environment in which to replay the episodes of a task.
	Open func(ctx context.Context, s *Session, task string) (demo.Env, error)
	// OneEnv says that the episodes of all tasks replay in the same environment.
	OneEnv bool
}

// A Session is a run of a [Program].
type Session struct {
	TaskFile string
	Origin   string // of the bundled site
	Folder   *web.Folder
	Options  web.Options
	// Person gives the agent of an episode if a person is to play, and is otherwise nil.
	Person func() Agent

	dir, agent, harFile string
	live, asJSON        bool
	secrets             map[string]string
	stderr              io.Writer
	results             results
}

// Run is a [cli.Program].
func (p Program) Run(ctx context.Context, args []string, stdout, stderr io.Writer) (err error) {
	command := ""
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		if command, args = args[0], args[1:]; command != "record" && command != "replay" {
			return cli.Usage(cli.Unknown("command", command, []string{"record", "replay"}))
		}
	}
	s := &Session{stderr: stderr, secrets: map[string]string{}}
	if err := cli.Parse(p.flags(s), args, p.Help, stdout); err != nil {
		return err
	}
	switch {
	case s.agent != "" && s.agent != "scripted" && s.agent != "person":
		return cli.Usage(cli.Unknown("agent", s.agent, []string{"scripted", "person"}))
	case s.agent == "scripted" && s.TaskFile != "":
		return cli.Usagef("only the bundled site has a scripted agent")
	case s.dir == "" && (command != "" || s.TaskFile != ""):
		return cli.Usagef("-dir must name the folder of the recording")
	case s.dir == "":
		if s.dir, err = os.MkdirTemp("", p.Name); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(s.dir)) }()
	}
	if command != "replay" {
		err = p.record(ctx, s)
	}
	if command != "record" && err == nil {
		err = p.replay(ctx, s, command == "")
	}
	if err != nil {
		return err
	}
	return s.results.print(stdout, s.asJSON)
}

func (p Program) flags(s *Session) *flag.FlagSet {
	flags := flag.NewFlagSet(p.Name, flag.ContinueOnError)
	flags.StringVar(&s.TaskFile, "task", "", "the task `file` (default: the bundled site's)")
	flags.StringVar(&s.dir, "dir", "", "the `folder` of the recording; record adds to what it has")
	flags.StringVar(&s.agent, "agent", "", "`who` demonstrates: scripted or person (default: a person for -task)")
	flags.StringVar(&s.harFile, "har", "", "take the site's answers from this HAR `file`, also to record episodes")
	flags.BoolVar(&s.live, "live", false, "replay the episodes on the live site")
	flags.BoolVar(&s.Options.KeepSecrets, "keep-secrets", false, "leave cookies, authorisation headers and passwords in the recorded traffic")
	flags.Float64Var(&s.Options.MissReward, "miss-reward", 0, "the `reward` for a request that was not recorded")
	flags.IntVar(&s.Options.MaxSteps, "max-steps", 1000, "the `number` of steps at which an episode is truncated")
	flags.BoolVar(&s.Options.Screenshots, "screenshots", false, "keep a screenshot of each step, as is always done for a person")
	flags.Func("secret", "`NAME=VARIABLE`: type that environment variable where a recording has the secret NAME", func(text string) error {
		name, variable, _ := strings.Cut(text, "=")
		value, ok := os.LookupEnv(variable)
		if s.secrets[name] = value; !ok {
			return errors.New("expected NAME=VARIABLE, with that environment variable set")
		}
		return nil
	})
	flags.BoolVar(&s.asJSON, "json", false, "print JSON in the place of the table")
	Flags(flags, &s.Options.Browser)
	p.Flags(flags)
	return flags
}

// ReadTask reads the session's task file.
func ReadTask[T any](s *Session, read func(fs.FS, string, *ontology.ReadOptions) (T, error)) (T, error) {
	return read(os.DirFS(filepath.Dir(s.TaskFile)), filepath.Base(s.TaskFile), nil)
}

// prepare reads the folder, serves the bundled site if the mode needs it, and loads the task.
func (p Program) prepare(ctx context.Context, s *Session, mode web.Mode) (stop func() error, err error) {
	if s.Folder, err = web.OpenFolder(s.dir); err != nil {
		return nil, err
	}
	s.Options.Mode, s.Options.Archive = mode, s.Folder.Archive
	if s.harFile != "" && mode != web.Live {
		if s.Options.Archive, err = har.ReadFile(s.harFile, nil); err != nil {
			return nil, err
		}
		s.Options.Mode = web.Replay
		if mode == web.Record && len(s.Folder.Archive.Entries) == 0 {
			// The folder keeps a copy, so that it replays by itself.
			if s.Folder.Archive = s.Options.Archive; !s.Options.KeepSecrets {
				s.Folder.Archive.Entries = har.Redact(s.Folder.Archive.Entries)
			}
		}
	}
	s.Origin, stop = Origin(s.Options.Archive), func() error { return nil }
	if s.TaskFile == "" && s.Options.Mode != web.Replay {
		site, err := Serve(ctx, s.Origin, p.Bundled, nil)
		if err != nil {
			return nil, err
		}
		s.Origin, stop = site.URL, site.Close
	}
	if err := p.Load(s); err != nil {
		return nil, errors.Join(err, stop())
	}
	return stop, nil
}

func (p Program) record(ctx context.Context, s *Session) (err error) {
	stop, err := p.prepare(ctx, s, web.Record)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, stop()) }()
	if s.agent == "person" || s.TaskFile != "" {
		window, openErr := Person(ctx, s.Options.Browser)
		if openErr != nil {
			return openErr
		}
		defer func() { err = errors.Join(err, window.Close()) }()
		s.Person, s.Options.Screenshots = window.Agent, true
	}
	return p.Record(ctx, s)
}

// Save keeps a finished episode, and counts it.
func (s *Session) Save(env *web.Env, e demo.Episode) error {
	if e.By = "scripted"; s.Person != nil {
		e.By = "person"
	}
	for _, host := range env.Refused() {
		if !slices.Contains(s.results.refused, host) {
			s.results.refused = append(s.results.refused, host)
			s.Note("the page asked for %s, which the task's hosts do not allow", host)
		}
	}
	env.Keep()
	s.results.Add(e.Task, e.Summary())
	return s.Folder.Save(e)
}

// Note tells the user something on the way.
func (s *Session) Note(format string, args ...any) {
	_, _ = fmt.Fprintf(s.stderr, format+"\n", args...)
}

func (p Program) replay(ctx context.Context, s *Session, watched bool) (err error) {
	mode := web.Replay
	if s.live {
		mode = web.Live
	}
	stop, err := p.prepare(ctx, s, mode)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, stop()) }()
	s.results, s.Options.Screenshots = results{}, false
	if !watched || s.live || s.TaskFile != "" {
		return p.replayAll(ctx, s)
	}
	reached, err := countConnections(ctx, s.Origin, func() error { return p.replayAll(ctx, s) })
	s.results.LiveRequests = &reached
	return err
}

func (p Program) replayAll(ctx context.Context, s *Session) (err error) {
	var env demo.Env
	closeEnv := func() {
		if env != nil {
			err = errors.Join(err, env.Close())
		}
	}
	defer closeEnv()
	bar, task := cli.NewProgress(s.stderr, "replaying"), ""
	defer bar.Close()
	for e, readErr := range s.Folder.Episodes() {
		if readErr != nil {
			return readErr
		}
		if !s.live && len(s.Options.Archive.Entries) == 0 {
			return fmt.Errorf("%s has episodes but no recorded traffic: name a HAR file with -har", s.dir)
		}
		if env == nil || e.Task != task && !p.OneEnv {
			closeEnv()
			next, openErr := p.Open(ctx, s, e.Task)
			if openErr != nil {
				return openErr
			}
			env, task = next, e.Task
		}
		summary, replayErr := demo.Replay(ctx, env, e, &demo.ReplayOptions{Secrets: s.secrets})
		if errors.Is(replayErr, demo.ErrDiverged) {
			s.results.diverged = append(s.results.diverged, fmt.Errorf("%s, seed %d: %w", e.Task, e.Seed, replayErr))
		} else if replayErr != nil {
			return fmt.Errorf("%s, seed %d: %w", e.Task, e.Seed, replayErr)
		}
		s.results.Add(e.Task, summary)
		bar.Set(s.results.Episodes, 0)
	}
	if env == nil {
		return fmt.Errorf("%s has no recorded episode", s.dir)
	}
	return err
}
