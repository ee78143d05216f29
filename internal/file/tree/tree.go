// Package tree reads the YAML and JSON files that people write. Every scalar stays the
// text that was written, so no, 007 and 12:30 mean what the field needs, and every
// node knows its line and path for error messages.
package tree

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"go.yaml.in/yaml/v4"

	"github.com/dialogkit/dialogkit/internal/file/textio"
)

type kind uint8

const (
	null kind = iota
	scalar
	list
	mapping
)

func (k kind) String() string {
	return [...]string{"nothing", "a single value", "a list", "a mapping"}[k]
}

type node struct {
	kind  kind
	line  int
	text  string
	key   string // in a mapping
	items []*node
	// literal says that a scalar was written as a number or a truth value.
	literal bool
	// unquoted says that a scalar is YAML's plain text.
	unquoted bool
	// joined says that YAML made one text of a scalar's lines, and not because they were too long for one.
	joined bool
	// cut is the comment that follows a scalar, if it reads like the rest of the text.
	cut string
	// block is '|' or '>' for a scalar that starts on the line after that mark.
	block byte
}

// Read parses a whole file, YAML or JSON.
func Read(r io.Reader, maxBytes, maxDepth int) (Node, error) {
	data, err := textio.ReadAll(r, maxBytes)
	if err != nil {
		return Node{}, err
	}
	return Parse(data, maxBytes, maxDepth)
}

// Parse is Read for text that has been decoded, and held to maxBytes.
func Parse(data []byte, maxBytes, maxDepth int) (Node, error) {
	err := textio.CheckUTF8(data, 1)
	if err == nil {
		err = checkCrowding(data, maxBytes)
	}
	if err != nil {
		return Node{}, err
	}
	root, isJSON, err := parse(data, maxDepth)
	if err != nil {
		return Node{}, err
	}
	if root.kind == null {
		return Node{}, errors.New("the file is empty")
	}
	return Node{node: root, faults: &faults{json: isJSON}}, nil
}

func parse(data []byte, maxDepth int) (root *node, isJSON bool, err error) {
	start := bytes.TrimSpace(data)
	if len(start) == 0 || start[0] != '{' && start[0] != '[' {
		root, err = parseYAML(data, maxDepth)
		return root, false, err
	}
	// YAML parsers refuse some JSON, such as surrogate pairs, so JSON goes first.
	var raw json.RawMessage
	jsonErr := textio.DecodeJSON(textio.Record{Data: data, Line: 1}, maxDepth, &raw)
	if jsonErr == nil {
		p := jsonParser{dec: json.NewDecoder(bytes.NewReader(data)), data: data, line: 1}
		p.dec.UseNumber()
		root, err = p.value()
		return root, true, err
	}
	if root, err := parseYAML(data, maxDepth); err == nil {
		return root, false, nil
	} else if errors.Is(err, errComma) {
		return nil, false, err
	}
	return nil, false, jsonErr
}

type jsonParser struct {
	dec           *json.Decoder
	data          []byte
	line, counted int
}

func (p *jsonParser) value() (*node, error) {
	token, err := p.dec.Token()
	if err != nil {
		return nil, err
	}
	offset := int(p.dec.InputOffset())
	p.line, p.counted = textio.LineAt(p.data[p.counted:], offset-p.counted, p.line), offset
	n := &node{line: p.line}
	switch token {
	case nil:
		return n, nil
	case json.Delim('['):
		n.kind = list
	case json.Delim('{'):
		n.kind = mapping
	default:
		_, quoted := token.(string)
		n.kind, n.text, n.literal = scalar, fmt.Sprint(token), !quoted
		return n, nil
	}
	for p.dec.More() {
		key := &node{}
		if n.kind == mapping {
			if key, err = p.value(); err != nil {
				return nil, err
			}
		}
		item, err := p.value()
		if err != nil {
			return nil, err
		}
		item.key = key.text
		n.items = append(n.items, item)
	}
	_, err = p.dec.Token()
	return n, err
}

func parseYAML(data []byte, maxDepth int) (*node, error) {
	dec := yaml.NewDecoder(bytes.NewReader(data))
	c := converter{copies: copiesAllowed(data), maxDepth: maxDepth, source: source{rest: data}}
	root := &node{}
	for {
		var document yaml.Node
		if err := dec.Decode(&document); errors.Is(err, io.EOF) {
			return root, nil
		} else if err != nil {
			return nil, explainYAML(err, data)
		}
		if len(document.Content) == 0 {
			continue
		}
		next, err := c.convert(document.Content[0], 1, false)
		switch {
		case err != nil:
			return nil, err
		case next.kind == null:
		case root.kind != null:
			return nil, fmt.Errorf("line %d: a second YAML document starts; expected one", next.line)
		default:
			root = next
		}
	}
}

type converter struct {
	copies, maxDepth int
	source           source
}

func (c *converter) convert(from *yaml.Node, depth int, copied bool) (*node, error) {
	if from.Kind == yaml.AliasNode {
		from, copied = from.Alias, true
	}
	if copied {
		c.copies -= 1 + len(from.Value)/bytesPerCopy
	}
	if c.copies < 0 {
		return nil, fmt.Errorf("line %d: aliases expand the file to far more than its size", from.Line)
	}
	n := &node{line: from.Line}
	if from.Kind == yaml.ScalarNode {
		if n.text = from.Value; from.ShortTag() != "!!null" {
			n.kind, n.literal, n.unquoted = scalar, from.ShortTag() != "!!str", from.Style == 0
			c.source.inspect(n, from)
		}
		return n, nil
	}
	if depth > c.maxDepth {
		return nil, textio.TooDeep(from.Line, c.maxDepth)
	}
	for at, child := range from.Content {
		if err := c.source.checkComma(from, at); err != nil && !copied {
			return nil, err
		}
		item, err := c.convert(child, depth+1, copied)
		if err != nil {
			return nil, err
		}
		n.items = append(n.items, item)
	}
	if n.kind = list; from.Kind == yaml.MappingNode {
		return n, n.pairUp()
	}
	return n, nil
}

// pairUp turns alternating keys and values into a mapping, applying merge keys (<<).
func (n *node) pairUp() error {
	var own, merged []*node
	taken := map[string]bool{}
	for i := 0; i+1 < len(n.items); i += 2 {
		key, value := n.items[i], n.items[i+1]
		switch {
		case key.kind > scalar:
			return fmt.Errorf("line %d: expected a name, found %s; put quotes round text that starts with { or [", key.line, key.kind)
		case key.text == "<<" && value.kind == mapping:
			merged = append(merged, value.items...)
		case key.text == "<<" && value.kind == list:
			for _, source := range value.items {
				merged = append(merged, source.items...)
			}
		default:
			value.key, value.line, taken[key.text] = key.text, key.line, true
			own = append(own, value)
		}
	}
	for _, item := range merged {
		if !taken[item.key] {
			own, taken[item.key] = append(own, item), true
		}
	}
	n.kind, n.items = mapping, own
	return nil
}
