//go:build unix

// Package servers gives tests a real PostgreSQL, PgBouncer or RabbitMQ on loopback.
package servers

import (
	"context"
	"crypto/rand"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/rabbitmq/amqp091-go"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

// A Server is one that a test has to itself, and may crash.
type Server struct {
	URL string

	tb      testing.TB
	args    []string
	ping    func(url string) error
	crash   syscall.Signal
	process *exec.Cmd
}

// FreePort returns a port of loopback that nothing listens on.
func FreePort(tb testing.TB) string {
	listener := testenv.Must(new(net.ListenConfig).Listen(tb.Context(), "tcp", "127.0.0.1:0"))
	testenv.OK(tb, listener.Close())
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// StartPostgres starts a server until the test ends.
func StartPostgres(tb testing.TB) *Server {
	port := FreePort(tb)
	// On SIGQUIT it ends without writing anything, and recovers as from a crash.
	s := &Server{URL: "postgres://postgres@127.0.0.1:" + port + "/postgres", crash: syscall.SIGQUIT, ping: func(url string) error { return Exec(url, "SELECT 1") }}
	return s.launch(tb, "postgres", "postgresql", port)
}

// PgBouncer starts a pooler in front of a database on loopback until the test ends, and returns the URL that goes through it.
func PgBouncer(tb testing.TB, database string) string {
	address, port := testenv.Must(url.Parse(database)), FreePort(tb)
	behind := address.Port()
	address.Host = "127.0.0.1:" + port
	s := &Server{URL: address.String(), crash: syscall.SIGKILL, ping: func(url string) error { return Exec(url, "SELECT 1") }}
	return s.launch(tb, "pgbouncer", "pgbouncer", port, behind).URL
}

// StartRabbitMQ starts a broker until the test ends.
func StartRabbitMQ(tb testing.TB) *Server {
	port := FreePort(tb)
	s := &Server{URL: "amqp://guest:guest@127.0.0.1:" + port + "/", crash: syscall.SIGKILL, ping: func(url string) error {
		conn, err := amqp091.Dial(url)
		if err != nil {
			return err
		}
		return conn.Close()
	}}
	return s.launch(tb, "rabbitmq", "rabbitmq-server", port, FreePort(tb), FreePort(tb))
}

func (s *Server) launch(tb testing.TB, name, debianPackage string, ports ...string) *Server {
	script := filepath.Join(testenv.Root(tb), ".ci", "serve")
	if exec.CommandContext(tb.Context(), "bash", script, name).Run() != nil {
		testenv.Missing(tb, "Debian's package "+debianPackage)
	}
	dir := testenv.Must(os.MkdirTemp("", "dialogkit-"+name)) //nolint:usetesting // the server's account cannot enter a test's folder
	s.tb, s.args = tb, append([]string{script, name, dir}, ports...)
	tb.Cleanup(func() {
		s.Crash()
		testenv.OK(tb, os.RemoveAll(dir))
	})
	s.Start()
	return s
}

// Start starts the server again after a crash, and waits until it answers.
func (s *Server) Start() {
	log := testenv.Must(os.CreateTemp(s.tb.TempDir(), "log"))
	defer func() { _ = log.Close() }() // the server has its own copy
	s.process = exec.CommandContext(context.Background(), "bash", s.args...)
	s.process.Stdout, s.process.Stderr, s.process.SysProcAttr = log, log, &syscall.SysProcAttr{Setpgid: true}
	testenv.OK(s.tb, s.process.Start())
	for deadline := time.Now().Add(2 * time.Minute); s.ping(s.URL) != nil; time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.tb.Fatalf("%s did not start:\n%s", s.args[1], testenv.Must(os.ReadFile(log.Name())))
		}
	}
}

// Crash ends the server without warning.
func (s *Server) Crash() {
	if s.process != nil {
		_ = syscall.Kill(-s.process.Process.Pid, s.crash) // it may have ended by itself
		_ = s.process.Wait()                              // which reports the signal
		s.process = nil
	}
}

// Exec runs SQL on a connection of its own.
func Exec(url, sql string) error {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }() // the statement's error is the news
	_, err = conn.Exec(ctx, sql)
	return err
}

// Postgres returns the URL of an empty database: on the server at $DIALOGKIT_POSTGRES, or else on one of its own.
func Postgres(tb testing.TB) string {
	shared := os.Getenv("DIALOGKIT_POSTGRES")
	if shared == "" {
		return StartPostgres(tb).URL
	}
	name, address := "test_"+strings.ToLower(rand.Text()), testenv.Must(url.Parse(shared))
	testenv.OK(tb, Exec(shared, "CREATE DATABASE "+name))
	tb.Cleanup(func() { testenv.OK(tb, Exec(shared, "DROP DATABASE "+name+" WITH (FORCE)")) })
	address.Path = "/" + name
	return address.String()
}

// RabbitMQ returns $DIALOGKIT_AMQP, or else the URL of a broker of its own.
func RabbitMQ(tb testing.TB) string {
	if shared := os.Getenv("DIALOGKIT_AMQP"); shared != "" {
		return shared
	}
	return StartRabbitMQ(tb).URL
}
