package corpus

import (
	"bufio"
	"bytes"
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

// ReadMultiWOZ reads a file of any release of MultiWOZ, or of its Chinese translation, with the labels
// as they are; package metrics/multiwoz has the usual clean-up. A slot has the name that the states give
// it. In a label such as a|b, the first is the value and the rest are alternatives. The acts of both
// speakers were annotated afterwards, so they are labels and not inputs; in 2.2's own files they are an
// inform for each span. The user's goal is left out.
func ReadMultiWOZ(r io.Reader, opts *Options) iter.Seq2[dialog.Dialog, error] {
	return readMultiWOZ(r, opts.withDefaults(), nil)
}

// listOrByID splits a file of 2.2, which is a list, or of another release.
func listOrByID(in *bufio.Reader, limit int) iter.Seq2[textio.Record, error] {
	start, _ := in.Peek(256) // a shorter file is returned whole
	if bytes.HasPrefix(bytes.TrimSpace(start), []byte("[")) {
		return textio.ListItems(in, limit)
	}
	return byID(in, limit)
}

// readMultiWOZ reads the dialogs whose ids inSplit accepts, or all if it is nil.
func readMultiWOZ(r io.Reader, o Options, inSplit func(id string) bool) iter.Seq2[dialog.Dialog, error] {
	split := listOrByID
	if inSplit != nil {
		split = only(byID, func(record textio.Record) (bool, error) { return inSplit(record.Key), nil },
			func() error { return errors.New("no dialog belongs to the split") })
	}
	return read(r, o, split, func(record textio.Record) (dialog.Dialog, error) {
		if record.Key == "" {
			d, err := readSGDDialog(record, o)
			// Which services have a frame is part of the labels.
			for i := range d.Turns {
				d.Turns[i].Domains = nil
			}
			return d, err
		}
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
			err = readMetadata(t.Metadata, &turns[i-1].Labels)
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
	inStates := map[string]string{
		"dest": "destination", "depart": "departure", "leave": "leaveAt", "arrive": "arriveBy", "price": "pricerange", "价格": "价格范围",
		"leaveat": "leaveAt", "arriveby": "arriveBy", "bookday": "day", "bookpeople": "people", "bookstay": "stay", "booktime": "time",
	}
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
	case "dontcare", "dont care", "don't care", "do n't care", "do not care", "不在意":
		return ontology.DontCare()
	}
	return ontology.Of(text)
}

func readMetadata(metadata map[string]multiWOZState, labels *dialog.Labels) error {
	labels.State = &dialog.Frame{}
	for domain, parts := range metadata {
		for _, part := range []string{"semi", "book"} {
			for slot, raw := range parts[part] {
				if slot == "booked" {
					continue
				}
				wordings, ok := multiWOZWordings(raw)
				if !ok {
					return fmt.Errorf("field \"metadata.%s.%s.%s\": expected a string or a list of them, found %.40s", domain, part, slot, raw)
				}
				setWordings(labels, ontology.Key{Domain: domain, Slot: slot}, wordings, multiWOZValue)
			}
		}
	}
	return nil
}

// multiWOZWordings reads a label: a list, as 2.2's converter writes, or a text. In that, < and > rank
// the alternatives that | only lists.
func multiWOZWordings(raw json.RawMessage) (wordings []string, ok bool) {
	var text string
	if json.Unmarshal(raw, &text) == nil {
		return strings.FieldsFunc(text, func(r rune) bool { return r == '|' || r == '<' || r == '>' }), true
	}
	err := json.Unmarshal(raw, &wordings)
	return wordings, err == nil
}

// setWordings gives a slot of the labelled state its first wording as the value, and the others as alternatives.
func setWordings(labels *dialog.Labels, key ontology.Key, wordings []string, value func(string) ontology.Value) {
	for _, text := range wordings {
		switch v := value(text); {
		case v.IsUnset():
		case labels.State.Values[key].IsUnset():
			labels.State.Values = with(labels.State.Values, key, v)
		default:
			labels.Alternatives = with(labels.Alternatives, key, append(labels.Alternatives[key], wozText(text)))
		}
	}
}

// with sets an entry of a map that may be nil.
func with[K comparable, V any](m map[K]V, key K, v V) map[K]V {
	if m == nil {
		m = map[K]V{}
	}
	m[key] = v
	return m
}
