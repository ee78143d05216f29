package corpus

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/template"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/internal/vocab"
	"github.com/dialogkit/dialogkit/ontology"
)

const simDialDontCare = "dont_care"

// A vocabulary is a domain as a SimDial file has it, in one language.
type vocabulary struct {
	domain      ontology.Domain
	lang        string
	slots       map[string]*slotVocabulary // built-in ones too
	given, told []*slotVocabulary
}

type slotVocabulary struct {
	slot  ontology.Slot // nil if it is built in
	key   ontology.Key
	name  string   // with its #
	texts []string // of the listed values
	index map[string]int
}

func newVocabulary(d ontology.Domain, lang string) (*vocabulary, error) {
	if err := (ontology.Domains{d}).Check(); err != nil {
		return nil, err
	}
	own := cmp.Or(d.Info().Lang, "en")
	v := &vocabulary{domain: d, slots: map[string]*slotVocabulary{}}
	v.lang, _, _ = strings.Cut(cmp.Or(lang, own), "-")
	for _, name := range []string{dialog.SlotDefault, dialog.SlotNeed, vocab.SlotHappy, vocab.SlotSelfCorrect, vocab.SlotAgain, dialog.SlotNearest, dialog.SlotPurpose} {
		v.slots[name] = &slotVocabulary{key: ontology.Key{Domain: d.Name(), Slot: name}, name: name}
	}
	for _, s := range d.Slots() {
		entry := &slotVocabulary{s, s.Key(), "#" + s.Key().Slot, s.Values(), map[string]int{}}
		translated := slices.Clone(s.Values())
		for i, item := range s.Values() {
			if entry.index[item] = i; v.lang != own && len(s.Info().Wording[v.lang].Values[item]) > 0 {
				translated[i] = s.Info().Wording[v.lang].Values[item][0]
			}
		}
		if len(slices.Compact(slices.Sorted(slices.Values(translated)))) == len(translated) {
			entry.texts = translated
		}
		if v.slots[s.Key().Slot] = entry; s.Info().Role.Informable() {
			v.given = append(v.given, entry)
		}
		if s.Info().Role.Has(ontology.Requestable) {
			v.told = append(v.told, entry)
		}
	}
	return v, nil
}

// writeText writes a value as the system has it. What is not one item is a list.
func (s *slotVocabulary) writeText(j *jsonText, v ontology.Value) {
	text := func(item string) string {
		if i, listed := s.index[item]; listed {
			return s.texts[i]
		}
		return item
	}
	switch item, single := v.One(); {
	case single:
		j.string(text(item))
	case v.IsUnset():
		j.raw("null")
	case v.IsDontCare():
		j.string(simDialDontCare)
	default:
		j.open('[')
		for _, item := range v.Items() {
			j.string(text(item))
		}
		j.close(']')
	}
}

// writeIndex writes a value as the user has it: by its place in the vocabulary, if it has one.
func (s *slotVocabulary) writeIndex(j *jsonText, v ontology.Value) {
	item, single := v.One()
	i, listed := s.index[item]
	if s.key.Slot == dialog.SlotDefault {
		i, _ = strconv.Atoi(item)
		listed = i >= 0 && strconv.Itoa(i) == item
	}
	switch {
	case single && listed:
		j.int(i)
	case v.IsDontCare():
		j.raw("null")
	default:
		s.writeText(j, v)
	}
}

func (v *vocabulary) writeMeta(j *jsonText, rows int) {
	info := v.domain.Info()
	j.open('{')
	j.field("name").string(v.domain.Name())
	j.field("greet").string(info.Greeting[v.lang])
	j.field("db_size").int(cmp.Or(rows, info.Rows, 100))
	for i, slots := range [][]*slotVocabulary{v.given, v.told} {
		j.field([]string{"usr_slots", "sys_slots"}[i]).open('[')
		for _, s := range slots {
			j.open('[')
			j.string(s.key.Slot)
			j.string(s.slot.Info().Description)
			j.strings(s.texts)
			j.close(']')
		}
		j.close(']')
	}
	j.field("nlg_spec").open('{')
	own := info.Templates[v.lang]
	v.writePools(j.field("default"), v.slots[dialog.SlotDefault], own["system.inform.default"], own["user.request.default"])
	for _, s := range v.domain.Slots() {
		own, teller, asker := s.Info().Wording[v.lang].Templates, "system", "user"
		if s.Info().Role.Informable() {
			teller, asker = asker, teller
		}
		v.writePools(j.key(s.Key().Slot), v.slots[s.Key().Slot], own[teller+".inform"], own[asker+".request"])
	}
	j.close('}')
	j.close('}')
}

// writePools writes the sentences that the domain itself has for a slot.
func (v *vocabulary) writePools(j *jsonText, s *slotVocabulary, inform, request []string) {
	j.open('{')
	j.field("inform").strings(v.sentences(s, inform, "%s", strings.NewReplacer("%", "%%").Replace))
	j.field("request").strings(v.sentences(s, request, "", strings.Clone))
	questions := map[string][]string{}
	for item, i := range s.index {
		own := s.slot.Info().Wording[v.lang].Templates
		if pool := slices.Concat(own["user.yn_question="+item], own["user.yn_question"]); len(pool) > 0 {
			questions[s.texts[i]] = v.sentences(s, pool, s.texts[i], strings.Clone)
		}
	}
	if len(questions) > 0 {
		j.field("yn_question").open('{')
		for _, text := range slices.Sorted(maps.Keys(questions)) {
			j.key(text).strings(questions[text])
		}
		j.close('}')
	}
	j.close('}')
}

func (v *vocabulary) sentences(s *slotVocabulary, templates []string, value string, escape func(string) string) (all []string) {
	const perTemplate = 20
	for _, text := range templates {
		t, _ := template.Parse(text) // the domain has been checked
		all = append(all, t.Expand(perTemplate, escape, func(name string) string {
			switch {
			case name == "value" || s.slot == nil:
				return value
			case name == "description" && s.slot.Info().Description != "":
				return escape(s.slot.Info().Description)
			}
			return escape(append(slices.Clip(s.slot.Info().Wording[v.lang].Names), words.Spaced(s.key.Slot))[0])
		})...)
	}
	return all
}
