package reader

import (
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/ontology"
)

// lineSlots returns the slots of the list that the message may speak of, with the one that names a line first.
func (g *reading) lineSlots() []int {
	for _, r := range g.requests {
		if r.task.line != nil {
			return r.task.line
		}
	}
	if t := g.inHand(); t != nil {
		return t.line
	}
	return g.onlyLine
}

func (g *reading) isLineSlot(slot int) bool { return slices.Contains(g.lineSlots(), slot) }

// asksAboutLine is true of "is the veggie cheaper?" and "where is my cola?", which order nothing.
func (g *reading) asksAboutLine(c *claim) bool {
	clause := g.clauseAt(c.Start)
	return g.isListedIn("line.question", Stretch{clause.Start, min(clause.Start+3, c.Start)})
}

// A line is values that belong together, such as "two large pepperoni". It has at most one for a slot.
type line struct {
	claims []claim
	Stretch
	rejected bool
}

func (l *line) place(slot int) int {
	return slices.IndexFunc(l.claims, func(c claim) bool { return c.slot == slot })
}

// put adds a value, in the place of any for its slot.
func (l *line) put(c claim) {
	l.claims = slices.DeleteFunc(l.claims, func(old claim) bool { return old.slot == c.slot })
	l.claims, l.End = append(l.claims, c), max(l.End, c.End)
}

func (l *line) clashes(other *line) bool {
	return slices.ContainsFunc(other.claims, func(c claim) bool { return l.place(c.slot) >= 0 })
}

// reportLines takes the claims that are about a task's list, and says what the user does with each line.
func (g *reading) reportLines() {
	g.reviseCounts()
	lines := g.joinFragments(g.splitLines())
	if len(lines) == 0 {
		g.reportAnotherOne()
	}
	lastDropped := -1
	for i := 0; i < len(lines); i++ {
		l, from := lines[i], 0
		if i > 0 {
			from = lines[i-1].End
		}
		lead, trail := Stretch{min(from, l.Start), l.Start}, Stretch{l.End, max(l.End, g.endOfLine(lines, i))}
		before, within, after := g.cueIn(lead), g.cueIn(l.Stretch), g.cueIn(trail)
		takesOff := g.isListedIn("line.take", lead) && g.isListedIn("line.off", trail)
		goesToo := i > 0 && lastDropped == i-1 && g.isListedIn("line.too", lead) && (within|after)&scan.Link == 0
		switch old, replacement := g.replacement(lines, i); {
		case old != nil:
			g.addLine(dialog.ActChangeLine, old, dialog.RoleConstraint, false)
			g.addLine(dialog.ActChangeLine, replacement, "", true)
			i++
		case l.rejected || before&scan.Remove != 0 || (within|after)&scan.Fewer != 0 || takesOff || goesToo:
			lastDropped = i
			g.addLine(dialog.ActDropLine, l, "", false)
			if takesOff {
				g.use(Stretch{trail.Start, min(trail.Start+1, trail.End)})
			}
		case (before|within|after)&scan.Add != 0 || i == 0 && before&scan.And != 0 && !g.isListedIn("line.change", lead):
			g.addLine(dialog.ActAddLine, l, "", false)
			if name := l.place(g.lineSlots()[0]); name >= 0 && g.isListedIn("line.again", Stretch{lead.Start, l.End}) {
				g.addLine(dialog.ActAddLine, &line{claims: l.claims[name : name+1]}, dialog.RoleConstraint, true)
			}
		case l.place(g.lineSlots()[0]) < 0 && g.isListedIn("line.every", Stretch{lead.Start, trail.End}):
			g.addLine(dialog.ActChangeLine, l, "", false)
			every := claim{slot: g.lineSlots()[0], value: ontology.DontCare(), score: certain}
			g.addLine(dialog.ActChangeLine, &line{claims: []claim{every}}, dialog.RoleConstraint, true)
		case before&(scan.Change|scan.Correction|scan.No) != 0, after&scan.Correction != 0, within&scan.Link != 0,
			g.isListedIn("line.change", g.justBefore(l.Start)):
			g.addLine(dialog.ActChangeLine, l, "", false)
		default:
			g.addLine(dialog.ActLine, l, "", false)
		}
	}
}

// endOfLine returns how far the words after a line may be about it.
func (g *reading) endOfLine(lines []*line, i int) int {
	if i+1 < len(lines) {
		return lines[i].End
	}
	return g.clauseAt(lines[i].End - 1).End
}

// splitLines starts a line at an "and", at the end of a clause, and where a slot gets a second value.
func (g *reading) splitLines() (lines []*line) {
	for i := range g.claims {
		c := &g.claims[i]
		if !g.isLineSlot(c.slot) || c.act != dialog.ActInform && c.act != dialog.ActDisconfirm {
			continue
		}
		if len(lines) == 0 || g.startsLine(lines[len(lines)-1], c) {
			lines = append(lines, &line{Stretch: c.Stretch, rejected: c.act == dialog.ActDisconfirm})
		}
		own := *c
		// The "no" of "no large pepperoni" is explained by the line as a whole.
		if lines[len(lines)-1].rejected {
			own.score = certain
		}
		lines[len(lines)-1].put(own)
		c.act = ""
	}
	return lines
}

