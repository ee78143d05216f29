package corpora

import (
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/metrics"
	"github.com/dialogkit/dialogkit/metrics/multiwoz"
)

// MultiWOZScores returns the scores by MultiWOZ's rule, or nil if the turns were of another corpus.
// In ConvLab's format it takes two of its domains to tell: WOZ has a restaurant too.
func (f Format) MultiWOZScores(rule *multiwoz.Scorer) *multiwoz.Scores {
	scores, err := rule.Result()
	if err != nil || !f.MayBeMultiWOZ() || f == ConvLab && len(scores.Domains) < 2 {
		return nil
	}
	return &scores
}

// MayBeMultiWOZ is true of the formats in which MultiWOZ is released.
func (f Format) MayBeMultiWOZ() bool { return f == MultiWOZ || f == SGD || f == ConvLab }

// StateRows lists the overall scores by name. The rule's may be nil.
func StateRows(goals metrics.GoalScores, frames metrics.FrameScores, rule *multiwoz.Scores) (rows [][]string) {
	joint := "joint goal accuracy"
	if rule != nil {
		rows, joint = [][]string{{"joint goal by MultiWOZ's rule", cli.Percent(rule.Joint.Value)}}, "joint goal, all slots as spelt"
	}
	rows = append(rows, []string{joint, cli.Percent(goals.Joint.Value)})
	if requests := goals.Labelled().Requests; requests.Total > 0 {
		rows = append(rows, []string{"request accuracy", cli.Percent(requests.Value)})
	}
	return append(rows,
		[]string{"slot-value precision", cli.Percent(frames.All.Values.Precision)},
		[]string{"slot-value recall", cli.Percent(frames.All.Values.Recall)},
		[]string{"slot-value F1", cli.Percent(frames.All.Values.F1)})
}

// RuleRows states the settings of MultiWOZ's rule, or nothing for nil.
func RuleRows(rule *multiwoz.Scores) [][]string {
	if rule == nil {
		return nil
	}
	return [][]string{nil, {"MultiWOZ's rule: " + rule.Settings}}
}
