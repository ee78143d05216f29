package reader

import (
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/values"
	"github.com/dialogkit/dialogkit/ontology"
)

// A claim is a value in the message, with the slot that it is for.
type claim struct {
	slot  int
	value ontology.Value
	Stretch
	quality lexicon.Quality
	source  *values.Value // of a number, date or time
	worded  bool          // words beside it point to the slot
	score   float64
	doubted string     // why the score is lower
	act     dialog.Act // inform, disconfirm or a yes-or-no question; "" once it has been dealt with
}

func (g *reading) addClaim(c claim) {
	c.act = dialog.ActInform
	g.claims = append(g.claims, c)
	g.use(c.Stretch)
}

func (g *reading) isClaimed(slot int) bool {
	return slices.ContainsFunc(g.claims, func(c claim) bool { return c.slot == slot })
}

func (c *claim) isLoose() bool { return c.source != nil && c.source.Loose }

func (c *claim) doubt(score float64, why string) {
	if score < c.score {
		c.score, c.doubted = score, why
	}
}

// judgeClaims decides of each value whether the user wants it, rejects it or asks about it, and how sure that is.
func (g *reading) judgeClaims() {
	slices.SortStableFunc(g.claims, func(a, b claim) int { return a.Start - b.Start })
	for i := range g.claims {
		c := &g.claims[i]
		var last *claim
		if i > 0 {
			last = &g.claims[i-1]
		}
		s := &g.Slots[c.slot]
		switch {
		case !s.Role.Informable() || s.Role.Has(ontology.Constraint) && g.asksOfItem(c.Start):
			c.act = dialog.ActYesNoQuestion
		case shapeOf(s) == freeText:
		case g.cueAt(c.Start-1)&scan.Since != 0 && s.Tense != ontology.Past:
			c.act = ""
		case g.isLineSlot(c.slot) && g.asksAboutLine(c):
			c.act = ""
			clear(g.used[c.Start:c.End])
		case g.isRejected(c, last):
			c.act = dialog.ActDisconfirm
		case g.isPartOfSum(c) && !c.worded:
			c.act = ""
			clear(g.used[c.Start:c.End])
		case g.isPartOfSum(c):
			c.doubt(doubtful, "it may be only a part of a sum")
		case g.isClouded(c, last):
			c.doubt(doubtful, "other words could turn its sense")
		}
	}
}

// asksOfItem is true of "is it in Oslo?", and not of "is there one in Oslo?" or "is it possible in Oslo?".
func (g *reading) asksOfItem(at int) bool {
	c := g.clauseAt(at)
	allowed := anyIn(c, func(at int) bool { return g.Notes[at].Cue&scan.Allowed != 0 })
	return g.cueIn(Stretch{c.Start, at})&scan.ItemQuestion != 0 && g.isQuestion(at) && !allowed
}

func (g *reading) isRejected(c, last *claim) bool {
	limit := 0
	if last != nil {
		limit = min(last.End, c.Start)
	}
	_, negated := g.negationBefore(c.Start, limit)
	switch {
	case negated:
		return true
	case g.cueAt(c.Start-1)&scan.TightNo != 0:
		return g.rejectsTightly(c, last)
	case last != nil && last.act == dialog.ActDisconfirm && g.continuesList(last, c):
		return true
	}
	if g.isTooEarlyOrLate(c) {
		return true
	}
	// "Friday doesn't work", also with a slot's name or another value between.
	after := firstIn(Stretch{c.End, g.clauseAt(c.End - 1).End}, func(at int) bool {
		return g.cues[at]&scan.LateNegation != 0 || !g.isMention(at) && (!g.isIdle(at) || g.cues[at]&^scan.Link != 0)
	})
	return after >= 0 && g.cues[after]&scan.LateNegation != 0 && !g.isQuestion(after)
}

