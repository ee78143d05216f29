package reader

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// A shape is what an open slot's values look like.
type shape uint8

const (
	closed shape = iota
	personName
	properName // a few words that name something
	address
	freeText
)

func shapeOf(s *scan.Slot) shape {
	if s.Kind != ontology.KindText || s.Values != nil || !s.Role.Informable() || s.HasRecogniser() {
		return closed
	}
	switch s.Means {
	case ontology.MeansPerson, ontology.MeansRecipient, ontology.MeansFirstName, ontology.MeansLastName:
		return personName
	case ontology.MeansAddress:
		return address
	case ontology.MeansMessage:
		return freeText
	case ontology.MeansName:
		return properName
	default:
	}
	if s.Role.Has(ontology.Constraint) || len(s.Examples) > 0 && !slices.ContainsFunc(s.Examples, hasSmallWord) {
		return properName
	}
	return freeText
}

func hasSmallWord(text string) bool {
	return slices.ContainsFunc(strings.Fields(text), func(word string) bool { return !unicode.IsUpper([]rune(word)[0]) })
}

// skipFillers returns the last token before a place that is no hesitation, or -1.
func (g *reading) skipFillers(before int) int {
	at := before - 1
	for at >= 0 && (g.cues[at]&scan.Filler != 0 || g.Tokens[at].Text == "," && g.cueAt(at-1)&scan.Filler != 0) {
		at--
	}
	return at
}

// isLabelled finds the "the reason is" or "name:" that ends before a token.
func (g *reading) isLabelled(slot, start int) bool {
	const linking, reach = scan.Link | scan.Route | scan.Correction | scan.Naming, 3
	at := g.skipFillers(start)
	for linked := 0; at >= 0 && linked <= reach; at, linked = at-1, linked+1 {
		if name := g.Notes[at].Mention; g.isMention(at) {
			// Without a link, "name Ada" is a label and "the note about" is none.
			isTight := linked > 0 || shapeOf(&g.Slots[slot]) != freeText
			return name.IsName() && name.Slot == slot && isTight && (!g.isQuestion(start) || g.cues[start-1]&scan.Route != 0)
		}
		if g.cues[at]&linking == 0 {
			break
		}
	}
	return false
}

// claimMessages takes free text where its slot's name announces it, or where it was asked for.
func (g *reading) claimMessages() {
	for _, slot := range g.slotsWhere(func(s *scan.Slot) bool { return shapeOf(s) == freeText }) {
		start := firstIn(g.all(), func(at int) bool { return g.isLabelled(slot, at) && g.cues[at]&(scan.Link|scan.Filler) == 0 })
		score := likely
		if start < 0 && g.isAsked(slot) && !g.hasOwnMove() {
			start = firstIn(g.all(), g.opensMessage)
			if start >= 0 && g.isQuestion(start) {
				score = doubtful
			}
		}
		if start >= 0 {
			g.claimText(slot, g.messageFrom(start), score)
		}
	}
}

// hasOwnMove reports whether a clause of the message is nothing but a stock phrase that leaves the question.
func (g *reading) hasOwnMove() bool {
	const leaving = scan.Drop | scan.Restart | scan.Person | scan.Help | scan.Delay | scan.Repeat
	return anyIn(g.all(), func(at int) bool { return g.cues[at]&leaving != 0 && g.standsAlone(g.phraseAt(at)) })
}

// opensMessage passes over clauses without content, and over an "it's".
func (g *reading) opensMessage(at int) bool {
	hasContent := anyIn(g.clauseAt(at), func(at int) bool {
		return !g.isIdle(at) && g.cues[at] == 0 && !g.isMention(at) && !g.is(at, scan.Asking)
	})
	isLead := g.cues[at]&scan.Filler != 0 || g.cues[at]&scan.LeadIn != 0 && g.cues[at]&scan.Introduction != 0 && g.cues[at]&scan.Link == 0 && g.isExampleNext(at)
	return hasContent && !isLead && !g.isMark(at)
}

func (g *reading) isExampleNext(at int) bool {
	next := g.phraseAt(at).End
	return next < len(g.Tokens) && g.isValue(next) && !g.Notes[next].Mention.Parsed
}

// messageFrom goes on to the end of the turn, or to a sentence that only gives another slot's value or takes this back.
func (g *reading) messageFrom(start int) Stretch {
	run := Stretch{start, len(g.Tokens)}
	for at := start; at+1 < len(g.Tokens); at++ {
		if !g.endsSentence(at) {
			continue
		}
		next := g.clauseAt(at + 1)
		isOther := anyIn(next, g.isMention) && !anyIn(next, func(at int) bool { return g.isUnread(at) && !g.isMention(at) })
		if isOther || g.cues[at+1]&scan.Correction != 0 && g.standsAlone(g.phraseAt(at+1)) {
			run.End = at + 1
			break
		}
	}
	for run.length() > 0 && strings.ContainsAny(g.Tokens[run.End-1].Text, ".,;。") && g.isMark(run.End-1) {
		run.End--
	}
	return run
}

func (g *reading) claimText(slot int, run Stretch, score float64) {
	if run.length() == 0 || !g.isFree(run) {
		return
	}
	if v := ontology.Of(g.Wording(run.Start, run.End)); g.Slots[slot].Accepts(v) {
		g.addClaim(claim{slot: slot, value: v, Stretch: run, score: score})
	}
}

