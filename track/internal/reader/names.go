package reader

import (
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/internal/values"
	"github.com/dialogkit/dialogkit/ontology"
)

// More words than this are a sentence, and more characters no person's name.
const (
	mostNameWords      = 8
	mostNameCharacters = 4
)

// claimNames finds the runs of words that may be a name, and gives each to a slot that something points to.
func (g *reading) claimNames() {
	slots := g.slotsWhere(func(s *scan.Slot) bool { return shapeOf(s) == personName || shapeOf(s) == properName })
	if len(slots) == 0 || g.claimWholeAnswer(slots) {
		return
	}
	for at := 0; at < len(g.Tokens); at++ {
		if letters := g.spellingAt(at); letters.length() > 0 {
			g.useIfSpellsLastName(letters)
			at = letters.End - 1
			continue
		}
		run := g.nameAt(at, slots)
		if run.length() == 0 {
			continue
		}
		if c, ok := g.slotOfName(run, slots); ok && !g.isListed(c) {
			g.claimName(c)
			at = run.End - 1
		}
	}
}

// isListed leaves a name that the inventory has to claimValues, since that spelling is the one that finds rows.
func (g *reading) isListed(c claim) bool {
	return g.Slots[c.slot].Role.Has(ontology.Constraint) && slices.ContainsFunc(g.Mentions, func(m scan.Mention) bool {
		isClose := m.Quality <= lexicon.Near || m.Quality == lexicon.Partial && c.length() == 1
		return m.Slot == c.slot && !m.IsName() && m.Start < c.End && m.End >= c.End && isClose
	})
}

// slotOfName chooses the slot for a run, and says how sure it is that the run is a name at all.
func (g *reading) slotOfName(run Stretch, slots []int) (best claim, ok bool) {
	bestSupport := 0
	for _, slot := range slots {
		c := claim{slot: slot, value: ontology.Of(g.Wording(run.Start, run.End)), Stretch: run}
		support, score := g.nameEvidence(c, slots)
		if support == 0 || !g.Slots[slot].Accepts(c.value) || !g.hasFormOfName(c, support) {
			continue
		}
		c.score = score
		switch {
		case support > bestSupport:
			best, bestSupport = c, support
		case support == bestSupport && !g.isPartOfName(slot):
			best.doubt(doubtful, "another slot fits as well")
		}
	}
	return best, bestSupport > 0
}

// The evidence that a run of words is a slot's name, from the weakest.
const (
	standsOut = iota + 1
	introduced
	corrected
	surrounded
	answered
	announced
	announcedWhenAsked
	labelled
)

func (g *reading) nameEvidence(c claim, rivals []int) (support int, score float64) {
	s := &g.Slots[c.slot]
	isUser := shapeOf(s) == personName && s.Means != ontology.MeansRecipient
	before := g.cueAt(g.skipFillers(c.Start))
	last := g.lastClaim(c.Start)
	corrects := last != nil && last.slot == c.slot && g.replaces(last, c) ||
		last == nil && g.isShown(c.slot) && g.cueIn(Stretch{0, c.Start})&(scan.No|scan.Correction) != 0 ||
		g.current(c.slot) == c.value && before&scan.Negation != 0 // "not Ada, Ida"
	switch {
	case g.isLabelled(c.slot, c.Start):
		return labelled, likely
	case last != nil && last.slot == c.slot && isFullerName(c, *last):
		return corrected, likely
	case isUser && before&scan.Naming != 0 && g.isAsked(c.slot):
		return announcedWhenAsked, likely
	case isUser && before&scan.Naming != 0:
		return announced, likely
	case g.isAsked(c.slot) && !g.isClaimed(c.slot) && !g.isRemark(c.Stretch):
		return answered, g.surenessOfName(c)
	case g.isSurrounded(c.slot, c.Stretch, rivals) && g.isSetOff(c.Stretch):
		return surrounded, g.surenessOfName(c)
	case s.Means == ontology.MeansRecipient && last != nil && last.slot == c.slot && g.isListedAfter(last, c): // "to Ada and Tom"
		return surrounded, g.surenessOfName(c)
	case corrects && !g.isRemark(c.Stretch), g.isCapitalised(c.Stretch) && g.isNamedInSentence(c):
		return corrected, g.surenessOfName(c)
	case isUser && before&scan.Introduction != 0 && c.length() > 1 && g.isSetOff(c.Stretch) && g.isOpen(c.slot):
		return introduced, g.surenessOfName(c)
	case isUser && before&scan.Introduction != 0 && last != nil && last.slot == c.slot && g.isCapitalised(c.Stretch): // "I'm Ada, but it's for Tom"
		return introduced, g.surenessOfName(c)
	case shapeOf(s) == personName && c.length() > 1 && g.isCapitalised(c.Stretch) && g.isOpen(c.slot):
		return standsOut, unproven
	}
	return 0, 0
}

