package flow

import (
	"maps"
	"slices"
	"strconv"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// A lineEditor applies one turn's acts to the list of a task.
type lineEditor struct {
	*Task
	plan    *plan
	counter slot  // says how many there are of a line; zero if no slot does
	several bool  // the turn gives more than one line
	touched []int // the lines that the turn has given, which another of its lines does not repeat
}

func (t *turn) newLineEditor() *lineEditor {
	e := &lineEditor{Task: t.top(), plan: t.plan()}
	for _, name := range e.plan.line {
		if t.slots[name].Kind == ontology.KindInteger && e.plan.Defaults[name] == "1" {
			e.counter = t.slots[name]
		}
	}
	e.several = len(slices.DeleteFunc(slices.Clone(t.Heard), func(a dialog.Action) bool { return a.Act() != dialog.ActLine })) > 1
	return e
}

// edit reports whether it was clear which line is meant.
func (e *lineEditor) edit(act dialog.Act, which, line Values) bool {
	head := e.plan.line[0]
	switch {
	case len(line) == 0:
		return false
	case act == dialog.ActDropLine:
		return e.drop(line)
	case act == dialog.ActAddLine:
		return e.add(which, line)
	case which[head].Value.IsDontCare():
		return e.setAll(line)
	case which != nil && len(e.Lines) == 0: // "a large tea, not a small one" has nothing to replace
		e.set(0, line)
		return false
	case which != nil:
		return e.set(e.findLine(e.plan, which), line)
	case act == dialog.ActChangeLine && len(e.Lines) > 0:
		return e.set(e.lineToChange(line), line)
	}
	return e.set(e.placeFor(line), line)
}

// set gives values to the line at a place, which may be that of a new one, or -1 for none.
func (e *lineEditor) set(at int, line Values) bool {
	if at < 0 || at >= mostLines {
		return false
	}
	if at == len(e.Lines) {
		e.Lines = append(e.Lines, nil)
	}
	for name, c := range line {
		e.Lines[at].set(name, c)
	}
	e.LastLine, e.touched = at, append(e.touched, at)
	return true
}

// setAll completes the lines that lack the values, or changes all if none does.
func (e *lineEditor) setAll(line Values) bool {
	lacks := func(old Values) bool {
		return hasAny(line.plain(), func(name string, _ ontology.Value) bool { return !isGiven(e.plan.valueIn(old, name)) })
	}
	completes := slices.ContainsFunc(e.Lines, lacks)
	for at, old := range e.Lines {
		if !completes || lacks(old) {
			e.set(at, line)
		}
	}
	return len(e.Lines) > 0 || e.set(0, line)
}

// add makes a new line. For "another cola" and "one more" it is like the one that is meant, but for its count.
func (e *lineEditor) add(which, line Values) bool {
	_, isNamed := line[e.plan.line[0]]
	like := e.findLine(e.plan, which)
	switch {
	case like >= 0 && (which != nil || !isNamed):
		given := line
		line = e.uncounted(e.Lines[like])
		maps.Copy(line, given)
	case !isNamed && len(e.Lines) > 0:
		return false
	}
	return e.set(len(e.Lines), line)
}

// lineToChange is the line with that name, or else the last that the user spoke of. A whole new line does not
// say which of several it replaces.
func (e *lineEditor) lineToChange(line Values) int {
	head := e.plan.line[0]
	switch name, isNamed := line[head]; {
	case isNamed && e.count(e.plan, Values{head: name}) > 1 && len(e.uncounted(line)) < len(line): // "make it 3 small teas"
		return e.findLine(e.plan, e.uncounted(line))
	case isNamed && e.count(e.plan, Values{head: name}) > 0:
		return e.findLine(e.plan, Values{head: name})
	case !isNamed || len(e.Lines) == 1 || len(line) == 1:
		return e.LastLine
	}
	return -1
}

// placeFor returns the line that some values complete or repeat, or else the place of a new one.
func (e *lineEditor) placeFor(line Values) int {
	_, isNamed := line[e.plan.line[0]]
	// A line that lacks something comes first, since the values may answer the question about it.
	for _, at := range e.openFirst() {
		old := e.Lines[at]
		isOpen := e.plan.missingIn(old) != ""
		switch {
		case isNamed && slices.Contains(e.touched, at) && isGiven(old[e.plan.line[0]].Value):
		case isOpen && e.takesPart(old, line):
			return e.split(at, e.countOf(line))
		case agrees(old, line) && (isOpen || isNamed && e.plan.matches(old, line)):
			return at
		}
	}
	// "Just two colas" counts a line anew.
	if rest := e.uncounted(line); isNamed && len(rest) == 1 && len(line) == 2 && !e.several && e.findLine(e.plan, rest) >= 0 {
		return e.findLine(e.plan, rest)
	}
	if !isNamed && len(e.Lines) > 0 && len(e.touched) == 0 {
		return e.LastLine
	}
	return len(e.Lines)
}

func (e *lineEditor) openFirst() []int {
	var open, whole []int
	for at, line := range e.Lines {
		if e.plan.missingIn(line) != "" {
			open = append(open, at)
		} else {
			whole = append(whole, at)
		}
	}
	return append(open, whole...)
}

func agrees(old, line Values) bool {
	return !hasAny(line.plain(), func(name string, v ontology.Value) bool { return isGiven(old[name].Value) && old[name].Value != v })
}

// takesPart is true of "one large" after "two margheritas", which says something new of only some of them.
func (e *lineEditor) takesPart(old, line Values) bool {
	rest := e.uncounted(line)
	isNew := hasAny(rest.plain(), func(name string, _ ontology.Value) bool { return !isGiven(old[name].Value) })
	isCounted := e.several || len(rest) < len(line)
	return isCounted && isNew && agrees(old, rest) && e.countOf(line) > 0 && e.countOf(line) < e.countOf(old)
}

// split leaves so many in a line, and puts the others into a new one at the end.
func (e *lineEditor) split(at, count int) int {
	if len(e.Lines) >= mostLines {
		return -1
	}
	e.Lines = append(e.Lines, maps.Clone(e.Lines[at]))
	e.setCount(len(e.Lines)-1, e.countOf(e.Lines[at])-count)
	e.setCount(at, count)
	return at
}

// drop takes a count as how many to take away, if the line has more.
func (e *lineEditor) drop(which Values) bool {
	at, rest := e.findLine(e.plan, which), e.uncounted(which)
	if at < 0 && len(rest) < len(which) {
		at = e.findLine(e.plan, rest)
		if at >= 0 && e.countOf(e.Lines[at]) > e.countOf(which) {
			e.setCount(at, e.countOf(e.Lines[at])-e.countOf(which))
			e.LastLine = at
			return true
		}
	}
	if at < 0 {
		return false
	}
	e.Lines, e.touched = slices.Delete(e.Lines, at, at+1), nil
	e.LastLine = max(len(e.Lines)-1, 0)
	return true
}

// merge adds up whole lines that differ only in their count, so that each can be named.
func (e *lineEditor) merge() {
	for at := len(e.Lines) - 1; at > 0; at-- {
		line := e.Lines[at]
		same := slices.IndexFunc(e.Lines[:at], func(old Values) bool { return maps.Equal(e.uncounted(old).plain(), e.uncounted(line).plain()) })
		if same < 0 || e.countOf(line) == 0 || e.plan.missingIn(line) != "" || e.plan.missingIn(e.Lines[same]) != "" {
			continue
		}
		sum := e.countOf(e.Lines[same]) + e.countOf(line)
		if e.counter.Check(ontology.Of(strconv.Itoa(sum))) == nil {
			e.setCount(same, sum)
			e.Lines, e.LastLine = slices.Delete(e.Lines, at, at+1), same
		}
	}
}

// countOf is 0 if a line's count is not known.
func (e *lineEditor) countOf(line Values) int {
	if e.counter.Slot == nil {
		return 0
	}
	item, _ := e.plan.valueIn(line, e.counter.Key().Slot).One()
	count, _ := strconv.Atoi(item)
	return count
}

func (e *lineEditor) setCount(at, count int) {
	e.Lines[at].set(e.counter.Key().Slot, dialog.Candidate{Value: ontology.Of(strconv.Itoa(count)), Score: 1})
}

func (e *lineEditor) uncounted(line Values) Values {
	rest := Values{}
	for name, c := range line {
		if e.counter.Slot == nil || name != e.counter.Key().Slot {
			rest[name] = c
		}
	}
	return rest
}
