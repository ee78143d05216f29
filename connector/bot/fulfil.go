package bot

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/guard"
	"github.com/dialogkit/dialogkit/ontology"
)

func (b *Bot) handler(f *form) Handler {
	h := b.opts.Handlers[f.Name]
	if h == nil && f.needsHandler() {
		return b.opts.Handlers[""]
	}
	if f.Name == "" && !f.needsHandler() {
		return nil
	}
	return h
}

func (t *turn) validate(arg dialog.Arg) error {
	s, _ := t.domain.Slot(arg.Key.Slot)
	if item, _ := arg.Value.One(); s.Info().Kind == ontology.KindDate && !arg.Value.IsRange() && item != "" && item < ontology.DayOf(t.now).String() && t.booksAhead(arg.Key) {
		return &Refusal{}
	}
	for _, v := range t.opts.Validators {
		if v.key != arg.Key {
			continue
		}
		task := Task{Frame: dialog.FrameOf(t.state), Intent: t.Agenda.Intent, User: t.user, Lang: t.Lang}
		if _, err := guard.Call(func() (struct{}, error) { return struct{}{}, v.check(t.ctx, task) }); err != nil {
			return err
		}
	}
	return nil
}

// booksAhead reports whether a slot chooses the item of a transaction. A date of birth does not.
func (t *turn) booksAhead(key ontology.Key) bool {
	for _, f := range t.forms {
		if slices.ContainsFunc(f.fields, func(own field) bool { return own.key == key && own.constraint && f.Transactional }) {
			return true
		}
	}
	return false
}

// carryOut leaves the task to Fulfil. What it says holds if that never comes, or fails.
func (t *turn) carryOut() error {
	t.trimRecap()
	t.Due = &due{t.user, t.now, slices.Clone(t.said)}
	t.say(t.apology())
	return nil
}

func (t *turn) apology() dialog.Act {
	if t.form().Transactional {
		return dialog.ActFailed
	}
	return dialog.ActUnavailable
}

// Fulfil gives the task of a reply that is Due to its handler, and returns the reply that tells the outcome.
// It returns any other reply as it is. Of the reply it needs only the session.
func (b *Bot) Fulfil(ctx context.Context, r Reply) (Reply, error) {
	if !r.Due {
		return r, nil
	}
	t, err := b.open(ctx, r.Session)
	if err != nil {
		return Reply{}, err
	}
	if t.Due == nil || t.form() == nil || t.handler(t.form()) == nil {
		return Reply{}, errors.New("session: it has no task that is due")
	}
	t.user, t.now, t.said, t.heard, t.secrets = t.Due.User, t.Due.Time, t.Due.Before, r.Heard, append(t.secrets, r.Sensitive...)
	t.Due = nil
	return t.finish(t.fulfil(t.form()))
}

func (t *turn) task(f *form) Task {
	// The ID was stored with the read-back, a turn before any transaction, so it outlives a crash.
	key := sha256.Sum256(fmt.Appendf(nil, "%q %q %d", t.ID, f.Name, t.Finished[f.Name]))
	task := Task{Key: fmt.Sprintf("%x", key[:16]), Intent: f.Name, User: t.user, Lang: t.Lang}
	task.Frame = dialog.Frame{Values: map[ontology.Key]ontology.Value{}}.WithIntent(t.domain.Name(), f.Name)
	for _, arg := range t.taskValues(f) {
		task.Frame = task.With(arg.Key, arg.Value)
	}
	if f.searches && t.Agenda.Offer != nil {
		task.Row = *t.Agenda.Offer
	}
	return task
}

func (t *turn) fulfil(f *form) error {
	task := t.task(f)
	result, err := guard.Call(func() (Result, error) { return t.handler(f)(t.ctx, task) })
	refusal, refused := errors.AsType[*Refusal](err)
	if err != nil && !refused {
		return t.fail(fmt.Errorf("handle %q: %w", f.Name, err), t.apology())
	}
	if t.Finished == nil {
		t.Finished = map[string]int{}
	}
	t.Finished[f.Name]++
	t.Agenda.Consent, t.Prompt = 0, nil
	if refused && refusal.Slot != nil {
		return t.takeRefusal(f, refusal)
	}
	if refused {
		result.Text = refusal.Reason
	}
	if t.sayText(result.Text); result.Text == "" {
		t.say(map[bool]dialog.Act{false: dialog.ActDone, true: dialog.ActDropped}[refused])
	}
	t.keepSecrets(result.Remember...)
	next := t.Agenda.Next
	if t.Agenda.Settled, t.Agenda.Next = true, ""; f.Transactional {
		t.Agenda, err = agenda{Offer: t.Agenda.Offer, Settled: true}, t.forget(f)
	}
	if err = cmp.Or(err, t.amend(result.Remember...)); err != nil {
		// The task is done, and the user must hear of it.
		t.fault = fmt.Errorf("after %q: %w", f.Name, err)
	}
	if t.forms[next] == nil || next == "" {
		t.say(dialog.ActAskMore)
		return nil
	}
	t.Agenda = agenda{Intent: next}
	return t.resume()
}

func (t *turn) takeRefusal(f *form, refusal *Refusal) error {
	key := refusal.Slot.Key()
	if !f.has(key) {
		return t.fail(fmt.Errorf("handle %q: the refusal names %s, which is no slot of that intent", f.Name, key), dialog.ActUnavailable)
	}
	t.refuse(key, refusal.Reason)
	if offer := t.Agenda.Offer; offer != nil && slices.ContainsFunc(f.fields, func(own field) bool { return own.key == key && own.constraint }) {
		t.Agenda.Offer, t.Agenda.Accepted = nil, false
	}
	if err := t.unset(key); err != nil {
		return err
	}
	return t.resume()
}

// resume asks the next question, in a turn whose words have been dealt with.
func (t *turn) resume() error {
	heard := t.heard
	defer func() { t.heard = heard }()
	if t.heard = nil; t.opts.Policy != nil {
		return t.consult()
	}
	if err := t.pursue(); err != nil || t.Due == nil {
		return err
	}
	// A second task that needs no consent, such as a check, is done at once.
	t.said, t.Due = t.Due.Before, nil
	return t.fulfil(t.form())
}
