package reader

import (
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/values"
	"github.com/dialogkit/dialogkit/ontology"
)

// moves are the stock phrases that are an act on their own.
func moves() []move {
	return []move{
		{scan.Restart, dialog.ActNewSearch, ""},
		{scan.Person, dialog.ActAskPerson, ""},
		{scan.Drop, dialog.ActDrop, ""},
		{scan.Repeat, dialog.ActAskRepeat, ""},
		{scan.Help, dialog.ActAskHelp, ""},
		{scan.Thanks, dialog.ActThank, ""},
		{scan.Hello, dialog.ActGreet, ""},
		{scan.Bye, dialog.ActGoodbye, ""},
		{scan.Enough, dialog.ActSatisfy, ""},
		{scan.Chat, dialog.ActChat, ""},
		{scan.Later, dialog.ActNewSearch, dialog.Later},
		{scan.Earlier, dialog.ActNewSearch, dialog.Earlier},
	}
}

type move struct {
	cue   scan.Cue
	act   dialog.Act
	shift string // of a search for another item
}

func (g *reading) readMoves() {
	g.readJustMe()
	g.readCancelling()
	present, shifted := g.cueIn(g.all()), false
	for _, m := range moves() {
		if present&m.cue == 0 {
			continue
		}
		at, found := g.findCue(m.cue)
		switch {
		case !found || g.isUnwanted(at.Start):
		case m.shift == "":
			g.found = append(g.found, Finding{Act: m.act, Slot: -1, Stretch: at, Score: certain})
		case !shifted:
			g.addBuiltIn(m.act, g.builtIn(dialog.SlotDefault), ontology.Of(m.shift), at, certain)
			shifted = true
		}
	}
	if at, found := g.findCue(scan.Other); found && !shifted {
		g.addBuiltIn(dialog.ActNewSearch, g.builtIn(dialog.SlotDefault), ontology.Value{}, at, certain)
	}
	// Words that only ask to wait, or to go on, are understood, and leave the question as it stands.
	if at, found := g.findCue(scan.Delay | scan.Resume | scan.Filler); found && len(g.found) == 0 && present&scan.Yes == 0 && g.standsAlone(at) {
		g.add(dialog.ActChat, at)
	}
}

func (g *reading) readJustMe() {
	at, found := g.findCue(scan.JustMe)
	if !found {
		return
	}
	one := ontology.Of("1")
	for _, slot := range g.slotsWhere(func(s *scan.Slot) bool { return s.Kind == ontology.KindInteger && s.Accepts(one) }) {
		if !g.isClaimed(slot) && (g.isAsked(slot) || g.Slots[slot].Means == ontology.MeansPeople) {
			g.addSlot(dialog.ActInform, slot, one, at, certain)
			return
		}
	}
}

// readCancelling takes "cancel the order" as giving up the task in hand, if nothing else has explained the word.
func (g *reading) readCancelling() {
	at := firstIn(g.all(), func(at int) bool {
		return !g.used[at] && g.Notes[at].Cue&scan.Drop != 0 && g.Notes[at].Cue&scan.Undo != 0
	})
	if at < 0 || g.Intent == "" || anyIn(g.clauseAt(at), g.isUnread) || len(g.claims) > 0 || g.cueIn(g.clauseAt(at))&scan.Condition != 0 {
		return
	}
	g.cues[at] |= scan.Drop
}

// reportUnread lists the words that nothing has explained. A value that no slot took is marked as one.
func (g *reading) reportUnread() {
	joins := false
	for at := 0; at < len(g.Tokens); at++ {
		run, key := g.leftValueAt(at), dialog.SlotValue
		if run.length() == 0 {
			run, key = Stretch{at, at}, dialog.SlotText
			for run.End < len(g.Tokens) && g.isUnread(run.End) && g.leftValueAt(run.End).length() == 0 {
				run.End++
			}
		}
		if run.length() > 0 {
			f := g.addBuiltIn(dialog.ActUnread, g.builtIn(key), ontology.Value{}, run, certain)
			f.worded, f.joins = true, joins
			at, joins = run.End-1, true
		}
	}
}

// leftValueAt returns a firm value that starts at a token, is not negated, and went to no slot. It may be empty.
func (g *reading) leftValueAt(start int) (run Stretch) {
	if g.used[start] || g.cues[start]&^grammar != 0 {
		return run
	}
	if m := g.Notes[start].Mention; g.isValue(start) && m.Start == start && m.Source == nil && m.Quality == lexicon.Exact && !isFlag(&g.Slots[m.Slot]) {
		run = Stretch{m.Start, m.End}
	}
	at := slices.IndexFunc(g.Values, func(v values.Value) bool { return v.Start == start && !v.Vague && !v.Loose })
	if at >= 0 {
		run = Stretch{start, g.Values[at].End}
	}
	if _, negated := g.negationBefore(start, 0); run.length() == 0 || negated || !g.isFree(run) {
		return Stretch{}
	}
	return run
}

// readGreeting takes "Morning!" for a hello and no time of day, unless a task or a question is open.
func (g *reading) readGreeting() {
	if len(g.Tokens) == 0 || g.Intent != "" || len(g.Asked) > 0 || g.Notes[0].Cue&scan.Hello == 0 || !g.isValue(0) {
		return
	}
	if at := g.phraseAt(0); !anyIn(Stretch{at.End, g.clauseAt(0).End}, func(at int) bool { return !g.isMark(at) }) {
		g.add(dialog.ActGreet, at)
	}
}
