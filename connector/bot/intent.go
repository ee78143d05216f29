package bot

import (
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

func (t *turn) namedIntents(act dialog.Act) (names []string) {
	for arg := range t.heard.Args(act) {
		if name, _ := arg.Value.One(); arg.Key.Slot == dialog.SlotPurpose && name != "" && t.forms[name] != nil && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// chooseIntent takes the intent that the user names, or else the one that their values point to.
func (t *turn) chooseIntent() {
	named := t.namedIntents(dialog.ActInform)
	if len(named) == 0 {
		if f := t.inferIntent(); f != nil {
			named = []string{f.Name}
		}
	}
	if len(named) > 1 && (t.forms[named[0]].Transactional || t.forms[named[1]].Transactional) {
		defer func() { t.Agenda.Next = named[1] }()
	}
	if len(named) == 0 || named[0] == t.Agenda.Intent && !t.Agenda.Settled {
		return
	}
	// What the bot last asked was about the other task.
	t.Prompt = nil
	next := agenda{Intent: named[0], Wanted: t.Agenda.Wanted, Reopened: t.Agenda.Reopened}
	if old := t.form(); old != nil && old.searches && t.forms[named[0]].searches {
		next.Offer, next.Declined, next.Accepted = t.Agenda.Offer, t.Agenda.Declined, t.Agenda.Settled
	}
	t.Agenda = next
}

func (t *turn) inferIntent() *form {
	active, searching := t.form(), false
	var given []ontology.Key
	for _, key := range t.changed {
		if !t.state.Value(key).IsUnset() {
			given = append(given, key)
		}
	}
	for arg := range t.heard.Args(dialog.ActRequest, dialog.ActYesNoQuestion) {
		searching = searching || arg.Key.Slot == dialog.SlotDefault || !arg.IsBuiltIn() && t.Agenda.Offer == nil
	}
	if active != nil && active.hasAll(given) && (active.searches || !searching || !t.Agenda.Settled) {
		return nil
	}
	var candidates []*form
	for _, intent := range t.domain.Info().Intents {
		if f := t.forms[intent.Name]; f.hasAll(given) && (f.searches || !searching) {
			candidates = append(candidates, f)
		}
	}
	if len(candidates) == 0 || len(given) == 0 && !searching && (len(t.forms) > 1 || t.Prompt.Has(dialog.ActAskMore) || t.said.Has(dialog.ActDropped)) {
		return nil
	}
	// A search is a harmless guess.
	best := slices.IndexFunc(candidates, func(f *form) bool { return f.searches && !f.Transactional })
	if best < 0 && len(candidates) > 1 {
		return nil
	}
	f := candidates[max(best, 0)]
	if active != nil && !t.Agenda.Settled && slices.ContainsFunc(t.values(active), func(arg dialog.Arg) bool { return !f.has(arg.Key) }) {
		return nil
	}
	return f
}
