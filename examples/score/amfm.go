package main

import (
	"context"
	"flag"
	"fmt"

	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/corpora"
	"github.com/dialogkit/dialogkit/metrics/amfm"
	"github.com/dialogkit/dialogkit/metrics/text"
)

type amfmFiles struct {
	train, language, space string
	tokenizer              amfm.Tokenizer
}

func amfmCommand(flags *flag.FlagSet, j *job) func(context.Context) error {
	read, f := segmentFlags(flags, j), new(amfmFiles)
	flags.StringVar(&f.train, "train", "", "train both models on the sentences in this `file`")
	flags.StringVar(&f.language, "lm", "", "the ARPA `file` of the language model: read, or written with -train")
	flags.StringVar(&f.space, "am", "", "the `file` of the adequacy matrix: read, or written with -train")
	flags.StringVar((*string)(&f.tokenizer), "tokenize", "words", "the `tokenizer`: words, spaces or dstc5")
	return func(ctx context.Context) error {
		if _, err := f.tokenizer.Tokenize(""); err != nil {
			return cli.Usage(err)
		}
		models, err := f.models(ctx, j)
		if err != nil {
			return err
		}
		metric, err := amfm.New(models)
		if err != nil {
			return err
		}
		o, err := assess(ctx, j, metric, func(s amfm.Score) float64 { return s.Score }, read)
		if err != nil {
			return err
		}
		return o.print(j, fmt.Sprintf("AM-FM = %.2f (adequacy %.2f, fluency %.2f)\ntok:%s|%s",
			100*o.Score, 100*o.Result.Adequacy, 100*o.Result.Fluency, o.Result.Tokenizer, o.Result.Models), "AM-FM", 100)
	}
}

func (f amfmFiles) models(ctx context.Context, j *job) (m amfm.Models, err error) {
	switch {
	case f.train != "":
		return f.trained(ctx, j)
	case f.language == "" || f.space == "":
		return m, cli.Usagef("give -train, or both -lm and -am")
	}
	m.Tokenizer = f.tokenizer
	if m.Language, err = corpora.ReadFile(f.language, amfm.ReadARPA); err == nil {
		m.Space, err = corpora.ReadFile(f.space, amfm.ReadSpace)
	}
	return m, err
}

func (f amfmFiles) trained(ctx context.Context, j *job) (amfm.Models, error) {
	files, err := j.open(f.train)
	if err != nil {
		return amfm.Models{}, err
	}
	sentences := func(yield func(string, error) bool) {
		for s, err := range text.Read(files[0], nil, nil) {
			if !yield(s.Hypothesis, err) {
				return
			}
		}
	}
	progress := cli.NewProgress(j.stderr, "training")
	defer progress.Close()
	m, err := amfm.Train(ctx, sentences, &amfm.TrainOptions{Tokenizer: f.tokenizer, Progress: progress.Set})
	if err == nil && f.language != "" {
		err = cli.WriteFile(f.language, m.Language.WriteARPA)
	}
	if err == nil && f.space != "" {
		err = cli.WriteFile(f.space, m.Space.Write)
	}
	return m, err
}
