package llm

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/ontology"
)

// A proposal is what the model has made of a message. It fits the domain, and is not yet believed.
type proposal struct {
	intent, answer, act string
	values              []dialog.Arg
	lines               dialog.Actions
	requested           []ontology.Slot
	more                bool // the message says something besides
}

// contradictsItsAct is true of a model that fills in every field, which should not cost a user their task.
func (p proposal) contradictsItsAct() bool {
	goesOn := p.answer != "" || len(p.values)+len(p.lines)+len(p.requested) > 0
	return p.act == cancels && goesOn || p.act == outOfScope && (goesOn || p.intent != "")
}

// filledForm is the model's answer. A field that is missing counts as null, since it describes only one message.
type filledForm struct {
	Intent string          `json:"intent"`
	Slots  json.RawMessage `json:"slots"`
	Lines  []struct {
		Does  string          `json:"does"`
		Slots json.RawMessage `json:"slots"`
	} `json:"lines"`
	Requested []string `json:"requested"`
	Answer    string   `json:"answer"`
	Act       string   `json:"act"`
	More      bool     `json:"more"`
}

// read checks an answer. Not every endpoint enforces the schema, so nothing is taken on trust.
func (f form) read(answer string, scene dialog.Scene, hidden hiding) (p proposal, err error) {
	var filled filledForm
	if err := textio.Strict([]byte(answer), &filled); err != nil {
		return p, textio.Reword(err)
	}
	if len(filled.Lines) > mostLines {
		return p, fmt.Errorf("it has %d lines; expected at most %d", len(filled.Lines), mostLines)
	}
	var intents []string
	for _, intent := range f.domain.Info().Intents {
		intents = append(intents, intent.Name)
	}
	p = proposal{intent: filled.Intent, answer: filled.Answer, act: filled.Act, more: filled.More}
	p.values, err = readSlots(filled.Slots, f.slots, scene, hidden)
	faults := []error{
		err, checkName("intent", p.intent, intents), checkName("answer", p.answer, f.answers()),
		checkName("act", p.act, []string{saysYes, saysNo, cancels, outOfScope}),
	}
	for _, line := range filled.Lines {
		args, err := readSlots(line.Slots, f.line, scene, hidden)
		act, known := lineActs()[line.Does]
		if !known {
			err = suggest.Unknown("change of a line", line.Does, []string{givesLine, addsLine, changesLine, dropsLine})
		}
		if faults = append(faults, err); args != nil {
			p.lines = append(p.lines, dialog.NewAction(act, args...))
		}
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(filled.Requested))) {
		s, known := f.domain.Slot(name)
		if !known || !s.Info().Role.Has(ontology.Requestable) {
			return p, fmt.Errorf("the slot %.60q cannot be asked for", name)
		}
		p.requested = append(p.requested, s)
	}
	return p, errors.Join(faults...)
}

func lineActs() map[string]dialog.Act {
	return map[string]dialog.Act{
		givesLine: dialog.ActLine, addsLine: dialog.ActAddLine, changesLine: dialog.ActChangeLine, dropsLine: dialog.ActDropLine,
	}
}

// checkName lets "" pass, which is null.
func checkName(what, name string, known []string) error {
	if name == "" || slices.Contains(known, name) {
		return nil
	}
	return suggest.Unknown(what, name, known)
}

// readSlots returns the values that are set, and not merely copied from the state.
func readSlots(data json.RawMessage, slots []ontology.Slot, scene dialog.Scene, hidden hiding) (args []dialog.Arg, err error) {
	if data == nil || string(data) == "null" {
		return nil, nil
	}
	var names []string
	for _, s := range slots {
		names = append(names, s.Key().Slot)
	}
	fields, err := someFields(data, "slot", names)
	if err != nil {
		return nil, err
	}
	for _, s := range slots {
		given := fields[s.Key().Slot]
		if given == nil || string(given) == "[]" {
			continue
		}
		v, err := readValue(s, given)
		if err != nil {
			return nil, fmt.Errorf("slot %s: %w", s.Key(), err)
		}
		if v.IsUnset() || v.Sorted() == hidden.value(s, scene.State.Value(s.Key())).Sorted() {
			continue
		}
		if err := errors.Join(s.Check(v), checkSource(s, v, scene, hidden)); err != nil {
			return nil, err
		}
		args = append(args, dialog.Arg{Key: s.Key(), Value: v})
	}
	return args, nil
}

// checkSource holds open text to the user's own words, so that a bot never says or stores words of the model's.
func checkSource(s ontology.Slot, v ontology.Value, scene dialog.Scene, hidden hiding) error {
	isOpen := s.Values() == nil && (s.Info().Kind == ontology.KindText || s.Info().Kind == ontology.KindPattern)
	for _, item := range v.Items() {
		isListed := slices.ContainsFunc(scene.Choices[s.Key()], func(choice string) bool { return strings.EqualFold(choice, item) })
		if isOpen && !isListed && !hidden.shows(ontology.Of(item)) {
			return fmt.Errorf("slot %s: %.60q is not in the message", s.Key(), item)
		}
	}
	return nil
}
