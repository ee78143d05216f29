package sim

import (
	"context"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/vocab"
	"github.com/dialogkit/dialogkit/ontology"
)

// NewUser returns SimDial's user, who is also a [Reporter]. It draws a goal from the database, and
// answers the actions of each turn that it hears, in order. It reads no text.
func (s *Simulator) NewUser(seed uint64) Agent {
	r := newRand(seed)
	return &user{searchesLeft: s.world.searchCounts.draw(r) - 1, goal: newGoal(s.world, r)}
}

type user struct {
	goal
	searchesLeft int
	past         []dialog.Search
	satisfied    bool

	reply, lastReply dialog.Actions
}

func (u *user) Step(ctx context.Context, heard dialog.Turn) (dialog.LabelledTurn, error) {
	if err := ctx.Err(); err != nil {
		return dialog.LabelledTurn{}, err
	}
	if err := heard.Check(); err != nil {
		return dialog.LabelledTurn{}, err
	}
	u.reply = make(dialog.Actions, 0, 3)
	for _, a := range heard.Actions {
		u.answer(a)
	}
	reply := u.reply
	if len(reply) > 0 {
		u.lastReply = reply
	}
	if happens(u.rand, u.Complexity.Interaction.Chat) && !reply.Has(dialog.ActGoodbye) {
		reply = append(dialog.Actions{dialog.NewAction(dialog.ActChat)}, reply...)
	}
	return dialog.LabelledTurn{Turn: dialog.UserTurn("", reply...)}, nil
}

func (u *user) say(act dialog.Act, args ...dialog.Arg) {
	u.reply = append(u.reply, dialog.NewAction(act, args...))
}

func (u *user) answer(a dialog.Action) {
	switch act := a.Act(); act {
	case dialog.ActGreet, dialog.ActGoodbye:
		u.say(act)
	case dialog.ActRequest:
		for _, arg := range a.Args() {
			u.answerRequest(arg.Key)
		}
	case dialog.ActImplicitConfirm, dialog.ActExplicitConfirm:
		for _, arg := range a.Args() {
			u.answerConfirm(arg, act == dialog.ActExplicitConfirm)
		}
	case dialog.ActInform:
		if !u.correct(a) {
			u.accept(a)
		}
	case dialog.ActNoMatch:
		if !u.correct(a) {
			u.relax()
		}
	case dialog.ActAskRepeat:
		u.reply = append(u.reply, u.lastReply...)
	case dialog.ActAskRephrase, dialog.ActClarify:
		u.rephrase()
	default:
	}
}

func (u *user) rephrase() {
	for _, a := range u.lastReply {
		args := a.Args()
		if _, flagged := dialog.FindArg(a, vocab.SlotAgain); !flagged {
			args = append(slices.Clip(args), dialog.Arg{Key: u.builtIn(vocab.SlotAgain), Value: ontology.Of("true")})
		}
		u.say(a.Act(), args...)
	}
}

// give informs of the user's own value, once in a turn.
func (u *user) give(h *holding) {
	for given := range u.reply.Args(dialog.ActInform) {
		if given.Key == h.key && !u.Reference {
			return
		}
	}
	h.said, h.inPlay = true, true
	u.say(dialog.ActInform, dialog.Arg{Key: h.key, Value: h.value})
}

func (u *user) nameIntent() {
	if len(u.domain.Info().Intents) == 0 {
		return
	}
	if u.intent == "" {
		u.chooseIntent()
	}
	u.reply = append(u.reply, dialog.InformIntent(u.domain, u.intent))
}

func (u *user) answerRequest(key ontology.Key) {
	switch h, next := u.holding(key), u.nextWant(); {
	case h != nil:
		u.give(h)
		u.volunteer(h, u.answerSizes.draw(u.rand)-1)
	case key.Slot == dialog.SlotPurpose:
		u.nameIntent()
	case key.Slot != dialog.SlotNeed:
	case next == nil:
		u.say(dialog.ActGoodbye)
	case u.lastReply == nil && happens(u.rand, u.Complexity.Proposition.Purpose) && len(u.domain.Info().Intents) > 0:
		u.nameIntent()
	default:
		u.say(dialog.ActRequest, dialog.Arg{Key: next.key})
	}
}

