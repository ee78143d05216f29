package hear

import (
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// continuesRejection is true of the second item in "not ham and olives".
func (r *reader) continuesRejection(last, m *scan.Mention) bool {
	return last != nil && last.Slot == m.Slot && r.slots[m.Slot].Multi && m.Start == last.End+1 && r.found[len(r.found)-1].action.Act() == dialog.ActDisconfirm &&
		slices.Contains([]string{"and", "or", "nor", "和", "、", "或"}, r.Tokens[last.End].Text)
}

// settleSets has items replace a slot's earlier ones, where the user corrects or states the whole set. Otherwise they add to it.
func (r *reader) settleSets() {
	adds := slices.ContainsFunc(r.Tokens, func(t words.Token) bool {
		return slices.Contains([]string{"also", "add", "too", "plus", "extra", "well", "加", "还", "也"}, t.Text)
	})
	for slot, s := range r.slots {
		if !s.Multi || !r.has(dialog.ActInform, s.Key.Slot) {
			continue
		}
		gives := func(f finding) bool {
			return f.action.Act() == dialog.ActInform && f.action.Args()[0].Key == s.Key
		}
		first, last := r.found[slices.IndexFunc(r.found, gives)].at, 0
		for _, f := range r.found {
			if gives(f) {
				last = f.at
			}
		}
		r.found = slices.DeleteFunc(r.found, func(f finding) bool { return gives(f) && r.moveIn(f.at, last)&correction != 0 })
		named := slices.ContainsFunc(r.Mentions, func(m scan.Mention) bool { return m.Slot == slot && m.IsName() && m.IsFirm() })
		if adds || !named && !r.isAsked(slot) && (r.has(dialog.ActDisconfirm, s.Key.Slot) || r.moveIn(0, last)&(no|correction|change) == 0) {
			continue
		}
		for _, item := range r.State.Value(s.Key).Items() {
			if !slices.ContainsFunc(r.found, func(f finding) bool { return gives(f) && slices.Contains(f.action.Args()[0].Value.Items(), item) }) {
				r.add(first-1, dialog.ActDisconfirm, dialog.Arg{Key: s.Key, Value: ontology.Of(item)})
			}
		}
	}
}
