package mask

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// An Index finds the secrets of a mask in a time that does not depend on how many there are. It has two tries.
// One has the secrets as they were written. The other has only their letters and digits, and their parts.
type Index struct {
	next  map[edge]int32
	nodes []node
}

type edge struct {
	from int32
	r    rune
}

type node struct {
	ends bool // a secret
	gap  bool // spaces or punctuation may follow
}

const (
	exactRoot = iota
	looseRoot

	// maxGap is the most marks between two parts of a secret, as in "(555) - 0100".
	maxGap = 4
)

// Index returns nil for a mask that hides nothing.
func (m Mask) Index() *Index {
	if len(m) == 0 {
		return nil
	}
	x := &Index{next: map[edge]int32{}, nodes: make([]node, 2)}
	for _, secret := range m {
		for _, piece := range pieces(strings.TrimSpace(secret)) {
			x.addExact(piece)
			x.addLoose(piece)
		}
		for _, part := range parts(secret) {
			x.addLoose(part)
		}
	}
	return x
}

func (x *Index) grow(from int32, r rune) int32 {
	to, ok := x.next[edge{from, r}]
	if !ok {
		to = int32(len(x.nodes))
		x.next[edge{from, r}], x.nodes = to, append(x.nodes, node{})
	}
	return to
}

func (x *Index) addExact(secret string) {
	at := int32(exactRoot)
	for _, r := range secret {
		at = x.grow(at, fold(r))
	}
	x.nodes[at].ends = at != exactRoot
}

func (x *Index) addLoose(secret string) {
	at := int32(looseRoot)
	for _, r := range secret {
		switch {
		case isAccent(r):
		case isWordRune(r):
			at = x.grow(at, fold(r))
			x.nodes[at].gap = x.nodes[at].gap || unicode.IsDigit(r)
		case at != looseRoot:
			x.nodes[at].gap = true
		}
	}
	x.nodes[at].ends = at != looseRoot
}

// Text hides each secret and each of its parts, unless that is within a longer word or number. Letter case,
// accents, and the marks between words or digits may differ.
func (x *Index) Text(text string) string {
	if x == nil {
		return text
	}
	var out strings.Builder
	copied, previous := 0, ' '
	for at, r := range text {
		if at >= copied && !joins(previous, r) {
			if length := max(x.longest(exactRoot, text[at:]), x.longest(looseRoot, text[at:])); length > 0 {
				out.WriteString(text[copied:at])
				out.WriteString(stars)
				copied = at + length
			}
		}
		if !isAccent(r) {
			previous = r
		}
	}
	if copied == 0 {
		return text
	}
	return out.String() + text[copied:]
}

// longest returns the length of the longest secret of a trie that the text starts with.
func (x *Index) longest(root int32, text string) (length int) {
	at, gap, last := root, 0, ' '
	for i, r := range text {
		if at != root && root == looseRoot && isAccent(r) {
			continue
		}
		if gap == 0 && x.nodes[at].ends && !joins(last, r) {
			length = i
		}
		if to, ok := x.next[edge{at, fold(r)}]; ok {
			at, gap, last = to, 0, r
			continue
		}
		gap++
		if isWordRune(r) || !x.nodes[at].gap || gap > maxGap {
			return length
		}
	}
	if gap == 0 && x.nodes[at].ends {
		return len(text)
	}
	return length
}

// fold drops the case, the accents and the width of a character.
func fold(r rune) rune {
	if r >= utf8.RuneSelf && !unicode.Is(unicode.Hangul, r) {
		if base := norm.NFKD.PropertiesString(string(r)).Decomposition(); base != nil {
			r, _ = utf8.DecodeRune(base)
		}
	}
	return unicode.ToLower(unicode.ToUpper(r))
}

func isAccent(r rune) bool { return r >= utf8.RuneSelf && unicode.IsMark(r) }

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// joins says that two characters in a row belong to one word or number. Other scripts than Latin leave out spaces,
// or add endings to names, so in them a secret is hidden wherever it stands.
func joins(before, after rune) bool {
	return unicode.IsDigit(before) && unicode.IsDigit(after) ||
		unicode.Is(unicode.Latin, before) && unicode.Is(unicode.Latin, after)
}
