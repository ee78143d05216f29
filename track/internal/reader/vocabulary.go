package reader

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/lang"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/template"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/internal/values"
	"github.com/dialogkit/dialogkit/ontology"
)

// Lessons are what labelled examples have taught beyond the domain's own wording.
type Lessons struct {
	Sayings []Saying `json:"sayings,omitempty"`
	// Surroundings has, for the words on one side of a value, the slots that they have stood by: "from _".
	Surroundings map[string][]ontology.Key `json:"surroundings,omitempty"`
	// Synonyms are the wordings that the domain lacks, by slot and item.
	Synonyms map[ontology.Key]map[string][]string `json:"synonyms,omitempty"`
}

// A Saying is a sentence that asks for an intent, a fixed answer or a slot's value, or has an act alone.
type Saying struct {
	Text  string       `json:"text"`
	Act   dialog.Act   `json:"act"`
	Key   ontology.Key `json:"slot,omitzero"`
	Value string       `json:"value,omitempty"`
}

// A vocabulary is how users speak of some domains in one language.
type vocabulary struct {
	language     *scan.Language
	sayings      *sayings
	surroundings map[string][]ontology.Key
	known        map[string]bool                 // the words of the domains' own sentences
	currencies   map[ontology.Key][]values.Value // those that a plain number's description and templates name
}

// valueMark stands for a value in a surrounding.
const valueMark = "_"

func newVocabulary(index *scan.Index, domains ontology.Domains, lessons Lessons) *vocabulary {
	l := index.Language()
	v := &vocabulary{language: l, sayings: newSayings(l), surroundings: map[string][]ontology.Key{}, known: map[string]bool{}}
	v.currencies = map[ontology.Key][]values.Value{}
	for _, d := range domains {
		v.addDomain(d)
	}
	for i := range index.Slots {
		v.addSlot(&index.Slots[i])
	}
	for _, s := range lessons.Sayings {
		if isCurrent(index, domains, s) {
			v.addSaying(s, "")
		}
	}
	for surrounding, keys := range lessons.Surroundings {
		for _, key := range keys {
			v.addSurrounding(surrounding, key)
		}
	}
	v.sayings.weigh()
	return v
}

// isCurrent is false where the domain has lost what a stored lesson speaks of.
func isCurrent(index *scan.Index, domains ontology.Domains, s Saying) bool {
	d, err := domains.Domain(s.Key.Domain)
	switch s.Key.Slot {
	case "":
		return false // it counts word for word, and so is in the pack
	case dialog.SlotPurpose:
		return index.IntentOf(s.Key.Domain, s.Value).Name != ""
	case dialog.SlotAnswer:
		return err == nil && slices.ContainsFunc(d.Info().Answers, func(a ontology.Answer) bool { return a.Name == s.Value })
	}
	_, known := index.Place(s.Key)
	return known || s.Key.Slot == dialog.SlotDefault
}

func (v *vocabulary) addDomain(d ontology.Domain) {
	info := d.Info()
	key := func(slot string) ontology.Key { return ontology.Key{Domain: d.Name(), Slot: slot} }
	v.addWords(words.Spaced(d.Name()))
	for _, intent := range info.Intents {
		s := Saying{words.Spaced(intent.Name), dialog.ActInform, key(dialog.SlotPurpose), intent.Name}
		v.addSaying(s, info.Lang)
		v.addSayings(s, map[string][]string{"": v.language.List("intent." + words.Key(intent.Name))})
		v.addSayings(s, intent.Phrases)
	}
	for _, answer := range info.Answers {
		v.addSayings(Saying{"", dialog.ActRequest, key(dialog.SlotAnswer), answer.Name}, answer.Questions)
	}
	suggestion := Saying{Act: dialog.ActRequest, Key: key(dialog.SlotDefault)}
	v.addSayings(suggestion, map[string][]string{"": v.language.List("suggest")})
	for _, tag := range slices.Sorted(maps.Keys(info.Templates)) {
		for _, use := range slices.Sorted(maps.Keys(info.Templates[tag])) {
			for _, text := range userSentences(use, info.Templates[tag][use]) {
				v.addWords(text)
				if use == "user.request.default" {
					v.addSayings(suggestion, map[string][]string{tag: {text}})
				}
			}
		}
	}
}

