package ontology

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/dialogkit/dialogkit/internal/file/tree"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/internal/text/template"
)

type simDialSlot struct {
	node   tree.Node
	name   string
	info   SlotInfo
	values []string
}

// readSimDial reads SimDial's layout, which names no language: it is Chinese if the greeting is.
func readSimDial(n tree.Node) Domain {
	n.Only("name", "greet", "db_size", "usr_slots", "sys_slots", "nlg_spec")
	b, greeting, lang := NewBuilder(composed(n.Field("name").Required())), n.Field("greet").Text(), "en"
	if strings.ContainsFunc(greeting, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
		lang = "zh"
	}
	if b.SetLang(lang); greeting != "" {
		b.SetGreeting(lang, greeting)
	}
	b.SetRows(readRows(n.Field("db_size")))
	slots := addSimDialSlots(addSimDialSlots(nil, n.Field("usr_slots").Required(), Constraint), n.Field("sys_slots"), Requestable)
	if len(n.Field("usr_slots").Items()) == 0 {
		n.Field("usr_slots").Fail(errors.New("expected at least one slot"))
	}
	names := mapped(slots, func(s simDialSlot) string { return s.name })
	for name, pools := range n.Field("nlg_spec").Entries() {
		if i := slices.Index(names, name); i >= 0 {
			slots[i].info.Wording = map[string]Wording{lang: {Templates: readPools(pools, slots[i].info.Role, "")}}
		} else if name != "default" {
			pools.Fail(suggest.Unknown("slot", name, append(names, "default")))
		} else {
			for key, list := range readPools(pools, Requestable, ".default") {
				b.AddTemplates(lang, key, list...)
			}
		}
	}
	for _, name := range append(names, "default") {
		if spec := n.Field("nlg_spec"); spec.Exists() && !spec.Field(name).Exists() {
			spec.Field(name).Fail(errNoPool)
		}
	}
	for _, s := range slots {
		addRead(b, s.node, s.name, s.info, s.values)
	}
	return b.snapshot()
}

func addSimDialSlots(slots []simDialSlot, list tree.Node, role Role) []simDialSlot {
	for _, n := range list.Items() {
		fields := n.Items()
		if !n.IsList() || len(fields) != 3 {
			n.Fail(errors.New("expected [name, description, values]"))
			continue
		}
		s := simDialSlot{n, composed(fields[0]), SlotInfo{Kind: KindEnum, Description: fields[1].Text(), Role: role}, readItems(fields[2], KindEnum)}
		if s.values == nil {
			s.info.Kind = KindText
		}
		if i := slices.IndexFunc(slots, func(known simDialSlot) bool { return known.name == s.name && !known.info.Role.Has(role) }); i >= 0 {
			slots[i].info.Role |= role
		} else {
			slots = append(slots, s)
		}
	}
	return slots
}

var errNoPool = errors.New("the sentences are missing; an empty list of them stands for the general ones")

func readPools(n tree.Node, role Role, variant string) (templates Templates) {
	n.Only("inform", "request", "yn_question")
	asker, teller := "user", "system"
	if role.Informable() {
		asker, teller = teller, asker
	}
	add := func(key string, pool tree.Node, placeholders int) {
		if !pool.Exists() {
			pool.Fail(errNoPool)
		}
		for _, item := range pool.Items() {
			text, err := fromPercent(item.Text(), placeholders)
			item.Fail(err)
			templates = templates.with(key, []string{text})
		}
	}
	add(teller+".inform"+variant, n.Field("inform"), 1)
	add(asker+".request"+variant, n.Field("request"), 0)
	for item, pool := range n.Field("yn_question").Entries() {
		add("user.yn_question="+spellAt(pool, KindEnum, item), pool, 0)
	}
	return templates
}

// fromPercent converts one of SimDial's sentences. Only those with a value are format strings.
func fromPercent(text string, placeholders int) (string, error) {
	if text = template.Escape(text); placeholders == 0 {
		if strings.Contains(text, "%s") {
			return "", fmt.Errorf("%.60q has a %%s, which only an inform takes", text)
		}
		return text, nil
	}
	bare := strings.ReplaceAll(text, "%%", "")
	if strings.Count(bare, "%s") != 1 || strings.Count(bare, "%") != 1 {
		return "", fmt.Errorf("%.60q needs exactly one %%s; write %%%% for a per cent sign", text)
	}
	return strings.NewReplacer("%%", "%", "%s", "{value}").Replace(text), nil
}
