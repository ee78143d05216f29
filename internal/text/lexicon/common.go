package lexicon

import (
	"strings"
	"sync"

	"github.com/dialogkit/dialogkit/internal/lang"
)

// commonWords are far likelier to be themselves than a value gone wrong. They are read once, and never change.
var commonWords = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for _, list := range lang.Builtin("en").List("never_misspelt") {
		for word := range strings.FieldsSeq(list) {
			set[word] = true
		}
	}
	return set
})

func isCommon(word string) bool { return commonWords()[word] }
