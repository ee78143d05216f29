package ontology

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// JSONSchema returns the JSON Schema of what a user may have said about domains, such as
//
//	{"clinic": {"intent": "book", "slots": {"ward": ["eyes"], "time": [">15:00"], "day": "dontcare", "name": null}, "requested": ["fee"]}}
//
// Each slot holds the JSON of a [Value]. A domain without intents, informable slots or requestable
// ones lacks that field.
//
// The schema keeps to the subset and the limits of OpenAI's strict structured output. So a slot's
// bounds and its own pattern are only described, as is a list of values that is over those limits.
// Check what comes back with [Slot.Check].
func JSONSchema(domains Domains) (json.RawMessage, error) {
	if err := domains.Check(); err != nil {
		return nil, err
	}
	var w schemaWriter
	root := w.object(mapped(domains, func(d Domain) schemaField { return schemaField{d.Name(), w.domain(d)} }))
	if err := w.fitLimits(); err != nil {
		return nil, err
	}
	return marshalUnescaped(root)
}

// The limits of strict structured output. Text is counted in bytes, which errs on the safe side.
const (
	schemaMaxFields       = 5000
	schemaMaxText         = 120_000 // of all names and listed values
	schemaMaxValues       = 1000
	schemaLongEnum        = 250
	schemaMaxLongEnumText = 15_000
)

const schemaMaxDescribed = 50 // values or synonyms in a description

type schemaNode struct {
	Type        string        `json:"type,omitempty"`
	Description string        `json:"description,omitempty"`
	AnyOf       []*schemaNode `json:"anyOf,omitempty"`
	Enum        []string      `json:"enum,omitempty"`
	Pattern     string        `json:"pattern,omitempty"`
	Items       *schemaNode   `json:"items,omitempty"`
	MinItems    int           `json:"minItems,omitempty"`
	MaxItems    int           `json:"maxItems,omitempty"`
	Properties  schemaFields  `json:"properties,omitempty"`
	Required    []string      `json:"required,omitempty"`
	Additional  *bool         `json:"additionalProperties,omitempty"`
}

type schemaField struct {
	name string
	node *schemaNode
}

// schemaFields keep their declared order, which is the order in which a model writes them.
type schemaFields []schemaField

func (fields schemaFields) MarshalJSON() ([]byte, error) {
	var entries [][]byte
	for _, f := range fields {
		name, nameErr := marshalUnescaped(f.name)
		node, nodeErr := marshalUnescaped(f.node)
		if err := cmp.Or(nameErr, nodeErr); err != nil {
			return nil, err
		}
		entries = append(entries, fmt.Appendf(nil, "%s:%s", name, node))
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(entries, []byte(","))), nil
}

// marshalUnescaped leaves < and > readable, for a schema that goes into a prompt.
func marshalUnescaped[T string | *schemaNode](v T) ([]byte, error) {
	var out bytes.Buffer
	enc := json.NewEncoder(&out)
	enc.SetEscapeHTML(false)
	err := enc.Encode(v)
	return bytes.TrimSpace(out.Bytes()), err
}

// A schemaWriter remembers what counts towards the limits.
type schemaWriter struct {
	names []string
	enums []*schemaNode
}

func (w *schemaWriter) object(fields schemaFields) *schemaNode {
	names := mapped(fields, func(f schemaField) string { return f.name })
	w.names = append(w.names, names...)
	return &schemaNode{Type: "object", Properties: fields, Required: names, Additional: new(false)}
}

func (w *schemaWriter) enum(values ...string) *schemaNode {
	node := &schemaNode{Type: "string", Enum: values}
	w.enums = append(w.enums, node)
	return node
}

func (w *schemaWriter) domain(d Domain) *schemaNode {
	var fields, slots schemaFields
	var requestable []Slot
	if intents := d.Info().Intents; len(intents) > 0 {
		fields = append(fields, schemaField{"intent", &schemaNode{
			Description: "What the user wants done, or null. " + strings.Join(mapped(intents, describeIntent), " | "),
			AnyOf:       []*schemaNode{{Type: "null"}, w.enum(mapped(intents, func(i Intent) string { return i.Name })...)},
		}})
	}
	for _, s := range d.Slots() {
		if s.Info().Role.Informable() {
			slots = append(slots, schemaField{slotName(s), w.slot(s)})
		}
		if s.Info().Role.Has(Requestable) {
			requestable = append(requestable, s)
		}
	}
	if len(slots) > 0 {
		node := w.object(slots)
		node.Description = `Each is null if nothing was said, "dontcare" if anything will do, or a list of items that all hold.`
		fields = append(fields, schemaField{"slots", node})
	}
	if len(requestable) > 0 {
		fields = append(fields, schemaField{"requested", &schemaNode{
			Type: "array", Items: w.enum(mapped(requestable, slotName)...), MaxItems: len(requestable),
			Description: "What the user's last turn asks to be told. " + strings.Join(mapped(requestable, describeName), " | "),
		}})
	}
	node := w.object(fields)
	node.Description = d.Info().Description
	return node
}

