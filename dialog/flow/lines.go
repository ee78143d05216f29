package flow

import (
	"slices"
	"strconv"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// A task's list has at most this many lines.
const mostLines = 50

func isLineAct(a dialog.Action) bool {
	return slices.Contains([]dialog.Act{dialog.ActLine, dialog.ActAddLine, dialog.ActChangeLine, dialog.ActDropLine}, a.Act())
}

func givesLines(t *turn) bool {
	p := t.plan()
	return slices.ContainsFunc(t.Heard, isLineAct) || p != nil && slices.ContainsFunc(t.given, func(c change) bool { return slices.Contains(p.line, c.slot) })
}

// takeLines adds, changes and drops lines. Values of a line's slots that a tracker has found count as one more line.
func takeLines(t *turn) verdict {
	task, p := t.top(), t.plan()
	if task == nil || p.line == nil {
		return goOn
	}
	var tracked Values
	for _, c := range t.given {
		if slices.Contains(p.line, c.slot) && !c.Value.IsUnset() {
			tracked.set(c.slot, c.Candidate)
		}
	}
	understood := true
	for _, a := range t.Heard {
		if isLineAct(a) {
			which, line := t.splitArgs(a)
			understood = task.editLines(p, a.Act(), which, line) && understood
		}
	}
	if tracked != nil && !slices.ContainsFunc(t.Heard, isLineAct) {
		task.editLines(p, dialog.ActLine, nil, tracked)
	}
	if !understood {
		t.say(dialog.ActClarify, t.arg(dialog.SlotValue, ontology.Value{}))
	}
	t.changed = append(t.changed, p.line...)
	if !task.Guessed {
		t.recap = append(t.lineArgs(p, t.linesOf(task)), t.recap...)
	}
	return goOn
}

// splitArgs returns the values that say which line is meant, and those that it is to have.
func (t *turn) splitArgs(a dialog.Action) (which, line Values) {
	for _, arg := range a.Args() {
		c := dialog.Candidate{Value: arg.Value, Score: dialog.Score(a)}
		switch {
		case !slices.Contains(t.plan().line, arg.Key.Slot) || len(arg.Value.Items()) == 0 || arg.Value.IsRange():
		case t.slots[arg.Key.Slot].Check(arg.Value) != nil:
		case arg.Role == dialog.RoleConstraint:
			which.set(arg.Key.Slot, c)
		default:
			line.set(arg.Key.Slot, c)
		}
	}
	return which, line
}

// editLines reports whether it was clear which line is meant.
func (task *Task) editLines(p *plan, act dialog.Act, which, line Values) bool {
	head := p.line[0]
	name, isNamed := line[head]
	at := -1
	switch {
	case len(line) == 0:
		return false
	case act == dialog.ActDropLine:
		return task.dropLine(p, line)
	case which != nil:
		at = task.findLine(p, which)
	case act == dialog.ActChangeLine && isNamed && task.count(p, Values{head: name}) > 0:
		at = task.findLine(p, Values{head: name})
	case act == dialog.ActChangeLine && len(task.Lines) > 0 && (!isNamed || len(task.Lines) == 1):
		at = task.LastLine
	case act == dialog.ActAddLine && !isNamed && len(task.Lines) > 0 && task.count(p, nil) > 0:
		return false // "one more" does not say of what
	case act == dialog.ActChangeLine && len(task.Lines) > 0:
		return false // a new name does not say which line it replaces
	default:
		at = task.placeFor(p, act, line)
	}
	if at < 0 || at == mostLines {
		return false
	}
	if at == len(task.Lines) {
		task.Lines = append(task.Lines, nil)
	}
	for slot, c := range line {
		task.Lines[at].set(slot, c)
	}
	task.LastLine = at
	return true
}

// placeFor returns the line that some values complete or repeat, or else the place of a new one.
func (task *Task) placeFor(p *plan, act dialog.Act, line Values) int {
	if act == dialog.ActAddLine {
		return len(task.Lines)
	}
	_, isNamed := line[p.line[0]]
	for i, old := range task.Lines {
		agrees := !hasAny(line.plain(), func(slot string, v ontology.Value) bool { return !old[slot].Value.IsUnset() && old[slot].Value != v })
		if agrees && (p.missingIn(old) != "" || isNamed && p.matches(old, line)) {
			return i
		}
	}
	if !isNamed && len(task.Lines) > 0 {
		return task.LastLine
	}
	return len(task.Lines)
}

// dropLine takes a count as how many to take away, if the line has more.
func (task *Task) dropLine(p *plan, which Values) bool {
	at := task.findLine(p, which)
	for slot, c := range which {
		item, _ := c.Value.One()
		fewer, err := strconv.Atoi(item)
		if at >= 0 || err != nil {
			continue
		}
		rest := Values{}
		for other, own := range which {
			if other != slot {
				rest[other] = own
			}
		}
		if at = task.findLine(p, rest); at < 0 {
			return false
		}
		old, _ := task.Lines[at][slot].Value.One()
		if count, err := strconv.Atoi(old); err == nil && count > fewer {
			task.Lines[at][slot], task.LastLine = dialog.Candidate{Value: ontology.Of(strconv.Itoa(count - fewer)), Score: 1}, at
			return true
		}
	}
	if at < 0 {
		return false
	}
	task.Lines = slices.Delete(task.Lines, at, at+1)
	task.LastLine = max(len(task.Lines)-1, 0)
	return true
}

// findLine returns the one line that has some values, or -1.
func (task *Task) findLine(p *plan, which Values) int {
	if task.count(p, which) != 1 {
		return -1
	}
	return slices.IndexFunc(task.Lines, func(line Values) bool { return p.matches(line, which) })
}

func (task *Task) count(p *plan, which Values) (count int) {
	for _, line := range task.Lines {
		if p.matches(line, which) {
			count++
		}
	}
	return count
}

func (p *plan) matches(line, which Values) bool {
	return !hasAny(which.plain(), func(slot string, v ontology.Value) bool { return p.valueIn(line, slot) != v })
}

// valueIn returns a slot's value, or else its default.
func (p *plan) valueIn(values Values, slot string) ontology.Value {
	if item, ok := p.Defaults[slot]; ok && values[slot].Value.IsUnset() {
		return ontology.Of(item)
	}
	return values[slot].Value
}

// missingIn returns the first slot that a line lacks, or "".
func (p *plan) missingIn(line Values) string {
	for _, slot := range p.line {
		if p.valueIn(line, slot).IsUnset() {
			return slot
		}
	}
	return ""
}

func (e *Engine) linesOf(task *Task) (lines []map[string]ontology.Value) {
	p := e.plans[task.Intent]
	for _, line := range task.Lines {
		own := map[string]ontology.Value{}
		for _, slot := range p.line {
			if v := p.valueIn(line, slot); !v.IsUnset() {
				own[slot] = v
			}
		}
		lines = append(lines, own)
	}
	return lines
}

func (e *Engine) lineArgs(p *plan, lines []map[string]ontology.Value) (args []dialog.Arg) {
	for i, line := range lines {
		args = append(args, e.arg(dialog.SlotLine, ontology.Of(strconv.Itoa(i+1))))
		for _, slot := range p.line {
			if v := line[slot]; !v.IsUnset() {
				args = append(args, dialog.Arg{Key: e.key(slot), Value: v, Role: dialog.RoleLine})
			}
		}
	}
	return args
}

// askForLines asks for a first line, and then for what each one lacks. A value that is in doubt is asked for anew.
func (t *turn) askForLines() verdict {
	task, p := t.top(), t.plan()
	if len(task.Lines) == 0 {
		return t.ask(p.line[0])
	}
	for i, line := range task.Lines {
		for slot, c := range line {
			if c.Score < leastTrust && p.Defaults[slot] == "" {
				delete(line, slot)
			}
		}
		if missing := p.missingIn(line); missing != "" {
			task.LastLine = i
			if len(task.Lines) > 1 && len(line) > 0 {
				t.say(dialog.ActAbout, t.lineArgs(p, t.linesOf(task)[i:i+1])...)
			}
			return t.ask(missing)
		}
	}
	return goOn
}
