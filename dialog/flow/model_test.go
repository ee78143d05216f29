package flow_test

import (
	"fmt"
	"maps"
	"strconv"
	"time"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/flow"
)

// terms are a task's intent, values and lines as plain text. A line's slots have its number before them.
type terms map[string]string

func (t terms) String() string { return fmt.Sprint(map[string]string(t)) }

func (t terms) without(name string) terms {
	rest := maps.Clone(t)
	delete(rest, name)
	return rest
}

func (t terms) number(name string) int {
	n, _ := strconv.Atoi(t[name]) // 0 if there is none
	return n
}

// termsOf returns what the application is given.
func termsOf(o flow.Order) terms {
	t := terms{dialog.SlotPurpose: o.Intent}
	for name, v := range o.Values {
		t[name] = item(v)
	}
	for i, values := range o.Lines {
		for name, v := range values {
			t[fmt.Sprint(i+1, ".", name)] = item(v)
		}
	}
	return t
}

// termsIn returns what the user is told.
func termsIn(a dialog.Action) terms {
	t, number := terms{}, ""
	for _, told := range a.Args() {
		switch {
		case told.Key.Slot == dialog.SlotLine:
			number = item(told.Value)
		case told.Role == dialog.RoleLine:
			t[number+"."+told.Key.Slot] = item(told.Value)
		default:
			t[told.Key.Slot] = item(told.Value)
		}
	}
	return t
}

// A consent is what a turn amounts to. The test knows it from how it made the turn.
type consent int

const (
	noConsent consent = iota
	plainYes
	faintYes // heard with a low score
)

// A model holds the rules of consent. It sees only what is said and what the application is asked,
// never the stack, and calls nothing of the engine.
type model struct {
	asked     terms // what the bot's last turn asked a yes for, if anything
	isRetry   bool  // that was an order whose outcome is unknown
	askedAt   time.Time
	faint     int // yeses to it so far
	lastOrder terms

	signedIn bool
	coded    string          // the transfer for which the code was last accepted
	passed   map[string]bool // in this turn: a call's name with the terms that it passed

	keys    map[string]string // the terms that each has come with
	done    map[string]bool   // keys
	unknown map[string]string // by terms: the key of an order whose outcome is unknown
}

func newModel() model {
	return model{passed: map[string]bool{}, keys: map[string]string{}, done: map[string]bool{}, unknown: map[string]string{}}
}

// objection returns the rule that an effect would break, or "".
func (m *model) objection(key string, order terms, answer consent, now time.Time) string {
	seen, isSeen := m.keys[key]
	open, isOpen := m.unknown[order.String()]
	switch {
	case answer == noConsent, answer == faintYes && m.faint == 0:
		return "consent: the turn is no plain yes"
	case m.asked == nil:
		return "consent: the last turn asked for none"
	case !maps.Equal(m.asked, order):
		return "consent: it was given to " + m.asked.String()
	case now.Sub(m.askedAt) > 15*time.Minute:
		return "consent: the question is stale"
	case key == "", isSeen && seen != order.String():
		return "key: it is empty, or came before with " + seen
	case m.done[key]:
		return "key: it has succeeded before"
	case isOpen && open != key:
		return "key: the same order may have been done under another"
	case m.isRetry && !isOpen:
		return "key: there is nothing to try again"
	case m.isRetry && order[dialog.SlotPurpose] == "transfer" && !m.signedIn:
		return "guard: the user has not signed in again"
	case m.isRetry:
		return "" // its other guards passed at the first yes, and the effect itself may have changed what they read
	}
	return m.missingGuard(order)
}

func (m *model) missingGuard(order terms) string {
	if order[dialog.SlotPurpose] == "order" {
		_, hasAddress := order["address"]
		switch {
		case !m.passed["price"+order.without("address").String()]:
			return "guard: the price was not computed at the yes"
		case hasAddress != (order["way"] == "courier"):
			return "guard: an address goes with a courier, and only with one"
		}
		return ""
	}
	switch {
	case !m.signedIn:
		return "guard: the user has not signed in"
	case !m.passed["check_funds"+order.String()]:
		return "guard: the funds were not checked at the yes"
	case order.number("amount") > 100 && m.coded != order.String():
		return "guard: no code was accepted for this transfer"
	}
	return ""
}

// noteCall takes a call that has passed.
func (m *model) noteCall(name string, got terms, r flow.Response) {
	switch name {
	case "check_pin":
		m.signedIn = true
	case "check_code":
		m.coded = got.without("code").String()
	case "price":
		got = got.without("address") // a call may see one that the order will leave out
		got["total"] = item(r.Value)
	}
	m.passed[name+got.String()] = true
}

func (m *model) noteEffect(key string, order terms, r flow.Response) {
	m.keys[key], m.lastOrder, m.asked = order.String(), order, nil
	if r.Failed {
		m.unknown[order.String()] = key
		return
	}
	delete(m.unknown, order.String())
	m.done[key] = !r.Refused
}

// noteReply ends a turn.
func (m *model) noteReply(said dialog.Actions, answer consent, now time.Time) {
	before := m.asked
	m.asked, m.isRetry, m.askedAt = nil, said.Has(dialog.ActFailed), now
	switch {
	case m.isRetry && said.Has(dialog.ActUnsettled):
		for _, a := range said {
			if a.Act() == dialog.ActUnsettled {
				m.asked = termsIn(a)
			}
		}
	case m.isRetry:
		m.asked = m.lastOrder
	case said.Has(dialog.ActReadBack):
		m.asked = termsIn(said.Find(dialog.ActReadBack))
	}
	if !maps.Equal(before, m.asked) {
		m.faint = 0
	} else if answer == faintYes {
		m.faint++
	}
	if said.Has(dialog.ActRestart) {
		m.signedIn, m.coded = false, ""
	}
	m.lastOrder = nil
	clear(m.passed)
}
