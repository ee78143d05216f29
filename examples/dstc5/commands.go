package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/corpora"
	"github.com/dialogkit/dialogkit/metrics/amfm"
	"github.com/dialogkit/dialogkit/track/dstc5"
)

func need(name, value string) error {
	if value == "" {
		return cli.Usagef("-%s is missing", name)
	}
	return nil
}

// open reads the ontology, and a dataset for the job's task unless opts name another.
func (j *job) open(name string, opts dstc5.DatasetOptions) (*dstc5.Ontology, *dstc5.Dataset, error) {
	opts.Task, opts.Role = cmp.Or(opts.Task, j.task), cmp.Or(opts.Role, j.role)
	err := cmp.Or(need("dataset", name), need("dataroot", j.dataroot), need("ontology", j.ontologyFile))
	if err == nil && opts.Task != dstc5.Main {
		err = need("role", string(opts.Role))
	}
	if err != nil {
		return nil, nil, err
	}
	o, err := corpora.ReadFile(j.ontologyFile, dstc5.ReadOntology)
	if err != nil {
		return nil, nil, err
	}
	d, err := dstc5.ReadDataset(os.DirFS(filepath.Dir(j.ontologyFile)), os.DirFS(j.dataroot), name, &opts)
	return o, d, err
}

func (j *job) write(path string, fill func(io.Writer) error) error {
	if path == "" {
		return fill(j.stdout)
	}
	return cli.WriteFile(path, fill)
}

func (j *job) warn(warnings ...string) {
	for _, warning := range warnings {
		_, _ = fmt.Fprintln(j.stderr, "warning:", warning) // there is nowhere else to report to
	}
}

func (j *job) baseline(ctx context.Context) error {
	if j.task != dstc5.Main {
		return j.runSystem(ctx)
	}
	o, d, err := j.open(j.dataset, dstc5.DatasetOptions{SkipLabels: true, SkipAlignments: true, SkipTranslations: j.method == 2})
	if err != nil {
		return err
	}
	tracker, err := dstc5.NewBaseline(o, j.method)
	if err != nil {
		return cli.Usage(err)
	}
	for _, s := range d.Sessions {
		if j.method == 1 && !slices.ContainsFunc(s.Utterances, func(u dstc5.Utterance) bool { return u.Translations != nil }) {
			j.warn(fmt.Sprintf("dialog %d has no translations, which are all that method 1 reads", s.ID))
		}
	}
	out, err := dstc5.Track(ctx, tracker, o, d, &dstc5.RunOptions{Reference: j.reference})
	if err != nil {
		return err
	}
	return j.write(j.trackfile, out.Write)
}

func (j *job) learn(ctx context.Context, name string) (*dstc5.System, error) {
	o, d, err := j.open(name, dstc5.DatasetOptions{})
	if err != nil {
		return nil, err
	}
	progress := cli.NewProgress(j.stderr, "training")
	system, err := dstc5.Train(ctx, o, d, &dstc5.TrainOptions{Encoder: j.encoder, Progress: progress.Set})
	if progress.Close(); err == nil && j.modelfile != "" {
		err = cli.WriteFile(j.modelfile, system.Save)
	}
	return system, err
}

func (j *job) train(ctx context.Context) error {
	err := need("modelfile", j.modelfile)
	if err == nil {
		_, err = j.learn(ctx, cmp.Or(j.trainset, j.dataset))
	}
	return err
}

func (j *job) runSystem(ctx context.Context) error {
	if err := need("modelfile or -trainset", j.modelfile+j.trainset); err != nil {
		return err
	}
	o, d, err := j.open(j.dataset, dstc5.DatasetOptions{SkipLabels: true})
	if err != nil {
		return err
	}
	var system *dstc5.System
	if j.trainset != "" {
		system, err = j.learn(ctx, j.trainset)
	} else {
		system, err = corpora.ReadFile(j.modelfile, func(r io.Reader) (*dstc5.System, error) {
			return dstc5.Load(r, o, &dstc5.LoadOptions{Encoder: j.encoder})
		})
	}
	if err != nil {
		return err
	}
	progress := cli.NewProgress(j.stderr, "running")
	out, err := system.Run(ctx, d, &dstc5.RunOptions{Progress: progress.Set})
	if progress.Close(); err != nil {
		return err
	}
	return j.write(j.trackfile, out.Write)
}

