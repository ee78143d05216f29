package nlg

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/dialogkit/dialogkit/dialog"
	slotmeaning "github.com/dialogkit/dialogkit/internal/meaning"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/internal/text/template"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// Options are the settings of [NewTemplates]. Nil or zero means the default.
type Options struct {
	// Lang is the language of a turn that names none. The default is the first domain's own.
	Lang string
	// Phrases replace the built-in ones key by key, by language. A new language needs every key
	// of the English ones, but for those that docs/generation.md names.
	Phrases map[string]Phrases
	// Acts are your own, for which templates may then be given.
	Acts []dialog.Act
}

// Templates is a [dialog.Generator] for both speakers. It is safe for concurrent use.
type Templates struct {
	lang     string
	domains  ontology.Domains
	langs    map[string]*language
	speeches sync.Pool
}

var _ dialog.Generator = (*Templates)(nil)

type language struct {
	unspaced bool
	domains  map[string]*domainWords
}

// domainWords is how one language speaks of a domain.
type domainWords struct {
	pools       pools // the language's, under the domain's own
	slots       map[string]*slotWords
	intents     map[string][]string
	intentNames []string
}

type slotWords struct {
	ontology.SlotInfo
	slot       ontology.Slot
	pools      pools
	names      []string
	values     map[string][]string
	translated bool   // its items are not in this language
	telling    bool   // its values show which slot they are of
	request    string // the variant of the general question that suits it, if not its role's
}

// NewTemplates checks the templates of every language, and returns a generator for domains.
func NewTemplates(domains ontology.Domains, opts *Options) (*Templates, error) {
	if err := domains.Check(); err != nil {
		return nil, err
	}
	o := cmp.Or(opts, &Options{})
	english, err := BuiltinPhrases("en")
	if err != nil {
		return nil, err
	}
	t, known := &Templates{cmp.Or(o.Lang, langOf(domains[0])), slices.Clone(domains), map[string]*language{}, sync.Pool{New: func() any { return &speech{} }}}, newCatalog(english, o.Acts)
	for _, lang := range slices.Concat(builtinLangs(), slices.Sorted(maps.Keys(o.Phrases))) {
		if t.langs[lang] != nil {
			continue
		}
		phrases, err := merged(lang, o.Phrases[lang], english)
		if err == nil {
			t.langs[lang], err = newLanguage(lang, phrases, domains, known)
		}
		if err != nil {
			return nil, fmt.Errorf("templates in %q: %w", lang, err)
		}
	}
	if _, err := t.language(""); err != nil {
		return nil, err
	}
	return t, nil
}

func langOf(d ontology.Domain) string { return cmp.Or(d.Info().Lang, "en") }

func merged(lang string, own, english Phrases) (Phrases, error) {
	p := Phrases{Templates: ontology.Templates{}}
	if slices.Contains(builtinLangs(), lang) {
		var err error
		if p, err = BuiltinPhrases(lang); err != nil {
			return p, err
		}
	}
	p.Unspaced = p.Unspaced || own.Unspaced
	maps.Copy(p.Templates, inherited(own.Templates))
	for _, key := range slices.Sorted(maps.Keys(english.Templates)) {
		switch {
		case p.Templates[key] != nil, isOptional(key):
		case slices.Contains(englishByDefault(), key):
			p.Templates[key] = english.Templates[key]
		default:
			return p, fmt.Errorf("the phrases lack the key %s", key)
		}
	}
	return p, nil
}

func isOptional(key string) bool {
	return key == "system.request.count" || strings.HasPrefix(key, "value.number") || strings.HasPrefix(key, "value.yours") || strings.HasPrefix(key, "value.money=")
}

// englishByDefault are the keys that a phrase file need not have, since the first ones did not.
func englishByDefault() []string {
	return []string{
		"system.offer_intent", "system.resume", "system.out_of_scope", "system.need_yes", "system.need_exact", "system.expired",
		"system.expired.past", "system.changed", "system.about", "system.unsettled", "system.unsettled.plain", "system.unsettled.bare",
		"system.read_back.bare", "value.money", "value.days.between",
	}
}

// inherited lets a template of the user's also stand for the narrower keys that they have not given.
func inherited(own ontology.Templates) ontology.Templates {
	all := ontology.Templates{}
	for narrow, wide := range map[string]string{
		"system.request.thing": "system.request.supplied", "system.request.person": "system.request.supplied",
		"system.request.count":  "system.request",
		"system.clarify.partly": "system.clarify", "system.clarify.several": "system.clarify", "system.refuse.past": "system.refuse",
	} {
		if own[wide] != nil {
			all[narrow] = own[wide]
		}
	}
	maps.Copy(all, own)
	return all
}

