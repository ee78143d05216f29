package encoder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"runtime"

	"github.com/dialogkit/dialogkit/track/encoder/internal/hub"
)

// A Precision is the kind of number that a model computes with.
type Precision string

// The precisions.
const (
	// Float32 gives the reference's vectors.
	Float32 Precision = "f32"

	// Int8 is faster and takes about a quarter of the memory. Its vectors are slightly off.
	Int8 Precision = "int8"
)

// Options are a model's settings. Nil or zero means the default.
type Options struct {
	// Precision is Float32 by default.
	Precision Precision

	// Threads is the most goroutines that compute at once, for all callers together.
	// The default is GOMAXPROCS. It changes no vector.
	Threads int

	// Revision is the branch, tag or commit of a model that is opened by name. The default is main.
	Revision string

	// Offline forbids downloads, as the variable HF_HUB_OFFLINE does.
	Offline bool

	// Client makes the downloads. The default is http.DefaultClient.
	Client *http.Client

	// Progress is called while a file is downloaded, with its bytes so far and in all.
	Progress func(file string, done, total int64)
}

// ErrNotCached is wrapped by the error of an Open that is offline and would have had to download.
var ErrNotCached = hub.ErrNotCached

// Open returns the model in a folder or, if there is no such folder, the one with that name on the
// Hugging Face Hub, such as "sentence-transformers/all-MiniLM-L6-v2". It downloads only the files that
// the Hub's cache lacks, so a model that has been opened once needs no network.
func Open(ctx context.Context, nameOrDir string, opts *Options) (*Model, error) {
	settings, err := withDefaults(opts)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(nameOrDir)
	switch {
	case err == nil && info.IsDir():
		return load(ctx, files{os.DirFS(nameOrDir), nameOrDir}, settings)
	case err == nil:
		return nil, fmt.Errorf("encoder: %s is a file, but a model is a folder with a config.json", nameOrDir)
	case !errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("encoder: %w", err)
	case !hub.IsName(nameOrDir):
		return nil, fmt.Errorf("encoder: %q is neither a folder nor a name such as sentence-transformers/all-MiniLM-L6-v2",
			nameOrDir)
	}
	repository, err := hub.Open(ctx, nameOrDir, hub.Options{
		Revision: settings.Revision, Offline: settings.Offline, Client: settings.Client, Progress: settings.Progress,
	})
	if err != nil {
		return nil, fmt.Errorf("encoder: %w", err)
	}
	m, err := load(ctx, files{repository, nameOrDir}, settings)
	if err != nil && ctx.Err() == nil && repository.IsCached() {
		err = fmt.Errorf("%w (the model's cache is %s)", err, repository.Dir())
	}
	return m, err
}

// OpenFS returns the model whose files are at the root of fsys, such as one that is embedded in the program.
func OpenFS(ctx context.Context, fsys fs.FS, opts *Options) (*Model, error) {
	settings, err := withDefaults(opts)
	if err != nil {
		return nil, err
	}
	return load(ctx, files{fsys, ""}, settings)
}

func withDefaults(opts *Options) (Options, error) {
	const maxThreads = 1024
	settings := *cmp.Or(opts, &Options{})
	settings.Precision = cmp.Or(settings.Precision, Float32)
	settings.Threads = cmp.Or(settings.Threads, min(runtime.GOMAXPROCS(0), maxThreads))
	if settings.Precision != Float32 && settings.Precision != Int8 {
		return Options{}, fmt.Errorf("encoder: the precision is %q, but must be %s or %s", settings.Precision, Float32, Int8)
	}
	if settings.Threads < 1 || settings.Threads > maxThreads {
		return Options{}, fmt.Errorf("encoder: threads is %d, but must be from 1 to %d", settings.Threads, maxThreads)
	}
	return settings, nil
}
