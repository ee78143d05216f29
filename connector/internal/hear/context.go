package hear

import (
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// contextsOf returns the runs of words before and after a stretch, as "from _" and "_ nights",
// but for those that any slot could have.
func (e *Ear) contextsOf(u *scan.Utterance, start, end int) []string {
	contexts := make([]string, 0, 5)
	if start > 0 && u.Tokens[start-1].Text == "the" {
		start--
	}
	text, telling := "_", false
	for at := start - 1; at >= max(start-3, 0) && isPlain(u, at); at-- {
		if text, telling = u.Tokens[at].Text+" "+text, telling || e.book.isTelling(u.Tokens[at].Text); telling {
			contexts = append(contexts, text)
		}
	}
	text, telling = "_", false
	for at := end; at < min(end+2, len(u.Tokens)) && isPlain(u, at); at++ {
		if text, telling = text+" "+u.Tokens[at].Text, telling || !e.book.idle[u.Tokens[at].Text]; telling {
			contexts = append(contexts, text)
		}
	}
	return contexts
}

func isPlain(u *scan.Utterance, at int) bool {
	m := u.Notes[at].Mention
	return u.Tokens[at].Class != words.Mark && (m == nil || m.IsName() || m.Quality > lexicon.Exact)
}

// addDirections knows "from" and "to" for slots that have no sentences of their own.
func (e *Ear) addDirections() {
	if e.contexts == nil {
		e.contexts = map[string][]string{}
	}
	for _, s := range e.slots {
		contexts := ""
		switch {
		case nameHas(s.Key, "from origin source departure depart start pickup checkin leave"):
			contexts = "from _|leaving _|out of _|starting _|从 _|_ 出 发"
		case nameHas(s.Key, "to destination arrival end dropoff checkout return until"):
			contexts = "to _|into _|until _|till _|back _|returning _|到 _|去 _|飞 _"
		case s.Kind == ontology.KindInteger && nameHas(s.Key, "people guests party passengers persons seats adults travellers travelers tickets"):
			contexts = "for _|party of _|_ people|_ persons|_ person|_ of us|_ adults|_ adult|_ seats|_ tickets|_ ticket|_ 位|_ 个 人|_ 人|_ 张"
		}
		for context := range strings.SplitSeq(contexts, "|") {
			if context != "" && !slices.Contains(e.contexts[context], s.Key.Slot) {
				e.contexts[context] = append(slices.Clip(e.contexts[context]), s.Key.Slot)
			}
		}
	}
}

// Pull counts the contexts of a stretch that a slot has had, and none of its rivals.
func (e *Ear) Pull(u *scan.Utterance, start, end int, slot string, rivals []string) (pull int) {
	for _, context := range e.contextsOf(u, start, end) {
		had := e.contexts[context]
		if slices.Contains(had, slot) && !slices.ContainsFunc(rivals, func(rival string) bool { return rival != slot && slices.Contains(had, rival) }) {
			pull++
		}
	}
	return pull
}

// Naming is highest for a value straight after or before its slot's name, and 0 if no name leads up to it.
func (e *Ear) Naming(u *scan.Utterance, m *scan.Mention) (naming int) {
	const reach = 3
	for i := range u.Mentions {
		name := &u.Mentions[i]
		if name.Slot != m.Slot || !name.IsName() || name.Covered || name.Quality == lexicon.Faint {
			continue
		}
		from, to, closeness := name.End, m.Start, 2
		if name.Start >= m.End {
			from, to, closeness = m.End, name.Start, 1
		}
		if to < from || to-from > reach {
			continue
		}
		// "For the day, Monday" has a comma between.
		apart := slices.ContainsFunc(u.Notes[from:to], func(n scan.Note) bool { return n.Mention != nil && !n.Mention.IsName() }) ||
			u.Notes[name.Start].Clause != u.Notes[m.Start].Clause && (closeness == 1 || to-from > 1 || u.Tokens[from].Text != "," || hasOwnValue(u, name))
		if !apart {
			naming = max(naming, closeness+2*(reach-(to-from)))
		}
	}
	if naming == 0 && isTopic(u, m) {
		return 3
	}
	return naming
}

// isTopic reports whether the last name or value before a mention, in its sentence, is its slot's name.
func isTopic(u *scan.Utterance, m *scan.Mention) bool {
	for at := m.Start - 1; at >= 0 && !endsSentence(u, at); at-- {
		if before := u.Notes[at].Mention; before != nil && before.End <= m.Start && before.Quality == lexicon.Exact {
			return before.IsName() && before.Slot == m.Slot && !hasOwnValue(u, before)
		}
	}
	return false
}

func hasOwnValue(u *scan.Utterance, name *scan.Mention) bool {
	return slices.ContainsFunc(u.Mentions, func(m scan.Mention) bool { return m.Slot == name.Slot && !m.IsName() && m.End == name.Start })
}

// A Stretch is the tokens from Start up to End.
type Stretch struct{ Start, End int }

// Sentences divides an utterance. A full stop after a title or an initial ends none.
func Sentences(u *scan.Utterance) []Stretch {
	return divide(u, func(at int) bool { return endsSentence(u, at) })
}

func endsSentence(u *scan.Utterance, at int) bool {
	switch u.Tokens[at].Text {
	case "?", "!", "。", ";":
		return true
	case ".":
		return u.Notes[at].Mention == nil && !isAbbreviated(u, at)
	}
	return false
}

func isAbbreviated(u *scan.Utterance, stop int) bool {
	if stop == 0 || stop+1 == len(u.Tokens) || u.Tokens[stop].Text != "." || u.Tokens[stop-1].Class != words.Word {
		return false
	}
	word := u.Tokens[stop-1].Text
	return slices.Contains([]string{"dr", "mr", "mrs", "ms", "prof"}, word) || len(word) == 1 && word != "m" && isCapital(u, stop-1) ||
		u.Tokens[stop].End == u.Tokens[stop+1].Start && !isCapital(u, stop+1) && u.Tokens[stop+1].Class == words.Word && strings.Contains(u.Text, "@")
}

// divide cuts after each token that ends a part.
func divide(u *scan.Utterance, ends func(at int) bool) []Stretch {
	parts, start := make([]Stretch, 0, 4), 0
	for at := range u.Tokens {
		if at == len(u.Tokens)-1 || ends(at) {
			parts, start = append(parts, Stretch{start, at + 1}), at+1
		}
	}
	return parts
}
