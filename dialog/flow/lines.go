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
	saidBefore := len(t.said)
	var tracked Values
	for _, c := range t.given {
		if slices.Contains(p.line, c.slot) && !c.Value.IsUnset() {
			tracked.set(c.slot, c.Candidate)
		}
	}
	editor, understood := t.newLineEditor(), true
	if !givesValues(t) {
		t.recapAt = len(t.said)
	}
	for _, a := range t.Heard {
		if isLineAct(a) && dialog.Score(a) < leastTrust {
			understood = false // it would only blank the values that it touches
		} else if isLineAct(a) {
			which, line := t.splitArgs(a)
			understood = editor.edit(a.Act(), which, line) && understood
		}
	}
	if tracked != nil && !slices.ContainsFunc(t.Heard, isLineAct) {
		editor.edit(dialog.ActLine, nil, tracked)
	}
	doubtLines(task)
	editor.merge()
	// Words beside a line that nothing explains may be a wish that the list has no slot for.
	if !understood || t.Heard.Has(dialog.ActUnread) && !isNotUnderstood(t) {
		t.say(dialog.ActClarify, t.arg(dialog.SlotValue, ontology.Value{}))
	}
	t.changed = append(t.changed, p.line...)
	if !task.Guessed {
		if len(t.recap) == 0 {
			t.recapAt = saidBefore
		}
		t.recap = append(t.lineArgs(p, t.linesOf(task)), t.recap...)
	}
	return goOn
}

// undecided stands in a line for a value that is to be asked for, even if the slot has a default.
func undecided() dialog.Candidate { return dialog.Candidate{Value: ontology.DontCare(), Score: 1} }

func isGiven(v ontology.Value) bool { return len(v.Items()) > 0 }

// doubtLines has each value that is in doubt asked for anew.
func doubtLines(task *Task) {
	for _, line := range task.Lines {
		for slot, c := range line {
			if c.Score < leastTrust {
				line[slot] = undecided()
			}
		}
	}
}

// splitArgs returns the values that say which line is meant, and those that it is to have.
func (t *turn) splitArgs(a dialog.Action) (which, line Values) {
	for _, arg := range a.Args() {
		c := dialog.Candidate{Value: arg.Value, Score: dialog.Score(a)}
		switch {
		case !slices.Contains(t.plan().line, arg.Key.Slot):
		case arg.Role == dialog.RoleConstraint:
			which.set(arg.Key.Slot, c)
		case !isGiven(arg.Value) || arg.Value.IsRange() || t.slots[arg.Key.Slot].Check(arg.Value) != nil:
			line.set(arg.Key.Slot, undecided())
		default:
			line.set(arg.Key.Slot, c)
		}
	}
	return which, line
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
		if !isGiven(p.valueIn(line, slot)) {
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
			if v := p.valueIn(line, slot); isGiven(v) {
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

// askForLines asks for a first line, and then for what each one lacks.
func (t *turn) askForLines() verdict {
	task, p := t.top(), t.plan()
	if len(task.Lines) == 0 {
		return t.ask(p.line[0])
	}
	for i, line := range task.Lines {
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
