package demo

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"io"
	"io/fs"
	"iter"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/valyala/fastjson"

	"github.com/dialogkit/dialogkit/internal/file/atomicfile"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/wob"
)

const (
	fileVersion = 1
	maxPixels   = 1 << 24 // of a screenshot
)

// file is the stored form. Its parts are raw at first, so that an error can name its step.
type file[S, O any] struct {
	Version  int    `json:"version"`
	Task     string `json:"task"`
	By       string `json:"by,omitempty"`
	Seed     uint64 `json:"seed"`
	Unseeded bool   `json:"unseeded,omitempty"`
	Steps    []S    `json:"steps"`
	Final    O      `json:"final"`
}

type storedStep struct {
	Action *wob.Action `json:"action"`
	Secret string      `json:"secret,omitempty"`
	wob.Outcome
	Observation storedObservation `json:"observation"`
}

type storedObservation struct {
	wob.Observation
	PNG []byte `json:"screenshot,omitempty"`
}

func store(o wob.Observation) (storedObservation, error) {
	if o.Screenshot == nil {
		return storedObservation{Observation: o}, nil
	}
	var encoded bytes.Buffer
	err := png.Encode(&encoded, o.Screenshot)
	return storedObservation{o, encoded.Bytes()}, err
}

// restore decodes the screenshot, and takes its size from the budget of bytes.
func (s storedObservation) restore(budget *int) (o wob.Observation, err error) {
	if o = s.Observation; s.PNG == nil {
		return o, nil
	}
	size, err := png.DecodeConfig(bytes.NewReader(s.PNG))
	if err == nil {
		if *budget -= 4 * min(size.Width*size.Height, maxPixels+1); *budget < 0 || size.Width*size.Height > maxPixels {
			return o, fmt.Errorf("a screenshot of %dx%d goes over the limit (MaxBytes)", size.Width, size.Height)
		}
		o.Screenshot, err = png.Decode(bytes.NewReader(s.PNG))
	}
	if err != nil {
		return o, fmt.Errorf("screenshot: %w", err)
	}
	return o, nil
}

func stored(e Episode) (f file[storedStep, storedObservation], err error) {
	f = file[storedStep, storedObservation]{Version: fileVersion, Task: e.Task, By: e.By, Seed: e.Seed, Unseeded: e.Unseeded, Steps: make([]storedStep, len(e.Steps))}
	for i, step := range e.Steps {
		f.Steps[i] = storedStep{Action: &step.Action, Secret: step.Secret, Outcome: step.Outcome}
		if f.Steps[i].Observation, err = store(step.Observation); err != nil {
			return f, fmt.Errorf("step %d: %w", i+1, err)
		}
	}
	f.Final, err = store(e.Final)
	return f, err
}

// Write writes an episode as JSON, with its screenshots as PNG.
func Write(w io.Writer, e Episode) error {
	f, err := stored(e)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(f)
}

// Save writes an episode to a file, whole or not at all, and gzipped if the name ends in .gz.
// With a file for each episode, an interrupted recording keeps the finished ones.
func Save(path string, e Episode) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		if !strings.HasSuffix(path, ".gz") {
			return Write(w, e)
		}
		zipped := gzip.NewWriter(w)
		return errors.Join(Write(zipped, e), zipped.Close())
	})
}

// SaveIn saves an episode in a folder, named by its task and seed, and beside it the page of [WriteHTML].
func SaveIn(folder string, e Episode) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	path := filepath.Join(folder, fmt.Sprintf("%s-%04d", url.PathEscape(cmp.Or(e.Task, "episode")), e.Seed))
	if err := Save(path+".json.gz", e); err != nil {
		return err
	}
	return atomicfile.Write(path+".html", func(w io.Writer) error { return WriteHTML(w, e) })
}

// ReadOptions are the settings of [Read] and [All]. Nil or zero means the default.
type ReadOptions struct {
	MaxBytes int // after decompression; 256 MiB. Its decoded screenshots may take four times as much.
	MaxDepth int // of nesting; 200
	// Task is that of a MiniWoB++ demonstration which names none and lies in no folder that [All] sees. It decides the fields.
	Task string
}

// Read reads a demonstration of ours or of MiniWoB++, gzipped or not.
func Read(r io.Reader, opts *ReadOptions) (Episode, error) {
	e, err := read(new(fastjson.Parser), r, "", opts)
	if err != nil {
		return Episode{}, textio.InFile(r, err)
	}
	return e, nil
}

