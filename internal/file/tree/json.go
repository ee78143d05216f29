package tree

import (
	"encoding/json"
	"strings"

	"github.com/dialogkit/dialogkit/internal/file/textio"
)

// JSON returns n as JSON. A YAML scalar that JSON cannot spell, such as 007, becomes a string.
func (n Node) JSON() json.RawMessage { return n.appendJSON(nil) }

func (n *node) appendJSON(out []byte) []byte {
	switch {
	case n.kind == null:
		return append(out, "null"...)
	case n.kind == scalar && n.literal && json.Valid([]byte(strings.ToLower(n.text))):
		return append(out, strings.ToLower(n.text)...)
	case n.kind == scalar:
		return textio.AppendString(out, n.text)
	}
	brackets := "[]"
	if n.kind == mapping {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i, item := range n.items {
		if i > 0 {
			out = append(out, ',')
		}
		if n.kind == mapping {
			out = append(textio.AppendString(out, item.key), ':')
		}
		out = item.appendJSON(out)
	}
	return append(out, brackets[1])
}
