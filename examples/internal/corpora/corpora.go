// Package corpora opens the domain files and corpora that the examples' flags name.
package corpora

import (
	"embed"
	"io"
	"io/fs"
	"iter"
	"os"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/ontology"
)

// A Corpus is a stream of dialogs.
type Corpus = iter.Seq2[dialog.Dialog, error]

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
