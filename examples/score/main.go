// Score scores generated text, tags and dialog states, and compares two systems.
package main

import (
	"context"
	"flag"
	"io"
	"strings"

	"github.com/dialogkit/dialogkit/examples/internal/cli"
)

const help = `
Score scores generated text, tags and dialog states, and compares two systems.
With no arguments it compares two sets of model-written sentences by BLEU.

  score bleu  -hyp F -ref F...        as sacreBLEU; files have a sentence on each line
  score chrf  -hyp F -ref F...
  score amfm  -hyp F -ref F... -train F
  score spans -gold F -pred F         as seqeval; a line has a sentence's tags
  score state -format woz -gold PATH -pred PATH

-baseline adds a second system and a paired bootstrap test. score COMMAND -h lists the flags.`

// A command declares its own flags, and returns what to run once they are parsed.
type command func(*flag.FlagSet, *job) func(context.Context) error

func main() { cli.Main(run) }

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	name, declare := "score", command(demoCommand)
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		name, args = args[0], args[1:]
		declare = map[string]command{"bleu": bleuCommand, "chrf": chrfCommand, "amfm": amfmCommand, "spans": spansCommand, "state": stateCommand}[name]
		if declare == nil {
			return cli.Usage(cli.Unknown("command", name, []string{"bleu", "chrf", "amfm", "spans", "state"}))
		}
	}
	flags, j := flag.NewFlagSet(name, flag.ContinueOnError), &job{stdout: stdout, stderr: stderr}
	defer j.close()
	j.declare(flags)
	work := declare(flags, j)
	if err := cli.Parse(flags, repeatFlag("ref", args), help, stdout); err != nil {
		return err
	}
	if j.bootstrap.Resamples < 1 {
		return cli.Usagef("-resamples must be at least 1")
	}
	j.bootstrap.Reference = j.reference
	return work(ctx)
}

// repeatFlag lets a flag take several values, as a shell's wildcard gives them: -ref a b is -ref a -ref b.
func repeatFlag(name string, args []string) []string {
	var spelt []string
	values := -1
	for _, arg := range args {
		switch {
		case arg == "-"+name || arg == "--"+name:
			values = 0
		case strings.HasPrefix(arg, "-") || values < 0:
			values = -1
		case values > 0:
			spelt = append(spelt, "-"+name)
		default:
			values++
		}
		spelt = append(spelt, arg)
	}
	return spelt
}
