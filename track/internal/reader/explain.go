package reader

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog/explain"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
)

// explain says what became of each value and each intent that the message has.
func (g *reading) explain() explain.Turn {
	turn := explain.Turn{Text: g.Text}
	for _, c := range g.claims {
		if g.Slots[c.slot].Secret {
			continue
		}
		turn.Values = append(turn.Values, explain.Value{
			SlotValue: explain.SlotValue{Slot: g.Slots[c.slot].Key.Slot, Value: c.value.String()},
			Words:     explain.Words{Text: g.Wording(c.Start, c.End), Span: g.Span(c.Start, c.End)},
			Score:     c.score, Why: g.evidenceFor(c), Rivals: g.rivalsOf(c),
		})
	}
	for _, r := range g.requests {
		score, why := g.verdictOn(r)
		turn.Intents = append(turn.Intents, explain.Intent{Name: r.task.intent, Score: score, Why: g.wordsOf(r) + why})
		if r.rival != nil {
			turn.Intents = append(turn.Intents, explain.Intent{Name: r.rival.intent, Score: score, Why: "it fits as well"})
		}
	}
	return turn
}

func (g *reading) evidenceFor(c claim) string {
	why := "it fits the slot"
	switch {
	case c.worded:
		why = "the words beside it point to the slot"
	case g.isAsked(c.slot):
		why = "the slot was asked for"
	case c.source == nil && c.quality > lexicon.Inflected:
		why = "it resembles a value of the slot"
	}
	if c.doubted != "" {
		why += ", but " + c.doubted
	}
	return why
}

func (g *reading) rivalsOf(c claim) (rivals []explain.SlotValue) {
	for _, m := range g.Mentions {
		s := &g.Slots[m.Slot]
		isSame := m.Slot == c.slot && m.Value == c.value
		if isSame || m.IsName() || m.Intent || s.Secret || !c.overlaps(Stretch{m.Start, m.End}) {
			continue
		}
		if rival := (explain.SlotValue{Slot: s.Key.Slot, Value: m.Value.String()}); !slices.Contains(rivals, rival) {
			rivals = append(rivals, rival)
		}
	}
	return rivals
}

func (g *reading) wordsOf(r request) string {
	if len(r.tokens) == 0 {
		return "the model chose it"
	}
	words := make([]string, len(r.tokens))
	for i, at := range r.tokens {
		words[i] = g.Wording(at, at+1)
	}
	return fmt.Sprintf("the words %q fit its phrases", strings.Join(words, " "))
}

func (g *reading) verdictOn(r request) (score float64, but string) {
	if why := g.objectionTo(r); why != "" {
		return 0, ", but " + why
	}
	switch score = g.sureness(r); {
	case r.negated:
		return 0, ", but the user does not want it"
	case score == hinted:
		return score, ", but the message may only mention it"
	}
	return score, ""
}
