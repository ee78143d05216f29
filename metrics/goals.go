package metrics

import (
	"slices"

	"github.com/dialogkit/dialogkit/ontology"
)

// Goals accumulates joint goal accuracy and its companions, as WOZ 2.0 and MultiWOZ report
// them. Every turn counts, also one with nothing set. The zero Goals is ready to use.
type Goals struct {
	joint, requests, intents tally
	slots                    map[ontology.Key]tally // of the turns in which a slot is set
}

// GoalScores is the result of [Goals].
type GoalScores struct {
	Joint    Accuracy `json:"joint"`    // turns with every slot right
	Requests Accuracy `json:"requests"` // turns with exactly the right set of requested slots
	Intents  Accuracy `json:"intents"`  // turns with every active intent right
	// Slots has each slot that was ever set, scored over all turns.
	Slots map[ontology.Key]Accuracy `json:"slots"`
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
	return GoalScores{g.joint.accuracy(), g.requests.accuracy(), g.intents.accuracy(), slots}, nil
}

// Empty implements [Accumulator].
func (*Goals) Empty() *Goals { return new(Goals) }
