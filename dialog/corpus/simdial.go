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
	"slices"
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/internal/told"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/internal/vocab"
	"github.com/dialogkit/dialogkit/ontology"
)

// ReadSimDial reads SimDial's JSON, ours or the original's. A turn in which only the database
// speaks becomes a tool's, and the JSON within utterances is left out. The file has no spans. The
// true state comes from the intended actions, and from the heard ones in a turn that lacks those.
// Dialogs that come before meta are held in memory until it is read.
func ReadSimDial(r io.Reader, opts *Options) iter.Seq2[dialog.Dialog, error] {
	o, count := opts.withDefaults(), 0
	var v *vocabulary
	split := func(in *bufio.Reader, limit int) iter.Seq2[textio.Record, error] {
		return func(yield func(textio.Record, error) bool) {
			var held []textio.Record
			for record, err := range textio.Members(in, limit, "dialogs") {
				switch {
				case err != nil:
				case record.Key == "dialogs":
					record.Data = bytes.Clone(record.Data)
					held = append(held, record)
				case record.Key == "meta":
					v, err = readMeta(record)
				default:
					err = fmt.Errorf("line %d: %w", record.Line, suggest.Unknown("field", record.Key, []string{"meta", "dialogs"}))
				}
				if err != nil {
					yield(record, err)
					return
				}
				for ; v != nil && len(held) > 0; held = held[1:] {
					if !yield(held[0], nil) {
						return
					}
				}
			}
			if v == nil {
				yield(textio.Record{}, errNoMeta)
			}
		}
	}
	return read(r, o, split, func(record textio.Record) (dialog.Dialog, error) {
		var turns []simDialTurn
		if err := textio.DecodeJSON(record, o.MaxDepth, &turns); err != nil {
			return dialog.Dialog{}, err
		}
		d, err := v.readDialog(turns, count)
		if count++; err != nil {
			return d, fmt.Errorf("line %d: %w", record.Line, err)
		}
		return d, nil
	})
}

var errNoMeta = errors.New(`the field "meta" is missing`)

// ReadSimDialDomain reads only the domain of a SimDial corpus, of any size.
func ReadSimDialDomain(r io.Reader, opts *Options) (ontology.Domain, error) {
	in, err := textio.Decode(r)
	if err != nil {
		return nil, textio.InFile(r, err)
	}
	for record, err := range textio.Members(in, opts.withDefaults().MaxRecordBytes, "dialogs") {
		var v *vocabulary
		if err == nil && record.Key == "meta" {
			if v, err = readMeta(record); err == nil {
				return v.domain, nil
			}
		}
		if err != nil {
			return nil, textio.InFile(r, err)
		}
	}
	return nil, textio.InFile(r, errNoMeta)
}

func readMeta(record textio.Record) (*vocabulary, error) {
	// The blank lines make an error's line that of the file.
	domains, err := ontology.Read(strings.NewReader(strings.Repeat("\n", record.Line-1)+`{"meta":`+string(record.Data)+"}"), nil)
	if err != nil {
		return nil, err
	}
	return newVocabulary(domains[0], "")
}

type simDialTurn struct {
	Speaker    string             `json:"speaker"`
	Utterance  *string            `json:"utt"`
	Actions    []simDialAction    `json:"actions"`
	Intended   []simDialAction    `json:"intended_actions"`
	Confidence float64            `json:"conf"`
	State      *simDialState      `json:"state"`
	Simulation *dialog.Simulation `json:"simulation"`
}

type simDialState struct {
	Slots []struct {
		Name  string          `json:"name"`
		Score float64         `json:"max_conf"`
		Value json.RawMessage `json:"max_val"`
	} `json:"usr_slots"`
	Goals []struct {
		Name      string          `json:"name"`
		Score     float64         `json:"conf"`
		Delivered bool            `json:"delivered"`
		Value     json.RawMessage `json:"value"`
		Expected  json.RawMessage `json:"expected"`
	} `json:"sys_goals"`
	Pending bool `json:"kb_update"`
}