// namesAnother is true of a name that may not be the one which its slot is for: "Mia's mum", or "I'm Lina" for a recipient.
func (g *reading) namesAnother(c *claim) bool {
	s := &g.Slots[c.slot]
	if shapeOf(s) != personName {
		return false
	}
	owns := c.End+1 < len(g.Tokens) && g.isJoined(c.End) && !g.isIdle(c.End+1) && g.cues[c.End+1] == 0
	lead := Stretch{max(c.Start-3, g.clauseAt(c.Start).Start), c.Start}
	isSender := g.cueAt(c.Start-1)&scan.Naming != 0 || g.cueAt(c.Start-1)&scan.Route == 0 && g.isListedIn("name.sender", lead)
	return owns || s.Means == ontology.MeansRecipient && isSender
}

func (g *reading) isListedAfter(last *claim, c claim) bool {
	return c.Start == last.End+1 && g.cues[last.End]&(scan.And|scan.Or) != 0 && g.isSetOff(c.Stretch)
}

// isFullerName is true of the second name in "Ada, Ada Okoye".
func isFullerName(c, last claim) bool {
	whole, _ := c.value.One()
	part, _ := last.value.One()
	return strings.HasPrefix(whole, part) || strings.HasSuffix(whole, part)
}

func (g *reading) isOpen(slot int) bool {
	return g.State.Value(g.Slots[slot].Key).IsUnset() && !g.isClaimed(slot)
}

func (g *reading) isNamedInSentence(c claim) bool {
	return slices.ContainsFunc(g.Mentions, func(m scan.Mention) bool {
		between := Stretch{min(m.End, c.End), max(m.Start, c.Start)}
		return m.Slot == c.slot && m.IsName() && m.IsFirm() && !anyIn(between, g.endsSentence)
	})
}

// isRemark reports whether a run is part of a question, a refusal or some other sentence, and no bare answer.
func (g *reading) isRemark(run Stretch) bool {
	clause := g.clauseAt(run.Start)
	if g.isCapitalised(run) && (run.length() > 1 || !g.startsSentence(run.Start) && !g.capitalisesNouns()) {
		return false
	}
	if g.capitalisesNouns() && run.Start > 0 && g.is(run.Start-1, scan.Article|scan.Possessive) {
		return true // "das ist meine Sache"
	}
	const leading = scan.LeadIn | scan.Link | scan.Polite | scan.Filler | scan.Yes | scan.No | scan.Correction |
		scan.Introduction | scan.Naming | scan.Hello | scan.Thanks | scan.Break | scan.And
	return g.isQuestion(run.Start) || anyIn(clause, func(at int) bool {
		outside := at < run.Start || at >= run.End
		return outside && !g.used[at] && !g.isMark(at) && !g.isMention(at) && g.cues[at]&leading == 0 && !g.is(at, scan.Article|scan.Possessive|scan.Preposition)
	})
}

// isSetOff reports whether capitals, or the words after a run, show where it ends.
func (g *reading) isSetOff(run Stretch) bool {
	if g.isCapitalised(run) || run.End == len(g.Tokens) {
		return true
	}
	next := run.End
	return g.isMark(next) || g.used[next] || g.isMention(next) || g.is(next, scan.Preposition|scan.NotInName) ||
		g.cues[next]&(scan.Polite|scan.And|scan.Thanks) != 0 || g.Tokens[next].Class == words.Number
}

// surenessOfName is lower for what could as well be a word that the pack does not list.
func (g *reading) surenessOfName(c claim) float64 {
	rest := anyIn(g.clauseAt(c.Start), func(at int) bool { return (at < c.Start || at >= c.End) && g.isUnread(at) && !g.isValue(at) })
	switch {
	case g.Tokens[c.Start].Class == words.Character && !g.is(c.Start, scan.Surname) && !g.isPartOfName(c.slot):
		return unproven
	case g.capitalisesNouns() && (rest || c.length() == 1 && !g.isPartOfName(c.slot)):
		return doubtful
	case g.Tokens[c.Start].Class == words.Character, g.isCapitalised(c.Stretch) && c.length() > 1:
		return likely
	case rest:
		return doubtful
	case g.isCapitalised(c.Stretch) && (!g.startsSentence(c.Start) || g.isPartOfName(c.slot)):
		return likely
	case c.length() == 1 || anyIn(c.Stretch, g.hasWordEnding):
		return unproven
	}
	return likely
}

