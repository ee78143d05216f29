package corpora

import (
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/ontology"
)

// A Format is a corpus format.
type Format string

// The formats.
const (
	JSONL    Format = "jsonl"
	WOZ      Format = "woz"
	SimDial  Format = "simdial"
	SGD      Format = "sgd"
	MultiWOZ Format = "multiwoz"
	ConvLab  Format = "convlab"
	CrossWOZ Format = "crosswoz"
	SNIPS    Format = "snips"
	Rasa     Format = "rasa"
	RNNLG    Format = "rnnlg"
	E2E      Format = "e2e"
)

// WithStates lists the formats that have labelled states, the default first.
func WithStates() []Format { return []Format{JSONL, WOZ, SGD, MultiWOZ, ConvLab, CrossWOZ, SimDial} }

// Declare adds the flag -format, which takes one of formats. The first is the default.
func (f *Format) Declare(flags *flag.FlagSet, formats ...Format) {
	*f = formats[0]
	names := strings.ReplaceAll(strings.Trim(fmt.Sprint(formats), "[]"), " ", ", ")
	flags.Func("format", "the corpus `format`: "+names+" (default "+string(*f)+")", func(name string) error {
		if *f = Format(name); !slices.Contains(formats, *f) {
			return cli.Unknown("format", name, formats)
		}
		return nil
	})
}

// Bare reports whether slots are printed without their domain.
func (f Format) Bare(domains ontology.Domains) bool {
	return len(domains) == 1 && f != SGD && f != MultiWOZ && f != CrossWOZ
}

func (f Format) read(r io.Reader) Corpus {
	return map[Format]func(io.Reader, *corpus.Options) Corpus{
		JSONL: corpus.ReadJSONL, WOZ: corpus.ReadWOZ, SimDial: corpus.ReadSimDial, SGD: corpus.ReadSGD,
		MultiWOZ: corpus.ReadMultiWOZ, CrossWOZ: corpus.ReadCrossWOZ, RNNLG: corpus.ReadRNNLG, E2E: corpus.ReadE2E,
	}[f](r, nil)
}

// Open streams a file, or the files of a folder or a pattern in the order of their names. Of a whole
// data set it takes the validation split.
func (f Format) Open(path string) Corpus {
	if f == SNIPS {
		return openSNIPS(path)
	}
	if f.HasSplits(path) {
		return f.OpenSplit(path, Validation)
	}
	if f == Rasa {
		return openRasa(path)
	}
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

func openSNIPS(path string) Corpus {
	if strings.HasPrefix(filepath.Base(path), "seq.in") {
		path = filepath.Dir(path)
	}
	return func(yield func(dialog.Dialog, error) bool) {
		for d, err := range corpus.ReadSNIPS(os.DirFS(path), nil) {
			if err != nil {
				err = fmt.Errorf("%s: %w", path, err)
			}
			if !yield(d, err) {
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
	for d, err := range f.read(file) {
		if !yield(d, err) || err != nil {
			return false
		}
	}
	return true
}

func filesOf(path string) (paths []string, err error) {
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		entries, err := os.ReadDir(path)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if name := entry.Name(); !entry.IsDir() && !strings.HasPrefix(name, ".") && !strings.HasPrefix(name, "schema.json") {
				paths = append(paths, filepath.Join(path, name))
			}
		}
		if paths == nil {
			return nil, fmt.Errorf("%s: the folder has no files of dialogs", path)
		}
		return paths, nil
	}
	if matches, _ := filepath.Glob(path); err != nil && matches != nil {
		return matches, nil
	}
	return []string{path}, nil // opening it gives the better error
}

// SchemaOf returns the services of the schema.json that lies with SGD dialogs, or nil if there is none.
func SchemaOf(path string) (ontology.Domains, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		path = filepath.Dir(path)
	}
	// MultiWOZ 2.2 has one schema above the folders of its splits.
	for _, name := range []string{"schema.json", "schema.json.gz", filepath.Join("..", "schema.json")} {
		if _, err := os.Stat(filepath.Join(path, name)); err == nil {
			return Domains(filepath.Join(path, name))
		}
	}
	return nil, nil
}

// AllDomains reads the domain files that are named, and for SGD and ConvLab those that lie with the
// dialogs. Of two domains with one name it keeps the first.
func (f Format) AllDomains(files []string, dialogs ...string) (all ontology.Domains, err error) {
	for i, path := range slices.Concat(files, dialogs) {
		var domains ontology.Domains
		switch {
		case path == "":
		case f == ConvLab && (i >= len(files) || isZip(path)):
			domains, err = convLabDomains(path)
		case i < len(files):
			domains, err = Domains(path)
		case f == SGD:
			domains, err = SchemaOf(path)
		}
		if err != nil {
			return nil, err
		}
		for _, d := range domains {
			if !slices.ContainsFunc(all, func(known ontology.Domain) bool { return known.Name() == d.Name() }) {
				all = append(all, d)
			}
		}
	}
	return all, nil
}

// HoldOut sorts the ids as strings, and sets every nth dialog aside for testing.
func HoldOut(all Corpus, n int) (train, test Corpus, err error) {
	dialogs, err := dialog.Collect(all)
	slices.SortStableFunc(dialogs, func(a, b dialog.Dialog) int { return strings.Compare(a.ID, b.ID) })
	var kept, held []dialog.Dialog
	for i, d := range dialogs {
		if i%n == n-1 {
			held = append(held, d)
		} else {
			kept = append(kept, d)
		}
	}
	return dialog.Stream(kept...), dialog.Stream(held...), err
}

// HoldOutHelp is the help of a flag for [HoldOut].
const HoldOutHelp = "test on every `n`th dialog of -train, in the order of the ids, and train on the others"
