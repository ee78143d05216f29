package nlg

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/dialogkit/dialogkit/dialog"
)

// Speaks reports whether the generator has phrases for a language.
func (t *Templates) Speaks(lang string) bool {
	base, _, _ := strings.Cut(lang, "-")
	return lang == "" || t.langs[lang] != nil || t.langs[base] != nil
}

// Label words a user's answer for a button: yes, no, an intent or a value. It is "" for anything else.
func (t *Templates) Label(lang string, answer dialog.Action) string {
	l, err := t.language(lang)
	if err != nil {
		return ""
	}
	s := &speech{writer: writer{unspaced: l.unspaced}, speaker: dialog.System, domain: l.domains[t.domains[0].Name()], listing: true}
	switch args := answer.Args(); {
	case t.findSlots(s, l, answer) != nil:
	case len(args) == 0 && (answer.Act() == dialog.ActConfirm || answer.Act() == dialog.ActDisconfirm):
		s.format("bool", strconv.FormatBool(answer.Act() == dialog.ActConfirm), "", nil)
	case len(args) == 1 && args[0].Key.Slot == dialog.SlotPurpose:
		name, _ := args[0].Value.One()
		if phrases := s.domain.intents[name]; phrases != nil {
			s.write(phrases[0])
		}
	case len(args) == 1:
		s.value(s.domain.slots[args[0].Key.Slot], args[0])
	}
	return string(s.text)
}

// yours turns a user's phrase into the system's: "check my balance" into "check your balance".
func (ps pools) yours(phrase string, unspaced bool) string {
	for _, p := range ps[use{"value", "yours"}] {
		replacement := p.all[0].Expand(1, strings.Clone, strings.Clone)[0]
		if unspaced {
			phrase = strings.ReplaceAll(phrase, p.item, replacement)
			continue
		}
		fields := strings.FieldsFunc(phrase, unicode.IsSpace)
		for i, field := range fields {
			if strings.EqualFold(field, p.item) {
				fields[i] = replacement
			}
		}
		phrase = strings.Join(fields, " ")
	}
	return phrase
}
