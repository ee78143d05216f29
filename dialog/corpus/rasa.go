package corpus

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/file/tree"
	"github.com/dialogkit/dialogkit/ontology"
)

// Rasa is what a file of Rasa's NLU training data holds.
type Rasa struct {
	// Dialogs have one turn each. The intent is an inform of [dialog.SlotPurpose], and each entity an
	// inform. An entity with a role is the slot entity.role.
	Dialogs []dialog.Dialog
	// Domain has the intents, and an open slot for each entity. Lookup tables are a slot's examples,
	// synonyms its wording, and regular expressions its pattern if all of its values match them.
	Domain ontology.Domain
	// Skipped says what was left out, and on which line.
	Skipped []string
}

// ReadRasa reads Rasa's NLU training data, in YAML, into a domain of the given name.
// The file is held in memory, so MaxRecordBytes limits all of it.
func ReadRasa(r io.Reader, domain string, opts *Options) (Rasa, error) {
	p := rasaParser{Options: opts.withDefaults(), domain: domain, entity: regexp.MustCompile(`\[([^\[\]]+)\](\([^)]+\)|\{[^}]*\}|\[\s*\{.*?\}\s*\])`)}
	root, err := tree.Read(r, p.MaxRecordBytes, p.MaxDepth)
	if err != nil {
		return Rasa{}, textio.InFile(r, textio.SetBy("MaxRecordBytes", err))
	}
	if !root.IsMapping() || !root.Field("nlu").Exists() {
		return Rasa{}, textio.InFile(r, errors.New(`expected Rasa's training data, with the field "nlu"`))
	}
	for name, n := range root.Entries() {
		if name != "version" && name != "nlu" {
			p.skip(n, "%s, which is not for understanding", name)
		}
	}
	for _, n := range root.Field("nlu").Items() {
		p.readItem(n)
	}
	if err = root.Err(); err == nil {
		p.Domain, err = p.build()
	}
	if err != nil {
		return Rasa{}, textio.InFile(r, err)
	}
	return p.Rasa, nil
}

type rasaParser struct {
	Rasa
	Options
	domain                     string
	entity                     *regexp.Regexp
	synonyms, regexes, lookups []rasaList
}

type rasaList struct {
	node  tree.Node
	name  string
	items []string
}

func (p *rasaParser) skip(n tree.Node, format string, args ...any) {
	p.Skipped = append(p.Skipped, fmt.Sprintf("line %d: ", n.Line())+fmt.Sprintf(format, args...))
}

func (p *rasaParser) readItem(n tree.Node) {
	n.Only("intent", "synonym", "regex", "lookup", "examples", "metadata")
	if n.Field("metadata").Exists() {
		p.skip(n, "metadata")
	}
	examples := p.readExamples(n.Field("examples"))
	list := func(kind string) rasaList { return rasaList{n, composed(n.Field(kind)), examples} }
	switch {
	case n.Field("intent").Exists():
		if examples == nil {
			p.skip(n, "the intent %s, which has no examples", n.Field("intent").Text())
		}
		for _, example := range examples {
			n.Field("examples").Fail(p.addExample(n, example))
		}
	case n.Field("synonym").Exists():
		p.synonyms = append(p.synonyms, list("synonym"))
	case n.Field("regex").Exists():
		p.regexes = append(p.regexes, list("regex"))
	case n.Field("lookup").Exists():
		p.lookups = append(p.lookups, list("lookup"))
	default:
		n.Fail(errors.New("expected an intent, a synonym, a regex or a lookup"))
	}
}

// composed spells the lists as finish spells the dialogs.
func composed(n tree.Node) string { return norm.NFC.String(n.Text()) }

func (p *rasaParser) readExamples(n tree.Node) (examples []string) {
	if !n.IsList() {
		for line := range strings.Lines(composed(n)) {
			if text, listed := strings.CutPrefix(strings.TrimSpace(line), "-"); listed && strings.TrimSpace(text) != "" {
				examples = append(examples, strings.TrimSpace(text))
			} else if text != "" {
				p.skip(n, "the line %.60q, which does not start with -", text)
			}
		}
		return examples
	}
	for _, item := range n.Items() {
		if item.IsMapping() {
			if item.Only("text", "metadata").Field("metadata").Exists() {
				p.skip(item, "metadata")
			}
			item = item.Field("text").Required()
		}
		examples = append(examples, composed(item))
	}
	return examples
}

