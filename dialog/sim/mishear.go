package sim

import (
	"math/rand/v2"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/vocab"
	"github.com/dialogkit/dialogkit/ontology"
)

const (
	leastConfidence  = 0.1
	referenceCeiling = 0.99
	yesNoBonus       = 0.1 // a yes or no is easier to hear
)

// mishear is the action channel. It returns one heard action for each that was meant.
func (w *world) mishear(meant dialog.Actions, r *rand.Rand) (heard dialog.Actions, confidence float64) {
	ceiling, e := 1.0, w.Complexity.Environment
	if w.Reference {
		ceiling = referenceCeiling
	}
	// The conversion keeps a processor from fusing the product with the sum.
	confidence = min(max(1-e.ErrorRate+float64(e.Deviation*r.NormFloat64()), leastConfidence), ceiling)
	if meant.Has(dialog.ActConfirm) || meant.Has(dialog.ActDisconfirm) {
		confidence = min(confidence+yesNoBonus, ceiling)
	}
	heard = slices.Clone(meant)
	for i, a := range heard {
		switch wrong := happens(r, 1-confidence); {
		case a.Act() == dialog.ActInform && len(a.Args()) > 0:
			heard[i] = w.mishearValue(a, wrong, r)
		case wrong && isAboutLine(a):
			heard[i] = w.mishearLine(a, r)
		case wrong && a.Act() == dialog.ActConfirm:
			heard[i] = dialog.NewAction(dialog.ActDisconfirm, a.Args()...)
		case wrong && a.Act() == dialog.ActDisconfirm:
			heard[i] = dialog.NewAction(dialog.ActConfirm, a.Args()...)
		}
	}
	return heard, confidence
}

func isAboutLine(a dialog.Action) bool {
	acts := []dialog.Act{dialog.ActLine, dialog.ActAddLine, dialog.ActChangeLine, dialog.ActDropLine}
	return slices.Contains(acts, a.Act()) && len(a.Args()) > 0
}

// mishearLine draws one of a line's values anew.
func (w *world) mishearLine(a dialog.Action, r *rand.Rand) dialog.Action {
	args := slices.Clone(a.Args())
	arg := &args[r.IntN(len(args))]
	if s := w.slots[arg.Key]; s != nil {
		arg.Value = w.anyValue(s, r)
	}
	return dialog.NewAction(a.Act(), args...)
}

func (w *world) mishearValue(inform dialog.Action, wrong bool, r *rand.Rand) dialog.Action {
	s, corrects := w.slots[inform.Args()[0].Key], happens(r, w.Complexity.Interaction.SelfCorrect)
	if s == nil || !wrong && !corrects {
		return inform
	}
	args := append(make([]dialog.Arg, 0, 3), inform.Args()...)
	if wrong {
		args[0].Value = w.anyAnswer(s, r)
	}
	for try := 0; corrects && try < tries; try++ {
		if decoy := w.anyAnswer(s, r); decoy != args[0].Value {
			args = append(args, dialog.Arg{Key: ontology.Key{Domain: s.key.Domain, Slot: vocab.SlotSelfCorrect}, Value: decoy})
			break
		}
	}
	return dialog.NewAction(dialog.ActInform, args...)
}
