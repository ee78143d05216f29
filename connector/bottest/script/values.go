package script

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

const (
	dontCare    = "any"
	unsetInLine = "?"
)

func (o outcome) slot(name string) (ontology.Slot, error) {
	return ontology.Domains{o.domain}.Slot(ontology.Key{Domain: o.domain.Name(), Slot: name})
}

func checkState(o outcome, written string) (bool, string, error) {
	return o.compare(written, o.reply.State, o.reply.Lines)
}

// checkWith holds a value against what the turn's first handler was given.
func checkWith(o outcome, written string) (bool, string, error) {
	if len(o.done) == 0 {
		_, _, err := o.compare(written, dialog.Frame{}, nil)
		return false, "no call of a handler", err
	}
	holds, got, err := o.compare(written, o.done[0].Frame, o.done[0].Lines)
	return holds, "with:" + got, err
}

// compare takes "slot=value", or a list's name with its lines.
func (o outcome) compare(written string, values dialog.Frame, lines []dialog.Frame) (holds bool, got string, err error) {
	name, text, isPair := strings.Cut(written, "=")
	if !isPair {
		return false, "", fmt.Errorf("expected slot=value, found %q", written)
	}
	name, text = strings.TrimSpace(name), strings.TrimSpace(text)
	if slots := listsOf(o.domain)[name]; slots != nil {
		wanted, err := readLines(slots, text)
		isSame := func(a, b dialog.Frame) bool { return writeLine(slots, a) == writeLine(slots, b) }
		return slices.EqualFunc(wanted, lines, isSame), name + "=" + writeLines(slots, lines), err
	}
	s, err := o.slot(name)
	if err != nil {
		return false, "", err
	}
	wanted, err := readValue(s, text)
	found := values.Value(s.Key())
	return wanted.Sorted() == found.Sorted(), name + "=" + writeValue(s, found), err
}

// listsOf returns the slots of each list's lines.
func listsOf(d ontology.Domain) map[string][]ontology.Slot {
	lists := map[string][]ontology.Slot{}
	for _, intent := range d.Info().Intents {
		for step := range intent.AllSteps() {
			if step.Kind != ontology.StepEach || lists[step.Name] != nil {
				continue
			}
			for _, name := range step.Slots {
				s, _ := d.Slot(name) // the domain has been checked
				lists[step.Name] = append(lists[step.Name], s)
			}
		}
	}
	return lists
}

var (
	itemPattern = regexp.MustCompile(`(?:"(?:[^"\\]|\\.)*"|[^,])+`)
	linePattern = regexp.MustCompile(`\[((?:"(?:[^"\\]|\\.)*"|[^\]])*)\]`)
)

// mayHaveSeveral is true of a set, and of a kind whose range has two bounds.
func mayHaveSeveral(s ontology.Slot) bool { return s.Info().Multi || s.Info().Kind.Ordered() }

func readValue(s ontology.Slot, text string) (ontology.Value, error) {
	items := []string{text}
	switch {
	case text == "":
		return ontology.Value{}, nil
	case text == dontCare:
		return ontology.DontCare(), nil
	case mayHaveSeveral(s):
		items = itemPattern.FindAllString(text, -1)
	}
	for i := range items {
		items[i] = unquote(items[i])
	}
	return ontology.Of(items...), s.Check(ontology.Of(items...))
}

func writeValue(s ontology.Slot, v ontology.Value) string {
	if v.IsDontCare() {
		return dontCare
	}
	items := v.Items()
	for i, item := range items {
		if item == dontCare || item == unsetInLine || !isPlain(item) || mayHaveSeveral(s) && strings.Contains(item, ",") {
			items[i] = strconv.Quote(item)
		}
	}
	return strings.Join(items, ",")
}

// isPlain reports whether a text reads back the same without quotes.
func isPlain(text string) bool {
	return text != "" && text == strings.TrimSpace(text) && strconv.Quote(text) == `"`+text+`"` &&
		!strings.ContainsAny(text, ";[]") && !strings.Contains(text, arrow)
}

func readLines(slots []ontology.Slot, text string) (lines []dialog.Frame, err error) {
	if strings.Trim(linePattern.ReplaceAllString(text, ""), ", ") != "" {
		return nil, fmt.Errorf("expected lines as %s, found %q", lineForm(slots), text)
	}
	for _, match := range linePattern.FindAllStringSubmatch(text, -1) {
		items := itemPattern.FindAllString(match[1], -1)
		if len(items) != len(slots) {
			return nil, fmt.Errorf("expected a line as %s, found %s", lineForm(slots), match[0])
		}
		var line dialog.Frame
		for i, item := range items {
			if item = strings.TrimSpace(item); item == unsetInLine {
				continue
			}
			v, err := readValue(slots[i], item)
			if err != nil {
				return nil, err
			}
			line = line.With(slots[i].Key(), v)
		}
		lines = append(lines, line)
	}
	return lines, nil
}

func lineForm(slots []ontology.Slot) string {
	names := make([]string, len(slots))
	for i, s := range slots {
		names[i] = s.Key().Slot
	}
	return "[" + strings.Join(names, ", ") + "]"
}

func writeLines(slots []ontology.Slot, lines []dialog.Frame) string {
	written := make([]string, len(lines))
	for i, line := range lines {
		written[i] = writeLine(slots, line)
	}
	return strings.Join(written, " ")
}

func writeLine(slots []ontology.Slot, line dialog.Frame) string {
	items := make([]string, len(slots))
	for i, s := range slots {
		switch items[i] = writeValue(s, line.Value(s.Key())); {
		case items[i] == "":
			items[i] = unsetInLine
		case strings.Contains(items[i], ",") && !strings.HasPrefix(items[i], `"`):
			items[i] = strconv.Quote(items[i])
		}
	}
	return "[" + strings.Join(items, ", ") + "]"
}
