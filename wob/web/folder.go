package web

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"

	"github.com/dialogkit/dialogkit/internal/file/atomicfile"
	"github.com/dialogkit/dialogkit/wob/demo"
	"github.com/dialogkit/dialogkit/wob/har"
)

// A Folder holds the recording of a site: its traffic in traffic.har, and a file for each episode under episodes.
type Folder struct {
	Path    string
	Archive *har.Archive // to record into, or to replay
}

// OpenFolder reads the traffic that a folder has. One that does not exist yet is empty.
func OpenFolder(path string) (*Folder, error) {
	archive, err := har.ReadFile(filepath.Join(path, "traffic.har"), nil)
	if _, statErr := os.Stat(filepath.Join(path, "traffic.har")); errors.Is(statErr, fs.ErrNotExist) {
		archive, err = &har.Archive{}, nil
	}
	if err != nil {
		return nil, err
	}
	return &Folder{path, archive}, nil
}

// Save writes the archive and then an episode, each whole or not at all, so that an interrupted recording keeps
// its finished episodes. Beside the episode goes a page that steps through it.
func (f *Folder) Save(e demo.Episode) error {
	if err := os.MkdirAll(filepath.Join(f.Path, "episodes"), 0o777); err != nil {
		return err
	}
	if err := atomicfile.Write(filepath.Join(f.Path, "traffic.har"), func(w io.Writer) error { return har.Write(w, f.Archive) }); err != nil {
		return err
	}
	return demo.SaveIn(filepath.Join(f.Path, "episodes"), e)
}

// Episodes yields the saved episodes, in the order of their files' names.
func (f *Folder) Episodes() iter.Seq2[demo.Episode, error] {
	folder := filepath.Join(f.Path, "episodes")
	return func(yield func(demo.Episode, error) bool) {
		if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
			return
		}
		for e, err := range demo.All(os.DirFS(folder), nil) {
			if err != nil {
				err = fmt.Errorf("%s: %w", folder, err)
			}
			if !yield(e, err) {
				return
			}
		}
	}
}
