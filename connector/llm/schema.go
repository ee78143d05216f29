package llm

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/dialogkit/dialogkit/internal/file/textio"
)

type field struct {
	name string
	node json.RawMessage
}

type schemaNode struct {
	Type        string            `json:"type,omitempty"`
	Description string            `json:"description,omitempty"`
	AnyOf       []json.RawMessage `json:"anyOf,omitempty"`
	Enum        []string          `json:"enum,omitempty"`
	Items       json.RawMessage   `json:"items,omitempty"`
	MaxItems    int               `json:"maxItems,omitempty"`
	Properties  json.RawMessage   `json:"properties,omitempty"`
	Required    []string          `json:"required,omitempty"`
	Additional  *bool             `json:"additionalProperties,omitempty"`
}

// A schemaWriter keeps its first error.
type schemaWriter struct{ err error }

func (w *schemaWriter) keep(data []byte, err error) json.RawMessage {
	if w.err == nil {
		w.err = err
	}
	return data
}

func (w *schemaWriter) node(n schemaNode) json.RawMessage { return w.keep(textio.Marshal(n)) }

func (w *schemaWriter) choice(description string, names ...string) json.RawMessage {
	return w.node(schemaNode{Type: "string", Description: description, Enum: names})
}

func (w *schemaWriter) nullable(node json.RawMessage) json.RawMessage {
	return w.node(schemaNode{AnyOf: []json.RawMessage{w.node(schemaNode{Type: "null"}), node}})
}

func (w *schemaWriter) list(description string, item json.RawMessage, most int) json.RawMessage {
	return w.node(schemaNode{Type: "array", Description: description, Items: item, MaxItems: most})
}

// object keeps the order of the fields, which a map would not.
func (w *schemaWriter) object(description string, fields ...field) json.RawMessage {
	n := schemaNode{Type: "object", Description: description, Additional: new(false)}
	var entries [][]byte
	for _, f := range fields {
		n.Required, entries = append(n.Required, f.name), append(entries, fmt.Appendf(nil, "%s:%s", w.keep(textio.Marshal(f.name)), f.node))
	}
	n.Properties = fmt.Appendf(nil, "{%s}", bytes.Join(entries, []byte(",")))
	return w.node(n)
}
