package hub

import (
	"cmp"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/dialogkit/dialogkit/internal/file/atomicfile"
)

// download puts a file in the snapshot. It returns fs.ErrNotExist if the model has no such file.
func (r *Repository) download(name string) error {
	ctx, cancel := context.WithCancelCause(r.ctx)
	defer cancel(nil)
	patience := downloadTimeout()
	stalled := time.AfterFunc(patience, func() {
		cancel(fmt.Errorf("nothing came for %v, which HF_HUB_DOWNLOAD_TIMEOUT sets", patience))
	})
	defer stalled.Stop()

	file, err := r.describe(ctx, name)
	if err != nil {
		return err
	}
	if !exists(r.path("blobs", file.etag)) {
		err := r.fetch(ctx, file, func(done, total int64) {
			stalled.Reset(patience)
			if r.opts.Progress != nil {
				r.opts.Progress(name, done, total)
			}
		})
		if err != nil {
			return fmt.Errorf("download: %w", cmp.Or(context.Cause(ctx), err))
		}
	}
	return r.link(file)
}

func downloadTimeout() time.Duration {
	if timeout, err := time.ParseDuration(os.Getenv("HF_HUB_DOWNLOAD_TIMEOUT") + "s"); err == nil && timeout > 0 {
		return timeout
	}
	return 30 * time.Second
}

// fetch writes a blob, which appears only if it has the right checksum.
func (r *Repository) fetch(ctx context.Context, file remoteFile, progress func(done, total int64)) error {
	response, err := r.ask(ctx, r.opts.Client, http.MethodGet, file.commit, file.name)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }() // it was only read
	size := cmp.Or(file.size, response.ContentLength)
	switch {
	case response.StatusCode != http.StatusOK:
		return unwelcome(response)
	case size < 0:
		return fmt.Errorf("%s does not tell the file's size", response.Request.URL.Host)
	}
	if err := os.MkdirAll(r.path("blobs"), 0o777); err != nil {
		return err
	}
	sum := sha256.New()
	if len(file.etag) == hex.EncodedLen(sha1.Size) {
		sum = sha1.New()
		sum.Write(fmt.Appendf(nil, "blob %d\x00", size))
	}
	return atomicfile.Write(r.path("blobs", file.etag), func(w io.Writer) error {
		done, err := io.CopyN(io.MultiWriter(w, sum, &counter{total: size, tell: progress}), response.Body, size)
		if err != nil {
			return fmt.Errorf("it broke off after %d of %d bytes: %w", done, size, err)
		}
		if hex.EncodeToString(sum.Sum(nil)) != file.etag {
			return errors.New("it arrived damaged: its checksum is not the one that the Hub names")
		}
		return nil
	})
}

// link gives a blob its name in the snapshot, and notes the revision's commit.
func (r *Repository) link(file remoteFile) error {
	blob, path := r.path("blobs", file.etag), r.path("snapshots", file.commit, file.name)
	target, err := filepath.Rel(filepath.Dir(path), blob)
	if err = cmp.Or(err, os.MkdirAll(filepath.Dir(path), 0o777)); err != nil {
		return err
	}
	if err := os.Symlink(target, path); err != nil && !exists(path) {
		// Windows lets few users make links. This also replaces a link that leads nowhere.
		if err := os.Rename(blob, path); err != nil {
			return err
		}
	}
	if r.commit != "" {
		return nil
	}
	r.commit = file.commit
	return write(r.path("refs", r.opts.Revision), file.commit)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func write(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// A counter tells how many bytes have been written so far.
type counter struct {
	done, total int64
	tell        func(done, total int64)
}

func (c *counter) Write(p []byte) (int, error) {
	c.done += int64(len(p))
	c.tell(c.done, c.total)
	return len(p), nil
}
