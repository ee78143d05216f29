package corpora

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/ontology"
)

// ReadRasa reads Rasa's training data into the domain rasa.
func ReadRasa(r io.Reader) (corpus.Rasa, error) { return corpus.ReadRasa(r, "rasa", nil) }

// RasaAt reads Rasa's training data from a file, a folder or a pattern, and warns of what it leaves out.
func RasaAt(path, domain string, warnings io.Writer) (data corpus.Rasa, err error) {
	folder, pattern := path, "."
	switch info, statErr := os.Stat(path); {
	case statErr == nil && !info.IsDir(), statErr != nil && !hasWildcard(path):
		data, err = ReadFile(path, func(r io.Reader) (corpus.Rasa, error) { return corpus.ReadRasa(r, domain, nil) })
		warnSkipped(warnings, path, data.Skipped)
		return data, err
	case statErr != nil:
		for hasWildcard(folder) {
			folder, pattern = filepath.Dir(folder), filepath.Join(filepath.Base(folder), pattern)
		}
	}
	if data, err = corpus.ReadRasaFS(os.DirFS(folder), filepath.ToSlash(pattern), domain, nil); err != nil {
		return data, fmt.Errorf("%s: %w", folder, err)
	}
	warnSkipped(warnings, folder, data.Skipped)
	return data, nil
}

func hasWildcard(path string) bool { return strings.ContainsAny(path, "*?[") }

// IsRasa reports whether a path is that of YAML files or of a folder, and so not of JSON Lines.
func IsRasa(path string) bool {
	info, err := os.Stat(path)
	extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))
	return extension == ".yml" || extension == ".yaml" || err == nil && info.IsDir() || err != nil && hasWildcard(path)
}

func openRasa(path string) Corpus {
	return func(yield func(dialog.Dialog, error) bool) {
		data, err := RasaAt(path, "rasa", io.Discard)
		if err != nil {
			yield(dialog.Dialog{}, err)
			return
		}
		dialog.Stream(data.Dialogs...)(yield)
	}
}

// Examples reads what a bot is to learn from: Rasa's YAML, or our JSON Lines.
func Examples(path string, d ontology.Domain, warnings io.Writer) ([]dialog.Dialog, error) {
	if IsRasa(path) {
		rasa, err := RasaAt(path, d.Name(), warnings)
		return rasa.Dialogs, err
	}
	return dialog.Collect(JSONL.Open(path))
}
