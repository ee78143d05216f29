package ontology

import (
	"errors"
	"slices"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/file/tree"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
)

// A stepReader reads an intent's steps from a domain file.
type stepReader struct {
	slots  Domain
	places []tree.Node // of the steps, in the order of AllSteps
}

func (r *stepReader) list(n tree.Node) (steps []Step) {
	for _, item := range n.Items() {
		r.places = append(r.places, item)
		steps = append(steps, r.step(item))
	}
	return steps
}

func (r *stepReader) step(n tree.Node) Step {
	if !n.IsMapping() {
		return Step{Kind: tree.OneOf(n, "step", StepConfirm, StepSearch)}
	}
	at := slices.IndexFunc(stepKinds(), func(k StepKind) bool { return n.Field(string(k)).Exists() })
	if at < 0 {
		for key := range n.Entries() {
			n.Fail(suggest.Unknown("step", key, stepKinds()))
			return Step{}
		}
		n.Fail(errors.New("the step is empty"))
		return Step{}
	}
	s := Step{Kind: stepKinds()[at]}
	own := string(s.Kind)
	switch s.Kind {
	case StepEach:
		s.Name, s.Slots = composed(n.Only(own, "collect").Field(own)), readTerms(n.Field("collect").Required(), KindText)
	case StepCollect, StepOptional:
		s.Slots, s.Source = readTerms(n.Only(own, "from").Field(own), KindText), composed(n.Field("from"))
	case StepIf:
		s.When = r.condition(n.Only(own, "then", "else").Field(own))
		s.Then, s.Else = r.list(n.Field("then").Required()), r.list(n.Field("else"))
	case StepCall:
		s.Name, s.Slots = composed(n.Only(own, "into").Field(own)), readTerms(n.Field("into"), KindText)
	case StepConfirm, StepSearch:
		n.Fail(errors.New("write this step as the bare word " + own))
	default:
		s.Name = composed(n.Only(own).Field(own))
	}
	return s
}

// comparisons are the fields of a condition that bound a range, with the lower bounds first.
func comparisons() [][2]string {
	return [][2]string{{"at_least", ">="}, {"above", ">"}, {"at_most", "<="}, {"below", "<"}}
}

func (r *stepReader) condition(n tree.Node) Condition {
	n.Only("slot", "is", "at_least", "above", "at_most", "below")
	when := Condition{Slot: composed(n.Field("slot").Required())}
	s, known := r.slots.Slot(when.Slot)
	if !known {
		return when
	}
	info := s.Info()
	items := mapped(readTerms(n.Field("is"), info.Kind), info.withCurrency)
	for _, c := range comparisons() {
		if bound := n.Field(c[0]); bound.Exists() {
			items = append(items, c[1]+info.withCurrency(readItem(bound, info.Kind)))
		}
	}
	when.Value = Of(items...)
	return when
}

// fail records an intent's fault at its step, if it has one.
func (r *stepReader) fail(intent tree.Node, err error) {
	if fault, ok := errors.AsType[*stepFault](err); ok {
		intent, err = r.places[fault.number], fault.err
	}
	intent.Fail(err)
}

// A stepEntry is a step as [Write] saves it.
type stepEntry struct {
	Each     string          `json:"each,omitempty"`
	Collect  []string        `json:"collect,omitempty"`
	Optional []string        `json:"optional,omitempty"`
	From     string          `json:"from,omitempty"`
	If       *conditionEntry `json:"if,omitempty"`
	Then     []stepEntry     `json:"then,omitzero"`
	Else     []stepEntry     `json:"else,omitempty"`
	Call     string          `json:"call,omitempty"`
	Into     []string        `json:"into,omitempty"`
	Needs    string          `json:"needs,omitempty"`
	Run      string          `json:"run,omitempty"`
	Do       string          `json:"do,omitempty"`

	word StepKind // of a step that is a bare word
}

type conditionEntry struct {
	Slot    string   `json:"slot"`
	Is      []string `json:"is,omitempty"`
	AtLeast string   `json:"at_least,omitempty"`
	Above   string   `json:"above,omitempty"`
	AtMost  string   `json:"at_most,omitempty"`
	Below   string   `json:"below,omitempty"`
}

func (e stepEntry) MarshalJSON() ([]byte, error) {
	if e.word != "" {
		return textio.Marshal(e.word)
	}
	type fields stepEntry
	return textio.Marshal(fields(e))
}

func newStepEntry(s Step) stepEntry {
	switch s.Kind {
	case StepCollect:
		return stepEntry{Collect: s.Slots, From: s.Source}
	case StepOptional:
		return stepEntry{Optional: s.Slots, From: s.Source}
	case StepEach:
		return stepEntry{Each: s.Name, Collect: s.Slots}
	case StepIf:
		return stepEntry{If: newConditionEntry(s.When), Then: mapped(s.Then, newStepEntry), Else: mapped(s.Else, newStepEntry)}
	case StepCall:
		return stepEntry{Call: s.Name, Into: s.Slots}
	case StepNeeds:
		return stepEntry{Needs: s.Name}
	case StepRun:
		return stepEntry{Run: s.Name}
	case StepDo:
		return stepEntry{Do: s.Name}
	default:
		return stepEntry{word: s.Kind}
	}
}

func newConditionEntry(when Condition) *conditionEntry {
	e := &conditionEntry{Slot: when.Slot}
	if !when.Value.IsRange() {
		e.Is = when.Value.Items()
		return e
	}
	r, _ := parseRange(when.Value) // Check has passed it
	if r.Min.Exclusive {
		e.Above = r.Min.Value
	} else {
		e.AtLeast = r.Min.Value
	}
	if r.Max.Exclusive {
		e.Below = r.Max.Value
	} else {
		e.AtMost = r.Max.Value
	}
	return e
}
