package main

import (
	"encoding/json"
	"image/png"
	"path/filepath"
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/clitest"
	"github.com/dialogkit/dialogkit/internal/testkit/browsertest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestEachLayoutGetsTheUsersGoal(t *testing.T) {
	browsertest.Need(t)
	var got result
	picture := filepath.Join(t.TempDir(), "run.png")
	testenv.OK(t, json.Unmarshal([]byte(clitest.Output(t, run, "-n", "4", "-json", "-picture", picture)), &got))
	testenv.Equal(t, []string{}, got.Failures)
	for _, s := range got.Layouts {
		testenv.Equal(t, true, s.Dialogs == 1 && s.Success == 1)
	}
	testenv.Equal(t, true, testenv.Must(png.Decode(testenv.Open(t, picture))).Bounds().Dx() > 2*column)
}

func TestAUserWhoIsNeverHeardFails(t *testing.T) {
	browsertest.Need(t)
	var got result
	deaf := testenv.Write(t, "deaf.yaml", "environment: {asr_acc: 0}")
	testenv.OK(t, json.Unmarshal([]byte(clitest.Output(t, run, "-n", "2", "-json", "-complexity", deaf)), &got))
	testenv.Equal(t, true, got.Dialogs == 2 && got.Success == 0 && len(got.Failures) == 2)
}
