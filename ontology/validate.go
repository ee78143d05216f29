package ontology

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/internal/text/suggest"
)

func domainFaults(d Domain) []error {
	var faults []error
	add := func(err error) {
		if err != nil {
			faults = append(faults, err)
		}
	}
	add(checkName("domain", d.Name()))
	if strings.Contains(d.Name(), "/") {
		add(errors.New("a domain's name cannot contain a slash, which parts it from the slot in a key"))
	}
	if slices.Contains(d.Slots(), nil) {
		return append(faults, errors.New("a slot is nil"))
	}
	if len(d.Slots()) == 0 && len(d.Info().Intents) == 0 {
		add(errors.New("it has no slots and no intents"))
	}
	add(checkDistinct("slot", mapped(d.Slots(), slotName)))
	for _, s := range d.Slots() {
		if _, found := d.Slot(slotName(s)); !found || s.Key().Domain != d.Name() {
			add(fmt.Errorf("slot %s does not belong to it", s.Key()))
		}
		add(checkSlot(s))
		if err := checkMeaning(d, s); err != nil {
			add(fmt.Errorf("slot %s: %w", s.Key(), err))
		}
		if other := s.Info().DiffersFrom; other != "" {
			if _, found := d.Slot(other); !found || other == slotName(s) {
				add(fmt.Errorf("slot %s: differs_from: %q is no other slot of the domain", s.Key(), other))
			}
		}
	}
	if rows := d.Info().Rows; rows < 0 || rows > maxRows {
		add(fmt.Errorf("rows is %d; expected 1 to %d", rows, maxRows))
	}
	add(checkDistinct("intent", mapped(d.Info().Intents, func(i Intent) string { return i.Name })))
	for _, intent := range d.Info().Intents {
		add(checkIntent(d, intent))
	}
	add(checkDistinct("answer", mapped(d.Info().Answers, func(a Answer) string { return a.Name })))
	for _, answer := range d.Info().Answers {
		add(checkAnswer(answer))
	}
	return faults
}

func checkAnswer(a Answer) error {
	if len(a.Questions) == 0 {
		return fmt.Errorf("answer %q has no questions", a.Name)
	}
	for _, lang := range slices.Sorted(maps.Keys(a.Questions)) {
		if strings.TrimSpace(a.Text[lang]) == "" {
			return fmt.Errorf("answer %q has questions in %q, and no text in it", a.Name, lang)
		}
	}
	return checkName("answer", a.Name)
}

func checkName(what, name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return fmt.Errorf("the %s needs a name", what)
	case strings.TrimSpace(name) != name || !utf8.ValidString(name):
		return fmt.Errorf("the %s name %q has space around it or is not UTF-8", what, name)
	case strings.HasPrefix(name, "#"):
		return fmt.Errorf("the %s name %q starts with #, which marks the built-in slots", what, name)
	}
	return nil
}

func checkDistinct(what string, names []string) error {
	seen := make(map[string]bool, len(names))
	for _, name := range names {
		if seen[name] {
			return fmt.Errorf("%s %q is given twice", what, name)
		}
		seen[name] = true
	}
	return nil
}

// checkSlot checks what a slot says of itself against its own Check.
func checkSlot(s Slot) error {
	if err := checkName("slot", slotName(s)); err != nil {
		return err
	}
	info := s.Info()
	for _, example := range info.Examples {
		if err := s.Check(Of(example)); err != nil {
			return fmt.Errorf("examples: %w", err)
		}
	}
	isBlank := func(text string) bool { return strings.TrimSpace(text) == "" }
	for _, lang := range slices.Sorted(maps.Keys(info.Wording)) {
		wording := info.Wording[lang]
		blank := isBlank(lang) || slices.ContainsFunc(wording.Names, isBlank)
		for _, item := range slices.Sorted(maps.Keys(wording.Values)) {
			if err := s.Check(Of(item)); err != nil {
				return fmt.Errorf("wording in %q: %w", lang, err)
			}
			blank = blank || slices.ContainsFunc(wording.Values[item], isBlank)
		}
		for _, key := range slices.Sorted(maps.Keys(wording.Templates)) {
			if _, item, ok := strings.Cut(key, "="); ok && s.Check(Of(item)) != nil {
				return fmt.Errorf("templates in %q: %s: %w", lang, key, s.Check(Of(item)))
			}
		}
		if blank {
			return fmt.Errorf("wording in %q: slot %s: a language, name or synonym is blank", lang, s.Key())
		}
	}
	return nil
}

func checkIntent(d Domain, intent Intent) error {
	if err := checkName("intent", intent.Name); err != nil {
		return err
	}
	names := slices.Concat(intent.Required, intent.Optional)
	err := checkDistinct("slot", names)
	for _, name := range names {
		if s, ok := d.Slot(name); !ok {
			err = suggest.Unknown("slot", name, mapped(d.Slots(), slotName))
		} else if !s.Info().Role.Informable() {
			err = fmt.Errorf("the user can only ask about slot %q, so they cannot give it", name)
		}
	}
	for name := range intent.Defaults {
		if !slices.Contains(intent.Optional, name) {
			err = fmt.Errorf("defaults: %w", suggest.Unknown("optional slot", name, intent.Optional))
		}
	}
	if err = cmp.Or(checkSteps(d, intent), err); err != nil {
		return fmt.Errorf("intent %q: %w", intent.Name, err)
	}
	return nil
}
