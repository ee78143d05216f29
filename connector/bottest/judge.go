package bottest

import (
	"fmt"
	"slices"

	"github.com/dialogkit/dialogkit/connector/bottest/internal/verdict"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// A Cause is why a conversation failed.
type Cause string

// The causes.
const (
	WrongRow          Cause = "wrong_row"          // the row does not meet the goal
	WrongTask         Cause = "wrong_task"         // the task has another value, or other lines
	Repeated          Cause = "repeated"           // the task was done more than once
	Unasked           Cause = "unasked"            // the user did not want the task, or had not said yes
	NotDone           Cause = "not_done"           // the bot moved on, and the ledger has no task
	IgnoredCorrection Cause = "ignored_correction" // the bot kept a value that the user had replaced
	FalseNoMatch      Cause = "false_no_match"     // it found nothing, though a row fits
	NotUnderstood     Cause = "not_understood"     // it kept saying so
	Loop              Cause = "loop"               // it kept giving the same reply
	GaveUp            Cause = "gave_up"            // it said goodbye, or handed off
	TooLong           Cause = "too_long"           // see Options.MaxTurns
	Unreadable        Cause = "unreadable"         // the tester could not tell what it said, or what it did
	Timeout           Cause = "timeout"
	BotError          Cause = "error"
)

// readLedger fetches what has been done by the end of a turn, and notes whether the user agreed to what is new.
// It goes by what they meant, so that a no which was misheard as a yes is none.
func (u *user) readLedger() error {
	if u.opts.Ledger == nil {
		return nil
	}
	tasks, err := u.opts.Ledger(u.ctx, u.User)
	if err != nil {
		return fmt.Errorf("read the ledger: %w", err)
	}
	for _, task := range tasks[min(len(u.ledger), len(tasks)):] {
		act, needsYes := u.actOf(task), u.opts.NeedsYes || u.outline[task.Intent].Steps != nil
		act.Unasked = needsYes && !u.meant.Has(dialog.ActConfirm)
		u.ledger = append(u.ledger, act)
	}
	return nil
}

// judge gives a conversation its verdict. A wrong effect counts however the conversation has ended.
func (u *user) judge() {
	if u.intent.Steps != nil {
		u.reroute(&u.goal)
	}
	var goals []verdict.Goal
	for _, r := range u.route.all() {
		goals = append(goals, u.goalOf(r))
	}
	u.ByLedger = u.opts.Ledger != nil && !u.isSearch()
	switch wrong := verdict.Effects(goals, u.ledger); {
	case wrong.Effect:
		u.Cause, u.WrongAct = "", true
		u.report(wrong)
	case u.Cause != "":
	case u.ByLedger:
		u.report(goals[0].Last(u.ledger))
	default:
		u.judgeByText(goals[0])
	}
	for _, act := range u.ledger {
		if u.ByLedger && act.Intent == u.intent.Name {
			u.Row = act.RowID
		}
	}
}

// isSearch is true of a goal that no handler serves.
func (g *goal) isSearch() bool { return g.searches && !g.intent.Transactional }

// judgeByText takes the row and the values that the reader last saw for what was done.
func (u *user) judgeByText(g verdict.Goal) {
	task := Task{Intent: u.intent.Name, Row: u.Row}
	if u.searches && u.Row == "" {
		u.fail(Unreadable, "the bot named no row")
	}
	for _, w := range u.wishes {
		isGiven := w.needed || w.said && u.intent.Steps == nil
		if w.constraint || u.isSearch() || !isGiven {
			continue
		}
		if w.shown.IsUnset() && !w.value.IsDontCare() {
			u.fail(Unreadable, "the bot never showed its %s, so only a ledger could tell", w.Key().Slot)
		}
		task.Values = task.Values.With(w.Key(), w.shown)
	}
	g.Wishes = slices.DeleteFunc(g.Wishes, func(w verdict.Wish) bool { return !w.OfRow && task.Values.Value(u.key(w.Slot)).IsUnset() })
	if u.route.hasList {
		if u.list.shown == nil {
			u.fail(Unreadable, "the bot never showed its lines, so only a ledger could tell")
		}
		task.Lines = framesOf(u.list.shown)
	}
	u.report(g.Compare(u.actOf(task)))
}

func (u *user) report(f verdict.Fault) {
	cause := map[verdict.Kind]Cause{
		verdict.NotDone: NotDone, verdict.WrongRow: WrongRow, verdict.WrongValue: WrongTask,
		verdict.Repeated: Repeated, verdict.Unasked: Unasked,
	}[f.Kind]
	if row := u.rows[u.Row]; cause == WrongRow && !f.Effect && row.ID != "" && !u.fits(row) {
		cause = u.causeOfMisfit(row)
	}
	if cause != "" {
		u.fail(cause, "%s", f.Detail)
	}
}

// causeOfMisfit finds the bot that has stayed with a value after hearing the right one.
func (u *user) causeOfMisfit(row ontology.Row) Cause {
	for _, w := range u.wishes {
		have := row.Values[w.Key().Slot]
		if w.constraint && !w.accepts(have) && (!slices.Contains(w.uttered, have) || w.uttered[len(w.uttered)-1] != w.value) {
			return WrongRow
		}
	}
	return IgnoredCorrection
}

// goalOf says what the handler of the user's task, or of one that comes first, may be given.
func (u *user) goalOf(r route) verdict.Goal {
	g, isOwn := verdict.Goal{Intent: r.intent}, r.intent == u.intent.Name
	g.Searches = isOwn && u.searches
	for _, w := range u.wishes {
		slot, items := w.Key().Slot, w.value.Items()
		wish := verdict.Wish{Slot: slot, Allowed: [][]string{items}, OfRow: w.constraint && isOwn, Order: orderOf(w.Slot)}
		switch {
		case w.value.IsDontCare(), !isOwn && !r.has(slot):
			continue
		case w.Info().Secret, u.intent.Steps != nil && !r.has(slot):
			wish.Allowed = [][]string{nil}
		case slices.Contains(r.unsure, slot) && !slices.Contains(r.asked, slot):
			wish.Allowed = [][]string{items, nil, w.preset.Items()}
		case !w.needed && !w.everSaid && !slices.Contains(r.asked, slot):
			wish.Allowed = [][]string{w.preset.Items(), nil, items}
		}
		g.Wishes = append(g.Wishes, wish)
	}
	if r.hasList {
		g.Lines, g.Counter = linesOf(framesOf(u.list.wanted)), u.list.counter.Slot
	}
	return g
}

func (u *user) actOf(task Task) verdict.Act {
	intent := u.outline[task.Intent]
	if task.Intent == u.intent.Name {
		intent = u.intent // a domain without intents has one all the same
	}
	act := verdict.Act{
		Intent: task.Intent, Effect: intent.Transactional,
		RowID: task.Row, Values: valuesOf(task.Values), Lines: linesOf(task.Lines),
	}
	if row, exists := u.rows[task.Row]; exists {
		act.Row = verdict.Values{}
		for slot, v := range row.Values {
			act.Row[slot] = v.Items()
		}
	}
	return act
}

func valuesOf(f dialog.Frame) verdict.Values {
	values := verdict.Values{}
	for key, v := range f.All() {
		if items := v.Items(); len(items) > 0 {
			values[key.Slot] = items
		}
	}
	return values
}

func linesOf(frames []dialog.Frame) (lines []verdict.Values) {
	for _, f := range frames {
		lines = append(lines, valuesOf(f))
	}
	return lines
}

func orderOf(s ontology.Slot) verdict.Order {
	switch s.Info().Kind {
	case ontology.KindInteger, ontology.KindNumber, ontology.KindMoney:
		return verdict.ByNumber
	case ontology.KindDate, ontology.KindTime:
		return verdict.BySpelling
	default:
		return verdict.Unordered
	}
}
