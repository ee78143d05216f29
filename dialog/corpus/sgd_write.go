package corpus

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/ontology"
)

// WriteSGDSchema writes the schema.json that goes with [WriteSGD]. The service gains the slot
// item_id, and the intent search for the dialogs that name none.
func WriteSGDSchema(w io.Writer, d ontology.Domain) error {
	if err := (ontology.Domains{d}).Check(); err != nil {
		return err
	}
	service := sgdService{Name: d.Name(), Description: cmp.Or(d.Info().Description, d.Name())}
	search, results := ontology.Intent{Name: searchIntent, Description: "Find an item"}, []string{}
	for _, s := range d.Slots() {
		slot := sgdSlot{s.Key().Slot, cmp.Or(s.Info().Description, s.Key().Slot), isCategorical(s), []string{}}
		for _, item := range s.Values() {
			slot.Values = append(slot.Values, sgdText(s, ontology.Of(item)))
		}
		if service.Slots, results = append(service.Slots, slot), append(results, slot.Name); s.Info().Role.Informable() {
			search.Required = append(search.Required, slot.Name)
		}
	}
	if !slices.Contains(results, itemID) {
		service.Slots, results = append(service.Slots, sgdSlot{itemID, "The item that is offered", false, []string{}}), append(results, itemID)
	}
	intents := d.Info().Intents
	if !slices.ContainsFunc(intents, func(intent ontology.Intent) bool { return intent.Name == searchIntent }) {
		intents = append(slices.Clip(intents), search)
	}
	for _, intent := range intents {
		optional := map[string]string{}
		for _, name := range intent.Optional {
			optional[name] = cmp.Or(intent.Defaults[name], sgdDontCare)
		}
		service.Intents = append(service.Intents, sgdIntent{intent.Name, cmp.Or(intent.Description, intent.Name), intent.Transactional, append([]string{}, intent.Required...), optional, results})
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode([]sgdService{service})
}

const searchIntent = "search"

func isCategorical(s ontology.Slot) bool { return s != nil && len(s.Values()) > 0 && !s.Info().Multi }

// sgdText joins a value's items, since a list means equivalent wordings there.
func sgdText(s ontology.Slot, v ontology.Value) string {
	text := strings.Join(v.Items(), ", ")
	switch {
	case v.IsDontCare():
		return sgdDontCare
	case s != nil && s.Info().Kind == ontology.KindBool && text != "":
		return strings.ToUpper(text[:1]) + text[1:]
	}
	return text
}

// WriteSGD writes the dialogs of one domain in the Schema-Guided Dialogue layout. There the user
// speaks first and the two sides alternate, so the opening is left out, and the system's turns
// around a query become one with a service call. Acts that the layout lacks are left out.
func WriteSGD(w io.Writer, d ontology.Domain, dialogs iter.Seq2[dialog.Dialog, error]) error {
	if err := (ontology.Domains{d}).Check(); err != nil {
		return err
	}
	return write(w, dialogs, layout{open: "[\n", between: ",\n", close: "\n]\n"}, func(source dialog.Dialog) ([]byte, error) {
		e := sgdEncoder{domain: d, intent: searchIntent, wordings: map[dialog.Arg]string{}, turns: []sgdTurn{}}
		for i, t := range source.Turns {
			if err := e.add(t, resultOf(source, i)); err != nil {
				return nil, fmt.Errorf("turns[%d]: %w", i, err)
			}
		}
		return textio.Marshal(sgdDialog{sgdID(source.ID), []string{d.Name()}, e.turns})
	})
}

type sgdEncoder struct {
	domain   ontology.Domain
	intent   string
	wordings map[dialog.Arg]string // by key and value
	turns    []sgdTurn
	frame    *sgdFrame
	offset   int // of the turn's text within the utterance
}

func (e *sgdEncoder) add(t dialog.LabelledTurn, result dialog.Action) error {
	if t.Speaker == dialog.Tool || t.Speaker == dialog.System && len(e.turns) == 0 || t.Text == "" && t.Worded().Has(dialog.ActKBReturn) {
		return nil
	}
	e.start(strings.ToUpper(string(t.Speaker)), t.Text)
	for _, a := range t.Worded() {
		for _, arg := range a.Args() {
			if _, err := (ontology.Domains{e.domain}).Slot(arg.Key); err != nil && !arg.IsBuiltIn() {
				return err
			}
		}
		e.addAction(a, t.Speaker)
	}
	if t.Labels.State != nil && t.Speaker == dialog.User {
		e.setState(t.Labels.State)
	}
	if result != nil {
		e.frame.Call, e.frame.Results = &sgdCall{e.intent, textsOf(result, narrows)}, []map[string]string{}
		if row := textsOf(result, isGoal); len(row) > 0 {
			e.frame.Results = append(e.frame.Results, row)
		}
	}
	return nil
}

func (e *sgdEncoder) start(speaker, text string) {
	if len(e.turns) == 0 || e.turns[len(e.turns)-1].Speaker != speaker {
		e.turns = append(e.turns, sgdTurn{Speaker: speaker, Utterance: new(""), Frames: []sgdFrame{{Service: e.domain.Name(), Spans: []sgdSpan{}, Actions: []sgdAction{}}}})
	}
	turn := &e.turns[len(e.turns)-1]
	if *turn.Utterance != "" && text != "" {
		*turn.Utterance += " "
	}
	e.frame, e.offset = &turn.Frames[0], utf8.RuneCountInString(*turn.Utterance)
	*turn.Utterance += text
}

func (e *sgdEncoder) addAction(a dialog.Action, speaker dialog.Speaker) {
	bare := map[dialog.Act]string{
		dialog.ActConfirm: "AFFIRM", dialog.ActDisconfirm: "NEGATE", dialog.ActSatisfy: "THANK_YOU",
		dialog.ActNewSearch: "REQUEST_ALTS", dialog.ActGoodbye: "GOODBYE", dialog.ActNoMatch: "NOTIFY_FAILURE",
	}
	act := a.Act()
	if name := bare[act]; name != "" {
		e.addArg(name, dialog.Arg{})
		return
	}
	for _, arg := range a.Args() {
		switch slot := arg.Key.Slot; {
		case act == dialog.ActRequest && arg.IsBuiltIn() && speaker == dialog.System:
			e.addArg("REQ_MORE", dialog.Arg{})
		case act == dialog.ActInform && slot == dialog.SlotPurpose, act == dialog.ActRequest && slot == dialog.SlotDefault:
			if intent, named := arg.Value.One(); named {
				e.intent = intent
			}
			e.addArg("INFORM_INTENT", dialog.Arg{Key: ontology.Key{Slot: "intent"}, Value: ontology.Of(e.intent)})
		case act == dialog.ActInform && slot == dialog.SlotDefault:
			e.addArg("OFFER", arg)
		case arg.IsBuiltIn():
		case act == dialog.ActInform && toldBy(a)(arg):
			e.addArg("INFORM", arg)
		case act == dialog.ActRequest, act == dialog.ActYesNoQuestion:
			e.addArg("REQUEST", arg)
		case act == dialog.ActImplicitConfirm, act == dialog.ActExplicitConfirm:
			e.addArg("CONFIRM", arg)
		}
	}
}

func (e *sgdEncoder) addArg(act string, arg dialog.Arg) {
	a := sgdAction{act, plainName(arg.Key), []string{}, []string{}}
	if s, _ := e.domain.Slot(arg.Key.Slot); !arg.Value.IsUnset() {
		canonical := sgdText(s, arg.Value)
		said := canonical
		if !isCategorical(s) && arg.Text != "" {
			said, e.wordings[dialog.Arg{Key: arg.Key, Value: arg.Value}] = arg.Text, arg.Text
		}
		if !isCategorical(s) && arg.Span.End > arg.Span.Start {
			e.frame.Spans = append(e.frame.Spans, sgdSpan{a.Slot, e.offset + arg.Span.Start, e.offset + arg.Span.End})
		}
		a.Values, a.Canonical = []string{said}, []string{canonical}
	}
	e.frame.Actions = append(e.frame.Actions, a)
}

func (e *sgdEncoder) setState(f *dialog.Frame) {
	state := &sgdState{cmp.Or(f.Intents[e.domain.Name()], searchIntent), []string{}, map[string][]string{}}
	for _, key := range f.Requested {
		state.Requested = append(state.Requested, key.Slot)
	}
	for key, v := range f.All() {
		s, _ := e.domain.Slot(key.Slot)
		state.Values[key.Slot] = []string{cmp.Or(e.wordings[dialog.Arg{Key: key, Value: v}], sgdText(s, v))}
	}
	e.frame.State = state
}
