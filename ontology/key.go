package ontology

import (
	"cmp"
	"strings"
)

// A Key names a slot among several domains. As text it is "domain/slot", or the slot
// alone if there is no domain.
type Key struct{ Domain, Slot string }

// ParseKey is the inverse of [Key.String].
func ParseKey(text string) Key {
	if domain, slot, ok := strings.Cut(text, "/"); ok {
		return Key{domain, slot}
	}
	return Key{Slot: text}
}

func (k Key) String() string {
	if k.Domain == "" && !strings.Contains(k.Slot, "/") {
		return k.Slot
	}
	return k.Domain + "/" + k.Slot
}

// Compare orders keys by domain, then by slot.
func (k Key) Compare(other Key) int {
	return cmp.Or(strings.Compare(k.Domain, other.Domain), strings.Compare(k.Slot, other.Slot))
}

// MarshalText implements [encoding.TextMarshaler].
func (k Key) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (k *Key) UnmarshalText(text []byte) error {
	*k = ParseKey(string(text))
	return nil
}
