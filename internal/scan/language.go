package scan

import (
	"slices"
	"strings"
	"sync"

	"github.com/dialogkit/dialogkit/internal/lang"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/internal/values"
)

// A Language is one or more packs, ready to be listened for. It is safe for concurrent use.
type Language struct {
	packs    []lang.Pack
	phrases  *lexicon.Lexicon[phrase]
	classes  map[string]Class
	synonyms [][]string
	// Values returns the finder of numbers, dates and times, which many domains never need.
	Values func() *values.Finder
}

type phrase struct {
	cue   Cue
	alone bool
}

// NewLanguage listens for all of packs. The first decides how numbers and dates are written.
func NewLanguage(packs ...lang.Pack) *Language {
	l := &Language{packs: packs, phrases: lexicon.New[phrase](false), classes: map[string]Class{}}
	l.Values = sync.OnceValue(func() *values.Finder { return values.New(packs...) })
	for key, cue := range cueKeys() {
		for _, text := range l.List(key) {
			l.phrases.Add(text, phrase{cue, false})
		}
		for _, text := range l.List(key + ".alone") {
			l.phrases.Add(text, phrase{cue, true})
		}
	}
	for key, class := range classKeys() {
		for _, list := range l.List(key) {
			for _, t := range words.Split(nil, list) {
				l.classes[t.Text] |= class
			}
		}
	}
	for _, group := range l.List("same") {
		var members []string
		for member := range strings.FieldsSeq(group) {
			u := Tokenize(member)
			members = append(members, u.Phrase(0, len(u.Tokens)))
		}
		l.synonyms = append(l.synonyms, members)
	}
	return l
}

// Tags returns the packs that are listened for in a language. English and Chinese go together, since
// their scripts keep them apart, and stand in for a language that has no words.
func Tags(tag string, hasWords bool) []string {
	switch tag = lang.Base(tag); {
	case tag == "zh":
		return []string{"zh", "en"}
	case tag == "en" || !hasWords:
		return []string{"en", "zh"}
	}
	return []string{tag}
}

// Each built-in language is made when it is first used, and never changes.
var builtin = map[string]func() *Language{
	"en": once("en"), "zh": once("zh"), "es": once("es"), "de": once("de"), "fr": once("fr"),
}

func once(tag string) func() *Language {
	return sync.OnceValue(func() *Language {
		var packs []lang.Pack
		for _, own := range Tags(tag, true) {
			packs = append(packs, lang.Builtin(own))
		}
		return NewLanguage(packs...)
	})
}

// Builtin returns the language with a tag such as "de-AT", or English for one that is not built in.
func Builtin(tag string) *Language {
	if get, ok := builtin[lang.Base(tag)]; ok {
		return get()
	}
	return builtin["en"]()
}

// List returns the phrases that the packs have under a key.
func (l *Language) List(key string) (list []string) {
	for _, p := range l.packs {
		list = slices.Concat(list, p.List(key))
	}
	return list
}

// Has reports whether one of the packs is of a language.
func (l *Language) Has(tag string) bool {
	return slices.ContainsFunc(l.packs, func(p lang.Pack) bool { return p.Tag == lang.Base(tag) })
}

// Synonyms returns the groups of words of one sense. A word is its folded tokens, with spaces between them.
func (l *Language) Synonyms() [][]string { return l.synonyms }

// Class returns the classes of a folded word.
func (l *Language) Class(word string) Class { return l.classes[word] }

// annotate gives each token its class, the cues of the longest phrase over it, and its clause.
// A value's own words signal nothing: "No Doubt" is a band.
func (l *Language) annotate(u *Utterance) {
	found := l.phrases.Find(make([]lexicon.Match[phrase], 0, 32), u.Tokens)
	clause := 0
	for at := 0; at < len(u.Tokens); {
		var longest Note
		end := at + 1
		for ; len(found) > 0 && found[0].Start <= at; found = found[1:] {
			if m := found[0]; m.Start == at && m.End >= end {
				if m.End > end {
					longest, end = Note{}, m.End
				}
				longest.add(m.Entry)
			}
		}
		if u.isInsideValue(at, end) {
			longest = Note{}
		}
		for i := at; i < end; i++ {
			note := &u.Notes[i]
			note.Cue, note.Firm, note.Class, note.Clause = longest.Cue, longest.Firm, l.classes[u.Tokens[i].Text], clause
			note.Opens = i == at
		}
		if longest.Cue&Break != 0 {
			clause++
		}
		at = end
	}
}

func (n *Note) add(p phrase) {
	n.Cue |= p.cue
	if !p.alone {
		n.Firm |= p.cue
	}
}

func (u *Utterance) isInsideValue(start, end int) bool {
	m := u.Notes[start].Mention
	return m != nil && m.Quality == lexicon.Exact && m.Start <= start && m.End >= end && m.End-m.Start > end-start
}
