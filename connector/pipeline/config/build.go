package config

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/connector"
	"github.com/dialogkit/dialogkit/connector/internal/wire"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
)

// A Need is a name that a config uses and nothing stands for.
type Need struct {
	Kind     Kind     `json:"kind"`
	Name     string   `json:"name"`
	Services []string `json:"services"` // that use it
}

type builder struct {
	registries []*Registry
	http       connector.HTTPOptions
	connectors map[*connectorSpec]part
}

func (c *Config) builder(r *Registry) *builder {
	r = cmp.Or(r, &Registry{})
	return &builder{[]*Registry{r, &c.declared, builtIn()}, r.HTTP, map[*connectorSpec]part{}}
}

func (b *builder) find(n name) maker {
	for _, r := range b.registries {
		for _, text := range []string{n.text, bare(n.text)} {
			if m := r.makers[name{n.kind, text}]; m != nil {
				return m
			}
		}
	}
	return nil
}

// Needs lists what the config still lacks, given a registry, which may be nil.
func (c *Config) Needs(r *Registry) (needs []Need) {
	b := c.builder(r)
	for _, e := range c.entries {
		for _, n := range []name{e.connector.name, {DialogFormatter, e.dialog.name}, {ResponseFormatter, e.response.name}} {
			if n.text == "" || b.find(n) != nil {
				continue
			}
			at := slices.IndexFunc(needs, func(need Need) bool { return n == name{need.Kind, need.Name} })
			if at < 0 {
				at, needs = len(needs), append(needs, Need{Kind: n.kind, Name: n.text})
			}
			needs[at].Services = append(needs[at].Services, e.Name())
		}
	}
	slices.SortStableFunc(needs, func(a, b Need) int { return cmp.Compare(a.Kind, b.Kind) })
	return needs
}

// Services builds the services for [pipeline.New], or reports all that stands in the way. The registry may be nil.
func (c *Config) Services(r *Registry) ([]pipeline.Service, error) {
	b := c.builder(r)
	if b.http.Client == nil {
		b.http.Client = connector.NewHTTPClient()
	}
	faults := slices.Clone(c.misspelt)
	for _, need := range c.Needs(r) {
		faults = append(faults, fmt.Errorf("%s: %w", strings.Join(need.Services, ", "), b.unknown(need)))
	}
	services := make([]pipeline.Service, len(c.entries))
	for i, e := range c.entries {
		var err error
		if services[i], err = b.service(e); err != nil {
			faults = append(faults, fmt.Errorf("line %d: %s: %w", e.line, e.Name(), err))
		}
	}
	if faults != nil {
		return nil, errors.Join(faults...)
	}
	return services, nil
}

func (b *builder) unknown(need Need) error {
	var known []string
	for _, r := range b.registries {
		for n := range r.makers {
			if n.kind == need.Kind {
				known = append(known, n.text)
			}
		}
	}
	if need.Name != bare(need.Name) {
		known = nil // it is the application's own, and none of these was meant
	}
	return suggest.Unknown(string(need.Kind), need.Name, sorted(known))
}

// build gives an empty part for a name that is absent or unknown; Needs reports the latter.
func (b *builder) build(kind Kind, r reference) (p part, err error) {
	if m := b.find(name{kind, r.name}); m != nil {
		if p, err = m(r.args, &b.http); err != nil {
			err = fmt.Errorf("%s %s: %w", kind, r.name, err)
		}
	}
	return p, err
}

func (b *builder) connector(spec *connectorSpec) (p part, err error) {
	if shared, ok := b.connectors[spec]; ok {
		return shared, nil
	}
	if spec.urls != nil {
		p, err = spec.makeHTTP(&b.http)
	} else {
		p, err = b.build(spec.name.kind, reference{spec.name.text, spec.args})
	}
	p.connector = connector.WithTimeout(p.connector, spec.timeout)
	b.connectors[spec] = p
	return p, err
}

func (b *builder) service(e entry) (pipeline.Service, error) {
	called, err := b.connector(e.connector)
	before, beforeErr := b.build(DialogFormatter, e.dialog)
	after, afterErr := b.build(ResponseFormatter, e.response)
	if e.dialog.name == "" {
		before.formatter = encoded(pipeline.Window(called.window))
	}
	s := pipeline.NewService(e.Label, before.formatter, reformatted(called.connector, after.connector), effectOf(e))
	s.Group, s.Label, s.Role, s.Previous, s.Required = e.Group, e.Label, e.Role, slices.Clone(e.Previous), slices.Clone(e.Required)
	return s, errors.Join(err, beforeErr, afterErr)
}

func reformatted(c, format connector.Connector[payload, json.RawMessage]) connector.Connector[payload, json.RawMessage] {
	if format == nil {
		return c
	}
	return connector.Func(func(ctx context.Context, task payload) (json.RawMessage, error) {
		result, err := c.Call(ctx, task)
		if err != nil {
			return nil, err
		}
		if result, err = format.Call(ctx, payload{data: result}); err != nil {
			return nil, fmt.Errorf("response formatter: %w", err)
		}
		return result, nil
	})
}

func effectOf(e entry) pipeline.Effect[json.RawMessage] {
	method, selects := methods()[cmp.Or(e.method, "save_dialog")], slices.Contains(e.tags, "selector")
	return func(result json.RawMessage) (pipeline.Change, error) {
		change, err := method(result)
		if err != nil {
			return change, fmt.Errorf("%s: %w", e.method, err)
		}
		if !selects {
			return change, nil
		}
		labels, err := wire.Decode[[]string](result)
		if err != nil {
			return change, fmt.Errorf("a selector's result must be a list of labels: %w", err)
		}
		selection, err := pipeline.Select(labels)
		return change.And(selection), err
	}
}
