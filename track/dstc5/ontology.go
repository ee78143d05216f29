package dstc5

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/ontology"
)

// An Ontology is the challenge's topics, slots and values, with their translations and the pilot
// tasks' labels. It is safe for concurrent use.
type Ontology struct {
	topics       map[string]map[string][]string // each slot's values, sorted
	translations map[string][]string
	pilot        pilotTagsets
}

type pilotTagsets struct {
	Acts struct {
		Categories []string `json:"category"`
		Attributes []string `json:"attribute"`
	} `json:"speech_act"`
	Semantic map[string]map[string][]string `json:"semantic"`
}

type knowledge map[string][]map[string]json.RawMessage

// ReadOntology reads an ontology, and expands its references to the knowledge.
func ReadOntology(r io.Reader) (*Ontology, error) {
	var file struct {
		Tagsets      map[string]map[string][]json.RawMessage `json:"tagsets"`
		Knowledge    knowledge                               `json:"knowledge"`
		Translations map[string][]string                     `json:"translations"`
		Pilot        pilotTagsets                            `json:"pilot_tagsets"`
	}
	err := readJSON(r, &file)
	if err == nil && len(file.Tagsets) == 0 {
		err = errors.New(`expected DSTC5's ontology, with the field "tagsets"`)
	}
	if err != nil {
		return nil, textio.InFile(r, err)
	}
	o := &Ontology{map[string]map[string][]string{}, file.Translations, file.Pilot}
	for topic, slots := range file.Tagsets {
		o.topics[topic] = map[string][]string{}
		for slot, entries := range slots {
			if o.topics[topic][slot], err = file.Knowledge.expand(entries); err != nil {
				return nil, textio.InFile(r, fmt.Errorf("tagsets.%s.%s: %w", topic, slot, err))
			}
		}
	}
	return o, nil
}

func readJSON[T any](r io.Reader, out *T) error {
	data, err := textio.ReadAll(r, textio.MaxRecordBytes)
	if err != nil {
		return err
	}
	return textio.DecodeJSON(textio.Record{Data: data, Line: 1}, textio.MaxDepth, out)
}

func (k knowledge) expand(entries []json.RawMessage) (values []string, err error) {
	for _, entry := range entries {
		var reference struct{ Type, Source, Slot string }
		found := []json.RawMessage{entry}
		if entry[0] == '{' {
			if json.Unmarshal(entry, &reference) != nil || reference.Type != "knowledge" {
				return nil, fmt.Errorf("expected a value or a reference to the knowledge, found %.80s", entry)
			}
			found = nil
		}
		for _, record := range k[reference.Source] {
			if field, has := record[reference.Slot]; has {
				found = append(found, field)
			}
		}
		for _, raw := range found {
			var value string
			if json.Unmarshal(raw, &value) != nil {
				return nil, fmt.Errorf("expected a string as a value, found %.80s", raw)
			}
			values = append(values, value)
		}
	}
	slices.Sort(values)
	return slices.Compact(values), nil
}

// Of a value's translations, which a machine made, the first few serve as its wording.
const usedTranslations = 3

// Domains returns a domain for each topic. Every slot is multi-valued, and worded in Chinese too.
func (o *Ontology) Domains() (domains ontology.Domains, err error) {
	for _, topic := range slices.Sorted(maps.Keys(o.topics)) {
		b := ontology.NewBuilder(topic)
		for _, slot := range slices.Sorted(maps.Keys(o.topics[topic])) {
			values := slices.DeleteFunc(slices.Clone(o.topics[topic][slot]), func(value string) bool { return strings.TrimSpace(value) == "" })
			info := ontology.SlotInfo{Kind: ontology.KindEnum, Multi: true, Wording: map[string]ontology.Wording{"zh": {Values: o.wordingOf(values)}}}
			if len(values) > 0 {
				b.Declare(slot, info, values...)
			}
		}
		d, err := b.Build()
		if err != nil {
			return nil, err
		}
		domains = append(domains, d)
	}
	return domains, nil
}

func (o *Ontology) wordingOf(values []string) map[string][]string {
	wording := map[string][]string{}
	for _, value := range values {
		for rank, text := range o.translations[value][:min(len(o.translations[value]), usedTranslations)] {
			if text = strings.TrimSpace(text); text != "" && (rank == 0 || utf8.RuneCountInString(text) > 1) && !slices.Contains(wording[value], text) {
				wording[value] = append(wording[value], text)
			}
		}
	}
	return wording
}

// inOrder sorts names: first those that are known, as they are listed.
func inOrder(names []string, known string) []string {
	order := strings.Fields(known)
	place := func(name string) uint { return uint(slices.Index(order, name)) }
	slices.Sort(names)
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(place(a), place(b)) })
	return names
}

// The official scores come in the order of Python 2's hashes.
func (o *Ontology) topicOrder() []string {
	return inOrder(slices.Collect(maps.Keys(o.topics)), "FOOD ATTRACTION TRANSPORTATION SHOPPING ACCOMMODATION")
}

func (o *Ontology) slotOrder(topic string) []string {
	return inOrder(slices.Collect(maps.Keys(o.topics[topic])), map[string]string{
		"FOOD":           "INFO CUISINE TYPE_OF_PLACE DRINK PLACE MEAL_TIME DISH NEIGHBOURHOOD",
		"ATTRACTION":     "INFO TYPE_OF_PLACE ACTIVITY PLACE TIME NEIGHBOURHOOD",
		"TRANSPORTATION": "INFO FROM TO STATION LINE TYPE TICKET",
		"SHOPPING":       "INFO TYPE_OF_PLACE PLACE NEIGHBOURHOOD TIME",
		"ACCOMMODATION":  "INFO TYPE_OF_PLACE PLACE NEIGHBOURHOOD",
	}[topic])
}