func (j *job) openOutput(opts dstc5.DatasetOptions) (*dstc5.Ontology, *dstc5.Dataset, *dstc5.Output, error) {
	if err := need("trackfile", j.trackfile); err != nil {
		return nil, nil, nil, err
	}
	o, d, err := j.open(j.dataset, opts)
	if err != nil {
		return nil, nil, nil, err
	}
	out, err := corpora.ReadFile(j.trackfile, dstc5.ReadOutput)
	return o, d, out, err
}

func (j *job) check(context.Context) error {
	o, d, out, err := j.openOutput(dstc5.DatasetOptions{SkipLabels: true, SkipTranslations: true})
	if err != nil {
		return err
	}
	problems, err := dstc5.Check(o, d, out)
	switch {
	case err != nil:
	case j.json:
		err = cli.JSON(j.stdout, map[string]dstc5.Problems{"errors": append(dstc5.Problems{}, problems...)})
	default:
		err = problems.Write(j.stdout)
	}
	if err == nil && len(problems) > 0 && !j.reference {
		err = fmt.Errorf("%s is not valid", j.trackfile)
	}
	return err
}

func (j *job) scoreOptions() (opts *dstc5.ScoreOptions, err error) {
	opts = &dstc5.ScoreOptions{Reference: j.reference, Corrected: j.corrected}
	if j.lm+j.am == "" {
		if j.task == dstc5.SLG || j.task == dstc5.E2E {
			j.warn("without -lm and -am, AM-FM is undefined; examples/score can train both")
		}
		return opts, nil
	}
	if err = cmp.Or(need("lm", j.lm), need("am", j.am)); err == nil {
		opts.Language, err = corpora.ReadFile(j.lm, amfm.ReadARPA)
	}
	if err == nil {
		opts.Space, err = corpora.ReadFile(j.am, amfm.ReadSpace)
	}
	return opts, err
}

func (j *job) score(ctx context.Context) error {
	o, d, out, err := j.openOutput(dstc5.DatasetOptions{SkipTranslations: true})
	if err != nil {
		return err
	}
	opts, err := j.scoreOptions()
	if err != nil {
		return err
	}
	scores, err := dstc5.Score(ctx, o, d, out, opts)
	if err != nil {
		return fmt.Errorf("%s: %w", j.trackfile, err)
	}
	j.warn(scores.Warnings...)
	lines := j.stdout
	if j.scorefile == "" || j.json {
		lines = j.stderr
	}
	for _, line := range scores.Lines {
		if _, err := fmt.Fprintln(lines, line); err != nil {
			return err
		}
	}
	if j.scorefile != "" || !j.json {
		err = j.write(j.scorefile, scores.WriteCSV)
	}
	if err == nil && j.json {
		err = j.printJSON(scores)
	}
	return err
}

// printJSON gives each result by its row's first four fields, and null for one that is undefined.
func (j *job) printJSON(scores *dstc5.Scores) error {
	results := map[string]*float64{}
	for _, r := range scores.Rows {
		name := r.Group + "/" + r.Part + "/" + r.Schedule + "/" + r.Stat
		if results[name] = &r.Result; math.IsNaN(r.Result) {
			results[name] = nil
		}
	}
	return cli.JSON(j.stdout, results)
}

func (j *job) report(context.Context) error {
	if err := need("scorefile", j.scorefile); err != nil {
		return err
	}
	scores, err := corpora.ReadFile(j.scorefile, dstc5.ReadScores)
	switch {
	case err != nil:
		return err
	case j.json:
		return j.printJSON(scores)
	}
	return scores.WriteReport(j.stdout)
}

func (j *job) convert(context.Context) error {
	tasks := []dstc5.Task{j.task}
	if j.task == dstc5.Main {
		tasks = []dstc5.Task{dstc5.SAP, dstc5.SLG}
	}
	_, d, err := j.open(j.dataset, dstc5.DatasetOptions{Task: dstc5.SLU, Role: dstc5.Guide, SkipTranslations: true})
	if err != nil {
		return err
	}
	for _, task := range tasks {
		files, err := dstc5.Convert(d, task, &dstc5.ConvertOptions{Corrected: j.corrected})
		for _, name := range slices.Sorted(maps.Keys(files)) {
			path := filepath.Join(j.dataroot, name)
			if err = cmp.Or(err, os.MkdirAll(filepath.Dir(path), 0o750)); err == nil {
				err = cli.WriteFile(path, func(w io.Writer) error {
					_, err := w.Write(files[name])
					return err
				})
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
