package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/metrics/text"
)

type tagPair = metrics.Pair[[]string]

func spansCommand(flags *flag.FlagSet, j *job) func(context.Context) error {
	metric, gold := new(metrics.Spans), flags.String("gold", "", "the `file` of right tags")
	flags.StringVar(&j.system, "pred", "", "the `file` of predicted tags")
	flags.StringVar((*string)(&metric.Strict), "strict", "", "count only the spans that follow this `scheme`: IOB1, IOB2, IOE1, IOE2, IOBES or BILOU")
	flags.BoolVar(&metric.Suffix, "suffix", false, "the letter comes last: city-B")
	return func(ctx context.Context) error {
		if _, err := metric.Spans(nil); err != nil {
			return cli.Usage(err)
		}
		if *gold == "" || j.system == "" {
			return cli.Usagef("-gold and -pred are needed")
		}
		o, err := assess(ctx, j, metric, func(s metrics.SpanScores) float64 { return s.Micro.F1 }, func(path string) (iter.Seq2[tagPair, error], error) {
			files, err := j.open(*gold, path)
			return readTags(files, [2]string{*gold, path}, metric.Tagging, j.reference), err
		})
		if err != nil {
			return err
		}
		return o.print(j, strings.TrimSuffix(o.Result.Report(4), "\n"), "micro F1", 100)
	}
}

func readTags(files []io.Reader, names [2]string, tagging metrics.Tagging, reference bool) iter.Seq2[tagPair, error] {
	return func(yield func(tagPair, error) bool) {
		line := 0
		for s, err := range text.Read(files[0], files[1:], &text.ReadOptions{Reference: reference}) {
			if line++; err != nil {
				yield(tagPair{}, err)
				return
			}
			p := tagPair{Gold: strings.Fields(s.Hypothesis), Predicted: strings.Fields(s.References[0])}
			for i, tags := range [...][]string{p.Gold, p.Predicted} {
				if fault := checkTags(tags, len(p.Gold), tagging, reference); fault != nil && err == nil {
					err = fmt.Errorf("%s: line %d: %w", names[i], line, fault)
				}
			}
			if !yield(p, err) || err != nil {
				return
			}
		}
	}
}

// checkTags refuses what seqeval's default mode would score without a word, such as a column of tokens.
func checkTags(tags []string, count int, tagging metrics.Tagging, anyText bool) error {
	if len(tags) != count {
		return fmt.Errorf("%w: %d tags, and %d in the gold file", metrics.ErrMisaligned, len(tags), count)
	}
	for _, tag := range tags {
		if tag == "O" || anyText {
			continue
		}
		letter, _, _ := strings.Cut(tag, "-")
		if tagging.Suffix {
			letter = tag[strings.LastIndexByte(tag, '-')+1:]
		}
		switch {
		case len(letter) != 1 || !strings.ContainsAny(letter, "BIESLU"):
			return fmt.Errorf("%w %.40q: a line has only a sentence's tags, such as O and B-city (or city-B with -suffix)", metrics.ErrInvalidTag, tag)
		case tagging.Strict == "" && strings.ContainsAny(letter, "LU"):
			return fmt.Errorf("%w %.40q: it needs -strict BILOU", metrics.ErrInvalidTag, tag)
		}
	}
	return nil
}
