package mask

import "github.com/dialogkit/dialogkit/dialog/explain"

// Explanation hides the index's secrets in a turn, and any value of a sensitive slot, such as one of a task that waits.
func (x *Index) Explanation(t explain.Turn, isSensitive func(slot string) bool) explain.Turn {
	m := explanationMask{x, isSensitive}
	t.Text, t.Heard, t.Notes, t.Said = x.Text(t.Text), each(t.Heard, x.Text), each(t.Notes, x.Text), each(t.Said, x.Text)
	t.Values, t.Unread, t.Intents = each(t.Values, m.value), each(t.Unread, m.words), each(t.Intents, m.intent)
	t.Calls, t.Stack = each(t.Calls, m.call), each(t.Stack, m.task)
	return t
}

type explanationMask struct {
	*Index
	isSensitive func(slot string) bool
}

func each[T any](items []T, hide func(T) T) (hidden []T) {
	for _, item := range items {
		hidden = append(hidden, hide(item))
	}
	return hidden
}

func (m explanationMask) slotValue(v explain.SlotValue) explain.SlotValue {
	if v.Value = m.Text(v.Value); v.Value != "" && m.isSensitive(v.Slot) {
		v.Value = stars
	}
	return v
}

func (m explanationMask) slotValues(values []explain.SlotValue) []explain.SlotValue {
	return each(values, m.slotValue)
}

func (m explanationMask) words(w explain.Words) explain.Words {
	w.Text = m.Text(w.Text)
	return w
}

// value hides the rivals of a sensitive value too, since they spell its words in another way.
func (m explanationMask) value(v explain.Value) explain.Value {
	original := v.Words
	v.SlotValue, v.Words, v.Rivals = m.slotValue(v.SlotValue), m.words(v.Words), m.slotValues(v.Rivals)
	if v.Words != original || m.isSensitive(v.Slot) {
		v.Value, v.Words.Text = stars, stars
		for i := range v.Rivals {
			v.Rivals[i].Value = stars
		}
	}
	return v
}

func (m explanationMask) intent(i explain.Intent) explain.Intent {
	i.Why = m.Text(i.Why)
	return i
}

func (m explanationMask) task(t explain.Task) explain.Task {
	t.Values, t.Lines = m.slotValues(t.Values), each(t.Lines, m.slotValues)
	return t
}

func (m explanationMask) call(c explain.Call) explain.Call {
	c.Task, c.Result, c.Text = m.task(c.Task), m.slotValue(c.Result), m.Text(c.Text)
	return c
}
