package corpus

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
)

// ReadMultiWOZSplit reads the split "train", "validation" or "test" of a release of MultiWOZ, as
// [ReadMultiWOZ] reads a file. Releases 2.0, 2.1 and 2.4 have data.json with valListFile and
// testListFile, and 2.2 has the folders train, dev and test. These may lie one folder down, as
// they do in a release's zip file.
func ReadMultiWOZSplit(fsys fs.FS, split string, opts *Options) iter.Seq2[dialog.Dialog, error] {
	return func(yield func(dialog.Dialog, error) bool) {
		files, inSplit, err := multiWOZFiles(fsys, split)
		for i := 0; i < len(files) && err == nil; i++ {
			err = withFile(fsys, files[i], func(r io.Reader) error {
				for d, err := range readMultiWOZ(r, opts.withDefaults(), inSplit) {
					if !yield(d, err) || err != nil {
						files = nil
						break
					}
				}
				return nil
			})
		}
		if err != nil {
			yield(dialog.Dialog{}, err)
		}
	}
}

// multiWOZFiles returns the files that hold a split, and which of their dialogs belong to it.
func multiWOZFiles(fsys fs.FS, split string) (files []string, inSplit func(id string) bool, err error) {
	folder, known := map[string]string{"train": "train", "validation": "dev", "dev": "dev", "test": "test"}[split]
	if !known {
		return nil, nil, suggest.Unknown("split", split, []string{"train", "validation", "test"})
	}
	if files = findFiles(fsys, folder+"/dialogues_*.json*"); files != nil {
		return files, nil, nil
	}
	files = findFiles(fsys, "data.json*")
	folders := map[string]string{} // by id; the others are for training
	for folder, pattern := range map[string]string{"dev": "valListFile.*", "test": "testListFile.*"} {
		lists := findFiles(fsys, pattern)
		if files == nil || lists == nil {
			return nil, nil, errors.New("expected a release of MultiWOZ: " +
				"data.json with valListFile and testListFile, or the folders train, dev and test")
		}
		if err := withFile(fsys, lists[0], func(r io.Reader) error { return readIDs(r, folder, folders) }); err != nil {
			return nil, nil, err
		}
	}
	if folder == "train" {
		folder = ""
	}
	return files[:1], func(id string) bool { return folders[plainID(id)] == folder }, nil
}

func readIDs(r io.Reader, folder string, into map[string]string) error {
	ids, err := textio.ReadAll(r, textio.MaxDocumentBytes)
	for id := range strings.FieldsSeq(string(ids)) {
		into[plainID(id)] = folder
	}
	return textio.InFile(r, err)
}

// plainID drops the ending that some copies of the corpus leave out.
func plainID(id string) string { return strings.TrimSuffix(id, ".json") }

// findFiles returns the matches of a pattern at the top of fsys, or else one folder down.
func findFiles(fsys fs.FS, pattern string) []string {
	files, _ := fs.Glob(fsys, pattern) // the patterns are well formed
	if files == nil {
		files, _ = fs.Glob(fsys, "*/"+pattern)
	}
	return files
}

func withFile(fsys fs.FS, name string, use func(io.Reader) error) error {
	file, err := fsys.Open(name)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	defer func() { _ = file.Close() }() // only read
	return use(file)
}