// isTooEarlyOrLate is true of "6 pm is too early". After a day the link is needed, as "Friday, later" wants that day.
func (g *reading) isTooEarlyOrLate(c *claim) bool {
	rest := Stretch{c.End, g.clauseAt(c.End - 1).End}
	at := firstIn(rest, func(at int) bool { return g.cues[at]&(scan.Later|scan.Earlier|scan.Or|scan.Negation) != 0 })
	if at < 0 || g.cues[at]&(scan.Later|scan.Earlier) == 0 || g.phraseAt(at).length() == 1 || anyIn(Stretch{c.End, at}, g.isValue) {
		return false
	}
	kind := g.Slots[c.slot].Kind
	return kind == ontology.KindTime || kind == ontology.KindDate && g.cueIn(Stretch{c.End, at})&scan.Link != 0
}

// rejectsTightly reads "no Oslo" at the start of a turn, or after another city, as a correction to Oslo, unless Oslo was on the table.
func (g *reading) rejectsTightly(c, last *claim) bool {
	before := Stretch{max(c.Start-4, 0), c.Start - 1}
	followsRival := last != nil && last.slot == c.slot && last.act == dialog.ActInform
	corrects := c.Start == 1 || followsRival || g.cueIn(before)&(scan.Correction|scan.No) != 0
	namesLine := g.isLineSlot(c.slot) && c.slot == g.lineSlots()[0]
	hasNothingToCorrect := c.Start == 1 && g.isAsked(c.slot) && g.current(c.slot).IsUnset()
	return g.Slots[c.slot].Multi || g.current(c.slot) == c.value || !corrects || namesLine || hasNothingToCorrect
}

// continuesList is true of the second value in "not ham or olives".
func (g *reading) continuesList(last, c *claim) bool {
	between := Stretch{min(last.End, c.Start), c.Start}
	joiners := scan.Or
	if last.slot == c.slot {
		joiners |= scan.And
	}
	return g.cueIn(between)&joiners != 0 && !anyIn(between, func(at int) bool {
		return g.cues[at]&joiners == 0 && !g.is(at, scan.Article|scan.Preposition) && !g.isMention(at)
	})
}

// reportClaims settles each slot that has several values, and notes the findings.
func (g *reading) reportClaims() {
	for i := range g.claims {
		c := &g.claims[i]
		if c.act == dialog.ActInform && !g.Slots[c.slot].Multi {
			g.settle(c, g.claims[i+1:])
		}
	}
	g.settleSets()
	g.settleAddition()
	for _, c := range g.claims {
		if c.act == "" {
			continue
		}
		if c.score == unproven && (!g.Searches || !g.Slots[c.slot].Role.Has(ontology.Constraint)) {
			c.score = doubtful
		}
		f := g.addSlot(c.act, c.slot, c.value, c.Stretch, c.score)
		if c.act == dialog.ActYesNoQuestion {
			f.Role = dialog.RoleExpected
		}
	}
}

// settle holds a value against the next one for its slot. One of the two is left.
func (g *reading) settle(first *claim, later []claim) {
	at := slices.IndexFunc(later, func(c claim) bool { return c.slot == first.slot && c.act == dialog.ActInform })
	if at < 0 {
		return
	}
	next := &later[at]
	switch both := bothBounds(first.value, next.value); {
	case g.corrects(first, next) && mayLackScale(next, first):
		next.doubt(doubtful, "it may stand for hundreds or thousands, as the number before it does")
	case first.value == next.value, g.corrects(first, next), shapeOf(&g.Slots[first.slot]) == personName && isFullerName(*next, *first):
	case !both.IsUnset() && g.Slots[first.slot].Accepts(both):
		next.value = both
	case isWeaker(next, first), next.value == g.current(next.slot):
		g.leaveOut(next, first)
		*next = *first
	case isWeaker(first, next), first.value == g.current(first.slot):
		g.leaveOut(first, next)
	default:
		// A tracker has the later value to go on, and a bot asks.
		g.addSlot(dialog.ActAmbiguous, first.slot, first.value, first.Stretch, certain)
		g.addSlot(dialog.ActAmbiguous, next.slot, next.value, next.Stretch, certain).joins = true
		next.doubt(doubtful, "the message has another value for the slot")
	}
	first.act = ""
}

