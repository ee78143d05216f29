package llm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// A merger adds a proposal to the rules' reading. It never takes away or contradicts what they are sure of.
type merger struct {
	trust
	actions dialog.Actions
	prompt  dialog.Actions
	score   float64 // of what is believed
}

func merge(d ontology.Domain, t dialog.Turn, reading dialog.Actions, p proposal, hidden hiding) dialog.Actions {
	m := merger{trust{d, sceneOf(t)}, slices.Clone(reading), promptOf(t).Actions, min(believed, clarityOf(t))}
	m.addQuestions(p)
	namesIntent, givesValue := m.addIntent(p.intent), m.addLines(p.lines)
	for _, arg := range p.values {
		givesValue = m.addValue(arg) || givesValue
	}
	if !p.contradictsItsAct() {
		m.addAct(p.act)
	}
	// Outside a task, unread words are what keeps a bot from starting one on a value alone.
	if isExplained := namesIntent || givesValue && m.scene.Intent != ""; isExplained && !p.more {
		return withUnread(m.actions, hidden.masksAnyOf)
	}
	return m.actions
}

// clarityOf returns how sure a speech recogniser is of its likeliest words.
func clarityOf(t dialog.Turn) float64 {
	best := slices.MaxFunc(t.Readings(), func(a, b dialog.Hypothesis) int { return cmp.Compare(a.Score, b.Score) })
	return min(best.Score, cmp.Or(t.Confidence, 1))
}

// withUnread returns the actions with only some of their unread words.
func withUnread(actions dialog.Actions, keeps func(dialog.Arg) bool) dialog.Actions {
	runs := slices.DeleteFunc(slices.Collect(actions.Args(dialog.ActUnread)), func(run dialog.Arg) bool { return !keeps(run) })
	actions = slices.DeleteFunc(slices.Clone(actions), is(dialog.ActUnread))
	if len(runs) > 0 {
		actions = append(actions, dialog.NewAction(dialog.ActUnread, runs...))
	}
	return actions
}

func is(act dialog.Act) func(dialog.Action) bool {
	return func(a dialog.Action) bool { return a.Act() == act }
}

func isDoubtfulIntent(a dialog.Action) bool {
	_, isIntent := dialog.FindArg(a, dialog.SlotPurpose)
	return isIntent && (a.Act() == dialog.ActAmbiguous || a.Act() == dialog.ActInform && isDoubtful(a))
}

func (m *merger) add(a dialog.Action, isCovered bool) {
	score := unproven
	if isCovered {
		score = m.score
	}
	m.actions = append(m.actions, dialog.WithScore(a, score))
}

func (m *merger) remove(matches func(dialog.Action) bool) {
	m.actions = slices.DeleteFunc(m.actions, matches)
}

func (m *merger) has(matches func(dialog.Action) bool) bool {
	return slices.ContainsFunc(m.actions, matches)
}

// hasSureIntent is also true where the rules have read that a task is not wanted.
func (m *merger) hasSureIntent() bool {
	return m.has(func(a dialog.Action) bool {
		_, isIntent := dialog.FindArg(a, dialog.SlotPurpose)
		return isIntent && !isDoubtfulIntent(a)
	})
}

func (m *merger) addIntent(name string) (added bool) {
	if name == "" || name == intentIn(m.domain, m.scene) || m.hasSureIntent() {
		return false
	}
	isDisputed := m.actions.Has(dialog.ActOutOfScope)
	m.remove(isDoubtfulIntent)
	m.remove(is(dialog.ActOutOfScope))
	m.add(dialog.InformIntent(m.domain, name), m.coversIntent(name) && !isDisputed)
	return true
}

func (m *merger) addValue(arg dialog.Arg) (added bool) {
	isAbout := func(a dialog.Action) bool {
		return slices.ContainsFunc(a.Args(), func(own dialog.Arg) bool { return own.Key == arg.Key })
	}
	isSettled := func(a dialog.Action) bool {
		own, _ := dialog.FindArg(a, arg.Key.Slot)
		rulesOut := a.Act() == dialog.ActDisconfirm && own.Value == arg.Value
		return isAbout(a) && (a.Act() == dialog.ActInform && !isDoubtful(a) || a.Act() == dialog.ActRefuse || rulesOut)
	}
	if m.has(isSettled) || !m.coversSlot(arg.Key) && !m.canAskAbout(arg.Key) {
		return false
	}
	if s, _ := m.domain.Slot(arg.Key.Slot); isSensitive(s, m.scene) {
		arg.Text = m.wordsFor(arg.Key)
	}
	m.remove(func(a dialog.Action) bool {
		asksForChange := a.Act() == dialog.ActDisconfirm && isAbout(a) && a.Args()[0].Value.IsUnset()
		return asksForChange || isAbout(a) && (a.Act() == dialog.ActInform || a.Act() == dialog.ActAmbiguous)
	})
	m.add(dialog.NewAction(dialog.ActInform, arg), m.coversSlot(arg.Key))
	return true
}

