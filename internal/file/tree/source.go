package tree

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
)

// A source is the text of a YAML file. Some slips of typing are valid YAML, and show only there.
type source struct {
	rest    []byte // from the line after the current one
	number  int
	current []rune
}

// from returns up to most characters of a node's first line, from where the node starts. It only
// moves forward, and gives nothing for an earlier line, which an alias may bring back.
func (s *source) from(n *yaml.Node, most int) string {
	for s.number < n.Line && len(s.rest) > 0 {
		var line []byte
		line, s.rest, _ = bytes.Cut(s.rest, []byte("\n"))
		if s.number++; s.number == n.Line {
			s.current = bytes.Runes(bytes.TrimRight(line, " \t\r"))
		}
	}
	start := n.Column - 1
	if s.number != n.Line || start < 0 || start >= len(s.current) {
		return ""
	}
	return string(s.current[start:min(start+most, len(s.current))])
}

const (
	// Editors and programs wrap a text only when its line is at least this long.
	wrapColumn = 60
	// So much of what follows a scalar is looked at.
	lookAhead = 20
)

// inspect notes how a scalar was written.
func (s *source) inspect(n *node, from *yaml.Node) {
	switch {
	case from.Style&yaml.LiteralStyle != 0:
		n.block = '|'
	case from.Style&yaml.FoldedStyle != 0:
		n.block = '>'
	case n.unquoted:
		text := s.from(from, len(n.text)+lookAhead)
		rest, whole := strings.CutPrefix(text, n.text)
		if whole && !n.literal && isCutAtNumberSign(n.text, rest) {
			n.cut = rest[1:]
		}
		if next, goesOn := strings.CutPrefix(n.text, text); text != "" && !whole && goesOn {
			n.joined = len(s.current) < wrapColumn || strings.HasPrefix(next, " - ")
		}
	}
}

// isCutAtNumberSign is true of Unit #4, and not of 08:00 #09:00, where an old value is kept as a comment.
func isCutAtNumberSign(text, rest string) bool {
	number, marked := strings.CutPrefix(rest, " #")
	return marked && strings.IndexAny(number, digits) == 0 && strings.TrimRight(text, digits) == text
}

const digits = "0123456789"

var errComma = errors.New(`within brackets, a text with a comma needs "quotes"`)

// checkComma refuses the comma before an item in brackets, if it was meant as part of a text.
func (s *source) checkComma(n *yaml.Node, at int) error {
	if n.Style&yaml.FlowStyle == 0 || at == 0 {
		return nil
	}
	before, item := n.Content[at-1], n.Content[at]
	if !isUnquoted(item) {
		return nil
	}
	parted := n.Kind == yaml.SequenceNode && partsThousands(n.Content, at)
	if n.Kind == yaml.MappingNode && at%2 == 0 && isEmpty(n.Content[at+1]) {
		text := s.from(item, len(item.Value)+lookAhead)
		rest, _ := strings.CutPrefix(text, item.Value)
		parted = text != "" && !strings.HasPrefix(strings.TrimSpace(rest), ":")
	}
	if parted {
		return fmt.Errorf("line %d: the comma parts %.40q from %.40q; %w", item.Line, item.Value, before.Value, errComma)
	}
	return nil
}

func isUnquoted(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Style == 0 }

func isEmpty(n *yaml.Node) bool { return isUnquoted(n) && n.Value == "" }

var thousands = regexp.MustCompile(`^\D?[1-9]\d{0,2},\d{3}(\D|$)`)

// partsThousands is true of the items 1 and 000 in [1,000], and of 1 and 500 in [900, 1,500].
func partsThousands(items []*yaml.Node, at int) bool {
	touches := func(i int) bool {
		return items[i].Line == items[i-1].Line && items[i].Column == items[i-1].Column+len([]rune(items[i-1].Value))+len(",")
	}
	if !touches(at) || !thousands.MatchString(items[at-1].Value+","+items[at].Value) {
		return false
	}
	spacedBeside := at > 1 && !touches(at-1) || at+1 < len(items) && !touches(at+1)
	return items[at].Value[0] == '0' || spacedBeside && len(items[at-1].Value) < 3
}
