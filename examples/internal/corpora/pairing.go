package corpora

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/metrics"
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
	for line, err := range corpus.ReadLines(r, nil) {
		if line = strings.TrimSpace(line); err != nil || line != "" {
			return strings.HasPrefix(line, "["), err
		}
	}
	return false, nil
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
