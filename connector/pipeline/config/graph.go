package config

import (
	"slices"

	"github.com/dialogkit/dialogkit/connector/internal/graph"
	"github.com/dialogkit/dialogkit/connector/pipeline"
)

// A Graph is what a config resolves to. The lists of names are sorted.
type Graph struct {
	Services        []GraphService `json:"services"` // in the file's order
	LastChance      *GraphService  `json:"last_chance"`
	Timeout         *GraphService  `json:"timeout"`
	AfterInput      []string       `json:"after_input"`
	BeforeResponder []string       `json:"before_responder"`
}

// A GraphService is a service of a [Graph].
type GraphService struct {
	Name             string   `json:"name"`
	Label            string   `json:"label"`
	Tags             []string `json:"tags"`
	Method           *string  `json:"state_manager_method"`
	Previous         []string `json:"previous"`
	Required         []string `json:"required_previous"`
	WaitsFor         []string `json:"waits_for"` // both of those, or else "input"
	SkippedOnFailure []string `json:"skipped_on_failure"`
}

// Graph returns the config's graph.
func (c *Config) Graph() Graph {
	g := Graph{Services: []GraphService{}, AfterInput: []string{}, BeforeResponder: []string{}}
	for i, e := range c.entries {
		n := c.nodes[i]
		s := GraphService{
			Name: n.Name, Label: e.Label, Tags: sorted(e.tags), Previous: c.names(n.Previous), Required: c.names(n.Required),
			WaitsFor: c.names(n.WaitsFor), SkippedOnFailure: c.names(n.Dependants),
		}
		if e.method != "" {
			s.Method = &e.method
		}
		switch e.Role {
		case pipeline.LastChance:
			g.LastChance = &s
		case pipeline.Timeout:
			g.Timeout = &s
		case pipeline.InGraph:
			if len(s.WaitsFor) == 0 {
				s.WaitsFor, g.AfterInput = []string{graph.Input}, append(g.AfterInput, n.Name)
			}
			if len(n.Next) == 0 {
				g.BeforeResponder = append(g.BeforeResponder, n.Name)
			}
			g.Services = append(g.Services, s)
		}
	}
	slices.Sort(g.AfterInput)
	slices.Sort(g.BeforeResponder)
	return g
}

func (c *Config) names(places []int) []string {
	names := make([]string, len(places))
	for i, place := range places {
		names[i] = c.nodes[place].Name
	}
	return sorted(names)
}

func sorted(list []string) []string {
	all := append([]string{}, list...)
	slices.Sort(all)
	return slices.Compact(all)
}
