package metrics

import (
	"fmt"
	"slices"

	"github.com/dialogkit/dialogkit/ontology"
)

// Goals accumulates joint goal accuracy and its companions, as WOZ 2.0 and MultiWOZ report
// them. Every turn counts, also one with nothing set. The zero Goals is ready to use.
type Goals struct {
	joint, requests, intents  tally
	withRequests, withIntents int
	slots                     map[ontology.Key]tally // of the turns in which a slot is set
}

// GoalScores is the result of [Goals].
type GoalScores struct {
	Joint    Accuracy `json:"joint"`             // turns with every slot right
	Requests Accuracy `json:"requests,omitzero"` // turns with exactly the right set of requested slots
	Intents  Accuracy `json:"intents,omitzero"`  // turns with every active intent right
	// Slots has each slot that was ever set, scored over all turns.
	Slots map[ontology.Key]Accuracy `json:"slots"`
	// The turns whose gold state has a request, and an intent. See [GoalScores.Labelled].
	WithRequests int `json:"with_requests"`
	WithIntents  int `json:"with_intents"`
}

// Labelled returns s without the accuracies of what the corpus never labels, such as requests in
// MultiWOZ 2.1. A tracker that predicts nothing would have those all right.
func (s GoalScores) Labelled() GoalScores {
	if s.WithRequests == 0 {
		s.Requests = Accuracy{}
	}
	if s.WithIntents == 0 {
		s.Intents = Accuracy{}
	}
	return s
}

// String gives the accuracies of [GoalScores.Labelled] as percentages.
func (s GoalScores) String() string {
	s = s.Labelled()
	text := fmt.Sprintf("joint goal %.1f", 100*s.Joint.Value)
	if s.Requests.Total > 0 {
		text += fmt.Sprintf(", requests %.1f", 100*s.Requests.Value)
	}
	if s.Intents.Total > 0 {
		text += fmt.Sprintf(", intents %.1f", 100*s.Intents.Value)
	}
	return text
}

var _ Accumulator[*Goals, StatePair, GoalScores] = (*Goals)(nil)

// Add implements [Accumulator].
func (g *Goals) Add(p StatePair) error {
	if err := p.check(); err != nil {
		return err
	}
	allRight := true
	for _, key := range p.keys() {
		gold, predicted := p.values(key)
		right := gold.Sorted() == predicted.Sorted()
		g.slots, allRight = addEntry(g.slots, key, oneCase(right)), allRight && right
	}
	gold, predicted := p.Gold.Summary(), p.Predicted.Summary()
	sameRequests := slices.Equal(p.scoredSet(slices.Clone(gold.Requested)), p.scoredSet(slices.Clone(predicted.Requested)))
	sameIntents := p.hasIntents(gold.Intents, predicted.Intents) && p.hasIntents(predicted.Intents, gold.Intents)
	g.joint = g.joint.plus(oneCase(allRight))
	g.requests = g.requests.plus(oneCase(sameRequests))
	g.intents = g.intents.plus(oneCase(sameIntents))
	g.withRequests += min(len(gold.Requested), 1)
	g.withIntents += min(len(gold.Intents), 1)
	return nil
}

func (p StatePair) hasIntents(all, some map[string]string) bool {
	for domain, intent := range some {
		if p.scores(domain) && all[domain] != intent {
			return false
		}
	}
	return true
}

// Merge implements [Accumulator].
func (g *Goals) Merge(other *Goals) error {
	g.joint = g.joint.plus(other.joint)
	g.requests = g.requests.plus(other.requests)
	g.intents = g.intents.plus(other.intents)
	g.withRequests, g.withIntents = g.withRequests+other.withRequests, g.withIntents+other.withIntents
	g.slots = addEntries(g.slots, other.slots)
	return nil
}

// Result implements [Accumulator].
func (g *Goals) Result() (GoalScores, error) {
	turns := g.joint.total
	if turns == 0 {
		return GoalScores{}, ErrEmpty
	}
	slots := mapEntries(g.slots, func(set tally) Accuracy {
		return tally{turns - (set.total - set.right), turns}.accuracy()
	})
	return GoalScores{g.joint.accuracy(), g.requests.accuracy(), g.intents.accuracy(), slots, g.withRequests, g.withIntents}, nil
}

// Empty implements [Accumulator].
func (*Goals) Empty() *Goals { return new(Goals) }