func (p *rasaParser) addExample(n tree.Node, example string) error {
	intent := dialog.Arg{Key: ontology.Key{Domain: p.domain, Slot: dialog.SlotPurpose}, Value: ontology.Of(n.Field("intent").Text())}
	actions, text, at := dialog.Actions{dialog.NewAction(dialog.ActInform, intent)}, "", 0
	for _, m := range p.entity.FindAllStringSubmatchIndex(example, -1) {
		said := example[m[2]:m[3]]
		text, at = text+example[at:m[0]], m[1]
		start := utf8.RuneCountInString(text)
		text += said
		e, err := p.readEntity(n, example[m[4]:m[5]])
		if err != nil {
			return fmt.Errorf("%.80q: %w", example, err)
		}
		act, slot := map[string]dialog.Act{"": dialog.ActInform, roleDenied: dialog.ActDisconfirm, roleRetracted: dialog.ActDisconfirm, roleProposed: dialog.ActYesNoQuestion}[e.Role], e.Entity
		if act == "" {
			act, slot = dialog.ActInform, e.Entity+"."+e.Role
		}
		span := dialog.Span{Start: start, End: start + utf8.RuneCountInString(said)}
		actions = append(actions, dialog.NewAction(act, dialog.Arg{Key: ontology.Key{Domain: p.domain, Slot: slot}, Value: ontology.Of(cmp.Or(e.Value, said)), Text: said, Span: span}))
	}
	d := dialog.Dialog{ID: strconv.Itoa(len(p.Dialogs) + 1), Turns: []dialog.LabelledTurn{{Turn: dialog.UserTurn(text + example[at:]), Labels: dialog.Labels{Actions: actions}}}}
	p.Dialogs = append(p.Dialogs, d)
	return p.finish(d)
}

func (p *rasaParser) readEntity(n tree.Node, annotation string) (e rasaEntity, err error) {
	if annotation[0] == '(' {
		e.Entity, e.Value, _ = strings.Cut(annotation[1:len(annotation)-1], ":")
		return e, nil
	}
	if annotation[0] == '{' {
		annotation = "[" + annotation + "]"
	}
	var all []struct{ Entity, Role, Value, Group textio.ID }
	if json.Unmarshal([]byte(annotation), &all) != nil || len(all) == 0 || all[0].Entity == "" {
		return e, errors.New(`expected an annotation such as {"entity": "city"}`)
	}
	if len(all) > 1 {
		p.skip(n, "all entities but the first in %.80s", annotation)
	}
	if all[0].Group != "" {
		p.skip(n, "the group in %.80s", annotation)
	}
	return rasaEntity{Entity: string(all[0].Entity), Role: string(all[0].Role), Value: string(all[0].Value)}, nil
}

func (p *rasaParser) build() (ontology.Domain, error) {
	b, values := ontology.NewBuilder(p.domain), map[string][]string{}
	var slots, intents []string
	add := func(slot string, items ...string) {
		if _, known := values[slot]; !known {
			slots = append(slots, slot)
		}
		values[slot] = append(values[slot], items...)
	}
	for _, d := range p.Dialogs {
		for _, a := range d.Turns[0].Labels.Actions {
			if arg := a.Args()[0]; !arg.IsBuiltIn() {
				add(arg.Key.Slot, arg.Value.String())
			} else if !slices.Contains(intents, arg.Value.String()) {
				intents = append(intents, arg.Value.String())
				b.AddIntent(ontology.Intent{Name: arg.Value.String()})
			}
		}
	}
	for _, list := range slices.Concat(p.lookups, p.regexes) {
		if !slices.ContainsFunc(slots, list.serves) {
			add(list.name)
		}
	}
	used := map[string]bool{}
	for _, slot := range slots {
		b.Declare(slot, p.slotInfo(slot, values[slot], used))
	}
	for _, list := range p.synonyms {
		if !used[list.name] {
			p.skip(list.node, "the synonyms of %q, which is no entity's value", list.name)
		}
	}
	return b.Build()
}

// serves reports whether the list is named after a slot's entity.
func (l rasaList) serves(slot string) bool {
	return slot == l.name || strings.HasPrefix(slot, l.name+".")
}

func (p *rasaParser) slotInfo(slot string, values []string, usedSynonyms map[string]bool) ontology.SlotInfo {
	info, wordings := ontology.SlotInfo{Kind: ontology.KindText}, map[string][]string{}
	for _, list := range p.lookups {
		if list.serves(slot) {
			info.Examples = append(info.Examples, list.items...)
		}
	}
	info.Examples = slices.Compact(slices.Sorted(slices.Values(info.Examples)))
	values = slices.Concat(values, info.Examples)
	for _, list := range p.synonyms {
		if slices.Contains(values, list.name) || slices.ContainsFunc(list.items, func(item string) bool { return slices.Contains(values, item) }) {
			wordings[list.name], usedSynonyms[list.name] = append(wordings[list.name], list.items...), true
		}
	}
	if len(wordings) > 0 {
		info.Wording = map[string]ontology.Wording{cmp.Or(p.Lang, "en"): {Values: wordings}}
	}
	var regexes rasaList
	for _, list := range p.regexes {
		if list.serves(slot) {
			regexes.node, regexes.items = list.node, append(regexes.items, list.items...)
		}
	}
	if regexes.items == nil {
		return info
	}
	pattern := strings.Join(regexes.items, "|")
	switch whole, err := regexp.Compile("^(?:" + pattern + ")$"); {
	case err != nil:
		p.skip(regexes.node, "the regex of %s: %v", slot, err)
	case len(wordings) > 0 || slices.ContainsFunc(values, func(v string) bool { return !whole.MatchString(v) }):
		p.skip(regexes.node, "the regex of %s, which not all of its values match", slot)
	default:
		info.Kind, info.Pattern = ontology.KindPattern, pattern
	}
	return info
}
