package lexicon

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/internal/ml/sieve"
	"github.com/dialogkit/dialogkit/internal/text/fuzzy"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

const (
	shortestSpelt = 4  // a shorter word is one typo away from too many others
	longestSpelt  = 48 // bytes
	headLength    = 6
)

// A vocabulary finds the known words that a token may stand for. It indexes each word under
// its head, and under the head less any one letter: two heads within one edit then share a key.
// Words whose heads are too common for that are indexed whole, in the same way.
type vocabulary struct {
	ids     map[string]int32
	letters [][]rune // by word; nil unless it is indexed
	buckets buckets
	// Nearly all lookups fail. The sieve has the outline of each word, and each bucket's key.
	known sieve.Sieve
}

// A reading is a known word that some tokens may stand for.
type reading struct {
	word    int32
	tokens  uint8
	quality Quality
}

func newVocabulary() vocabulary {
	return vocabulary{ids: map[string]int32{}, known: sieve.New(4096)}
}

// outline hashes the length and the ends of the word that front and back make up.
func outline(front, back string) uint64 {
	last := cmp.Or(back, front)
	h := uint64(len(front)+len(back))<<24 | uint64(front[0])<<16 | uint64(front[min(1, len(front)-1)])<<8 | uint64(last[len(last)-1])
	return h * 0x9E3779B97F4A7C15
}

// id looks up a word, given whole or in two parts of more than a letter each.
func (v *vocabulary) id(front, back string) (id int32, ok bool) {
	switch {
	case !v.known.Admits(outline(front, back)):
	case back == "":
		id, ok = v.ids[front]
	default:
		id, ok = v.ids[front+back]
	}
	return id, ok
}

// isSpelt is false where a changed character makes another value: in a number or a code.
func isSpelt(t words.Token) bool {
	return t.Class == words.Word && len(t.Text) <= longestSpelt && utf8.RuneCountInString(t.Text) >= shortestSpelt &&
		!strings.ContainsFunc(t.Text, func(r rune) bool { return '0' <= r && r <= '9' })
}

func (v *vocabulary) intern(word string, index bool) int32 {
	id, ok := v.ids[word]
	if !ok {
		id, v.letters = int32(len(v.letters)), append(v.letters, nil)
		v.ids[word] = id
		v.known.Add(outline(word, ""))
	}
	if index && v.letters[id] == nil {
		letters := []rune(word)
		v.letters[id] = letters
		if !v.index(head(letters), id) && len(letters) > headLength {
			v.index(letters, id)
		}
	}
	return id
}

func (v *vocabulary) index(letters []rune, id int32) (fits bool) {
	fits = true
	for skip := -1; skip < len(letters); skip++ {
		key := hashWithout(letters, skip)
		v.known.Add(key)
		fits = v.buckets.add(key, id) && fits
	}
	return fits
}

func head(letters []rune) []rune { return letters[:min(len(letters), headLength)] }

func hashWithout(letters []rune, skip int) uint64 {
	h := uint64(14695981039346656037)
	for i, r := range letters {
		if i != skip {
			h = (h ^ uint64(r)) * 1099511628211
		}
	}
	return h * 0x9E3779B97F4A7C15
}

// read appends the readings that start at the first of tokens.
func (v *vocabulary) read(dst []reading, tokens []words.Token, tolerant bool) []reading {
	t, from := tokens[0], len(dst)
	if id, ok := v.id(t.Text, ""); ok {
		dst = append(dst, reading{id, 1, Exact})
	}
	if len(tokens) > 1 && t.Class == words.Word && tokens[1].Class == words.Word && min(len(t.Text), len(tokens[1].Text)) > 2 {
		if id, ok := v.id(t.Text, tokens[1].Text); ok {
			dst = append(dst, reading{id, 2, Exact})
		}
	}
	if !tolerant || isCommon(t.Text) || !isSpelt(t) {
		return dst
	}
	if stem, isPlural := shortStem(t.Text); isPlural && len(dst) == from {
		if id, ok := v.id(stem, ""); ok {
			dst = append(dst, reading{id, 1, Inflected})
		}
	}
	return v.readLoosely(dst, from, t)
}

// shortStem returns the "tea" of "teas" and the "box" of "boxes", which are too short to be found by resemblance.
func shortStem(word string) (stem string, isPlural bool) {
	stem, ending := word[:shortestSpelt-1], word[shortestSpelt-1:]
	if strings.ContainsAny(stem[len(stem)-1:], "sxz") {
		return stem, ending == "es"
	}
	return stem, ending == "s"
}

// readLoosely appends the words that t resembles, but for those in dst[from:].
func (v *vocabulary) readLoosely(dst []reading, from int, t words.Token) []reading {
	var buffer [longestSpelt]rune
	letters := buffer[:0]
	for _, r := range t.Text {
		letters = append(letters, r)
	}
	consider := func(id int32, fallback Quality, found bool) {
		if v.letters[id] == nil || slices.ContainsFunc(dst[from:], func(r reading) bool { return r.word == id }) {
			return
		}
		if quality, ok := compare(letters, v.letters[id]); ok && (quality < fallback || !found) {
			dst = append(dst, reading{id, 1, quality})
		} else if found {
			dst = append(dst, reading{id, 1, fallback})
		}
	}
	for cut := shortestSpelt; cut < len(t.Text); cut++ {
		if id, ok := v.id(t.Text[:cut], ""); ok {
			consider(id, Inside, true)
		}
		// Many short words end in another word by chance: least, beast.
		if id, ok := v.id(t.Text[len(t.Text)-cut:], ""); ok && len(t.Text)-cut > 2 {
			consider(id, Inside, true)
		}
	}
	lookUp := func(key []rune) (full bool) {
		for skip := -1; skip < len(key); skip++ {
			hash := hashWithout(key, skip)
			if !v.known.Admits(hash) {
				continue
			}
			bucket := v.buckets.get(hash)
			full = full || len(bucket) == maxBucket
			for _, id := range bucket {
				consider(id, Faint, false)
			}
		}
		return full
	}
	if lookUp(head(letters)) && len(letters) >= headLength {
		lookUp(letters)
	}
	return dst
}

// compare grades a word of the text against a different, known one.
func compare(text, known []rune) (Quality, bool) {
	shared, shorter := fuzzy.CommonPrefix(text, known), min(len(text), len(known))
	lost, added := len(known)-shared, len(text)-shared
	if lost == 0 && added <= 3 || lost == 1 && added <= 3 && shared >= 4 || lost == 2 && added <= 3 && shared >= 6 {
		return Inflected, true
	}
	edits := fuzzy.Distance(text, known, 2)
	switch {
	case edits == 1 && len(known) >= 5 && shorter >= 5 && shared > 0, edits == 2 && shorter >= 8:
		return Near, true
	case len(known) >= 7 && len(text) > len(known) && len(text) <= len(known)+3 && fuzzy.Distance(text[:len(known)], known, 1) == 1:
		return Near, true // a typo and an ending
	case edits == 1, edits == 2 && shorter >= 6, shared >= 5:
		return Faint, true
	}
	return 0, false
}
