package script

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// DraftOptions are the settings of [Draft]. Nil or zero means the default.
type DraftOptions struct {
	// StandIns are test values, by slot, for the sensitive values and secrets that an export has masked.
	// The default is a slot's first example.
	StandIns map[string]string
	Zone     *time.Location // of the conversation's clock; that of the dialog's times
}

// Draft writes a dialog, as store.Export gives it, as a conversation of a domain. It plays the user's turns again at
// their times, and expects of each what the bot does now. So the draft passes, until you correct what was wrong.
// Comments have the replies that the user got. The handlers of the setup are run.
func Draft(ctx context.Context, setup Setup, domain string, d dialog.Dialog, opts *DraftOptions) (string, error) {
	w := &drafter{player: newPlayer(setup, Conversation{Domain: domain, Start: defaultStart()}), opts: *cmp.Or(opts, &DraftOptions{})}
	w.printf("%s: dialog %s", domain, oneLine(d.ID))
	for i, t := range d.Turns {
		switch t.Speaker {
		case dialog.User:
			if err := w.addTurn(ctx, t.Turn); err != nil {
				return "", fmt.Errorf("dialog %s, turn %d: %w", d.ID, i, err)
			}
		case dialog.System:
			w.printf("# bot: %s", oneLine(t.Text))
		default:
		}
	}
	if w.bot == nil {
		return "", fmt.Errorf("dialog %s has no turn of a user", d.ID)
	}
	return w.text.String(), nil
}

type drafter struct {
	*player
	opts DraftOptions
	text strings.Builder
}

func (w *drafter) printf(format string, args ...any) { fmt.Fprintf(&w.text, format+"\n", args...) }

func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !strconv.IsPrint(r) }), " ")
}

func (w *drafter) addTurn(ctx context.Context, t dialog.Turn) error {
	w.setClock(t.Time)
	if t.Lang != "" && t.Lang != w.lang {
		w.lang = oneLine(t.Lang)
		w.printf("@lang %s", w.lang)
	}
	if err := w.makeBot(ctx); err != nil {
		return err
	}
	text, err := w.withStandIns(ctx, t.Text)
	if err != nil {
		return err
	}
	before := w.last
	o, err := w.send(ctx, w.request(text))
	if err != nil {
		return err
	}
	if maskPattern.MatchString(text) {
		w.printf("# *** hides a value that has no stand-in. Give its slot one, and draft again.")
	}
	if !isPlain(text) || strings.ContainsAny(text[:1], "#@") {
		text = strconv.Quote(text)
	}
	w.printf("%s", strings.TrimSpace(text+" "+arrow+" "+strings.Join(expectationsOf(o, before), "; ")))
	return nil
}

// setClock keeps whole minutes.
func (w *drafter) setClock(at time.Time) {
	if at.IsZero() {
		return
	}
	at = at.In(cmp.Or(w.opts.Zone, at.Location()))
	if w.bot == nil {
		_, offset := at.Zone()
		w.now = at.Truncate(time.Minute).In(time.FixedZone("", offset))
		w.printf("@clock %s", w.now.Format(clockLayout))
	} else if pause := at.Sub(w.now).Truncate(time.Minute); pause > 0 {
		w.now = w.now.Add(pause)
		w.printf("@wait %s", strings.TrimSuffix(pause.String(), "0s"))
	}
}

var maskPattern = regexp.MustCompile(`\*\*\*(?: \*\*\*)*`)

// withStandIns gives each mask the first stand-in that the bot takes for its own slot there. The slot that was asked
// for is tried first.
func (w *drafter) withStandIns(ctx context.Context, text string) (string, error) {
	slots, err := w.slotsWithStandIns()
	if err != nil {
		return "", err
	}
	parts := maskPattern.Split(text, -1)
	filled := parts[0]
	for i := 1; i < len(parts); i++ {
		rest := strings.Join(parts[i:], " ")
		at := slices.IndexFunc(slots, func(s ontology.Slot) bool { return w.hears(ctx, filled+w.standIn(s)+rest, s) })
		if at < 0 {
			filled += "***" + parts[i]
			continue
		}
		filled += w.standIn(slots[at]) + parts[i]
		slots = slices.Delete(slots, at, at+1)
	}
	return filled, nil
}

func (w *drafter) slotsWithStandIns() (slots []ontology.Slot, err error) {
	o := outcome{domain: w.domain, reply: w.last}
	for _, name := range slices.Sorted(maps.Keys(w.opts.StandIns)) {
		if _, err := o.slot(name); err != nil {
			return nil, fmt.Errorf("a stand-in: %w", err)
		}
	}
	for _, s := range w.domain.Slots() {
		switch {
		case w.standIn(s) == "":
		case slices.Contains(o.asked(), s.Key().Slot):
			slots = slices.Insert(slots, 0, s)
		default:
			slots = append(slots, s)
		}
	}
	return slots, nil
}

func (w *drafter) standIn(s ontology.Slot) string {
	info := s.Info()
	isMarked := slices.ContainsFunc(w.player.opts.Sensitive, func(marked ontology.Slot) bool { return marked.Key() == s.Key() })
	if given := w.opts.StandIns[s.Key().Slot]; given != "" || len(info.Examples) == 0 || !info.Sensitive && !info.Secret && !isMarked {
		return given
	}
	return info.Examples[0]
}

func (w *drafter) hears(ctx context.Context, text string, s ontology.Slot) bool {
	reply, err := w.bot.Respond(ctx, w.request(text))
	for arg := range reply.Heard.Args(dialog.ActInform, dialog.ActLine) {
		if arg.Key == s.Key() {
			return err == nil
		}
	}
	return false
}

// expectationsOf lists what a turn has done, what it has changed since the reply before, and how it ends.
func expectationsOf(o outcome, before bot.Reply) (wants []string) {
	for _, intent := range o.intentsDone() {
		wants = append(wants, "did:"+intent)
	}
	if len(o.done) > 0 {
		for _, value := range o.changes(bot.Reply{}, bot.Reply{State: o.done[0].Frame, Lines: o.done[0].Lines}) {
			wants = append(wants, "with:"+value)
		}
	}
	if o.intent() != before.State.Intents[o.domain.Name()] {
		before = bot.Reply{}
		if o.intent() != "" {
			wants = append(wants, "intent:"+o.intent())
		}
	}
	wants = append(wants, o.changes(before, o.reply)...)
	for _, act := range notableActs() {
		if o.reply.Actions.Has(act) {
			wants = append(wants, string(act))
		}
	}
	for _, slot := range o.asked() {
		wants = append(wants, "asks:"+slot)
	}
	return wants
}

func (o outcome) changes(before, after bot.Reply) (values []string) {
	lists := listsOf(o.domain)
	for _, name := range slices.Sorted(maps.Keys(lists)) {
		old, now := writeLines(lists[name], before.Lines), writeLines(lists[name], after.Lines)
		if now != old && strings.Trim(now, "[], "+unsetInLine) != "" {
			values = append(values, name+"="+now)
		}
	}
	for _, s := range o.domain.Slots() {
		if v := after.State.Value(s.Key()); v != before.State.Value(s.Key()) {
			values = append(values, s.Key().Slot+"="+writeValue(s, v))
		}
	}
	return values
}
