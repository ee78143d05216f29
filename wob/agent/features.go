package agent

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/dialogkit/dialogkit/internal/text/draw"
	"github.com/dialogkit/dialogkit/wob"
)

// An [ElementNet] knows each element by a bag of hashed features. A change to them changes the format of saved models.
// Features that hold a page's own words, of which there is no end, have rows apart, so that they do not blur the others.
const (
	commonRows, rareRows = 4096, 8192
	maxFields            = 16
	maxWord              = 12 // the bytes of a text that is known by itself
	nearness             = 4  // how many ancestors up a field's text is looked for
)

type bag []uint16

func (b *bag) add(parts ...string) { *b = append(*b, uint16(draw.Seed(0, parts...)%commonRows)) }

func (b *bag) addRare(parts ...string) {
	*b = append(*b, uint16(commonRows+draw.Seed(0, parts...)%rareRows))
}

// withoutRare is what half of the examples are cloned from. A page's own words would otherwise tell each
// demonstration from all others, and a model would learn those by heart.
func withoutRare(bags [][]uint16) [][]uint16 {
	common := slices.Clone(bags)
	for i, b := range bags {
		common[i] = slices.DeleteFunc(slices.Clone(b), func(row uint16) bool { return row >= commonRows })
	}
	return common
}

// A node is an element that can be clicked, with what lies in and before it.
type node struct {
	wob.Element
	parent  int    // an index, or -1
	label   string // the last text before it
	ordinal int    // among the elements of its tag and first class, from 1
	holds   uint16 // a bit for each field whose value is a text within it
	ticked  bool   // it is a ticked box, or the label around one
}

// nodesOf leaves out the lines of text, and gives their words to their parents.
func nodesOf(o wob.Observation) (nodes []node) {
	index, counts, label := map[int]int{}, map[string]int{}, ""
	for _, e := range o.Elements {
		parent := index[e.Parent] - 1
		if e.Ref > 0 {
			class, _, _ := strings.Cut(e.Classes, " ")
			counts[e.Tag+class]++
			nodes = append(nodes, node{Element: e, parent: parent, label: label, ordinal: counts[e.Tag+class], ticked: e.Value == "True"})
			index[e.Ref] = len(nodes)
		} else if parent >= 0 {
			nodes[parent].Text = strings.TrimSpace(nodes[parent].Text + " " + e.Text)
		}
		label = cmp.Or(e.Text, label)
	}
	for i := range slices.Backward(nodes) {
		n := &nodes[i]
		for k, f := range o.Fields[:min(len(o.Fields), maxFields)] {
			if f.Value != "" && strings.EqualFold(n.Text, f.Value) {
				n.holds |= 1 << k
			}
		}
		if n.parent >= 0 {
			above := &nodes[n.parent]
			above.holds, above.ticked = above.holds|n.holds, above.ticked || n.ticked && above.Tag == "label"
		}
	}
	return nodes
}

// bagsOf has at least one bag, so that an empty page has a pointer's distribution too.
func bagsOf(o wob.Observation) [][]uint16 {
	nodes, instruction := nodesOf(o), wordsOf(o.Utterance)
	bags := make([][]uint16, max(len(nodes), 1))
	for i, n := range nodes {
		b := make(bag, 0, 32)
		facts := slices.Concat(n.looks(nodes), n.mentions(o.Utterance, instruction))
		for k, f := range o.Fields[:min(len(o.Fields), maxFields)] {
			facts = append(facts, n.matches(nodes, k, f)...)
			n.cross(&b, f)
		}
		state := strconv.FormatBool(n.ticked) + strconv.FormatBool(n.Value != "")
		for _, fact := range facts {
			b.add(fact)
			b.add(fact, n.Tag, state)
			if n.Focused { // what to type depends on this element alone
				b.add(fact, "focused", state)
			}
			if n.Tampered { // the model's only memory of what it has tried
				b.add(fact, "clicked")
			}
		}
		b.addRare("id", n.ID, state)
		b.addRare("text", short(n.Text))
		bags[i] = b
	}
	return bags
}

func short(text string) string {
	if len(text) > maxWord {
		return "…"
	}
	return strings.ToLower(text)
}

func withoutDigits(name string) string { return strings.TrimRightFunc(name, unicode.IsDigit) }