func (g *reading) startsLine(last *line, c *claim) bool {
	between := Stretch{min(last.End, c.Start), c.Start}
	isSecondPart := g.cueIn(between)&(scan.And|scan.Break|scan.Route|scan.Negation|scan.TightNo) != 0
	// In "make the pepperoni a large" an article starts the new value, and in "a cola 2 lemonades" a count the next line.
	startsAnew := anyIn(between, func(at int) bool { return g.is(at, scan.Article) }) || g.countsItem(*c)
	return last.place(c.slot) >= 0 || isSecondPart || startsAnew
}

// joinFragments applies a correction to the line before it, and completes a line that has no name.
func (g *reading) joinFragments(parts []*line) (lines []*line) {
	for i, l := range parts {
		head := g.lineSlots()[0]
		var last *line
		var between scan.Cue
		if len(lines) > 0 {
			last = lines[len(lines)-1]
			between = g.cueIn(Stretch{min(last.End, l.Start), l.Start})
		}
		sameSense := last != nil && last.rejected == l.rejected && between&(scan.Add|scan.Remove|scan.Change) == 0
		corrects := between&(scan.Correction|scan.No) != 0
		switch {
		case l.place(head) < 0 && i+1 < len(parts) && parts[i+1].place(head) < 0 && !corrects && g.areAlternatives(l, parts[i+1]):
			// "Two margheritas, a large and a small" divides the line before.
		case sameSense && (corrects || between&scan.And == 0 && !last.clashes(l)):
			for _, c := range l.claims {
				last.put(c)
			}
			continue
		case l.place(head) >= 0:
		case i+1 < len(parts) && g.sharesName(l, parts[i+1], head):
			l.claims = append(l.claims, parts[i+1].claims[parts[i+1].place(head)])
		case last != nil && g.sharesName(l, last, head):
			l.claims = append(l.claims, last.claims[last.place(head)])
		}
		lines = append(lines, l)
	}
	return lines
}

// sharesName is true of "one large" in "one large and one small pepperoni".
func (g *reading) sharesName(l, other *line, head int) bool {
	namesUnknown := l.End < len(g.Tokens) && g.isUnread(l.End)
	return other.place(head) >= 0 && g.areAlternatives(l, other) && !namesUnknown
}

// areAlternatives reports whether an "and" joins two lines that have a slot in common.
func (g *reading) areAlternatives(l, other *line) bool {
	return g.cueIn(Stretch{min(l.End, other.End), max(l.Start, other.Start)})&scan.And != 0 && l.clashes(other)
}

// isListedIn reports whether the words of a stretch that are still free have a phrase from a list of the pack.
func (g *reading) isListedIn(key string, s Stretch) bool {
	text := " "
	for at := s.Start; at < s.End; at++ {
		if !g.used[at] {
			text += g.Tokens[at].Text + " "
		}
	}
	return slices.ContainsFunc(g.Language().List(key), func(phrase string) bool { return strings.Contains(text, " "+joined(phrase)+" ") })
}

// justBefore returns the words before a token, back to the last that has been accounted for.
func (g *reading) justBefore(token int) Stretch {
	s := Stretch{token, token}
	for s.Start > 0 && !g.used[s.Start-1] {
		s.Start--
	}
	return s
}

// replacement reads two lines as one change: "change the cola to a lemonade", "a lemonade instead of the cola".
func (g *reading) replacement(lines []*line, i int) (old, replacement *line) {
	if i+1 == len(lines) {
		return nil, nil
	}
	first, second := lines[i], lines[i+1]
	between := g.cueIn(Stretch{min(first.End, second.Start), second.Start})
	changes := g.cueIn(Stretch{g.clauseAt(first.Start).Start, first.Start})&scan.Change != 0
	switch {
	case between&(scan.And|scan.Add|scan.Remove) != 0:
		return nil, nil
	case g.isAfterthought(first, second):
		return first, second
	case first.rejected && !second.rejected && first.clashes(second), changes && !first.rejected && !second.rejected:
		return first, second
	case second.rejected && !first.rejected && first.clashes(second):
		return second, first
	}
	return nil, nil
}

// isAfterthought is true of "large" in "I want the small cola large", which is no line of its own.
func (g *reading) isAfterthought(first, second *line) bool {
	head, namesUnknown := g.lineSlots()[0], second.End < len(g.Tokens) && g.isUnread(second.End)
	isBare := len(second.claims) == 1 && second.place(head) < 0 && second.place(g.countSlot()) < 0
	return isBare && first.End == second.Start && first.place(head) >= 0 && !first.rejected && !namesUnknown
}

func (g *reading) addLine(act dialog.Act, l *line, role dialog.Role, joins bool) {
	for i, c := range l.claims {
		f := g.addSlot(act, c.slot, c.value, c.Stretch, c.score)
		f.Role, f.joins = role, joins || i > 0
	}
}
