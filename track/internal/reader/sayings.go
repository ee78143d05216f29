package reader

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

// sayings finds the sentences whose words a clause has, in any order. Only words with content count.
type sayings struct {
	language *scan.Language
	all      []saying
	terms    map[string]*term
	spelling *lexicon.Lexicon[string]
	seen     map[Saying]bool
}

type saying struct {
	Saying
	terms    []string
	weight   float64 // of all its terms
	opposite string  // of the small word that it ends in: "out", for "sign in"
	question bool
	owned    bool // it speaks of something that the user has: "my booking"
	reworded bool // it has a word of the same sense in the place of the domain's
}

type term struct {
	sayings []int
	weight  float64 // less, the more meanings have it
}

func newSayings(l *scan.Language) *sayings {
	return &sayings{language: l, terms: map[string]*term{}, spelling: lexicon.New[string](true), seen: map[Saying]bool{}}
}

// add takes a saying in its own language, and also with each of its words replaced by those of the same sense.
func (x *sayings) add(s Saying, own *scan.Language) {
	text := " " + joined(s.Text) + " "
	x.addWording(s, text, own, false)
	for _, group := range own.Synonyms() {
		for _, word := range group {
			if !strings.Contains(text, " "+word+" ") {
				continue
			}
			for _, other := range group {
				x.addWording(s, strings.Replace(text, " "+word+" ", " "+other+" ", 1), own, true)
			}
		}
	}
}

func (x *sayings) addWording(label Saying, text string, own *scan.Language, reworded bool) {
	s := saying{Saying: label, reworded: reworded}
	for _, t := range words.Split(nil, text) {
		class := own.Class(t.Text)
		if t.Class != words.Mark {
			s.opposite = oppositeOf(own, t.Text)
		}
		s.question = s.question || t.Text == "?" || class&scan.Asking != 0
		s.owned = s.owned || class&scan.Possessive != 0
		if isTerm(t, class|x.language.Class(t.Text)) && !slices.Contains(s.terms, t.Text) {
			s.terms = append(s.terms, t.Text)
		}
	}
	label.Text = text
	if len(s.terms) == 0 || x.seen[label] {
		return
	}
	x.seen[label] = true
	for _, text := range s.terms {
		if x.terms[text] == nil {
			x.terms[text] = new(term)
			x.spelling.Add(text, text)
		}
		x.terms[text].sayings = append(x.terms[text].sayings, len(x.all))
	}
	x.all = append(x.all, s)
}

func oppositeOf(l *scan.Language, word string) string {
	for _, pair := range l.List("opposite") {
		switch first, second, _ := strings.Cut(pair, " "); word {
		case first:
			return second
		case second:
			return first
		}
	}
	return ""
}

// isReversed is true of "sign me out" for the saying "sign in".
func (m match) isReversed(in *message) bool {
	const reach = 2
	next := m.tokens[len(m.tokens)-1] + 1
	return anyIn(Stretch{next, min(next+reach, len(in.Tokens))}, func(at int) bool { return in.Tokens[at].Text == m.opposite })
}

func isTerm(t words.Token, class scan.Class) bool {
	return t.Class != words.Mark && t.Class != words.Number && class&scan.Idle == 0
}

// weigh is called once all sayings are there.
func (x *sayings) weigh() {
	for text, t := range x.terms {
		meanings := map[Saying]bool{}
		for _, i := range t.sayings {
			meanings[Saying{"", x.all[i].Act, x.all[i].Key, x.all[i].Value}] = true
		}
		t.weight = 1 / float64(len(meanings))
		if x.language.Class(text)&scan.Asking != 0 {
			t.weight /= 2
		}
	}
	for i := range x.all {
		for _, text := range x.all[i].terms {
			x.all[i].weight += x.terms[text].weight
		}
	}
	x.seen = nil
}

// A match is a saying of which a stretch has some words.
type match struct {
	*saying
	tokens    []int
	coverage  float64 // the share of the saying that is there
	precision float64 // the share of the stretch's words that it explains
	inflected bool    // a word has another ending: "blocked"
}

func (m match) isIntent() bool { return m.Key.Slot == dialog.SlotPurpose }

func (m match) isWhole() bool { return len(m.tokens) == len(m.terms) }

func (m match) score() float64 { return m.coverage * math.Sqrt(m.precision) }

// A word that no saying has counts this much against each.
const unknownWeight = 0.2

// find returns the sayings that share a word with a stretch, in the order in which they were added.
// A word that is a slot's value cannot be all that a match rests on.
func (x *sayings) find(m *message, s Stretch) []match {
	found, total := map[int]*match{}, 0.0
	var seen []string
	for at := s.Start; at < s.End; at++ {
		if m.used[at] || !isTerm(m.Tokens[at], m.Notes[at].Class) {
			continue
		}
		text, quality := x.termOf(m, at)
		own := 0.0
		switch {
		case text == "" && m.isUnread(at) && !m.isValue(at):
			total += unknownWeight
		case text == "" || slices.Contains(seen, text):
		case !m.isValue(at):
			own = x.terms[text].weight
			fallthrough
		default:
			seen, total = append(seen, text), total+own
			for _, i := range x.terms[text].sayings {
				found[i] = cmp.Or(found[i], &match{saying: &x.all[i]})
				found[i].add(at, x.terms[text].weight, own, quality)
			}
		}
	}
	var matches []match
	for _, i := range slices.Sorted(maps.Keys(found)) {
		if found[i].precision > 0 && !found[i].isReversed(m) {
			found[i].precision /= total
			matches = append(matches, *found[i])
		}
	}
	return matches
}

func (m *match) add(token int, weight, own float64, quality lexicon.Quality) {
	m.tokens = append(m.tokens, token)
	m.coverage += weight / m.weight
	m.precision += own
	m.inflected = m.inflected || quality == lexicon.Inflected
}

// termOf returns the term that a token is, or misspells, or "".
func (x *sayings) termOf(m *message, at int) (string, lexicon.Quality) {
	text := m.Tokens[at].Text
	switch {
	case x.terms[text] != nil:
		return text, lexicon.Exact
	case m.Tokens[at].Class != words.Word || m.Notes[at].Class != 0 || m.cues[at] != 0 || m.isMention(at):
		return "", 0
	}
	best := lexicon.Match[string]{Quality: lexicon.Inside}
	for _, own := range x.spelling.Find(make([]lexicon.Match[string], 0, 4), m.Tokens[at:at+1]) {
		// A typo keeps a word's length better than another word of its stem does.
		if own.Quality < best.Quality || own.Quality == lexicon.Near && len(own.Entry) == len(text) {
			best = own
		}
	}
	return best.Entry, best.Quality
}
