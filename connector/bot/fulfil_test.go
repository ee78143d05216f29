package bot_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

func handledBy(h bot.Handler) bot.Options {
	return bot.Options{Handlers: map[string]bot.Handler{"": h}}
}

func TestRespondingHasNoSideEffects(t *testing.T) {
	v := newVisit(t, "clinic", bot.Options{})
	v.say(toReadBack...)
	reply := testenv.Must(v.Respond(t.Context(), bot.Request{Session: v.session, Text: "yes"}))
	testenv.Equal(t, true, reply.Due)
	testenv.Equal(t, 0, len(v.tasks))
	wantActs(t, testenv.Must(v.Fulfil(t.Context(), reply)), dialog.ActDone)
	testenv.Equal(t, 1, len(v.tasks))
}

func TestAKeyStaysWithItsTask(t *testing.T) {
	v := newVisit(t, "clinic", bot.Options{})
	v.say(toReadBack...)
	before := v.session
	v.say("yes")
	v.session = before
	v.say("yes")
	v.session = before
	v.say("make it Thursday", "yes")
	v.say("book the GP on Friday", "yes")
	v.session = nil
	v.say(append(toReadBack, "yes")...)

	numbers, got := map[string]int{}, []int{}
	for _, task := range v.tasks {
		if numbers[task.Key] == 0 {
			numbers[task.Key] = len(numbers) + 1
		}
		got = append(got, numbers[task.Key])
	}
	testenv.Equal(t, []int{1, 1, 2, 3, 4}, got)
}

func TestAFailedHandlerIsTriedAgainWithItsKey(t *testing.T) {
	for name, fail := range map[string]func() error{"error": func() error { return errors.New("down") }, "panic": func() error { panic("down") }} {
		t.Run(name, func(t *testing.T) {
			var keys []string
			v := newVisit(t, "clinic", handledBy(func(_ context.Context, task bot.Task) (bot.Result, error) {
				if keys = append(keys, task.Key); len(keys) == 1 {
					return bot.Result{}, fail()
				}
				return bot.Result{Text: "Booked."}, nil
			}))
			failed := v.say(append(toReadBack, "yes")...)
			wantActs(t, failed, dialog.ActFailed)
			testenv.WantError(t, failed.Fault, "book", "down")
			testenv.Equal(t, true, strings.HasPrefix(v.say("yes").Text, "Booked."))
			testenv.Equal(t, []string{keys[0], keys[0]}, keys)
		})
	}
}

func TestARefusalReopensItsSlot(t *testing.T) {
	var keys []string
	v := newVisit(t, "clinic", handledBy(func(_ context.Context, task bot.Task) (bot.Result, error) {
		keys = append(keys, task.Key)
		if phone, _ := dialog.Get(task, clinicText("phone")); phone == "01715552398" {
			return bot.Result{}, &bot.Refusal{Slot: clinicText("phone"), Reason: "That line is barred."}
		}
		return bot.Result{Remember: dialog.Actions{dialog.Inform(clinicText("reference"), "Z00001")}}, nil
	}))
	refused := v.say(append(toReadBack, "yes")...)
	testenv.Equal(t, "That line is barred. What is your phone number?", refused.Text)
	done := v.say("5550199", "yes")
	testenv.Equal(t, "Z00001", valueOf(done.State, "clinic", "reference"))
	// A refusal may have been stored under the first key.
	testenv.Equal(t, true, len(keys) == 2 && keys[0] != keys[1])
}

func TestTypedHandlersGetTheItemsValues(t *testing.T) {
	type booking struct {
		Name string
		At   ontology.Clock
	}
	var got booking
	var row ontology.Row
	at := testenv.Must(ontology.Bind(train("clinic").domain, "time", ontology.ClockCodec()))
	v := newVisit(t, "clinic", handledBy(bot.Typed(func(_ context.Context, task bot.Task, b booking) (bot.Result, error) {
		got, row = b, task.Row
		return bot.Result{}, nil
	}, bot.Into(clinicText("name"), func(b *booking) *string { return &b.Name }), bot.Into(at, func(b *booking) *ontology.Clock { return &b.At }))))
	v.say(append(toReadBack, "yes")...)
	testenv.Equal(t, booking{"Jonas Whitfield", ontology.Clock{Hour: 16}}, got)
	testenv.Equal(t, "16:00 dentistry", row.Values["time"].String()+" "+row.Values["department"].String())
}

func TestPrefillAndValidators(t *testing.T) {
	v := newVisit(t, "clinic", bot.Options{
		Prefill: func(_ context.Context, user string) (dialog.Actions, error) {
			return dialog.Actions{dialog.Inform(clinicText("name"), "Patient "+user)}, nil
		},
		Validators: []bot.Validator{bot.Validate(clinicText("phone"), func(_ context.Context, _ bot.Task, phone string) error {
			switch phone {
			case "9005550100":
				return &bot.Refusal{Reason: "We can't call that."}
			case "5550000":
				return errors.New("no directory")
			}
			return nil
		})},
	})
	v.send(bot.Request{User: "Seven", Text: toReadBack[0]})
	testenv.Equal(t, true, asks(v.say("ok"), "phone"))
	testenv.Equal(t, "We can't call that. What is your phone number?", v.say("900 555 0100").Text)
	unchecked := v.say("5550000")
	wantActs(t, unchecked, dialog.ActUnavailable)
	testenv.Equal(t, true, unchecked.State.Value(clinicText("phone").Key()).IsUnset())
	v.say("my number is 5550101", "yes")
	testenv.Equal(t, "Patient Seven", valueOf(v.tasks[0], "clinic", "name"))
}

func TestAnUnsureYesBooksNothing(t *testing.T) {
	v := newVisit(t, "clinic", bot.Options{})
	v.say(toReadBack...)
	wantActs(t, v.send(bot.Request{Text: "yes", Confidence: 0.7}), dialog.ActAskRepeat, dialog.ActReadBack)
	wantActs(t, v.send(bot.Request{Text: "yes", Interrupted: true}), dialog.ActReadBack)
	testenv.Equal(t, 0, len(v.tasks))
	v.send(bot.Request{Text: "yes", Confidence: 0.7})
	wantActs(t, v.send(bot.Request{Text: "yes", Confidence: 0.7}), dialog.ActDone)
}
