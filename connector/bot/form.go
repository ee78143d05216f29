package bot

import (
	"slices"

	"github.com/dialogkit/dialogkit/ontology"
)

// A form is the slots that an intent is to fill. A domain without intents has one form, named "".
type form struct {
	ontology.Intent
	fields   []field
	searches bool
}

type field struct {
	ontology.Slot
	key                  ontology.Key
	required, constraint bool
}

func newForms(d ontology.Domain, hasDatabase bool) map[string]*form {
	intents := d.Info().Intents
	if len(intents) == 0 {
		intents = []ontology.Intent{{}}
		for _, s := range d.Slots() {
			if s.Info().Role.Informable() {
				intents[0].Required = append(intents[0].Required, s.Key().Slot)
			}
		}
	}
	forms := map[string]*form{}
	for _, intent := range intents {
		f := &form{Intent: intent}
		for i, name := range slices.Concat(intent.Required, intent.Optional) {
			s, _ := d.Slot(name) // Check has found it
			constraint := hasDatabase && s.Info().Role.Has(ontology.Constraint)
			f.fields, f.searches = append(f.fields, field{s, s.Key(), i < len(intent.Required), constraint}), f.searches || constraint
		}
		slices.SortStableFunc(f.fields, func(a, b field) int { return rank(a) - rank(b) })
		// With nothing to search and no intent to say otherwise, the values are gathered to be acted on.
		f.Transactional = f.Transactional || f.Name == "" && !f.searches
		forms[f.Name] = f
	}
	return forms
}

// rank puts the constraints first, so that nobody gives their name for something that is not to be had.
func rank(f field) int {
	if f.constraint {
		return 0
	}
	return 1
}

func (f *form) needsHandler() bool { return f.Transactional || !f.searches }

func (f *form) has(key ontology.Key) bool {
	return slices.ContainsFunc(f.fields, func(own field) bool { return own.key == key })
}

func (f *form) hasAll(keys []ontology.Key) bool {
	return !slices.ContainsFunc(keys, func(key ontology.Key) bool { return !f.has(key) })
}
