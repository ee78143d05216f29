// Package serve is what the examples that run an agent share: its store, and its HTTP server.
package serve

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/dialogkit/dialogkit/connector/httpapi"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/connector/store/postgres"
	"github.com/dialogkit/dialogkit/connector/store/sqlite"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
)

// Flags say where an agent listens and stores.
type Flags struct {
	Addr, Store         string
	Token, ServiceToken string
	Keep                time.Duration
	Plain               bool
}

// Declare adds the flags, with the values that f has as their defaults.
func (f *Flags) Declare(flags *flag.FlagSet) {
	flags.StringVar(&f.Addr, "addr", f.Addr, "listen on this `host:port`; any but loopback needs a token")
	flags.StringVar(&f.Store, "store", f.Store, "`where` dialogs are kept: memory (the latest 64 MiB), sqlite:PATH or postgres://…")
	flags.StringVar(&f.Token, "token", "", "the operator's `secret`, which opens everything (default $DIALOGKIT_TOKEN)")
	flags.StringVar(&f.ServiceToken, "service-token", "",
		"with -token, the `secret` of a service that speaks for users (default $DIALOGKIT_SERVICE_TOKEN)")
	flags.DurationVar(&f.Keep, "keep", 0, "while serving, delete a dialog this `long` after its last turn (default never)")
	flags.BoolVar(&f.Plain, "plain", false, "leave the winning skill, debug output and trace out of replies")
}

// Check refuses to let the world read every dialog.
func (f *Flags) Check() error {
	f.Token = cmp.Or(f.Token, os.Getenv("DIALOGKIT_TOKEN"))
	f.ServiceToken = cmp.Or(f.ServiceToken, os.Getenv("DIALOGKIT_SERVICE_TOKEN"))
	if f.ServiceToken != "" && (f.Token == "" || f.Token == f.ServiceToken) {
		return cli.Usagef("-service-token needs a -token that differs from it")
	}
	if f.Keep < 0 {
		return cli.Usagef("-keep: expected a duration such as 720h, found %v", f.Keep)
	}
	host, _, err := net.SplitHostPort(f.Addr)
	if err != nil {
		return cli.Usagef("-addr: expected host:port, found %q", f.Addr)
	}
	if f.Token == "" && !isLoopback(host) {
		return cli.Usagef("-addr %s is not loopback, so it needs a -token", f.Addr)
	}
	return nil
}

// A Store is one that must be closed.
type Store interface {
	store.Store
	io.Closer
}

const memoryBytes = 64 << 20

type memory struct{ store.Memory }

func (*memory) Close() error { return nil }

// Open opens the store.
func (f *Flags) Open(ctx context.Context) (Store, error) {
	switch scheme, path, _ := strings.Cut(f.Store, ":"); {
	case f.Store == "memory":
		return &memory{store.Memory{MaxBytes: memoryBytes}}, nil
	case scheme == "sqlite" && path != "":
		return sqlite.Open(ctx, path, nil)
	case scheme == "postgres" || scheme == "postgresql":
		return postgres.Open(ctx, f.Store, nil)
	default:
		return nil, cli.Usagef("-store: expected memory, sqlite:PATH or postgres://…, found %q", scheme)
	}
}

// Serve serves the API until ctx ends, and then answers the messages that it has taken.
func (f *Flags) Serve(ctx context.Context, p *pipeline.Pipeline, opts httpapi.Options, stdout io.Writer) error {
	opts.Plain = f.Plain
	chatPath := f.guard(&opts)
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", f.Addr)
	if err != nil {
		return err
	}
	open, closeSockets := context.WithCancel(context.WithoutCancel(ctx))
	defer closeSockets()
	server := &http.Server{
		Handler: httpapi.New(p, &opts), BaseContext: func(net.Listener) context.Context { return open },
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, IdleTimeout: 2 * time.Minute,
	}
	var expiry sync.WaitGroup
	defer expiry.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if f.Keep > 0 {
		expiry.Go(func() { f.expire(ctx, p.Store(), opts.Logger) })
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	if _, err = fmt.Fprintf(stdout, "Listening on http://%s; chat at http://%[1]s%s\n", listener.Addr(), chatPath); err == nil {
		select {
		case err = <-failed:
		case <-ctx.Done():
		}
	}
	err = errors.Join(err, p.Shutdown(open))
	sending, cancel := context.WithTimeout(open, 10*time.Second)
	defer cancel()
	return errors.Join(err, server.Shutdown(sending))
}

func (f *Flags) expire(ctx context.Context, s store.Store, log *slog.Logger) {
	for ctx.Err() == nil {
		if _, err := s.Expire(ctx, time.Now().Add(-f.Keep)); err != nil && ctx.Err() == nil {
			log.ErrorContext(ctx, "old dialogs were not deleted", "error", err)
		}
		select {
		case <-time.After(min(max(f.Keep/10, time.Second), time.Hour)):
		case <-ctx.Done():
		}
	}
}
