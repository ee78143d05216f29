package pipeline

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/text/suggest"
)

// The names of a turn's start and end, which no service may take.
const (
	inputName     = "input"
	responderName = "responder"
)

// A Node is a service's place in a pipeline. Its lists are sorted names of services.
type Node struct {
	Name               string
	Previous, Required []string
	// SkippedOnFailure are those that require it, and those that require them in turn.
	SkippedOnFailure []string
	// End says that it is in the graph, and that nothing waits for it.
	End bool
}

// Resolve returns a node for each service, or all the faults of their graph. It needs only their exported fields.
func Resolve(services []Service) ([]Node, error) {
	nodes, err := link(services)
	if err != nil {
		return nil, err
	}
	names := func(places []int) []string {
		list := make([]string, len(places))
		for i, place := range places {
			list[i] = nodes[place].name
		}
		slices.Sort(list)
		return list
	}
	resolved := make([]Node, len(nodes))
	for i, n := range nodes {
		resolved[i] = Node{n.name, names(n.previous), names(n.required), names(n.dependants), n.isEnd()}
	}
	return resolved, nil
}

// A node refers to others by their places among the services.
type node struct {
	Service
	name               string
	previous, required []int
	waitsFor, next     []int
	dependants         []int
}

func (n *node) isEnd() bool { return n.Role == InGraph && len(n.next) == 0 }

func link(services []Service) ([]node, error) {
	nodes := make([]node, len(services))
	named, faults := map[string][]int{}, checkNames(services)
	for i, s := range services {
		if nodes[i] = (node{Service: s, name: s.Name()}); s.Role == InGraph {
			named[s.Name()] = append(named[s.Name()], i)
			if s.Group != "" {
				named[s.Group] = append(named[s.Group], i)
			}
		}
	}
	for i := range nodes {
		n := &nodes[i]
		if n.Role != InGraph {
			continue
		}
		find := func(names []string) (places []int) {
			for _, name := range names {
				if places = append(places, named[name]...); named[name] == nil {
					faults = append(faults, fmt.Errorf("%s: %w", n.name, unknownDependency(name, nodes)))
				}
			}
			return distinct(places)
		}
		n.previous, n.required = find(n.Previous), find(n.Required)
		n.waitsFor = distinct(slices.Concat(n.previous, n.required))
		for _, earlier := range n.waitsFor {
			nodes[earlier].next = append(nodes[earlier].next, i)
		}
	}
	for i := range nodes {
		nodes[i].dependants = dependants(nodes, i)
	}
	return nodes, errors.Join(append(faults, cycles(nodes)...)...)
}

func distinct(places []int) []int {
	slices.Sort(places)
	return slices.Compact(places)
}

func checkNames(services []Service) (faults []error) {
	taken, roles := map[string]bool{}, map[Role]string{}
	for i, s := range services {
		switch name := s.Name(); {
		case s.Label == "":
			faults = append(faults, fmt.Errorf("service %d has no label", i+1))
		case name == inputName || name == responderName:
			faults = append(faults, fmt.Errorf("the name %q is reserved", name))
		case taken[name]:
			faults = append(faults, fmt.Errorf("two services are named %q", name))
		case s.Role != InGraph && s.Role != LastChance && s.Role != Timeout:
			faults = append(faults, fmt.Errorf("%s: %w", name, suggest.Unknown("role", string(s.Role), []Role{LastChance, Timeout})))
		case s.Role != InGraph && roles[s.Role] != "":
			faults = append(faults, fmt.Errorf("both %s and %s have the role %s", roles[s.Role], name, s.Role))
		}
		taken[s.Name()], roles[s.Role] = true, s.Name()
	}
	return faults
}

func unknownDependency(name string, nodes []node) error {
	var known []string
	for _, n := range nodes {
		switch {
		case n.name == name:
			return fmt.Errorf("it cannot wait for %s, which is a fallback", name)
		case n.Label == name:
			return fmt.Errorf("unknown service or group %q; did you mean %q?", name, n.name)
		case n.Group != "" && !slices.Contains(known, n.Group):
			known = append(known, n.Group)
		}
		known = append(known, n.name)
	}
	return suggest.Unknown("service or group", name, known)
}

func dependants(nodes []node, of int) []int {
	found := []int{of}
	for i := 0; i < len(found); i++ {
		for _, later := range nodes[found[i]].next {
			if slices.Contains(nodes[later].required, found[i]) && !slices.Contains(found, later) {
				found = append(found, later)
			}
		}
	}
	return found[1:]
}

const maxCycles = 10

func cycles(nodes []node) (faults []error) {
	visited := make([]bool, len(nodes))
	var path []string
	var visit func(int)
	visit = func(i int) {
		if start := slices.Index(path, nodes[i].name); start >= 0 && len(faults) < maxCycles {
			faults = append(faults, fmt.Errorf("a cycle: %s waits for %s", strings.Join(path[start:], " waits for "), path[start]))
		}
		if visited[i] {
			return
		}
		visited[i], path = true, append(path, nodes[i].name)
		for _, earlier := range nodes[i].waitsFor {
			visit(earlier)
		}
		path = path[:len(path)-1]
	}
	for i := range nodes {
		visit(i)
	}
	return faults
}
