// Agent serves a DeepPavlov pipeline over HTTP.
package main

import (
	"context"
	"errors"
	"flag"
	"io"
	"log/slog"
	"runtime/debug"
	"strconv"
	"sync"
	"time"

	"github.com/dialogkit/dialogkit/connector/amqp"
	"github.com/dialogkit/dialogkit/connector/httpapi"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/serve"
)

const help = `
Agent serves a DeepPavlov pipeline over HTTP, with a chat page. Without -config it runs a small demo.

  agent -config pipeline_conf.json -needs
  agent -config pipeline_conf.json -bindings bindings.yaml -store postgres://localhost/agent
  curl -H 'Content-Type: application/json' -d '{"user_id":"ada","payload":"When do you open?"}' 127.0.0.1:4242`

type job struct {
	serve.Flags
	pipeline                         pipeline.Options
	api                              httpapi.Options
	config, bindings, broker, export string
	graph, needs, json               bool
	log                              *slog.Logger
	stdout                           io.Writer
}

func main() {
	// Next to nothing outlives a turn, so by default the collector would run every few of them.
	debug.SetGCPercent(400)
	cli.Main(run)
}

func (j *job) declare(flags *flag.FlagSet) {
	j.Declare(flags)
	flags.StringVar(&j.config, "config", "", "the pipeline's `file`, in JSON or YAML")
	flags.StringVar(&j.bindings, "bindings", "", "a `file` that declares the classes and formatters that the config names")
	flags.StringVar(&j.broker, "amqp", "", "the `URL` of the broker for AMQP connectors and channels")
	flags.StringVar(&j.export, "export", "", "write the stored dialogs to this `file` as a corpus that only you can read, and exit")
	flags.Func("time-limit", "the `duration` that a turn may take (default 30s)", func(text string) (err error) {
		if _, bare := strconv.ParseFloat(text, 64); bare == nil {
			text += "s"
		}
		if j.pipeline.TimeLimit, err = time.ParseDuration(text); err != nil || j.pipeline.TimeLimit < 0 {
			return errors.New("expected a duration such as 2.5s")
		}
		return nil
	})
	flags.BoolVar(&j.pipeline.BestSoFar, "best-so-far", false, "wait for slow services until the time limit, and then answer with the most confident hypothesis")
	flags.BoolVar(&j.api.CORS, "cors", false, "let pages of any origin use the API")
	flags.BoolVar(&j.graph, "graph", false, "print the resolved graph as JSON, and exit")
	flags.BoolVar(&j.needs, "needs", false, "list the classes and formatters that the config still needs, and exit")
	flags.BoolVar(&j.json, "json", false, "print that list as JSON")
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) (err error) {
	j := &job{Flags: serve.Flags{Addr: "127.0.0.1:4242", Store: "sqlite:agent.db"}, log: slog.New(slog.NewTextHandler(stderr, nil)), stdout: stdout}
	flags := flag.NewFlagSet("agent", flag.ContinueOnError)
	j.declare(flags)
	if err := cli.Parse(flags, args, help, stdout); err != nil {
		return err
	}
	if j.export != "" {
		return j.withStore(ctx, func(s store.Store) error {
			return cli.WritePrivate(j.export, func(w io.Writer) error { return corpus.WriteJSONL(w, store.Export(ctx, s, store.Filter{})) })
		})
	}
	loaded, registry, err := j.load()
	switch {
	case err != nil:
		return err
	case j.graph:
		return j.printGraph(loaded)
	case j.needs:
		return j.printNeeds(loaded.Needs(registry))
	}
	if err := j.Check(); err != nil {
		return err
	}
	var broker *amqp.Client
	if j.broker != "" {
		if broker, err = amqp.Dial(ctx, j.broker, &amqp.Options{Logger: j.log}); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, broker.Close()) }()
	}
	addAMQP(registry, broker)
	services, err := loaded.Services(registry)
	if err != nil {
		return err
	}
	return j.withStore(ctx, func(s store.Store) error { return j.serve(ctx, services, s) })
}

func (j *job) withStore(ctx context.Context, use func(store.Store) error) error {
	s, err := j.Open(ctx)
	if err != nil {
		return err
	}
	return errors.Join(use(s), s.Close())
}

func (j *job) serve(ctx context.Context, services []pipeline.Service, s store.Store) error {
	if j.broker != "" {
		s = withBroker{s, j.broker}
	}
	j.pipeline.Store, j.pipeline.Logger, j.api.Logger = s, j.log, j.log
	p, err := pipeline.New(services, &j.pipeline)
	if err != nil {
		return err
	}
	var helpers sync.WaitGroup
	defer helpers.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if j.broker != "" {
		helpers.Go(func() {
			if err := amqp.ServeChannels(ctx, j.broker, p, &amqp.Options{Logger: j.log}); err != nil {
				j.log.ErrorContext(ctx, "channels are not served", "error", err)
			}
		})
	}
	return j.Serve(ctx, p, j.api, j.stdout)
}
