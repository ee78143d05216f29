package ontology

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/file/tree"
	"github.com/dialogkit/dialogkit/internal/text/template"
)

const fileVersion = 1

// ReadOptions are the limits on a file. Nil or zero means the default.
type ReadOptions struct {
	MaxBytes int // after decompression; 64 MiB
	MaxDepth int // of nesting; 200
}

// Read loads a domain file, in YAML or JSON: one of ours, with one domain or several, a WOZ,
// MultiWOZ or ConvLab-3 ontology, a Schema-Guided Dialogue schema, or SimDial's layout, alone or as the meta of a corpus.
// An error names the line and field of each fault.
func Read(r io.Reader, opts *ReadOptions) (Domains, error) {
	opts = cmp.Or(opts, &ReadOptions{})
	root, err := tree.Read(r, cmp.Or(opts.MaxBytes, textio.MaxDocumentBytes), cmp.Or(opts.MaxDepth, textio.MaxDepth))
	if err != nil {
		return nil, textio.InFile(r, err)
	}
	domains, err := readRoot(root)
	if err != nil {
		return nil, textio.InFile(r, err)
	}
	return domains, nil
}

func readRoot(root tree.Node) (Domains, error) {
	if root.IsList() && len(root.Items()) > 0 && root.Items()[0].IsMapping() && root.Items()[0].Field("service_name").Exists() {
		domains := Domains(mapped(root.Items(), readService))
		if err := root.Err(); err != nil {
			return nil, err
		}
		return domains, domains.Check()
	}
	if !root.IsMapping() {
		return nil, errors.New("expected a domain file, which is a mapping with a name and slots")
	}
	// The version goes first: a newer file's other faults would only mislead.
	if version := root.Field("version"); version.Exists() {
		if err := textio.CheckVersion("domain file", version.Int(), fileVersion); err != nil {
			return nil, err
		}
	}
	var domains Domains
	switch {
	case root.Field("informable").Exists():
		domains = Domains{readWOZ(root)}
	case root.Field("usr_slots").Exists():
		domains = Domains{readSimDial(root)}
	case root.Field("meta").Exists():
		domains = Domains{readSimDial(root.Field("meta"))}
	case root.Field("dialogue_acts").Exists():
		domains = readConvLab(root)
	case root.Field("domains").Exists():
		if root.FromJSON() && root.Field("version").Exists() {
			root.Trust() // this is how Write saves a domain, and a Builder takes any name for a language
		}
		domains = mapped(root.Only("version", "domains").Field("domains").Items(), func(n tree.Node) Domain { return readDomain(n) })
	case isMultiWOZ(root):
		domains = readMultiWOZ(root)
	default:
		domains = Domains{readDomain(root, "version")}
	}
	if err := root.Err(); err != nil {
		return nil, err
	}
	return domains, domains.Check()
}

func readDomain(n tree.Node, otherFields ...string) Domain {
	n.Only(append(otherFields, "name", "description", "greeting", "lang", "rows", "templates", "slots", "intents", "answers")...)
	b := NewBuilder(composed(n.Field("name").Required()))
	b.SetDescription(n.Field("description").Text())
	for lang, text := range byLanguage(n.Field("greeting")) {
		b.SetGreeting(lang, text.Text())
	}
	b.SetLang(readLanguage(n.Field("lang"), n.Field("lang").Text()))
	b.SetRows(readRows(n.Field("rows")))
	for lang, templates := range byLanguage(n.Field("templates")) {
		for key, list := range readTemplates(templates, KindText) {
			b.AddTemplates(lang, key, list...)
		}
	}
	for _, slot := range n.Field("slots").Items() {
		readSlot(b, slot)
	}
	checkMeanings(b, n.Field("slots"))
	readIntents(b, n.Field("intents"))
	for _, item := range n.Field("answers").Items() {
		b.AddAnswer(readAnswer(item))
	}
	return b.snapshot()
}

// checkMeanings waits for all slots, since one may follow a later one.
func checkMeanings(b *Builder, list tree.Node) {
	d := b.snapshot()
	for i, n := range list.Items() {
		if list.Faults() == 0 {
			n.Fail(checkMeaning(d, d.Slots()[i]))
		}
	}
}

func readIntents(b *Builder, list tree.Node) {
	slots, items := b.snapshot(), list.Items()
	steps := make([]stepReader, len(items))
	for i, n := range items {
		n.Only("name", "description", "required", "optional", "phrases", "defaults", "transactional", "steps")
		steps[i].slots = slots
		intent := Intent{
			Name:          composed(n.Field("name").Required()),
			Description:   n.Field("description").Text(),
			Required:      readTerms(n.Field("required"), KindText),
			Optional:      readTerms(n.Field("optional"), KindText),
			Phrases:       readPhrases(n.Field("phrases")),
			Defaults:      readDefaults(n.Field("defaults"), slots),
			Transactional: n.Field("transactional").Bool(),
			Steps:         steps[i].list(n.Field("steps")),
		}
		if intent.Steps != nil && (intent.Required != nil || intent.Optional != nil || intent.Transactional) {
			n.Fail(errors.New("steps take the place of required, optional and transactional"))
		}
		b.AddIntent(intent)
	}
	// A step may name a later intent, so all are read before any is checked.
	d := b.snapshot()
	for i, intent := range d.Info().Intents {
		if list.Faults() == 0 {
			steps[i].fail(items[i], checkIntent(d, intent))
		}
	}
}

func readAnswer(n tree.Node) Answer {
	n.Only("name", "questions", "text")
	answer := Answer{composed(n.Field("name").Required()), readPhrases(n.Field("questions").Required()), map[string]string{}}
	for lang, text := range byLanguage(n.Field("text").Required()) {
		answer.Text[lang] = text.Text()
	}
	if n.Faults() == 0 {
		n.Fail(checkAnswer(answer))
	}
	return answer
}

