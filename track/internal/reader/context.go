package reader

import (
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/explain"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/ontology"
)

// Context is what a user's message is read against.
type Context struct {
	dialog.Scene
	Domains []string       // in play; none means all
	Prompt  dialog.Actions // of the system's last turn
	Asked   []int          // the slots that the system just asked about
	Checked []dialog.Arg   // the values that it asked the user to confirm, or repeated in passing
	// Guess is what a learned model makes of the message, if there is such a model.
	Guess *Guess
	// NoIntents leaves the intents to the caller, so that a value may go to any slot in play.
	NoIntents bool
	// Explanation, if it is not nil, is given the values and the intents that were weighed.
	Explanation *explain.Turn
}

// A Guess has the intent or fixed answer that a message asks for, or two intents that are close, or none.
type Guess struct{ Choices []dialog.Arg }

// NewContext works out what the system asked, from its actions or else from its words.
// The system's utterance may be nil if it has actions.
func (r *Reader) NewContext(scene dialog.Scene, domains []string, prompt dialog.Actions, said *scan.Utterance) Context {
	c := Context{Scene: scene, Domains: domains, Prompt: prompt}
	c.Checked = slices.Collect(prompt.Args(dialog.ActExplicitConfirm, dialog.ActImplicitConfirm))
	ask := func(slot int) {
		if s := &r.Slots[slot]; s.Role.Informable() && s.InPlay(domains) && !slices.Contains(c.Asked, slot) {
			c.Asked = append(c.Asked, slot)
		}
	}
	for arg := range prompt.Args(dialog.ActRequest) {
		if slot, ok := r.Place(arg.Key); ok {
			ask(slot)
		}
	}
	if len(prompt) > 0 || said == nil {
		return c
	}
	questions := make([]bool, len(said.Notes))
	for _, note := range said.Notes {
		questions[note.Clause] = questions[note.Clause] || note.Cue&scan.Question != 0
	}
	for _, m := range said.Mentions {
		if m.IsName() && !m.Covered && m.Quality < lexicon.Faint && questions[said.Notes[m.Start].Clause] {
			ask(m.Slot)
		}
	}
	return c
}

func (g *reading) isAsked(slot int) bool { return slices.Contains(g.Asked, slot) }

// shown returns the value that the system has just said for a slot, or the zero Value.
func (g *reading) shown(slot int) (v ontology.Value) {
	for arg := range g.Prompt.Args(dialog.ActExplicitConfirm, dialog.ActImplicitConfirm, dialog.ActRecap, dialog.ActDescribe, dialog.ActReadBack) {
		if arg.Key == g.Slots[slot].Key {
			v = arg.Value
		}
	}
	return v
}

func (g *reading) isShown(slot int) bool { return !g.shown(slot).IsUnset() }

// current returns the value that a slot has, as the user last heard it.
func (g *reading) current(slot int) ontology.Value {
	if v := g.shown(slot); !v.IsUnset() {
		return v
	}
	return g.State.Value(g.Slots[slot].Key)
}

// inHand returns the task that is under way, or nil.
func (g *reading) inHand() *task {
	if g.Intent == "" {
		return nil
	}
	return g.tasks[taskName{g.builtIn("").Domain, g.Intent}]
}

// inScope reports whether the message can give a slot a value: the slot is of a task that the message
// names, or else of the one in hand. With neither, any slot can be meant.
func (g *reading) inScope(slot int) bool {
	s := &g.Slots[slot]
	switch {
	case s.IsIntent() || !s.InPlay(g.Domains):
		return false
	case g.isAsked(slot) || !s.Role.Informable():
		return true
	case s.Secret:
		return g.isNamed(slot)
	}
	named := false
	for _, r := range g.requests {
		if !r.negated && slices.Contains(r.task.slots, slot) {
			return true
		}
		named = named || !r.negated && r.task.domain == s.Key.Domain
	}
	if t := g.inHand(); t != nil {
		return slices.Contains(t.slots, slot) || slices.Contains(t.waiting, slot)
	}
	return !named
}

// isNamed reports whether the slot's name stands in the message.
func (g *reading) isNamed(slot int) bool {
	return slices.ContainsFunc(g.Mentions, func(m scan.Mention) bool { return m.Slot == slot && m.IsName() && m.IsFirm() })
}

// slotsWhere returns the slots that the user can now give, among those that pass a test.
func (g *reading) slotsWhere(passes func(*scan.Slot) bool) (slots []int) {
	for slot := range g.Slots {
		if s := &g.Slots[slot]; passes(s) && s.Role.Informable() && g.inScope(slot) {
			slots = append(slots, slot)
		}
	}
	return slots
}
