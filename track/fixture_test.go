package track_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

const pizzeriaFile = `
name: pizza
slots:
  - {name: crust, values: [thin, deep pan, sourdough], wording: {zh: {names: [饼底], values: {thin: [薄底], deep pan: [厚底]}}}}
  - {name: branch, values: [%s]}
  - {name: toppings, kind: set, values: [olives, capers, basil, anchovies]}
  - {name: count, kind: integer, min: 1, max: 20, wording: {en: {names: [pizzas]}}}
  - {name: day, kind: date}
  - {name: time, kind: time}
  - {name: delivery, kind: bool}
  - {name: name, role: supplied}
  - {name: voucher, role: supplied, pattern: '[A-Z]{2}-\d{4}'}
  - {name: price, role: requestable, wording: {en: {names: [price, how much]}}}
intents:
  - {name: order, phrases: {en: [place an order]}}
  - {name: cancel, phrases: {en: [cancel my order]}}
`

// The last two are in no training dialog.
const branches = "Arden, Bexley, Corby, Dunmore, Elgin, Falkirk, Girvan, Hexham, Ilkley, Jarrow, Kendal, Ludlow, Malvern, North Ludlow"

func pizzeria(branches string) ontology.Domains {
	return testenv.Must(ontology.Read(strings.NewReader(fmt.Sprintf(pizzeriaFile, branches)), nil))
}

func key(slot string) ontology.Key { return ontology.Key{Domain: "pizza", Slot: slot} }

// act makes an action on one slot. The item * is don't-care.
func act(a dialog.Act, slot string, items ...string) dialog.Action {
	arg := dialog.Arg{Key: key(slot)}
	if slices.Equal(items, []string{"*"}) {
		arg.Value = ontology.DontCare()
	} else if len(items) > 0 {
		arg.Value = ontology.Of(items...)
	}
	return dialog.NewAction(a, arg)
}

// says returns a user's turn on Monday, 1 March 2027.
func says(text string) dialog.Turn {
	t := dialog.UserTurn(text)
	t.Time = time.Date(2027, 3, 1, 10, 0, 0, 0, time.UTC)
	return t
}

func asks(slot string) dialog.Turn { return dialog.SystemTurn("", act(dialog.ActRequest, slot)) }

func checks(slot, item string) dialog.Turn {
	return dialog.SystemTurn("", act(dialog.ActExplicitConfirm, slot, item))
}

func follow(tb testing.TB, tracker dialog.Tracker[track.State], turns ...dialog.Turn) track.State {
	tb.Helper()
	st := tracker.Start()
	for _, turn := range turns {
		var err error
		st, err = tracker.Update(tb.Context(), st, turn)
		testenv.OK(tb, err)
	}
	return st
}

// brief writes a state as "!intent slot=item+item slot=* ?requested".
func brief(st dialog.State) string {
	var parts []string
	if intent := st.Summary().Intents["pizza"]; intent != "" {
		parts = append(parts, "!"+intent)
	}
	for k, v := range st.All() {
		items := strings.Join(v.Items(), "+")
		if v.IsDontCare() {
			items = "*"
		}
		parts = append(parts, k.Slot+"="+items)
	}
	for _, k := range st.Summary().Requested {
		parts = append(parts, "?"+k.Slot)
	}
	return strings.Join(parts, " ")
}

type scenario struct {
	want  string
	turns []dialog.Turn
}

func gives(want string, turns ...dialog.Turn) scenario { return scenario{want, turns} }

func play(t *testing.T, tracker dialog.Tracker[track.State], scenarios map[string]scenario) {
	t.Helper()
	for name, s := range scenarios {
		if got := brief(follow(t, tracker, s.turns...)); got != s.want {
			t.Errorf("%s: the state is %q, want %q", name, got, s.want)
		}
	}
}

// orders makes up labelled dialogs from a few patterns.
func orders(count int) []dialog.Dialog {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	dialogs := make([]dialog.Dialog, count)
	for i := range dialogs {
		d, state := &dialogs[i], dialog.Frame{}
		d.ID = fmt.Sprint(i)
		system := func(t dialog.Turn) { d.Turns = append(d.Turns, dialog.LabelledTurn{Turn: t}) }
		user := func(text, slot string, items ...string) {
			gold := state.With(key(slot), act("", slot, items...).Args()[0].Value)
			if state = gold; slot == "price" {
				gold.Requested = []ontology.Key{key(slot)}
			}
			d.Turns = append(d.Turns, dialog.LabelledTurn{Turn: says(text), Labels: dialog.Labels{State: &gold}})
		}
		seen := strings.Split(branches, ", ")[:12]
		branch, other, crust := pick(seen[:6]...), pick(seen[6:]...), pick("thin", "deep pan", "sourdough")
		state = state.WithIntent("pizza", "order")
		user(fmt.Sprintf(pick("I am hungry, send food from %s", "Can I place an order at %s?", "Place an order with %s please"), branch), "branch", branch)
		system(asks("crust"))
		switch random.IntN(4) {
		case 0:
			user(pick("Surprise me", "I don't mind"), "crust", "*")
		case 1:
			user(pick("Make it crispy", "A crispy one"), "crust", "thin")
		default:
			user(fmt.Sprintf(pick("%s", "I'll have %s"), crust), "crust", crust)
		}
		switch random.IntN(4) {
		case 0:
			user(fmt.Sprintf(pick("Not %[1]s, I meant %[2]s", "Make that %[2]s instead of %[1]s"), branch, other), "branch", other)
		case 1:
			user(fmt.Sprintf("My sister lives in %s, by the way", other), "branch", branch)
		case 2:
			system(checks("branch", other))
			user(pick("Yes", "Go on then"), "branch", other)
		default:
			system(checks("branch", branch))
			user(pick("No", "No, that's wrong"), "branch")
		}
		first, second := pick("olives", "capers"), pick("basil", "anchovies")
		user("With "+first+" and "+second, "toppings", first, second)
		user(pick("Lose the ", "Without ")+first, "toppings", second)
		name := pick("Ada", "Ravi", "Mei", "Tom") + pick("", " Okoye", " Lund", " Das")
		user(fmt.Sprintf(pick("Put it down for %s thanks", "Put it down for %s"), name), "name", name)
		user(pick("What is the damage?", "How much is it?"), "price")
	}
	return dialogs
}
