package ontology

import (
	"errors"
	"iter"
	"strings"

	"github.com/dialogkit/dialogkit/internal/file/tree"
)

// languageTag spells EN as en and zh_CN as zh-CN, since languages are compared as text.
func languageTag(text string) string {
	tag := strings.ReplaceAll(text, "_", "-")
	base, _, _ := strings.Cut(tag, "-")
	return strings.ToLower(base) + tag[len(base):]
}

// byLanguage yields the entries of a mapping whose keys are languages.
func byLanguage(n tree.Node) iter.Seq2[string, tree.Node] {
	return func(yield func(string, tree.Node) bool) {
		seen := map[string]bool{}
		for key, entry := range n.Entries() {
			lang := languageTag(key)
			if seen[lang] {
				entry.Fail(errors.New("this language is given twice"))
			} else if !yield(lang, entry) {
				return
			}
			seen[lang] = true
		}
	}
}

// readPhrases reads lists of sentences by language.
func readPhrases(n tree.Node) (phrases map[string][]string) {
	for lang, list := range byLanguage(n) {
		if phrases == nil {
			phrases = map[string][]string{}
		}
		phrases[lang] = list.Texts()
	}
	return phrases
}