// capitalisesNouns is true of German, where a capital within a sentence marks no name.
func (g *reading) capitalisesNouns() bool {
	return slices.Contains(g.Language().List("capitals"), "nouns")
}

func (g *reading) hasWordEnding(at int) bool {
	return slices.ContainsFunc(g.Language().List("not_name.ending"), func(ending string) bool {
		return strings.HasSuffix(g.Tokens[at].Text, ending) && len(g.Tokens[at].Text) > len(ending)+2
	})
}

func (g *reading) isPartOfName(slot int) bool {
	return g.Slots[slot].Means == ontology.MeansFirstName || g.Slots[slot].Means == ontology.MeansLastName
}

// hasFormOfName holds a run of characters to the form of a person's name, and a lone everyday word to a label.
func (g *reading) hasFormOfName(c claim, support int) bool {
	s := &g.Slots[c.slot]
	switch {
	case support < answered && !g.isCapital(c.Start) && g.hasWordEnding(c.Start):
		return false // "I'm leaning towards Friday"
	case g.Tokens[c.Start].Class != words.Character:
		return support >= answered || anyIn(c.Stretch, g.isStrange) || c.length() > 1 && g.isCapitalised(c.Stretch)
	case shapeOf(s) != personName:
		return support >= surrounded && c.length() > 1
	case support >= answered && !anyIn(c.Stretch, g.isEverydayWord):
		return c.length() <= 2*mostNameCharacters
	case c.length() > mostNameCharacters:
		return false
	case support >= announced || support == answered && s.Means == ontology.MeansFirstName:
		return true
	}
	return g.is(c.Start, scan.Surname) && (c.length() > 1 || s.Means == ontology.MeansLastName)
}

func (g *reading) isEverydayWord(at int) bool { return g.is(at, scan.Idle|scan.Harmless|scan.Common) }

// claimName divides a whole name between a first and a last name. It can only guess where.
func (g *reading) claimName(c claim) {
	first := g.slotsWhere(func(s *scan.Slot) bool { return s.Means == ontology.MeansFirstName })
	last := g.slotsWhere(func(s *scan.Slot) bool { return s.Means == ontology.MeansLastName })
	if !g.isPartOfName(c.slot) || len(first) != 1 || len(last) != 1 || g.isLabelled(c.slot, c.Start) {
		g.addClaim(c)
		return
	}
	cut := firstIn(Stretch{c.Start + 1, c.End}, func(at int) bool { return !g.isJoined(at) })
	parts := [2]int{first[0], last[0]}
	if g.Tokens[c.Start].Class == words.Character {
		parts = [2]int{last[0], first[0]}
	}
	isWhole := cut >= 0 && !g.is(c.Start, scan.Particle) && (parts[0] == first[0] || g.is(c.Start, scan.Surname) && c.length() > 2)
	if !isWhole {
		g.addClaim(c)
		return
	}
	for i, at := range []Stretch{{c.Start, cut}, {cut, c.End}} {
		g.addClaim(claim{slot: parts[i], value: ontology.Of(g.Wording(at.Start, at.End)), Stretch: at, score: min(c.score, unproven)})
	}
}

// nameAt returns the longest run from a token that may be a name. It may be empty.
func (g *reading) nameAt(start int, slots []int) Stretch {
	run := Stretch{start, start}
	if g.Tokens[start].Class == words.Character {
		for run.End < len(g.Tokens) && g.isNameCharacter(run.End, slots) {
			run.End++
		}
		return run
	}
	for run.End < len(g.Tokens) && g.continuesName(run, slots) {
		run.End++
	}
	for run.length() > 0 && g.cannotEndName(run) {
		run.End--
	}
	if run.length() > mostNameWords || run.length() > 0 && g.is(start, scan.Particle) && !g.isCapital(run.End-1) && run.length() == 1 {
		return Stretch{}
	}
	return run
}

func (g *reading) isNameCharacter(at int, slots []int) bool {
	m := g.Notes[at].Mention
	inOtherWord := m != nil && !slices.Contains(slots, m.Slot) && m.End-m.Start > 1 || m != nil && m.IsName() && m.End-m.Start > 1
	inPhrase := g.cues[at] != 0 && (g.phraseAt(at).length() > 1 || g.cues[at]&(scan.Link|scan.Polite) != 0)
	return g.Tokens[at].Class == words.Character && !g.used[at] && !inOtherWord && !inPhrase && !g.is(at, scan.NotInName|scan.Asking)
}

