package ontology

import (
	"golang.org/x/text/unicode/norm"

	"github.com/dialogkit/dialogkit/internal/file/tree"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

func readWOZ(root tree.Node) Domain {
	b := NewBuilder("woz") // the file names no domain, and package corpus gives its dialogs this one
	requestable := readItems(root.Field("requestable"), KindText)
	roles := map[string]Role{}
	for _, name := range requestable {
		roles[name] = Requestable
	}
	for name, values := range root.Field("informable").Entries() {
		// The pseudo-slot repeats the requestable names.
		if name = norm.NFC.String(name); words.Key(name) != "request" {
			addRead(b, values, name, SlotInfo{Kind: KindEnum, Role: roles[name] | Constraint}, readItems(values, KindEnum))
			delete(roles, name)
		}
	}
	for _, name := range requestable {
		if roles[name] != 0 {
			addRead(b, root.Field("requestable"), name, SlotInfo{Kind: KindText, Role: Requestable}, nil)
			delete(roles, name)
		}
	}
	return b.snapshot()
}
