package track

import (
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// goal returns the goal for a slot, or nil. The state must own its goals before it changes one.
func (s *State) goal(key ontology.Key) *dialog.Goal {
	for i := range s.Goals {
		if s.Goals[i].Key == key {
			return &s.Goals[i]
		}
	}
	return nil
}

func (s *State) storeAnswers(results dialog.Actions) {
	for arg := range results.Args(dialog.ActKBReturn) {
		if goal := s.goal(arg.Key); goal != nil && arg.Role == dialog.RoleGoal {
			goal.Value = arg.Value
		}
	}
}

// contradictsPending reports whether a turn denies or replaces a value that a pending result rests on.
func (s *State) contradictsPending(turn dialog.Actions) bool {
	for used := range s.Pending.Args(dialog.ActKBReturn) {
		if used.Role == dialog.RoleGoal || used.IsBuiltIn() {
			continue
		}
		for given := range turn.Args(dialog.ActInform) {
			if given.Key == used.Key && given.Value != used.Value {
				return true
			}
		}
		for denied := range turn.Args(dialog.ActDisconfirm) {
			if denied.Key == used.Key && denied.Value == used.Value {
				return true
			}
		}
		if s.Value(used.Key) != used.Value {
			return true
		}
	}
	return false
}
