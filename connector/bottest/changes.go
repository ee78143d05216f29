package bottest

import (
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/draw"
	"github.com/dialogkit/dialogkit/ontology"
)

// changeMind gives one constraint another value that some row has. A row that did not fit is not thereby forgiven.
func (u *user) changeMind() (changed bool, err error) {
	if u.changes < 1 || u.Row == "" || !u.fits(u.rows[u.Row]) {
		return false, nil
	}
	u.changes--
	for _, i := range u.rand.Perm(len(u.wishes)) {
		w := u.wishes[i]
		if !w.constraint || w.value.IsDontCare() {
			continue
		}
		rows, err := u.matches(u.ctx, &u.goal, w)
		if err != nil {
			return false, err
		}
		if rows = slices.DeleteFunc(rows, func(row ontology.Row) bool {
			return len(row.Values[w.Key().Slot].Items()) == 0 || ontology.Fits(w.Slot, row.Values[w.Key().Slot], w.value)
		}); len(rows) > 0 {
			w.value, u.Row = draw.Pick(u.rand, rows).Values[w.Key().Slot], ""
			u.say(dialog.ActNewSearch, dialog.Arg{Key: u.itemKey()})
			u.give(w)
			return true, nil
		}
	}
	return false, nil
}

// changeTask changes a line or a value of a task with steps, which may lead into another branch.
func (u *user) changeTask() (changed bool) {
	if u.changes < 1 || u.intent.Steps == nil || len(u.wishes) == 0 && !u.route.hasList {
		return false
	}
	for try := 0; try < mostDraws && !changed; try++ {
		if u.route.hasList && (len(u.wishes) == 0 || u.happens(0.5)) {
			changed = u.changeLines()
		} else {
			changed = u.changeValue(draw.Pick(u.rand, u.wishes))
		}
	}
	if changed && u.happens(0.5) {
		u.meant = slices.Insert(u.meant, 0, dialog.NewAction(dialog.ActDisconfirm))
	}
	u.changes--
	return changed
}

// changeValue leaves dates alone, since one may have to stay before another.
func (u *user) changeValue(w *wish) (changed bool) {
	if !w.needed || w.constraint || w.Info().Kind == ontology.KindDate {
		return false
	}
	old := w.value
	u.redraw(&u.goal, w, u.rand)
	u.reroute(&u.goal)
	if w.value == old || !u.route.acts {
		w.value = old
		u.reroute(&u.goal)
		return false
	}
	u.give(w)
	return true
}
