package main

import (
	"context"
	"io"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
	"github.com/dialogkit/dialogkit/internal/testkit/browsertest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob/demo"
	"github.com/dialogkit/dialogkit/wob/formwob"
	"github.com/dialogkit/dialogkit/wob/formwob/flights"
	"github.com/dialogkit/dialogkit/wob/web"
)

func TestRecordsStopsTheSiteAndReplays(t *testing.T) {
	browsertest.Need(t)
	first, second := t.TempDir(), t.TempDir()
	out := clitest.Output(t, run, "-json", "-episodes", "1", "-dir", first)
	if !strings.HasPrefix(out, `{"episodes":4,"steps":29,"success":1,`) || !strings.HasSuffix(out, `"live_requests_in_replay":0}`+"\n") {
		t.Error(out)
	}

	// Other goals are recorded from the archive alone, into a folder that keeps a copy of it.
	traffic := filepath.Join(first, "traffic.har")
	if out := clitest.Output(t, run, "record", "-json", "-har", traffic, "-dir", second, "-seed", "9", "-episodes", "1"); !strings.HasPrefix(out, `{"episodes":4,"steps":29,"success":1,`) {
		t.Error(out)
	}
	testenv.Equal(t, testenv.Lines(t, traffic), testenv.Lines(t, filepath.Join(second, "traffic.har")))
	testenv.OK(t, os.Remove(traffic))
	clitest.Fails(t, run, 1, "no recorded traffic", "replay", "-dir", first)
}

func TestAnInterruptedRecordingKeepsItsEpisodes(t *testing.T) {
	browsertest.Need(t)
	folder := t.TempDir()
	first := filepath.Join(folder, "episodes", "plain.test-0000.json.gz")
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		for _, err := os.Stat(first); err != nil && ctx.Err() == nil; _, err = os.Stat(first) {
			time.Sleep(10 * time.Millisecond)
		}
		interrupt()
	}()
	testenv.WantError(t, run(ctx, []string{"record", "-dir", folder, "-test", "-episodes", "1000"}, io.Discard, io.Discard), "canceled")
	for _, how := range []string{"-json", "-live"} {
		if out := clitest.Output(t, run, "replay", "-dir", folder, "-json", how); !strings.Contains(out, `"success":1,"reward":1,"tasks":[{"task":"plain.test"`) {
			t.Error(out)
		}
	}

	testenv.OK(t, os.WriteFile(first, []byte(`{"version": 1, "steps": [{}]}`), 0o666))
	clitest.Fails(t, run, 1, "plain.test-0000.json.gz: step 1: it has no action", "replay", "-dir", folder)
	testenv.OK(t, os.WriteFile(filepath.Join(folder, "traffic.har"), []byte(`{"log": {"entries": [{}]}}`), 0o666))
	clitest.Fails(t, run, 1, "traffic.har: entry 1", "replay", "-dir", folder)
}

func TestARecordingMadeInGoReplays(t *testing.T) {
	browsertest.Need(t)
	server := httptest.NewServer(flights.Handler())
	defer server.Close()
	file := testenv.Write(t, "air.yaml", "{url: '"+server.URL+"/plain/', domain: flight, templates: ['{origin}'], submit: /plain/book}")
	task := testenv.Must(formwob.ReadTask(os.DirFS(filepath.Dir(file)), "air.yaml", nil))
	folder := testenv.Must(web.OpenFolder(t.TempDir()))
	env := browsertest.Keep(formwob.New(t.Context(), task, &formwob.Options{Options: web.Options{Mode: web.Record, Archive: folder.Archive}}))(t)
	episode := testenv.Must(demo.Record(t.Context(), env, flights.Solver(), 0))
	testenv.Equal(t, "air", episode.Task)
	testenv.OK(t, folder.Save(episode))
	episode.Task = "" // as files of version 1 may have it
	testenv.OK(t, folder.Save(episode))
	if out := clitest.Output(t, run, "replay", "-json", "-task", file, "-dir", folder.Path); !strings.Contains(out, `{"episodes":2,"steps":4,"success":1,`) {
		t.Error(out)
	}
}

func TestBadUse(t *testing.T) {
	clitest.Fails(t, run, 2, `did you mean "record"`, "recrod")
	clitest.Fails(t, run, 2, "-dir must name", "replay")
	clitest.Fails(t, run, 2, "-episodes is 0", "-episodes", "0")
	clitest.Fails(t, run, 2, "only the bundled site", "record", "-task", "shop.yaml", "-agent", "scripted")
	clitest.Fails(t, run, 1, "has no recorded episode", "replay", "-dir", t.TempDir())
	clitest.Fails(t, run, 1, "shop.yaml: line 1", "replay", "-dir", t.TempDir(), "-task", testenv.Write(t, "shop.yaml", "url: shop"))
}
