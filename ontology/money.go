package ontology

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/currency"

	"github.com/dialogkit/dialogkit/internal/text/canon"
)

// Money is an exact amount in a currency.
type Money struct {
	Minor    int64  // in the currency's smallest unit: 1250 for 12.50 dollars, and 1250 for 1,250 yen
	Currency string // the ISO 4217 code, such as USD
}

// ParseMoney reads an amount and a currency's code, such as "12.5 USD". It refuses an amount that
// is finer than the currency's smallest unit.
func ParseMoney(text string) (Money, error) {
	amount, code, _ := strings.Cut(strings.TrimSpace(text), " ")
	code = strings.ToUpper(code)
	number, numberErr := canon.Number(amount)
	decimals, codeErr := decimalsOf(code)
	if numberErr != nil || codeErr != nil {
		return Money{}, fmt.Errorf("expected an amount and its currency, such as 12.50 USD; found %.40q", text)
	}
	whole, fraction, _ := strings.Cut(number, ".")
	if len(fraction) > decimals {
		return Money{}, fmt.Errorf("%.40s has more than the %d decimals of %s", number, decimals, code)
	}
	minor, err := strconv.ParseInt(whole+fraction+strings.Repeat("0", decimals-len(fraction)), 10, 64)
	if err != nil {
		return Money{}, fmt.Errorf("the amount %.40s is too large", number)
	}
	return Money{minor, code}, nil
}

func decimalsOf(code string) (int, error) {
	unit, err := currency.ParseISO(code)
	if err != nil || code != strings.ToUpper(code) {
		return 0, fmt.Errorf("expected a currency's code in capitals, such as USD; found %.40q", code)
	}
	decimals, _ := currency.Standard.Rounding(unit)
	return decimals, nil
}

// String returns the stored form, such as "12.50 USD".
func (m Money) String() string {
	decimals, _ := decimalsOf(m.Currency) // a slot's Check refuses an unknown code
	digits, negative := strings.CutPrefix(strconv.FormatInt(m.Minor, 10), "-")
	if decimals > 0 {
		digits = strings.Repeat("0", max(decimals+1-len(digits), 0)) + digits
		digits = digits[:len(digits)-decimals] + "." + digits[len(digits)-decimals:]
	}
	if negative {
		digits = "-" + digits
	}
	return digits + " " + m.Currency
}

// Compare orders amounts of one currency.
func (m Money) Compare(other Money) int { return cmp.Compare(m.Minor, other.Minor) }

// MoneyCodec reads and writes amounts of money.
func MoneyCodec() Codec[Money] {
	return Codec[Money]{Format: Money.String, Parse: ParseMoney, fits: func(k Kind) bool { return k == KindMoney }}
}

// Amount adds a slot for money in a currency, such as "USD". The amount is above zero.
func Amount(b *Builder, name, currency string) Typed[Money] {
	return typed(b.declare(name, SlotInfo{Kind: KindMoney, Currency: currency}, nil), MoneyCodec())
}

// spellMoney lets a bare number pass, since a file need not repeat the slot's currency.
func spellMoney(item string) (string, error) {
	if number, err := canon.Number(item); err == nil {
		return number, nil
	}
	m, err := ParseMoney(item)
	return m.String(), err
}

// withCurrency completes a bare number of a money slot, and leaves any other item as it is.
func (info SlotInfo) withCurrency(item string) string {
	if m, err := ParseMoney(item + " " + info.Currency); err == nil && info.Kind == KindMoney {
		return m.String()
	}
	return item
}

// checkMoney wants an amount above zero, unless the slot has a minimum of its own.
func checkMoney(info SlotInfo, item string) error {
	m, err := ParseMoney(item)
	switch {
	case err != nil:
		return err
	case m.Currency != info.Currency:
		return fmt.Errorf("%s is not in %s", item, info.Currency)
	case m.Minor <= 0 && info.Min == "" && info.Role.Informable():
		return fmt.Errorf("%s is not above zero", item)
	}
	return nil
}

func amountOf(item string) string {
	amount, _, _ := strings.Cut(item, " ")
	number, _ := canon.Number(amount) // a stored item has one
	return number
}
