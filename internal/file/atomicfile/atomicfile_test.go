package atomicfile_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/dialogkit/dialogkit/internal/file/atomicfile"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestWriteIsWholeOrNothing(t *testing.T) {
	path := testenv.Write(t, "model", "old")
	fill := func(fault error) func(io.Writer) error {
		return func(w io.Writer) error {
			_, err := io.WriteString(w, "new")
			return errors.Join(err, fault)
		}
	}
	testenv.WantError(t, atomicfile.Write(path, fill(errors.New("interrupted"))), "interrupted")
	testenv.Equal(t, []string{"old"}, testenv.Lines(t, path))
	testenv.OK(t, atomicfile.Write(path, fill(nil)))
	testenv.Equal(t, []string{"new"}, testenv.Lines(t, path))
	testenv.Equal(t, 1, len(testenv.Must(os.ReadDir(filepath.Dir(path)))))
}
