package browsing

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/wob"
)

// A Score sums up episodes.
type Score struct {
	Task     string  `json:"task,omitempty"`
	Episodes int     `json:"episodes"`
	Steps    int     `json:"steps"`
	Success  float64 `json:"success"`
	Reward   float64 `json:"reward"` // the mean

	wins, rewards float64
}

func (s *Score) add(summary wob.Summary) {
	s.Episodes++
	s.Steps += summary.Steps
	s.rewards += summary.Reward
	if summary.Success() {
		s.wins++
	}
	s.Success, s.Reward = s.wins/float64(s.Episodes), s.rewards/float64(s.Episodes)
}

func (s Score) row(name string) []string {
	steps := float64(s.Steps) / float64(max(s.Episodes, 1))
	return []string{name, strconv.Itoa(s.Episodes), cli.Percent(s.Success), fmt.Sprintf("%.3f", s.Reward), fmt.Sprintf("%.1f", steps)}
}

// Scores are those of all episodes, and of each task's.
type Scores struct {
	Score
	Tasks []Score `json:"tasks"`
}

// Add counts an episode.
func (s *Scores) Add(task string, summary wob.Summary) {
	i := slices.IndexFunc(s.Tasks, func(t Score) bool { return t.Task == task })
	if i < 0 {
		i, s.Tasks = len(s.Tasks), append(s.Tasks, Score{Task: task})
	}
	s.Tasks[i].add(summary)
	s.add(summary)
}

// Rows are the scores as a table, with the given names for the columns of tasks and of rewards.
func (s Scores) Rows(task, reward string) [][]string {
	rows := [][]string{{task, "episodes", "success, %", reward, "steps"}}
	for _, t := range s.Tasks {
		rows = append(rows, t.row(t.Task))
	}
	return append(rows, s.row("all"))
}

type results struct {
	Scores
	LiveRequests *int `json:"live_requests_in_replay,omitempty"`

	refused  []string
	diverged []error
}

// print prints the results, and then returns the errors of the replays that went otherwise than recorded.
func (r results) print(w io.Writer, asJSON bool) error {
	if asJSON {
		return errors.Join(append(r.diverged, cli.JSON(w, r))...)
	}
	rows := r.Rows("task", "reward")
	if r.LiveRequests != nil {
		rows = append(rows, nil, []string{"connections to the stopped site during the replay", strconv.Itoa(*r.LiveRequests)})
	}
	return errors.Join(append(r.diverged, cli.Table(w, rows...))...)
}
