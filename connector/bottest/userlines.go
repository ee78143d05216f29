package bottest

import (
	"maps"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/draw"
	"github.com/dialogkit/dialogkit/ontology"
)

// A user who has been heard to ask for a change this often, in vain, has the line removed and gives it anew.
const triesToChange = 2

func (g *goal) hasUnsaidLines() bool { return g.route.hasList && g.list.said < len(g.list.wanted) }

func (g *goal) isInList(key ontology.Key) bool { return g.route.hasList && g.list.has(key) }

func (g *goal) isOfLines(a dialog.Action) bool {
	return slices.ContainsFunc(a.Args(), func(arg dialog.Arg) bool { return g.isInList(arg.Key) })
}

// giveLines says the next line, or all that are left. It may leave out what a bot can ask for.
func (u *user) giveLines() {
	l, act := u.list, dialog.ActAddLine
	if l.said == 0 {
		act = dialog.ActLine
	}
	next := l.wanted[l.said:]
	if u.happens(0.3) {
		next = next[:1]
	}
	for _, whole := range next {
		values := maps.Clone(whole)
		if len(l.nameOf(whole, l.wanted)) == 1 && u.happens(0.25) {
			maps.DeleteFunc(values, func(key ontology.Key, _ ontology.Value) bool { return key != l.head() && key != l.counter })
		}
		u.meant = append(u.meant, l.action(act, values))
	}
	l.said += len(next)
}

// answerAboutLine gives a value of the line that the bot asks about. If it has none, that is the user's first lines.
func (u *user) answerAboutLine(reply dialog.Actions, key ontology.Key) {
	l := u.list
	about := linesIn(slices.Collect(reply.Args(dialog.ActAbout)))
	at := slices.IndexFunc(l.shown, func(shown line) bool {
		return shown[key].IsUnset() && (about == nil || maps.Equal(shown, about[0]))
	})
	if at < 0 && key == l.head() || l.said == 0 {
		l.said = 0
		u.giveLines()
		return
	}
	whole := l.wanted[l.said-1]
	if meant, _ := l.pair(); at >= 0 && meant[at] != nil {
		whole = meant[at]
	}
	u.say(dialog.ActInform, dialog.Arg{Key: key, Value: whole[key]})
}

// noticeLines takes in the lines that a reply shows, and returns the edits that would put them right.
// Only a read-back is taken to show the whole list.
func (u *user) noticeLines(reply dialog.Actions) (edits dialog.Actions) {
	if !u.route.hasList {
		return nil
	}
	for _, a := range u.meant {
		if isLineAct(a) && !u.misheard {
			u.editsHeard[dialog.Actions{a}.String()]++
		}
	}
	shown := linesIn(slices.Collect(reply.Args(dialog.ActReadBack)))
	if shown == nil {
		shown = linesIn(shownValues(reply))
	}
	l := u.list
	if reply.Has(dialog.ActDropped) {
		l.said, l.shown = 0, nil
	}
	if shown == nil {
		return nil
	}
	l.shown = shown
	meant, missing := l.pair()
	for i := range shown {
		if edit := u.editOf(shown[i], meant[i]); edit != nil {
			edits = append(edits, edit)
		}
	}
	if edits != nil || !reply.Has(dialog.ActReadBack) {
		return edits
	}
	l.said = len(l.wanted)
	for _, whole := range missing {
		edits = append(edits, l.action(dialog.ActAddLine, whole))
	}
	return edits
}

// editOf returns nil for a line that is right, or that cannot be named until the bot has more of it.
func (u *user) editOf(shown, meant line) dialog.Action {
	l := u.list
	name, wrong := l.nameOf(shown, l.shown), l.differences(shown, meant)
	switch {
	case len(wrong) == 0, name == nil && len(shown) < len(l.slots):
		return nil
	case name == nil: // only its count tells it from another
		return l.action(dialog.ActDropLine, shown)
	}
	if change := l.change(name, wrong[0], meant[wrong[0]]); meant != nil && u.timesHeard(change) < triesToChange {
		return change
	}
	return l.action(dialog.ActDropLine, name)
}

func (u *user) timesHeard(edit dialog.Action) int { return u.editsHeard[dialog.Actions{edit}.String()] }

// editLines says as many edits as the user says things at once.
func (u *user) editLines(edits dialog.Actions) {
	if len(edits) == 0 {
		return
	}
	count := drawCount(u.rand, u.opts.Complexity.Proposition.MultiSlots)
	for _, edit := range edits[:min(count, len(edits))] {
		if times := u.timesHeard(edit); times > patience {
			u.fail(IgnoredCorrection, "the user said %s %d times", dialog.Actions{edit}, times)
		}
		u.meant = append(u.meant, edit)
	}
}

// changeLines has the user add a line, drop one or change one of its values, if the draw allows it.
func (u *user) changeLines() (changed bool) {
	l, other := u.list, u.drawLine(u.list, u.rand)
	at, key := u.rand.IntN(len(l.wanted)), draw.Pick(u.rand, l.slots).Key()
	name, edited := l.nameOf(l.wanted[at], l.wanted), maps.Clone(l.wanted[at])
	edited[key] = other[key]
	switch kind := u.rand.IntN(4); {
	case kind == 0 && l.isNew(other):
		u.meant, l.wanted = append(u.meant, l.action(dialog.ActAddLine, other)), append(l.wanted, other)
	case kind == 1 && len(l.wanted) > 1:
		u.meant, l.wanted = append(u.meant, l.action(dialog.ActDropLine, name)), slices.Delete(l.wanted, at, at+1)
	case kind > 1 && edited[key] != l.wanted[at][key] && (key == l.counter || l.isNew(edited)):
		u.meant, l.wanted[at] = append(u.meant, l.change(name, key, edited[key])), edited
	default:
		return false
	}
	l.said = len(l.wanted)
	return true
}

func isLineAct(a dialog.Action) bool {
	return slices.Contains([]dialog.Act{dialog.ActLine, dialog.ActAddLine, dialog.ActChangeLine, dialog.ActDropLine}, a.Act())
}

func lineActs(all dialog.Actions) dialog.Actions {
	return slices.DeleteFunc(slices.Clone(all), func(a dialog.Action) bool { return !isLineAct(a) })
}
