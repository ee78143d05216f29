package config

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/jmespath/go-jmespath"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/internal/file/tree"
	"github.com/dialogkit/dialogkit/internal/guard"
)

// declare registers what a file defines without code.
func (r *Registry) declare(root tree.Node) {
	for name, n := range root.Field("classes").Entries() {
		r.add(Class, name, atURL(Class, n.Only("url", "window").Field("url").Required().Text(), readWindow(n, pipeline.All)))
	}
	for name, n := range root.Field("dialog_formatters").Entries() {
		switch way := chosen(n.Only("window", "task", "tasks", "url"), "task", "tasks", "url"); way {
		case "url":
			r.add(DialogFormatter, name, atURL(DialogFormatter, n.Field(way).Text(), readWindow(n, pipeline.All)))
		default:
			r.add(DialogFormatter, name, fixed(part{formatter: declaredFormatter(readPaths(n.Field(way)), readWindow(n, 0), way == "tasks")}))
		}
	}
	for name, n := range root.Field("response_formatters").Entries() {
		if way := chosen(n.Only("result", "url"), "result", "url"); way == "url" {
			r.add(ResponseFormatter, name, atURL(ResponseFormatter, n.Field(way).Text(), 0))
		} else {
			AddResponseFormatter(r, name, readPaths(n.Field(way)).apply)
		}
	}
}

func fixed(p part) maker {
	return func(chat.Object, *connector.HTTPOptions) (part, error) { return p, nil }
}

func chosen(n tree.Node, ways ...string) string {
	var found []string
	for _, way := range ways {
		if n.Field(way).Exists() {
			found = append(found, way)
		}
	}
	if len(found) != 1 {
		n.Fail(fmt.Errorf("expected exactly one of the fields %q", ways))
		return ways[0]
	}
	return found[0]
}

func readWindow(n tree.Node, standard int) int {
	switch window := n.Field("window"); {
	case !window.Exists():
		return standard
	case window.Text() == "all":
		return pipeline.All
	default:
		return window.Int()
	}
}

func declaredFormatter(p paths, window int, several bool) pipeline.Formatter[payload] {
	return encoded(pipeline.Formatter[json.RawMessage]{Window: window, Tasks: func(_ context.Context, d *chat.Dialog) (tasks []json.RawMessage, err error) {
		data, _ := d.MarshalJSON() // it cannot fail
		if data, err = p.apply(data); err != nil || !several {
			return []json.RawMessage{data}, err
		}
		if json.Unmarshal(data, &tasks) != nil {
			return nil, fmt.Errorf("expected a list of tasks, found %.60s", data)
		}
		return tasks, nil
	}})
}

// paths builds JSON from JSON, whose shape only the config knows. It is a JMESPath expression, or an object of them.
type paths func(data any) (any, error)

func readPaths(n tree.Node) paths {
	switch {
	case n.IsList():
		n.Fail(errors.New("expected a JMESPath expression; put quotes round one that starts with ["))
		return nil
	case !n.Exists():
		return nil // chosen has reported it
	case !n.IsMapping():
		expression, err := guard.Call(func() (*jmespath.JMESPath, error) { return jmespath.Compile(n.Text()) })
		if err != nil {
			n.Fail(fmt.Errorf("%.80q is no JMESPath expression: %w", n.Text(), err))
		}
		return func(data any) (any, error) { return expression.Search(data) }
	}
	fields := map[string]paths{}
	for key, field := range n.Entries() {
		fields[key] = readPaths(field.Required())
	}
	return func(data any) (_ any, err error) {
		object := make(map[string]any, len(fields))
		for key, field := range fields {
			if object[key], err = field(data); err != nil {
				return nil, fmt.Errorf("%s: %w", key, err)
			}
		}
		return object, nil
	}
}

func (p paths) apply(data json.RawMessage) (json.RawMessage, error) {
	var decoded any
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err := decoder.Decode(&decoded); err != nil {
		return nil, err
	}
	result, err := p(withFloats(decoded))
	if err != nil {
		return nil, err
	}
	return encode(result)
}

// withFloats makes numbers comparable to JMESPath, but keeps whole ones that a float would round, such as ids.
func withFloats(v any) any {
	switch v := v.(type) {
	case json.Number:
		if x, err := v.Float64(); err == nil && math.Abs(x) < 1<<53 {
			return x
		}
	case []any:
		for i, item := range v {
			v[i] = withFloats(item)
		}
	case map[string]any:
		for key, item := range v {
			v[key] = withFloats(item)
		}
	}
	return v
}
