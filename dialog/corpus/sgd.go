package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/ontology"
)

// ReadSGD reads a file of Schema-Guided Dialogue; [ontology.Read] reads its schema. A service is a
// domain, and a turn's Domains are those of its frames. The system's actions are inputs, and the
// user's are labels, which may be absent. An act keeps its name in lower case, unless we have one
// for it. A frame without actions, as in MultiWOZ 2.2, is labelled with an inform for each of its spans.
// Service calls and canonical values are left out.
func ReadSGD(r io.Reader, opts *Options) iter.Seq2[dialog.Dialog, error] {
	o := opts.withDefaults()
	return read(r, o, textio.ListItems, func(record textio.Record) (dialog.Dialog, error) { return readSGDDialog(record, o) })
}

func readSGDDialog(record textio.Record, o Options) (dialog.Dialog, error) {
	var raw sgdDialog
	if err := textio.DecodeJSON(record, o.MaxDepth, &raw); err != nil {
		return dialog.Dialog{}, err
	}
	if raw.ID == "" || raw.Turns == nil {
		return dialog.Dialog{}, fmt.Errorf(`line %d: expected a dialog with the fields "dialogue_id" and "turns"`, record.Line)
	}
	d, labels := dialog.Dialog{ID: string(raw.ID), Turns: make([]dialog.LabelledTurn, len(raw.Turns))}, dialog.Labels{State: &dialog.Frame{}}
	for i, t := range raw.Turns {
		var err error
		if d.Turns[i], err = t.read(labels); err != nil {
			return d, fmt.Errorf("line %d: dialog %q: turns[%d]: %w", record.Line, d.ID, i, err)
		}
		if d.Turns[i].Labels.State != nil {
			labels = d.Turns[i].Labels
		}
	}
	return d, nil
}

func (t sgdTurn) read(before dialog.Labels) (turn dialog.LabelledTurn, err error) {
	if turn.Speaker = dialog.Speaker(strings.ToLower(t.Speaker)); turn.Speaker != dialog.User && turn.Speaker != dialog.System {
		return turn, suggest.Unknown("speaker", t.Speaker, []string{"USER", "SYSTEM"})
	}
	if t.Utterance == nil {
		return turn, errors.New(`the field "utterance" is missing`)
	}
	turn.Text = *t.Utterance
	var actions, spans dialog.Actions
	for _, f := range t.Frames {
		if f.Service == "" {
			return turn, errors.New(`a frame lacks its "service"`)
		}
		for _, s := range f.Spans {
			if s.Start < 0 || s.End < s.Start || s.End > utf8.RuneCountInString(turn.Text) {
				return turn, fmt.Errorf("slot %s: the span from %d to %d is outside the utterance", s.Slot, s.Start, s.End)
			}
		}
		turn.Domains = append(turn.Domains, f.Service)
		for _, a := range f.Actions {
			actions = append(actions, f.readAction(a, turn.Turn))
		}
		spans = append(spans, f.bareSpans(turn.Text)...)
		if f.State != nil {
			before = f.stateAfter(before, turn.Labels.State != nil)
			turn.Labels.State, turn.Labels.Alternatives = before.State, before.Alternatives
		}
	}
	if turn.Speaker == dialog.System {
		turn.Actions, turn.Labels.Actions = actions, spans
	} else {
		turn.Labels.Actions = slices.Concat(actions, spans)
	}
	return turn, nil
}

// bareSpans returns an inform for each span of a frame that has no actions to carry them.
func (f sgdFrame) bareSpans(text string) (informs dialog.Actions) {
	for _, s := range f.Spans {
		// A value that is copied from another slot has no place in the text.
		if span := (dialog.Span{Start: s.Start, End: s.End}); len(f.Actions) == 0 && s.Start < s.End {
			said := span.In(text)
			arg := dialog.Arg{Key: ontology.Key{Domain: f.Service, Slot: s.Slot}, Value: ontology.Of(said), Text: said, Span: span}
			informs = append(informs, dialog.NewAction(dialog.ActInform, arg))
		}
	}
	return informs
}

func sgdAct(a sgdAction, speaker dialog.Speaker) dialog.Act {
	switch name := strings.ToLower(a.Act); {
	case name == "inform_intent":
		return dialog.ActInform
	case name == "confirm":
		return dialog.ActExplicitConfirm
	case name == "affirm":
		return dialog.ActConfirm
	case name == "negate":
		return dialog.ActDisconfirm
	case name == "request" && speaker == dialog.User && len(a.Values) > 0:
		return dialog.ActYesNoQuestion
	default:
		return dialog.Act(name)
	}
}

func (f sgdFrame) readAction(a sgdAction, t dialog.Turn) dialog.Action {
	act, key := sgdAct(a, t.Speaker), ontology.Key{Domain: f.Service, Slot: a.Slot}
	switch name := strings.ToLower(a.Act); {
	case strings.HasSuffix(name, "_intent") && a.Slot != "":
		key.Slot = dialog.SlotPurpose
	case name == "inform_count":
		key.Slot = "#count"
	}
	var args []dialog.Arg
	for _, text := range a.Values {
		arg := dialog.Arg{Key: key, Value: sgdValue(text)}
		for _, s := range f.Spans {
			if span := (dialog.Span{Start: s.Start, End: s.End}); s.Slot == a.Slot && span.In(t.Text) == text {
				arg.Text, arg.Span = text, span
			}
		}
		args = append(args, arg)
	}
	switch {
	case a.Slot == "":
		args = nil
	case args == nil:
		args = []dialog.Arg{{Key: key}}
	}
	return dialog.NewAction(act, args...)
}

func sgdValue(text string) ontology.Value {
	if text == sgdDontCare {
		return ontology.DontCare()
	}
	return ontology.Of(text)
}

// stateAfter replaces the frame's service in the state. The others stay as they were.
func (f sgdFrame) stateAfter(before dialog.Labels, sameTurn bool) dialog.Labels {
	state, alternatives := dialog.Frame{Intents: before.State.Intents}, map[ontology.Key][]string{}
	state = state.WithIntent(f.Service, strings.TrimSuffix(cmp.Or(f.State.Intent, "NONE"), "NONE"))
	state.Values = map[ontology.Key]ontology.Value{}
	for key, v := range before.State.Values {
		if key.Domain != f.Service {
			state.Values[key], alternatives[key] = v, before.Alternatives[key]
		}
	}
	for slot, wordings := range f.State.Values {
		if key := (ontology.Key{Domain: f.Service, Slot: slot}); len(wordings) > 0 {
			state.Values[key], alternatives[key] = sgdValue(wordings[0]), wordings[1:]
		}
	}
	maps.DeleteFunc(alternatives, func(_ ontology.Key, others []string) bool { return len(others) == 0 })
	if sameTurn {
		state.Requested = slices.Clone(before.State.Requested)
	}
	for _, slot := range f.State.Requested {
		state.Requested = append(state.Requested, ontology.Key{Domain: f.Service, Slot: slot})
	}
	state.Values = orNil(state.Values)
	return dialog.Labels{State: &state, Alternatives: orNil(alternatives)}
}

// orNil keeps a dialog the same after a round trip through our own format.
func orNil[K comparable, V any](m map[K]V) map[K]V {
	if len(m) == 0 {
		return nil
	}
	return m
}
