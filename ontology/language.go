package ontology

import (
	"errors"
	"fmt"
	"iter"
	"strings"

	"golang.org/x/text/language"

	"github.com/dialogkit/dialogkit/internal/file/tree"
)

// readLanguage spells EN as en and zh_CN as zh-CN, since languages are compared as text.
func readLanguage(n tree.Node, text string) string {
	tag := strings.ReplaceAll(text, "_", "-")
	base, _, _ := strings.Cut(tag, "-")
	if text != "" && !isLanguage(base) {
		n.Slip(fmt.Errorf("%.40q is no language; expected a code such as en, zh or de-CH, or x-name for one of your own", text))
	}
	return strings.ToLower(base) + tag[len(base):]
}

func isLanguage(code string) bool {
	known, err := language.ParseBase(code)
	// Most words of three letters are some language's code. "Sat: closed" is not Santali.
	isWord := len(code) == 3 && code != strings.ToLower(code)
	return strings.EqualFold(code, "x") || err == nil && !isWord && len(known.String()) == len(code)
}

// byLanguage yields the entries of a mapping whose keys are languages.
func byLanguage(n tree.Node) iter.Seq2[string, tree.Node] {
	return func(yield func(string, tree.Node) bool) {
		seen := map[string]bool{}
		for key, entry := range n.Entries() {
			lang := readLanguage(entry, key)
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
		phrases[lang] = list.Sentences()
	}
	return phrases
}
