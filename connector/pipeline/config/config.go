// Package config loads a DeepPavlov pipeline_conf.json, or the same in YAML, as the services of a pipeline.
//
// A config names Python classes and formatters. A [Registry] says what stands for each: one of the built-in
// ones, a Go function, a URL, or a formatter declared in the file. [Config.Needs] lists those still lacking.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/internal/graph"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/file/tree"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
)

// A Config is a pipeline whose graph is sound, though its classes and formatters may be unknown.
type Config struct {
	// Warnings name what was passed over, as DeepPavlov does in silence: unknown keys, dependencies
	// that do not resolve, and fallbacks that a later one replaces.
	Warnings []string

	entries  []entry
	nodes    []graph.Node
	declared Registry
	misspelt []error // see checkSpelling
}

// An entry is a service as the file has it.
type entry struct {
	pipeline.Service
	line             int
	tags             []string
	method           string
	connector        *connectorSpec // shared between the services that name it
	dialog, response reference
}

// A reference is a formatter's name, with its arguments.
type reference struct {
	name string
	args chat.Object
}

// ReadOptions are the settings of [Read]. Nil or zero means the default.
type ReadOptions struct {
	MaxBytes int // 64 MiB
	MaxDepth int // 200
}

func readTree(r io.Reader, opts *ReadOptions) (tree.Node, error) {
	o := cmp.Or(opts, &ReadOptions{})
	return tree.Read(r, cmp.Or(o.MaxBytes, textio.MaxDocumentBytes), cmp.Or(o.MaxDepth, textio.MaxDepth))
}

// Read reads a config, and reports all of its faults at once. An unknown key is among the warnings.
// If it is a known key misspelt, the config can be inspected, but [Config.Services] refuses it.
func Read(r io.Reader, opts *ReadOptions) (*Config, error) {
	root, err := readTree(r, opts)
	if err != nil {
		return nil, textio.InFile(r, err)
	}
	c := &Config{}
	c.checkKeys(root, rootKeys())
	c.declared.declare(root)
	shared := map[string]*connectorSpec{}
	for name, n := range root.Field("connectors").Entries() {
		shared["connectors."+name] = c.readConnector(n, name)
	}
	// Every name in the file: one that is switched off or empty may be depended on without a warning.
	written := map[string]bool{}
	for name, n := range root.Field("services").Required().Entries() {
		if written[name] = true; n.Field("connector").Exists() {
			c.readService(n, "", name, shared, true)
			continue
		}
		for label, member := range n.Entries() {
			if _, near := suggest.Nearest(label, []string{"connector"}); near && !member.Field("connector").Exists() {
				member.Fail(suggest.Unknown("key", label, serviceKeys()))
				break // this is no group, but a service
			}
			if label != "is_enabled" {
				written[name+"."+label] = true
				c.readService(member, name, label, shared, enabled(n))
			}
		}
	}
	c.dropUnresolved(written)
	c.nodes, err = graph.Link(c.outline())
	if err = errors.Join(root.Err(), err); err != nil {
		return nil, textio.InFile(r, errors.Join(append(c.misspelt, err)...))
	}
	return c, nil
}

func enabled(n tree.Node) bool {
	return !n.Field("is_enabled").Exists() || n.Field("is_enabled").Bool()
}

func (c *Config) readService(n tree.Node, group, label string, shared map[string]*connectorSpec, on bool) {
	if !on || !enabled(n) {
		return
	}
	if !n.IsMapping() {
		n.Fail(errors.New(`expected a service, which has the field "connector"`))
		return
	}
	c.checkKeys(n, serviceKeys())
	e := entry{
		Service: pipeline.Service{Group: group, Label: label, Previous: n.Field("previous_services").Texts(), Required: n.Field("required_previous_services").Texts()},
		line:    n.Line(), tags: n.Field("tags").Texts(),
		method: tree.OneOf(n.Field("state_manager_method"), "method", slices.Sorted(maps.Keys(methods()))...),
		dialog: readReference(n.Field("dialog_formatter")), response: readReference(n.Field("response_formatter")),
	}
	if own := n.Field("connector").Required(); own.IsMapping() {
		e.connector = c.readConnector(own, label)
	} else if e.connector = shared[own.Text()]; e.connector == nil && own.Exists() {
		own.Fail(suggest.Unknown("connector", own.Text(), slices.Sorted(maps.Keys(shared))))
	}
	for _, role := range []pipeline.Role{pipeline.Timeout, pipeline.LastChance} {
		if slices.Contains(e.tags, string(role)) {
			e.Role = role
		}
	}
	if slices.Contains(e.tags, "input") || slices.Contains(e.tags, "responder") {
		n.Field("tags").Fail(errors.New(`the tags "input" and "responder" are reserved`))
	}
	if at := slices.IndexFunc(c.entries, func(other entry) bool { return e.Role != pipeline.InGraph && other.Role == e.Role }); at >= 0 {
		c.Warnings = append(c.Warnings, fmt.Sprintf("line %d: %s replaces %s as the %s service", e.line, e.Name(), c.entries[at].Name(), e.Role))
		c.entries = slices.Delete(c.entries, at, at+1)
	}
	c.entries = append(c.entries, e)
}

func readReference(n tree.Node) reference {
	if !n.IsMapping() {
		return reference{name: n.Text()}
	}
	return reference{n.Field("name").Required().Text(), arguments(n, "name")}
}

func arguments(n tree.Node, except ...string) chat.Object {
	args := chat.Object{}
	for key, value := range n.Entries() {
		if !slices.Contains(except, key) {
			args[key] = value.JSON()
		}
	}
	return args
}

func (c *Config) dropUnresolved(written map[string]bool) {
	known := map[string]bool{}
	for _, e := range c.entries {
		if e.Role == pipeline.InGraph {
			known[e.Name()], known[cmp.Or(e.Group, e.Label)] = true, true
		}
	}
	for i := range c.entries {
		e := &c.entries[i]
		unresolved := func(name string) bool {
			if !known[name] && !written[name] && e.Role == pipeline.InGraph {
				cause := suggest.Unknown("service or group", name, slices.Sorted(maps.Keys(written)))
				c.Warnings = append(c.Warnings, fmt.Sprintf("line %d: %s: ignoring the %v", e.line, e.Name(), cause))
			}
			return !known[name]
		}
		e.Previous, e.Required = slices.DeleteFunc(e.Previous, unresolved), slices.DeleteFunc(e.Required, unresolved)
	}
}

func (c *Config) outline() []graph.Service {
	services := make([]graph.Service, len(c.entries))
	for i, e := range c.entries {
		services[i] = graph.Service{Group: e.Group, Label: e.Label, Role: string(e.Role), Previous: e.Previous, Required: e.Required}
	}
	return services
}

// bare returns a Python name without its module.
func bare(name string) string { return name[strings.LastIndexByte(name, ':')+1:] }
