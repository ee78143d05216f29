package values

import (
	"strings"

	"github.com/dialogkit/dialogkit/internal/text/fuzzy"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

// A shorter word is one slip away from too many others.
const shortestCorrected = 6

func (r *rule) correctsTypos() bool {
	return r.makes == aWeekday || r.makes == aMonth || r.makes == aScale || r.key == "date.today.N"
}

// addCorrectable notes the long words of a key, so that "hundered" and "Septmber" are not passed over.
func (g *grammar) addCorrectable(phrases []string) {
	for _, phrase := range phrases {
		if text := words.Fold(phrase); len(text) >= shortestCorrected && isLowerASCII(text) {
			g.correctable[text[0]] = append(g.correctable[text[0]], text)
		}
	}
}

// correct returns the word that is one slip from text, or 0. The first and last letters must be
// right, as "Frida" is no Friday, and the shortest words can have no wrong letter: "sundry".
func (g *grammar) correct(text string) word {
	for _, known := range g.correctable[text[0]] {
		extra := len(text) - len(known)
		if extra < -1 || extra > 1 || text[len(text)-1] != known[len(known)-1] {
			continue
		}
		hasOtherLetter := strings.ContainsFunc(text, func(r rune) bool { return !strings.ContainsRune(known, r) })
		if len(known) == shortestCorrected && hasOtherLetter {
			continue
		}
		if fuzzy.Distance([]rune(text), []rune(known), 1) <= 1 {
			return g.vocabulary[known]
		}
	}
	return 0
}
