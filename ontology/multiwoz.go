package ontology

import (
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/file/tree"
)

// isMultiWOZ recognises a mapping from domain-slot to a list of values.
func isMultiWOZ(root tree.Node) (is bool) {
	for key, values := range root.Entries() {
		if is = strings.Contains(key, "-") && values.IsList(); !is {
			break
		}
	}
	return is
}

// readMultiWOZ names slots as the corpus's states do. Don't-care, and alternatives such as 4|5,
// are no values of their own.
func readMultiWOZ(root tree.Node) Domains {
	var builders []*Builder
	for key, list := range root.Entries() {
		domain, name, _ := strings.Cut(key, "-")
		for _, prefix := range []string{"book ", "book-", "semi-", "预订"} {
			name = strings.TrimPrefix(name, prefix)
		}
		at := slices.IndexFunc(builders, func(b *Builder) bool { return b.name == domain })
		if at < 0 {
			at, builders = len(builders), append(builders, NewBuilder(domain))
		}
		values := slices.DeleteFunc(distinct(mapped(list.Items(), composed)), func(item string) bool {
			return strings.ContainsAny(item, "|<>或") || slices.Contains([]string{"", "none", "dontcare", "do n't care", "不在意"}, item)
		})
		info := SlotInfo{Kind: KindEnum}
		if len(values) == 0 {
			info.Kind, values = KindText, nil
		} else if clocks := slices.DeleteFunc(slices.Clone(values), isNoClock); 2*len(clocks) > len(values) {
			info.Kind, values = KindTime, nil
		}
		addRead(builders[at], list, name, info, values)
	}
	return mapped(builders, func(b *Builder) Domain { return b.snapshot() })
}

func isNoClock(item string) bool {
	_, err := ClockCodec().Parse(item)
	return err != nil
}
