package values

import (
	"strings"

	"github.com/dialogkit/dialogkit/internal/text/words"
)

// money reads a number with its currency, on either side.
func money(m *match) (meaning, bool) {
	currency := m.part(aCurrency)
	if currency == nil {
		return meaning{}, false
	}
	out := meaning{number: number{value: whole(1)}, text: currency.text}
	if n := m.part(aNumber, aMoney); n != nil {
		out.number = number{value: n.value, long: n.long, scale: n.scale}
		if n.category == aMoney { // "$50 USD"
			out.text = commonCodes(n.text, currency.text)
		}
	} else if m.pieces[currency.start].class == words.Mark { // "a $40 transfer"
		return meaning{}, false
	}
	return out, out.text != ""
}

// commonCodes returns the currencies that two signs can both mean.
func commonCodes(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	var common []string
	for code := range strings.FieldsSeq(a) {
		if strings.Contains(b, code) {
			common = append(common, code)
		}
	}
	return strings.Join(common, " ")
}

// coins reads "75 cents", whose key says how many of the coin make one.
func coins(m *match) (meaning, bool) {
	n := m.numberPart()
	if n == nil {
		return meaning{}, false
	}
	return meaning{number: number{value: n.value.over(whole(m.n))}, text: anyCurrency}, true
}

// anyCurrency stands for the codes of a coin such as the cent, which most currencies have.
const anyCurrency = "*"

// moneySum reads "40 dollars and 75 cents", and "a dollar and a half".
func moneySum(m *match) (meaning, bool) {
	high, low, ok := m.pair(aMoney, aCoins, aFraction)
	if !ok || !low.value.less(whole(1)) || !low.value.less(high.value) && high.value.num != 0 {
		return meaning{}, false
	}
	return meaning{number: number{value: high.value.plus(low.value)}, text: high.text}, true
}

// shortMoney reads coins that go unnamed: "15 dollars 50". In a script without spaces one digit counts
// tenths: 八十八块五 is 88.5. The number may also start something else, unless it ends the clause.
func shortMoney(m *match) (meaning, bool) {
	high, low := m.part(aMoney, aCoins), m.part(anInteger)
	if high == nil || low == nil || low.n > 99 || m.isCounting() || m.pieces[high.end-1].class == words.Number {
		return meaning{}, false
	}
	if m.longest(low.start, anInteger).end > low.end {
		return meaning{}, false
	}
	touches, unspaced := high.end == low.start, m.pieces[high.end-1].class == words.Character
	coin := newRatio(1, 100)
	if unspaced && touches && low.n < 10 && high.category == aMoney && high.value.isWhole() {
		coin = newRatio(1, 10)
	}
	out := meaning{number: number{value: high.value.plus(low.value.times(coin))}, text: high.text}
	out.doubtful = !unspaced && (low.n < 10 || !touches && !m.endsClause(m.end))
	return out, high.value.isWhole() || unspaced
}

func (c *chart) endsClause(at int) bool {
	return at == len(c.pieces) || c.pieces[at].class == words.Mark
}

// currencyOf returns the Currency of an amount that can be in any of some currencies.
func currencyOf(codes string) string {
	if codes == anyCurrency || strings.Contains(codes, " ") {
		return SharedCurrency
	}
	return codes
}

// moneyAndCents is for a word that names hundredths only after an amount: 分 is also a minute.
func moneyAndCents(m *match) (meaning, bool) {
	high, cents := m.part(aMoney), m.part(anInteger)
	if high == nil || cents == nil {
		return meaning{}, false
	}
	return meaning{number: number{value: high.value.plus(cents.value.over(whole(100)))}, text: high.text}, cents.n < 100
}
