package ontology

import (
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/dialogkit/dialogkit/internal/file/tree"
)

// readService reads a service of a Schema-Guided Dialogue schema. Every slot can be asked for,
// and those that an intent takes are constraints too.
func readService(n tree.Node) Domain {
	b := NewBuilder(composed(n.Field("service_name").Required()))
	b.SetDescription(n.Field("description").Text())
	var taken []string
	for _, item := range n.Field("intents").Items() {
		intent := Intent{Name: composed(item.Field("name").Required()), Description: item.Field("description").Text(), Required: readItems(item.Field("required_slots"), KindText)}
		for name := range item.Field("optional_slots").Entries() {
			intent.Optional = append(intent.Optional, norm.NFC.String(name))
		}
		intent.Defaults, intent.Transactional = readDefaults(item.Field("optional_slots"), &built{}), item.Field("is_transactional").Bool()
		b.AddIntent(intent)
		taken = slices.Concat(taken, intent.Required, intent.Optional)
	}
	for _, item := range n.Field("slots").Items() {
		name, values := composed(item.Field("name").Required()), distinct(readItems(item.Field("possible_values"), KindText))
		info := SlotInfo{Kind: KindEnum, Description: item.Field("description").Text(), Role: Requestable}
		if slices.Contains(taken, name) {
			info.Role |= Constraint
		}
		if !item.Field("is_categorical").Bool() || values == nil {
			info.Kind, info.Examples, values = KindText, values, nil
		}
		addRead(b, item, name, info, values)
	}
	return b.snapshot()
}

// distinct drops repeats and keeps the order.
func distinct(items []string) []string {
	seen := make(map[string]bool, len(items))
	return slices.DeleteFunc(items, func(item string) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}
