package ontology

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// A Builder declares a domain in Go. Its methods, and the functions that add typed slots
// to it, keep their errors for [Builder.Build]. It is not safe for concurrent use.
type Builder struct {
	name   string
	info   DomainInfo
	slots  []Slot
	own    map[Key]*declared
	faults []error
}

// NewBuilder starts a domain.
func NewBuilder(name string) *Builder { return &Builder{name: name} }

// Declare adds an untyped slot, for a domain that is only known at run time.
// With values the slot is closed.
func (b *Builder) Declare(name string, info SlotInfo, values ...string) Slot {
	return b.declare(name, info, values)
}

func (b *Builder) declare(name string, info SlotInfo, values []string) *declared {
	s, err := declare(Key{b.name, name}, info, values)
	b.fail(s.key, err)
	if b.own == nil {
		b.own = map[Key]*declared{}
	}
	b.slots, b.own[s.key] = append(b.slots, s), s
	return s
}

// Add adds a Slot of your own making. Its key must have the domain's name.
func (b *Builder) Add(s Slot) { b.slots = append(b.slots, s) }

// SetDescription describes the domain.
func (b *Builder) SetDescription(text string) { b.info.Description = text }

// SetGreeting sets the system's first sentence in a language.
func (b *Builder) SetGreeting(lang, text string) {
	if b.info.Greeting == nil {
		b.info.Greeting = map[string]string{}
	}
	b.info.Greeting[lang] = text
}

// SetLang sets the language of the domain's own names and values.
func (b *Builder) SetLang(lang string) { b.info.Lang = lang }

// SetRows sets the size of a database made by [DrawTable].
func (b *Builder) SetRows(rows int) { b.info.Rows = rows }

// AddTemplates adds sentences about the whole domain, under a key such as "system.inform.default".
func (b *Builder) AddTemplates(lang, key string, templates ...string) {
	if b.info.Templates == nil {
		b.info.Templates = map[string]Templates{}
	}
	b.info.Templates[lang] = b.info.Templates[lang].with(key, templates)
}

// AddSlotTemplates adds sentences about one slot, under a key such as "user.inform".
func (b *Builder) AddSlotTemplates(s Slot, lang, key string, templates ...string) {
	b.editWording(s, lang, func(w *Wording) { w.Templates = w.Templates.with(key, templates) })
}

func (t Templates) with(key string, templates []string) Templates {
	if t == nil {
		t = Templates{}
	}
	t[key] = append(t[key], templates...)
	return t
}

// SetDiffersFrom says that s never has the value of other.
func (b *Builder) SetDiffersFrom(s, other Slot) {
	b.edit(other, func(*SlotInfo) {
		b.edit(s, func(info *SlotInfo) { info.DiffersFrom = slotName(other) })
	})
}

// AddIntent adds an intent.
func (b *Builder) AddIntent(intent Intent) { b.info.Intents = append(b.info.Intents, intent) }

// AddPhrases adds how a user asks for an intent in a language, such as "book a table".
func (b *Builder) AddPhrases(intent, lang string, phrases ...string) {
	at := slices.IndexFunc(b.info.Intents, func(i Intent) bool { return i.Name == intent })
	if at < 0 {
		b.faults = append(b.faults, fmt.Errorf("phrases: the intent %q has not been added", intent))
		return
	}
	own := map[string][]string{}
	maps.Copy(own, b.info.Intents[at].Phrases)
	own[lang] = slices.Concat(own[lang], phrases)
	b.info.Intents[at].Phrases = own
}

// SetBounds limits an ordered slot to the values from low to high, both included.
func SetBounds[T any](b *Builder, s Typed[T], low, high T) {
	b.edit(s, func(info *SlotInfo) {
		info.Min, _ = s.Encode(low).One()
		info.Max, _ = s.Encode(high).One()
	})
	if own, ok := b.own[s.Key()]; ok {
		b.fail(own.key, own.checkShape(len(own.values)))
	}
}

// AddAnswer adds a fixed answer.
func (b *Builder) AddAnswer(answer Answer) { b.info.Answers = append(b.info.Answers, answer) }

