package main

import (
	"context"
	"embed"
	"flag"
	"fmt"
	"iter"
	"strconv"

	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/metrics/text"
)

// segmentFlags declares -hyp and -ref, and returns a reader of hypotheses with their references.
func segmentFlags(flags *flag.FlagSet, j *job) func(path string) (iter.Seq2[text.Segment, error], error) {
	var references []string
	flags.StringVar(&j.system, "hyp", "", "the `file` of generated sentences")
	flags.Func("ref", "a `file` of references; give several for several references", func(path string) error {
		references = append(references, path)
		return nil
	})
	return func(path string) (iter.Seq2[text.Segment, error], error) {
		if path == "" || references == nil {
			return nil, cli.Usagef("-hyp and -ref are needed")
		}
		files, err := j.open(append([]string{path}, references...)...)
		if err != nil {
			return nil, err
		}
		return text.Read(files[0], files[1:], &text.ReadOptions{Reference: j.reference}), nil
	}
}

func (o outcome[R]) signed(signature text.Signature) text.Signature {
	if o.Interval != nil {
		return signature.WithBootstrap(*o.Interval)
	}
	return signature
}

func bleuCommand(flags *flag.FlagSet, j *job) func(context.Context) error {
	read, opts := segmentFlags(flags, j), text.BLEUOptions{EffectiveOrder: flags.Bool("effective-order", false, "leave out the orders without n-grams")}
	flags.StringVar((*string)(&opts.Tokenizer), "tokenize", "13a", "the `tokenizer`: 13a, intl, zh, char or none")
	flags.StringVar((*string)(&opts.Smoothing), "smooth", "exp", "the smoothing `method`: exp, floor, add-k or none")
	flags.Func("smooth-value", "the `number` for floor (default 0.1) or add-k (default 1)", func(text string) error {
		value, err := strconv.ParseFloat(text, 64)
		opts.SmoothValue = &value
		return err
	})
	flags.BoolVar(&opts.Lowercase, "lowercase", false, "ignore case")
	return func(ctx context.Context) error {
		metric, err := text.NewBLEU(&opts)
		if err != nil {
			return cli.Usage(err)
		}
		o, err := assess(ctx, j, metric, func(s text.BLEUScore) float64 { return s.Score }, read)
		if err != nil {
			return err
		}
		o.Result.Signature = o.signed(o.Result.Signature)
		return o.print(j, fmt.Sprintf("%s\n%s", o.Result, o.Result.Signature), "BLEU", 1)
	}
}

func chrfCommand(flags *flag.FlagSet, j *job) func(context.Context) error {
	read, opts := segmentFlags(flags, j), text.ChrFOptions{
		CharOrder: flags.Int("char-order", 6, "the longest character n-gram"),
		Beta:      flags.Int("beta", 2, "the weight of recall"),
	}
	flags.IntVar(&opts.WordOrder, "word-order", 0, "the longest word n-gram; 2 gives chrF++")
	flags.BoolVar(&opts.Lowercase, "lowercase", false, "ignore case")
	flags.BoolVar(&opts.Whitespace, "whitespace", false, "count white space as characters")
	flags.BoolVar(&opts.EpsSmoothing, "eps-smoothing", false, "average over all orders, also those without n-grams")
	flags.String("tokenize", "", "has no effect, as in sacreBLEU: chrF uses no `tokenizer`")
	return func(ctx context.Context) error {
		metric, err := text.NewChrF(&opts)
		if err != nil {
			return cli.Usage(err)
		}
		o, err := assess(ctx, j, metric, func(s text.ChrFScore) float64 { return s.Score }, read)
		if err != nil {
			return err
		}
		o.Result.Signature = o.signed(o.Result.Signature)
		return o.print(j, fmt.Sprintf("%s\n%s", o.Result, o.Result.Signature), o.Result.Name, 1)
	}
}

//go:embed demo
var demo embed.FS

func demoCommand(_ *flag.FlagSet, j *job) func(context.Context) error {
	return func(ctx context.Context) error {
		flags := flag.NewFlagSet("demo", flag.ContinueOnError)
		work := bleuCommand(flags, j)
		if j.baseline != "" {
			return cli.Usagef("-baseline goes after a command")
		}
		j.files, j.baseline = demo, "demo/baseline.txt"
		if err := flags.Parse([]string{"-hyp", "demo/system.txt", "-ref", "demo/reference.txt"}); err != nil {
			return err
		}
		return work(ctx)
	}
}
