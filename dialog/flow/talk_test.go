package flow_test

import (
	"strings"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/flow"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

// A transfer and the balance share a slot, so that one could spoil the other's value.
const deskFile = `name: desk
slots:
  - {name: pin, role: supplied, pattern: '[A-Z]{4}', secret: true}
  - {name: code, role: supplied, pattern: '[A-Z]{4}', secret: true}
  - {name: account, role: supplied, values: [checking, savings]}
  - {name: amount, role: supplied, kind: integer, min: 1, max: 900}
  - {name: product, role: supplied, values: [tea, cake]}
  - {name: quantity, role: supplied, kind: integer, min: 1, max: 20}
  - {name: way, role: supplied, values: [pickup, courier]}
  - {name: address, role: supplied}
  - {name: total, role: requestable, kind: integer, min: 0, max: 100000}
intents:
  - name: sign_in
    steps: [{collect: pin}, {call: check_pin}]
  - name: transfer
    steps:
      - needs: sign_in
      - collect: [account, amount]
      - call: check_funds
      - {if: {slot: amount, above: 100}, then: [{collect: code}, {call: check_code}]}
      - confirm
      - do: transfer
  - name: order
    defaults: {quantity: 1}
    steps:
      - {each: items, collect: [product, quantity]}
      - collect: way
      - {if: {slot: way, is: courier}, then: [{collect: address}]}
      - {call: price, into: total}
      - confirm
      - do: order
  - name: balance
    steps: [{collect: account}]
`

// No digest or key can have these by chance, since those are hexadecimal.
const rightPIN, rightCode, wrongSecret = "QQPN", "QQCD", "QQWR"

// A talk is one conversation with the engine of the desk.
type talk struct {
	engine *flow.Engine
	stack  flow.Stack
	now    time.Time
}

func newEngine() *flow.Engine {
	desk := testenv.Must(ontology.Read(strings.NewReader(deskFile), nil))[0]
	return testenv.Must(flow.NewEngine(desk, &flow.Options{Handlers: []string{"transfer", "order", "balance"}}))
}

func newTalk(e *flow.Engine) talk {
	return talk{engine: e, stack: flow.Stack{ID: "talk"}, now: time.Date(2030, 5, 6, 9, 0, 0, 0, time.UTC)}
}

// input does a tracker's work: each value that is given replaces the slot's, and a secret stays out.
func (c *talk) input(heard dialog.Actions) flow.Input {
	scene, _ := c.engine.Scene(c.stack, c.now)
	var state dialog.Frame
	for key, v := range scene.State.All() {
		state = state.With(key, v)
	}
	for given := range heard.Args(dialog.ActInform) {
		if !given.IsBuiltIn() && given.Key.Slot != "pin" && given.Key.Slot != "code" {
			state = state.With(given.Key, given.Value)
		}
	}
	return flow.Input{Now: c.now, Heard: heard, State: state}
}

func arg(slot, value string) dialog.Arg {
	return dialog.Arg{Key: ontology.Key{Domain: "desk", Slot: slot}, Value: ontology.Of(value)}
}

func bare(act dialog.Act) dialog.Action { return dialog.NewAction(act) }

func yes() dialog.Action { return bare(dialog.ActConfirm) }

func no() dialog.Action { return bare(dialog.ActDisconfirm) }

func inform(slot, value string) dialog.Action {
	return dialog.NewAction(dialog.ActInform, arg(slot, value))
}

func want(intent string) dialog.Action { return inform(dialog.SlotPurpose, intent) }

func line(act dialog.Act, product, quantity string) dialog.Action {
	return dialog.NewAction(act, arg("product", product), arg("quantity", quantity))
}

func item(v ontology.Value) string { return strings.Join(v.Items(), ",") }
