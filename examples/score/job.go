package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"

	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/metrics"
)

// A job has the settings that all commands share.
type job struct {
	system, baseline          string
	interval, json, reference bool
	bootstrap                 metrics.BootstrapOptions
	stdout, stderr            io.Writer

	files  fs.FS // nil for the machine's
	opened []io.Closer
}

func (j *job) declare(flags *flag.FlagSet) {
	flags.StringVar(&j.baseline, "baseline", "", "compare with the system whose output is at this `path`")
	flags.BoolVar(&j.interval, "ci", false, "add a 95% bootstrap interval")
	flags.IntVar(&j.bootstrap.Resamples, "resamples", 1000, "the `number` of bootstrap resamples")
	flags.Uint64Var(&j.bootstrap.Seed, "seed", 12345, "the bootstrap's `seed`")
	flags.BoolVar(&j.reference, "reference", false, "do as the original tool does: keep a byte order mark, take any text for a tag and MultiWOZ's a|b as one value, and give identical systems the lowest p")
	flags.BoolVar(&j.json, "json", false, "print the scores as JSON")
}

// open keeps the files open until the job ends.
func (j *job) open(paths ...string) (files []io.Reader, err error) {
	for _, path := range paths {
		var file fs.File
		if j.files != nil {
			file, err = j.files.Open(path)
		} else {
			file, err = os.Open(path)
		}
		if err != nil {
			return nil, err
		}
		files, j.opened = append(files, file), append(j.opened, file)
	}
	return files, nil
}

func (j *job) close() {
	for _, file := range j.opened {
		_ = file.Close() // only read
	}
}

// An outcome is a system's scores, and the JSON that is printed.
type outcome[R any] struct {
	Score      float64             `json:"score"`
	Result     R                   `json:"result"`
	Interval   *metrics.Interval   `json:"interval,omitempty"`
	Comparison *metrics.Comparison `json:"comparison,omitempty"`
}

// assess scores a system whose examples are independent of each other.
func assess[A metrics.Accumulator[A, E, R], E, R any](
	ctx context.Context, j *job, metric A, figure func(R) float64, read func(path string) (iter.Seq2[E, error], error),
) (o outcome[R], err error) {
	if j.interval || j.baseline != "" {
		return resample(ctx, j, figure, func(path string) ([]A, error) {
			examples, err := read(path)
			if err != nil {
				return nil, err
			}
			return metrics.Units(ctx, metric, examples)
		})
	}
	examples, err := read(j.system)
	if err == nil {
		o.Result, err = metrics.Score(ctx, metric, examples)
	}
	o.Score = figure(o.Result)
	return o, err
}

func resample[A metrics.Accumulator[A, E, R], E, R any](
	ctx context.Context, j *job, figure func(R) float64, units func(path string) ([]A, error),
) (o outcome[R], err error) {
	system, err := units(j.system)
	if err != nil {
		return o, err
	}
	if o.Result, err = metrics.Total(system); err != nil {
		return o, err
	}
	progress := cli.NewProgress(j.stderr, "resampling")
	defer progress.Close()
	if o.Score, j.bootstrap.Progress = figure(o.Result), progress.Set; j.baseline == "" {
		interval, err := metrics.Estimate(ctx, system, figure, &j.bootstrap)
		o.Interval = &interval
		return o, err
	}
	baseline, err := units(j.baseline)
	if err != nil {
		return o, err
	}
	comparison, err := metrics.Compare(ctx, baseline, system, figure, &j.bootstrap)
	o.Interval, o.Comparison = &comparison.System, &comparison
	return o, err
}

// print writes a summary, and under it the intervals of the named figure, times scale.
func (o outcome[R]) print(j *job, summary, figure string, scale float64) error {
	if j.json {
		return cli.JSON(j.stdout, o)
	}
	rows := [][]string{{summary}}
	row := func(name string, i metrics.Interval) {
		rows = append(rows, []string{name, fmt.Sprintf("%.2f", scale*i.Score), fmt.Sprintf("%.2f ± %.2f", scale*i.Mean, scale*i.Margin())})
	}
	if o.Interval != nil {
		rows = append(rows, nil, []string{"", figure, "mean ± 95% interval"})
		row(j.system, *o.Interval)
	}
	if c := o.Comparison; c != nil {
		row(j.baseline, c.Baseline)
		verdict := "the difference may be chance"
		if c.Identical {
			verdict = "the two systems score identically"
		} else if c.Significant(0.05) {
			verdict = "the difference is significant at 0.05"
		}
		rows = append(rows, nil, []string{fmt.Sprintf("p = %.4f: %s", c.P, verdict)})
	}
	return cli.Table(j.stdout, rows...)
}
