package tokenizer

import (
	"encoding/binary"
	"errors"
	"strings"
)

// A charMap is SentencePiece's compiled table of normalisations: a double-array trie, whose leaves
// point to strings that end with a zero byte.
type charMap struct {
	nodes   []uint32
	strings string
}

// readCharMap takes the trie's size in bytes, the trie, and the strings.
func readCharMap(data []byte) (*charMap, error) {
	if len(data) < 4 || uint64(binary.LittleEndian.Uint32(data)) > uint64(len(data)-4) {
		return nil, errors.New("the normalizer's precompiled_charsmap is cut short")
	}
	size, data := binary.LittleEndian.Uint32(data), data[4:]
	m := &charMap{make([]uint32, size/4), string(data[size:])}
	for i := range m.nodes {
		m.nodes[i] = binary.LittleEndian.Uint32(data[4*i:])
	}
	return m, nil
}

// lookUp returns the replacement of the shortest prefix of text that has one. The reference puts that
// in the place of all of text.
func (m *charMap) lookUp(text string) (string, bool) {
	const isValue, hasLeaf, isFar = 1 << 31, 1 << 8, 1 << 9
	children := func(node uint32) uint32 { return node >> 10 << (node & isFar >> 6) }
	at := children(m.node(0))
	for i := range len(text) {
		at ^= uint32(text[i])
		node := m.node(at)
		if text[i] == 0 || node&(isValue|0xff) != uint32(text[i]) {
			break
		}
		at ^= children(node)
		if node&hasLeaf != 0 {
			start := min(int(m.node(at)&^isValue), len(m.strings))
			replacement, _, _ := strings.Cut(m.strings[start:], "\x00")
			return replacement, true
		}
	}
	return "", false
}

// node returns one that matches nothing for a place outside the trie.
func (m *charMap) node(at uint32) uint32 {
	if uint64(at) >= uint64(len(m.nodes)) {
		return 0
	}
	return m.nodes[at]
}
