package corpus

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/ontology"
)

type wozDialog struct {
	ID    *textio.ID `json:"dialogue_idx"`
	Turns []wozTurn  `json:"dialogue"`
}

type wozTurn struct {
	Index      int             `json:"turn_idx"`
	System     string          `json:"system_transcript"`
	SystemActs []wozSystemAct  `json:"system_acts"`
	User       *string         `json:"transcript"`
	ASR        []wozHypothesis `json:"asr"`
	Label      [][]string      `json:"turn_label,omitzero"`
	Belief     []wozBelief     `json:"belief_state,omitzero"`
}

type wozBelief struct {
	Act   string     `json:"act"`
	Slots [][]string `json:"slots"`
}

// A wozSystemAct is a slot that the system asks about, or a slot and value that it confirms.
type wozSystemAct []string

func (a *wozSystemAct) UnmarshalJSON(data []byte) error {
	var slot string
	if json.Unmarshal(data, &slot) == nil {
		*a = wozSystemAct{slot}
	} else if json.Unmarshal(data, (*[]string)(a)) != nil || len(*a) != 2 {
		return fmt.Errorf(`field "system_acts": expected a slot or [slot, value], found %.60s`, data)
	}
	return nil
}

func (a wozSystemAct) MarshalJSON() ([]byte, error) {
	if len(a) == 1 {
		return textio.Marshal(a[0])
	}
	return textio.Marshal([]string(a))
}

type wozHypothesis dialog.Hypothesis

func (h *wozHypothesis) UnmarshalJSON(data []byte) error {
	var pair []json.RawMessage
	if json.Unmarshal(data, &pair) != nil || len(pair) != 2 || json.Unmarshal(pair[0], &h.Text) != nil || json.Unmarshal(pair[1], &h.Score) != nil {
		return fmt.Errorf(`field "asr": expected [text, score], found %.60s`, data)
	}
	return nil
}

func (h wozHypothesis) MarshalJSON() ([]byte, error) {
	return textio.Marshal([]any{h.Text, h.Score})
}

// ReadWOZ reads WOZ 2.0, in any of its three languages. Slots belong to the domain "woz",
// as [ontology.Read] names it.
// Labels are kept as they are, also where the ontology lacks them, and may be absent.
func ReadWOZ(r io.Reader, opts *Options) iter.Seq2[dialog.Dialog, error] {
	o := opts.withDefaults()
	return read(r, o, textio.ListItems, func(record textio.Record) (dialog.Dialog, error) {
		var raw wozDialog
		if err := textio.DecodeJSON(record, o.MaxDepth, &raw); err != nil {
			return dialog.Dialog{}, err
		}
		if raw.ID == nil || raw.Turns == nil {
			return dialog.Dialog{}, fmt.Errorf(`line %d: expected a WOZ dialog, with the fields "dialogue_idx" and "dialogue"`, record.Line)
		}
		d := dialog.Dialog{ID: string(*raw.ID)}
		var state dialog.Frame
		for i, t := range raw.Turns {
			if system := t.systemTurn(); system.Text != "" || system.Actions != nil {
				d.Turns = append(d.Turns, dialog.LabelledTurn{Turn: system})
			}
			user, err := t.userTurn(state)
			if err != nil {
				return d, fmt.Errorf("line %d: dialog %q: turn %d: %w", record.Line, d.ID, i, err)
			}
			if d.Turns = append(d.Turns, user); user.Labels.State != nil {
				state = *user.Labels.State
			}
		}
		return d, nil
	})
}

func (t wozTurn) systemTurn() dialog.Turn {
	turn := dialog.SystemTurn(t.System)
	for _, a := range t.SystemActs {
		act, arg := dialog.ActRequest, dialog.Arg{Key: wozKey(a[0])}
		if len(a) == 2 {
			act, arg.Value = dialog.ActExplicitConfirm, wozValue(a[1])
		}
		if arg.Key.Slot != "" {
			turn.Actions = append(turn.Actions, dialog.NewAction(act, arg))
		}
	}
	return turn
}

func (t wozTurn) userTurn(before dialog.Frame) (dialog.LabelledTurn, error) {
	if t.User == nil {
		return dialog.LabelledTurn{}, errors.New(`the field "transcript" is missing`)
	}
	turn := dialog.LabelledTurn{Turn: dialog.UserTurn(*t.User)}
	if len(t.ASR) != 1 || t.ASR[0].Text != *t.User {
		for _, h := range t.ASR {
			turn.Hypotheses = append(turn.Hypotheses, dialog.Hypothesis(h))
		}
	}
	for _, pair := range t.Label {
		a, err := wozAction(pair)
		if err != nil {
			return turn, fmt.Errorf(`field "turn_label": %w`, err)
		}
		turn.Labels.Actions = append(turn.Labels.Actions, a)
	}
	if t.Belief == nil {
		if t.Label != nil {
			turn.Labels.State = wozState(before, turn.Labels.Actions)
		}
		return turn, nil
	}
	var believed dialog.Actions
	for _, b := range t.Belief {
		if b.Act != "inform" && b.Act != "request" {
			return turn, fmt.Errorf(`field "belief_state": %w`, suggest.Unknown("act", b.Act, []string{"inform", "request"}))
		}
		for _, pair := range b.Slots {
			if b.Act == "request" && len(pair) == 2 {
				pair = []string{"request", pair[1]}
			}
			a, err := wozAction(pair)
			if err != nil {
				return turn, fmt.Errorf(`field "belief_state": %w`, err)
			}
			believed = append(believed, a)
		}
	}
	turn.Labels.State = wozState(dialog.Frame{}, believed)
	return turn, nil
}

func wozAction(pair []string) (dialog.Action, error) {
	if len(pair) != 2 || wozText(pair[0]) == "" || wozText(pair[1]) == "" {
		return nil, fmt.Errorf("expected [slot, value], found %.40q", pair)
	}
	if wozText(pair[0]) == "request" {
		return dialog.NewAction(dialog.ActRequest, dialog.Arg{Key: wozKey(pair[1])}), nil
	}
	return dialog.NewAction(dialog.ActInform, dialog.Arg{Key: wozKey(pair[0]), Value: wozValue(pair[1])}), nil
}

func wozState(state dialog.Frame, actions dialog.Actions) *dialog.Frame {
	state.Requested = nil
	for arg := range actions.Args(dialog.ActInform) {
		state = state.With(arg.Key, arg.Value)
	}
	for arg := range actions.Args(dialog.ActRequest) {
		if !slices.Contains(state.Requested, arg.Key) {
			state.Requested = append(state.Requested, arg.Key)
		}
	}
	return &state
}

func wozText(text string) string { return norm.NFC.String(strings.TrimSpace(text)) }

func wozKey(slot string) ontology.Key {
	return ontology.Key{Domain: "woz", Slot: wozText(slot)}
}

const wozDontCare = "dontcare"

// wozValue knows how the format marks don't-care in each of its languages; no ontology lists that.
func wozValue(text string) ontology.Value {
	switch text = wozText(text); text {
	case wozDontCare, "es ist egal", "non importa":
		return ontology.DontCare()
	}
	return ontology.Of(text)
}