// claimChoices finds the items among which a slot's value must now be.
func (g *reading) claimChoices() {
	for _, key := range slices.SortedFunc(maps.Keys(g.Choices), ontology.Key.Compare) {
		slot, known := g.Place(key)
		if !known || !g.inScope(slot) || g.Slots[slot].Kind != ontology.KindText {
			continue
		}
		items := lexicon.New[string](false)
		for _, item := range g.Choices[key] {
			items.Add(item, item)
		}
		matches := items.Find(nil, g.Tokens)
		slices.SortStableFunc(matches, func(a, b lexicon.Match[string]) int { return (b.End - b.Start) - (a.End - a.Start) })
		for _, m := range matches {
			// "Tom Baker" may be another than the Tom of the list.
			goesOn := m.End < len(g.Tokens) && g.isStrange(m.End) && g.isTitleCase(m.End)
			if at := (Stretch{m.Start, m.End}); g.isFree(at) && !goesOn {
				g.addClaim(claim{slot: slot, value: ontology.Of(m.Entry), Stretch: at, score: certain})
			}
		}
	}
}

// claimAddresses finds an address by its form, and takes a clause of another form only if it is asked for.
func (g *reading) claimAddresses() {
	slots := g.slotsWhere(func(s *scan.Slot) bool { return shapeOf(s) == address })
	for at := 0; at < len(g.Tokens) && len(slots) > 0; at++ {
		pointed := slices.IndexFunc(slots, func(slot int) bool { return g.isLabelled(slot, at) })
		if pointed < 0 {
			pointed = slices.IndexFunc(slots, func(slot int) bool { return g.isAsked(slot) && !g.isClaimed(slot) })
		}
		run, score := g.streetAt(at), likely
		if run.length() == 0 && pointed >= 0 && g.streetFrom(at) < 0 {
			run, score = g.placeAt(at), unproven
		}
		if run.length() == 0 {
			continue
		}
		if pointed < 0 && len(slots) > 1 {
			score = doubtful
		}
		g.claimText(slots[max(pointed, 0)], g.withFurtherParts(run), score)
		at = run.End
	}
}

func (g *reading) streetFrom(start int) int {
	return firstIn(Stretch{start, len(g.Tokens)}, func(at int) bool { return g.streetAt(at).length() > 0 })
}

// streetAt returns a house number with its street, in either order, from a token on. It may be empty.
func (g *reading) streetAt(start int) Stretch {
	const mostWords = 5
	if g.used[start] || g.Tokens[start].Class == words.Character || !g.isAddressWord(start) {
		return Stretch{}
	}
	run, hasStreet := Stretch{start, start + 1}, g.isStreetWord(start)
	for run.End < len(g.Tokens) && run.length() <= mostWords && g.continuesStreet(run, hasStreet) {
		hasStreet = hasStreet || g.isStreetWord(run.End)
		run.End++
	}
	if !hasStreet || !g.hasDigit(start) && !g.hasDigit(run.End-1) || run.length() < 2 || !g.hasDigit(start) && !g.isCapital(start) && !g.isStreetWord(start) {
		return Stretch{}
	}
	return run
}

func (g *reading) continuesStreet(run Stretch, hasStreet bool) bool {
	at := run.End
	switch {
	case g.hasDigit(at):
		return !g.isValue(at) || g.Notes[at].Mention.End == at+1 && !g.hasDigit(run.Start)
	case hasStreet:
		return g.isAddressWord(at) && (g.isStrange(at) || g.isTitleCase(at)) || g.is(at, scan.Particle)
	}
	return g.isAddressWord(at) || !g.isIdle(at) && !g.isMention(at) && g.cues[at] == 0
}

func (g *reading) isAddressWord(at int) bool {
	return g.hasDigit(at) || g.isStrange(at) || g.isStreetWord(at) || g.isTitleCase(at) && !g.startsSentence(at) && !g.isIdle(at)
}

// isStreetWord is also true of a compound such as Hauptstrasse.
func (g *reading) isStreetWord(at int) bool {
	return g.is(at, scan.Street) || slices.ContainsFunc(g.Language().List("street.ending"), func(ending string) bool {
		return strings.HasSuffix(g.Tokens[at].Text, words.Fold(ending))
	})
}

func (g *reading) hasDigit(at int) bool { return strings.ContainsAny(g.Tokens[at].Text, "0123456789") }

// placeAt returns the rest of a clause that names a place in words that are no remark.
func (g *reading) placeAt(start int) Stretch {
	run := Stretch{start, g.clauseAt(start).End}
	for run.length() > 0 && (g.isMark(run.End-1) || g.cues[run.End-1]&(scan.Polite|scan.Break) != 0) {
		run.End--
	}
	isTelling := func(at int) bool {
		return g.isStreetWord(at) || g.isStrange(at) && (g.isTitleCase(at) || anyIn(run, g.hasDigit))
	}
	isRemark := g.isQuestion(start) || g.cueIn(g.clauseAt(start))&(scan.Negation|scan.Help|scan.Delay|scan.Drop) != 0
	if g.isIdle(start) || g.cues[start] != 0 || g.isMention(start) && !g.hasDigit(start) || isRemark || !anyIn(run, isTelling) {
		return Stretch{}
	}
	return run
}

// withFurtherParts adds the ", flat 2" and ", 75007 Paris" of an address.
func (g *reading) withFurtherParts(run Stretch) Stretch {
	isPart := func(at int) bool { return g.isAddressWord(at) || g.is(at, scan.Dwelling) }
	for run.End+1 < len(g.Tokens) {
		next := Stretch{run.End, run.End}
		if g.Tokens[run.End].Text == "," {
			next = Stretch{run.End + 1, run.End + 1}
		}
		for next.End < len(g.Tokens) && !g.used[next.End] && isPart(next.End) {
			next.End++
		}
		isPlace := anyIn(next, func(at int) bool { return g.is(at, scan.Dwelling) || g.isTitleCase(at) && !g.isMention(at) })
		if !isPlace || next.End < len(g.Tokens) && !g.isMark(next.End) && g.cues[next.End] == 0 {
			break
		}
		run.End = next.End
	}
	return run
}
