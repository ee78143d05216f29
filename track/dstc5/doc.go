// Package dstc5 is the Fifth Dialog State Tracking Challenge: its corpus, main task and pilot tasks,
// with the files and scores of the organisers' scripts.
//
// [ReadOntology] and [ReadDataset] read the data. [Track] runs any tracker over it, such as a [Baseline];
// [Train] makes our own [System] for any task. [Check] and [Score] judge an [Output].
//
// The corpus needs a signed licence, and nothing here has been run on it. The formats come from the
// handbook and the scripts, and the shape of the word alignments is inferred.
package dstc5

import (
	"fmt"
	"strings"

	"github.com/dialogkit/dialogkit/internal/text/suggest"
)

// A Task is one of the challenge's.
type Task string

// The tasks. All but the main one are for one role at a time.
const (
	Main Task = "MAIN" // track each segment's frame
	SLU  Task = "SLU"  // find an utterance's speech acts and semantic tags
	SAP  Task = "SAP"  // predict its speech acts without seeing it
	SLG  Task = "SLG"  // word it, from its acts and tags
	E2E  Task = "E2E"  // word it, from its tags and the other role's turns; filed and scored as SLG
)

// A Role is one of the two speakers.
type Role string

// The roles.
const (
	Guide   Role = "GUIDE"
	Tourist Role = "TOURIST"
)

// ParseTask reads a task in any letter case.
func ParseTask(name string) (Task, error) { return parseName("task", name, Main, SLU, SAP, SLG, E2E) }

// ParseRole reads a role in any letter case.
func ParseRole(name string) (Role, error) { return parseName("role", name, Guide, Tourist) }

func parseName[S ~string](what, name string, known ...S) (S, error) {
	for _, k := range known {
		if strings.EqualFold(string(k), strings.TrimSpace(name)) {
			return k, nil
		}
	}
	return "", suggest.Unknown(what, name, known)
}

// filedAs is the task whose files and format t has.
func (t Task) filedAs() Task {
	if t == E2E {
		return SLG
	}
	return t
}

func (r Role) title() string { return string(r[:1]) + strings.ToLower(string(r[1:])) }

func inUtterance(session, index int, err error) error {
	return fmt.Errorf("dialog %d, utterance %d: %w", session, index, err)
}
