package reader

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

// A message is an utterance with its clauses, and a record of which words have been accounted for.
// It knows nothing of the dialog.
type message struct {
	*scan.Utterance
	clauses  []Stretch
	clauseOf []int      // by token
	cues     []scan.Cue // by token: those that hold where they stand
	used     []bool     // by token
	known    map[string]bool
}

// grammar are the cues that tell how a sentence is built, and leave its words to be accounted for.
const grammar = scan.Negation | scan.TightNo | scan.Any | scan.Question | scan.QuestionOpening | scan.ItemQuestion |
	scan.Allowed | scan.Link | scan.LeadIn | scan.Introduction | scan.Route | scan.Or | scan.And | scan.Break

func newMessage(u *scan.Utterance, known map[string]bool) message {
	n := len(u.Tokens)
	m := message{Utterance: u, clauseOf: make([]int, n), cues: make([]scan.Cue, n), used: make([]bool, n), known: known}
	start := 0
	for at := range u.Tokens {
		m.clauseOf[at], m.cues[at] = len(m.clauses), u.Notes[at].Cue
		if m.isValue(at) && u.Notes[at].Mention.End-u.Notes[at].Mention.Start >= m.phraseAt(at).length() {
			m.cues[at] &= grammar | scan.Naming
		}
		if at == n-1 || m.endsClause(at) {
			m.clauses, start = append(m.clauses, Stretch{start, at + 1}), at+1
		}
	}
	for _, c := range m.clauses {
		m.settleCues(c)
	}
	return m
}

func (s Stretch) length() int { return s.End - s.Start }

func (s Stretch) overlaps(other Stretch) bool { return s.Start < other.End && other.Start < s.End }

func (m *message) all() Stretch { return Stretch{0, len(m.Tokens)} }

func (m *message) clauseAt(at int) Stretch { return m.clauses[m.clauseOf[at]] }

func (m *message) endsClause(at int) bool {
	return m.Notes[at].Cue&scan.Break != 0 && m.phraseAt(at).End == at+1 && !m.endsAbbreviation(at)
}

// endsAbbreviation is true of the full stop after a title or an initial.
func (m *message) endsAbbreviation(at int) bool {
	if at == 0 || at+1 == len(m.Tokens) || m.Tokens[at].Text != "." {
		return false
	}
	isInitial := len(m.Tokens[at-1].Text) == 1 && m.isCapital(at-1) && !m.isValue(at-1)
	return m.is(at-1, scan.Title) || isInitial
}

func (m *message) endsSentence(at int) bool {
	return m.endsClause(at) && strings.ContainsAny(m.Tokens[at].Text, ".?!;。")
}

func (m *message) startsSentence(at int) bool { return at == 0 || m.endsSentence(at-1) }

// phraseAt returns the stock phrase that a token is part of, or the token alone.
func (m *message) phraseAt(at int) Stretch {
	s := Stretch{at, at + 1}
	for !m.Notes[s.Start].Opens {
		s.Start--
	}
	for s.End < len(m.Notes) && !m.Notes[s.End].Opens {
		s.End++
	}
	return s
}

// settleCues keeps "fine" in "that would be fine", and not in "any day is fine".
// An opening "no" or "ok" needs no comma.
func (m *message) settleCues(c Stretch) {
	opening, crowded := c.Start, false
	for at := c.Start; at < c.End; at++ {
		if at == opening && m.Notes[at].Firm&(scan.Filler|scan.Hello|scan.Correction) != 0 {
			opening++
		}
		crowded = crowded || m.crowds(at)
	}
	for at := c.Start; at < c.End; at++ {
		alone := m.Notes[at].Cue &^ m.Notes[at].Firm
		spaced := m.Tokens[at].Class == words.Word
		if at == opening && spaced && m.cues[at]&scan.Negation == 0 {
			alone &^= scan.Yes | scan.No | scan.Correction
		}
		// In an unspaced script a function word is an answer only where it opens its clause.
		isFunctionWord := !spaced && m.is(at, scan.Idle) && m.phraseAt(at).Start > opening && m.cues[at-1]&alone == 0
		if crowded || isFunctionWord {
			m.cues[at] &^= alone
		}
		if m.cues[at]&yesOrIf == yesOrIf {
			m.cues[at] &^= yesOrIf &^ m.senseOfYesOrIf(at)
		}
		if m.cues[at]&scan.Yes != 0 && m.cueIn(Stretch{c.Start, m.phraseAt(at).Start})&scan.Negation != 0 {
			m.cues[at] = scan.No
		}
	}
}

// yesOrIf are the cues of a word that is both, as the Spanish "sí" and "si" are without the accent.
const yesOrIf = scan.Yes | scan.Condition

// senseOfYesOrIf takes such a word for a yes if it has its accent, or if no condition can follow it.
// "Si está bien" agrees, while "vale, si está bien" and "si está bien, adelante" do not.
func (m *message) senseOfYesOrIf(at int) scan.Cue {
	clause := m.clauseAt(at)
	rest := Stretch{at + 1, clause.End}
	accented := !strings.EqualFold(m.Wording(at, at+1), m.Tokens[at].Text)
	goesOn := anyIn(rest, func(next int) bool {
		isOneYes := m.cues[next]&scan.Yes != 0 && m.phraseAt(next).length() == 1
		return !m.isMark(next) && !isOneYes && m.cues[next]&(scan.Polite|scan.Thanks) == 0
	})
	agreesInRest := m.cueIn(rest)&scan.Yes != 0 && !anyIn(rest, m.isMention)
	agreesElsewhere := (m.cueIn(Stretch{0, at})|m.cueIn(Stretch{clause.End, len(m.Tokens)}))&scan.Yes != 0
	if accented || !goesOn || agreesInRest && !agreesElsewhere {
		return scan.Yes
	}
	return scan.Condition
}

