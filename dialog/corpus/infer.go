package corpus

import (
	"errors"
	"iter"
	"maps"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// InferDomains makes domains for a corpus that has no ontology, from its labelled states. Every slot
// is open text. One that a state gives a value is a constraint, and one that is requested requestable.
func InferDomains(dialogs iter.Seq2[dialog.Dialog, error]) (ontology.Domains, error) {
	slots, intents := map[ontology.Key]ontology.SlotInfo{}, map[string][]string{}
	note := func(key ontology.Key, role ontology.Role, multi bool) {
		if !(dialog.Arg{Key: key}).IsBuiltIn() {
			slots[key] = ontology.SlotInfo{Kind: ontology.KindText, Role: slots[key].Role | role, Multi: slots[key].Multi || multi}
			intents[key.Domain] = slices.Clip(intents[key.Domain])
		}
	}
	for d, err := range dialogs {
		if err != nil {
			return nil, err
		}
		for _, t := range d.Turns {
			if t.Labels.State == nil {
				continue
			}
			for key, v := range t.Labels.State.Values {
				note(key, ontology.Constraint, len(v.Items()) > 1)
			}
			for _, key := range t.Labels.State.Requested {
				note(key, ontology.Requestable, false)
			}
			for domain, intent := range t.Labels.State.Intents {
				if !slices.Contains(intents[domain], intent) {
					intents[domain] = append(intents[domain], intent)
				}
			}
		}
	}
	if len(intents) == 0 {
		return nil, errors.New("the corpus has no labelled state")
	}
	return buildInferred(slots, intents)
}

func buildInferred(slots map[ontology.Key]ontology.SlotInfo, intents map[string][]string) (domains ontology.Domains, err error) {
	keys := slices.SortedFunc(maps.Keys(slots), ontology.Key.Compare)
	for _, name := range slices.Sorted(maps.Keys(intents)) {
		b := ontology.NewBuilder(name)
		for _, key := range keys {
			if key.Domain == name {
				b.Declare(key.Slot, slots[key])
			}
		}
		for _, intent := range intents[name] {
			b.AddIntent(ontology.Intent{Name: intent})
		}
		d, err := b.Build()
		if err != nil {
			return nil, err
		}
		domains = append(domains, d)
	}
	return domains, nil
}
