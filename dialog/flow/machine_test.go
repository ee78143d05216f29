package flow_test

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/flow"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

func TestAnEffectNeedsAFreshYesItsGuardsAndItsOwnKey(t *testing.T) {
	engine, reached := newEngine(), map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		m := &machine{talk: newTalk(engine), model: newModel(), funds: 500, price: 3, reached: reached}
		t.Repeat(m.moves())
	})
	t.Log(reached)
	// The rules would also hold for an engine that never did anything.
	least := 5
	if testing.Short() {
		least = 1 // rapid then makes a fifth of the runs
	}
	for _, event := range []string{"transfer", "code", "order", "lines", "courier", "retry", "side task", "done", "refused", "unknown", "crash"} {
		if reached[event] < least {
			t.Errorf("the runs reached %q only %d times", event, reached[event])
		}
	}
}

// A machine plays the user and the application, and holds each turn against the model.
type machine struct {
	talk
	model
	funds, price int
	said         dialog.Actions
	interrupted  bool
	reached      map[string]int // over all runs
}

func (m *machine) turn(t *rapid.T, answer consent, heard ...dialog.Action) {
	in := m.input(heard)
	if in.Interrupted, m.interrupted = m.interrupted, false; in.Interrupted {
		m.asked = nil
	}
	t.Logf("user: %v", in.Heard)
	out := checkPure(t, &m.stack, func() flow.Outcome { return m.engine.Step(m.stack, in) })
	for requests := 0; out.Request != nil; requests++ {
		if requests > 20 {
			t.Fatalf("the turn does not end")
		}
		response, survives := m.respond(t, *out.Request, answer)
		t.Logf("  %s %s %v: %+v", out.Request.Name, out.Request.Order.Key, termsOf(out.Request.Order), response)
		if !survives {
			break
		}
		out = checkPure(t, &out.Stack, func() flow.Outcome { return m.engine.Resume(out, response) })
	}
	t.Logf("bot: %v", out.Say)
	if !out.Say.Has(dialog.ActRefuse) { // a task that is resumed may lose a value to its own guard
		m.checkWaiting(t, in.Heard, out.Stack)
	}
	m.noteReply(out.Say, answer, m.now)
	m.stack, m.said = out.Stack, out.Say
}

// checkPure takes a step twice. Its outcome may be stored at any request, so each is searched for secrets.
func checkPure(t *rapid.T, from *flow.Stack, step func() flow.Outcome) flow.Outcome {
	before := asJSON(from)
	out := step()
	first := asJSON(out)
	if after := asJSON(from); after != before {
		t.Fatalf("purity: the input was\n%s\nand is now\n%s", before, after)
	}
	if second := asJSON(step()); second != first {
		t.Fatalf("purity: the outcome was\n%s\nand then\n%s", first, second)
	}
	public := out
	if r := out.Request; r != nil && (r.Name == "check_pin" || r.Name == "check_code") {
		public.Request = nil
	}
	text := asJSON(public)
	for _, secret := range []string{rightPIN, rightCode, wrongSecret} {
		if strings.Contains(text, secret) {
			t.Fatalf("secret: %s is in %s", secret, text)
		}
	}
	return out
}

func asJSON[T any](v T) string { return string(testenv.Must(json.Marshal(v))) }

// checkWaiting holds a turn that asks for the balance, or answers its question, against the other tasks.
func (m *machine) checkWaiting(t *rapid.T, heard dialog.Actions, after flow.Stack) {
	var named []string
	for given := range heard.Args(dialog.ActInform) {
		if given.Key.Slot == dialog.SlotPurpose {
			named = append(named, item(given.Value))
		}
	}
	tasks := m.stack.Tasks
	isInHand := len(tasks) > 0 && tasks[len(tasks)-1].Intent == "balance"
	answers := isInHand && named == nil && len(heard) == 1 && heard.Has(dialog.ActInform)
	if !answers && !slices.Equal(named, []string{"balance"}) || m.now.Sub(m.stack.Seen) > taskExpiry {
		return
	}
	for _, old := range tasks {
		if old.Intent == "balance" || old.Guessed {
			continue
		}
		isKept := func(task flow.Task) bool {
			return task.Intent == old.Intent && asJSON(task.Values) == asJSON(old.Values) && asJSON(task.Lines) == asJSON(old.Lines)
		}
		if len(old.Values)+len(old.Lines) > 0 && !slices.ContainsFunc(after.Tasks, isKept) {
			t.Fatalf("side task: %s is not among %s", asJSON(old), asJSON(after.Tasks))
		}
		m.reached["side task"]++
	}
}

// respond reports too whether the process lives to give the response.
func (m *machine) respond(t *rapid.T, r flow.Request, answer consent) (_ flow.Response, survives bool) {
	got := termsOf(r.Order)
	switch {
	case r.Kind == flow.Handle && r.Name == "balance":
		return flow.Response{Text: "There is enough."}, true
	case r.Kind == flow.Handle:
		return m.handle(t, r.Order.Key, got, answer)
	case rapid.IntRange(0, 30).Draw(t, "call") == 17:
		return flow.Response{Failed: true}, true
	}
	response := m.call(r.Name, got, len(r.Order.Lines))
	if !response.Refused {
		m.noteCall(r.Name, got, response)
	}
	return response, true
}

func (m *machine) call(name string, got terms, lines int) flow.Response {
	switch name {
	case "check_pin":
		return flow.Response{Refused: got["pin"] != rightPIN, Slot: "pin"}
	case "check_code":
		return flow.Response{Refused: got["code"] != rightCode, Slot: "code"}
	case "check_funds":
		return flow.Response{Refused: got.number("amount") > m.funds, Slot: "amount"}
	}
	return flow.Response{Value: ontology.Of(strconv.Itoa(m.price * lines))}
}

func (m *machine) handle(t *rapid.T, key string, order terms, answer consent) (_ flow.Response, survives bool) {
	if rule := m.objection(key, order, answer, m.now); rule != "" {
		t.Fatalf("%s\nfor the effect %v", rule, order)
	}
	fate := pick(t, "done", "unknown", "refused", "crash")
	r := flow.Response{Failed: fate == "unknown" || fate == "crash", Refused: fate == "refused"}
	if r.Refused {
		r.Slot = pick(t, "", "amount", "way", "product")
	}
	for event, happens := range map[string]bool{
		fate: true, order[dialog.SlotPurpose]: true, "retry": m.isRetry,
		"code": order.number("amount") > 100, "lines": order["2.product"] != "", "courier": order["address"] != "",
	} {
		if happens {
			m.reached[event]++
		}
	}
	m.noteEffect(key, order, r)
	return r, fate != "crash"
}
