package canon

import (
	"fmt"
	"strings"
	"unicode"
)

// withoutGaps drops the spaces and apostrophes between groups of three digits. "1 2" is no 12.
func withoutGaps(text string) (plain string, ok bool) {
	groups := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '\'' || r == '’' })
	for i := 1; i < len(groups); i++ {
		digits := len(groups[i]) - len(strings.TrimLeft(groups[i], "0123456789"))
		if afterSign := strings.Trim(groups[i-1], "+-−") == ""; digits != 3 && !afterSign {
			return "", false
		}
	}
	return strings.Join(groups, ""), true
}

// HasDecimalComma is true of a number such as 2,5, whose comma cannot be a thousands separator.
func HasDecimalComma(text string) bool {
	last := strings.LastIndexAny(text, ".,")
	return last >= 0 && text[last] == ',' && (len(text)-last != len(",000") || strings.Contains(text, "."))
}

// Ungroup drops a number's thousands separators, and makes a decimal comma a point. It refuses
// 1,500, and 1.500 too where commas may be decimal.
func Ungroup(text string, decimalCommas bool) (string, error) {
	plain, ok := withoutGaps(narrow(text))
	if !ok {
		return text, nil // Number says what is wrong
	}
	last := strings.LastIndexAny(plain, ".,")
	if last < 0 {
		return plain, nil
	}
	mark, whole, tail := plain[last:last+1], plain[:last], plain[last+1:]
	digits := strings.TrimLeft(whole, "+-")
	switch {
	case strings.Contains(whole, mark):
		whole, tail = plain, ""
	case len(tail) == 3 && IsDigits(tail) && IsDigits(digits) && len(digits) <= 3 && strings.Trim(digits, "0") != "" && (mark == "," || decimalCommas):
		return "", fmt.Errorf("%.40q may have a decimal mark or a thousands separator; write %s or %s.%s0", text, whole+tail, whole, tail)
	}
	groups := strings.FieldsFunc(whole, func(r rune) bool { return r == '.' || r == ',' })
	for i, group := range groups {
		if i > 0 && len(group) != 3 {
			return text, nil // Number says what is wrong
		}
	}
	return strings.Join(groups, "") + "." + tail, nil
}
