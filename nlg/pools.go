package nlg

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/internal/text/template"
	"github.com/dialogkit/dialogkit/ontology"
)

// A use is the first two parts of a key: a speaker and an act, or "value" or "filler" and a name.
type use struct{ group, name string }

// A pool is the templates under one key.
type pool struct {
	variant, item string
	// Each list has fewer placeholders than the one before: any, no {value}, none.
	all, valueless, bare []template.Template
}

type pools map[use][]*pool

func (ps pools) find(u use, variant, item string) *pool { return findPool(ps[u], variant, item) }

func findPool(list []*pool, variant, item string) *pool {
	for _, p := range list {
		if p.variant == variant && p.item == item {
			return p
		}
	}
	return nil
}

func splitKey(key string) (u use, variant, item string) {
	key, item, _ = strings.Cut(key, "=")
	u.group, key, _ = strings.Cut(key, ".")
	u.name, variant, _ = strings.Cut(key, ".")
	return u, variant, item
}

// A catalog lists the keys, without items, that templates may have.
type catalog []string

func newCatalog(english Phrases, acts []dialog.Act) catalog {
	var keys catalog
	for key := range english.Templates {
		key, _, _ = strings.Cut(key, "=")
		if u, variant, _ := splitKey(key); variant == "" && givesValue(u) {
			keys = append(keys, key+".dontcare", key+".true", key+".false", key+".range", key+".supplied")
		}
		keys = append(keys, key)
	}
	for _, act := range acts {
		keys = append(keys, "user."+string(act), "system."+string(act))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func givesValue(u use) bool {
	switch dialog.Act(u.name) {
	case dialog.ActInform, dialog.ActImplicitConfirm, dialog.ActExplicitConfirm, dialog.ActYesNoQuestion:
		return true
	}
	return false
}

// placeholders returns the names that a key's templates may use, and those that they must use once.
func placeholders(u use, variant, item string) (allowed, needed []string) {
	ofSlot, value := []string{"slot", "description"}, []string{"value"}
	switch {
	case u.group == "value":
		return formatPlaceholders(u.name, variant)
	case u.group == "filler", slices.Contains([]string{"need", "happy", "yes", "no", "nearest", "correction"}, variant):
		return nil, nil
	case listsValues(u) && variant == "plain":
		return []string{"values"}, nil
	case listsValues(u) && variant == "bare":
		return []string{"intent"}, nil
	case listsValues(u):
		return []string{"values", "intent"}, nil
	case u.name == string(dialog.ActRequest) && variant == "purpose":
		return []string{"options"}, nil
	case u.name == string(dialog.ActRequest) && variant == "default":
		return nil, nil
	case slices.Contains([]string{"default", "named", "done", "purpose"}, variant):
		return value, value
	case u.name == string(dialog.ActRequest), variant == "dontcare", variant == "unknown":
		return ofSlot, nil
	case givesValue(u) && item == "" && variant != "true" && variant != "false":
		return append(value, ofSlot...), value
	}
	return append(value, ofSlot...), nil
}

// add compiles templates into ps, in the place of any under the same keys.
func (ps pools) add(templates ontology.Templates, known catalog) error {
	for _, key := range slices.Sorted(maps.Keys(templates)) {
		u, variant, item := splitKey(key)
		if base, _, _ := strings.Cut(key, "="); !slices.Contains(known, base) {
			return suggest.Unknown("key", base, known)
		}
		p, err := compile(templates[key], u, variant, item)
		if err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
		ps[u] = append(slices.DeleteFunc(slices.Clone(ps[u]), func(old *pool) bool { return old.variant == variant && old.item == item }), p)
	}
	return nil
}

func compile(texts []string, u use, variant, item string) (*pool, error) {
	if len(texts) == 0 {
		return nil, errors.New("there is no template")
	}
	p := &pool{variant: variant, item: item}
	allowed, needed := placeholders(u, variant, item)
	for _, text := range texts {
		t, err := template.Parse(text)
		if err != nil {
			return nil, err
		}
		var names []string
		t.Names(func(name string) { names = append(names, name) })
		if err := checkPlaceholders(t, names, allowed, needed); err != nil {
			return nil, fmt.Errorf("template %.60q: %w", text, err)
		}
		if p.all = append(p.all, t); !slices.Contains(names, "value") {
			p.valueless = append(p.valueless, t)
		}
		if names == nil {
			p.bare = append(p.bare, t)
		}
	}
	return p, nil
}

func checkPlaceholders(t template.Template, names, allowed, needed []string) error {
	for _, name := range names {
		if allowed == nil {
			return fmt.Errorf("this key takes no placeholder, and not {%s}", name)
		} else if !slices.Contains(allowed, name) {
			return suggest.Unknown("placeholder", name, allowed)
		}
	}
	for _, name := range needed {
		if least, most := t.Count(name); least != 1 || most != 1 {
			return fmt.Errorf("each of its sentences needs {%s} exactly once", name)
		}
	}
	if _, most := t.Count("value"); most > 1 {
		return errors.New("a sentence can have {value} only once")
	}
	return nil
}
