package main

import (
	"crypto/rand"
	"fmt"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/internal/testkit/servers"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

const users = 64

// A subject is an agent, with the processes whose CPU time counts.
type subject struct {
	client connector.Connector[message, answer]
	pids   []string
}

func (s subject) cpu() (total time.Duration) {
	for _, pid := range s.pids {
		stat := string(testenv.Must(os.ReadFile("/proc/" + pid + "/stat")))
		for _, ticks := range strings.Fields(stat[strings.LastIndexByte(stat, ')'):])[12:14] {
			total += time.Duration(testenv.Must(strconv.Atoi(ticks))) * 10 * time.Millisecond
		}
	}
	return total
}

// talk has 64 users at once take some turns each.
func (s subject) talk(b *testing.B, prefix string, turns int) {
	var all sync.WaitGroup
	for user := range users {
		all.Go(func() {
			for range turns {
				a, err := s.client.Call(b.Context(), message{User: fmt.Sprint(prefix, user), Text: "when do you open"})
				testenv.Equal(b, "We open at nine.<nil>", fmt.Sprint(a.Text, err))
			}
		})
	}
	all.Wait()
}

// cost returns the milliseconds of CPU time a turn, for ten turns of each user after some others.
func (s subject) cost(b *testing.B, earlier, rounds int) float64 {
	var total time.Duration
	for range rounds {
		prefix := rand.Text()
		s.talk(b, prefix, earlier)
		before := s.cpu()
		s.talk(b, prefix, 10)
		total += s.cpu() - before
	}
	return total.Seconds() * 1000 / float64(rounds*10*users)
}

func startSubject(b *testing.B, store string) subject {
	services := httptest.NewUnstartedServer(baseServices())
	if os.Getenv("DIALOGKIT_PEER") != "" {
		testenv.OK(b, services.Listener.Close())
		services.Listener = testenv.Must(new(net.ListenConfig).Listen(b.Context(), "tcp", recordedServices))
	}
	services.Start()
	b.Cleanup(services.Close)
	agent := startAgent(b, "-config", baseConfig(b, services.Listener.Addr().String()), "-store", store)
	return subject{clientOf(agent.url), []string{strconv.Itoa(agent.cmd.Process.Pid)}}
}

// BenchmarkCPU measures the pipeline "base" with SQLite. $DIALOGKIT_PEER may give the URL of a dp-agent that
// runs it too, then the ids of its process and MongoDB's.
func BenchmarkCPU(b *testing.B) {
	ours := startSubject(b, "sqlite:"+filepath.Join(b.TempDir(), "db"))
	for _, earlier := range []int{0, 95} {
		b.Run(fmt.Sprintf("turns %d to %d", earlier+1, earlier+10), func(b *testing.B) {
			cost := ours.cost(b, earlier, 1+9/(earlier+1))
			b.ReportMetric(cost, "cpu-ms/turn")
			if peer := strings.Fields(os.Getenv("DIALOGKIT_PEER")); len(peer) > 1 {
				theirs := subject{clientOf(peer[0]), peer[1:]}.cost(b, earlier, 1)
				b.ReportMetric(theirs, "peer-cpu-ms/turn")
				b.ReportMetric(theirs/cost, "times-less")
			}
		})
	}
}

// BenchmarkMemory gives the resident memory after so many users have had a turn.
func BenchmarkMemory(b *testing.B) {
	ours := startSubject(b, "sqlite:"+filepath.Join(b.TempDir(), "db"))
	served := 0
	for _, count := range []int{10_000, 50_000, 100_000} {
		for ; served < count; served += users {
			ours.talk(b, rand.Text(), 1)
		}
		pages := strings.Fields(string(testenv.Must(os.ReadFile("/proc/" + ours.pids[0] + "/statm"))))[1]
		b.ReportMetric(float64(testenv.Must(strconv.Atoi(pages))*os.Getpagesize())/1e6, fmt.Sprintf("MB-at-%d", count))
	}
}

// BenchmarkPostgres measures a replica and its database, which must be on this machine, for turns 1 to 10.
func BenchmarkPostgres(b *testing.B) {
	url := servers.Postgres(b)
	ours, database := startSubject(b, url), subject{}
	ours.talk(b, "warm", 3)
	for _, name := range testenv.Must(filepath.Glob("/proc/*/comm")) {
		if command, _ := os.ReadFile(name); string(command) == "postgres\n" {
			database.pids = append(database.pids, filepath.Base(filepath.Dir(name)))
		}
	}
	const rounds = 10
	before := database.cpu()
	b.ReportMetric(ours.cost(b, 0, rounds), "cpu-ms/turn")
	b.ReportMetric((database.cpu()-before).Seconds()*1000/(rounds*10*users), "postgres-cpu-ms/turn")
}
