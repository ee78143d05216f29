package corpus

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/ontology"
)

type multiWOZTurn struct {
	Text     *string                  `json:"text"`
	Acts     json.RawMessage          `json:"dialog_act"`
	Metadata map[string]multiWOZState `json:"metadata"`
}

// A multiWOZState has the parts semi and book, each by slot.
type multiWOZState map[string]map[string]json.RawMessage

func byID(in *bufio.Reader, limit int) iter.Seq2[textio.Record, error] {
	return textio.Members(in, limit)
}

// ReadMultiWOZ reads MultiWOZ 2.1 or its Chinese translation, with the labels as they are. A slot has
// the name that the states give it. The acts of both speakers were annotated afterwards, so they are
// labels and not inputs. The user's goal is left out.
func ReadMultiWOZ(r io.Reader, opts *Options) iter.Seq2[dialog.Dialog, error] {
	o := opts.withDefaults()
	return read(r, o, byID, func(record textio.Record) (dialog.Dialog, error) {
		var raw struct {
			Log []multiWOZTurn `json:"log"`
		}
		if err := textio.DecodeJSON(record, o.MaxDepth, &raw); err != nil {
			return dialog.Dialog{}, err
		}
		d := dialog.Dialog{ID: record.Key, Turns: make([]dialog.LabelledTurn, len(raw.Log))}
		if raw.Log == nil {
			return d, fmt.Errorf(`line %d: dialog %q: the field "log" is missing`, record.Line, d.ID)
		}
		for i, t := range raw.Log {
			if err := t.addTo(d.Turns, i); err != nil {
				return d, fmt.Errorf("line %d: dialog %q: log[%d]: %w", record.Line, d.ID, i, err)
			}
		}
		return d, nil
	})
}

func (t multiWOZTurn) addTo(turns []dialog.LabelledTurn, i int) (err error) {
	if t.Text == nil {
		return errors.New(`the field "text" is missing`)
	}
	// The values that are sought in the text have their accents joined.
	if turns[i].Turn = dialog.UserTurn(norm.NFC.String(*t.Text)); i%2 == 1 {
		turns[i].Speaker = dialog.System
		if len(t.Metadata) > 0 {
			turns[i-1].Labels.State, err = readMetadata(t.Metadata)
		}
	}
	// A turn without acts may have the text "No Annotation" in their place.
	if err != nil || len(t.Acts) == 0 || t.Acts[0] == '"' {
		return err
	}
	var acts map[string][][2]string
	if json.Unmarshal(t.Acts, &acts) != nil {
		return errors.New(`field "dialog_act": expected lists of [slot, value] by Domain-Act`)
	}
	var drafts []draft
	for _, name := range slices.Sorted(maps.Keys(acts)) {
		domain, act, _ := strings.Cut(strings.ToLower(name), "-")
		for _, pair := range acts[name] {
			drafts = append(drafts, multiWOZAction(domain, act, pair[0], pair[1]))
		}
	}
	turns[i].Labels.Actions = withSpans(turns[i].Text, drafts)
	return nil
}

func multiWOZAction(domain, act, slot, text string) draft {
	d := draft{cmp.Or(map[string]dialog.Act{"通知": dialog.ActInform, "请求": dialog.ActRequest, "bye": dialog.ActGoodbye, "再见": dialog.ActGoodbye}[act], dialog.Act(act)), dialog.Arg{}}
	inStates := map[string]string{"dest": "destination", "depart": "departure", "leave": "leaveAt", "arrive": "arriveBy", "price": "pricerange", "价格": "价格范围"}
	switch slot = strings.ToLower(slot); {
	case slot != "none" && slot != "":
		d.arg = dialog.Arg{Key: ontology.Key{Domain: domain, Slot: cmp.Or(inStates[slot], slot)}, Value: multiWOZValue(text), Text: text}
	case domain != "general" && domain != "常规":
		d.arg.Key = ontology.Key{Domain: domain, Slot: dialog.SlotDefault}
	}
	return d
}

func multiWOZValue(text string) ontology.Value {
	switch text = wozText(text); text {
	case "", "?", "？", "none", "not mentioned", "未提及":
		return ontology.Value{}
	case "dontcare", "dont care", "don't care", "do n't care", "不在意":
		return ontology.DontCare()
	}
	return ontology.Of(text)
}

func readMetadata(metadata map[string]multiWOZState) (*dialog.Frame, error) {
	values := map[ontology.Key]ontology.Value{}
	for domain, parts := range metadata {
		for _, part := range []string{"semi", "book"} {
			for slot, raw := range parts[part] {
				var text string
				if slot == "booked" {
					continue
				} else if json.Unmarshal(raw, &text) != nil {
					return nil, fmt.Errorf("field \"metadata.%s.%s.%s\": expected a string, found %.40s", domain, part, slot, raw)
				}
				if v := multiWOZValue(text); !v.IsUnset() {
					values[ontology.Key{Domain: domain, Slot: slot}] = v
				}
			}
		}
	}
	return &dialog.Frame{Values: orNil(values)}, nil
}