// looks are the facts of an element that no instruction changes.
func (n node) looks(nodes []node) []string {
	facts := []string{"tag " + n.Tag, "id " + withoutDigits(n.ID), "leaf " + strconv.FormatBool(n.Leaf) + strconv.FormatBool(n.Text != "")}
	for class := range strings.FieldsSeq(n.Classes) {
		// The mouse's own marks are in people's demonstrations, and never follow a scripted click.
		if !strings.Contains(class, "hover") {
			facts = append(facts, "class "+withoutDigits(class))
		}
	}
	if n.parent >= 0 {
		above := nodes[n.parent]
		class, _, _ := strings.Cut(above.Classes, " ")
		facts = append(facts, "in "+above.Tag+" "+withoutDigits(above.ID)+" "+withoutDigits(class))
	}
	return facts
}

// mentions say what of an element the instruction names.
func (n node) mentions(utterance string, instruction []string) (facts []string) {
	if has, _ := overlap(n.Text, instruction); has > 0 {
		facts = append(facts, fmt.Sprint("text named ", has > 0.99))
	}
	if has, _ := overlap(n.Classes, instruction); has > 0 {
		facts = append(facts, "class named")
	}
	if len(n.ID) > 2 && strings.Contains(utterance, n.ID) {
		facts = append(facts, "id named")
	}
	return facts
}

// matches say how an element relates to a field. The fields of a list, "target 0" and "target 1", count as one.
func (n node) matches(nodes []node, k int, f wob.Field) (facts []string) {
	if f.Value == "" {
		return nil
	}
	key, value, text := withoutDigits(f.Key), strings.ToLower(f.Value), strings.ToLower(n.Text)
	for _, relation := range []struct {
		name  string
		holds bool
	}{
		{"is", n.Text == f.Value}, {"is, in any case", text == value}, {"has", strings.Contains(text, value)},
		{"starts with", strings.HasPrefix(text, value)}, {"ends with", strings.HasSuffix(text, value)},
		{"value is", n.Value == f.Value}, {"value has", strings.Contains(strings.ToLower(n.Value), value)},
		{"markup has", strings.Contains(strings.ToLower(n.Tag+" "+n.ID+" "+n.Classes), value)},
		{"label has the key", strings.Contains(strings.ToLower(n.label), key)}, {"ordinal is", strconv.Itoa(n.ordinal) == value},
		{"value is below", isBelow(n.Value, f.Value)}, {"value is above", isBelow(f.Value, n.Value)},
	} {
		if relation.holds {
			facts = append(facts, relation.name+" "+key)
		}
	}
	for up := range nearness + 1 {
		if n.holds>>k&1 != 0 {
			return append(facts, fmt.Sprint("near ", up, key))
		}
		if n.parent < 0 {
			break
		}
		n = nodes[n.parent]
	}
	return facts
}

func isNumber(text string) bool {
	digits := strings.TrimPrefix(text, "-")
	return digits != "" && withoutDigits(digits) == ""
}

// isBelow reports whether both texts are whole numbers, and the first is the smaller.
func isBelow(a, b string) bool {
	if !isNumber(a) || !isNumber(b) {
		return false
	}
	x, _ := strconv.Atoi(a) // one that is too long comes out as the largest
	y, _ := strconv.Atoi(b)
	return x < y
}

// cross pairs a field that may be one of a few words, as a colour, a command or a month is, with what an element is like.
// From such pairs a model learns what no match of letters shows: that "red" is a colour, or that "11" is "November".
func (n node) cross(b *bag, f wob.Field) {
	if f.Value == "" || len(f.Value) > maxWord || strings.ToLower(f.Value) != f.Value {
		return
	}
	key := withoutDigits(f.Key)
	if n.Text != "" && len(n.Text) <= maxWord && !isNumber(n.Text) {
		b.addRare(key, f.Value, strings.ToLower(n.Text))
	}
	if inList := key != f.Key; inList || isNumber(f.Value) {
		return
	}
	const third = 86 // of a colour's range
	c := n.Background
	b.addRare(f.Value, n.Tag, withoutDigits(n.ID), n.Classes)
	b.addRare(f.Value, fmt.Sprint(c.R/third, c.G/third, c.B/third, c.A > 0, math.Round(math.Log2(n.Box.Height+1))))
}
