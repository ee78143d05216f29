package corpora

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/text/accents"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/ontology"
)

type turnID struct {
	dialog string
	turn   int
}

func (t turnID) String() string { return fmt.Sprintf("dialog %q, turn %d", t.dialog, t.turn) }

// PairPredictions reads [Prediction] lines, in any order, and pairs them with each dialog's labelled
// turns. Every labelled turn of the user needs a line, and every line a turn.
func PairPredictions(dialogs []dialog.Dialog, path string) ([][]metrics.StatePair, error) {
	predicted, err := readPredictions(path, onlyDomain(dialogs))
	if err != nil {
		return nil, err
	}
	return pair(dialogs, predicted, path)
}

// PairSGD is [PairPredictions] for a path that may also hold the predictions as dialogs in SGD's layout.
func PairSGD(dialogs []dialog.Dialog, path string) ([][]metrics.StatePair, error) {
	paths, err := filesOf(path)
	if err != nil {
		return nil, err
	}
	if isList, err := ReadFile(paths[0], startsAList); err != nil || !isList {
		return PairPredictions(dialogs, path)
	}
	predicted := map[turnID]dialog.Frame{}
	for d, err := range SGD.Open(path) {
		if err != nil {
			return nil, err
		}
		id := turnID{dialog: d.ID}
		if _, twice := predicted[id]; twice {
			return nil, fmt.Errorf("%s: the dialog %q is given twice", path, d.ID)
		}
		for _, t := range d.Turns {
			if t.Labels.State != nil {
				predicted[id] = *t.Labels.State
			}
			if t.Speaker == dialog.User {
				id.turn++
			}
		}
	}
	return pair(dialogs, predicted, path)
}

func startsAList(r io.Reader) (bool, error) {
	in, err := textio.Decode(r)
	if err != nil {
		return false, err
	}
	start, _ := in.Peek(256) // a shorter file is returned whole
	return bytes.HasPrefix(bytes.TrimSpace(start), []byte("[")), nil
}

func pair(dialogs []dialog.Dialog, predicted map[turnID]dialog.Frame, path string) ([][]metrics.StatePair, error) {
	pairs, seen := make([][]metrics.StatePair, len(dialogs)), map[string]bool{}
	for i, d := range dialogs {
		if seen[d.ID] {
			return nil, fmt.Errorf("two gold dialogs have the id %q", d.ID)
		}
		seen[d.ID] = true
		id := turnID{dialog: d.ID}
		for _, t := range d.Turns {
			if t.Speaker != dialog.User {
				continue
			}
			if state, found := predicted[id]; t.Labels.State != nil && !found {
				return nil, fmt.Errorf("%s: %w: there is no state for %s; turns count the user's, from 0", path, metrics.ErrMisaligned, id)
			} else if t.Labels.State != nil {
				pairs[i] = append(pairs[i], metrics.StatePair{Gold: *t.Labels.State, Predicted: state, Alternatives: t.Labels.Alternatives, Domains: t.Domains})
			}
			delete(predicted, id)
			id.turn++
		}
	}
	if len(predicted) > 0 {
		first := slices.MinFunc(slices.Collect(maps.Keys(predicted)), func(a, b turnID) int { return cmp.Or(cmp.Compare(a.dialog, b.dialog), a.turn-b.turn) })
		return nil, fmt.Errorf("%s: %w: the gold dialogs lack %d of its turns, such as %s", path, metrics.ErrMisaligned, len(predicted), first)
	}
	return pairs, nil
}

// onlyDomain returns the domain of all labelled slots, or "" if they have several.
func onlyDomain(dialogs []dialog.Dialog) string {
	var domains []string
	for _, d := range dialogs {
		for _, t := range d.Turns {
			if st := t.Labels.State; st != nil {
				for _, key := range slices.AppendSeq(slices.Clone(st.Requested), maps.Keys(st.Values)) {
					domains = slices.Compact(append(domains, key.Domain))
				}
			}
			if len(domains) > 1 {
				return ""
			}
		}
	}
	return cmp.Or(domains...)
}

func readPredictions(path, domain string) (map[turnID]dialog.Frame, error) {
	paths, err := filesOf(path)
	states := map[turnID]dialog.Frame{}
	for i := 0; i < len(paths) && err == nil; i++ {
		_, err = ReadFile(paths[i], func(r io.Reader) (struct{}, error) {
			return struct{}{}, textio.InFile(r, addPredictions(states, r, domain))
		})
	}
	return states, err
}

func addPredictions(states map[turnID]dialog.Frame, r io.Reader, domain string) error {
	in, err := textio.Decode(r)
	if err != nil {
		return err
	}
	for record, err := range textio.FilledLines(in, textio.MaxRecordBytes) {
		var line struct {
			Prediction
			Dialog *textio.ID `json:"dialog"`
			Turn   *int       `json:"turn"`
		}
		if err == nil {
			err = textio.DecodeJSON(record, textio.MaxDepth, &line)
		}
		if err != nil {
			return err
		}
		if line.Dialog == nil || line.Turn == nil || line.State == nil {
			return fmt.Errorf(`line %d: expected the fields "dialog", "turn" and "state"`, record.Line)
		}
		id := turnID{string(*line.Dialog), *line.Turn}
		if _, twice := states[id]; twice {
			return fmt.Errorf("line %d: %s is given twice", record.Line, id)
		}
		if states[id], err = line.frame(domain); err != nil {
			return fmt.Errorf("line %d: %w", record.Line, err)
		}
	}
	return nil
}

// frame puts the slots that name no domain into the given one.
func (p Prediction) frame(domain string) (f dialog.Frame, err error) {
	full := func(key ontology.Key) ontology.Key {
		if key.Domain = cmp.Or(key.Domain, domain); key.Domain == "" {
			err = fmt.Errorf("the slot %q needs its domain, as in domain/slot", key)
		}
		return key
	}
	f = dialog.Frame{Values: map[ontology.Key]ontology.Value{}, Intents: p.Intents}
	for key, v := range p.State {
		f.Values[full(key)] = v
	}
	for _, key := range p.Requested {
		f.Requested = append(f.Requested, full(key))
	}
	return accents.JoinFrame(f), err
}
