package policy

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/draw"
	"github.com/dialogkit/dialogkit/ontology"
)

// A Searcher answers queries from a database. It is safe for concurrent use.
type Searcher struct {
	Database ontology.Database
	// Nearest answers from a row that meets as many constraints as it can, if none meets all,
	// and marks the answer with [dialog.SlotNearest].
	Nearest bool
}

// A row is chosen among this many.
const choiceOfRows = 200

// Answer returns the [dialog.ActKBReturn] for a query. The same seed and constraints choose the
// same row, so keep one seed for a dialog, and later questions are about the item that was offered.
func (s Searcher) Answer(ctx context.Context, query dialog.Action, seed uint64) (dialog.Action, error) {
	if s.Database == nil || query == nil {
		return nil, errors.New("the database or the query is nil")
	}
	args := append(make([]dialog.Arg, 0, usualArgs), query.Args()...)
	rows, err := s.lookUp(ctx, args)
	if err == nil && len(rows) == 0 && s.Nearest && len(args) > 0 {
		rows, err = s.relax(ctx, args)
		args = append(args, dialog.Arg{Key: ontology.Key{Domain: args[0].Key.Domain, Slot: dialog.SlotNearest}, Value: ontology.Of("true")})
	}
	if err != nil {
		return nil, fmt.Errorf("look up the rows: %w", err)
	}
	if len(rows) == 0 {
		return dialog.NewAction(dialog.ActKBReturn, slices.DeleteFunc(args, func(arg dialog.Arg) bool { return arg.Role == dialog.RoleGoal || arg.IsBuiltIn() })...), nil
	}
	for _, arg := range args {
		if arg.Role == dialog.RoleConstraint {
			seed = draw.Seed(seed, arg.Value.String())
		}
	}
	row := rows[draw.Mix(seed)%uint64(len(rows))]
	for i, arg := range args {
		if arg.Key.Slot == dialog.SlotDefault {
			args[i].Value = ontology.Of(row.ID)
		} else if arg.Role == dialog.RoleGoal {
			args[i].Value = row.Values[arg.Key.Slot]
		}
	}
	return dialog.NewAction(dialog.ActKBReturn, args...), nil
}

func (s Searcher) lookUp(ctx context.Context, args []dialog.Arg) ([]ontology.Row, error) {
	return s.Database.Lookup(ctx, ontology.Query{Constraints: constraintsOf(args), Limit: choiceOfRows})
}

func constraintsOf(args []dialog.Arg) map[string]ontology.Value {
	constraints := make(map[string]ontology.Value, len(args))
	for _, arg := range args {
		if arg.Role == dialog.RoleConstraint && !arg.Value.IsDontCare() {
			constraints[arg.Key.Slot] = arg.Value
		}
	}
	return constraints
}

// relax tries each constraint's absence, the last first. Failing that it keeps each in turn that leaves a row.
func (s Searcher) relax(ctx context.Context, args []dialog.Arg) ([]ontology.Row, error) {
	constraints := slices.DeleteFunc(slices.Clone(args), func(arg dialog.Arg) bool { return arg.Role != dialog.RoleConstraint })
	for i := range slices.Backward(constraints) {
		if rows, err := s.lookUp(ctx, slices.Concat(constraints[:i], constraints[i+1:])); err != nil || len(rows) > 0 {
			return rows, err
		}
	}
	var kept []dialog.Arg
	for _, arg := range constraints {
		if rows, err := s.lookUp(ctx, append(kept, arg)); err != nil {
			return nil, err
		} else if len(rows) > 0 {
			kept = append(kept, arg)
		}
	}
	return s.lookUp(ctx, kept)
}
