package corpora

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
)

// A Prediction is the state after a user's turn, as a line of a predictions file.
type Prediction struct {
	Dialog    string                          `json:"dialog"`
	Turn      int                             `json:"turn"` // counts the user's turns, from 0
	State     map[ontology.Key]ontology.Value `json:"state"`
	Requested []ontology.Key                  `json:"requested"`
	Intents   map[string]string               `json:"intents,omitempty"`
}

// Predictions returns a line for each turn of the user. With bare set, keys go without their domain.
func Predictions(tracked track.Tracked, bare bool) []Prediction {
	name := func(key ontology.Key) ontology.Key {
		if bare {
			key.Domain = ""
		}
		return key
	}
	var lines []Prediction
	for i, t := range tracked.Dialog.Turns {
		if t.Speaker != dialog.User {
			continue
		}
		summary := tracked.States[i].Summary()
		p := Prediction{tracked.Dialog.ID, len(lines), map[ontology.Key]ontology.Value{}, []ontology.Key{}, summary.Intents}
		for key, v := range tracked.States[i].All() {
			p.State[name(key)] = v
		}
		for _, key := range summary.Requested {
			p.Requested = append(p.Requested, name(key))
		}
		lines = append(lines, p)
	}
	return lines
}

func readPredictions(path, domain string) (map[turnID]dialog.Frame, error) {
	paths, err := filesOf(path)
	states := map[turnID]dialog.Frame{}
	for i := 0; i < len(paths) && err == nil; i++ {
		_, err = ReadFile(paths[i], func(r io.Reader) (number int, _ error) {
			for line, err := range corpus.ReadLines(r, nil) {
				if number++; err != nil {
					return number, err
				}
				if err := addPrediction(states, line, domain); err != nil {
					return number, fmt.Errorf("%s: line %d: %w", paths[i], number, err)
				}
			}
			return number, nil
		})
	}
	return states, err
}

func addPrediction(states map[turnID]dialog.Frame, text, domain string) (err error) {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	var line struct {
		Prediction
		Dialog json.RawMessage `json:"dialog"` // a string or a number
		Turn   *int            `json:"turn"`
	}
	err = json.Unmarshal([]byte(text), &line)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("the field %q cannot be a JSON %s", strings.TrimPrefix(wrong.Field, "Prediction."), wrong.Value)
	}
	if err != nil {
		return err
	}
	if line.Dialog == nil || line.Turn == nil || line.State == nil {
		return errors.New(`expected the fields "dialog", "turn" and "state"`)
	}
	id := turnID{turn: *line.Turn}
	if json.Unmarshal(line.Dialog, &id.dialog) != nil {
		id.dialog = string(line.Dialog)
	}
	if _, twice := states[id]; twice {
		return fmt.Errorf("%s is given twice", id)
	}
	states[id], err = line.frame(domain)
	return err
}

// frame puts the slots that name no domain into the given one. It joins accents to their letters, as the corpus's reader does.
func (p Prediction) frame(domain string) (f dialog.Frame, err error) {
	full := func(key ontology.Key) ontology.Key {
		if key.Domain = cmp.Or(key.Domain, domain); key.Domain == "" {
			err = fmt.Errorf("the slot %q needs its domain, as in domain/slot", key)
		}
		return ontology.Key{Domain: norm.NFC.String(key.Domain), Slot: norm.NFC.String(key.Slot)}
	}
	f = dialog.Frame{Values: map[ontology.Key]ontology.Value{}}
	for key, v := range p.State {
		items := v.Items()
		for i, item := range items {
			items[i] = norm.NFC.String(item)
		}
		if len(items) > 0 {
			v = ontology.Of(items...)
		}
		f.Values[full(key)] = v
	}
	for name, intent := range p.Intents {
		f = f.WithIntent(norm.NFC.String(name), norm.NFC.String(intent))
	}
	for _, key := range p.Requested {
		f.Requested = append(f.Requested, full(key))
	}
	return f, err
}