// crowds reports whether a token keeps a lone word of its clause from being a stock phrase.
func (m *message) crowds(at int) bool {
	switch {
	case m.cues[at]&(scan.Any|scan.Indifference) != 0:
		return true
	case m.cues[at]&^grammar != 0:
		return false
	}
	return !m.isMark(at) && (!m.is(at, scan.Idle|scan.Assent) || m.isMention(at))
}

func (m *message) is(at int, class scan.Class) bool { return m.Notes[at].Class&class != 0 }

func (m *message) isMark(at int) bool { return m.Tokens[at].Class == words.Mark }

// isMention reports whether a token is exactly a slot's name or value.
func (m *message) isMention(at int) bool {
	own := m.Notes[at].Mention
	return own != nil && own.Quality == lexicon.Exact && !own.Intent
}

func (m *message) isValue(at int) bool { return m.isMention(at) && !m.Notes[at].Mention.IsName() }

// isIdle reports whether a token is punctuation or a function word.
func (m *message) isIdle(at int) bool { return m.isMark(at) || m.is(at, scan.Idle) && !m.isMention(at) }

func (m *message) isCapital(at int) bool {
	first, _ := utf8.DecodeRuneInString(m.Wording(at, at+1))
	return unicode.IsUpper(first)
}

// isUnread reports whether a token may say something that nothing has accounted for.
func (m *message) isUnread(at int) bool {
	switch {
	case m.used[at] || m.isMark(at) || m.cues[at]&^scan.Allowed != 0:
		return false
	case m.Tokens[at].Class == words.Number:
		return true
	}
	own := m.Notes[at].Mention
	return !m.is(at, scan.Idle|scan.Harmless|scan.Assent|scan.Asking) && !m.known[m.Tokens[at].Text] && (own == nil || !own.IsName())
}

// anyIn reports whether a token of a stretch passes a test.
func anyIn(s Stretch, passes func(at int) bool) bool { return firstIn(s, passes) >= 0 }

// firstIn returns the first token of a stretch that passes a test, or -1.
func firstIn(s Stretch, passes func(at int) bool) int {
	for at := s.Start; at < s.End; at++ {
		if passes(at) {
			return at
		}
	}
	return -1
}

// cueIn returns the cues of a stretch, but for words that something has accounted for.
func (m *message) cueIn(s Stretch) (cues scan.Cue) {
	for at := s.Start; at < s.End; at++ {
		if !m.used[at] {
			cues |= m.cues[at]
		}
	}
	return cues
}

// cueAt is cueIn for one token, which may lie outside the message.
func (m *message) cueAt(at int) scan.Cue {
	return m.cueIn(Stretch{max(at, 0), min(at+1, len(m.Tokens))})
}

// findCue returns the first phrase that has one of cues, and has not been accounted for.
func (m *message) findCue(cues scan.Cue) (s Stretch, ok bool) {
	at := firstIn(m.all(), func(at int) bool { return m.cueAt(at)&cues != 0 })
	if at < 0 {
		return s, false
	}
	return m.phraseAt(at), true
}

func (m *message) use(s Stretch) {
	for at := s.Start; at < s.End; at++ {
		m.used[at] = true
	}
}

func (m *message) isFree(s Stretch) bool { return !slices.Contains(m.used[s.Start:s.End], true) }

// isQuestion reports whether the clause of a token asks something.
func (m *message) isQuestion(at int) bool {
	c := m.clauseAt(at)
	opening := firstIn(c, func(at int) bool { return m.cues[at]&(scan.Yes|scan.Filler|scan.And|scan.Hello) == 0 })
	return opening >= 0 && m.cues[opening]&scan.QuestionOpening != 0 || anyIn(c, m.asks)
}

func (m *message) asks(at int) bool {
	return m.cues[at]&scan.Question != 0 || m.is(at, scan.Asking) && m.cues[at] == 0
}

// standsAlone reports whether a stretch's clause has nothing else but function words and stock phrases.
func (m *message) standsAlone(s Stretch) bool {
	return !anyIn(m.clauseAt(s.Start), func(at int) bool {
		return (at < s.Start || at >= s.End) && !m.isIdle(at) && m.cues[at] == 0
	})
}

// A negation reaches over so many words that carry content.
const negationReach = 2

// negationBefore looks back from a token to the start of its clause, or to a limit.
// It returns the place of a negation, or -1, and whether that is near enough to be about the token.
func (m *message) negationBefore(token, limit int) (at int, near bool) {
	between := 0
	for at = token - 1; at >= max(limit, m.clauseAt(token).Start); at-- {
		if m.cueAt(at)&scan.Negation != 0 {
			return at, between <= negationReach
		}
		if !m.isIdle(at) {
			between++
		}
	}
	return -1, false
}

// isUnwanted finds the "not" of "I do not want to cancel". "I can't come" negates no wish.
func (m *message) isUnwanted(token int) bool {
	at, near := m.negationBefore(token, 0)
	return near && m.cues[at]&scan.Unable == 0
}
