package shops

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// Every account has the same secrets and payees.
const thePIN, theCode = "4821", "135790"

func thePayees() []string { return []string{"Priya", "Tom", "landlord"} }

// A bank serves bank.yaml. Each user has an account in memory.
type bank struct {
	pin, code, payee ontology.Typed[string]
	amount           ontology.Typed[ontology.Money]
	period           ontology.Typed[ontology.Period]
	now              func() time.Time

	mu       sync.Mutex
	accounts map[string]*account
}

type account struct {
	balance ontology.Money
	spent   map[ontology.Day]int64 // in cents
	wrong   map[ontology.Key]int   // tries in a row, by secret
	blocked bool
}

func serveBank(d ontology.Domain, opts *bot.Options) error {
	b, text := &bank{now: opts.Now, accounts: map[string]*account{}}, ontology.StringCodec[string]()
	payees, err := ontology.BindMulti(d, "payees", text)
	err = errors.Join(err,
		bind(&b.pin, d, "pin", text), bind(&b.code, d, "code", text), bind(&b.payee, d, "payee", text),
		bind(&b.amount, d, "amount", ontology.MoneyCodec()), bind(&b.period, d, "period", ontology.PeriodCodec()),
	)
	opts.Calls = map[string]bot.Call{
		"check_pin":   b.check(checkSecret(b.pin, thePIN)),
		"check_code":  b.check(checkSecret(b.code, theCode)),
		"check_funds": b.check(b.checkFunds),
		"payees": bot.Compute(payees, func(context.Context, bot.Task) ([]string, error) {
			return thePayees(), nil
		}),
	}
	opts.Handlers = map[string]bot.Handler{
		"transfer": b.handle(b.transfer), "spending": b.handle(b.spending), "balance": b.handle(balance),
		"block_card": b.handle(switchCard), "unblock_card": b.handle(switchCard),
	}
	return err
}

// handle gives f the user's account, as a transaction would.
func (b *bank) handle(f func(*account, bot.Task) (string, error)) bot.Handler {
	return func(_ context.Context, t bot.Task) (bot.Result, error) {
		b.mu.Lock()
		defer b.mu.Unlock()
		if b.accounts[t.User] == nil {
			b.accounts[t.User] = &account{balance: dollars(5000), spent: map[ontology.Day]int64{}, wrong: map[ontology.Key]int{}}
		}
		text, err := f(b.accounts[t.User], t)
		return bot.Result{Text: text}, err
	}
}

func (b *bank) check(f func(*account, bot.Task) error) bot.Call {
	handler := b.handle(func(a *account, t bot.Task) (string, error) { return "", f(a, t) })
	return bot.Check(func(ctx context.Context, t bot.Task) error {
		_, err := handler(ctx, t)
		return err
	})
}

// checkSecret counts the tries in the account, so that starting over gives no more of them.
func checkSecret(slot ontology.Typed[string], want string) func(*account, bot.Task) error {
	const mostTries = 3
	return func(a *account, t bot.Task) error {
		if given, _ := dialog.Get(t, slot); given == want && a.wrong[slot.Key()] < mostTries {
			a.wrong[slot.Key()] = 0
			return nil
		}
		a.wrong[slot.Key()]++
		if a.wrong[slot.Key()] >= mostTries {
			return &bot.Refusal{Reason: "There have been too many wrong tries.", HandOff: true}
		}
		return &bot.Refusal{Slot: slot, Reason: "That is not right."}
	}
}

func (b *bank) checkFunds(a *account, t bot.Task) error {
	if amount, _ := dialog.Get(t, b.amount); amount.Compare(a.balance) > 0 {
		return &bot.Refusal{Slot: b.amount, Reason: fmt.Sprintf("That is more than your balance of %s.", a.balance)}
	}
	return nil
}

func (b *bank) transfer(a *account, t bot.Task) (string, error) {
	if err := b.checkFunds(a, t); err != nil { // another conversation may have spent it since the yes
		return "", err
	}
	payee, _ := dialog.Get(t, b.payee)
	amount, _ := dialog.Get(t, b.amount)
	a.balance.Minor -= amount.Minor
	a.spent[ontology.DayOf(b.now())] += amount.Minor
	return fmt.Sprintf("I have sent %s to %s.", amount, payee), nil
}

func (b *bank) spending(a *account, t bot.Task) (string, error) {
	period, _ := dialog.Get(t, b.period)
	sum := dollars(0)
	for day, cents := range a.spent {
		if period.Contains(day) {
			sum.Minor += cents
		}
	}
	return fmt.Sprintf("From %s to %s you spent %s.", period.First, period.Last, sum), nil
}

func balance(a *account, _ bot.Task) (string, error) {
	if a.blocked {
		return fmt.Sprintf("Your balance is %s, and your card is blocked.", a.balance), nil
	}
	return fmt.Sprintf("Your balance is %s.", a.balance), nil
}

func switchCard(a *account, t bot.Task) (string, error) {
	a.blocked = t.Intent == "block_card"
	if a.blocked {
		return "Your card is blocked.", nil
	}
	return "Your card works again.", nil
}
