package corpus

import (
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/ontology"
)

// WriteWOZ writes dialogs in the layout of WOZ 2.0, for tools that read only that. The layout
// has room for text, hypotheses, informs, requests, explicit confirmations and the state's values
// and requests; other fields, tool turns and a closing system turn are left out. A dialog with
// several domains or a multi-valued slot is an error.
func WriteWOZ(w io.Writer, dialogs iter.Seq2[dialog.Dialog, error]) error {
	return write(w, dialogs, layout{open: "[\n", between: ",\n", close: "\n]\n"}, func(d dialog.Dialog) ([]byte, error) {
		var e wozEncoder
		raw := wozDialog{ID: new(textio.ID(d.ID)), Turns: []wozTurn{}}
		next := wozTurn{SystemActs: []wozSystemAct{}}
		for _, t := range d.Turns {
			switch t.Speaker {
			case dialog.System:
				e.addSystem(&next, t.Turn)
			case dialog.User:
				e.addUser(&next, t)
				raw.Turns = append(raw.Turns, next)
				next = wozTurn{Index: len(raw.Turns), SystemActs: []wozSystemAct{}}
			default:
			}
		}
		if e.err != nil {
			return nil, e.err
		}
		return textio.Marshal(raw)
	})
}

// A wozEncoder keeps the first thing in a dialog that the layout cannot hold.
type wozEncoder struct {
	domain *string
	err    error
}

func (e *wozEncoder) addSystem(out *wozTurn, t dialog.Turn) {
	if out.System != "" {
		t.Text = strings.TrimSpace(out.System + " " + t.Text)
	}
	out.System = t.Text
	for _, a := range t.Actions {
		for _, arg := range a.Args() {
			switch {
			case arg.IsBuiltIn():
			case a.Act() == dialog.ActRequest:
				out.SystemActs = append(out.SystemActs, wozSystemAct{e.slot(arg.Key)})
			case a.Act() == dialog.ActExplicitConfirm:
				out.SystemActs = append(out.SystemActs, e.pair(arg.Key, arg.Value))
			}
		}
	}
}

func (e *wozEncoder) addUser(out *wozTurn, t dialog.LabelledTurn) {
	out.User, out.ASR = &t.Text, []wozHypothesis{{t.Text, 1}}
	if len(t.Hypotheses) > 0 {
		out.ASR = nil
		for _, h := range t.Hypotheses {
			out.ASR = append(out.ASR, wozHypothesis(h))
		}
	}
	if t.Labels.State == nil {
		return
	}
	out.Label, out.Belief = [][]string{}, []wozBelief{}
	for _, a := range t.Labels.Actions {
		for _, arg := range a.Args() {
			switch {
			case arg.IsBuiltIn():
			case a.Act() == dialog.ActRequest:
				out.Label = append(out.Label, []string{"request", e.slot(arg.Key)})
			case a.Act() == dialog.ActInform:
				out.Label = append(out.Label, e.pair(arg.Key, arg.Value))
			}
		}
	}
	for _, key := range t.Labels.State.Requested {
		out.Belief = append(out.Belief, wozBelief{"request", [][]string{{"slot", e.slot(key)}}})
	}
	for key, v := range t.Labels.State.All() {
		out.Belief = append(out.Belief, wozBelief{"inform", [][]string{e.pair(key, v)}})
	}
}

func (e *wozEncoder) slot(key ontology.Key) string {
	if e.domain == nil {
		e.domain = &key.Domain
	}
	if key.Domain != *e.domain && e.err == nil {
		e.err = fmt.Errorf("WOZ holds one domain, and the dialog has %q and %q", *e.domain, key.Domain)
	}
	return key.Slot
}

func (e *wozEncoder) pair(key ontology.Key, v ontology.Value) []string {
	item, ok := v.One()
	if v.IsDontCare() {
		item = wozDontCare
	} else if !ok && e.err == nil {
		e.err = fmt.Errorf("WOZ holds one value a slot, and %s has %s", key, v)
	}
	return []string{e.slot(key), item}
}
