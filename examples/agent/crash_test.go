//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/examples/internal/clitest"
	"github.com/dialogkit/dialogkit/examples/internal/serve"
	"github.com/dialogkit/dialogkit/internal/testkit/servers"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

// timeLimit is short, since a killed replica holds its users up for that long.
const timeLimit = 500 * time.Millisecond

// A crowd has two devices for each user. Each sends numbered messages, and retries one, at any of the agents,
// until it is answered.
type crowd struct {
	t                 *testing.T
	stopping          atomic.Bool
	answered, refused atomic.Int64
	devices           sync.WaitGroup
	answers           sync.Map // by the message's text
}

func startCrowd(t *testing.T, agents ...*process) *crowd {
	c := &crowd{t: t}
	var clients []connector.Connector[message, answer]
	for _, p := range agents {
		clients = append(clients, connector.WithTimeout(clientOf(p.url), timeLimit+20*time.Second))
	}
	for device := range 12 {
		c.devices.Go(func() {
			for n := 0; !c.stopping.Load() && t.Context().Err() == nil; n++ {
				text := fmt.Sprintf("%02d %06d", device, n)
				c.send(clients, message{fmt.Sprint("user", device/2), text, text}, device)
				if n%20 == 19 {
					c.send(clients, message{fmt.Sprint("user", device/2), "/close", "after " + text}, device)
				}
			}
		})
	}
	t.Cleanup(c.devices.Wait)
	return c
}

func (c *crowd) send(clients []connector.Connector[message, answer], m message, first int) {
	for attempt := first; c.t.Context().Err() == nil; attempt++ {
		a, err := clients[attempt%len(clients)].Call(c.t.Context(), m)
		status, refused := errors.AsType[*connector.StatusError](err)
		switch {
		case err == nil && a.ID != "":
			c.answers.Store(m.Text, a)
			c.answered.Add(1)
			return
		case err == nil:
			return
		case refused && status.Code != 503 && status.Code != 504, errors.Is(err, context.DeadlineExceeded):
			c.t.Errorf("%q: %v", m.Text, err)
		case refused:
			c.refused.Add(1)
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// await waits until a count has grown.
func (c *crowd) await(count *atomic.Int64, more int64) {
	c.t.Helper()
	for goal, giveUp := count.Load()+more, time.Now().Add(time.Minute); count.Load() < goal; time.Sleep(time.Millisecond) {
		if time.Now().After(giveUp) {
			c.t.Fatalf("nothing moves: %d answered, %d refused", c.answered.Load(), c.refused.Load())
		}
	}
}

// verify wants each message stored once, whole, with the answer that was given, and in its device's order.
func (c *crowd) verify(where string) {
	c.stopping.Store(true)
	c.devices.Wait()
	s := testenv.Must((&serve.Flags{Store: where}).Open(c.t.Context()))
	defer func() { testenv.OK(c.t, s.Close()) }()
	stored, byDevice := int64(0), map[string][]string{}
	for d, err := range store.All(c.t.Context(), s, store.Filter{}) {
		for _, e := range testenv.Must(d, err).History {
			m, a, err := e.Decode()
			testenv.OK(c.t, err)
			given, _ := c.answers.LoadAndDelete(m.Text)
			testenv.Equal[any](c.t, answer{a.ID, a.Text}, given)
			stored, byDevice[m.Text[:2]] = stored+1, append(byDevice[m.Text[:2]], m.Text)
		}
	}
	testenv.Equal(c.t, c.answered.Load(), stored)
	for _, texts := range byDevice {
		testenv.Equal(c.t, true, slices.IsSorted(texts))
	}
	c.t.Logf("%d turns, %d refusals", stored, c.refused.Load())
}

func killRepeatedly(t *testing.T, where string, replicas int) {
	var agents []*process
	for range replicas {
		agents = append(agents, startBase(t, where))
	}
	c, random := startCrowd(t, agents...), rand.New(rand.NewPCG(1, 2))
	for range 50 {
		c.await(&c.answered, 5)
		time.Sleep(time.Duration(random.IntN(30_000)) * time.Microsecond)
		victim := agents[random.IntN(replicas)]
		testenv.WantError(t, victim.stop(syscall.SIGKILL), "killed")
		victim.start()
	}
	c.verify(where)
}

func TestKillsWithSQLite(t *testing.T) {
	t.Parallel()
	killRepeatedly(t, "sqlite:"+filepath.Join(t.TempDir(), "db"), 1)
}

func TestKillsOfTwoReplicas(t *testing.T) {
	t.Parallel()
	killRepeatedly(t, servers.Postgres(t), 2)
}

func TestPostgresCrashesUnderLoad(t *testing.T) {
	t.Parallel()
	database := servers.StartPostgres(t)
	agent := startBase(t, database.URL)
	c := startCrowd(t, agent, startBase(t, database.URL))
	c.await(&c.answered, 100)
	database.Crash()
	c.await(&c.refused, 20)
	testenv.Equal(t, 503, agent.ping())
	database.Start()
	c.await(&c.answered, 100)
	c.verify(database.URL)
}

func TestTheDiskFillsUnderLoad(t *testing.T) {
	t.Parallel()
	disk := t.TempDir()
	if out, err := exec.CommandContext(t.Context(), "mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", disk).CombinedOutput(); err != nil {
		testenv.Missing(t, "the right to mount a tmpfs: "+string(out))
	}
	t.Cleanup(func() { testenv.OK(t, exec.CommandContext(context.Background(), "umount", "-l", disk).Run()) })
	where, ballast := "sqlite:"+filepath.Join(disk, "db"), filepath.Join(disk, "ballast")
	agent := startBase(t, where)
	c := startCrowd(t, agent)
	c.await(&c.answered, 50)
	testenv.WantError(t, os.WriteFile(ballast, make([]byte, 64<<20), 0o600), "no space")
	c.await(&c.refused, 50)
	testenv.Equal(t, 503, agent.ping())
	testenv.OK(t, os.Remove(ballast))
	c.await(&c.answered, 50)
	c.verify(where)
	testenv.Equal(t, 200, agent.ping())
}

func TestATurnUnderWayIsAnsweredAtShutdown(t *testing.T) {
	t.Parallel()
	arrived, release := make(chan struct{}, 3), make(chan struct{})
	services := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		arrived <- struct{}{}
		<-release
		baseServices().ServeHTTP(w, r)
	}))
	defer services.Close()
	where, corpus := "sqlite:"+filepath.Join(t.TempDir(), "db"), filepath.Join(t.TempDir(), "out.jsonl")
	testenv.OK(t, os.WriteFile(corpus, nil, 0o644))
	agent, stopped := startAgent(t, "-config", baseConfig(t, services.Listener.Addr().String()), "-store", where), make(chan error)
	go func() {
		<-arrived
		time.AfterFunc(200*time.Millisecond, func() { close(release) })
		stopped <- agent.stop(syscall.SIGTERM)
	}()
	testenv.Equal(t, "We open at nine.", testenv.Must(clientOf(agent.url).Call(t.Context(), message{User: "u", Text: "hello"})).Text)
	testenv.OK(t, <-stopped)
	clitest.Output(t, run, "-store", where, "-export", corpus)
	testenv.Equal(t, true, strings.Contains(testenv.Lines(t, corpus)[0], `"name":"faq","text":"We open at nine."`))
	testenv.Equal(t, 0o600, testenv.Must(os.Stat(corpus)).Mode())
}
