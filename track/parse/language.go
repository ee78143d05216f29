package parse

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/file/tree"
	"github.com/dialogkit/dialogkit/internal/lang"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/template"
	"github.com/dialogkit/dialogkit/nlg"
	"github.com/dialogkit/dialogkit/ontology"
)

// A Language adds words to a built-in language, or is another one. docs/extending.md explains its file.
type Language struct {
	Tag string // such as "it"
	// Words are the phrases to listen for, under keys such as "yes" and "month.3".
	Words map[string][]string
	// Replies are what a bot says in it. They replace built-in ones key by key.
	Replies nlg.Phrases
}

const languageVersion = 1

// ReadLanguage loads a language from YAML or JSON, with the fields version, language, words, unspaced and templates.
func ReadLanguage(r io.Reader) (Language, error) {
	root, err := tree.Read(r, textio.MaxDocumentBytes, textio.MaxDepth)
	if err == nil && root.Field("version").Exists() {
		err = textio.CheckVersion("language file", root.Field("version").Int(), languageVersion)
	}
	if err != nil {
		return Language{}, textio.InFile(r, err)
	}
	root.Only("version", "language", "words", "unspaced", "templates")
	l := Language{
		Tag:     lang.Base(root.Field("language").Required().Text()),
		Words:   readTemplates(root.Field("words"), lang.CheckKey),
		Replies: nlg.Phrases{Unspaced: root.Field("unspaced").Bool()},
	}
	l.Replies.Templates = readTemplates(root.Field("templates"), func(string) error { return nil })
	return l, textio.InFile(r, root.Err())
}

func readTemplates(n tree.Node, checkKey func(string) error) (lists map[string][]string) {
	for key, list := range n.Entries() {
		list.Fail(checkKey(key))
		for _, item := range list.Items() {
			_, err := template.Parse(item.Text())
			item.Fail(err)
		}
		if lists == nil {
			lists = map[string][]string{}
		}
		lists[key] = list.Texts()
	}
	return lists
}

// listeners returns what to listen for in each language. The taught phrases count in all of them.
func listeners(added []Language, taught map[string][]string) (map[string]func() *scan.Language, error) {
	extended, hasWords := map[string]lang.Pack{}, map[string]bool{}
	for _, tag := range lang.Tags() {
		hasWords[tag] = true
	}
	packOf := func(tag string) lang.Pack {
		if p, ok := extended[tag]; ok {
			return p
		}
		return lang.Builtin(tag)
	}
	for _, l := range added {
		tag := lang.Base(l.Tag)
		p, err := l.extend(packOf(tag))
		if err != nil {
			return nil, fmt.Errorf("the language %q: %w", l.Tag, err)
		}
		extended[tag], hasWords[tag] = p, hasWords[tag] || len(l.Words) > 0
	}
	lessons, err := lang.Pack{}.With(taught)
	if err != nil {
		return nil, err
	}
	all := map[string]func() *scan.Language{}
	for tag := range hasWords {
		tags := scan.Tags(tag, hasWords[tag])
		if !hasWords[tag] {
			tags = append(tags, tag)
		}
		isExtended := func(tag string) bool { return extended[tag].Tag != "" }
		all[tag] = sync.OnceValue(func() *scan.Language {
			if len(taught) == 0 && !slices.ContainsFunc(tags, isExtended) {
				return scan.Builtin(tag)
			}
			var packs []lang.Pack
			for _, own := range tags {
				packs = append(packs, packOf(own))
			}
			return scan.NewLanguage(append(packs, lessons)...)
		})
	}
	return all, nil
}

func (l Language) extend(p lang.Pack) (lang.Pack, error) {
	if p.Tag == "" {
		return p, fmt.Errorf("it needs a tag, such as %q", "it")
	}
	for _, key := range slices.Sorted(maps.Keys(l.Words)) {
		if err := lang.CheckKey(key); err != nil {
			return p, err
		}
	}
	if len(l.Words) == 0 && len(p.Keys()) == 0 {
		return p.With(wordsOfReplies(l.Replies.Templates))
	}
	return p.With(l.Words)
}

// wordsOfReplies lets a language that has only templates be heard, as far as a simulated user's sentences go.
func wordsOfReplies(templates ontology.Templates) map[string][]string {
	found := map[string][]string{}
	for use, key := range map[string]string{"user.confirm": "yes.alone", "user.disconfirm": "no.alone", "user.greet": "hello", "user.goodbye": "bye"} {
		for _, text := range templates[use] {
			if sentence, _, _ := strings.Cut(text, "*"); !strings.Contains(sentence, "{") {
				found[key] = append(found[key], strings.Trim(sentence, sentenceMarks))
			}
		}
	}
	return found
}

const sentenceMarks = " .!?¡¿。！？"