func readSlot(b *Builder, n tree.Node) {
	before := n.Faults()
	n.Only("name", "kind", "description", "role", "multi", "values", "min", "max", "pattern", "examples", "wording", "differs_from",
		"sensitive", "secret", "lasts", "means", "tense", "after", "currency")
	name := composed(n.Field("name").Required())
	info := SlotInfo{Description: n.Field("description").Text(), Pattern: composed(n.Field("pattern")), Multi: n.Field("multi").Bool(), Sensitive: n.Field("sensitive").Bool()}
	info.Secret, info.Lasts = n.Field("secret").Bool(), n.Field("lasts").Bool()
	info.Means, info.Tense = tree.OneOf(n.Field("means"), "meaning", meanings()...), tree.OneOf(n.Field("tense"), "tense", Past, Future)
	info.After, info.Currency = composed(n.Field("after")), strings.ToUpper(n.Field("currency").Text())
	const set Kind = "set"
	switch info.Kind = tree.OneOf(n.Field("kind"), "kind", append(kinds(), set)...); {
	case info.Kind == set:
		info.Kind, info.Multi = KindEnum, true
	case info.Kind != "":
	case info.Currency != "":
		info.Kind = KindMoney
	case n.Field("values").Exists():
		info.Kind = KindEnum
	case info.Pattern != "":
		info.Kind = KindPattern
	default:
		info.Kind = KindText
	}
	for _, role := range n.Field("role").Items() {
		name := tree.OneOf(role, "role", roleNames()...)
		for bit, known := range roleNames() {
			if name == known {
				info.Role |= 1 << bit
			}
		}
	}
	info.Min, info.Max = readItem(n.Field("min"), info.Kind), readItem(n.Field("max"), info.Kind)
	info.Examples, info.DiffersFrom = readTerms(n.Field("examples"), info.Kind), composed(n.Field("differs_from"))
	for lang, w := range byLanguage(n.Field("wording")) {
		if w.Only("names", "values", "templates"); info.Wording == nil {
			info.Wording = map[string]Wording{}
		}
		info.Wording[lang] = Wording{w.Field("names").Terms(), readLists(w.Field("values"), info.Kind), readTemplates(w.Field("templates"), info.Kind)}
	}
	values := readTerms(n.Field("values"), info.Kind)
	if info.Kind == KindMoney {
		info.Min, info.Max = info.withCurrency(info.Min), info.withCurrency(info.Max)
		info.Examples, values = mapped(info.Examples, info.withCurrency), mapped(values, info.withCurrency)
	}
	if n.Faults() == before {
		addRead(b, n, name, info, values)
	}
}

// addRead adds a slot, and records its faults at the place in the file that declares it.
func addRead(b *Builder, n tree.Node, name string, info SlotInfo, values []string) {
	s, err := declare(Key{b.name, name}, info, values)
	if err == nil {
		err = checkSlot(s)
	}
	n.Fail(err)
	b.Add(s)
}

// roleNames are the names of the roles in a file, by bit.
func roleNames() []string { return []string{"constraint", "supplied", "requestable"} }

// composed joins accents to their letters, which some editors save apart.
func composed(n tree.Node) string { return norm.NFC.String(n.Text()) }

func readItem(n tree.Node, kind Kind) string {
	if !n.Exists() {
		return ""
	}
	return spellAt(n, kind, n.Text())
}

func spellAt(n tree.Node, kind Kind, text string) string {
	item, err := kind.spell(norm.NFC.String(text))
	n.Fail(err)
	return item
}

func readItems(n tree.Node, kind Kind) []string { return spellAll(n, kind, n.Texts()) }

// readTerms is readItems for a list that a person typed.
func readTerms(n tree.Node, kind Kind) []string { return spellAll(n, kind, n.Terms()) }

func spellAll(n tree.Node, kind Kind, texts []string) []string {
	if len(texts) > 0 {
		return mapped(texts, func(text string) string { return spellAt(n, kind, text) })
	}
	return nil
}

// readLists reads a mapping from items of a kind to lists of text.
func readLists(n tree.Node, kind Kind) map[string][]string {
	var lists map[string][]string
	for key, list := range n.Entries() {
		if lists == nil {
			lists = map[string][]string{}
		}
		item := spellAt(list, kind, key)
		lists[item] = append(lists[item], list.Terms()...)
	}
	return lists
}

// readDefaults spells each as its slot does, if the slot is in d: a bot would pass over any other spelling.
func readDefaults(n tree.Node, d Domain) (defaults map[string]string) {
	for name, item := range n.Entries() {
		if text := composed(item); text != "" && text != dontCareText {
			if defaults == nil {
				defaults = map[string]string{}
			}
			name = norm.NFC.String(name)
			if s, ok := d.Slot(name); ok && !Of(text).IsRange() {
				text = s.Info().withCurrency(spellAt(item, s.Info().Kind, text))
			}
			defaults[name] = text
		}
	}
	return defaults
}

func readRows(n tree.Node) int {
	if n.Exists() && n.Int() < 1 {
		n.Fail(errors.New("expected at least 1 row"))
	}
	return n.Int()
}

func readTemplates(n tree.Node, kind Kind) (templates Templates) {
	for key, list := range n.Entries() {
		if use, item, ok := strings.Cut(key, "="); ok {
			key = use + "=" + spellAt(list, kind, item)
		}
		for _, text := range list.Items() {
			_, err := template.Parse(text.Text())
			text.Fail(err)
		}
		templates = templates.with(key, list.Sentences())
	}
	return templates
}
