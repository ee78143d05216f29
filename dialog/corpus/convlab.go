package corpus

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/ontology"
)

type convLabDialog struct {
	ID    textio.ID     `json:"dialogue_id"`
	Turns []convLabTurn `json:"turns"`
}

type convLabTurn struct {
	Speaker   dialog.Speaker               `json:"speaker"`
	Utterance *string                      `json:"utterance"`
	State     map[string]map[string]string `json:"state"`
	Acts      struct {
		Categorical []convLabAct `json:"categorical"`
		Open        []convLabAct `json:"non-categorical"`
		Binary      []convLabAct `json:"binary"`
	} `json:"dialogue_acts"`
}

type convLabAct struct {
	Intent string `json:"intent"`
	Domain string `json:"domain"`
	Slot   string `json:"slot"`
	Value  string `json:"value"`
	Start  int    `json:"start"`
	End    int    `json:"end"`
}

// ReadConvLab reads one split, such as "train" or "validation", from the dialogues.json of a data set in
// ConvLab-3's unified format; [ontology.Read] reads its ontology.json. The acts of both speakers are
// labels and not inputs, and the slots that a user's acts request are part of the state. In a
// value such as a|b, the first is the value and the rest are alternatives. The user's goal and the
// database's results are left out.
func ReadConvLab(r io.Reader, split string, opts *Options) iter.Seq2[dialog.Dialog, error] {
	o := opts.withDefaults()
	var splits []string
	inSplit := func(record textio.Record) (bool, error) {
		var raw struct {
			Split string `json:"data_split"`
		}
		if err := textio.DecodeJSON(record, o.MaxDepth, &raw); err != nil {
			return false, err
		}
		if raw.Split == "" {
			return false, fmt.Errorf(`line %d: expected a dialog in ConvLab's format, with the field "data_split"`, record.Line)
		}
		if !slices.Contains(splits, raw.Split) {
			splits = append(splits, raw.Split)
		}
		return raw.Split == split, nil
	}
	noneFound := func() error { return suggest.Unknown("split", split, splits) }
	return read(r, o, only(textio.ListItems, inSplit, noneFound), func(record textio.Record) (dialog.Dialog, error) {
		var raw convLabDialog
		if err := textio.DecodeJSON(record, o.MaxDepth, &raw); err != nil {
			return dialog.Dialog{}, err
		}
		if raw.ID == "" || raw.Turns == nil {
			return dialog.Dialog{}, fmt.Errorf(`line %d: expected a dialog with the fields "dialogue_id" and "turns"`, record.Line)
		}
		d := dialog.Dialog{ID: string(raw.ID), Turns: make([]dialog.LabelledTurn, len(raw.Turns))}
		for i, t := range raw.Turns {
			var err error
			if d.Turns[i], err = t.read(); err != nil {
				return d, fmt.Errorf("line %d: dialog %q: turns[%d]: %w", record.Line, d.ID, i, err)
			}
		}
		return d, nil
	})
}

func (t convLabTurn) read() (turn dialog.LabelledTurn, err error) {
	if t.Speaker != dialog.User && t.Speaker != dialog.System {
		return turn, suggest.Unknown("speaker", string(t.Speaker), []dialog.Speaker{dialog.User, dialog.System})
	}
	if t.Utterance == nil {
		return turn, errors.New(`the field "utterance" is missing`)
	}
	turn.Speaker, turn.Text = t.Speaker, *t.Utterance
	for _, a := range slices.Concat(t.Acts.Categorical, t.Acts.Open, t.Acts.Binary) {
		if a.Start < 0 || a.End < a.Start || a.End > utf8.RuneCountInString(turn.Text) {
			return turn, fmt.Errorf("slot %s: the span from %d to %d is outside the utterance", a.Slot, a.Start, a.End)
		}
		turn.Labels.Actions = append(turn.Labels.Actions, a.read(turn.Text))
	}
	if t.Speaker != dialog.User || len(t.State) == 0 {
		return turn, nil
	}
	turn.Labels.State = &dialog.Frame{}
	for domain, slots := range t.State {
		for slot, text := range slots {
			setWordings(&turn.Labels, ontology.Key{Domain: domain, Slot: slot}, strings.Split(text, "|"), convLabValue)
		}
	}
	for arg := range turn.Labels.Actions.Args(dialog.ActRequest) {
		if state := turn.Labels.State; arg.Value.IsUnset() && !arg.IsBuiltIn() && !slices.Contains(state.Requested, arg.Key) {
			state.Requested = append(state.Requested, arg.Key)
		}
	}
	return turn, nil
}

func (a convLabAct) read(utterance string) dialog.Action {
	act := dialog.Act(strings.ToLower(a.Intent))
	if act == "bye" {
		act = dialog.ActGoodbye
	}
	if a.Slot == "" {
		return dialog.NewAction(act)
	}
	arg := dialog.Arg{Key: ontology.Key{Domain: a.Domain, Slot: a.Slot}, Value: convLabValue(a.Value)}
	if span := (dialog.Span{Start: a.Start, End: a.End}); a.End != 0 {
		arg.Span, arg.Text = span, span.In(utterance)
	}
	return dialog.NewAction(act, arg)
}

func convLabValue(text string) ontology.Value {
	if text = wozText(text); text == "" {
		return ontology.Value{}
	}
	return sgdValue(text)
}