func (v *vocabulary) addSlot(s *scan.Slot) {
	v.addCurrencies(s, "1 "+s.Description)
	for _, text := range v.language.List("around." + string(s.Means)) {
		before, after, _ := strings.Cut(text, "{value}")
		v.addWords(text)
		v.addSurrounding(strings.TrimSpace(joined(before)+" "+valueMark+" "+joined(after)), s.Key)
	}
	for _, tag := range slices.Sorted(maps.Keys(s.Wording)) {
		templates := s.Wording[tag].Templates
		for _, use := range slices.Sorted(maps.Keys(templates)) {
			for _, text := range userSentences(use, templates[use]) {
				v.addTemplate(s.Key, tag, use, text)
				v.addCurrencies(s, strings.Replace(text, "{value}", "1", 1))
			}
		}
	}
}

func (v *vocabulary) addCurrencies(s *scan.Slot, text string) {
	if s.Kind != ontology.KindNumber && s.Kind != ontology.KindInteger {
		return
	}
	for _, found := range v.language.Values().Find(nil, text, words.Split(nil, text), time.Time{}) {
		if found.Currency != "" {
			v.currencies[s.Key] = append(v.currencies[s.Key], found)
		}
	}
}

// addTemplate learns from a sentence with a value what stands around that, and takes a question as a saying.
func (v *vocabulary) addTemplate(slot ontology.Key, tag, use, text string) {
	v.addWords(text)
	before, after, hasValue := strings.Cut(text, "{value}")
	switch {
	case hasValue:
		for _, surrounding := range Surroundings(v.language, words.Split(nil, before), words.Split(nil, after)) {
			v.addSurrounding(surrounding, slot)
		}
	case strings.HasPrefix(use, "user.request"), strings.HasPrefix(use, "user.yn_question"):
		v.addSaying(Saying{Text: text, Act: dialog.ActRequest, Key: slot}, tag)
	}
}

// userSentences spells out templates of the user's. A value stays "{value}", and other placeholders are left out.
func userSentences(use string, templates []string) (sentences []string) {
	const mostSentences = 100
	for _, text := range templates {
		t, err := template.Parse(text)
		if err != nil || !strings.HasPrefix(use, "user.") {
			continue // package nlg names what is wrong with a template
		}
		sentences = append(sentences, t.Expand(mostSentences, strings.Clone, func(name string) string {
			if name == "value" {
				return "{value}"
			}
			return ","
		})...)
	}
	return sentences
}

func (v *vocabulary) addSayings(s Saying, texts map[string][]string) {
	for _, tag := range slices.Sorted(maps.Keys(texts)) {
		for _, s.Text = range texts[tag] {
			v.addSaying(s, tag)
		}
	}
}

// addSaying takes the tag of the saying's language, or "" for the one that is listened for.
func (v *vocabulary) addSaying(s Saying, tag string) {
	own := v.language
	if slices.Contains(lang.Tags(), lang.Base(tag)) && !v.language.Has(tag) {
		own = scan.Builtin(tag)
	}
	v.addWords(s.Text)
	v.sayings.add(s, own)
}

func (v *vocabulary) addWords(text string) {
	for _, t := range words.Split(nil, strings.ReplaceAll(text, "{value}", " ")) {
		v.known[t.Text] = true
	}
}

func (v *vocabulary) addSurrounding(surrounding string, slot ontology.Key) {
	if !slices.Contains(v.surroundings[surrounding], slot) {
		v.surroundings[surrounding] = append(v.surroundings[surrounding], slot)
	}
}

func joined(text string) string {
	var texts []string
	for _, t := range words.Split(nil, text) {
		texts = append(texts, t.Text)
	}
	return strings.Join(texts, " ")
}

// eachSurrounding visits the runs of words just before and after a value, as "from _" and "_ nights".
// A run is telling if it has a word that not every slot could have there.
func eachSurrounding(l *scan.Language, before, after []words.Token, visit func(run string, telling bool)) {
	const mostBefore, mostAfter = 3, 2
	if last := len(before) - 1; last >= 0 && l.Class(before[last].Text)&(scan.Article|scan.Possessive) != 0 {
		before = before[:last]
	}
	run, telling := valueMark, false
	for _, t := range slices.Backward(before[max(len(before)-mostBefore, 0):]) {
		if t.Class == words.Mark {
			break
		}
		class := l.Class(t.Text)
		run, telling = t.Text+" "+run, telling || class&scan.Idle == 0 || class&scan.Preposition != 0
		visit(run, telling)
	}
	run, telling = valueMark, false
	for _, t := range after[:min(len(after), mostAfter)] {
		if t.Class == words.Mark {
			break
		}
		run, telling = run+" "+t.Text, telling || l.Class(t.Text)&scan.Idle == 0
		visit(run, telling)
	}
}

// Surroundings returns the telling runs of words around a value.
func Surroundings(l *scan.Language, before, after []words.Token) (runs []string) {
	eachSurrounding(l, before, after, func(run string, telling bool) {
		if telling {
			runs = append(runs, run)
		}
	})
	return runs
}
