package tree

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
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

// Trust says that a program wrote the file, so that [Node.Slip] records nothing.
func (n Node) Trust() { n.faults.trusted = true }

// Slip is Fail for what a person would only type by mistake, though a program may mean it.
func (n Node) Slip(err error) {
	if !n.faults.trusted {
		n.Fail(err)
	}
}

// hidesItems is true of a text whose lines were meant as items. A sentence may well
// have several lines, if it has a dash of its own or is marked as a block.
func (n Node) hidesItems(inList bool) bool {
	if n.block != 0 {
		return strings.HasPrefix(n.text, "- ")
	}
	return n.joined && (!inList || strings.Contains(n.text, " -"))
}

func (n Node) failJoined() {
	n.Fail(fmt.Errorf(`several lines make the one item %.60q; start each with "- ", all indented alike`, n.text))
}

// Terms is Texts for names and values, which unlike sentences seldom have commas or quotation
// marks. It refuses those that YAML took as text, and the writer probably meant as its syntax.
func (n Node) Terms() []string {
	before, items := n.Faults(), n.Items()
	texts := n.Texts()
	if n.Faults() > before {
		return texts
	}
	for _, item := range items {
		switch text := item.text; {
		case item.joined, item.block != 0 && !n.IsList():
			item.failJoined()
		case !item.unquoted:
		case len(items) == 1 && strings.ContainsAny(text, ",，、"), !n.IsList() && strings.ContainsAny(text, ";；|"):
			item.Fail(fmt.Errorf(`%.40q may be one item or several; write [a, b] with plain commas, or put it in "quotes"`, text))
		case strings.HasPrefix(text, "“") && strings.HasSuffix(text, "”"),
			strings.HasPrefix(text, "‘") && strings.HasSuffix(text, "’"):
			item.Fail(fmt.Errorf(`%.40q has curly quotes, which would be part of it; write plain "quotes" instead, or round them`, text))
		}
	}
	return texts
}

// Sentences is Texts for what people say. It refuses a sentence that a comma has parted in two,
// as in [Sorry, we are full.].
func (n Node) Sentences() []string {
	items := n.Items()
	for i := 1; i < len(items); i++ {
		first, second := items[i-1], items[i]
		if first.unquoted && second.unquoted && first.line == second.line && continues(first.text, second.text) {
			first.Fail(fmt.Errorf(`the comma after %.40q parts it from %.40q; put each sentence in "quotes"`, first.text, second.text))
		}
	}
	return n.Texts()
}

// continues is true if first starts a sentence and only second ends one.
func continues(first, second string) bool {
	ends := func(text string) bool { return strings.TrimRight(text, ".?!") != text }
	opening, _ := utf8.DecodeRuneInString(first)
	next, _ := utf8.DecodeRuneInString(second)
	return unicode.IsUpper(opening) && !ends(first) && unicode.IsLower(next) && ends(second)
}
