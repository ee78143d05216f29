// Package canon gives numbers, dates, times and truth values the one spelling in which
// they are stored, from the spellings that people type into files.
package canon

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/dialogkit/dialogkit/internal/text/words"
)

// Number returns a decimal without exponent, plus sign or needless zeros. It never
// goes through a float, so a 19-digit identifier keeps every digit.
func Number(text string) (string, error) {
	digits := strings.Replace(narrow(strings.TrimSpace(text)), "−", "-", 1)
	digits, negative := strings.CutPrefix(digits, "-")
	if !negative {
		digits = strings.TrimPrefix(digits, "+")
	}
	digits, exponent, scientific := strings.Cut(digits, "e")
	whole, fraction, _ := strings.Cut(digits, ".")
	shift, err := strconv.Atoi(exponent)
	if whole == "" && fraction == "" || !IsDigits(whole) || !IsDigits(fraction) || scientific && (err != nil || shift < -400 || shift > 400) {
		return "", fmt.Errorf("expected a number such as 1250 or 0.5, found %.40q", text)
	}
	if scientific {
		padding := strings.Repeat("0", max(shift, -shift))
		all, point := padding+whole+fraction+padding, len(padding)+len(whole)+shift
		whole, fraction = all[:point], all[point:]
	}
	number := cmp.Or(strings.TrimLeft(whole, "0"), "0")
	if fraction = strings.TrimRight(fraction, "0"); fraction != "" {
		number += "." + fraction
	}
	if negative && number != "0" {
		number = "-" + number
	}
	return number, nil
}

// narrow undoes full width and upper case. Unlike words.Fold, it does not make 102 of 10².
func narrow(text string) string { return strings.ToLower(width.Fold.String(text)) }

// Integer is Number for whole numbers.
func Integer(text string) (string, error) {
	number, err := Number(text)
	if err != nil || strings.Contains(number, ".") {
		return "", fmt.Errorf("expected a whole number, found %.40q", text)
	}
	return number, nil
}

// IsDigits reports whether text has nothing but ASCII digits.
func IsDigits(text string) bool {
	for i := range len(text) {
		if text[i] < '0' || text[i] > '9' {
			return false
		}
	}
	return true
}

// CompareNumbers orders two results of Number exactly.
func CompareNumbers(a, b string) int {
	a, negativeA := strings.CutPrefix(a, "-")
	b, negativeB := strings.CutPrefix(b, "-")
	switch {
	case negativeA && negativeB:
		a, b = b, a
	case negativeA:
		return -1
	case negativeB:
		return 1
	}
	wholeA, _, _ := strings.Cut(a, ".")
	wholeB, _, _ := strings.Cut(b, ".")
	return cmp.Or(cmp.Compare(len(wholeA), len(wholeB)), strings.Compare(a, b))
}

// Bool returns "true" or "false".
func Bool(text string) (string, error) {
	switch words.Fold(strings.TrimSpace(text)) {
	case "true", "yes", "y", "on", "1", "是", "有":
		return "true", nil
	case "false", "no", "n", "off", "0", "否", "无":
		return "false", nil
	}
	return "", fmt.Errorf("expected true or false, found %.40q", text)
}

func atoi(digits string) int {
	n, _ := strconv.Atoi(digits) // the patterns pass only short runs of digits, or nothing
	return n
}
