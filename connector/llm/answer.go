package llm

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
)

// changes checks an answer in the form of [ontology.JSONSchema], and returns the actions that
// lead to it from prev. Not every endpoint enforces the schema, so nothing is taken on trust.
func changes(domains ontology.Domains, prev track.State, scene dialog.Scene, answer string, hidden hiddenState) (actions dialog.Actions, err error) {
	var names []string
	for _, d := range domains {
		names = append(names, d.Name())
	}
	byDomain, err := object([]byte(answer), "domain", names)
	if err != nil {
		return nil, err
	}
	for _, d := range domains {
		r := reader{domain: d, prev: prev, hidden: hidden}
		if err := r.read(byDomain[d.Name()]); err != nil {
			return nil, fmt.Errorf("domain %s: %w", d.Name(), err)
		}
		actions = append(actions, trust{d, scene}.limit(r.actions)...)
	}
	return actions, nil
}

// object reads exactly the named fields. To take a missing one for unset would lose what the user said.
func object(data json.RawMessage, what string, names []string) (map[string]json.RawMessage, error) {
	fields, err := someFields(data, what, names)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if fields[name] == nil {
			return nil, fmt.Errorf("the %s %q is missing", what, name)
		}
	}
	return fields, nil
}

// someFields reads an object that has no fields but the named ones.
func someFields(data json.RawMessage, what string, names []string) (fields map[string]json.RawMessage, err error) {
	if json.Unmarshal(data, &fields) != nil || fields == nil {
		return nil, fmt.Errorf("expected a JSON object of %ss, found %.60q", what, data)
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains(names, name) {
			return nil, suggest.Unknown(what, name, names)
		}
	}
	return fields, nil
}

// A reader gathers the actions of one domain.
type reader struct {
	domain  ontology.Domain
	prev    track.State
	hidden  hiddenState
	actions dialog.Actions
}

func (r *reader) read(data json.RawMessage) error {
	var intents, informable, requestable []string
	for _, intent := range r.domain.Info().Intents {
		intents = append(intents, intent.Name)
	}
	for _, s := range r.domain.Slots() {
		if s.Info().Role.Informable() {
			informable = append(informable, s.Key().Slot)
		}
		if s.Info().Role.Has(ontology.Requestable) {
			requestable = append(requestable, s.Key().Slot)
		}
	}
	known := map[string][]string{"intent": intents, "slots": informable, "requested": requestable}
	maps.DeleteFunc(known, func(_ string, names []string) bool { return names == nil })
	fields, err := object(data, "field", slices.Sorted(maps.Keys(known)))
	if err == nil && intents != nil {
		err = r.readIntent(fields["intent"], intents)
	}
	if err == nil && informable != nil {
		err = r.readSlots(fields["slots"], informable)
	}
	if err == nil && requestable != nil {
		err = r.readRequests(fields["requested"], requestable)
	}
	return err
}

func (r *reader) add(act dialog.Act, slot string, v ontology.Value) {
	r.actions = append(r.actions, dialog.NewAction(act, dialog.Arg{Key: ontology.Key{Domain: r.domain.Name(), Slot: slot}, Value: v}))
}

func (r *reader) readIntent(data json.RawMessage, known []string) error {
	var intent string
	switch err := json.Unmarshal(data, &intent); {
	case err != nil:
		return fmt.Errorf("expected the name of an intent or null, found %.60q", data)
	case intent == r.prev.Intents[r.domain.Name()]:
	case intent == "":
		r.add(dialog.ActDisconfirm, dialog.SlotPurpose, ontology.Value{})
	case slices.Contains(known, intent):
		r.add(dialog.ActInform, dialog.SlotPurpose, ontology.Of(intent))
	default:
		return suggest.Unknown("intent", intent, known)
	}
	return nil
}

func (r *reader) readSlots(data json.RawMessage, names []string) error {
	fields, err := object(data, "slot", names)
	if err != nil {
		return err
	}
	for _, name := range names {
		s, _ := r.domain.Slot(name)
		v, err := readValue(s, fields[name])
		if err != nil {
			return fmt.Errorf("slot %s: %w", s.Key(), err)
		}
		old := r.prev.Value(s.Key())
		if v.Sorted() == old.Sorted() || v == r.hidden.value(s, old) || r.hidden.isGuess(s, v) {
			continue // and keeps its score
		}
		if err := s.Check(v); err != nil {
			return err
		}
		// An inform alone would add to a multi-valued slot.
		if r.add(dialog.ActDisconfirm, name, ontology.Value{}); !v.IsUnset() {
			r.add(dialog.ActInform, name, v)
		}
	}
	return nil
}

// readValue forgives letter case, since the schema cannot list all values of a very large slot.
func readValue(s ontology.Slot, data json.RawMessage) (v ontology.Value, err error) {
	if err := json.Unmarshal(data, &v); err != nil || v.IsUnset() || v.IsDontCare() {
		return v, err
	}
	items, values := v.Items(), s.Values()
	if len(items) == 0 && !s.Info().Multi {
		return v, errors.New("expected one value, found an empty list")
	}
	for i, item := range items {
		if isDontCare(item) && !slices.ContainsFunc(values, isDontCare) && len(items) == 1 {
			return ontology.DontCare(), nil
		}
		if at := slices.IndexFunc(values, func(value string) bool { return strings.EqualFold(value, item) }); at >= 0 && !slices.Contains(values, item) {
			items[i] = values[at]
		}
	}
	return ontology.Of(items...), nil
}

// isDontCare is for a model that puts the word into a list, which the schema of a text slot allows.
func isDontCare(item string) bool { return strings.EqualFold(item, "dontcare") }

func (r *reader) readRequests(data json.RawMessage, known []string) error {
	var names []string
	if json.Unmarshal(data, &names) != nil {
		return fmt.Errorf("expected a list of requested slots, found %.60q", data)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return suggest.Unknown("requestable slot", name, known)
		}
		r.add(dialog.ActRequest, name, ontology.Value{})
	}
	return nil
}
