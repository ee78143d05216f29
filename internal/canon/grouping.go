package canon

import (
	"fmt"
	"strings"
)

// Ungroup drops a number's thousands separators, and makes a decimal comma a point. It refuses
// 1,500, and 1.500 too where commas may be decimal.
func Ungroup(text string, decimalCommas bool) (string, error) {
	plain := strings.NewReplacer(" ", "", "\u00A0", "", "\u202F", "", "'", "", "’", "").Replace(text)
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