func read(parser *fastjson.Parser, r io.Reader, folder string, opts *ReadOptions) (Episode, error) {
	opts = cmp.Or(opts, &ReadOptions{})
	limit, depth := cmp.Or(opts.MaxBytes, textio.MaxRecordBytes), cmp.Or(opts.MaxDepth, textio.MaxDepth)
	data, err := textio.ReadAll(r, limit)
	if err = cmp.Or(err, textio.CheckDensity(data)); err != nil {
		return Episode{}, err
	}
	// MiniWoB++'s files repeat the whole DOM for each event, so they get the faster parser, which explains no fault.
	if root, err := parser.ParseBytes(data); err == nil && root.Exists("states") && !root.Exists("version") && !deeper(root, depth) {
		return readHuman(root, cmp.Or(folder, opts.Task))
	}
	record := textio.Record{Data: data, Line: 1}
	var kind struct {
		Version *int `json:"version"`
	}
	switch err := textio.DecodeJSON(record, depth, &kind); {
	case err != nil:
		return Episode{}, err
	case kind.Version == nil:
		return Episode{}, errors.New(`expected a demonstration, which has a "version" and "steps", or MiniWoB++'s "states"`)
	}
	if err := textio.CheckVersion("demonstration", *kind.Version, fileVersion); err != nil {
		return Episode{}, err
	}
	var f file[json.RawMessage, storedObservation]
	if err := textio.DecodeStrictJSON(record, depth, &f); err != nil {
		return Episode{}, err
	}
	if f.Steps == nil {
		return Episode{}, errors.New(`the demonstration has no "steps"`)
	}
	e, budget := Episode{Task: f.Task, By: f.By, Seed: f.Seed, Unseeded: f.Unseeded}, 4*limit
	for i, raw := range f.Steps {
		step, err := readStep(raw, &budget)
		if err != nil {
			return e, fmt.Errorf("step %d: %w", i+1, err)
		}
		e.Steps = append(e.Steps, step)
	}
	if e.Final, err = f.Final.restore(&budget); err != nil {
		return e, fmt.Errorf("final: %w", err)
	}
	return e, nil
}

// deeper reports whether lists and objects nest beyond limit in v.
func deeper(v *fastjson.Value, limit int) (found bool) {
	if kind := v.Type(); kind != fastjson.TypeObject && kind != fastjson.TypeArray {
		return false
	}
	v.GetObject().Visit(func(_ []byte, member *fastjson.Value) { found = found || deeper(member, limit-1) })
	return found || limit < 1 || slices.ContainsFunc(v.GetArray(), func(item *fastjson.Value) bool { return deeper(item, limit-1) })
}

func readStep(raw []byte, budget *int) (Step, error) {
	var s storedStep
	if err := textio.Strict(raw, &s); err != nil {
		return Step{}, textio.Reword(err)
	}
	if s.Action == nil {
		return Step{}, errors.New("it has no action")
	}
	o, err := s.Observation.restore(budget)
	return Step{o, *s.Action, s.Secret, s.Outcome}, err
}

// All yields the episodes of the .json and .json.gz files in a folder and below it, in the order of their names.
// A damaged file yields an error that names it, and the loop may go on.
func All(folder fs.FS, opts *ReadOptions) iter.Seq2[Episode, error] {
	return func(yield func(Episode, error) bool) {
		var parser fastjson.Parser // which keeps its memory from file to file
		err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || !strings.HasSuffix(strings.TrimSuffix(name, ".gz"), ".json") {
				return err
			}
			if !yield(readFile(&parser, folder, name, opts)) {
				return fs.SkipAll
			}
			return nil
		})
		if err != nil {
			yield(Episode{}, err)
		}
	}
}

func readFile(parser *fastjson.Parser, folder fs.FS, name string, opts *ReadOptions) (Episode, error) {
	f, err := folder.Open(name)
	if err != nil {
		return Episode{}, err
	}
	defer func() { _ = f.Close() }() // only read
	e, err := read(parser, f, strings.Trim(path.Base(path.Dir(name)), "."), opts)
	if err != nil {
		return Episode{}, fmt.Errorf("%s: %w", name, err)
	}
	return e, nil
}
