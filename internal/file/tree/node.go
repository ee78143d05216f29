package tree

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

// A Node is a place in a file, perhaps an absent one. Reading it as the wrong kind records
// a fault and gives a zero value, so that one pass finds all that is wrong; Err has them.
type Node struct {
	*node
	path   string
	faults *faults
}

const maxFaults = 20

type faults struct {
	list    []error
	hidden  int
	json    bool // the file is JSON
	trusted bool // see Trust
}

// Err returns the faults recorded anywhere in the file.
func (n Node) Err() error {
	if n.faults.hidden > 0 {
		return errors.Join(errors.Join(n.faults.list...), fmt.Errorf("and %d more faults", n.faults.hidden))
	}
	return errors.Join(n.faults.list...)
}

// Faults counts the faults recorded anywhere in the file.
func (n Node) Faults() int { return len(n.faults.list) + n.faults.hidden }

// Fail records err, if there is one, as a fault at n.
func (n Node) Fail(err error) {
	switch {
	case err == nil:
	case len(n.faults.list) == maxFaults:
		n.faults.hidden++
	case n.path == "":
		n.faults.list = append(n.faults.list, fmt.Errorf("line %d: %w", n.line, err))
	default:
		n.faults.list = append(n.faults.list, fmt.Errorf("line %d: %s: %w", n.line, n.path, err))
	}
}

// Exists reports whether the file has a value here.
func (n Node) Exists() bool { return n.kind != null }

// IsList reports whether n is a list.
func (n Node) IsList() bool { return n.kind == list }

// IsMapping reports whether n is a mapping.
func (n Node) IsMapping() bool { return n.kind == mapping }

// Required records a fault if n is absent.
func (n Node) Required() Node {
	if !n.Exists() {
		n.Fail(errors.New("this field is missing"))
	}
	return n
}

func (n Node) is(k kind) bool {
	switch {
	case n.kind == k || n.kind == null:
	case n.unquoted && hasWideColon(n.text):
		n.Fail(fmt.Errorf("expected %s, found %.40q, which has a full-width colon", k, n.text))
	default:
		n.Fail(fmt.Errorf("expected %s, found %s", k, n.kind))
	}
	return n.kind == k
}

func (n Node) child(c *node, name string) Node {
	if n.path != "" {
		name = n.path + "." + name
	}
	return Node{c, name, n.faults}
}

// Field returns the named field, whatever its letter case, spaces, hyphens and underscores.
func (n Node) Field(name string) Node {
	if n.kind == mapping {
		key := words.Key(name)
		for _, item := range n.items {
			if words.Key(item.key) == key {
				return n.child(item, name)
			}
		}
	}
	return n.child(&node{line: n.line}, name)
}

// Only records a fault unless n is a mapping of known fields, each given at most once.
func (n Node) Only(known ...string) Node {
	if !n.is(mapping) {
		return n
	}
	seen := make([]bool, len(known))
	for _, item := range n.items {
		at, key := Node{item, n.path, n.faults}, words.Key(item.key)
		switch i := slices.IndexFunc(known, func(k string) bool { return words.Key(k) == key }); {
		case i < 0:
			at.Fail(suggest.Unknown("field", item.key, known))
		case seen[i]:
			at.Fail(fmt.Errorf("field %q is given twice", item.key))
		default:
			seen[i] = true
		}
	}
	return n
}

// Entries yields the entries of a mapping whose keys are data, in the file's order.
func (n Node) Entries() iter.Seq2[string, Node] {
	return func(yield func(string, Node) bool) {
		seen := map[string]bool{}
		for key, entry := range n.Pairs() {
			if seen[key] {
				entry.Fail(errors.New("this entry is given twice"))
			} else if !yield(key, entry) {
				return
			}
			seen[key] = true
		}
	}
}

// Pairs is Entries for a mapping in which a key may come again, as in files that were joined.
func (n Node) Pairs() iter.Seq2[string, Node] {
	return func(yield func(string, Node) bool) {
		if !n.is(mapping) {
			return
		}
		for _, item := range n.items {
			if key := strings.TrimSpace(item.key); !yield(key, n.child(item, key)) {
				return
			}
		}
	}
}

// Items returns the items of a list. Anything else stands for a list of one.
func (n Node) Items() []Node {
	if n.kind != list {
		if n.Exists() {
			return []Node{n}
		}
		return nil
	}
	items := make([]Node, len(n.items))
	for i, item := range n.items {
		items[i] = Node{item, n.path + "[" + strconv.Itoa(i) + "]", n.faults}
	}
	return items
}

// Text returns a scalar without the space around it, or "" if n is absent.
func (n Node) Text() string {
	if !n.is(scalar) {
		return ""
	}
	if n.cut != "" {
		n.Fail(fmt.Errorf(`%.40q ends before %.20q, since # starts a comment; put it all in "quotes", or a space after #`, n.text, n.cut))
		n.cut = "" // once is enough
	}
	return strings.TrimSpace(n.text)
}

// Texts returns a list of scalars, none of them empty.
func (n Node) Texts() []string {
	var texts []string
	for _, item := range n.Items() {
		if item.hidesItems(n.IsList()) {
			item.failJoined()
		} else if text := item.Text(); text != "" {
			texts = append(texts, text)
		} else if item.kind <= scalar {
			item.Fail(errors.New("this item is empty; put quotes round it if it is the text null or ~"))
		}
	}
	return texts
}

// Float returns a finite number, or 0 if n is absent.
func (n Node) Float() float64 {
	if !n.is(scalar) {
		return 0
	}
	f, err := strconv.ParseFloat(words.Fold(n.Text()), 64)
	if err != nil || math.IsNaN(f) || math.IsInf(f, 0) {
		n.Fail(fmt.Errorf("expected a number such as 0.25, found %.40q", n.text))
		return 0
	}
	return f
}

// Int returns a whole number, or 0 if n is absent.
func (n Node) Int() int {
	if !n.is(scalar) {
		return 0
	}
	i, err := strconv.Atoi(strings.TrimSuffix(words.Fold(n.Text()), ".0"))
	if err != nil {
		n.Fail(fmt.Errorf("expected a whole number, found %.40q", n.text))
		return 0
	}
	return i
}

// Bool returns true or false in any of YAML's spellings, or false if n is absent.
func (n Node) Bool() bool {
	if !n.is(scalar) {
		return false
	}
	switch words.Fold(n.Text()) {
	case "true", "yes", "on":
		return true
	case "false", "no", "off":
	default:
		n.Fail(fmt.Errorf("expected true or false, found %.40q", n.text))
	}
	return false
}

// OneOf returns which of known a scalar names, or the zero value if n is absent.
func OneOf[S ~string](n Node, what string, known ...S) S {
	if !n.is(scalar) {
		return ""
	}
	for _, k := range known {
		if words.Key(string(k)) == words.Key(n.text) {
			return k
		}
	}
	n.Fail(suggest.Unknown(what, n.Text(), known))
	return ""
}

// Line returns the line on which n starts.
func (n Node) Line() int { return n.line }

// FromJSON reports whether the file is JSON, and not YAML.
func (n Node) FromJSON() bool { return n.faults.json }

// Block returns the mark of a YAML text that starts on the next line: '|' keeps its lines
// and '>' joins them. For any other node it is 0.
func (n Node) Block() byte { return n.block }