// requestVariant keeps a bot from asking for "your recipient", or which amount the user would like.
func requestVariant(d ontology.Domain, s ontology.Slot) string {
	info := slotmeaning.Of(d, s)
	isQuantity := info.Kind == ontology.KindNumber || info.Kind == ontology.KindMoney || info.Kind == ontology.KindPeriod
	switch {
	case info.Kind == ontology.KindBool:
		return ""
	case info.Means == ontology.MeansRecipient:
		return "person"
	case slotmeaning.IsOwn(d, s) && s.Values() == nil && !info.Role.Has(ontology.Requestable):
		return "supplied"
	case isQuantity || info.Means == ontology.MeansPeople || !info.Role.Has(ontology.Constraint|ontology.Requestable):
		return "thing"
	}
	return ""
}

// isEnglishPlural is true of "nights" and "people", and not of "class" or "number of nights".
func isEnglishPlural(name string) bool {
	isSingular := strings.Contains(name, " of ") || strings.HasSuffix(name, "ss") || strings.HasSuffix(name, "us")
	return !isSingular && (strings.HasSuffix(name, "s") || name == "people" || name == "children")
}

func newLanguage(lang string, phrases Phrases, domains ontology.Domains, known catalog) (*language, error) {
	l, general := &language{phrases.Unspaced, map[string]*domainWords{}}, pools{}
	if err := general.add(phrases.Templates, known); err != nil {
		return nil, err
	}
	for _, d := range domains {
		w, err := newDomainWords(d, lang, general, known)
		if err != nil {
			return nil, fmt.Errorf("domain %s: %w", d.Name(), err)
		}
		l.domains[d.Name()] = w
	}
	return l, nil
}

func newDomainWords(d ontology.Domain, lang string, general pools, known catalog) (*domainWords, error) {
	w, info := &domainWords{pools: maps.Clone(general), slots: map[string]*slotWords{}, intents: map[string][]string{}}, d.Info()
	own := ontology.Templates{}
	if greeting := info.Greeting[lang]; greeting != "" {
		own["system.greet"] = []string{template.Escape(greeting)}
	}
	if offer := info.Templates[lang]["system.inform.default"]; offer != nil {
		own["system.inform.named"] = offer
	}
	maps.Copy(own, inherited(info.Templates[lang]))
	if err := w.pools.add(own, known); err != nil {
		return nil, err
	}
	telling := tellingSlots(d)
	for _, s := range d.Slots() {
		wording := s.Info().Wording[lang]
		slot := &slotWords{s.Info(), s, pools{}, wording.Names, wording.Values, lang != langOf(d), telling[s.Key()], requestVariant(d, s)}
		if slot.names == nil {
			slot.names = []string{strings.ToLower(words.Spaced(s.Key().Slot))}
		}
		if lang == "en" && s.Info().Kind == ontology.KindInteger && isEnglishPlural(slot.names[0]) {
			slot.request = "count"
		}
		if err := slot.pools.add(wording.Templates, known); err != nil {
			return nil, fmt.Errorf("slot %s: %w", s.Key().Slot, err)
		}
		w.slots[s.Key().Slot] = slot
	}
	for _, intent := range info.Intents {
		phrases := intent.Phrases[lang]
		if len(phrases) == 0 {
			phrases = []string{strings.ToLower(words.Spaced(intent.Name))}
		}
		w.intents[intent.Name], w.intentNames = phrases, append(w.intentNames, intent.Name)
	}
	return w, nil
}

// language takes zh-CN for zh.
func (t *Templates) language(lang string) (*language, error) {
	lang = cmp.Or(lang, t.lang)
	base, _, _ := strings.Cut(lang, "-")
	if l := cmp.Or(t.langs[lang], t.langs[base]); l != nil {
		return l, nil
	}
	return nil, fmt.Errorf("%w; Options.Phrases can add it", suggest.Unknown("language", lang, slices.Sorted(maps.Keys(t.langs))))
}

// Fillers returns the fillers of a language, for a simulated user.
func (t *Templates) Fillers(lang string) (dialog.Fillers, error) {
	l, err := t.language(lang)
	if err != nil {
		return dialog.Fillers{}, err
	}
	texts := func(name string) (all []string) {
		for _, filler := range l.domains[t.domains[0].Name()].pools.find(use{"filler", name}, "", "").all {
			all = append(all, filler.Expand(100, strings.Clone, nil)...)
		}
		return all
	}
	return dialog.Fillers{Hesitations: texts("hesitation"), Restarts: texts("restart"), Unspaced: l.unspaced}, nil
}
