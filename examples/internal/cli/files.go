package cli

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFile replaces a file by what fill writes, or leaves it as it was if fill fails.
func WriteFile(path string, fill func(io.Writer) error) error { return replace(path, 0o666, fill) }

// WritePrivate is [WriteFile] for a file that only its owner may read.
func WritePrivate(path string, fill func(io.Writer) error) error { return replace(path, 0o600, fill) }

func replace(path string, mode fs.FileMode, fill func(io.Writer) error) error {
	if old, err := os.Stat(path); err == nil {
		if !old.Mode().IsRegular() { // such as /dev/stdout
			return fillFile(path, os.O_WRONLY, 0, fill)
		}
		mode &= old.Mode().Perm()
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	draft := filepath.Join(filepath.Dir(path), ".tmp-"+rand.Text())
	defer func() { _ = os.Remove(draft) }() // it is gone if all went well
	err := fillFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode, fill)
	if fault, ok := errors.AsType[*fs.PathError](err); ok && fault.Path == draft {
		return fmt.Errorf("write %s: %w", path, fault.Err)
	}
	if err != nil {
		return err
	}
	return os.Rename(draft, path)
}

func fillFile(path string, flag int, mode fs.FileMode, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, flag, mode)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(file, 64<<10)
	if err = fill(out); err == nil {
		err = out.Flush()
	}
	if err == nil && flag&os.O_CREATE != 0 {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}
