package bottest

import (
	"slices"
	"strconv"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// lineRoles say which slots stand in some list of a domain, and which of those name or count a line.
type lineRoles struct{ members, heads, counters map[ontology.Key]bool }

func newLineRoles(d ontology.Domain) lineRoles {
	roles := lineRoles{map[ontology.Key]bool{}, map[ontology.Key]bool{}, map[ontology.Key]bool{}}
	all := newOutline(d)
	for _, intent := range all {
		for _, step := range slices.DeleteFunc(all.allSteps(intent.Name), func(s ontology.Step) bool { return !isEach(s) }) {
			for i, name := range step.Slots {
				key := ontology.Key{Domain: d.Name(), Slot: name}
				roles.members[key], roles.heads[key] = true, roles.heads[key] || i == 0
			}
			if counter := counterOf(d, intent, step); counter != nil {
				roles.counters[counter.Key()] = true
			}
		}
	}
	return roles
}

// A lineReader gathers the lines of a passage, as in "2 × cola (small), 1 × tea" and "2 small colas and a tea".
type lineReader struct {
	lines            [][]dialog.Arg
	isOpen, brackets bool
	counted          bool // some line has a count
}

// pass takes a token that is no value. A comma ends a line, but for one in brackets.
func (l *lineReader) pass(p passage, at int) {
	switch text := p.tokens[at].Text; {
	case text == "(" || text == ")":
		l.brackets = text == "("
	case !l.brackets && p.startsAt("text_end", at):
		l.isOpen = false
	}
}

func (l *lineReader) add(key ontology.Key, v ontology.Value) {
	last := len(l.lines) - 1
	if !l.isOpen || slices.ContainsFunc(l.lines[last], func(arg dialog.Arg) bool { return arg.Key == key }) {
		l.lines, l.isOpen, last = append(l.lines, nil), true, last+1
	}
	l.lines[last] = append(l.lines[last], dialog.Arg{Key: key, Value: v, Role: dialog.RoleLine})
}

// countAt returns the count of a line that starts at a token, and the token after it. That is at if there is none.
func (p passage) countAt(at int, mentions []mention) (counter ontology.Key, count ontology.Value, end int) {
	for _, s := range p.slots {
		if !p.lineRoles.counters[s.Key()] {
			continue
		}
		count, end = mentions[at].valueFor(s.Key().Slot), mentions[at].end
		if p.startsAt("one", at) {
			count, end = ontology.Of("1"), p.skip("one", at)
		}
		if !count.IsUnset() && (p.startsAt("times", end) || p.isOfLine(mentions[end])) {
			return s.Key(), count, p.skip("times", end)
		}
	}
	return counter, count, at
}

func (p passage) isOfLine(m mention) bool {
	return slices.ContainsFunc(m.senses, func(one sense) bool {
		key := p.arg(one.slot, one.value).Key
		return !one.value.IsUnset() && p.lineRoles.members[key] && !p.lineRoles.counters[key]
	})
}

// takeLines puts the lines in the place of their slots' single values. Where lines are counted, values with no count
// are only a menu, and elsewhere those of a question are.
func (p passage) takeLines(c *contents, asks bool) {
	isMenu := !c.list.counted && (asks || len(p.lineRoles.counters) > 0)
	if isMenu || c.list.lines == nil {
		return
	}
	var args []dialog.Arg
	for i, values := range c.list.lines {
		args = append(append(args, p.arg(dialog.SlotLine, ontology.Of(strconv.Itoa(i+1)))), values...)
	}
	c.values = slices.Concat(args, slices.DeleteFunc(c.values, func(arg dialog.Arg) bool { return p.lineRoles.members[arg.Key] }))
	if p.lineRoles.members[p.arg(c.choice, ontology.Value{}).Key] {
		c.choice = ""
	}
}
