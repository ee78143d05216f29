package bottest

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/dialogkit/dialogkit/connector/bottest/internal/verdict"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/draw"
	"github.com/dialogkit/dialogkit/ontology"
)

// A user puts up with the same fault this many times, counting only the turns in which they were heard rightly.
const patience = 4

// A user knows their goal and the bot's words. They look at the database only to learn whether the goal can be met.
type user struct {
	*Tester
	goal
	Conversation
	ctx  context.Context
	rand *rand.Rand

	prompt               dialog.Turn
	meant                dialog.Actions
	misheard, saidYes    bool
	named                bool // the intent
	shownIntent, offered string
	asked                *ontology.Key // their question
	finished             bool

	ledger               []verdict.Act
	exchanges            map[string]int
	editsHeard           map[string]int // how often each edit of a line has been heard rightly
	unread, falseNoMatch int
}

func (u *user) happens(p float64) bool { return u.rand.Float64() < p }

func (u *user) itemKey() ontology.Key { return u.key(dialog.SlotDefault) }

func (u *user) say(act dialog.Act, args ...dialog.Arg) {
	u.meant = append(u.meant, dialog.NewAction(act, args...))
}

func (u *user) fail(cause Cause, format string, args ...any) {
	if u.Cause == "" {
		u.Cause, u.Detail = cause, fmt.Sprintf(format, args...)
	}
}

func (u *user) open() {
	if u.say(dialog.ActGreet); u.happens(max(u.opts.Complexity.Proposition.Purpose, 0.5)) {
		u.nameIntent()
		u.volunteer()
	}
}

func (u *user) nameIntent() {
	if u.named = true; u.intent.Name == "" {
		u.say(dialog.ActRequest, dialog.Arg{Key: u.itemKey()})
	} else {
		u.meant = append(u.meant, dialog.InformIntent(u.domain, u.intent.Name))
	}
}

func (u *user) give(w *wish) {
	if !slices.ContainsFunc(slices.Collect(u.meant.Args(dialog.ActInform)), func(arg dialog.Arg) bool { return arg.Key == w.Key() }) {
		w.said, w.everSaid = true, true
		u.say(dialog.ActInform, dialog.Arg{Key: w.Key(), Value: w.value})
	}
}

func (u *user) volunteer() {
	count := drawCount(u.rand, u.opts.Complexity.Proposition.MultiSlots) - 1
	for _, i := range u.rand.Perm(len(u.wishes)) {
		if w := u.wishes[i]; count > 0 && w.needed && !w.said && !w.value.IsDontCare() {
			u.give(w)
			count--
		}
	}
	if u.hasUnsaidLines() && !slices.ContainsFunc(u.meant, u.isOfLines) && u.happens(0.5) {
		u.giveLines()
	}
}

// answer decides what the user means to say next, or ends the conversation.
func (u *user) answer(reply dialog.Actions) error {
	last, wrong, edits := u.meant, u.notice(reply), u.noticeLines(reply)
	if u.isOver(reply, wrong) {
		return nil
	}
	u.meant = nil
	noMatch := reply.Has(dialog.ActNoMatch) || reply.Has(dialog.ActUnmatched) || reply.Has(dialog.ActExhausted)
	if u.searches && (noMatch || len(wrong) > 0 && u.Row != "") {
		if relaxed, err := u.relax(); relaxed || err != nil {
			return err
		}
	}
	switch {
	case len(wrong) > 0 || len(edits) > 0:
		u.correct(reply, wrong)
		u.editLines(edits)
	case u.shownIntent != u.intent.Name && u.comesFirst(u.shownIntent):
		u.say(dialog.ActConfirm)
	case u.shownIntent != "" && u.shownIntent != u.intent.Name, reply.Has(dialog.ActDropped):
		u.nameIntent()
	case reply.Has(dialog.ActOfferIntent):
		u.answerOffer(reply.Find(dialog.ActOfferIntent))
	case noMatch && u.searches && !reply.Has(dialog.ActExplicitConfirm):
		u.insist()
	case reply.Has(dialog.ActExplicitConfirm) && len(reply.Find(dialog.ActExplicitConfirm).Args()) == 1 && !shows(reply, u.itemKey()):
		u.say(dialog.ActConfirm, reply.Find(dialog.ActExplicitConfirm).Args()...)
	case u.answerRequests(reply):
	case len(reply) == 0 || isLost(reply) && !asksYesOrNo(reply) && u.Row == "":
		u.meant = last
	default:
		if err := u.proceed(reply); err != nil {
			return err
		}
	}
	u.checkLoop(last, reply)
	return nil
}

// answerOffer says whether the intent that the bot proposes is the user's, and if not, which is.
func (u *user) answerOffer(offer dialog.Action) {
	if arg, _ := dialog.FindArg(offer, dialog.SlotPurpose); arg.Value == ontology.Of(u.intent.Name) {
		u.named = true
		u.say(dialog.ActConfirm)
		return
	}
	u.say(dialog.ActDisconfirm)
	if u.Row == "" || u.intent.Transactional {
		u.nameIntent()
	}
}

