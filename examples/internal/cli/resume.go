package cli

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
)

// A file of progress has this line, with its kind and format version, and then gzipped JSON.
const progressHeader = "dialogkit-model %s %d\n"

// SaveProgress stores what a long job has done so far.
func SaveProgress[T any](path, kind string, version int, progress T) error {
	return WriteFile(path, func(w io.Writer) error {
		if _, err := fmt.Fprintf(w, progressHeader, kind, version); err != nil {
			return err
		}
		zipped := gzip.NewWriter(w)
		return errors.Join(json.NewEncoder(zipped).Encode(progress), zipped.Close())
	})
}

// LoadProgress reads what [SaveProgress] stored, in any version up to newest.
func LoadProgress[T any](path, kind string, newest int, progress *T) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	in, found, version := bytes.NewReader(data), "", 0
	if _, err := fmt.Fscanf(in, progressHeader, &found, &version); err != nil || found != kind {
		return fmt.Errorf("%s is no file of the kind %q", path, kind)
	}
	if version > newest {
		return fmt.Errorf("%s has the format version %d, from a later release; this one reads up to %d", path, version, newest)
	}
	unzipped, err := gzip.NewReader(in)
	if err == nil {
		data, err = io.ReadAll(unzipped)
	}
	if err == nil {
		err = json.Unmarshal(data, progress)
	}
	if err != nil {
		return fmt.Errorf("%s is damaged: %w", path, err)
	}
	return nil
}
