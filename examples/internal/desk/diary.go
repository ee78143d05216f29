package desk

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// A diary stands where a service has its own database. It is the inventory less the openings that are booked.
type diary struct {
	desk      Desk
	reference ontology.Typed[string] // of the clinic

	mu       sync.Mutex
	bookings map[string]*booking // by reference
	taken    map[string]bool     // by the id of a row
}

type booking struct {
	row, when string
	cancelled bool
}

func newDiary(d Desk) *diary {
	return &diary{desk: d, bookings: map[string]*booking{}, taken: map[string]bool{}}
}

// Lookup implements [ontology.Database].
func (d *diary) Lookup(ctx context.Context, q ontology.Query) ([]ontology.Row, error) {
	if !d.desk.TakesOpenings {
		return d.desk.Database.Lookup(ctx, q)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	wider := q
	if q.Limit > 0 {
		wider.Limit += len(d.taken)
	}
	rows, err := d.desk.Database.Lookup(ctx, wider)
	rows = slices.DeleteFunc(slices.Clone(rows), func(row ontology.Row) bool { return d.taken[row.ID] })
	if q.Limit > 0 {
		rows = rows[:min(len(rows), q.Limit)]
	}
	return rows, err
}

// handlers serve any domain. One that is shaped like the clinic can also check and cancel its bookings.
func (d *diary) handlers() map[string]bot.Handler {
	handlers := map[string]bot.Handler{"": d.book}
	reference, err := ontology.Bind(d.desk.Domain, "reference", ontology.StringCodec[string]())
	if err != nil || d.desk.Domain.Name() != "clinic" || reference.Check(ontology.Of("A12345")) != nil {
		return handlers
	}
	d.reference = reference
	for _, example := range reference.Info().Examples {
		d.bookings[example] = &booking{when: "2027-06-01 09:00"}
	}
	for _, intent := range d.desk.Domain.Info().Intents {
		if intent.Name == "cancel" || intent.Name == "status" {
			handlers[intent.Name] = d.find
		}
	}
	return handlers
}

func inLanguage(t bot.Task, english, chinese string) string {
	if strings.HasPrefix(t.Lang, "zh") {
		return chinese
	}
	return english
}

// isOpening is false of an item that serves on any day or at any time, as a restaurant does.
func (d *diary) isOpening(t bot.Task) bool {
	return t.Row.ID != "" && !slices.ContainsFunc(d.desk.Domain.Slots(), func(s ontology.Slot) bool {
		isMoment := s.Info().Kind == ontology.KindDate || s.Info().Kind == ontology.KindTime
		return isMoment && s.Info().Tense != ontology.Past && !t.Value(s.Key()).IsUnset() && t.Row.Values[s.Key().Slot].IsUnset()
	})
}

func (d *diary) book(_ context.Context, t bot.Task) (bot.Result, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.taken[t.Row.ID] { // another user's yes came between the bot's check and this
		return bot.Result{}, &bot.Refusal{Reason: inLanguage(t, "Sorry, that has just been taken.", "抱歉，刚刚被别人订走了。")}
	}
	if d.desk.TakesOpenings && d.isOpening(t) {
		d.taken[t.Row.ID] = true
	}
	code := ""
	for random := rand.New(rand.NewChaCha8(sha256.Sum256([]byte(t.Key)))); code == "" || d.bookings[code] != nil; {
		code = fmt.Sprintf("%c%05d", 'A'+random.IntN(26), random.IntN(100_000))
	}
	d.bookings[code] = &booking{row: t.Row.ID, when: t.Row.Values["day"].String() + " " + t.Row.Values["time"].String()}
	result := bot.Result{Text: fmt.Sprintf(inLanguage(t, "That is done. Your reference is %s.", "已经办好了，编号是%s。"), code)}
	if d.reference.Key().Slot != "" {
		result.Remember = dialog.Actions{dialog.Inform(d.reference, code)}
	}
	return result, nil
}

func (d *diary) find(_ context.Context, t bot.Task) (bot.Result, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	code, _ := dialog.Get(t, d.reference)
	b := d.bookings[code]
	if b == nil {
		return bot.Result{}, &bot.Refusal{Slot: d.reference, Reason: fmt.Sprintf(inLanguage(t, "I can't find a booking under %s.", "查不到%s这个预约。"), code)}
	}
	if t.Intent == "cancel" && !b.cancelled {
		b.cancelled = true
		delete(d.taken, b.row)
	}
	if b.cancelled {
		return bot.Result{Text: fmt.Sprintf(inLanguage(t, "Booking %s is cancelled.", "预约%s已取消。"), code)}, nil
	}
	return bot.Result{Text: fmt.Sprintf(inLanguage(t, "Booking %s is confirmed for %s.", "预约%s已确认，就诊安排在%s。"), code, b.when)}, nil
}
