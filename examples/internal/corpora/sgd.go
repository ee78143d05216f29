package corpora

import (
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/metrics/sgd"
)

// SGDRows returns a table of the official scores, or nothing for nil.
func SGDRows(s *sgd.Scores) [][]string {
	if s == nil {
		return nil
	}
	rows := [][]string{nil, {"services", "intent", "requested F1", "average goal", "joint goal by frame"}}
	for i, group := range []sgd.Group{s.All, s.Seen, s.Unseen} {
		row := []string{[]string{"all", "seen", "unseen"}[i]}
		for _, figure := range []sgd.Figure{sgd.IntentAccuracy, sgd.RequestedF1, sgd.AverageGoal, sgd.JointGoal} {
			row = append(row, cli.Percent(group[figure]))
		}
		if len(group) > 0 {
			rows = append(rows, row)
		}
	}
	return rows
}