// correct objects to wrong values. A bare no serves only where the bot has asked about that one value.
func (u *user) correct(reply dialog.Actions, wrong []*wish) {
	if asksYesOrNo(reply) || slices.ContainsFunc(wrong, func(w *wish) bool { return w.Info().Multi }) {
		u.say(dialog.ActDisconfirm)
	}
	astray := slices.ContainsFunc(slices.Collect(reply.Args(dialog.ActRequest)), func(arg dialog.Arg) bool { return u.wish(arg.Key) == nil && !u.isInList(arg.Key) })
	if astray || !u.searches && reply.Has(dialog.ActAskMore) {
		u.nameIntent()
	}
	for _, w := range wrong {
		if w.corrected {
			w.ignored, w.corrected = w.ignored+1, false
		}
		if w.ignored >= patience-1 {
			u.blame(w)
		}
		if len(wrong) > 1 || !isAbout(reply, w.Key()) || !asksYesOrNo(reply) || u.happens(u.opts.Complexity.Proposition.RejectInform) || w.objected {
			u.give(w)
		}
		w.objected = true
	}
	if slices.ContainsFunc(wrong, func(w *wish) bool { return w.constraint }) {
		u.Row = ""
	}
}

// relax waives a constraint if no row meets them all.
func (u *user) relax() (relaxed bool, err error) {
	if rows, err := u.matches(u.ctx, &u.goal, nil); len(rows) > 0 || err != nil {
		return false, err
	}
	for _, i := range u.rand.Perm(len(u.wishes)) {
		if w := u.wishes[i]; w.constraint && !w.value.IsDontCare() {
			w.value, u.Row = ontology.DontCare(), ""
			u.give(w)
			return true, nil
		}
	}
	u.fail(GaveUp, "the database has no row left")
	return true, nil
}

// insist gives every constraint again, since the bot may have one wrong that it has not shown.
func (u *user) insist() {
	if !u.misheard && !slices.ContainsFunc(u.wishes, func(w *wish) bool { return w.constraint && w.said && !w.corrected }) {
		u.falseNoMatch++
	}
	if u.falseNoMatch >= patience {
		u.fail(FalseNoMatch, "the bot found nothing, and the database has a row that fits")
	}
	for _, w := range u.wishes {
		if w.constraint && (w.needed || w.said || !w.shown.IsUnset()) {
			u.give(w)
		}
	}
}

func (u *user) answerRequests(reply dialog.Actions) (answered bool) {
	for arg := range reply.Args(dialog.ActRequest) {
		w := u.wish(arg.Key)
		switch {
		case w == nil && u.Row != "" && arg.IsBuiltIn():
			continue
		case w == nil && !u.isInList(arg.Key) || !u.named && u.intent.Transactional:
			u.nameIntent()
		}
		answered = true
		switch {
		case u.isInList(arg.Key):
			u.answerAboutLine(reply, arg.Key)
		case w == nil:
		case w.ruledOutBy != nil:
			u.give(w.ruledOutBy)
		default:
			u.takeRefusal(reply, w)
			u.give(w)
		}
	}
	if answered {
		u.volunteer()
	}
	return answered
}

// takeRefusal turns to one of a slot's examples when the bot has quoted the user's made-up value, and asks for another.
func (u *user) takeRefusal(reply dialog.Actions, w *wish) {
	quoted := slices.ContainsFunc(shownValues(reply), func(arg dialog.Arg) bool { return arg.Key == w.Key() && arg.Value == w.value })
	if examples := w.Info().Examples; quoted && !w.constraint && u.opts.Values[w.Key().Slot] == nil && len(examples) > 0 {
		w.value, w.shown = ontology.Of(draw.Pick(u.rand, examples)), ontology.Value{}
	}
}

// proceed is the user's move when the bot has asked for no value, and shown none that is wrong.
func (u *user) proceed(reply dialog.Actions) error {
	offered := u.Row != "" || !u.searches
	if !u.named && (!offered || u.intent.Transactional) {
		u.nameIntent()
		return nil
	}
	// A bot that asks to go on with an item will come to the other values.
	waits := u.intent.Transactional && asksYesOrNo(reply) && !reply.Has(dialog.ActReadBack)
	for _, w := range u.wishes {
		if w.needed && !w.said && (w.constraint || !waits) {
			u.give(w)
		} else if w.needed && !w.constraint && reply.Has(dialog.ActReadBack) && !shows(reply, w.Key()) && w.missed < 2 {
			w.missed++
			u.give(w)
		}
	}
	if u.hasUnsaidLines() {
		u.giveLines()
	}
	if len(u.meant) > 0 {
		return nil
	}
	if u.Row != "" && len(u.questions) > 0 {
		u.ask()
		return nil
	}
	if reply.Has(dialog.ActReadBack) && u.changeTask() {
		return nil
	}
	if changed, err := u.changeMind(); changed || err != nil {
		return err
	}
	switch {
	case u.Row != "" && !u.intent.Transactional:
		u.finished = true
	case asksYesOrNo(reply):
		u.say(dialog.ActConfirm)
	default:
		u.nameIntent()
	}
	return nil
}

func (u *user) ask() {
	key := u.questions[0]
	u.asked, u.questions = &key, u.questions[1:]
	u.Questions++
	if s, _ := u.domain.Slot(key.Slot); len(s.Values()) > 0 && u.happens(u.opts.Complexity.Proposition.YesNoQuestion) {
		u.say(dialog.ActYesNoQuestion, dialog.Arg{Key: key, Value: ontology.Of(draw.Pick(u.rand, s.Values())), Role: dialog.RoleExpected})
	} else {
		u.say(dialog.ActRequest, dialog.Arg{Key: key})
	}
}
