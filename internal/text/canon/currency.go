package canon

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/currency"
)

// currencyNames give the usual names of currencies a code, or a sign that several share.
var currencyNames = map[string]string{
	"euro": "EUR", "euros": "EUR", "dollar": "$", "dollars": "$", "pound": "£", "pounds": "£",
	"yuan": "CNY", "rmb": "CNY", "元": "CNY", "块": "CNY", "円": "JPY", "fr": "CHF", "sfr": "CHF",
	"kr": "kr", "zł": "PLN", "kč": "CZK", "rs": "INR", "rp": "IDR", "руб": "RUB",
	"us$": "USD", "a$": "AUD", "au$": "AUD", "c$": "CAD", "ca$": "CAD", "hk$": "HKD", "nz$": "NZD",
	"r$": "BRL", "s$": "SGD", "nt$": "TWD", "mx$": "MXN",
}

// IsCurrency is true of the sign, code or usual name of a currency.
func IsCurrency(text string) bool {
	text = strings.TrimSuffix(narrow(text), ".")
	_, err := currency.ParseISO(text)
	return err == nil || isCurrencySign(text) || currencyNames[text] != ""
}

func isCurrencySign(text string) bool {
	runes := []rune(text)
	return len(runes) == 1 && unicode.Is(unicode.Sc, runes[0])
}

// mayName reports whether a sign, code or name can stand for the currency with a code.
func mayName(text, code string) bool {
	if meant := currencyNames[strings.TrimSuffix(text, ".")]; meant != "" {
		text = meant
	}
	unit, _ := currency.ParseISO(code) // an unknown one has no sign
	return strings.EqualFold(text, code) || strings.EqualFold(text, fmt.Sprint(currency.NarrowSymbol(unit)))
}
