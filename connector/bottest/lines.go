package bottest

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// A line has the values of one line of a list, by slot.
type line map[ontology.Key]ontology.Value

// A list is the lines that a user wants, and those that the bot last showed.
type list struct {
	slots   []ontology.Slot // the first names a line
	counter ontology.Key    // zero if no slot counts a line
	wanted  []line
	said    int // so many of them, from the first on
	shown   []line
}

// counterOf returns the slot of a list that says how many there are of a line, or nil.
func counterOf(d ontology.Domain, intent ontology.Intent, each ontology.Step) ontology.Slot {
	for _, name := range each.Slots {
		if s, _ := d.Slot(name); s.Info().Kind == ontology.KindInteger && intent.Defaults[name] == "1" {
			return s
		}
	}
	return nil
}

func (t *Tester) drawList(intent ontology.Intent, each ontology.Step, r *rand.Rand) *list {
	const mostLines = 4
	l := &list{}
	for _, name := range each.Slots {
		s, _ := t.domain.Slot(name)
		l.slots = append(l.slots, s)
	}
	if counter := counterOf(t.domain, intent, each); counter != nil {
		l.counter = counter.Key()
	}
	for range 1 + r.IntN(mostLines) {
		if next := t.drawLine(l, r); l.isNew(next) {
			l.wanted = append(l.wanted, next)
		}
	}
	return l
}

// drawLine mostly gives a line a small count.
func (t *Tester) drawLine(l *list, r *rand.Rand) line {
	next := line{}
	for _, s := range l.slots {
		next[s.Key()] = t.drawValue(s, r)
		few := ontology.Of(strconv.Itoa(max(r.IntN(4), 1)))
		if s.Key() == l.counter && t.opts.Values[s.Key().Slot] == nil && s.Check(few) == nil && r.IntN(8) > 0 {
			next[s.Key()] = few
		}
	}
	return next
}

// isNew reports whether a line differs from each wanted one in more than its count.
func (l *list) isNew(next line) bool {
	return !slices.ContainsFunc(l.wanted, func(old line) bool { return len(l.differences(l.uncounted(next), old)) == 0 })
}

func (l *list) head() ontology.Key { return l.slots[0].Key() }

func (l *list) has(key ontology.Key) bool {
	return slices.ContainsFunc(l.slots, func(s ontology.Slot) bool { return s.Key() == key })
}

func (l *list) uncounted(whole line) line {
	rest := maps.Clone(whole)
	delete(rest, l.counter)
	return rest
}

// differences returns the slots in which a line, which may lack some, is not like a whole one.
func (l *list) differences(part, whole line) (keys []ontology.Key) {
	for _, s := range l.slots {
		if v, has := part[s.Key()]; has && v.Sorted() != whole[s.Key()].Sorted() {
			keys = append(keys, s.Key())
		}
	}
	return keys
}

func (l *list) countLike(part line, lines []line) (count int) {
	for _, whole := range lines {
		if len(l.differences(part, whole)) == 0 {
			count++
		}
	}
	return count
}

// nameOf returns the fewest values that tell a line from the others, or nil if none do.
func (l *list) nameOf(one line, among []line) line {
	for _, name := range []line{{l.head(): one[l.head()]}, l.uncounted(one)} {
		if !one[l.head()].IsUnset() && l.countLike(name, among) == 1 {
			return name
		}
	}
	return nil
}

func (l *list) args(values line, role dialog.Role) (args []dialog.Arg) {
	for _, s := range l.slots {
		if v, has := values[s.Key()]; has {
			args = append(args, dialog.Arg{Key: s.Key(), Value: v, Role: role})
		}
	}
	return args
}

func (l *list) action(act dialog.Act, values line) dialog.Action {
	return dialog.NewAction(act, l.args(values, "")...)
}

func (l *list) change(name line, key ontology.Key, v ontology.Value) dialog.Action {
	return dialog.NewAction(dialog.ActChangeLine, append(l.args(name, dialog.RoleConstraint), dialog.Arg{Key: key, Value: v})...)
}

// pair gives each shown line the wanted one that it stands for, or nil. It also returns the wanted ones that are left.
// Those that agree are paired first, and of those the ones that lack least.
func (l *list) pair() (meant, missing []line) {
	meant, missing = make([]line, len(l.shown)), slices.Clone(l.wanted)
	agrees := func(shown, wanted line) bool { return len(l.differences(shown, wanted)) == 0 }
	for _, fits := range []func(shown, wanted line) bool{
		func(shown, wanted line) bool { return len(shown) == len(wanted) && agrees(shown, wanted) },
		agrees,
		func(shown, wanted line) bool { return agrees(l.uncounted(shown), wanted) },
		func(shown, wanted line) bool { return len(l.differences(shown, wanted)) == 1 },
	} {
		for i, shown := range l.shown {
			at := slices.IndexFunc(missing, func(wanted line) bool { return fits(shown, wanted) })
			if meant[i] == nil && at >= 0 {
				meant[i] = missing[at]
				missing = slices.Delete(missing, at, at+1)
			}
		}
	}
	return meant, missing
}

// linesIn returns the lines that some arguments show.
func linesIn(args []dialog.Arg) (lines []line) {
	for _, arg := range args {
		if arg.Key.Slot == dialog.SlotLine {
			lines = append(lines, line{})
		} else if arg.Role == dialog.RoleLine && len(lines) > 0 {
			lines[len(lines)-1][arg.Key] = arg.Value
		}
	}
	return lines
}

func framesOf(lines []line) (frames []dialog.Frame) {
	for _, one := range lines {
		frames = append(frames, dialog.Frame{Values: maps.Clone(one)})
	}
	return frames
}
