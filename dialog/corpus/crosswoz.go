package corpus

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/ontology"
)

type crossWOZMessage struct {
	Role    string                                `json:"role"`
	Content *string                               `json:"content"`
	Acts    [][]string                            `json:"dialog_act"`
	State   map[string]map[string]json.RawMessage `json:"sys_state_init"`
}

// ReadCrossWOZ reads CrossWOZ or its English translation. The state after a user's turn is the
// system's first query. The acts of both speakers are labels, with a span where the text has the
// value. The goal and the user's state, which reveal the future, are left out.
func ReadCrossWOZ(r io.Reader, opts *Options) iter.Seq2[dialog.Dialog, error] {
	o := opts.withDefaults()
	return read(r, o, byID, func(record textio.Record) (dialog.Dialog, error) {
		var raw struct {
			Messages []crossWOZMessage `json:"messages"`
		}
		if err := textio.DecodeJSON(record, o.MaxDepth, &raw); err != nil {
			return dialog.Dialog{}, err
		}
		d := dialog.Dialog{ID: record.Key, Turns: make([]dialog.LabelledTurn, len(raw.Messages))}
		if raw.Messages == nil {
			return d, fmt.Errorf(`line %d: dialog %q: the field "messages" is missing`, record.Line, d.ID)
		}
		for i, m := range raw.Messages {
			var err error
			if d.Turns[i], err = m.turn(); err == nil && i > 0 && m.State != nil && d.Turns[i-1].Speaker == dialog.User {
				d.Turns[i-1].Labels.State, err = m.state(d.Turns[i-1].Labels.Actions)
			}
			if err != nil {
				return d, fmt.Errorf("line %d: dialog %q: messages[%d]: %w", record.Line, d.ID, i, err)
			}
		}
		return d, nil
	})
}

func (m crossWOZMessage) turn() (t dialog.LabelledTurn, err error) {
	if t.Speaker = map[string]dialog.Speaker{"usr": dialog.User, "sys": dialog.System}[m.Role]; t.Speaker == "" {
		return t, suggest.Unknown("role", m.Role, []string{"usr", "sys"})
	}
	if m.Content == nil {
		return t, errors.New(`the field "content" is missing`)
	}
	drafts := make([]draft, len(m.Acts))
	for i, fields := range m.Acts {
		if len(fields) != 4 {
			return t, fmt.Errorf(`field "dialog_act": expected [intent, domain, slot, value], found %.60q`, fields)
		}
		drafts[i] = crossWOZAction(fields[0], fields[1], fields[2], fields[3])
	}
	t.Text, t.Labels.Actions = *m.Content, withSpans(*m.Content, drafts)
	return t, nil
}

func crossWOZAction(intent, domain, slot, text string) draft {
	d := draft{dialog.Act(strings.ToLower(intent)), dialog.Arg{Key: ontology.Key{Domain: domain, Slot: slot}}}
	switch d.act {
	case "general":
		return draft{act: cmp.Or(map[string]dialog.Act{"bye": dialog.ActGoodbye}[domain], dialog.Act(domain))}
	case "nooffer":
		d.act, d.arg.Key.Slot = dialog.ActNoMatch, dialog.SlotDefault
		return d
	}
	if text != "" {
		d.arg.Value = ontology.Of(text)
	}
	// A source domain, or the yes or no to a facility, is in the text only by chance.
	if d.act != "select" && !strings.Contains(slot, "-") {
		d.arg.Text = text
	}
	return d
}

func (m crossWOZMessage) state(said dialog.Actions) (*dialog.Frame, error) {
	state := dialog.Frame{Values: map[ontology.Key]ontology.Value{}}
	for domain, slots := range m.State {
		for slot, raw := range slots {
			var text string
			if slot == "selectedResults" {
				continue
			} else if json.Unmarshal(raw, &text) != nil {
				return nil, fmt.Errorf("field \"sys_state_init.%s.%s\": expected a string, found %.40s", domain, slot, raw)
			}
			switch key := (ontology.Key{Domain: domain, Slot: slot}); {
			case strings.TrimSpace(text) == "":
			case slot == "推荐菜" || slot == "酒店设施":
				state.Values[key] = ontology.Of(strings.Fields(text)...).Sorted()
			default:
				state.Values[key] = ontology.Of(strings.TrimSpace(text))
			}
		}
	}
	state.Values = orNil(state.Values)
	for arg := range said.Args(dialog.ActRequest) {
		state.Requested = append(state.Requested, arg.Key)
	}
	return &state, nil
}
