package pipeline

import (
	"errors"
	"fmt"

	"github.com/dialogkit/dialogkit/connector/internal/graph"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
)

// A node is a service that refers to others by their places among the services.
type node struct {
	Service
	name                       string
	waitsFor, next, dependants []int
}

func (n *node) isEnd() bool { return n.Role == InGraph && len(n.next) == 0 }

func link(services []Service) ([]node, error) {
	var faults []error
	outline := make([]graph.Service, len(services))
	for i, s := range services {
		outline[i] = graph.Service{Group: s.Group, Label: s.Label, Role: string(s.Role), Previous: s.Previous, Required: s.Required}
		if s.Role != InGraph && s.Role != LastChance && s.Role != Timeout {
			faults = append(faults, fmt.Errorf("%s: %w", s.Name(), suggest.Unknown("role", string(s.Role), []Role{LastChance, Timeout})))
		}
	}
	linked, err := graph.Link(outline)
	nodes := make([]node, len(linked))
	for i, n := range linked {
		nodes[i] = node{services[i], n.Name, n.WaitsFor, n.Next, n.Dependants}
	}
	return nodes, errors.Join(append(faults, err)...)
}
