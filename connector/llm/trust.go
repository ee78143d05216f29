package llm

import (
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// The scores of the model's actions. They are no probabilities.
const (
	// leastSure is the score below which a bot asks about a value, as in [parse.Reading].
	leastSure = 0.6
	// believed has a bot go on, and repeat the value so that the user can object.
	believed = 0.7
	// unproven has a bot ask. It is 0 because a bot adds up the scores of what it hears twice.
	unproven = 0.0
)

func isDoubtful(a dialog.Action) bool { return dialog.Score(a) < leastSure }

// A trust says how far the model is believed in a scene: only where a read-back stands between its word and any handler.
type trust struct {
	domain ontology.Domain
	scene  dialog.Scene
}

// coversIntent is false if the intent, or one that it needs done first, has a handler without a read-back.
func (t trust) coversIntent(name string) bool {
	if slices.Contains(t.scene.NoReadBack, name) {
		return false
	}
	for _, intent := range t.domain.Info().Intents {
		if intent.Name != name {
			continue
		}
		for step := range intent.AllSteps() {
			// A domain has no circles of these.
			if (step.Kind == ontology.StepNeeds || step.Kind == ontology.StepRun) && !t.coversIntent(step.Name) {
				return false
			}
		}
	}
	return true
}

// coversSlot looks at every intent, since a value can pass from one task to another.
func (t trust) coversSlot(key ontology.Key) bool {
	return !slices.ContainsFunc(t.domain.Info().Intents, func(intent ontology.Intent) bool {
		return hasSlot(intent, key.Slot) && !t.coversIntent(intent.Name)
	})
}

// canAskAbout is false where a bot would take a doubtful value without a question: one from the user's own list,
// or an item of a set to which the next message adds.
func (t trust) canAskAbout(key ontology.Key) bool {
	s, _ := t.domain.Slot(key.Slot)
	return !s.Info().Multi && sourceOf(t.domain, key.Slot) == ""
}

// limit is for a tracker's changes. It has a bot ask about a value that no read-back covers, and leaves out the other such changes.
func (t trust) limit(changes dialog.Actions) (kept dialog.Actions) {
	for _, a := range changes {
		arg := a.Args()[0]
		name, _ := arg.Value.One()
		switch {
		case arg.Key.Slot == dialog.SlotPurpose:
			if t.coversIntent(name) {
				kept = append(kept, a)
			}
		case a.Act() == dialog.ActRequest || t.coversSlot(arg.Key):
			kept = append(kept, a)
		case a.Act() == dialog.ActInform && t.canAskAbout(arg.Key):
			kept = append(kept, dialog.WithScore(a, unproven))
		}
	}
	return kept
}

// coversYes reports whether a yes to a prompt would only lead on towards a read-back.
func (t trust) coversYes(prompt dialog.Actions) bool {
	if prompt.Has(dialog.ActReadBack) || prompt.Has(dialog.ActFailed) || !t.coversIntent(t.scene.Intent) {
		return false
	}
	for arg := range prompt.Args(dialog.ActExplicitConfirm) {
		if !t.coversSlot(arg.Key) {
			return false
		}
	}
	return slices.ContainsFunc([]dialog.Act{dialog.ActAskAccept, dialog.ActOfferIntent, dialog.ActExplicitConfirm}, prompt.Has)
}
