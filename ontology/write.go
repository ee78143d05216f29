package ontology

import (
	"encoding/json"
	"io"
)

type domainFile struct {
	Version int           `json:"version"`
	Domains []domainEntry `json:"domains"`
}

type domainEntry struct {
	Name        string               `json:"name"`
	Description string               `json:"description,omitempty"`
	Greeting    map[string]string    `json:"greeting,omitempty"`
	Lang        string               `json:"lang,omitempty"`
	Rows        int                  `json:"rows,omitempty"`
	Templates   map[string]Templates `json:"templates,omitempty"`
	Slots       []slotEntry          `json:"slots,omitempty"`
	Intents     []intentEntry        `json:"intents,omitempty"`
	Answers     []answerEntry        `json:"answers,omitempty"`
}

type answerEntry struct {
	Name      string              `json:"name"`
	Questions map[string][]string `json:"questions"`
	Text      map[string]string   `json:"text"`
}

type slotEntry struct {
	Name        string                  `json:"name"`
	Kind        Kind                    `json:"kind,omitempty"`
	Description string                  `json:"description,omitempty"`
	Role        []string                `json:"role,omitempty"`
	Multi       bool                    `json:"multi,omitempty"`
	Values      []string                `json:"values,omitempty"`
	Min         string                  `json:"min,omitempty"`
	Max         string                  `json:"max,omitempty"`
	Pattern     string                  `json:"pattern,omitempty"`
	Examples    []string                `json:"examples,omitempty"`
	Wording     map[string]wordingEntry `json:"wording,omitempty"`
	DiffersFrom string                  `json:"differs_from,omitempty"`
	Sensitive   bool                    `json:"sensitive,omitempty"`
	Secret      bool                    `json:"secret,omitempty"`
	Lasts       bool                    `json:"lasts,omitempty"`
	Means       Meaning                 `json:"means,omitempty"`
	Tense       Tense                   `json:"tense,omitempty"`
	After       string                  `json:"after,omitempty"`
	Currency    string                  `json:"currency,omitempty"`
}

type wordingEntry struct {
	Names     []string            `json:"names,omitempty"`
	Values    map[string][]string `json:"values,omitempty"`
	Templates Templates           `json:"templates,omitempty"`
}

type intentEntry struct {
	Name          string              `json:"name"`
	Description   string              `json:"description,omitempty"`
	Required      []string            `json:"required,omitempty"`
	Optional      []string            `json:"optional,omitempty"`
	Phrases       map[string][]string `json:"phrases,omitempty"`
	Defaults      map[string]string   `json:"defaults,omitempty"`
	Transactional bool                `json:"transactional,omitempty"`
	Steps         []stepEntry         `json:"steps,omitempty"`
}

// Write saves domains as a JSON domain file. Code cannot be saved, so a slot of a custom kind
// reads back as text, or as an enum if it is closed; [Bind] gives it its codec again.
func Write(w io.Writer, domains Domains) error {
	if err := domains.Check(); err != nil {
		return err
	}
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	return enc.Encode(domainFile{fileVersion, mapped(domains, newDomainEntry)})
}

func newDomainEntry(d Domain) domainEntry {
	info := d.Info()
	return domainEntry{
		Name: d.Name(), Description: info.Description, Greeting: info.Greeting, Lang: info.Lang, Rows: info.Rows, Templates: info.Templates,
		Slots:   mapped(d.Slots(), newSlotEntry),
		Intents: mapped(info.Intents, newIntentEntry),
		Answers: mapped(info.Answers, func(a Answer) answerEntry { return answerEntry(a) }),
	}
}

func newIntentEntry(i Intent) intentEntry {
	entry := intentEntry{Name: i.Name, Description: i.Description, Phrases: i.Phrases, Defaults: i.Defaults, Steps: mapped(i.Steps, newStepEntry)}
	if i.Steps == nil {
		entry.Required, entry.Optional, entry.Transactional = i.Required, i.Optional, i.Transactional
	}
	return entry
}

func newSlotEntry(s Slot) slotEntry {
	info := s.Info()
	entry := slotEntry{
		Name: slotName(s), Kind: info.Kind, Description: info.Description, Multi: info.Multi, Values: s.Values(),
		Min: info.Min, Max: info.Max, Pattern: info.Pattern, Examples: info.Examples, Wording: map[string]wordingEntry{}, DiffersFrom: info.DiffersFrom,
		Sensitive: info.Sensitive, Secret: info.Secret, Lasts: info.Lasts,
		Means: info.Means, Tense: info.Tense, After: info.After, Currency: info.Currency,
	}
	for bit, name := range roleNames() {
		if info.Role&(1<<bit) != 0 {
			entry.Role = append(entry.Role, name)
		}
	}
	for lang, w := range info.Wording {
		entry.Wording[lang] = wordingEntry(w)
	}
	return entry
}
