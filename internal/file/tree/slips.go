package tree

import (
	"bytes"
	"fmt"
	"strings"
)

// explainYAML adds the first slip of typing or pasting in data, since the parser's messages name none.
func explainYAML(err error, data []byte) error {
	number := 0
	for line := range bytes.Lines(data) {
		number++
		if slip := slipIn(string(line)); slip != "" {
			return fmt.Errorf("invalid YAML: %w; line %d %s", err, number, slip)
		}
	}
	return fmt.Errorf("invalid YAML: %w", err)
}

func slipIn(line string) string {
	text := strings.TrimSpace(line)
	indent, _, _ := strings.Cut(line, text)
	switch {
	case text == "" || text[0] == '#':
	case strings.HasPrefix(text, "```"):
		return "is a Markdown fence, which is no part of the file"
	case strings.HasPrefix(text, "//"):
		return "starts with //, which is no comment in YAML or JSON"
	case strings.Contains(indent, "\t"):
		return "is indented with a tab, where YAML needs spaces"
	case strings.ContainsAny(indent, "\u00A0\u3000") || strings.Contains(text, ":\u00A0") || strings.Contains(text, ":\u3000"):
		return "has a no-break or full-width space, where YAML needs a plain one"
	case hasWideColon(text):
		return "has a full-width colon, where YAML needs a plain one and a space"
	}
	return ""
}

// hasWideColon is true of text that starts like a field, but for its colon.
func hasWideColon(text string) bool {
	return strings.HasPrefix(strings.TrimLeft(text, "- _abcdefghijklmnopqrstuvwxyz"), "：")
}

// Terms is Texts for names and values, which unlike sentences seldom have commas or quotation
// marks. It refuses those that YAML took as text, and the writer probably meant as its syntax.
func (n Node) Terms() []string {
	items := n.Items()
	for _, item := range items {
		switch text := item.text; {
		case !item.unquoted:
		case len(items) == 1 && strings.ContainsAny(text, ",，、"):
			item.Fail(fmt.Errorf(`%.40q may be one item or several; write [a, b] with plain commas, or put it in "quotes"`, text))
		case strings.HasPrefix(text, "“") && strings.HasSuffix(text, "”"), strings.HasPrefix(text, "‘") && strings.HasSuffix(text, "’"):
			item.Fail(fmt.Errorf(`%.40q has curly quotes, which would be part of it; write plain "quotes" instead, or round them`, text))
		}
	}
	return n.Texts()
}
