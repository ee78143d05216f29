// Package canon gives numbers, dates, times and truth values the one spelling in which
// they are stored, from the spellings that people type into files.
package canon

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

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

var (
	clockPattern = regexp.MustCompile(`^(\d{1,2})(?:[:.h](\d\d)(?::00)?)?\s*(?:([ap])\.?m\.?)?$`)
	yearFirst    = regexp.MustCompile(`^(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})日?(?:[ t]00:00(?::00)?z?)?$`)
	yearLast     = regexp.MustCompile(`^(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})$`)
)

// Clock returns a time of day as HH:MM.
func Clock(text string) (string, error) {
	m := clockPattern.FindStringSubmatch(words.Fold(strings.TrimSpace(text)))
	if m != nil && m[2]+m[3] != "" {
		hour, minute := atoi(m[1]), atoi(m[2])
		if m[3] != "" && hour >= 1 && hour <= 12 {
			if hour %= 12; m[3] == "p" {
				hour += 12
			}
		} else if m[3] != "" {
			hour = 24
		}
		if hour < 24 && minute < 60 {
			return FormatClock(hour, minute), nil
		}
	}
	return "", fmt.Errorf("expected a time of day such as 15:30, found %.40q", text)
}

// FormatClock writes HH:MM.
func FormatClock(hour, minute int) string { return fmt.Sprintf("%02d:%02d", hour, minute) }

// Date returns a date as YYYY-MM-DD. It refuses 01/02/2024, which has two readings.
func Date(text string) (string, error) {
	folded := words.Fold(strings.TrimSpace(text))
	var year, month, day int
	if m := yearFirst.FindStringSubmatch(folded); m != nil {
		year, month, day = atoi(m[1]), atoi(m[2]), atoi(m[3])
	} else if m := yearLast.FindStringSubmatch(folded); m != nil {
		first, second := atoi(m[1]), atoi(m[2])
		if first != second && first <= 12 && second <= 12 {
			return "", fmt.Errorf("the date %q may have the day or the month first; write it as YYYY-MM-DD", text)
		}
		year, month, day = atoi(m[3]), min(first, second), max(first, second)
	} else {
		for _, layout := range []string{"2 January 2006", "2 Jan 2006", "January 2, 2006", "Jan 2, 2006", "2-Jan-2006"} {
			if t, err := time.Parse(layout, folded); err == nil {
				year, month, day = t.Year(), int(t.Month()), t.Day()
			}
		}
	}
	if date, ok := FormatDate(year, month, day); ok {
		return date, nil
	}
	return "", fmt.Errorf("expected a date such as 2026-03-14, found %.40q", text)
}

// FormatDate writes YYYY-MM-DD, and reports whether the calendar has that day.
func FormatDate(year, month, day int) (string, bool) {
	t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	return fmt.Sprintf("%04d-%02d-%02d", year, month, day), year >= 1 && year <= 9999 && int(t.Month()) == month && t.Day() == day
}

func atoi(digits string) int {
	n, _ := strconv.Atoi(digits) // the patterns pass only short runs of digits, or nothing
	return n
}
