package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/track/slu"
)

func (c config) runReview(ctx context.Context, stdout, stderr io.Writer) error {
	examples, err := c.examplesToReview(stderr)
	if err != nil {
		return err
	}
	domain, err := c.domainFor(examples)
	if err != nil {
		return err
	}
	review, err := slu.ReviewIntents(ctx, domain, examples, &slu.IntentOptions{Encoder: c.encoder})
	switch {
	case err != nil:
		return err
	case c.json:
		return cli.JSON(stdout, review)
	}
	return printReview(stdout, review)
}

// examplesToReview takes, of dialogs, the user's turns that name an intent.
func (c config) examplesToReview(stderr io.Writer) (examples []slu.Example, _ error) {
	if c.train == "" && c.ontology != "" || c.train != "" && c.format == intentLines {
		return readExamples(c.train)
	}
	_, train, _, err := c.open(stderr)
	if err != nil {
		return nil, err
	}
	for d, err := range train {
		if err != nil {
			return nil, err
		}
		for _, t := range d.Turns {
			if intent := intentOf(t.Worded()); intent != "" && t.Speaker == dialog.User {
				examples = append(examples, slu.Example{Intent: intent, Text: t.Text})
			}
		}
	}
	return examples, nil
}

func printReview(stdout io.Writer, review slu.Review) error {
	rows := [][]string{{"intent", "texts", "right", "wrong", "missed", "advice"}}
	for _, own := range review.Intents {
		advice := ""
		if own.NeedsExamples {
			advice = "needs examples"
		}
		if own.NeedsExamples && len(own.Missed) > 0 {
			advice += ", such as more like " + quoted(own.Missed[0])
		}
		rows = append(rows, []string{own.Intent, fmt.Sprint(own.Texts), fmt.Sprint(own.Right), fmt.Sprint(own.Wrong), fmt.Sprint(len(own.Missed)), advice})
	}
	if len(review.Confusions) == 0 {
		return cli.Table(stdout, append(rows, nil, []string{"No intent was taken for another."})...)
	}
	const shown = 20
	rows = append(rows, nil, []string{"intent", "confused with", "texts", "such as"})
	for _, c := range review.Confusions[:min(len(review.Confusions), shown)] {
		rows = append(rows, []string{c.Intent, c.TakenFor, fmt.Sprint(len(c.Texts)), quoted(c.Texts[0])})
	}
	if more := len(review.Confusions) - shown; more > 0 {
		rows = append(rows, []string{fmt.Sprintf("and %d rarer pairs, which -json lists", more)})
	}
	return cli.Table(stdout, rows...)
}

func quoted(text string) string { return fmt.Sprintf("%.70q", strings.TrimSpace(text)) }
