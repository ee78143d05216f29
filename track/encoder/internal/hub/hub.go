// Package hub gives the files of a model on the Hugging Face Hub, through the cache that Python's clients use.
package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Options are a Repository's. The zero value follows the environment.
type Options struct {
	Revision string
	Offline  bool
	Client   *http.Client
	Progress func(file string, done, total int64)
}

// A Repository is the files of one commit of a model. It downloads each when it is first opened.
// It is not safe for concurrent use, but processes may share the cache.
type Repository struct {
	ctx    context.Context // fs.FS has no other place for it
	name   string
	opts   Options
	dir    string
	commit string // empty until it is known
}

// IsName reports whether text has the form owner/model.
func IsName(text string) bool {
	return matches(`^\w[\w.-]*/\w[\w.-]*$`, text) && !strings.Contains(text, "--") && !strings.Contains(text, "..")
}

func isCommit(text string) bool { return matches(`^[0-9a-f]{40}$`, text) }

func matches(pattern, text string) bool { return regexp.MustCompile(pattern).MatchString(text) }

// Open returns the repository of a name that IsName accepts. It does not use the network yet.
func Open(ctx context.Context, name string, opts Options) (*Repository, error) {
	opts.Revision, opts.Client = cmp.Or(opts.Revision, "main"), cmp.Or(opts.Client, http.DefaultClient)
	opts.Offline = opts.Offline || isSet("HF_HUB_OFFLINE") || isSet("TRANSFORMERS_OFFLINE")
	if !isPlainPath(opts.Revision) {
		return nil, fmt.Errorf("%q is not a branch, a tag or a commit", opts.Revision)
	}
	cache, err := cacheDir()
	if err != nil {
		return nil, err
	}
	r := &Repository{ctx: ctx, name: name, opts: opts, dir: filepath.Join(cache, "models--"+strings.Replace(name, "/", "--", 1))}
	ref, _ := os.ReadFile(r.path("refs", opts.Revision)) // without it, the Hub is asked
	for _, commit := range []string{strings.TrimSpace(string(ref)), opts.Revision} {
		if isCommit(commit) {
			r.commit = commit
		}
	}
	return r, nil
}

// isPlainPath reports whether a path stays within a folder on every system.
func isPlainPath(name string) bool {
	_, err := filepath.Localize(name)
	return err == nil && name != "."
}

func (r *Repository) path(parts ...string) string {
	return filepath.Join(r.dir, filepath.Join(parts...))
}

// Open implements fs.FS.
func (r *Repository) Open(name string) (fs.File, error) {
	if !isPlainPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	if r.commit != "" {
		if f, err := os.Open(r.path("snapshots", r.commit, name)); !errors.Is(err, fs.ErrNotExist) {
			return fileOrError(f, err)
		}
		if exists(r.path(".no_exist", r.commit, name)) {
			return nil, fs.ErrNotExist
		}
	}
	if r.opts.Offline {
		return nil, ErrNotCached
	}
	if err := r.download(name); err != nil {
		return nil, err
	}
	return fileOrError(os.Open(r.path("snapshots", r.commit, name)))
}

// ErrNotCached says that a file would have to be downloaded.
var ErrNotCached = errors.New("downloads are turned off, and it is not in the cache")

// fileOrError keeps a nil *os.File out of the interface.
func fileOrError(f *os.File, err error) (fs.File, error) {
	if err != nil {
		return nil, err
	}
	return f, nil
}

// Dir returns the model's folder in the cache.
func (r *Repository) Dir() string { return r.dir }

// IsCached reports whether the cache has anything of the model.
func (r *Repository) IsCached() bool { return exists(r.dir) }

func isSet(variable string) bool {
	return slices.Contains([]string{"1", "ON", "YES", "TRUE"}, strings.ToUpper(os.Getenv(variable)))
}

// pathIn returns the path that the first of the variables names, and else one within the clients' home.
func pathIn(inHome string, variables ...string) (string, error) {
	for _, variable := range variables {
		if path := os.Getenv(variable); path != "" {
			return expandHome(path)
		}
	}
	home := cmp.Or(os.Getenv("HF_HOME"), filepath.Join(cmp.Or(os.Getenv("XDG_CACHE_HOME"), "~/.cache"), "huggingface"))
	return expandHome(filepath.Join(home, inHome))
}

func expandHome(path string) (string, error) {
	rest, ok := strings.CutPrefix(filepath.ToSlash(path), "~/")
	if !ok {
		return path, nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("set HF_HOME to a folder for models: %w", err)
	}
	return filepath.Join(home, rest), nil
}

func cacheDir() (string, error) { return pathIn("hub", "HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE") }

// token returns the user's access token, if there is one. Public models need none.
func token() string {
	if isSet("HF_HUB_DISABLE_IMPLICIT_TOKEN") {
		return ""
	}
	if token := os.Getenv("HF_TOKEN"); token != "" {
		return strings.TrimSpace(token)
	}
	path, err := pathIn("token", "HF_TOKEN_PATH")
	if err != nil {
		return ""
	}
	saved, _ := os.ReadFile(path) // most users have no such file
	return strings.TrimSpace(string(saved))
}
