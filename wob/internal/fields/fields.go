// Package fields takes the fields out of MiniWoB++'s instructions, which its pages leave to the client.
package fields

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/dialogkit/dialogkit/wob"
)

//go:embed patterns.txt
var patternFile string

type pattern struct {
	expression *regexp.Regexp
	holes      []hole
}

// A hole is a pair of braces: a key, a mark and what follows the mark.
type hole struct{ key, mark, rest string }

var byTask = sync.OnceValue(func() map[string][]pattern {
	all := map[string][]pattern{}
	var tasks []string
	afterPattern := false
	for line := range strings.Lines(patternFile) {
		isPattern := strings.HasPrefix(line, "\t")
		switch {
		case strings.HasPrefix(line, "#"):
		case isPattern:
			p := compile(strings.TrimSpace(line))
			for _, task := range tasks {
				all[task] = append(all[task], p)
			}
		case afterPattern:
			tasks = strings.Fields(line)
		default:
			tasks = append(tasks, strings.Fields(line)...)
		}
		afterPattern = isPattern
	}
	return all
})

func compile(text string) (p pattern) {
	expression := "^"
	for _, part := range regexp.MustCompile(`\{([\w ]+)([=#:,+<]?)([^}]*)\}|\*|[^{*]+`).FindAllStringSubmatch(text, -1) {
		switch h := (hole{part[1], part[2], part[3]}); {
		case part[0] == "*":
			expression += ".*?"
		case h.key == "":
			expression += regexp.QuoteMeta(part[0])
		default:
			p.holes = append(p.holes, h)
			expression += cmp.Or(map[string]string{"=": "()", "#": `0*(-?\d+)(?:st|nd|rd|th)?`, ":": "(" + h.rest + ")"}[h.mark], "(.*?)")
		}
	}
	p.expression = regexp.MustCompile(expression + "$")
	return p
}

// Known reports whether MiniWoB++ has a task of that name with fields.
func Known(task string) bool { return byTask()[task] != nil }

// Of returns the fields of a task's instruction, or none if it is not as the task words it.
func Of(task, utterance string) []wob.Field {
	if strings.HasPrefix(task, "flight.") {
		return entries(utterance)
	}
	for _, p := range byTask()[task] {
		if match := p.expression.FindStringSubmatch(utterance); match != nil {
			return p.fill(match[1:])
		}
	}
	return nil
}

func (p pattern) fill(values []string) (fields []wob.Field) {
	for i, h := range p.holes {
		field := wob.Field{Key: h.key, Value: values[i]}
		switch {
		case h.key == "shape":
			fields = append(fields, shape(field.Value)...)
		case h.mark == ",":
			for n, item := range strings.Split(field.Value, ", ") {
				fields = append(fields, wob.Field{Key: fmt.Sprint(h.key, " ", n), Value: item})
			}
		case h.mark == "=":
			fields = append(fields, wob.Field{Key: h.key, Value: h.rest})
		case h.mark == "+":
			fields[len(fields)-1].Value += field.Value
		case h.mark == "<":
			fields = slices.Insert(fields, 0, field)
		default:
			fields = append(fields, field)
		}
	}
	return fields
}

// shape sorts the words of a phrase such as "small red 7".
func shape(phrase string) (fields []wob.Field) {
	words := strings.Fields(phrase)
	for i, word := range words {
		key := "color"
		switch {
		case word == "small" || word == "large":
			key = "size"
		case slices.Contains([]string{"item", "shape", "letter", "digit"}, word):
			key = "type"
		case i == len(words)-1:
			key = "target"
		}
		fields = append(fields, wob.Field{Key: key, Value: word})
	}
	return fields
}

// entries lists those of a JSON object, in its order.
func entries(object string) (fields []wob.Field) {
	decoder := json.NewDecoder(strings.NewReader(object))
	if open, err := decoder.Token(); err != nil || open != json.Delim('{') {
		return nil
	}
	for decoder.More() {
		var value json.RawMessage
		key, err := decoder.Token()
		if err != nil || decoder.Decode(&value) != nil {
			return nil
		}
		fields = append(fields, wob.Field{Key: fmt.Sprint(key), Value: Text(value)})
	}
	return fields
}

// Text returns a JSON string without its quotes, and any other value as it is written.
func Text(value json.RawMessage) string {
	var text string
	if json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}
