// Package lang holds the words that the library listens for, as data. Each language has a folder in
// packs: values.yaml has its numerals, dates and times, and talk.yaml its consent, negation,
// courtesies and stock phrases. What the bot tester listens for in a bot's replies is in
// replies.yaml. All of them are model-written.
package lang

import (
	"embed"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/file/tree"
	"github.com/dialogkit/dialogkit/internal/text/template"
)

// A Pack lists a language's phrases by what they mean, such as "yes" or "month.3". Nobody changes
// a pack once it is made. The zero Pack knows no word.
type Pack struct {
	Tag   string
	words map[string][]string
}

// List returns the phrases under a key.
func (p Pack) List(key string) []string { return p.words[key] }

// Family yields the lists whose keys are a name, a full stop and a member, such as "month.3".
// It gives the member, and goes in the order of the keys.
func (p Pack) Family(name string) iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		for _, key := range p.Keys() {
			member, ok := strings.CutPrefix(key, name+".")
			if ok && !yield(member, p.words[key]) {
				return
			}
		}
	}
}

// Keys returns the pack's keys in order.
func (p Pack) Keys() []string { return slices.Sorted(maps.Keys(p.words)) }

// A template stands for at most this many phrases.
const mostExpansions = 2000

// With returns a pack that has more phrases. Each is a template, with (one|other) alternatives
// and [optional] parts.
func (p Pack) With(more map[string][]string) (Pack, error) {
	words := make(map[string][]string, len(p.words)+len(more))
	maps.Copy(words, p.words)
	for _, key := range slices.Sorted(maps.Keys(more)) {
		list := slices.Clip(words[key])
		for _, text := range more[key] {
			phrases, err := expand(text)
			if err != nil {
				return Pack{}, fmt.Errorf("%s: %w", key, err)
			}
			list = append(list, phrases...)
		}
		words[key] = list
	}
	return Pack{p.Tag, words}, nil
}

func expand(text string) ([]string, error) {
	t, err := template.Parse(text)
	if err != nil {
		return nil, err
	}
	phrases := t.Expand(mostExpansions+1, strings.Clone, func(name string) string { return "{" + name + "}" })
	if len(phrases) > mostExpansions {
		return nil, fmt.Errorf("%q stands for more than %d phrases", text, mostExpansions)
	}
	return phrases, nil
}

//go:embed packs
var files embed.FS

// Tags returns the languages that are built in, English first.
func Tags() []string { return []string{"en", "zh", "es", "de", "fr"} }

// Each pack is parsed when it is first used, and never changes.
var builtin = map[string]func() Pack{
	"en": once("en"), "zh": once("zh"), "es": once("es"), "de": once("de"), "fr": once("fr"),
}

func once(tag string) func() Pack {
	return sync.OnceValue(func() Pack {
		p, err := load(tag)
		if err != nil {
			panic(err) // the files are embedded, and a test loads them all
		}
		return p
	})
}

// Builtin returns the pack of a language such as "de" or "de-AT". That of any other has no words.
func Builtin(tag string) Pack {
	if get, ok := builtin[Base(tag)]; ok {
		return get()
	}
	return Pack{Tag: Base(tag)}
}

// Base returns a language's tag without its region, in lower case.
func Base(tag string) string {
	if at := strings.IndexAny(tag, "-_"); at >= 0 {
		tag = tag[:at]
	}
	return strings.ToLower(tag)
}

func load(tag string) (Pack, error) {
	p := Pack{Tag: tag}
	names, err := fs.Glob(files, "packs/"+tag+"/*.yaml")
	if err != nil {
		return Pack{}, err
	}
	for _, name := range names {
		words, err := readFile(name)
		if err == nil {
			p, err = p.With(words)
		}
		if err != nil {
			return Pack{}, fmt.Errorf("%s: %w", name, err)
		}
	}
	return p, nil
}

func readFile(name string) (map[string][]string, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	root, err := tree.Read(file, textio.MaxDocumentBytes, textio.MaxDepth)
	if err != nil {
		return nil, err
	}
	words := map[string][]string{}
	for key, list := range root.Entries() {
		words[key] = list.Texts()
	}
	return words, root.Err()
}
