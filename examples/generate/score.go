package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/examples/internal/corpora"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/metrics/text"
	"github.com/dialogkit/dialogkit/ontology"
)

// An input is some actions, with the sentences that the corpus and the generator have for them.
type input struct {
	actions    dialog.Actions
	references []string
	text       string
}

func (c config) readInputs(test corpora.Corpus) (inputs []*input, err error) {
	byName := map[string]*input{}
	for d, err := range test {
		if err != nil {
			return nil, err
		}
		for _, t := range d.Turns {
			actions := said(t.Worded())
			name := actions.String()
			if c.format == corpora.E2E || c.format == corpora.RNNLG {
				name = d.ID
			}
			if t.Speaker != dialog.System || actions == nil {
				continue
			}
			if byName[name] == nil {
				byName[name] = &input{actions: actions}
				inputs = append(inputs, byName[name])
			}
			if t.Text != "" {
				byName[name].references = append(byName[name].references, t.Text)
			}
		}
	}
	if inputs == nil {
		return nil, errors.New("the test corpus has no turn of the system with actions")
	}
	return inputs, nil
}

// said leaves out queries, what an answer only rests on, and the wording that the reference has.
func said(actions dialog.Actions) (kept dialog.Actions) {
	for _, a := range actions {
		var args []dialog.Arg
		isAnswer := slices.ContainsFunc(a.Args(), func(arg dialog.Arg) bool { return arg.Role == dialog.RoleGoal })
		for _, arg := range a.Args() {
			if arg.Role == dialog.RoleGoal || !isAnswer && arg.Role != dialog.RoleConstraint {
				args = append(args, dialog.Arg{Key: arg.Key, Value: arg.Value, Role: arg.Role})
			}
		}
		if a.Act() != dialog.ActQuery {
			kept = append(kept, dialog.NewAction(a.Act(), args...))
		}
	}
	return kept
}

// values returns the arguments that stand in the text, by slot, and the rest of the input as a name.
func (in *input) values() (args []dialog.Arg, shape string) {
	var parts []string
	for _, a := range in.actions {
		parts = append(parts, string(a.Act()))
		for _, arg := range a.Args() {
			if item, single := arg.Value.One(); single && !strings.EqualFold(item, "true") && !strings.EqualFold(item, "false") {
				args, arg.Value = append(args, arg), ontology.Of("_")
			}
			parts = append(parts, arg.Key.Slot+"="+arg.Value.String())
		}
	}
	slices.Sort(parts)
	slices.SortStableFunc(args, func(a, b dialog.Arg) int { return a.Key.Compare(b.Key) })
	return args, strings.Join(parts, " ")
}

// pooled gives each input the sentences of all that differ from it only in their values, refilled
// with its own, as RNNLG's scorer does.
func pooled(inputs []*input) [][]string {
	byShape, references := map[string][]*input{}, make([][]string, len(inputs))
	for _, in := range inputs {
		_, shape := in.values()
		byShape[shape] = append(byShape[shape], in)
	}
	for i, in := range inputs {
		own, shape := in.values()
		for _, other := range byShape[shape] {
			theirs, _ := other.values()
			pairs := make([][]string, len(own))
			for k := range own {
				pairs[k] = []string{" " + theirs[k].Value.String() + " ", " " + own[k].Value.String() + " "}
			}
			slices.SortStableFunc(pairs, func(a, b []string) int { return len(b[0]) - len(a[0]) })
			refill := strings.NewReplacer(slices.Concat(pairs...)...)
			for _, sentence := range other.references {
				references[i] = append(references[i], refill.Replace(" "+strings.ReplaceAll(sentence, " ", "  ")+" "))
			}
		}
	}
	return references
}

func (in *input) listed() string {
	var parts []string
	for _, a := range in.actions {
		for _, arg := range a.Args() {
			parts = append(parts, arg.Key.Slot+" "+strings.Join(arg.Value.Items(), " "))
		}
	}
	return strings.Join(parts, " , ")
}