// wordsFor returns the words that the model may have read a slot's value from, so that a bot masks them in its logs.
func (m *merger) wordsFor(key ontology.Key) string {
	var runs []string
	for arg := range m.actions.Args(dialog.ActUnread, dialog.ActInform, dialog.ActAmbiguous) {
		if arg.Text != "" && (arg.Key == key || arg.IsBuiltIn()) {
			runs = append(runs, arg.Text)
		}
	}
	return strings.Join(runs, " ")
}

func isLine(a dialog.Action) bool {
	return slices.Contains([]dialog.Act{dialog.ActLine, dialog.ActAddLine, dialog.ActChangeLine, dialog.ActDropLine}, a.Act())
}

// addLines puts the model's lines in the place of the rules', if they have all that those are sure of.
// A bot does not ask about a line's value, so one that no read-back covers is left out.
func (m *merger) addLines(lines dialog.Actions) (added bool) {
	isUncovered := func(line dialog.Action) bool {
		return slices.ContainsFunc(line.Args(), func(arg dialog.Arg) bool { return !m.coversSlot(arg.Key) })
	}
	isLost := func(own dialog.Action) bool {
		return isLine(own) && !isDoubtful(own) && !slices.ContainsFunc(lines, func(line dialog.Action) bool { return includes(line, own) })
	}
	if len(lines) == 0 || slices.ContainsFunc(lines, isUncovered) || m.has(isLost) {
		return false
	}
	m.remove(isLine)
	for _, line := range lines {
		m.add(line, true)
	}
	return true
}

// includes reports whether a line says all that a part of one does.
func includes(line, part dialog.Action) bool {
	lacks := func(arg dialog.Arg) bool {
		own, _ := dialog.FindArg(line, arg.Key.Slot)
		return own.Value != arg.Value || own.Role != arg.Role
	}
	isSameAct := line.Act() == part.Act() || part.Act() == dialog.ActLine && line.Act() != dialog.ActDropLine
	return isSameAct && !slices.ContainsFunc(part.Args(), lacks)
}

func (m *merger) addQuestions(p proposal) {
	answer := dialog.Arg{Key: ontology.Key{Domain: m.domain.Name(), Slot: dialog.SlotAnswer}, Value: ontology.Of(p.answer)}
	if p.answer != "" && !mentions(m.actions, answer.Key, dialog.ActRequest) {
		m.dropDoubtfulIntent()
		m.remove(is(dialog.ActOutOfScope))
		m.add(dialog.NewAction(dialog.ActRequest, answer), true)
	}
	// Without a task, a question would start a search, which may end in a handler.
	isSafe := intentIn(m.domain, m.scene) != "" || len(m.scene.NoReadBack) == 0
	for _, s := range p.requested {
		if isSafe && !mentions(m.actions, s.Key(), dialog.ActRequest, dialog.ActYesNoQuestion) {
			m.add(dialog.Request(s), true)
		}
	}
}

// dropDoubtfulIntent keeps it if there is more to the message, from which a bot would otherwise infer a task unasked.
func (m *merger) dropDoubtfulIntent() {
	isMore := func(a dialog.Action) bool {
		return len(a.Args()) > 0 && a.Act() != dialog.ActUnread && !isDoubtfulIntent(a)
	}
	if !m.has(isMore) {
		m.remove(isDoubtfulIntent)
	}
}

func (m *merger) addAct(act string) {
	saidNo := m.has(func(a dialog.Action) bool { return a.Act() == dialog.ActDisconfirm && len(a.Args()) == 0 })
	asksForSlot := m.prompt.Has(dialog.ActRequest)
	switch {
	case act == saysYes && !saidNo && m.coversYes(m.prompt):
		m.remove(is(dialog.ActHedge))
		m.add(dialog.NewAction(dialog.ActConfirm), true)
	case act == saysYes && !saidNo && !asksForSlot && !m.actions.Has(dialog.ActHedge):
		m.add(dialog.NewAction(dialog.ActHedge), true)
	case act == saysNo && !saidNo && !asksForSlot:
		m.add(dialog.NewAction(dialog.ActDisconfirm), true)
	case act == cancels && !m.actions.Has(dialog.ActDrop):
		m.add(dialog.NewAction(dialog.ActDrop), true)
	case act == outOfScope && !m.hasSureIntent() && !m.actions.Has(dialog.ActOutOfScope):
		m.dropDoubtfulIntent()
		m.add(dialog.NewAction(dialog.ActOutOfScope), true)
	}
}
