package cli_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestAFileIsReplacedWholeOrNotAtAll(t *testing.T) {
	path := testenv.Write(t, "out", "old")
	writing := func(fault error) func(io.Writer) error {
		return func(w io.Writer) error {
			_, err := io.WriteString(w, "new")
			return errors.Join(err, fault)
		}
	}
	testenv.WantError(t, cli.WriteFile(path, writing(errors.New("full"))), "full")
	testenv.Equal(t, "old", string(testenv.Must(os.ReadFile(path))))
	testenv.OK(t, os.Chmod(path, 0o644))
	testenv.OK(t, cli.WritePrivate(path, writing(nil)))
	testenv.Equal(t, "new", string(testenv.Must(os.ReadFile(path))))
	testenv.Equal(t, os.FileMode(0o600), testenv.Must(os.Stat(path)).Mode())
	testenv.Equal(t, 1, len(testenv.Must(os.ReadDir(filepath.Dir(path)))))
	testenv.WantError(t, cli.WriteFile(filepath.Join(path, "below"), writing(nil)), filepath.Join(path, "below"))
}