func (u *user) volunteer(asked *holding, count int) {
	if count <= 0 {
		return
	}
	for _, i := range u.rand.Perm(len(u.holdings)) {
		if h := &u.holdings[i]; count > 0 && h != asked && h.inPlay && !h.value.IsDontCare() {
			u.give(h)
			count--
		}
	}
}

func (u *user) answerConfirm(arg dialog.Arg, explicit bool) {
	h, named := u.holding(arg.Key), dialog.Arg{Key: arg.Key, Value: arg.Value}
	switch {
	case h == nil, !explicit && (h.value == arg.Value || h.value.IsDontCare()):
	case h.value == arg.Value:
		h.said = true
		u.say(dialog.ActConfirm, named)
	default:
		u.say(dialog.ActDisconfirm, named)
		if (!explicit || !u.Reference) && happens(u.rand, u.Complexity.Proposition.RejectInform) {
			u.give(h)
		}
	}
}

// correct gives the first value that an answer has wrong, or else the first that it needed and
// lacks, and reports whether there was one.
func (u *user) correct(answer dialog.Action) bool {
	offer, _ := dialog.FindArg(answer, dialog.SlotDefault)
	id, _ := offer.Value.One()
	row, offered := u.rows[id]
	var lacking *holding
	for i := range u.holdings {
		h := &u.holdings[i]
		at := slices.IndexFunc(answer.Args(), func(arg dialog.Arg) bool {
			return arg.Key == h.key && arg.Role != dialog.RoleGoal && arg.Role != dialog.RoleExpected
		})
		switch {
		case at >= 0 && answer.Args()[at].Value != h.value:
			u.give(h)
			return true
		case at < 0 && lacking == nil && h.inPlay && offered && (!h.isMetBy(row) || !h.constraint && !h.said):
			lacking = h
		}
	}
	if lacking != nil {
		u.give(lacking)
	}
	return lacking != nil
}

func (u *user) relax() {
	for _, i := range u.rand.Perm(len(u.holdings)) {
		if h := &u.holdings[i]; h.constraint && h.said && !h.value.IsDontCare() {
			h.value = ontology.DontCare()
			u.give(h)
			return
		}
	}
	u.say(dialog.ActGoodbye)
}

func (u *user) accept(answer dialog.Action) {
	var answered []dialog.Arg
	for _, arg := range answer.Args() {
		at := slices.IndexFunc(u.wants, func(w want) bool { return w.key == arg.Key })
		if at < 0 || arg.Role == dialog.RoleConstraint || arg.Role == dialog.RoleExpected {
			continue
		}
		u.wants[at].met, answered = true, append(answered, dialog.Arg{Key: arg.Key})
		if arg.Key.Slot == dialog.SlotDefault {
			u.row, _ = arg.Value.One()
		}
	}
	switch next := u.nextWant(); {
	case next != nil:
		u.say(dialog.ActMoreRequest, answered...)
		u.ask(next.key)
	case u.searchesLeft > 0:
		u.past, u.searchesLeft = append(u.past, u.record()), u.searchesLeft-1
		u.drawWants()
		u.say(dialog.ActNewSearch, dialog.Arg{Key: u.builtIn(dialog.SlotDefault)})
		if h := u.changeOne(); h != nil {
			u.give(h)
		}
	default:
		u.satisfied = true
		u.say(dialog.ActSatisfy, answered...)
		u.say(dialog.ActGoodbye)
	}
}

func (u *user) ask(key ontology.Key) {
	if s := u.slots[key]; s != nil && happens(u.rand, u.Complexity.Proposition.YesNoQuestion) {
		if v := u.anyValue(s, u.rand); s.asksAny || s.asks[v] {
			u.say(dialog.ActYesNoQuestion, dialog.Arg{Key: key, Value: v, Role: dialog.RoleExpected})
			return
		}
	}
	u.say(dialog.ActRequest, dialog.Arg{Key: key})
}

func (u *user) Report() ([]dialog.Search, dialog.Outcome) {
	searches := append(slices.Clip(u.past), u.record())
	switch {
	case !u.satisfied:
		return searches, dialog.Abandoned
	case slices.ContainsFunc(searches, func(s dialog.Search) bool { return !s.Fits }):
		return searches, dialog.Compromised
	}
	return searches, dialog.Succeeded
}
