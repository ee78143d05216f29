package main

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/corpora"
)

type format string

func (f *format) String() string { return string(*f) }

func (f *format) Set(name string) error {
	known := []format{"simdial", "text", "jsonl", "sgd", "rasa", "chat"}
	if *f = format(name); !slices.Contains(known, *f) {
		return cli.Unknown("format", name, known)
	}
	return nil
}

func (j *job) save(dialogs corpora.Corpus, stdout io.Writer) error {
	ending := filepath.Ext(j.out)
	j.format = cmp.Or(j.format, map[string]format{".json": "simdial", ".jsonl": "jsonl", ".yml": "rasa", ".yaml": "rasa"}[ending], "text")
	write := func(w io.Writer) error { return j.write(w, dialogs) }
	switch {
	case j.out == "" && j.asJSON:
		return write(io.Discard)
	case j.out == "":
		return write(stdout)
	case j.format != "sgd" || ending == ".json":
		return cli.WriteFile(j.out, write)
	}
	if err := os.MkdirAll(j.out, 0o750); err != nil {
		return err
	}
	if err := cli.WriteFile(filepath.Join(j.out, "dialogues_001.json"), write); err != nil {
		return err
	}
	return cli.WriteFile(filepath.Join(j.out, "schema.json"), func(w io.Writer) error { return corpus.WriteSGDSchema(w, j.domain) })
}

func (j *job) write(w io.Writer, dialogs corpora.Corpus) error {
	options := &corpus.SimDialOptions{Lang: j.options.Lang, Rows: j.rows, Reference: j.options.Reference}
	switch j.format {
	case "simdial":
		return corpus.WriteSimDial(w, j.domain, dialogs, options)
	case "jsonl":
		return corpus.WriteJSONL(w, dialogs)
	case "sgd":
		return corpus.WriteSGD(w, j.domain, dialogs)
	case "rasa":
		return corpus.WriteRasa(w, dialogs)
	case "chat":
		return corpus.WriteChat(w, dialogs)
	}
	return corpus.WriteSimDialText(w, j.domain, dialogs, options)
}
