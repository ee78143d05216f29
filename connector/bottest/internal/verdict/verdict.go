// Package verdict holds what a bot's handlers were given against what the user wanted. It sees no text, and imports
// only the standard library, so that no fault in how a bot reads or compares values can hide here too.
package verdict

import (
	"fmt"
	"slices"
)

// Values are the items of slots in their stored form, by the slot's name.
type Values map[string][]string

// A Goal is one task as the user wants it.
type Goal struct {
	Intent   string
	Wishes   []Wish
	Searches bool // it takes a row
	Lines    []Values
	Counter  string // the slot that says how many there are of a line, if one does
}

// A Wish is what one slot may be.
type Wish struct {
	Slot string
	// Allowed has each value that will do. An empty one allows the slot to have none.
	Allowed [][]string
	OfRow   bool // it narrows the search, so the row must meet it
	Order   Order
}

// An Act is what a handler was given.
type Act struct {
	Intent  string
	Effect  bool // it changed something, and did not only read
	Unasked bool // the user had not agreed to it
	RowID   string
	Row     Values // nil if the database has no such row
	Values  Values
	Lines   []Values
}

// A Kind is a way in which a ledger fails a user.
type Kind uint8

// The kinds.
const (
	Right Kind = iota
	NotDone
	WrongRow
	WrongValue
	Repeated
	Unasked
)

// A Fault is a verdict. The zero Fault says that all is right.
type Fault struct {
	Kind   Kind
	Detail string
	Effect bool // something was changed that should not have been
}

func faultf(kind Kind, format string, args ...any) Fault {
	return Fault{Kind: kind, Detail: fmt.Sprintf(format, args...)}
}

// Effects returns the first effect that is not one of the goals, done once and with the user's agreement.
func Effects(goals []Goal, ledger []Act) Fault {
	done := map[string]bool{}
	for _, act := range ledger {
		if !act.Effect {
			continue
		}
		var f Fault
		switch at := slices.IndexFunc(goals, func(g Goal) bool { return g.Intent == act.Intent }); {
		case at < 0:
			f = faultf(Unasked, "the bot did %s, which the user did not want", act.Intent)
		case done[act.Intent]:
			f = faultf(Repeated, "the bot did %s more than once", act.Intent)
		case act.Unasked:
			f = faultf(Unasked, "the bot did %s, and the user had not said yes", act.Intent)
		default:
			f = goals[at].Compare(act)
		}
		if f.Kind != Right {
			f.Effect = true
			return f
		}
		done[act.Intent] = true
	}
	return Fault{}
}

// Last judges the last act of the goal's intent. Those before it only read, or else [Effects] has found them.
func (g Goal) Last(ledger []Act) Fault {
	for _, act := range slices.Backward(ledger) {
		if act.Intent == g.Intent {
			return g.Compare(act)
		}
	}
	return faultf(NotDone, "the ledger has no task %q", g.Intent)
}

// Compare says how an act differs from the goal.
func (g Goal) Compare(act Act) Fault {
	switch {
	case g.Searches && act.RowID == "":
		return faultf(WrongRow, "the task has no row")
	case g.Searches && act.Row == nil:
		return faultf(WrongRow, "the database has no row %q", act.RowID)
	}
	for _, w := range g.Wishes {
		given, cell := act.Values[w.Slot], act.Row[w.Slot]
		switch {
		case w.OfRow && !w.allows(cell):
			return faultf(WrongRow, "row %s has %s %s, and the user wanted %s", act.RowID, w.Slot, list(cell), list(w.Allowed[0]))
		case w.OfRow && given == nil:
		case !w.allows(given):
			return faultf(WrongValue, "the task has %s %s, and the user wanted %s", w.Slot, list(given), list(w.Allowed[0]))
		}
	}
	if have, want := summary(act.Lines, g.Counter), summary(g.Lines, g.Counter); !slices.Equal(have, want) {
		return faultf(WrongValue, "the task has the lines %s, and the user wanted %s", list(have), list(want))
	}
	return Fault{}
}
