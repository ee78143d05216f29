package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/textio"
)

// The roles of an entity that the user does not give.
const (
	roleDenied    = "denied"
	roleProposed  = "proposed"
	roleRetracted = "retracted"
)

// So many examples are grouped by intent at a time. Rasa joins the groups of one intent.
const rasaBlock = 100_000

// WriteRasa writes the distinct sentences of the users as Rasa's NLU training data. The intent is
// the turn's acts joined by +, such as disconfirm+inform. A value with a span is an entity; for any
// other argument the act grows, as in request_price or inform_area_dontcare. The format cannot
// hold a square bracket, so a sentence with one is an error.
func WriteRasa(w io.Writer, dialogs iter.Seq2[dialog.Dialog, error]) error {
	block := rasaExamples{seen: map[string]bool{}, byIntent: map[string][]string{}}
	err := write(w, dialogs, layout{open: "version: \"3.1\"\nnlu:\n"}, func(d dialog.Dialog) ([]byte, error) {
		for i, t := range d.Turns {
			if err := block.add(t); err != nil {
				return nil, fmt.Errorf("turns[%d]: %w", i, err)
			}
		}
		if len(block.seen) < rasaBlock {
			return nil, nil
		}
		return block.take(), nil
	})
	_, lastErr := w.Write(block.take())
	return cmp.Or(err, lastErr)
}

type rasaExamples struct {
	seen     map[string]bool
	byIntent map[string][]string
}

func (b *rasaExamples) take() (text []byte) {
	for _, intent := range slices.Sorted(maps.Keys(b.byIntent)) {
		text = fmt.Appendf(text, "- intent: %s\n  examples: |\n    - %s\n", strconv.Quote(intent), strings.Join(b.byIntent[intent], "\n    - "))
	}
	clear(b.seen)
	clear(b.byIntent)
	return text
}

type rasaEntity struct {
	Entity string `json:"entity"`
	Role   string `json:"role,omitempty"`
	Value  string `json:"value,omitempty"`
	span   dialog.Span
}

func (b *rasaExamples) add(t dialog.LabelledTurn) error {
	var labels []string
	var entities []rasaEntity
	for _, a := range t.Worded() {
		if a.Act() != dialog.ActKBReturn {
			labels, entities = append(labels, rasaLabel(a)), append(entities, rasaEntities(a)...)
		}
	}
	if t.Speaker != dialog.User || strings.TrimSpace(t.Text) == "" || labels == nil {
		return nil
	}
	example, err := annotate(oneLine(t.Text), entities)
	if err != nil {
		return err
	}
	slices.Sort(labels)
	if intent := strings.Join(slices.Compact(labels), "+"); !b.seen[example] {
		b.seen[example], b.byIntent[intent] = true, append(b.byIntent[intent], example)
	}
	return nil
}

func rasaLabel(a dialog.Action) string {
	act, label := a.Act(), string(a.Act())
	for _, arg := range a.Args() {
		switch {
		case arg.Key.Slot == dialog.SlotPurpose && act == dialog.ActInform:
			return arg.Value.String()
		case arg.Key.Slot == dialog.SlotSelfCorrect || arg.Key.Slot == dialog.SlotAgain || arg.Span != dialog.Span{}:
		case act == dialog.ActRequest:
			label += "_" + strings.TrimPrefix(arg.Key.Slot, "#")
		case act != dialog.ActInform && act != dialog.ActYesNoQuestion:
		case arg.Value.IsDontCare():
			label += "_" + arg.Key.Slot + "_dontcare"
		default:
			label += "_" + strings.Join(append([]string{arg.Key.Slot}, arg.Value.Items()...), "_")
		}
	}
	return strings.ReplaceAll(label, " ", "_")
}

func rasaEntities(a dialog.Action) (entities []rasaEntity) {
	for _, arg := range a.Args() {
		e := rasaEntity{Entity: arg.Key.Slot, Value: strings.Join(arg.Value.Items(), ", "), span: arg.Span}
		switch {
		case arg.Span.Start == arg.Span.End:
			continue
		case arg.Key.Slot == dialog.SlotSelfCorrect:
			e.Entity, e.Role = a.Args()[0].Key.Slot, roleRetracted
		case arg.IsBuiltIn():
			continue
		case a.Act() == dialog.ActDisconfirm:
			e.Role = roleDenied
		case a.Act() == dialog.ActYesNoQuestion:
			e.Role = roleProposed
		}
		entities = append(entities, e)
	}
	return entities
}

func annotate(text string, entities []rasaEntity) (string, error) {
	if strings.ContainsAny(text, "[]") {
		return "", fmt.Errorf("the format cannot hold the square bracket in %.60q", text)
	}
	slices.SortFunc(entities, func(a, b rasaEntity) int { return a.span.Start - b.span.Start })
	var out []byte
	runes, at := []rune(text), 0
	for _, e := range entities {
		if e.span.Start < at || e.span.End > len(runes) {
			return "", errors.New("a span overlaps another, or runs past the text")
		}
		said := string(runes[e.span.Start:e.span.End])
		if out, at = fmt.Appendf(out, "%s[%s]", string(runes[at:e.span.Start]), said), e.span.End; e.Value == said {
			e.Value = ""
		}
		if e.Value == "" && e.Role == "" && !strings.ContainsAny(e.Entity, ":)") {
			out = fmt.Appendf(out, "(%s)", e.Entity)
			continue
		}
		details, _ := textio.Marshal(e) // strings always encode
		// Rasa reads up to the first closing brace.
		out = append(append(out, strings.ReplaceAll(string(details[:len(details)-1]), "}", `\u007d`)...), '}')
	}
	return strings.TrimSpace(string(out) + string(runes[at:])), nil
}
