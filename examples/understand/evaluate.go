package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/policy"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/corpora"
	"github.com/dialogkit/dialogkit/metrics"
)

// A question is what a model is given for one turn.
type question struct {
	turn      dialog.Turn
	situation dialog.Situation
}

// questions yields the turns to answer, by their place in the dialog.
func (c config) questions(d dialog.Dialog) func(yield func(int, question) bool) {
	return func(yield func(int, question) bool) {
		if c.next {
			policy.Situations(d, c.speaker)(func(i int, s dialog.Situation) bool { return yield(i, question{situation: s}) })
			return
		}
		for i, t := range d.Inputs() {
			if t.Actions = nil; t.Speaker != dialog.Tool && (c.speaker == "" || c.speaker == t.Speaker) && !yield(i, question{turn: t}) {
				return
			}
		}
	}
}

func answer(ctx context.Context, m model, q question) (dialog.Actions, error) {
	if p, ok := m.(dialog.Policy); ok {
		return p.Decide(ctx, q.situation)
	}
	return m.(dialog.Understander).Understand(ctx, q.turn)
}

type result struct {
	Turns    int     `json:"turns"`
	Labelled int     `json:"labelled"`
	Model    *scores `json:"model,omitempty"`
	Baseline *scores `json:"baseline,omitempty"`
}

func (c config) evaluate(ctx context.Context, m model, base *baseline, test corpora.Corpus, stdout io.Writer) error {
	var r result
	own, trivial := tally{config: c}, tally{config: c}
	runAll := func(out io.Writer) error {
		for d, err := range test {
			if err != nil {
				return err
			}
			labelled := slices.ContainsFunc(d.Turns, func(t dialog.LabelledTurn) bool {
				return t.Worded() != nil && cmp.Or(c.speaker, t.Speaker) == t.Speaker
			})
			for i, q := range c.questions(d) {
				actions, err := answer(ctx, m, q)
				if r.Turns++; err == nil && labelled {
					r.Labelled++
					err = cmp.Or(own.add(d.Turns[i], actions), trivial.add(d.Turns[i], base.answer(q)))
				}
				if err = cmp.Or(err, c.write(out, d, i, actions)); err != nil {
					return fmt.Errorf("dialog %q: turns[%d]: %w", d.ID, i, err)
				}
			}
		}
		if r.Turns == 0 {
			return errors.New("the test corpus has no turn of that speaker")
		}
		return nil
	}
	if err := c.writeOut(runAll); err != nil {
		return err
	}
	if r.Model = own.result(); c.load == "" {
		r.Baseline = trivial.result()
	}
	return c.print(stdout, r)
}

// writeOut calls fill whether or not there is a file for what it writes.
func (c config) writeOut(fill func(io.Writer) error) error {
	if c.out == "" {
		return fill(io.Discard)
	}
	return cli.WriteFile(c.out, fill)
}

func (c config) write(out io.Writer, d dialog.Dialog, turn int, actions dialog.Actions) error {
	if c.format == corpora.SNIPS && !c.next {
		return cli.JSON(out, struct {
			Intent string   `json:"intent"`
			Tags   []string `json:"tags"`
		}{intentOf(actions), tagsOf(d.Turns[turn].Text, actions)})
	}
	return cli.JSON(out, struct {
		Dialog  string         `json:"dialog"`
		Turn    int            `json:"turn"`
		Actions dialog.Actions `json:"actions"`
	}{d.ID, turn, actions})
}

func intentOf(actions dialog.Actions) string {
	for arg := range actions.Args(dialog.ActInform) {
		if arg.Key.Slot == dialog.SlotPurpose {
			return arg.Value.String()
		}
	}
	return ""
}

// tagsOf gives a BIO tag to each word of a text that has single spaces.
func tagsOf(text string, actions dialog.Actions) []string {
	tags, start := []string{}, 0
	for word := range strings.FieldsSeq(text) {
		tag, end := "O", start+utf8.RuneCountInString(word)
		for arg := range actions.Args(dialog.ActInform) {
			if arg.Span.Start < start && start < arg.Span.End {
				tag = "I-" + arg.Key.Slot
			} else if tag == "O" && arg.Span.Start < end && start < arg.Span.End {
				tag = "B-" + arg.Key.Slot
			}
		}
		tags, start = append(tags, tag), end+1
	}
	return tags
}

type tally struct {
	config
	acts             metrics.Labels[string]
	spans            metrics.Spans
	intents, correct int
}

// labelsOf spells out each argument with its act. A prediction of the next turn has no values.
func (c config) labelsOf(actions dialog.Actions) (labels []string) {
	for _, a := range actions {
		before := len(labels)
		for _, arg := range a.Args() {
			label := string(a.Act()) + " " + arg.Key.String()
			if !c.next {
				label += " " + arg.Value.String()
			}
			if arg.Role != dialog.RoleConstraint && (c.next || !listsPastAnswers(a.Act())) {
				labels = append(labels, label)
			}
		}
		if len(labels) == before {
			labels = append(labels, string(a.Act()))
		}
	}
	return labels
}

// listsPastAnswers is true of the acts whose arguments come from the dialog so far, and not from the words.
func listsPastAnswers(act dialog.Act) bool {
	return act == dialog.ActSatisfy || act == dialog.ActMoreRequest
}

func (t *tally) add(gold dialog.LabelledTurn, predicted dialog.Actions) error {
	if intent := intentOf(gold.Worded()); intent != "" && !t.next {
		if t.intents++; intent == intentOf(predicted) {
			t.correct++
		}
	}
	err := t.acts.Add(metrics.Pair[[]string]{Gold: t.labelsOf(gold.Worded()), Predicted: t.labelsOf(predicted)})
	if err == nil && t.format == corpora.SNIPS {
		err = t.spans.Add(metrics.Pair[[]string]{Gold: tagsOf(gold.Text, gold.Worded()), Predicted: tagsOf(gold.Text, predicted)})
	}
	return err
}

type scores struct {
	Acts   metrics.PRF  `json:"acts"`
	Exact  float64      `json:"exact"`
	Intent *float64     `json:"intent,omitempty"`
	Slots  *metrics.PRF `json:"slots,omitempty"`
}

// result is nil if nothing was labelled.
func (t *tally) result() *scores {
	acts, err := t.acts.Result()
	if err != nil {
		return nil
	}
	s := &scores{Acts: acts.Micro, Exact: acts.Subset.Value}
	if t.intents > 0 {
		s.Intent = new(float64(t.correct) / float64(t.intents))
	}
	if spans, err := t.spans.Result(); err == nil {
		s.Slots = &spans.Micro
	}
	return s
}

func (c config) print(stdout io.Writer, r result) error {
	if c.json {
		return cli.JSON(stdout, r)
	}
	rows := [][]string{{"turns", fmt.Sprint(r.Turns)}, {"labelled turns", fmt.Sprint(r.Labelled)}}
	if r.Model == nil {
		return cli.Table(stdout, rows...)
	}
	rows = append(rows, nil, []string{"", "act F1", "all acts right", "intent accuracy", "slot F1"})
	for i, s := range []*scores{r.Model, r.Baseline} {
		if s == nil {
			continue
		}
		row := []string{[]string{"model", "baseline"}[i], cli.Percent(s.Acts.F1), cli.Percent(s.Exact), "-", "-"}
		if s.Intent != nil {
			row[3] = cli.Percent(*s.Intent)
		}
		if s.Slots != nil {
			row[4] = cli.Percent(s.Slots.F1)
		}
		rows = append(rows, row)
	}
	return cli.Table(stdout, rows...)
}
