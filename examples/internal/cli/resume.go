package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/dialogkit/dialogkit/internal/file/modelfile"
)

// SaveProgress stores what a long job has done so far, with the kind and format version of the file.
func SaveProgress[T any](path, kind string, version int, progress T) error {
	return WriteFile(path, func(w io.Writer) error { return modelfile.Write(w, kind, version, progress) })
}

// LoadProgress reads what [SaveProgress] stored, in any version up to newest.
func LoadProgress[T any](path, kind string, newest int, progress *T) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	if err := errors.Join(modelfile.Read(f, kind, newest, modelfile.MaxBytes, progress), f.Close()); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