// SetSensitive has a bot mask the values of the slots in traces, logs and exports.
func (b *Builder) SetSensitive(slots ...Slot) {
	for _, s := range slots {
		b.edit(s, func(info *SlotInfo) { info.Sensitive = true })
	}
}

// Describe describes a slot.
func (b *Builder) Describe(s Slot, text string) {
	b.edit(s, func(info *SlotInfo) { info.Description = text })
}

// SetRole says what the user can do with the slots. Without it a slot is a [Constraint].
func (b *Builder) SetRole(role Role, slots ...Slot) {
	for _, s := range slots {
		b.edit(s, func(info *SlotInfo) { info.Role = role })
	}
}

// AddNames adds what a language calls a slot.
func (b *Builder) AddNames(s Slot, lang string, names ...string) {
	b.editWording(s, lang, func(w *Wording) { w.Names = append(w.Names, names...) })
}

// AddSynonyms adds what a language calls a value: its synonyms or translations, best first.
// For a multi-valued slot, give a list of one.
func AddSynonyms[T any](b *Builder, s Typed[T], v T, lang string, synonyms ...string) {
	item, ok := s.Encode(v).One()
	if !ok {
		b.fail(s.Key(), fmt.Errorf("synonyms belong to one value, not to %s", s.Encode(v)))
		return
	}
	b.editWording(s, lang, func(w *Wording) {
		if w.Values == nil {
			w.Values = map[string][]string{}
		}
		w.Values[item] = append(w.Values[item], synonyms...)
	})
}

// Build checks the domain and returns it. Later changes to b do not reach it.
func (b *Builder) Build() (Domain, error) {
	if len(b.faults) > 0 {
		return nil, errors.Join(b.faults...)
	}
	d := b.snapshot()
	if err := (Domains{d}).Check(); err != nil {
		return nil, err
	}
	return d, nil
}

func (b *Builder) snapshot() Domain {
	d := &built{name: b.name, info: b.info, byName: make(map[string]Slot, len(b.slots))}
	d.info.Greeting = maps.Clone(d.info.Greeting)
	d.info.Templates = maps.Clone(d.info.Templates)
	for lang, templates := range d.info.Templates {
		d.info.Templates[lang] = cloneLists(templates)
	}
	d.info.Intents = slices.Clone(d.info.Intents)
	for i, intent := range d.info.Intents {
		intent.Required, intent.Optional = slices.Clone(intent.Required), slices.Clone(intent.Optional)
		intent.Phrases, intent.Defaults = cloneLists(intent.Phrases), maps.Clone(intent.Defaults)
		intent.Steps = cloneSteps(intent.Steps)
		d.info.Intents[i] = summarise(intent, b.info.Intents)
	}
	d.info.Answers = slices.Clone(d.info.Answers)
	for i, answer := range d.info.Answers {
		d.info.Answers[i] = Answer{answer.Name, cloneLists(answer.Questions), maps.Clone(answer.Text)}
	}
	for _, s := range b.slots {
		if own, ok := s.(*declared); ok {
			frozen := *own
			frozen.info = own.info.clone()
			s = &frozen
		}
		if d.slots = append(d.slots, s); s != nil {
			d.byName[slotName(s)] = s
		}
	}
	return d
}

func (b *Builder) edit(s Slot, change func(*SlotInfo)) {
	if s == nil {
		b.faults = append(b.faults, errors.New("a slot is nil"))
	} else if own, ok := b.own[s.Key()]; ok {
		change(&own.info)
	} else {
		b.fail(s.Key(), errors.New("this builder did not declare it, and so cannot change it"))
	}
}

func (b *Builder) editWording(s Slot, lang string, change func(*Wording)) {
	b.edit(s, func(info *SlotInfo) {
		if info.Wording == nil {
			info.Wording = map[string]Wording{}
		}
		w := info.Wording[lang]
		change(&w)
		info.Wording[lang] = w
	})
}

func (b *Builder) fail(key Key, err error) {
	if err != nil {
		b.faults = append(b.faults, fmt.Errorf("slot %s: %w", key, err))
	}
}
