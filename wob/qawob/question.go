package qawob

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/internal/text/draw"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/internal/taskfile"
)

const maxValues = 100_000

// A Question is a template with a value for each slot.
type Question struct {
	Template string      `json:"template"`
	Text     string      `json:"question"`
	Fields   []wob.Field `json:"fields,omitempty"`
	Needs    []Operation `json:"needs,omitempty"`
	// Seed depends only on the template's name and the values, so it outlasts other changes to the task.
	Seed uint64 `json:"seed"`
}

func (t Task) expand(index int) (questions []Question, _ error) {
	template := t.Templates[index]
	if err := t.checkTemplate(index); err != nil {
		return nil, err
	}
	sentence, err := taskfile.Parse(template.Question)
	if err != nil {
		return nil, err
	}
	for slot := range template.Values {
		if !slices.Contains(sentence.Slots, slot) {
			return nil, fmt.Errorf("values: %w", suggest.Unknown("slot", slot, sentence.Slots))
		}
	}
	lists, combinations := make([][]string, len(sentence.Slots)), 1
	for i, slot := range sentence.Slots {
		if lists[i], err = t.valuesOf(slot, template.Values[slot]); err != nil {
			return nil, err
		}
		combinations = min(combinations*len(lists[i]), 1<<30)
	}
	// All combinations are taken in order if they are few, and otherwise they are drawn.
	limit, r := cmp.Or(template.Limit, 100), rand.New(rand.NewPCG(draw.Seed(0, template.Name), 0))
	tries, seen := combinations, map[uint64]bool{}
	if combinations > limit {
		tries = 50 * limit
	}
	for n := 0; n < tries && len(questions) < limit; n++ {
		fields, rest := make([]wob.Field, len(lists)), n
		for i, list := range slices.Backward(lists) {
			if combinations > limit {
				rest = r.IntN(len(list))
			}
			fields[i], rest = wob.Field{Key: sentence.Slots[i], Value: list[rest%len(list)]}, rest/len(list)
		}
		if q := ask(template, sentence, fields); !seen[q.Seed] && !t.clashes(fields) {
			questions, seen[q.Seed] = append(questions, q), true
		}
	}
	if len(questions) == 0 {
		return nil, errors.New("it makes no question: the domain forbids each combination of its values")
	}
	return questions, nil
}

func ask(template Template, sentence taskfile.Sentence, fields []wob.Field) Question {
	texts := []string{template.Name}
	for _, f := range fields {
		texts = append(texts, f.Key, f.Value)
	}
	seed := draw.Seed(0, texts...) >> 16 // so that any JSON reader keeps it whole
	text := sentence.Say(rand.New(rand.NewPCG(seed, 0)), wob.Observation{Fields: fields}.Field)
	return Question{template.Name, text, fields, template.Needs, seed}
}

func (t Task) clashes(fields []wob.Field) bool {
	values := map[string]ontology.Value{}
	for _, f := range fields {
		if t.Domain == nil {
			break
		}
		if _, typed := t.Domain.Slot(f.Key); typed && ontology.Clashes(t.Domain, values, f.Key, ontology.Of(f.Value)) {
			return true
		}
		values[f.Key] = ontology.Of(f.Value)
	}
	return false
}

func (t Task) valuesOf(name string, listed []string) ([]string, error) {
	if t.Domain == nil && len(listed) == 0 {
		return nil, fmt.Errorf("{%s} has no values: list them, or name a domain that has the slot", name)
	}
	if slices.ContainsFunc(listed, func(item string) bool { return strings.TrimSpace(item) == "" }) {
		return nil, fmt.Errorf("a value of {%s} is empty", name)
	}
	if t.Domain == nil {
		return listed, nil
	}
	slot, err := taskfile.Slot(t.Domain, name)
	if err != nil && len(listed) > 0 {
		return listed, nil // a slot of the template's own
	}
	if err != nil {
		return nil, err
	}
	if len(listed) > 0 {
		for _, item := range listed {
			if err := slot.Check(ontology.Of(item)); err != nil {
				return nil, err
			}
		}
		return listed, nil
	}
	for _, values := range [][]string{slot.Values(), slot.Info().Examples, within(slot.Info())} {
		if len(values) > 0 {
			return values, nil
		}
	}
	return nil, fmt.Errorf("{%s} has no values: list them, or give the slot examples, or bounds at most %d apart", name, maxValues)
}

// within lists the whole numbers or dates between a slot's bounds.
func within(info ontology.SlotInfo) (values []string) {
	switch info.Kind {
	case ontology.KindBool:
		return []string{"true", "false"}
	case ontology.KindInteger:
		low, noLow := strconv.ParseInt(info.Min, 10, 32)
		high, noHigh := strconv.ParseInt(info.Max, 10, 32)
		for n := low; noLow == nil && noHigh == nil && high-low < maxValues && n <= high; n++ {
			values = append(values, strconv.FormatInt(n, 10))
		}
	case ontology.KindDate:
		low, noLow := time.Parse(time.DateOnly, info.Min)
		high, noHigh := time.Parse(time.DateOnly, info.Max)
		for day := low; noLow == nil && noHigh == nil && high.Before(low.AddDate(0, 0, maxValues)) && !day.After(high); day = day.AddDate(0, 0, 1) {
			values = append(values, day.Format(time.DateOnly))
		}
	}
	return values
}
