package values

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/internal/lang"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

// A grammar holds the phrases of some packs as a tree, in which phrases that start alike share a path.
type grammar struct {
	root       *node
	starts     []*node // the root's branches, by category
	vocabulary map[string]word
	categories map[string]category
	// stems are the words of which compound numerals are made, by their first byte, longest first.
	stems [256][]stem
	// correctable are the words that are found though misspelt, by their first byte.
	correctable [256][]string

	decimalComma bool
	order        dateOrder
}

// A word numbers a word of the vocabulary. It is 0 for any other.
type word int32

type node struct {
	words    map[word]*node
	branches []branch // the placeholders that can come next
	ends     []ending // what the phrases that end here make
}

type branch struct {
	category category
	next     *node
}

// An ending is a rule, with what the phrase's key says beyond the rule's name: the "3" of "month.3".
type ending struct {
	rule   *rule
	member string
	n      int // the member, if it is a number
}

type stem struct {
	text    string
	numeral bool // it can start a compound
}

type dateOrder uint8

const (
	eitherFirst dateOrder = iota
	dayFirst
	monthFirst
)

// These keys of a pack are no rule's.
const (
	markKey     = "number.mark"
	orderKey    = "date.order"
	affixKey    = "number.affix"
	classPrefix = "class."
)

func compile(packs []lang.Pack) *grammar {
	g := &grammar{root: &node{}, vocabulary: map[string]word{}, categories: placeholders()}
	table := ruleTable()
	for _, r := range rules() {
		for _, phrase := range r.common {
			g.add(phrase, ending{rule: &r})
		}
	}
	for _, pack := range packs {
		for _, key := range pack.Keys() {
			g.addKey(table, key, pack.List(key))
		}
	}
	if len(packs) > 0 {
		g.decimalComma = setting(packs[0], markKey) == ","
		g.order = map[string]dateOrder{"day": dayFirst, "month": monthFirst}[setting(packs[0], orderKey)]
	}
	g.starts = make([]*node, int(firstClass)+len(g.categories))
	for _, b := range g.root.branches {
		g.starts[b.category] = b.next
	}
	for _, stems := range g.stems {
		slices.SortStableFunc(stems, func(a, b stem) int { return len(b.text) - len(a.text) })
	}
	return g
}

// setting returns a key's last entry, so that a pack's extension overrules the pack.
func setting(pack lang.Pack, key string) string {
	if list := pack.List(key); len(list) > 0 {
		return list[len(list)-1]
	}
	return ""
}

// addKey adds the phrases under a key. Keys that are no rule's belong to other readers.
func (g *grammar) addKey(table map[string]*rule, key string, phrases []string) {
	if key == affixKey {
		g.addStems(phrases, false)
		return
	}
	end, ok := findRule(table, key)
	if name, isClass := strings.CutPrefix(key, classPrefix); isClass {
		end, ok = ending{rule: &rule{makes: g.category(name), build: plain}}, true
	}
	if !ok {
		return
	}
	if end.rule.stem {
		g.addStems(phrases, true)
	}
	if end.rule.correctsTypos() {
		g.addCorrectable(phrases)
	}
	for _, phrase := range phrases {
		g.add(phrase, end)
	}
}

// findRule looks for the key itself, and then for its family: "month.*" for "month.3".
func findRule(table map[string]*rule, key string) (ending, bool) {
	if r := table[key]; r != nil {
		return ending{rule: r}, true
	}
	cut := strings.LastIndexByte(key, '.') + 1
	r, member := table[key[:cut]+"*"], key[cut:]
	if r != nil {
		return ending{rule: r, member: member}, true
	}
	n, err := strconv.Atoi(member)
	r = table[key[:cut]+"N"]
	return ending{r, member, n}, r != nil && err == nil
}

func (g *grammar) addStems(phrases []string, numeral bool) {
	for _, phrase := range phrases {
		if text := words.Fold(phrase); text != "" && !strings.ContainsAny(text, " -") {
			g.stems[text[0]] = append(g.stems[text[0]], stem{text, numeral})
		}
	}
}

// category returns the category that a placeholder names. An unknown name is a class of words.
func (g *grammar) category(name string) category {
	if _, known := g.categories[name]; !known {
		g.categories[name] = firstClass + category(len(g.categories))
	}
	return g.categories[name]
}

func (g *grammar) add(phrase string, end ending) {
	at := g.root
	for phrase != "" {
		text, rest, found := strings.Cut(phrase, "{")
		for _, w := range phraseWords(text) {
			at = at.afterWord(g.word(w))
		}
		name, rest, _ := strings.Cut(rest, "}")
		if found {
			at = at.afterCategory(g.category(name))
		}
		phrase = rest
	}
	if at != g.root {
		at.finish(end)
	}
}

// phraseWords cuts a phrase's text as a message is cut. Only a hyphen that stands alone counts.
func phraseWords(text string) []string {
	var list []string
	for field := range strings.FieldsSeq(text) {
		if field == hyphen || isLowerASCII(field) {
			list = append(list, field)
			continue
		}
		for _, token := range words.Split(nil, field) {
			list = slices.AppendSeq(list, runs(token.Text))
		}
	}
	return list
}

func isLowerASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < 'a' || r > 'z' })
}

func (g *grammar) word(text string) word {
	if g.vocabulary[text] == 0 {
		g.vocabulary[text] = word(len(g.vocabulary) + 1)
	}
	return g.vocabulary[text]
}

func (n *node) afterWord(w word) *node {
	if n.words == nil {
		n.words = map[word]*node{}
	}
	if n.words[w] == nil {
		n.words[w] = &node{}
	}
	return n.words[w]
}

func (n *node) afterCategory(c category) *node {
	for _, b := range n.branches {
		if b.category == c {
			return b.next
		}
	}
	next := &node{}
	n.branches = append(n.branches, branch{c, next})
	return next
}

// finish ends a phrase at n. A word that several currencies share ends once, with all of their codes.
func (n *node) finish(end ending) {
	for i, old := range n.ends {
		if old.rule == end.rule && end.rule.makes == aCurrency {
			if !strings.Contains(old.member, end.member) {
				n.ends[i].member += " " + end.member
			}
			return
		}
	}
	if !slices.Contains(n.ends, end) {
		n.ends = append(n.ends, end)
	}
}
