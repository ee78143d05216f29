package desk

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/connector/bottest"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/draw"
	"github.com/dialogkit/dialogkit/ontology"
)

// A diary stands where a service has its own database.
type diary struct {
	domain    ontology.Domain
	reference ontology.Typed[string] // of the clinic

	mu       sync.Mutex
	done     map[string]bot.Result     // by the task's key
	bookings map[string]*booking       // by reference
	tasks    map[string][]bottest.Task // by user
}

type booking struct {
	when      string
	cancelled bool
}

func newDiary(d ontology.Domain) *diary {
	return &diary{domain: d, done: map[string]bot.Result{}, bookings: map[string]*booking{}, tasks: map[string][]bottest.Task{}}
}

// handlers serve any domain. One that is shaped like the clinic can also check and cancel its bookings.
func (d *diary) handlers() map[string]bot.Handler {
	handlers := map[string]bot.Handler{"": d.once(d.book)}
	reference, err := ontology.Bind(d.domain, "reference", ontology.StringCodec[string]())
	if err != nil || d.domain.Name() != "clinic" || reference.Check(ontology.Of("A12345")) != nil {
		return handlers
	}
	d.reference = reference
	for _, example := range reference.Info().Examples {
		d.bookings[example] = &booking{when: "2027-06-01 09:00"}
	}
	for _, intent := range d.domain.Info().Intents {
		if intent.Name == "cancel" || intent.Name == "status" {
			handlers[intent.Name] = d.once(d.find)
		}
	}
	return handlers
}

// once gives a key that it has seen the same result again.
func (d *diary) once(do func(bot.Task) (bot.Result, error)) bot.Handler {
	return func(_ context.Context, t bot.Task) (bot.Result, error) {
		d.mu.Lock()
		defer d.mu.Unlock()
		if result, seen := d.done[t.Key]; seen {
			return result, nil
		}
		result, err := do(t)
		if err == nil {
			d.done[t.Key] = result
			d.tasks[t.User] = append(d.tasks[t.User], bottest.Task{Intent: t.Intent, Row: t.Row.ID, Values: t.Frame})
		}
		return result, err
	}
}

// Ledger returns what the bot's handlers have done for a user.
func (d Desk) Ledger(_ context.Context, user string) ([]bottest.Task, error) {
	d.diary.mu.Lock()
	defer d.diary.mu.Unlock()
	return d.diary.tasks[user], nil
}

func inLanguage(t bot.Task, english, chinese string) string {
	if strings.HasPrefix(t.Lang, "zh") {
		return chinese
	}
	return english
}

func (d *diary) book(t bot.Task) (bot.Result, error) {
	code := ""
	for n := draw.Seed(0, t.Key); code == "" || d.bookings[code] != nil; n = draw.Mix(n) {
		code = fmt.Sprintf("%c%05d", 'A'+n%26, n/26%100_000)
	}
	d.bookings[code] = &booking{when: t.Row.Values["day"].String() + " " + t.Row.Values["time"].String()}
	result := bot.Result{Text: fmt.Sprintf(inLanguage(t, "That is done. Your reference is %s.", "已经办好了，编号是%s。"), code)}
	if d.reference.Key().Slot != "" {
		result.Remember = dialog.Actions{dialog.Inform(d.reference, code)}
	}
	return result, nil
}

func (d *diary) find(t bot.Task) (bot.Result, error) {
	code, _ := dialog.Get(t, d.reference)
	b := d.bookings[code]
	if b == nil {
		return bot.Result{}, &bot.Refusal{Slot: d.reference, Reason: fmt.Sprintf(inLanguage(t, "I can't find a booking under %s.", "查不到%s这个预约。"), code)}
	}
	if b.cancelled = b.cancelled || t.Intent == "cancel"; b.cancelled {
		return bot.Result{Text: fmt.Sprintf(inLanguage(t, "Booking %s is cancelled.", "预约%s已取消。"), code)}, nil
	}
	return bot.Result{Text: fmt.Sprintf(inLanguage(t, "Booking %s is confirmed for %s.", "预约%s已确认，就诊安排在%s。"), code, b.when)}, nil
}
