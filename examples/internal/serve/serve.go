// Package serve is what the examples that run an agent share: its store, and its HTTP server.
package serve

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"os"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/connector/httpapi"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/connector/store/postgres"
	"github.com/dialogkit/dialogkit/connector/store/sqlite"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
)

// Flags say where an agent listens and stores.
type Flags struct{ Addr, Store, Token string }

// Declare adds the flags, with the values that f has as their defaults.
func (f *Flags) Declare(flags *flag.FlagSet) {
	flags.StringVar(&f.Addr, "addr", f.Addr, "listen on this `host:port`; any but loopback needs a token")
	flags.StringVar(&f.Store, "store", f.Store, "`where` dialogs are kept: memory, sqlite:PATH or postgres://…")
	flags.StringVar(&f.Token, "token", "", "the `secret` that every request must bring (default $DIALOGKIT_TOKEN)")
}

// Check refuses to let the world read every dialog.
func (f *Flags) Check() error {
	f.Token = cmp.Or(f.Token, os.Getenv("DIALOGKIT_TOKEN"))
	host, _, err := net.SplitHostPort(f.Addr)
	if err != nil {
		return cli.Usagef("-addr: expected host:port, found %q", f.Addr)
	}
	if f.Token == "" && !isLoopback(host) {
		return cli.Usagef("-addr %s is not loopback, so it needs a -token", f.Addr)
	}
	return nil
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return err == nil && ip.IsLoopback() || strings.EqualFold(host, "localhost")
}

// A Store is one that must be closed.
type Store interface {
	store.Store
	io.Closer
}

type memory struct{ store.Memory }

func (*memory) Close() error { return nil }

// Open opens the store.
func (f *Flags) Open(ctx context.Context) (Store, error) {
	switch scheme, path, _ := strings.Cut(f.Store, ":"); {
	case f.Store == "memory":
		return &memory{}, nil
	case scheme == "sqlite" && path != "":
		return sqlite.Open(ctx, path, nil)
	case scheme == "postgres" || scheme == "postgresql":
		return postgres.Open(ctx, f.Store, nil)
	default:
		return nil, cli.Usagef("-store: expected memory, sqlite:PATH or postgres://…, found %q", scheme)
	}
}

// onlyLocalNames keeps out a web page whose own name has been pointed at loopback.
func onlyLocalNames(r *http.Request, _ string) error {
	host, _, err := net.SplitHostPort(r.Host)
	if err != nil {
		host = r.Host
	}
	if !isLoopback(host) {
		return fmt.Errorf("%w: without a token, the agent answers only as localhost", httpapi.ErrForbidden)
	}
	return nil
}

// Serve serves the API until ctx ends, and then answers the messages that it has taken.
func (f *Flags) Serve(ctx context.Context, p *pipeline.Pipeline, opts httpapi.Options, stdout io.Writer) error {
	if opts.Authorize = onlyLocalNames; f.Token != "" {
		opts.Authorize = httpapi.Token(f.Token)
	}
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
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	if _, err = fmt.Fprintf(stdout, "Listening on http://%s; chat at http://%[1]s/chat\n", listener.Addr()); err == nil {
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
