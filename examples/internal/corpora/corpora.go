// Package corpora opens the domain files and corpora that the examples' flags name.
package corpora

import (
	"embed"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/internal/suggest"
	"github.com/dialogkit/dialogkit/ontology"
)

// A Corpus is a stream of dialogs.
type Corpus = iter.Seq2[dialog.Dialog, error]

// A Format is a corpus format. It is a [flag.Value].
type Format string

// The formats.
const (
	JSONL   Format = "jsonl"
	WOZ     Format = "woz"
	SimDial Format = "simdial"
)

// FormatHelp is the help of a flag that takes a Format.
const FormatHelp = "the corpus `format`: woz, simdial or jsonl"

func (f *Format) String() string { return string(*f) }

// Set implements [flag.Value].
func (f *Format) Set(name string) error {
	if *f = Format(name); f.reader() == nil {
		return suggest.Unknown("format", name, []Format{WOZ, SimDial, JSONL})
	}
	return nil
}

func (f Format) reader() func(io.Reader, *corpus.Options) Corpus {
	switch f {
	case JSONL:
		return corpus.ReadJSONL
	case WOZ:
		return corpus.ReadWOZ
	case SimDial:
		return corpus.ReadSimDial
	}
	return nil
}

// Open streams a file, or the files of a folder in the order of their names.
func (f Format) Open(path string) Corpus {
	return func(yield func(dialog.Dialog, error) bool) {
		paths, err := filesOf(path)
		if err != nil {
			yield(dialog.Dialog{}, err)
		}
		for _, path := range paths {
			if !f.readFile(path, yield) {
				return
			}
		}
	}
}

func (f Format) readFile(path string, yield func(dialog.Dialog, error) bool) (more bool) {
	file, err := os.Open(path)
	if err != nil {
		yield(dialog.Dialog{}, err)
		return false
	}
	defer func() { _ = file.Close() }() // only read
	for d, err := range f.reader()(file, nil) {
		if !yield(d, err) || err != nil {
			return false
		}
	}
	return true
}

func filesOf(path string) ([]string, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, nil //nolint:nilerr // opening it gives the better error
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, entry := range entries {
		if !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			paths = append(paths, filepath.Join(path, entry.Name()))
		}
	}
	if paths == nil {
		return nil, fmt.Errorf("%s: the folder has no files", path)
	}
	return paths, nil
}

// ReadFile gives read an open file, whose name then appears in errors.
func ReadFile[T any](path string, read func(io.Reader) (T, error)) (T, error) {
	file, err := os.Open(path)
	if err != nil {
		var none T
		return none, err
	}
	defer func() { _ = file.Close() }() // only read
	return read(file)
}

// Domains reads a domain file.
func Domains(path string) (ontology.Domains, error) {
	return ReadFile(path, func(r io.Reader) (ontology.Domains, error) { return ontology.Read(r, nil) })
}

//go:embed demo
var demo embed.FS

// Demo returns a small hotel domain with model-written dialogs to train and to test on.
func Demo() (domains ontology.Domains, train, test Corpus, err error) {
	var files [3]string
	for i, name := range []string{"hotel.yaml", "train.jsonl", "test.jsonl"} {
		data, err := fs.ReadFile(demo, "demo/"+name)
		if err != nil {
			return nil, nil, nil, err
		}
		files[i] = string(data)
	}
	dialogs := func(text string) Corpus {
		return func(yield func(dialog.Dialog, error) bool) { corpus.ReadJSONL(strings.NewReader(text), nil)(yield) }
	}
	domains, err = ontology.Read(strings.NewReader(files[0]), nil)
	return domains, dialogs(files[1]), dialogs(files[2]), err
}
