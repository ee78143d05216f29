package bot

import (
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

func (b *Bot) isSensitive(key ontology.Key) bool {
	s, known := b.domain.Slot(key.Slot)
	return known && s.Info().Sensitive || slices.ContainsFunc(b.opts.Sensitive, func(marked ontology.Slot) bool { return marked.Key() == key })
}

func (b *Bot) sensitiveValues(st dialog.State) (found []string) {
	for _, s := range b.domain.Slots() {
		if b.isSensitive(s.Key()) {
			found = append(found, st.Value(s.Key()).Items()...)
		}
	}
	return found
}

// sensitiveArgs returns the sensitive values of actions, with their wording.
func (b *Bot) sensitiveArgs(actions dialog.Actions) (found []string) {
	for _, a := range actions {
		for _, arg := range a.Args() {
			if b.isSensitive(arg.Key) && a.Act() != dialog.ActOptions && !arg.Value.IsDontCare() {
				found = append(append(found, arg.Text), arg.Value.Items()...)
			}
		}
	}
	return found
}

// sensitiveWords also takes what was not understood in an answer that should have given a sensitive value.
func (b *Bot) sensitiveWords(u dialog.Turn, heard dialog.Actions) []string {
	found := slices.Concat(b.sensitiveValues(u.Scene.State), b.sensitiveArgs(heard))
	for asked := range u.Previous.Actions.Args(dialog.ActRequest) {
		if !b.isSensitive(asked.Key) {
			continue
		}
		for arg := range heard.Args(dialog.ActUnread) {
			found = append(found, arg.Text)
		}
		if len(heard) == 0 {
			found = append(found, u.Text)
		}
		for _, h := range u.Hypotheses {
			found = append(found, h.Text)
		}
	}
	return found
}