func (v *vocabulary) readDialog(turns []simDialTurn, index int) (dialog.Dialog, error) {
	d := dialog.Dialog{ID: strconv.Itoa(index), Turns: make([]dialog.LabelledTurn, len(turns))}
	p := simDialParser{vocabulary: v}
	for i, stored := range turns {
		if d.Turns[i] = p.turn(stored); p.err != nil {
			return d, fmt.Errorf("dialogs[%d][%d]: %w", index, i, p.err)
		}
		if stored.Simulation != nil {
			d.Simulation, d.ID = stored.Simulation, strconv.Itoa(stored.Simulation.Index)
		}
	}
	return d, nil
}

// A simDialParser reads one dialog, and keeps its first error.
type simDialParser struct {
	*vocabulary
	state  dialog.Frame
	result dialog.Action
	err    error
}

func (p *simDialParser) fail(err error) { p.err = cmp.Or(p.err, err) }

func (p *simDialParser) turn(stored simDialTurn) (t dialog.LabelledTurn) {
	if stored.Speaker != "SYS" && stored.Speaker != "USR" {
		p.fail(suggest.Unknown("speaker", stored.Speaker, []string{"SYS", "USR"}))
	}
	if stored.Utterance == nil || stored.Actions == nil {
		p.fail(errors.New(`expected the fields "utt" and "actions"`))
		return t
	}
	actions := p.actions(stored.Actions, stored.Speaker == "SYS")
	if t.Text = *stored.Utterance; actions.Has(dialog.ActQuery) || actions.Has(dialog.ActKBReturn) {
		for _, start := range []string{`{"QUERY"`, `{"GOALS"`, `{"RET"`} {
			t.Text, _, _ = strings.Cut(t.Text, start)
		}
		t.Text = strings.TrimSpace(t.Text)
	}
	if result := actions.Find(dialog.ActKBReturn); result != nil {
		p.result = result
	}
	switch {
	case stored.Speaker == "SYS":
		t.Speaker, t.Actions, t.Belief = dialog.System, actions, p.belief(stored.State)
	case len(actions) == 1 && actions.Has(dialog.ActKBReturn):
		t.Speaker, t.Actions = dialog.Tool, actions
	default:
		t.Speaker, t.Confidence, t.Labels.Actions, t.Labels.Heard = dialog.User, stored.Confidence, withoutDecoys(actions), actions
		if stored.Intended != nil {
			t.Labels.Actions = p.actions(stored.Intended, false)
		}
		t.Labels.State = told.After(p.state, t.Labels.Actions)
		p.state = *t.Labels.State
	}
	return t
}

func withoutDecoys(heard dialog.Actions) (meant dialog.Actions) {
	for _, a := range heard {
		meant = append(meant, dialog.NewAction(a.Act(), slices.DeleteFunc(slices.Clone(a.Args()), func(arg dialog.Arg) bool { return arg.Key.Slot == vocab.SlotSelfCorrect })...))
	}
	return meant
}

func (p *simDialParser) belief(stored *simDialState) *dialog.Summary {
	if stored == nil {
		return nil
	}
	belief := &dialog.Summary{}
	for _, entry := range stored.Slots {
		s := p.slot(entry.Name)
		if v := p.value(s, entry.Value); entry.Score != 0 || !v.IsUnset() {
			if belief.Candidates == nil {
				belief.Candidates = map[ontology.Key][]dialog.Candidate{}
			}
			belief.Candidates[s.key] = []dialog.Candidate{{Value: cmp.Or(v, ontology.DontCare()), Score: entry.Score}}
		}
	}
	for _, entry := range stored.Goals {
		s := p.slot(entry.Name)
		belief.Goals = append(belief.Goals, dialog.Goal{Key: s.key, Score: entry.Score, Delivered: entry.Delivered, Value: p.value(s, entry.Value), Expected: p.value(s, entry.Expected)})
	}
	if stored.Pending && p.result != nil {
		belief.Pending = dialog.Actions{p.result}
	}
	return belief
}

func (p *simDialParser) slot(name string) *slotVocabulary {
	if s := cmp.Or(p.slots[name], p.slots[strings.TrimPrefix(name, "#")]); s != nil {
		return s
	}
	var known []string
	for _, s := range slices.Concat(p.given, p.told) {
		known = append(known, s.name)
	}
	p.fail(suggest.Unknown("slot", name, known))
	return &slotVocabulary{}
}
