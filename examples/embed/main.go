// Embed turns texts into vectors with a pretrained sentence model. With no arguments it downloads nothing,
// and says how to ask for a model.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/track/encoder"
)

const help = `Embed turns texts into vectors with a pretrained sentence model.

It downloads nothing unless you name a model. This downloads sentence-transformers/all-MiniLM-L6-v2
(91 MB) from huggingface.co into ~/.cache/huggingface, once, and compares a few sentences:

  go run ./examples/embed -model sentence-transformers/all-MiniLM-L6-v2

Add -in texts.txt -out vectors.jsonl to encode your own. For other languages than English, name
sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2 (480 MB).`

func main() { cli.Main(run) }

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	flags := flag.NewFlagSet("embed", flag.ContinueOnError)
	name := flags.String("model", "", "the model's Hugging Face `name`, or its folder")
	in := flags.String("in", "", "a `file` with a text on each line, or - for standard input")
	out := flags.String("out", "", "the `file` that gets a JSON list of numbers for each line (default standard output)")
	threads := flags.Int("threads", 0, "how many threads compute (default one for each core)")
	batch := flags.Int("batch", 256, "how many texts are encoded in one call")
	precision := flags.String("precision", "f32", "f32, or int8 for more speed in less memory")
	if err := cli.Parse(flags, args, help, stdout); err != nil {
		return err
	}
	switch {
	case *batch < 1 || *threads < 0:
		return cli.Usagef("-batch and -threads must be at least 1")
	case *precision != string(encoder.Float32) && *precision != string(encoder.Int8):
		return cli.Usagef("-precision is %q, but must be f32 or int8", *precision)
	case *in == "" && *out != "":
		return cli.Usagef("-out needs -in")
	case *name == "" && *in != "":
		return cli.Usagef("-in needs -model, such as sentence-transformers/all-MiniLM-L6-v2")
	case *name == "":
		_, err := fmt.Fprintln(stdout, help)
		return err
	}

	texts := os.Stdin
	if *in != "" && *in != "-" {
		var err error
		if texts, err = os.Open(*in); err != nil {
			return err
		}
		defer func() { _ = texts.Close() }() // it was only read
	}
	downloads := cli.NewDownloads(stderr)
	model, err := encoder.Open(ctx, *name, &encoder.Options{
		Precision: encoder.Precision(*precision), Threads: *threads, Progress: downloads.Set,
	})
	downloads.Close()
	if err != nil {
		return err
	}
	if *in == "" {
		return compare(ctx, model, stdout)
	}
	fill := func(w io.Writer) error { return embed(ctx, model, texts, *batch, w, stderr) }
	if *out == "" {
		return fill(stdout)
	}
	return cli.WriteFile(*out, fill)
}
