package quantity

import (
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/internal/text/canon"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

// amount reads a number of any size or sign.
func (s scanner) amount(at int) (point, bool) {
	from, negative := s.phrase(at, "-", "−", "minus", "negative", "零下", "负")
	text, end := ungroup(s.word(from)), from+1
	if text == "" {
		if n, after, ok := s.whole(from); ok {
			text, end = strconv.Itoa(n), after
		} else if after, ok := s.phrase(from, "a couple", "a pair"); ok {
			text, end = "2", after
		} else {
			return point{}, false
		}
	}
	if zeros := scaleOf(s.word(end)); zeros > 1 && end == from+1 {
		text, end = text+"e"+strconv.Itoa(zeros), end+1
	}
	if negative {
		text = "-" + text
	}
	number, err := canon.Number(text)
	// "That one" and 一下 count nothing.
	vague := end == at+1 && (s.word(at) == "one" || s.word(at) == "一")
	return point{end, []string{number}, vague}, err == nil
}

// ungroup returns a token of digits without its thousands separators, or "" for any other.
func ungroup(token string) string {
	if token == "" || !canon.IsDigits(token[:1]) {
		return ""
	}
	whole, fraction, _ := strings.Cut(token, ".")
	for i, group := range strings.Split(whole, ",") {
		if !canon.IsDigits(group) || i > 0 && len(group) != 3 {
			return ""
		}
	}
	if !canon.IsDigits(fraction) {
		return ""
	}
	return strings.ReplaceAll(token, ",", "")
}

// whole reads a natural number in digits or words.
func (s scanner) whole(at int) (n, end int, ok bool) {
	word := s.word(at)
	switch {
	case word == "":
		return 0, at, false
	case len(word) <= 9 && canon.IsDigits(word):
		n, _ = strconv.Atoi(word) // checked above
		return n, at + 1, true
	case s.tokens[at].Class == words.Character:
		return s.chinese(at)
	}
	return s.english(at)
}

func (s scanner) english(at int) (n, end int, ok bool) {
	group, last := 0, 1<<30 // last is the size that the next word must stay under
	for end = at; ; end++ {
		word := s.word(end)
		small, isSmall := smallNumber(word)
		zeros := scaleOf(word)
		switch {
		case isSmall && small < last:
			if group, last = group+small, 0; small >= 20 {
				last = 10
			}
		case word == "a" && end == at && scaleOf(s.word(end+1)) > 1:
			group = 1
		case zeros == 2 && group > 0 && group < 100:
			group, last = group*100, 100
		case zeros > 2 && group > 0:
			n, group, last = n+group*power(zeros), 0, 1000
		case word == "and" && end > at && last >= 100 && isSmallNumber(s.word(end+1)):
		default:
			return n + group, end, end > at
		}
	}
}

func isSmallNumber(word string) bool {
	_, ok := smallNumber(word)
	return ok
}

func smallNumber(word string) (int, bool) {
	if n := position(word, "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
		"eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"); n >= 0 {
		return n, true
	}
	n := position(word, "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
	return 20 + 10*n, n >= 0
}

func position(word string, among ...string) int {
	for i, candidate := range among {
		if candidate == word {
			return i
		}
	}
	return -1
}

// scaleOf returns the zeros that a word such as "hundred" adds.
func scaleOf(word string) int {
	switch word {
	case "十":
		return 1
	case "hundred", "百":
		return 2
	case "thousand", "千":
		return 3
	case "万":
		return 4
	case "million":
		return 6
	}
	return 0
}

func power(zeros int) int {
	n := 1
	for range zeros {
		n *= 10
	}
	return n
}

func chineseDigit(word string) int {
	switch word {
	case "两", "俩":
		return 2
	case "〇":
		return 0
	}
	return position(word, "零", "一", "二", "三", "四", "五", "六", "七", "八", "九")
}

func (s scanner) chinese(at int) (n, end int, ok bool) {
	if _, weekday := s.follows(at, "周", "星期", "礼拜"); weekday {
		return 0, at, false
	}
	section, digit, unit := 0, -1, 1 // a digit straight after a scale is one place below it: 一百五
	for end = at; end < at+16; end++ {
		d, zeros := chineseDigit(s.word(end)), scaleOf(s.word(end))
		switch {
		case d == 0 && digit < 0:
			unit = 1
		case d > 0 && digit < 0:
			digit = d
		case zeros == 4 && (section > 0 || digit > 0) && n == 0:
			n, section, digit, unit = (section+max(digit, 0))*10000, 0, -1, 1000
		case zeros == 1, zeros > 1 && zeros < 4 && digit > 0:
			section, digit, unit = section+max(digit, 1)*power(zeros), -1, power(zeros-1)
		default:
			return n + section + max(digit, 0)*unit, end, end > at
		}
	}
	return 0, at, false
}

// ordinal reads a day of the month such as "3rd" or "twenty first".
func (s scanner) ordinal(at int) (n, end int, ok bool) {
	word := s.word(at)
	if cut := len(word) - 2; cut > 0 && cut <= 2 && canon.IsDigits(word[:cut]) && position(word[cut:], "st", "nd", "rd", "th") >= 0 {
		n, _ = strconv.Atoi(word[:cut]) // checked above
		return n, at + 1, true
	}
	if tens := position(word, "twenty", "thirty"); tens >= 0 {
		n, at = 20+10*tens, at+1
	}
	if word == "thirtieth" {
		return 30, at + 1, true
	}
	units := position(s.word(at), "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh",
		"twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth", "eighteenth", "nineteenth", "twentieth")
	return n + units + 1, at + 1, units >= 0
}
