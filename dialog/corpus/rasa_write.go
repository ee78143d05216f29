package corpus

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/vocab"
	"github.com/dialogkit/dialogkit/ontology"
)

// So many examples are grouped by intent at a time. Rasa joins the groups of one intent.
const rasaBlock = 100_000

// WriteRasa writes the distinct sentences of the users as Rasa's NLU training data. The intent is
// the turn's purpose, or else its acts joined by +, such as disconfirm+inform. A value with a span is
// an entity, and the slot entity.role has that role; for any other argument the act grows, as in
// request_price or inform_area_dontcare. A sentence whose square brackets would be read as an entity is an error.
func WriteRasa(w io.Writer, dialogs iter.Seq2[dialog.Dialog, error]) error {
	block := rasaExamples{distinct: map[[2]string]bool{}}
	take := func() []byte {
		slices.SortStableFunc(block.examples, func(a, b rasaExample) int { return strings.Compare(a.intent, b.intent) })
		return block.take()
	}
	err := write(w, dialogs, layout{open: rasaOpening}, func(d dialog.Dialog) ([]byte, error) {
		if err := block.add(d); err != nil || len(block.examples) < rasaBlock {
			return nil, err
		}
		return take(), nil
	})
	_, lastErr := w.Write(take())
	return cmp.Or(err, lastErr)
}

// Write writes the data as one file, which reads back the same: every example in its order,
// and the domain's synonyms, lookup tables and patterns.
func (r Rasa) Write(w io.Writer) error {
	var all rasaExamples
	for _, d := range r.Dialogs {
		if err := all.add(d); err != nil {
			return fmt.Errorf("dialog %q: %w", d.ID, err)
		}
	}
	lists := all.lists(r.Domain)
	_, err := w.Write(slices.Concat([]byte(rasaOpening), all.take(), lists))
	return err
}

const rasaOpening = "version: \"3.1\"\nnlu:\n"

type rasaExamples struct {
	examples []rasaExample
	distinct map[[2]string]bool // if repeats are left out
	synonyms rasaSynonyms       // that a reader will have
}

func (b *rasaExamples) add(d dialog.Dialog) error {
	for i, t := range d.Turns {
		actions := slices.DeleteFunc(slices.Clone(t.Worded()), func(a dialog.Action) bool { return a.Act() == dialog.ActKBReturn })
		if t.Speaker != dialog.User || strings.TrimSpace(t.Text) == "" || len(actions) == 0 {
			continue
		}
		e := newRasaExample(oneLine(t.Text), actions)
		line, err := e.annotated(nil)
		if err != nil {
			return fmt.Errorf("turns[%d]: %w", i, err)
		}
		if key := [2]string{e.intent, line}; !b.distinct[key] {
			if b.examples = append(b.examples, e); b.distinct != nil {
				b.distinct[key] = true
			}
		}
	}
	return nil
}

func (b *rasaExamples) take() (text []byte) {
	b.synonyms.learn(b.examples)
	for i, e := range b.examples {
		if i == 0 || e.intent != b.examples[i-1].intent {
			text = appendRasaList(text, "intent", e.intent)
		}
		line, _ := e.annotated(&b.synonyms) // add has tried it
		text = fmt.Appendf(text, "    - %s\n", line)
	}
	b.examples, b.synonyms = b.examples[:0], rasaSynonyms{}
	clear(b.distinct)
	return text
}

func appendRasaList(text []byte, kind, name string, items ...string) []byte {
	text = fmt.Appendf(text, "- %s: %s\n  examples: |\n", kind, strconv.Quote(name))
	for _, item := range items {
		text = fmt.Appendf(text, "    - %s\n", oneLine(item))
	}
	return text
}

// lists returns a domain's synonyms, lookup tables and patterns. The domain may be nil.
func (b *rasaExamples) lists(d ontology.Domain) (text []byte) {
	if d == nil {
		return nil
	}
	// The synonyms that the examples use are written with them.
	used, synonyms := map[[3]string]bool{}, map[string][]string{}
	for _, e := range b.examples {
		for _, entity := range e.entities {
			_, slot := entity.meaning(e.intent)
			used[[3]string{slot, entity.Value, entity.span.In(e.text)}] = true
		}
	}
	for _, s := range d.Slots() {
		info := s.Info()
		if len(info.Examples) > 0 {
			text = appendRasaList(text, "lookup", s.Key().Slot, info.Examples...)
		}
		if info.Pattern != "" {
			text = appendRasaList(text, "regex", s.Key().Slot, info.Pattern)
		}
		for _, wording := range info.Wording {
			for value, texts := range wording.Values {
				unused := slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return used[[3]string{s.Key().Slot, value, text}] })
				if len(unused) > 0 {
					synonyms[value] = append(synonyms[value], unused...)
				}
			}
		}
	}
	for _, value := range slices.Sorted(maps.Keys(synonyms)) {
		list := rasaList{name: value, items: distinctSorted(synonyms[value])}
		b.synonyms.list(list)
		text = appendRasaList(text, "synonym", value, list.items...)
	}
	return text
}

func newRasaExample(text string, actions dialog.Actions) rasaExample {
	e := rasaExample{text: text}
	var purposes, labels []string
	for _, a := range actions {
		if purpose, named := dialog.FindArg(a, dialog.SlotPurpose); named && a.Act() == dialog.ActInform {
			purposes = append(purposes, strings.Split(purpose.Value.String(), "+")...)
		} else {
			labels = append(labels, rasaLabel(a))
		}
		e.entities = append(e.entities, rasaEntities(a)...)
	}
	// A reader takes the role retracted for that act in an intent with inform alone.
	takesBack := slices.Contains(purposes, string(dialog.ActInform)) && !slices.Contains(purposes, string(dialog.ActDisconfirm))
	retracts := false
	for i := range e.entities {
		if takesBack && e.entities[i].Role == roleDenied {
			e.entities[i].Role = roleRetracted
		}
		retracts = retracts || e.entities[i].Role == roleRetracted
	}
	labels = slices.DeleteFunc(labels, func(label string) bool {
		saidByEntities := label == string(dialog.ActInform) && !retracts || label == string(dialog.ActDisconfirm) && takesBack && retracts
		return purposes != nil && (saidByEntities || slices.Contains(purposes, label))
	})
	e.intent = strings.Join(append(purposes, distinctSorted(labels)...), "+")
	slices.SortFunc(e.entities, func(a, b rasaEntity) int { return a.span.Start - b.span.Start })
	return e
}

func rasaLabel(a dialog.Action) string {
	act, label := a.Act(), string(a.Act())
	for _, arg := range a.Args() {
		switch {
		case arg.Key.Slot == vocab.SlotSelfCorrect || arg.Key.Slot == vocab.SlotAgain || arg.Span != dialog.Span{}:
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
		case arg.Key.Slot == vocab.SlotSelfCorrect:
			e.Entity, e.Role = a.Args()[0].Key.Slot, roleRetracted
		case arg.IsBuiltIn():
			continue
		case a.Act() == dialog.ActDisconfirm:
			e.Role = roleDenied
		case a.Act() == dialog.ActYesNoQuestion:
			e.Role = roleProposed
		default:
			e.Entity, e.Role = splitRole(e.Entity)
		}
		entities = append(entities, e)
	}
	return entities
}

// splitRole parts entity.role.
func splitRole(slot string) (entity, role string) {
	if at := strings.LastIndexByte(slot, '.'); at > 0 && at < len(slot)-1 {
		return slot[:at], slot[at+1:]
	}
	return slot, ""
}
