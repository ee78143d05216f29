package ontology

import (
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/dialogkit/dialogkit/internal/file/tree"
)

// readConvLab reads an ontology in ConvLab-3's unified format. Every slot can be asked for, and those
// of its empty state are constraints too. A domain without slots, such as general, is left out.
func readConvLab(root tree.Node) (domains Domains) {
	for domain, n := range root.Field("domains").Entries() {
		b := NewBuilder(norm.NFC.String(domain))
		b.SetDescription(n.Field("description").Text())
		for name, item := range n.Field("slots").Entries() {
			info := SlotInfo{Kind: KindEnum, Description: item.Field("description").Text(), Role: Requestable}
			if root.Field("state").Field(domain).Field(name).Exists() {
				info.Role |= Constraint
			}
			values := slices.DeleteFunc(distinct(mapped(item.Field("possible_values").Items(), composed)), func(item string) bool {
				return item == "" || item == dontCareText
			})
			if !item.Field("is_categorical").Bool() || len(values) == 0 {
				info.Kind, info.Examples, values = KindText, values, nil
			}
			addRead(b, item, norm.NFC.String(name), info, values)
		}
		if len(b.slots) > 0 {
			domains = append(domains, b.snapshot())
		}
	}
	return domains
}
