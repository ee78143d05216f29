package reader

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// claimWholeAnswer takes all of an answer for the name that was asked for, where the usual rules would take only
// a part: "An Nguyen", "Sunday Rose" and "N O R A". That is a guess, so it is asked about.
func (g *reading) claimWholeAnswer(slots []int) bool {
	run := g.all()
	for run.length() > 0 && g.isMark(run.End-1) && !g.asks(run.End-1) {
		run.End--
	}
	at := slices.IndexFunc(slots, func(slot int) bool { return g.isAsked(slot) && shapeOf(&g.Slots[slot]) == personName })
	if at < 0 || !g.isFree(run) {
		return false
	}
	c := claim{slot: slots[at], Stretch: run, score: certain}
	switch {
	case g.isSpeltOut(run):
		name := strings.ToUpper(g.Wording(0, 1))
		for _, letter := range g.Tokens[1:run.End] {
			name += letter.Text
		}
		c.value = ontology.Of(name)
	case g.looksLikeWholeName(run) && g.nameAt(0, slots) != run && !g.isPartOfName(c.slot):
		c.value = ontology.Of(g.Wording(run.Start, run.End))
	}
	if c.value.IsUnset() || !g.Slots[c.slot].Accepts(c.value) {
		return false
	}
	c.doubt(doubtful, "its words have other senses")
	g.addClaim(c)
	return true
}

func (g *reading) isSpeltOut(run Stretch) bool {
	const fewestLetters = 3
	return run.length() >= fewestLetters && !anyIn(run, func(at int) bool { return !g.isLetter(at) })
}

func (g *reading) isLetter(at int) bool {
	return g.Tokens[at].Class == words.Word && utf8.RuneCountInString(g.Tokens[at].Text) == 1
}

// spellingAt returns the letters that spell a word from a token on, or nothing. Those before a surname are initials.
func (g *reading) spellingAt(start int) Stretch {
	run := Stretch{start, start}
	for run.End < len(g.Tokens) && g.isLetter(run.End) {
		run.End++
	}
	if !g.isSpeltOut(run) || run.End < len(g.Tokens) && g.isStrange(run.End) {
		return Stretch{}
	}
	return run
}

// useIfSpellsLastName accounts for the letters of "Nora, N-O-R-A", and doubts a name that they spell otherwise.
func (g *reading) useIfSpellsLastName(letters Stretch) {
	last, spelt := g.lastClaim(letters.Start), ""
	for _, letter := range g.Tokens[letters.Start:letters.End] {
		spelt += letter.Text
	}
	switch {
	case last == nil:
	case anyIn(last.Stretch, func(at int) bool { return g.Tokens[at].Text == spelt }):
		g.use(letters)
	default:
		last.doubt(doubtful, "the letters after it spell another word")
	}
}

// looksLikeWholeName is true of a few words with capitals, of which some word is none that is known, and the
// first does not lead up to a name.
func (g *reading) looksLikeWholeName(run Stretch) bool {
	const mostWords = 4
	if run.length() < 2 || run.length() > mostWords {
		return false
	}
	const leading = scan.LeadIn | scan.Link | scan.Polite | scan.Filler | scan.Yes | scan.No | scan.Negation | scan.Correction |
		scan.Introduction | scan.Naming | scan.Hello | scan.Thanks
	isOther := func(at int) bool {
		isSlotName := g.isMention(at) && !g.isValue(at)
		return g.Tokens[at].Class != words.Word || !g.isTitleCase(at) || g.Notes[at].Cue&leading != 0 || isSlotName
	}
	leadsUp := g.is(0, scan.Preposition) || g.isListedIn("name.lead", Stretch{0, 1}) || g.capitalisesNouns() && !g.isValue(0)
	return !anyIn(run, isOther) && anyIn(run, g.isStrange) && !leadsUp
}
