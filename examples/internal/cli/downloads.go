package cli

import (
	"fmt"
	"io"
)

// Downloads shows the progress of a model's download: a line for each large file, and on a terminal a bar.
// Its Set suits encoder.Options.Progress.
type Downloads struct {
	w    io.Writer
	file string
	bar  Progress
}

// NewDownloads returns one that writes to w.
func NewDownloads(w io.Writer) *Downloads { return &Downloads{w: w} }

// Set shows how many of a file's bytes have come.
func (d *Downloads) Set(file string, done, total int64) {
	const megabyte = 1_000_000
	if total < megabyte {
		return
	}
	megabytes := func(n int64) int { return int((n + megabyte/2) / megabyte) }
	if file != d.file {
		d.Close()
		_, _ = fmt.Fprintf(d.w, "downloading %s (%d MB)\n", file, megabytes(total)) // no reason to stop
		d.file, d.bar = file, NewProgress(d.w, "MB")
	}
	d.bar.Set(megabytes(done), megabytes(total))
}

// Close wipes the bar.
func (d *Downloads) Close() { d.bar.Close() }
