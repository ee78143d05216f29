package hear

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

// An index finds the saying nearest to some words. Unlike a classifier it knows when none is near,
// which a bot needs for nonsense.
type index struct {
	sayings  []Saying
	masses   []float64 // by saying: the weight of its terms
	terms    map[string]*term
	spelling *lexicon.Lexicon[string]
	book     *phrasebook
}

type term struct {
	sayings []int
	weight  float64 // less, the more labels have it
}

func newIndex(sayings []Saying, book *phrasebook) *index {
	x := &index{sayings, make([]float64, len(sayings)), map[string]*term{}, lexicon.New[string](true), book}
	labels := map[string][]Label{}
	for i, s := range sayings {
		for _, text := range s.Terms {
			if x.terms[text] == nil {
				if x.terms[text] = new(term); text[0] < utf8.RuneSelf {
					x.spelling.Add(text, text)
				}
			}
			if x.terms[text].sayings = append(x.terms[text].sayings, i); !slices.Contains(labels[text], s.Label) {
				labels[text] = append(labels[text], s.Label)
			}
		}
	}
	for text, t := range x.terms {
		if t.weight = 1 / float64(len(labels[text])); book.asking[text] || len(text) > utf8.UTFMax && text[0] >= utf8.RuneSelf {
			t.weight /= 2
		}
	}
	for i, s := range sayings {
		for _, text := range s.Terms {
			x.masses[i] += x.terms[text].weight
		}
	}
	return x
}

func isCharacter(term string) bool {
	return term[0] >= utf8.RuneSelf && utf8.RuneCountInString(term) == 1
}

// eachTerm visits the words that are not idle, and in Chinese each such character and pair of them.
func (b *phrasebook) eachTerm(tokens []words.Token, visit func(text string, at int)) {
	for at, t := range tokens {
		if t.Class == words.Mark || t.Class == words.Number || b.idle[t.Text] {
			continue
		}
		visit(t.Text, at)
		if t.Class == words.Character && at > 0 && tokens[at-1].Class == words.Character && !b.idle[tokens[at-1].Text] {
			visit(tokens[at-1].Text+t.Text, at)
		}
	}
}

func (b *phrasebook) terms(tokens []words.Token, skip []bool) (terms []string) {
	b.eachTerm(tokens, func(text string, at int) {
		if skip == nil || !skip[at] && (text == tokens[at].Text || !skip[at-1]) {
			terms = append(terms, text)
		}
	})
	slices.Sort(terms)
	return slices.Compact(terms)
}

// known returns the term that a word stands for: itself, a word of the same sense, or what it misspells.
func (x *index) known(text string, token []words.Token) string {
	if x.terms[text] != nil {
		return text
	}
	for _, kin := range x.book.kin[text] {
		if x.terms[kin] != nil {
			return kin
		}
	}
	if token[0].Class != words.Word || x.book.everyday[text] {
		return ""
	}
	best := lexicon.Match[string]{Quality: lexicon.Inside}
	for _, m := range x.spelling.Find(make([]lexicon.Match[string], 0, 4), token) {
		// A typo keeps a word's length better than another word of its stem does.
		if m.Quality < best.Quality || m.Quality == lexicon.Near && len(m.Entry) == len(text) {
			best = m
		}
	}
	return best.Entry
}

// A Match is the saying nearest to a stretch of tokens.
type Match struct {
	Label  Label
	Score  float64 // 1 if it has the same terms
	Tokens []int   // those that it accounts for
}

const (
	leastMatch    = 0.45
	unknownWeight = 0.2
)

// Classify finds the label of the tokens from start up to end. Those that are explained, as a value
// is, do not count against a saying. The zero Match is none.
func (e *Ear) Classify(u *scan.Utterance, start, end int, explained []bool) Match {
	type hit struct {
		text string
		at   int
	}
	x, total := e.sayings, 0.0
	hits, shared, own := make([]hit, 0, 16), map[int]float64{}, map[int]float64{}
	e.book.eachTerm(u.Tokens[start:end], func(typed string, at int) {
		at += start
		text := x.known(typed, u.Tokens[at:at+1])
		switch {
		case text == "" && !explained[at] && typed == u.Tokens[at].Text:
			total += unknownWeight
		case text != "" && !slices.ContainsFunc(hits, func(h hit) bool { return h.text == text }):
			t := x.terms[text]
			if hits = append(hits, hit{text, at}); !explained[at] {
				total += t.weight
			}
			for _, i := range t.sayings {
				if shared[i] += t.weight; !explained[at] {
					own[i] += t.weight
				}
			}
		}
	})
	best, bestScore, question := -1, leastMatch, e.book.IsQuestion(u, start, end)
	for i, weight := range own {
		score := shared[i] / x.masses[i] * math.Sqrt(weight/total)
		// A short question may be all within a longer one.
		if x.sayings[i].Label.Act == dialog.ActRequest && weight == total && weight >= 1 && len(hits) > 1 {
			score = max(score, leastMatch+score/10)
		}
		if s := &x.sayings[i]; s.Question && !question {
			score *= 0.7
		} else if s.Label.Slot == dialog.SlotPurpose {
			score *= 1.01
		}
		if score = math.Round(score*1000) / 1000; score > bestScore || score == bestScore && i < best {
			best, bestScore = i, score
		}
	}
	if best < 0 {
		return Match{}
	}
	m := Match{Label: x.sayings[best].Label, Score: bestScore}
	for _, h := range hits {
		if slices.Contains(x.sayings[best].Terms, h.text) {
			m.Tokens = append(m.Tokens, h.at)
		}
	}
	return m
}
