package explain

import (
	"cmp"
	"fmt"
	"strings"
)

// String has a line for each thing that is explained.
func (t Turn) String() string {
	var out strings.Builder
	writeRows(&out, "heard", t.Heard)
	writeRows(&out, "value", t.Values)
	writeRows(&out, "unread", t.Unread)
	writeRows(&out, "intent", t.Intents)
	writeRows(&out, "note", t.Notes)
	writeRows(&out, "step", t.Steps)
	writeRows(&out, "call", t.Calls)
	writeRows(&out, "stack", t.Stack)
	writeRows(&out, "said", t.Said)
	return out.String()
}

func writeRows[T any](out *strings.Builder, label string, rows []T) {
	for _, row := range rows {
		fmt.Fprintf(out, "%-7s %v\n", label, row)
		label = ""
	}
}

func (w Words) String() string { return fmt.Sprintf("%q at %d-%d", w.Text, w.Span.Start, w.Span.End) }

func (v SlotValue) String() string {
	if v.Value == "" {
		return v.Slot
	}
	return v.Slot + "=" + v.Value
}

func (v Value) String() string {
	text := fmt.Sprintf("%s (%s, %.2f)", v.SlotValue, cmp.Or(string(v.Act), "not taken"), v.Score)
	if v.Words.Text != "" {
		text += " from " + v.Words.String()
	}
	if text = withReason(text, v.Why); len(v.Rivals) > 0 {
		text += "; rivals: " + list(v.Rivals)
	}
	return text
}

func (i Intent) String() string {
	return withReason(fmt.Sprintf("%s (%.2f)", cmp.Or(i.Name, "none of them"), i.Score), i.Why)
}

func (s Step) String() string {
	if s.Passed {
		return s.Name + " (passed)"
	}
	return withReason(s.Name, s.Why)
}

func (c Call) String() string {
	text := fmt.Sprintf("%s for %s: %s", strings.TrimSpace(c.Kind+" "+c.Name), c.Task, c.Outcome)
	if c.Result != (SlotValue{}) {
		text += ", " + c.Result.String()
	}
	if c.Text != "" {
		text += fmt.Sprintf(", %q", c.Text)
	}
	return text
}

func (t Task) String() string {
	var parts []string
	for _, line := range t.Lines {
		parts = append(parts, "["+list(line)+"]")
	}
	if len(t.Values) > 0 {
		parts = append(parts, list(t.Values))
	}
	return withReason(t.Intent+"("+strings.Join(parts, ", ")+")", string(t.Status))
}

func withReason(text, why string) string {
	if why == "" {
		return text
	}
	return text + " - " + why
}

func list(values []SlotValue) string {
	parts := make([]string, len(values))
	for i, v := range values {
		parts[i] = v.String()
	}
	return strings.Join(parts, ", ")
}
