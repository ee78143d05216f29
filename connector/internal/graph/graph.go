// Package graph works out which services of a pipeline wait for which.
package graph

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/text/suggest"
)

// The names of a turn's start and end, which no service may take.
const (
	Input     = "input"
	Responder = "responder"
)

// A Service is as much of one as its place in the graph depends on.
type Service struct {
	Group, Label       string
	Role               string // empty, unless it is a fallback, which stands outside the graph
	Previous, Required []string
}

// Name returns group.label, or the label of a service outside any group.
func Name(group, label string) string {
	if group == "" {
		return label
	}
	return group + "." + label
}

// A Node refers to other services by their places.
type Node struct {
	Name               string
	Previous, Required []int
	WaitsFor           []int // both of those
	Next               []int // those that wait for it
	Dependants         []int // those that require it, and those that require them in turn
}

// Link returns a node for each service, and all the faults of their graph.
func Link(services []Service) ([]Node, error) {
	nodes := make([]Node, len(services))
	named, faults := map[string][]int{}, checkNames(services)
	for i, s := range services {
		nodes[i].Name = Name(s.Group, s.Label)
		if s.Role == "" {
			named[nodes[i].Name] = append(named[nodes[i].Name], i)
			if s.Group != "" {
				named[s.Group] = append(named[s.Group], i)
			}
		}
	}
	for i, s := range services {
		if s.Role != "" {
			continue
		}
		n := &nodes[i]
		find := func(names []string) (places []int) {
			for _, name := range names {
				if places = append(places, named[name]...); named[name] == nil {
					faults = append(faults, fmt.Errorf("%s: %w", n.Name, unknownDependency(name, services)))
				}
			}
			return distinct(places)
		}
		n.Previous, n.Required = find(s.Previous), find(s.Required)
		n.WaitsFor = distinct(slices.Concat(n.Previous, n.Required))
		for _, earlier := range n.WaitsFor {
			nodes[earlier].Next = append(nodes[earlier].Next, i)
		}
	}
	for i := range nodes {
		nodes[i].Dependants = dependants(nodes, i)
	}
	return nodes, errors.Join(append(faults, cycles(nodes)...)...)
}

func distinct(places []int) []int {
	slices.Sort(places)
	return slices.Compact(places)
}

func checkNames(services []Service) (faults []error) {
	taken, roles := map[string]bool{}, map[string]string{}
	for i, s := range services {
		name := Name(s.Group, s.Label)
		switch {
		case s.Label == "":
			faults = append(faults, fmt.Errorf("service %d has no label", i+1))
		case name == Input || name == Responder:
			faults = append(faults, fmt.Errorf("the name %q is reserved", name))
		case taken[name]:
			faults = append(faults, fmt.Errorf("two services are named %q", name))
		case s.Role != "" && roles[s.Role] != "":
			faults = append(faults, fmt.Errorf("both %s and %s have the role %s", roles[s.Role], name, s.Role))
		}
		taken[name], roles[s.Role] = true, name
	}
	return faults
}

func unknownDependency(name string, services []Service) error {
	var known []string
	for _, n := range services {
		full := Name(n.Group, n.Label)
		switch {
		case full == name:
			return fmt.Errorf("it cannot wait for %s, which is a fallback", name)
		case n.Label == name:
			return fmt.Errorf("unknown service or group %q; did you mean %q?", name, full)
		case n.Group != "" && !slices.Contains(known, n.Group):
			known = append(known, n.Group)
		}
		known = append(known, full)
	}
	return suggest.Unknown("service or group", name, known)
}

func dependants(nodes []Node, of int) []int {
	found := []int{of}
	for i := 0; i < len(found); i++ {
		for _, later := range nodes[found[i]].Next {
			if slices.Contains(nodes[later].Required, found[i]) && !slices.Contains(found, later) {
				found = append(found, later)
			}
		}
	}
	return found[1:]
}

const maxCycles = 10

func cycles(nodes []Node) (faults []error) {
	visited := make([]bool, len(nodes))
	var path []string
	var visit func(int)
	visit = func(i int) {
		if start := slices.Index(path, nodes[i].Name); start >= 0 && len(faults) < maxCycles {
			faults = append(faults, fmt.Errorf("a cycle: %s waits for %s", strings.Join(path[start:], " waits for "), path[start]))
		}
		if visited[i] {
			return
		}
		visited[i], path = true, append(path, nodes[i].Name)
		for _, earlier := range nodes[i].WaitsFor {
			visit(earlier)
		}
		path = path[:len(path)-1]
	}
	for i := range nodes {
		visit(i)
	}
	return faults
}
