package llm

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/ontology"
)

// A form is what the model fills in about one message.
type form struct {
	domain ontology.Domain
	slots  []ontology.Slot // that stand alone
	line   []ontology.Slot // that belong to a line of a list
	parts  stateSchema
}

// A stateSchema has the parts of [ontology.JSONSchema], which knows how to describe a domain to a model.
type stateSchema struct {
	Description string
	Properties  struct {
		Intent, Requested json.RawMessage
		Slots             struct{ Properties map[string]json.RawMessage }
	}
}

// What a message can do besides giving and asking, and what it can do to a line.
const (
	saysYes    = "yes"
	saysNo     = "no"
	cancels    = "cancel"
	outOfScope = "out_of_scope"

	givesLine   = "give"
	addsLine    = "add"
	changesLine = "change"
	dropsLine   = "drop"
)

// A message has at most so many lines, which keeps a model from looping.
const mostLines = 10

func newForm(d ontology.Domain) (form, error) {
	schema, err := ontology.JSONSchema(ontology.Domains{d})
	if err != nil {
		return form{}, err
	}
	var root struct{ Properties map[string]stateSchema }
	if err := json.Unmarshal(schema, &root); err != nil {
		return form{}, err
	}
	f := form{domain: d, parts: root.Properties[d.Name()]}
	for _, s := range d.Slots() {
		inLine, alone := usesOf(d, s.Key().Slot)
		if inLine {
			f.line = append(f.line, s)
		}
		if s.Info().Role.Informable() && (alone || !inLine) {
			f.slots = append(f.slots, s)
		}
	}
	return f, nil
}

// usesOf says how the domain's own steps, and its intents that have none, ask for a slot.
func usesOf(d ontology.Domain, slot string) (inLine, alone bool) {
	for _, intent := range d.Info().Intents {
		alone = alone || intent.Steps == nil && hasSlot(intent, slot)
		for step := range intent.AllSteps() {
			if slices.Contains(step.Slots, slot) {
				inLine, alone = inLine || step.Kind == ontology.StepEach, alone || step.Kind != ontology.StepEach
			}
		}
	}
	return inLine, alone
}

func hasSlot(intent ontology.Intent, slot string) bool {
	return slices.Contains(intent.Required, slot) || slices.Contains(intent.Optional, slot)
}

// without leaves out the slots that the model does not read. A line is read whole or not at all.
func (f form) without(hidden hiding) form {
	isHidden := func(s ontology.Slot) bool { return hidden.hides(s.Key()) }
	f.slots = slices.DeleteFunc(slices.Clone(f.slots), isHidden)
	if slices.ContainsFunc(f.line, isHidden) {
		f.line = nil
	}
	return f
}

// schema keeps to OpenAI's strict mode. A model writes the fields in this order.
func (f form) schema() (json.RawMessage, error) {
	var w schemaWriter
	var fields []field
	add := func(name string, isUsed bool, node json.RawMessage) {
		if isUsed {
			fields = append(fields, field{name, node})
		}
	}
	does := w.choice("give: names an item, or completes the one asked about. add: one more beside those there are.",
		givesLine, addsLine, changesLine, dropsLine)
	line := w.object("", field{"does", does}, field{"slots", w.object("", f.fieldsOf(f.line)...)})
	add("intent", f.parts.Properties.Intent != nil, f.parts.Properties.Intent)
	add("slots", len(f.slots) > 0, w.object(`Each is null if the message does not give it, "dontcare" if anything will do, or a list of items.`,
		f.fieldsOf(f.slots)...))
	add("lines", len(f.line) > 0, w.list("One for each item of the user's list that the message speaks of.", line, mostLines))
	add("requested", f.parts.Properties.Requested != nil, f.parts.Properties.Requested)
	add("answer", len(f.answers()) > 0, w.nullable(w.choice("The common question that the user asks, or null. "+f.describeAnswers(), f.answers()...)))
	add("act", true, w.nullable(w.choice("yes or no: answers the bot's question so. cancel: gives up the task in hand. "+
		"out_of_scope: asks for something that this bot does not do. Otherwise null.", saysYes, saysNo, cancels, outOfScope)))
	add("more", true, w.node(schemaNode{Type: "boolean", Description: "Whether the message has a wish or a condition that no field can hold."}))
	return w.object(f.parts.Description, fields...), w.err
}

func (f form) fieldsOf(slots []ontology.Slot) (fields []field) {
	for _, s := range slots {
		fields = append(fields, field{s.Key().Slot, f.parts.Properties.Slots.Properties[s.Key().Slot]})
	}
	return fields
}

func (f form) answers() (names []string) {
	for _, a := range f.domain.Info().Answers {
		names = append(names, a.Name)
	}
	return names
}

func (f form) describeAnswers() string {
	const mostQuestions = 3 // in each language
	var all []string
	for _, a := range f.domain.Info().Answers {
		var questions []string
		for _, lang := range slices.Sorted(maps.Keys(a.Questions)) {
			questions = append(questions, a.Questions[lang][:min(len(a.Questions[lang]), mostQuestions)]...)
		}
		all = append(all, fmt.Sprintf("%s (%s)", a.Name, strings.Join(questions, " ")))
	}
	return strings.Join(all, " | ")
}