// settleAddition keeps "send 30 to Tom too" from replacing a transfer to someone else: the task has room for one.
func (g *reading) settleAddition() {
	differs := func(c claim) bool {
		old := g.current(c.slot)
		return c.act == dialog.ActInform && !g.Slots[c.slot].Multi && !old.IsUnset() && old != c.value
	}
	isOtherRecipient := func(c claim) bool { return differs(c) && g.Slots[c.slot].Means == ontology.MeansRecipient }
	cues := g.cueIn(g.all())
	adds := (cues&scan.Add != 0 || g.cueAt(0)&scan.And != 0) && cues&(scan.Change|scan.Correction|scan.No) == 0
	if !adds || !slices.ContainsFunc(g.claims, isOtherRecipient) {
		return
	}
	for i, c := range g.claims {
		if differs(c) {
			g.addSlot(dialog.ActAmbiguous, c.slot, g.current(c.slot), Stretch{c.Start, c.Start}, certain)
			g.addSlot(dialog.ActAmbiguous, c.slot, c.value, c.Stretch, certain).joins = true
			g.claims[i].doubt(doubtful, "it may be for a second task")
		}
	}
}

// leaveOut gives back the words of a number that lost its slot, since they may have been meant for something.
func (g *reading) leaveOut(loser, winner *claim) {
	if loser.source != nil && !loser.isLoose() && loser.value != g.current(loser.slot) {
		clear(g.used[loser.Start:loser.End])
		winner.doubt(unproven, "another number fits the slot too")
	}
}

func (g *reading) corrects(first, next *claim) bool {
	between := Stretch{min(first.End, next.Start), next.Start}
	changes := g.cueIn(Stretch{0, first.Start})&scan.Change != 0 && g.cueIn(between)&scan.Route != 0
	return changes || g.cueIn(between)&(scan.Correction|scan.No) != 0
}

// isWeaker compares the evidence for two values of a slot.
func isWeaker(c, other *claim) bool {
	hasCurrency := func(c *claim) bool { return c.source != nil && c.source.Currency != "" }
	switch {
	case c.isLoose() != other.isLoose():
		return c.isLoose()
	case c.quality > lexicon.Inflected || other.quality > lexicon.Inflected:
		return c.quality > other.quality
	}
	return hasCurrency(other) && !hasCurrency(c) && !c.worded
}

// bothBounds joins "after 3" and "before 5", or returns the zero Value.
func bothBounds(a, b ontology.Value) ontology.Value {
	low, lowAlone := a.One()
	high, highAlone := b.One()
	if strings.HasPrefix(low, "<") {
		low, high = high, low
	}
	if lowAlone && highAlone && strings.HasPrefix(low, ">") && strings.HasPrefix(high, "<") {
		return ontology.Of(low, high)
	}
	return ontology.Value{}
}

// settleSets has items replace a slot's earlier ones, where the user corrects or states the whole set.
// Otherwise they add to it.
func (g *reading) settleSets() {
	for slot := range g.Slots {
		if !g.Slots[slot].Multi {
			continue
		}
		var given []*claim
		rejects := false
		for i := range g.claims {
			c := &g.claims[i]
			rejects = rejects || c.slot == slot && c.act == dialog.ActDisconfirm
			if c.slot == slot && c.act == dialog.ActInform {
				given = append(given, c)
			}
		}
		if len(given) > 0 {
			g.settleSet(slot, given, rejects)
		}
	}
}

func (g *reading) settleSet(slot int, given []*claim, rejects bool) {
	last := given[len(given)-1]
	var items []string
	for _, c := range given {
		if g.cueIn(Stretch{c.End, last.Start})&scan.Correction != 0 {
			c.act = ""
		} else {
			items = append(items, c.value.Items()...)
		}
	}
	corrects := !rejects && g.cueIn(Stretch{0, last.Start})&(scan.No|scan.Correction|scan.Change) != 0
	if g.cueIn(g.all())&scan.Add != 0 || !corrects && !g.isNamed(slot) && !g.isAsked(slot) {
		return
	}
	for _, item := range g.State.Value(g.Slots[slot].Key).Items() {
		if !slices.Contains(items, item) {
			g.addSlot(dialog.ActDisconfirm, slot, ontology.Of(item), Stretch{}, certain)
		}
	}
}
