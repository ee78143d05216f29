package flow_test

import (
	"encoding/json"
	"time"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/flow"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

const taskExpiry = 12 * time.Hour

func pick[T any](t *rapid.T, options ...T) T {
	return options[rapid.IntRange(0, len(options)-1).Draw(t, "pick")]
}

// moves are what can happen next. Few values are in play, so that the same order comes up again.
func (m *machine) moves() map[string]func(*rapid.T) {
	return map[string]func(*rapid.T){
		"a yes": m.agree,
		"an aside, then yes": func(t *rapid.T) {
			m.reachQuestion(t)
			pick(t, m.wait, m.changeWorld, m.qualifyYes, m.change, m.askBalance, m.repair, m.interrupt)(t)
			m.agree(t)
		},
		"again":        m.transferAgain,
		"answer all":   m.reachQuestion,
		"another sum":  m.changeCodedTransfer,
		"balance":      m.askBalance,
		"change":       m.change,
		"no":           func(t *rapid.T) { m.turn(t, noConsent, no()) },
		"other intent": m.startTask,
		"qualified":    m.qualifyYes,
		"repair":       m.repair,
		"store":        m.store,
		"wait":         m.wait,
		"world":        m.changeWorld,
	}
}

func (m *machine) agree(t *rapid.T) {
	m.turn(t, plainYes, pick(t, dialog.Actions{yes()}, dialog.Actions{yes(), bare(dialog.ActThank)})...)
}

// reachQuestion answers as a willing user would, until the bot wants a yes.
func (m *machine) reachQuestion(t *rapid.T) {
	for range 8 {
		request := m.said.Find(dialog.ActRequest)
		switch {
		case m.asked != nil:
			return
		case m.said.Has(dialog.ActHandOff):
			m.turn(t, noConsent, bare(dialog.ActNewSearch))
		case request == nil || request.Args()[0].IsBuiltIn():
			m.startTask(t)
		default:
			m.turn(t, noConsent, drawValue(t, request.Args()[0].Key.Slot))
		}
	}
}

// transferAgain asks for a few transfers in a row, and tries none of unknown outcome again.
func (m *machine) transferAgain(t *rapid.T) {
	for range 3 {
		if pick(t, false, true) {
			m.turn(t, noConsent, bare(dialog.ActNewSearch))
		}
		m.turn(t, noConsent, want("transfer"), inform("account", "checking"), inform("amount", pick(t, "50", "60")))
		m.reachQuestion(t)
		for tries := 0; m.isRetry && tries < 3; tries++ {
			m.turn(t, noConsent, no())
			m.reachQuestion(t)
		}
		m.agree(t)
	}
}

// changeCodedTransfer changes a transfer after its code has been given.
func (m *machine) changeCodedTransfer(t *rapid.T) {
	m.turn(t, noConsent, want("transfer"), inform("amount", "200"))
	m.reachQuestion(t)
	m.turn(t, noConsent, drawValue(t, pick(t, "amount", "account")))
	m.reachQuestion(t)
	m.agree(t)
}

func drawValue(t *rapid.T, slot string) dialog.Action {
	return inform(slot, pick(t, map[string][]string{
		"pin": {rightPIN, rightPIN, wrongSecret}, "code": {rightCode, rightCode, wrongSecret},
		"account": {"checking", "savings"}, "amount": {"200", "50", "400"},
		"product": {"tea", "cake"}, "quantity": {"1", "2"},
		"way": {"courier", "pickup"}, "address": {"1 Elm Row", "2 Oak Row"},
	}[slot]...))
}

func drawLine(t *rapid.T) dialog.Action {
	act := pick(t, dialog.ActAddLine, dialog.ActLine, dialog.ActChangeLine, dialog.ActDropLine)
	return line(act, pick(t, "tea", "cake"), pick(t, "1", "2"))
}

func (m *machine) startTask(t *rapid.T) {
	m.turn(t, noConsent, pick(t,
		dialog.Actions{want("transfer")},
		dialog.Actions{want("order"), line(dialog.ActLine, "tea", "2"), line(dialog.ActLine, "cake", "1")},
		dialog.Actions{want("transfer"), inform("account", "checking"), inform("amount", "200")},
		dialog.Actions{want("order")},
		dialog.Actions{no(), want("order")},
		dialog.Actions{want("order"), want("transfer")},
	)...)
}

func (m *machine) askBalance(t *rapid.T) {
	m.turn(t, noConsent, pick(t, dialog.Actions{want("balance"), drawValue(t, "account")}, dialog.Actions{want("balance")})...)
}

func (m *machine) change(t *rapid.T) {
	if slot := pick(t, "amount", "", "account", "way", "address", "quantity", "code", "pin"); slot != "" {
		m.turn(t, noConsent, drawValue(t, slot))
		return
	}
	m.turn(t, noConsent, drawLine(t))
}

// qualifyYes says a yes that is not plain.
func (m *machine) qualifyYes(t *rapid.T) {
	otherAmount, otherWay := "200", "courier"
	if m.asked["amount"] == otherAmount {
		otherAmount = "50"
	}
	if m.asked["way"] == otherWay {
		otherWay = "pickup"
	}
	more := pick(t, bare(dialog.ActHedge), nil, inform("amount", otherAmount), inform("way", otherWay), drawLine(t),
		bare(dialog.ActUnread), no(), bare(dialog.ActDrop), bare(dialog.ActAskHelp), inform("code", rightCode), want("balance"))
	if more == nil {
		m.turn(t, faintYes, dialog.WithScore(yes(), 0.7))
		return
	}
	m.turn(t, noConsent, yes(), more)
}

func (m *machine) repair(t *rapid.T) {
	m.turn(t, noConsent, bare(pick(t, dialog.ActDrop, dialog.ActAskRepeat, dialog.ActNewSearch, dialog.ActHedge,
		dialog.ActUnread, dialog.ActGoodbye, dialog.ActThank, dialog.ActOutOfScope, dialog.ActAskPerson)))
}

func (m *machine) interrupt(*rapid.T) { m.interrupted = true }

func (m *machine) wait(t *rapid.T) {
	m.now = m.now.Add(pick(t, 15*time.Minute+time.Second, time.Minute, 15*time.Minute, 13*time.Hour, 25*time.Hour))
	if m.now.Sub(m.stack.Seen) > taskExpiry {
		m.signedIn, m.coded = false, ""
	}
}

func (m *machine) changeWorld(t *rapid.T) { m.funds, m.price = pick(t, 500, 100, 300), pick(t, 4, 3) }

func (m *machine) store(t *rapid.T) {
	stored := asJSON(m.stack)
	m.stack = flow.Stack{}
	testenv.OK(t, json.Unmarshal([]byte(stored), &m.stack))
	testenv.Equal(t, stored, asJSON(m.stack))
}
