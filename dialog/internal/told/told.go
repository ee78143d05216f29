// Package told works out the true state of a dialog from what its user meant.
package told

import (
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// After returns the state after a user's turn. It shares what is unchanged with before.
func After(before dialog.Frame, meant dialog.Actions) *dialog.Frame {
	f := before
	f.Requested = nil
	for _, a := range meant {
		act := a.Act()
		for _, arg := range a.Args() {
			switch {
			case act == dialog.ActInform && arg.Key.Slot == dialog.SlotPurpose:
				intent, _ := arg.Value.One()
				f = f.WithIntent(arg.Key.Domain, intent)
			case arg.IsBuiltIn():
			case act == dialog.ActInform && f.Value(arg.Key) != arg.Value, act == dialog.ActConfirm && f.Value(arg.Key) != arg.Value:
				f = f.With(arg.Key, arg.Value)
			case act == dialog.ActDisconfirm && f.Value(arg.Key) == arg.Value:
				f = f.With(arg.Key, ontology.Value{})
			case (act == dialog.ActRequest || act == dialog.ActYesNoQuestion) && !slices.Contains(f.Requested, arg.Key):
				f.Requested = append(f.Requested, arg.Key)
			}
		}
	}
	return &f
}
