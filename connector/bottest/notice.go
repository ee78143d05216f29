package bottest

import (
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/vocab"
	"github.com/dialogkit/dialogkit/ontology"
)

func asksYesOrNo(reply dialog.Actions) bool {
	return slices.ContainsFunc([]dialog.Act{dialog.ActExplicitConfirm, dialog.ActAskAccept, dialog.ActReadBack, dialog.ActFailed, dialog.ActUnavailable}, reply.Has)
}

func isLost(reply dialog.Actions) bool {
	return reply.Has(dialog.ActClarify) || reply.Has(dialog.ActAskRepeat) || reply.Has(dialog.ActAskRephrase)
}

func shownValues(reply dialog.Actions) []dialog.Arg {
	return slices.DeleteFunc(slices.Collect(reply.Args(
		dialog.ActInform, dialog.ActOffer, dialog.ActImplicitConfirm, dialog.ActExplicitConfirm, dialog.ActRecap, dialog.ActDescribe, dialog.ActUnmatched, dialog.ActReadBack,
	)), func(arg dialog.Arg) bool { return arg.Value.IsUnset() || arg.Role == dialog.RoleExpected })
}

func shows(reply dialog.Actions, key ontology.Key) bool {
	return slices.ContainsFunc(shownValues(reply), func(arg dialog.Arg) bool { return arg.Key == key })
}

// notice takes in what a reply shows, and returns the wishes that it has wrong.
func (u *user) notice(reply dialog.Actions) (wrong []*wish) {
	if u.shownIntent = ""; reply.Has(dialog.ActNoMatch) || reply.Has(dialog.ActUnmatched) {
		u.Row = ""
	}
	// A read-back that names no row is of the last one, even if the user has objected since.
	if reply.Has(dialog.ActReadBack) {
		u.Row = u.offered
	}
	if reply.Has(dialog.ActDropped) {
		u.named, u.Row = false, ""
		for _, w := range u.wishes {
			w.said = shows(reply, w.Key())
		}
	}
	for _, arg := range shownValues(reply) {
		item, _ := arg.Value.One()
		switch w := u.wish(arg.Key); {
		case arg.Key.Slot == dialog.SlotDefault && u.searches:
			u.Row, u.offered = item, item
		case arg.Key.Slot == dialog.SlotPurpose:
			u.shownIntent = item
		case arg.Role == dialog.RoleLine && u.list != nil:
		case u.asked != nil && arg.Key == *u.asked && arg.Value == u.rows[u.Row].Values[arg.Key.Slot]:
			u.Answered, u.asked = u.Answered+1, nil
		// The code of a new booking may look like one of the user's own.
		case w == nil, slices.Contains(wrong, w), reply.Has(dialog.ActDone) && w.Info().Kind == ontology.KindPattern && w.shown == w.value:
		case w.ruledOutBy != nil:
			if reply.Has(dialog.ActReadBack) {
				wrong = appendNew(wrong, w.ruledOutBy)
			}
		case w.accepts(arg.Value):
			w.shown = arg.Value
		default:
			w.shown, w.stale, wrong = arg.Value, w.stale || w.corrected && slices.Contains(w.uttered, arg.Value), append(wrong, w)
		}
	}
	for _, w := range u.wishes {
		if !w.shown.IsUnset() && w.accepts(w.shown) {
			w.ignored, w.stale = 0, false
		}
	}
	// A value that the user does not care about matters once it is why nothing was found.
	for arg := range reply.Args(dialog.ActUnmatched) {
		if w := u.wish(arg.Key); w != nil && w.value.IsDontCare() && !arg.Value.IsDontCare() && !slices.Contains(wrong, w) {
			wrong = append(wrong, w)
		}
	}
	u.asked = nil
	return wrong
}

// isOver reports whether a reply ends the conversation, well or badly.
func (u *user) isOver(reply dialog.Actions, wrong []*wish) bool {
	if u.unread++; len(reply) > 0 {
		u.unread = 0
	}
	isOpen := asksYesOrNo(reply) || isLost(reply) || slices.ContainsFunc([]dialog.Act{dialog.ActAskChange, dialog.ActOfferIntent, dialog.ActNoMatch, dialog.ActUnmatched, dialog.ActDropped, dialog.ActHandOff}, reply.Has) ||
		slices.ContainsFunc(slices.Collect(reply.Args(dialog.ActRequest)), func(arg dialog.Arg) bool { return arg.Key.Slot != vocab.SlotHappy })
	movedOn := !isOpen && (reply.Has(dialog.ActDone) || reply.Has(dialog.ActAskMore) && !shows(reply, u.itemKey()) && !u.meant.Has(dialog.ActRequest) && !u.meant.Has(dialog.ActYesNoQuestion) || u.saidYes && len(reply) > 0)
	saidAll := u.named && !u.hasUnsaidLines() && !slices.ContainsFunc(u.wishes, func(w *wish) bool { return w.needed && !w.said })
	switch {
	case u.intent.Transactional && movedOn && (reply.Has(dialog.ActDone) || saidAll), !u.intent.Transactional && !u.searches && movedOn && saidAll && len(wrong) == 0:
		u.finished = true
	case reply.Has(dialog.ActHandOff), reply.Has(dialog.ActGoodbye) && (u.Row == "" || u.intent.Transactional):
		u.fail(GaveUp, "the bot ended the conversation")
	case reply.Has(dialog.ActGoodbye):
		u.finished = true
	case u.unread == 2:
		u.fail(Unreadable, "two replies in a row had nothing that the reader knows")
	}
	return u.finished || u.Cause != ""
}

// checkLoop counts how often the same words, rightly heard, have got the same reply.
func (u *user) checkLoop(meant, reply dialog.Actions) {
	if u.misheard || u.finished {
		return
	}
	same := meant.String() + reply.String()
	if u.exchanges[same]++; u.exchanges[same] <= patience+1 {
		return
	}
	if isLost(reply) {
		u.fail(NotUnderstood, "the bot did not understand %s", meant)
	}
	u.fail(Loop, "the bot said %s %d times", reply, u.exchanges[same])
}

// blame tells a value that the bot has kept from one that it has never been given.
func (u *user) blame(w *wish) {
	cause := WrongTask
	if w.stale {
		cause = IgnoredCorrection
	} else if w.constraint {
		cause = WrongRow
	}
	u.fail(cause, "the bot kept %s %s, and the user said %s %d times", w.Key().Slot, w.shown, w.value, w.ignored)
}
