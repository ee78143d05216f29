package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
	"github.com/dialogkit/dialogkit/internal/testkit/browsertest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestRecordsEveryTemplateStopsTheSiteAndReplays(t *testing.T) {
	browsertest.Need(t)
	folder := t.TempDir()
	out := clitest.Output(t, run, "-json", "-dir", folder)
	if !strings.HasPrefix(out, `{"episodes":21,"steps":128,"success":1,`) || !strings.HasSuffix(out, `"live_requests_in_replay":0}`+"\n") {
		t.Error(out)
	}
	if out := clitest.Output(t, run, "record", "-json", "-dir", folder); !strings.HasPrefix(out, `{"episodes":0,`) {
		t.Errorf("answered questions were asked again: %s", out)
	}
}

func TestBadUse(t *testing.T) {
	clitest.Fails(t, run, 2, "-questions is -1", "-questions", "-1")
	damaged := testenv.Write(t, "answers.json", `{"version": 1, "answers": [{}]}`)
	clitest.Fails(t, run, 1, "answers.json: answer 1", "replay", "-dir", filepath.Dir(damaged))
}
