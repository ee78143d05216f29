package corpora

import (
	"archive/zip"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/ontology"
)

// The splits that are read unless a flag names another.
const (
	Train      = "train"
	Validation = "validation"
)

// HasSplits reports whether a path is a whole data set, of which [Format.OpenSplit] takes a part.
func (f Format) HasSplits(path string) bool {
	if f != MultiWOZ {
		return f == ConvLab
	}
	return isZip(path) || find(os.DirFS(path), "valListFile.*", "*/valListFile.*", "dev/dialogues_*", "*/dev/dialogues_*") != ""
}

func isZip(path string) bool { return strings.EqualFold(filepath.Ext(path), ".zip") }

// OpenSplit is [Format.Open] for a path that may be a whole data set.
func (f Format) OpenSplit(path, split string) Corpus {
	if !f.HasSplits(path) {
		return f.Open(path)
	}
	return func(yield func(dialog.Dialog, error) bool) {
		pass := func(dialogs Corpus) error {
			for d, err := range dialogs {
				if err != nil || !yield(d, nil) {
					return err
				}
			}
			return nil
		}
		var err error
		if f == MultiWOZ {
			err = withFiles(path, func(fsys fs.FS) error { return pass(corpus.ReadMultiWOZSplit(fsys, split, nil)) })
		} else {
			err = withConvLab(path, "dialogues.json", func(r io.Reader) error { return pass(corpus.ReadConvLab(r, split, nil)) })
		}
		if err != nil {
			yield(dialog.Dialog{}, err)
		}
	}
}

// convLabDomains reads the ontology of a data set in ConvLab's format.
func convLabDomains(path string) (domains ontology.Domains, err error) {
	err = withConvLab(path, "ontology.json", func(r io.Reader) (err error) {
		domains, err = ontology.Read(r, nil)
		return err
	})
	return domains, err
}

// withConvLab opens a file of a data set. The path is its data.zip, the folder of that, what
// the zip unpacks to, or a file there.
func withConvLab(path, name string, use func(io.Reader) error) error {
	if info, err := os.Stat(path); err == nil && !info.IsDir() && !isZip(path) {
		if name != "ontology.json" {
			name = filepath.Base(path)
		}
		path = filepath.Dir(path)
	}
	if folder := os.DirFS(path); find(folder, name+"*", "data/"+name+"*") == "" && find(folder, "data.zip") != "" {
		path = filepath.Join(path, "data.zip")
	}
	return withFiles(path, func(fsys fs.FS) error {
		found := find(fsys, name+"*", "data/"+name+"*")
		if found == "" {
			return fmt.Errorf("expected a data set in ConvLab's format, which has data/%s", name)
		}
		file, err := fsys.Open(found)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }() // only read
		return use(file)
	})
}

// withFiles opens a zip file or a folder, and names it in an error.
func withFiles(path string, use func(fs.FS) error) error {
	if _, err := os.Stat(path); err != nil {
		return err
	}
	fsys := os.DirFS(path)
	if isZip(path) {
		archive, err := zip.OpenReader(path)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		defer func() { _ = archive.Close() }() // only read
		fsys = archive
	}
	// The files of a folder name themselves in full.
	err := use(fsys)
	if err != nil && !strings.HasPrefix(err.Error(), path) {
		return fmt.Errorf("%s: %w", path, err)
	}
	return err
}

// find returns the first file that matches one of the patterns, or "".
func find(fsys fs.FS, patterns ...string) string {
	for _, pattern := range patterns {
		if files, _ := fs.Glob(fsys, pattern); files != nil {
			return files[0]
		}
	}
	return ""
}
