package corpus

import (
	"iter"

	"github.com/dialogkit/dialogkit/dialog"
)

// Stats describe a corpus. The zero value is that of no dialogs. It is not safe for concurrent use.
type Stats struct {
	Dialogs   int     `json:"dialogs"`
	Turns     int     `json:"turns"` // of all speakers
	MeanTurns float64 `json:"mean_turns"`
	MaxTurns  int     `json:"max_turns"`
	Queries   int     `json:"queries"` // turns that hold one
	// QueryShare is Queries over Turns, and MeanQueryShare the mean of that ratio over the dialogs.
	QueryShare     float64 `json:"query_share"`
	MeanQueryShare float64 `json:"mean_query_share"`

	Acts     map[dialog.Speaker]map[dialog.Act]int `json:"acts,omitempty"` // as they were meant
	Outcomes map[dialog.Outcome]int                `json:"outcomes,omitempty"`
}

// Add counts a dialog.
func (s *Stats) Add(d dialog.Dialog) {
	if s.Acts == nil {
		s.Acts, s.Outcomes = map[dialog.Speaker]map[dialog.Act]int{}, map[dialog.Outcome]int{}
	}
	queries := 0
	for i := range d.Turns {
		t := &d.Turns[i]
		counts, meant := s.Acts[t.Speaker], t.Labels.Actions
		if counts == nil {
			counts = map[dialog.Act]int{}
			s.Acts[t.Speaker] = counts
		}
		if meant == nil {
			meant = t.Actions
		}
		for _, a := range meant {
			counts[a.Act()]++
		}
		if meant.Has(dialog.ActQuery) {
			queries++
		}
	}
	if d.Simulation != nil && d.Simulation.Outcome != "" {
		s.Outcomes[d.Simulation.Outcome]++
	}
	s.Dialogs, s.Turns, s.MaxTurns, s.Queries = s.Dialogs+1, s.Turns+len(d.Turns), max(s.MaxTurns, len(d.Turns)), s.Queries+queries
	s.MeanTurns, s.QueryShare = ratio(s.Turns, s.Dialogs), ratio(s.Queries, s.Turns)
	s.MeanQueryShare += (ratio(queries, len(d.Turns)) - s.MeanQueryShare) / float64(s.Dialogs)
}

func ratio(a, b int) float64 { return float64(a) / float64(max(b, 1)) }

// Count returns the same dialogs, and adds each as it passes.
func (s *Stats) Count(dialogs iter.Seq2[dialog.Dialog, error]) iter.Seq2[dialog.Dialog, error] {
	return func(yield func(dialog.Dialog, error) bool) {
		for d, err := range dialogs {
			if err == nil {
				s.Add(d)
			}
			if !yield(d, err) {
				return
			}
		}
	}
}