// continuesName reports whether the token after a run can be a part of it.
func (g *reading) continuesName(run Stretch, slots []int) bool {
	at, started := run.End, run.length() > 0
	capitals := started && g.isTitleCase(run.Start)
	switch {
	case g.used[at]:
		return false
	case g.isMark(at):
		return started && g.endsAbbreviation(at)
	case g.Tokens[at].Class != words.Word || strings.ContainsAny(g.Tokens[at].Text, "0123456789"):
		return false
	case started && g.isJoined(at):
		return g.cues[at]&scan.Link == 0 // but not the "s" of "Ada's"
	case g.is(at, scan.NotInName) && at+1 < len(g.Tokens) && g.isJoined(at+1) && !g.isCapital(at+1):
		return false // "j'hésite", but not "L'Huillier"
	case !started && g.is(at, scan.Particle) && g.is(at, scan.Idle):
		return g.particleOpensName(at)
	case g.is(at, scan.Particle|scan.Title), at+1 < len(g.Tokens) && g.isJoined(at+1) && g.isStrange(at+1):
		return true
	case capitals && !g.isCapital(at):
		return false // the sentence goes on
	case g.isStrange(at), g.is(at, scan.AlsoName), g.isExampleOf(at, slots):
		return !started || capitals || !g.isTitleCase(at) || g.is(at-1, scan.Particle) || g.isJoined(at) || g.isCapital(at-1)
	}
	// An everyday word is part of a name only by a capital that the sentence does not explain.
	return g.isTitleCase(at) && !g.startsSentence(at) && !g.is(at, scan.Idle) && !g.isMention(at) && g.Notes[at].Firm&^grammar == 0
}

// particleOpensName is for a particle that is a function word too. It is true in "Le Gall" and "de la Cruz",
// and not in "la reserva" or "a nombre de Ana".
func (g *reading) particleOpensName(at int) bool {
	leadsOn := at+1 < len(g.Tokens) && (g.isStrange(at+1) || g.is(at+1, scan.Particle))
	return leadsOn && g.phraseAt(at).length() == 1 && (g.isCapital(at) && !g.capitalisesNouns() || !g.is(at, scan.Article))
}

func (g *reading) cannotEndName(run Stretch) bool {
	last := run.End - 1
	// In "ada will pay" the name ends before the verb.
	isVerb := g.is(last, scan.AlsoName) && !g.isCapital(last) && !g.isSetOff(run)
	isLooseParticle := g.is(last, scan.Particle) && !g.isCapital(last) && (g.is(last, scan.Idle) || !g.isSetOff(run))
	return g.isMark(last) || isLooseParticle || isVerb
}

func (g *reading) isExampleOf(at int, slots []int) bool {
	m := g.Notes[at].Mention
	return m != nil && !m.IsName() && slices.Contains(slots, m.Slot)
}

// isStrange reports whether a word is none that the language or the domain has, and can be spoken.
func (g *reading) isStrange(at int) bool {
	text := g.Tokens[at].Text
	inValue := slices.ContainsFunc(g.Values, func(v values.Value) bool { return v.Start <= at && at < v.End && !v.Vague })
	speakable := strings.ContainsFunc(text, func(r rune) bool { return r > 'z' || strings.ContainsRune("aeiouy", r) }) || g.isTitleCase(at) && len(text) <= 2
	return g.Notes[at].Class&^scan.Street == 0 && g.Notes[at].Cue == 0 && !g.isMention(at) && !g.known[text] && !inValue && speakable
}

// isJoined reports whether a hyphen or an apostrophe ties a token to the one before it.
func (g *reading) isJoined(at int) bool {
	if at == 0 || g.Tokens[at-1].End+1 != g.Tokens[at].Start {
		return false
	}
	return strings.ContainsAny(words.Slice(g.Text, g.Tokens[at-1].End, g.Tokens[at].Start), "-'’")
}

// isTitleCase is false of shouting, whose capitals tell nothing.
func (g *reading) isTitleCase(at int) bool {
	typed := g.Wording(at, at+1)
	return g.isCapital(at) && (typed != strings.ToUpper(typed) || len(typed) == 1 && !g.is(at, scan.Idle))
}

func (g *reading) isCapitalised(run Stretch) bool {
	first := firstIn(run, func(at int) bool { return !g.is(at, scan.Particle) || at == run.End-1 })
	return g.isTitleCase(first) && (g.isCapital(run.End-1) || g.isJoined(run.End-1))
}
