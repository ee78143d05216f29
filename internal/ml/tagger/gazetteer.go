package tagger

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
)

// A Gazetteer holds the phrases of the training spans, by list, and the words seen outside them.
// A training text is shown only what the other folds have, so that it is like a new one.
type Gazetteer struct {
	lists   map[string]map[string]*listing
	phrases *lexicon.Lexicon[*listing]
	plain   map[string]Folds
}

// Folds is a set of the parts into which training texts are divided. A new text is in none.
type Folds uint8

const folds = 5

// FoldOf returns the fold of the nth training dialog.
func FoldOf(n int) Folds { return 1 << (n % folds) }

type listing struct {
	list  linear.Feature
	folds Folds
}

// A Hit is a known phrase in a text.
type Hit = lexicon.Match[*listing]

// ListOf returns the hash of the name of a hit's list.
func ListOf(h Hit) linear.Feature { return h.Entry.list }

func newGazetteer() *Gazetteer {
	return &Gazetteer{map[string]map[string]*listing{}, lexicon.New[*listing](false), map[string]Folds{}}
}

func (g *Gazetteer) add(list, phrase string, in Folds) {
	if g.lists[list] == nil {
		g.lists[list] = map[string]*listing{}
	}
	if g.lists[list][phrase] == nil {
		g.lists[list][phrase] = &listing{list: linear.Hash(list)}
		g.phrases.Add(phrase, g.lists[list][phrase])
	}
	g.lists[list][phrase].folds |= in
}

func (g *Gazetteer) learn(ex Example, kinds []Kind) {
	at := 0
	plainUpTo := func(end int) {
		for ; at < end; at++ {
			g.plain[ex.Text.Tokens[at].Text] |= ex.Fold
		}
	}
	for _, s := range ex.Spans {
		plainUpTo(s.Start)
		g.add(kinds[s.Type].List, ex.Text.Phrase(s.Start, s.End), ex.Fold)
		at = s.End
	}
	plainUpTo(len(ex.Text.Tokens))
}

// Hits appends the phrases in a text that are known from other folds than its own.
func (g *Gazetteer) Hits(dst []Hit, u *scan.Utterance, own Folds) []Hit {
	dst = slices.DeleteFunc(g.phrases.Find(dst, u.Tokens), func(h Hit) bool { return h.Entry.folds&^own == 0 })
	// The order of a phrase's lists must not depend on whether the gazetteer was loaded.
	slices.SortFunc(dst, func(a, b Hit) int {
		if a.Start != b.Start || a.End != b.End {
			return (a.Start-b.Start)<<16 + a.End - b.End
		}
		return int(a.Entry.list>>1) - int(b.Entry.list>>1)
	})
	return dst
}

type savedGazetteer struct {
	Lists map[string][]string `json:"lists"`
	Plain []string            `json:"plain"`
}

// MarshalJSON implements [json.Marshaler].
func (g *Gazetteer) MarshalJSON() ([]byte, error) {
	saved := savedGazetteer{map[string][]string{}, slices.Sorted(maps.Keys(g.plain))}
	for list, phrases := range g.lists {
		saved.Lists[list] = slices.Sorted(maps.Keys(phrases))
	}
	return json.Marshal(saved)
}

// UnmarshalJSON implements [json.Unmarshaler].
func (g *Gazetteer) UnmarshalJSON(data []byte) error {
	var saved savedGazetteer
	*g = *newGazetteer()
	err := json.Unmarshal(data, &saved)
	for list, phrases := range saved.Lists {
		for _, phrase := range phrases {
			g.add(list, phrase, 1)
		}
	}
	for _, word := range saved.Plain {
		g.plain[word] = 1
	}
	return err
}
