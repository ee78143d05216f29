package sgd

import (
	"fmt"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/fuzzy"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/ontology"
)

// A Frame is the state of one service.
type Frame struct {
	Service   string
	Intent    string
	Requested []string
	// Values has the wordings of each slot's value. Of a prediction's, only the first counts.
	Values map[string][]string
	// Mentions are the values in the turn's text. If a prediction's are nil, its tagging is not scored.
	Mentions []Mention
}

// A Mention is a stretch of text that gives a slot its value.
type Mention struct{ Slot, Text string }

// TurnOf returns the frames of a tracker's state and its labels: one for each of p's domains, or
// for every service if it names none. Don't-care becomes "dontcare".
func (s *Scorer) TurnOf(p metrics.StatePair) Turn {
	var t Turn
	for _, service := range p.Domains {
		t.Gold, t.Predicted = append(t.Gold, frameOf(p.Gold, service, p.Alternatives)), append(t.Predicted, frameOf(p.Predicted, service, nil))
	}
	if len(p.Domains) > 0 || len(s.services) == 0 {
		return t
	}
	for _, service := range s.services {
		p.Domains = append(slices.Clip(p.Domains), service.Name())
	}
	return s.TurnOf(p)
}

func frameOf(st dialog.State, service string, alternatives map[ontology.Key][]string) Frame {
	summary := st.Summary()
	f := Frame{Service: service, Intent: summary.Intents[service], Values: map[string][]string{}}
	for _, key := range summary.Requested {
		if key.Domain == service {
			f.Requested = append(f.Requested, key.Slot)
		}
	}
	for key, v := range st.All() {
		if v.IsDontCare() {
			v = ontology.Of("dontcare")
		}
		if key.Domain == service {
			f.Values[key.Slot] = append(v.Items(), alternatives[key]...)
		}
	}
	return f
}

// A Figure is the official name of a score.
type Figure string

// The figures. A joint accuracy is the product of the slots' scores, so fuzzy matching makes it
// fractional. An average accuracy is their mean over the slots that the gold state has.
const (
	IntentAccuracy     Figure = "active_intent_accuracy"
	JointGoal          Figure = "joint_goal_accuracy"
	JointCategorical   Figure = "joint_cat_accuracy"
	JointText          Figure = "joint_noncat_accuracy"
	AverageGoal        Figure = "average_goal_accuracy"
	AverageCategorical Figure = "average_cat_accuracy"
	AverageText        Figure = "average_noncat_accuracy"
	RequestedPrecision Figure = "requested_slots_precision"
	RequestedRecall    Figure = "requested_slots_recall"
	RequestedF1        Figure = "requested_slots_f1"
	TaggingPrecision   Figure = "slot_tagging_precision"
	TaggingRecall      Figure = "slot_tagging_recall"
	TaggingF1          Figure = "slot_tagging_f1"
)

func isText(s ontology.Slot) bool { return s.Info().Kind == ontology.KindText }

func (m Matching) score(schema ontology.Domain, gold, predicted Frame) (Group, error) {
	g := Group{IntentAccuracy: one(gold.Intent == predicted.Intent)}
	g[RequestedPrecision], g[RequestedRecall], g[RequestedF1] = compareBags(gold.Requested, predicted.Requested)
	if predicted.Mentions != nil {
		texts := func(f Frame) []Mention {
			return slices.DeleteFunc(slices.Clone(f.Mentions), func(m Mention) bool { s, ok := schema.Slot(m.Slot); return !ok || !isText(s) })
		}
		g[TaggingPrecision], g[TaggingRecall], g[TaggingF1] = compareBags(texts(gold), texts(predicted))
	}
	var every, categorical, text slotScores
	for _, s := range schema.Slots() {
		wanted, isSet := gold.Values[s.Key().Slot]
		given, isGiven := predicted.Values[s.Key().Slot]
		score := one(isSet == isGiven)
		if isSet && isGiven {
			if len(wanted) == 0 || len(given) == 0 {
				return nil, fmt.Errorf("the slot %s has an empty list of values; leave it out", s.Key())
			}
			score = m.compare(wanted, given[0], isText(s))
		}
		if every.add(score, isSet); isText(s) {
			text.add(score, isSet)
		} else {
			categorical.add(score, isSet)
		}
	}
	every.report(g, JointGoal, AverageGoal)
	categorical.report(g, JointCategorical, AverageCategorical)
	text.report(g, JointText, AverageText)
	return g, nil
}

func (m Matching) compare(wanted []string, given string, text bool) float64 {
	switch {
	case !text:
		return one(wanted[0] == given)
	case m == Exact:
		return one(slices.Contains(wanted, given))
	}
	backend, best := fuzzy.Levenshtein, 0
	if m == Difflib {
		backend = fuzzy.Difflib
	}
	for _, wording := range wanted {
		best = max(best, backend.TokenSortRatio(wording, given))
	}
	return float64(best) / 100
}

type slotScores struct {
	slots, set     int
	product, total float64
}

func (s *slotScores) add(score float64, isSet bool) {
	if s.slots++; s.slots == 1 {
		s.product = 1
	}
	if s.product *= score; isSet {
		s.set, s.total = s.set+1, s.total+score
	}
}

func (s *slotScores) report(g Group, joint, average Figure) {
	if s.slots > 0 {
		g[joint] = s.product
	}
	if s.set > 0 {
		g[average] = s.total / float64(s.set)
	}
}

// compareBags counts repeats, and gives 1 where there is nothing to divide by.
func compareBags[T comparable](gold, predicted []T) (precision, recall, f1 float64) {
	left := slices.Clone(gold)
	for _, item := range predicted {
		if i := slices.Index(left, item); i >= 0 {
			left = slices.Delete(left, i, i+1)
		}
	}
	share := func(whole []T) float64 {
		if len(whole) == 0 {
			return 1
		}
		return float64(len(gold)-len(left)) / float64(len(whole))
	}
	if precision, recall = share(predicted), share(gold); precision+recall > 0 {
		f1 = 2 * precision * recall / (precision + recall)
	}
	return precision, recall, f1
}

func one(right bool) float64 {
	if right {
		return 1
	}
	return 0
}