func (w *schemaWriter) slot(s Slot) *schemaNode {
	info := s.Info()
	form, _ := itemForm(info.Kind)
	list := &schemaNode{Type: "array", Items: &schemaNode{Type: "string"}}
	if len(s.Values()) > 0 {
		list.Items, list.MaxItems = w.enum(s.Values()...), len(s.Values())
	} else if form != "" {
		list.Items.Pattern = "^" + form + "$"
	}
	if !info.Multi {
		list.MinItems, list.MaxItems = 1, 1
	}
	node := &schemaNode{Description: describeSlot(s), AnyOf: []*schemaNode{{Type: "null"}, w.enum(dontCareText), list}}
	if info.Kind.Ordered() {
		node.AnyOf = append(node.AnyOf, &schemaNode{
			Type: "array", Items: &schemaNode{Type: "string", Pattern: "^[<>]=?" + form + "$"}, MinItems: 1, MaxItems: 2,
			Description: "A range: a lower bound behind > or >=, an upper bound behind < or <=, or both in that order.",
		})
	}
	return node
}

// fitLimits turns the lists that an endpoint would refuse into descriptions, the longest first.
func (w *schemaWriter) fitLimits() error {
	size := func(texts []string) int { return len(strings.Join(texts, "")) }
	text, values := size(w.names), 0
	if len(w.names) > schemaMaxFields || text > schemaMaxText {
		return fmt.Errorf("the schema would have %d fields with names of %d bytes; structured output allows %d and %d",
			len(w.names), text, schemaMaxFields, schemaMaxText)
	}
	slices.SortStableFunc(w.enums, func(a, b *schemaNode) int { return cmp.Compare(len(a.Enum), len(b.Enum)) })
	needsEscape := func(value string) bool { return strings.ContainsAny(value, "\"\\\n\r\t") }
	for _, node := range w.enums {
		count, own := len(node.Enum), size(node.Enum)
		if values+count > schemaMaxValues || text+own > schemaMaxText ||
			count > schemaLongEnum && own > schemaMaxLongEnumText || slices.ContainsFunc(node.Enum, needsEscape) {
			node.Description, node.Enum = fmt.Sprintf("One of %d values, such as %q.", count, firstDescribed(node.Enum)), nil
			continue
		}
		values, text = values+count, text+own
	}
	return nil
}

// itemForm gives the stored spelling of an ordered kind, as a regular expression and in words.
func itemForm(kind Kind) (pattern, words string) {
	const whole = `-?(0|[1-9][0-9]*)`
	switch kind {
	case KindInteger:
		return whole, "a whole number"
	case KindNumber:
		return whole + `(\.[0-9]*[1-9])?`, "a decimal number"
	case KindDate:
		return `[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])`, "a date, as YYYY-MM-DD"
	case KindTime:
		return `([01][0-9]|2[0-3]):[0-5][0-9]`, "a time, as HH:MM on the 24-hour clock"
	case KindMoney:
		return whole + `(\.[0-9]+)? [A-Z]{3}`, "an amount with all its decimals and its currency, as 12.50 USD"
	case KindPeriod:
		day, _ := itemForm(KindDate)
		return day + "/" + day, "a first and a last day, as YYYY-MM-DD/YYYY-MM-DD"
	default:
		return "", ""
	}
}

func describeIntent(intent Intent) string {
	return glossed(intent.Name, intent.Description, inEveryLang(intent.Phrases, slices.Clone))
}

func describeName(s Slot) string {
	return glossed(slotName(s), s.Info().Description, inEveryLang(s.Info().Wording, func(w Wording) []string { return w.Names }))
}

func describeSlot(s Slot) string {
	info := s.Info()
	_, form := itemForm(info.Kind)
	var synonyms []string
	for _, item := range firstDescribed(s.Values()) {
		if words := inEveryLang(info.Wording, func(w Wording) []string { return w.Values[item] }); len(words) > 0 {
			synonyms = append(synonyms, glossed(item, "", words))
		}
	}
	parts := []string{describeName(s)}
	for _, fact := range [][2]string{
		{"Form", form}, {"Minimum", info.Min}, {"Maximum", info.Max}, {"Wholly matches", info.Pattern},
		{"Examples", strings.Join(firstDescribed(info.Examples), ", ")}, {"Other words", strings.Join(synonyms, ", ")},
	} {
		if fact[1] != "" {
			parts = append(parts, fact[0]+": "+fact[1])
		}
	}
	return strings.Join(parts, "; ")
}

func glossed(name, description string, synonyms []string) string {
	if synonyms = slices.DeleteFunc(synonyms, func(s string) bool { return s == name }); len(synonyms) > 0 {
		name += " (" + strings.Join(firstDescribed(synonyms), ", ") + ")"
	}
	if description != "" {
		name += ": " + description
	}
	return name
}

func inEveryLang[T any](byLang map[string]T, words func(T) []string) (all []string) {
	for _, lang := range slices.Sorted(maps.Keys(byLang)) {
		all = append(all, words(byLang[lang])...)
	}
	return all
}

func firstDescribed(texts []string) []string { return texts[:min(len(texts), schemaMaxDescribed)] }