func (c config) bleu(inputs []*input, sentence func(*input) string) (*float64, error) {
	options, references := text.BLEUOptions{Lowercase: true}, make([][]string, len(inputs))
	for i, in := range inputs {
		if references[i] = in.references; strings.ContainsFunc(in.text, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
			options.Tokenizer = text.TokenizerZh
		}
	}
	if c.format == corpora.RNNLG {
		options.Tokenizer, references = text.TokenizerNone, pooled(inputs)
	}
	bleu, err := text.NewBLEU(&options)
	for i, in := range inputs {
		// RNNLG scores every entry, and the others every distinct input.
		for n := 0; err == nil && n < len(in.references) && (n == 0 || c.format == corpora.RNNLG); n++ {
			err = bleu.Add(text.Segment{Hypothesis: sentence(in), References: references[i]})
		}
	}
	if err != nil {
		return nil, err
	}
	if score, unlabelled := bleu.Result(); unlabelled == nil {
		return &score.Score, nil
	}
	return nil, nil
}

func (c config) slotErrors(inputs []*input) (metrics.SlotErrorScores, error) {
	var e metrics.SlotErrors
	var err error
	if c.keywords != "" {
		e.Keywords, err = corpora.ReadFile(c.keywords, readKeywords)
	} else if c.format == corpora.E2E {
		e.Keywords = map[string][]string{"familyFriendly": {"family", "families", "kid", "kids", "child", "children", "adult", "adults"}}
	}
	e.Known = knownValues(inputs)
	for _, in := range inputs {
		err = cmp.Or(err, e.Add(dialog.SystemTurn(in.text, in.actions...)))
	}
	scores, empty := e.Result()
	return scores, cmp.Or(err, empty)
}

// knownValues leaves out those that are ordinary words as well: a slot's only value, a single
// character, or a word that the references have ten times as often as it is meant.
func knownValues(inputs []*input) (known []string) {
	values, written := map[ontology.Key]map[string]int{}, map[string]int{}
	for _, in := range inputs {
		args, _ := in.values()
		for _, arg := range args {
			if values[arg.Key] == nil {
				values[arg.Key] = map[string]int{}
			}
			values[arg.Key][arg.Value.String()] += max(len(in.references), 1)
		}
		for word := range strings.FieldsSeq(strings.Join(in.references, " ")) {
			written[word]++
		}
	}
	for _, own := range values {
		for value, meant := range own {
			if len(own) > 1 && utf8.RuneCountInString(value) > 1 && written[value] < 10*meant {
				known = append(known, value)
			}
		}
	}
	return known
}

func readKeywords(r io.Reader) (map[string][]string, error) {
	var file struct {
		Binary map[string][]string `json:"binary"`
	}
	var data []byte
	for line, err := range corpus.ReadLines(r, nil) {
		if err != nil {
			return nil, err
		}
		data = append(append(data, line...), '\n')
	}
	if err := json.Unmarshal(data, &file); err != nil || file.Binary == nil {
		return nil, errors.Join(errors.New(`the file of keywords: expected JSON with the field "binary", and a list of words for each slot`), err)
	}
	return file.Binary, nil
}

func (c config) report(inputs []*input, stdout io.Writer) error {
	bleu, bleuErr := c.bleu(inputs, func(in *input) string { return in.text })
	baseline, baselineErr := c.bleu(inputs, (*input).listed)
	errs, err := c.slotErrors(inputs)
	if err = cmp.Or(bleuErr, baselineErr, err); err != nil {
		return err
	}
	if c.json {
		return cli.JSON(stdout, struct {
			Inputs     int                     `json:"inputs"`
			BLEU       *float64                `json:"bleu,omitempty"`
			Baseline   *float64                `json:"baseline_bleu,omitempty"`
			SlotErrors metrics.SlotErrorScores `json:"slot_errors"`
		}{len(inputs), bleu, baseline, errs})
	}
	rows := [][]string{{"inputs", fmt.Sprint(len(inputs))}, {"the last", inputs[len(inputs)-1].text}}
	if bleu != nil {
		rows = append(rows, []string{"BLEU", fmt.Sprintf("%.1f", *bleu)}, []string{"BLEU of a list of the values", fmt.Sprintf("%.1f", *baseline)})
	}
	return cli.Table(stdout, append(rows, []string{"slot errors", fmt.Sprintf("%d missing and %d surplus, of %d values", errs.Missing, errs.Surplus, errs.Values)})...)
}
