package quantity

import (
	"strconv"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/internal/text/canon"
	"github.com/dialogkit/dialogkit/internal/text/fuzzy"
)

func (s scanner) date(at int) (point, bool) {
	for _, read := range []func(int) (point, bool){s.numericDate, s.chineseDate, s.englishDate, s.weekday, s.relativeDay} {
		if p, ok := read(at); ok {
			return p, true
		}
	}
	return point{}, false
}

// upcoming fills in a year, or a year and a month, that is 0, with the first that is not past.
func (s scanner) upcoming(end, year, month, day int) (point, bool) {
	if year != 0 {
		item, ok := canon.FormatDate(year, month, day)
		return point{end: end, items: []string{item}}, ok
	}
	if s.now.IsZero() {
		return point{}, false
	}
	today := s.now.Format(time.DateOnly)
	for months := range 8*12 + 1 { // leap years can be eight apart
		first := time.Date(s.now.Year(), s.now.Month()+time.Month(months), 1, 0, 0, 0, 0, time.UTC)
		if month != 0 && month != int(first.Month()) {
			continue
		}
		if item, ok := canon.FormatDate(first.Year(), int(first.Month()), day); ok && item >= today {
			return point{end: end, items: []string{item}}, true
		}
	}
	return point{}, false
}

func (s scanner) daysAhead(end, days int) (point, bool) {
	t := s.now.AddDate(0, 0, days)
	item, ok := canon.FormatDate(t.Year(), int(t.Month()), t.Day())
	return point{end: end, items: []string{item}}, ok && !s.now.IsZero()
}

// numericDate reads 2026-03-14, 3/14 and 14.3.2026. Where either order fits, it is vague.
func (s scanner) numericDate(at int) (point, bool) {
	token := s.word(at)
	if token == "" || !canon.IsDigits(token[:1]) {
		return point{}, false
	}
	var numbers []int
	for field := range strings.FieldsFuncSeq(token, func(r rune) bool { return r == '-' || r == '/' || r == '.' }) {
		n, err := strconv.Atoi(field)
		if err != nil || n == 0 || len(field) > 4 {
			return point{}, false
		}
		numbers = append(numbers, n)
	}
	year := 0
	switch {
	case len(numbers) == 3 && numbers[0] > 999:
		return s.upcoming(at+1, numbers[0], numbers[1], numbers[2])
	case len(numbers) == 3 && numbers[2] > 999:
		year = numbers[2]
	case len(numbers) != 2 || !strings.Contains(token, "/"):
		return point{}, false
	}
	p, monthFirst := s.upcoming(at+1, year, numbers[0], numbers[1])
	other, dayFirst := s.upcoming(at+1, year, numbers[1], numbers[0])
	if !monthFirst {
		return other, dayFirst
	}
	if dayFirst && numbers[0] != numbers[1] {
		p.items, p.vague = append(p.items, other.items...), true
	}
	return p, true
}

func (s scanner) chineseDate(at int) (point, bool) {
	field := func(units ...string) int {
		if n, end, ok := s.whole(at); ok {
			if end, ok = s.phrase(end, units...); ok {
				at = end
				return n
			}
		}
		return 0
	}
	if end, next := s.phrase(at, "下个月", "下月"); next {
		at = end
		day := field("日", "号")
		return s.inNextMonth(at, day)
	}
	year, month, day := field("年"), field("月"), field("日", "号")
	if day == 0 || year > 0 && (month == 0 || year < 1000) {
		return point{}, false
	}
	// 3月5日周五 is one date.
	if _, end, ok := s.dayOfWeek(at); ok && month > 0 {
		at = end
	}
	return s.upcoming(at, year, month, day)
}

func (s scanner) inNextMonth(end, day int) (point, bool) {
	first := time.Date(s.now.Year(), s.now.Month()+1, 1, 0, 0, 0, 0, time.UTC)
	p, ok := s.upcoming(end, first.Year(), int(first.Month()), day)
	return p, ok && !s.now.IsZero()
}

func (s scanner) month(at int) (month, end int, ok bool) {
	word := s.word(at)
	for m := time.January; m <= time.December && len(word) >= 3; m++ {
		if name := m.String(); strings.EqualFold(word, name) || strings.EqualFold(word, name[:3]) || word == "sept" && m == time.September {
			return int(m), at + 1, true
		}
	}
	return 0, at, false
}

// dayOfMonth reads "the 3rd" or "3".
func (s scanner) dayOfMonth(at int) (day, end int, ok bool) {
	if day, end, ok = s.ordinal(s.skip(at, "the")); ok {
		return day, end, true
	}
	return s.whole(at)
}

func (s scanner) englishDate(at int) (point, bool) {
	// "Friday, March 3rd" is one date.
	if _, end, ok := s.dayOfWeek(at); ok {
		at = s.skip(end, ",")
	}
	month, end, ok := s.month(at)
	var day int
	if ok {
		day, end, ok = s.dayOfMonth(s.skip(end, "."))
	} else if day, end, ok = s.dayOfMonth(at); ok {
		if after, next := s.phrase(end, "of next month", "next month"); next {
			return s.inNextMonth(after, day)
		}
		var after int
		if month, after, ok = s.month(s.skip(end, "of")); !ok {
			return s.dayAlone(at)
		}
		end = after
	}
	if !ok {
		return point{}, false
	}
	year, after, ok := s.whole(s.skip(end, ","))
	if !ok || year < 1000 {
		year, after = 0, end
	}
	return s.upcoming(after, year, month, day)
}

// dayAlone reads "the 3rd". "The first" and "2nd" more often count something else.
func (s scanner) dayAlone(at int) (point, bool) {
	from := s.skip(at, "the")
	day, end, ok := s.ordinal(from)
	if !ok {
		return point{}, false
	}
	p, ok := s.upcoming(s.skip(end, "of this month"), 0, 0, day)
	p.vague = p.end == end && s.word(at-1) != "on" && (from == at || !canon.IsDigits(s.word(from)[:1]))
	return p, ok
}

// dayOfWeek counts from Monday as 0.
func (s scanner) dayOfWeek(at int) (day, end int, ok bool) {
	word := s.word(at)
	for day, name := range [...]string{"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"} {
		if isTypoOf(word, name) {
			return day, at + 1, true
		}
	}
	// "Sat" and "sun" are words of their own.
	if day = max(position(word, "mon", "tue", "wed", "thu", "fri"), position(word, "mon", "tues", "weds", "thurs")); day >= 0 {
		return day, at + 1, true
	}
	if end, ok = s.phrase(at, "周", "星期", "礼拜"); !ok {
		return 0, at, false
	}
	day = position(s.word(end), "一", "二", "三", "四", "五", "六", "日", "天")
	return min(day, 6), end + 1, day >= 0
}

// isTypoOf allows one slip, and two in a long word, but none that makes another word.
func isTypoOf(word, name string) bool {
	if word == name || len(word) < 5 || word[0] != name[0] || word == "sundae" || word == "sundry" {
		return word == name
	}
	limit := 1 + len(name)/8
	return fuzzy.Distance([]rune(word), []rune(name), limit) <= limit
}

// weekday takes a bare weekday as the next such day from today on, and "next Tuesday" as that of next week.
func (s scanner) weekday(at int) (point, bool) {
	weeks := 0
	if end, ok := s.phrase(at, "下下个", "下下"); ok {
		weeks, at = 2, end
	} else if end, ok := s.phrase(at, "next week on", "next week", "next", "下个", "下"); ok {
		weeks, at = 1, end
	}
	day, end, ok := s.dayOfWeek(s.skip(at, "this coming", "this", "这个", "这", "本"))
	if !ok {
		return point{}, false
	}
	if after, next := s.phrase(end, "next week", "of next week"); next {
		weeks, end = 1, after
	}
	days := day - (int(s.now.Weekday())+6)%7 + 7*weeks
	if days < 0 {
		days += 7
	}
	return s.daysAhead(end, days)
}

func (s scanner) relativeDay(at int) (point, bool) {
	if isTypoOf(s.word(at), "tomorrow") {
		return s.daysAhead(at+1, 1)
	}
	for i, phrases := range [][]string{
		{"yesterday", "昨天"},
		{"today", "tonight", "this morning", "this afternoon", "this evening", "今天", "今晚", "今日"},
		{"tmrw", "tmr", "明天", "明晚", "明早", "明日"},
		{"the day after tomorrow", "day after tomorrow", "后天"},
		{"大后天"},
	} {
		if end, ok := s.phrase(at, phrases...); ok {
			return s.daysAhead(end, i-1)
		}
	}
	from, ahead := s.phrase(at, "in")
	count, end, ok := s.whole(from)
	if !ok {
		count, end = 1, s.skip(from, "a")
	}
	if end == from || count > 1000 {
		return point{}, false
	}
	if after, weeks := s.phrase(end, "weeks", "week", "周", "个星期"); weeks {
		count, end = 7*count, after
	} else if end, ok = s.phrase(end, "days", "day", "天"); !ok {
		return point{}, false
	}
	end, later := s.phrase(end, "from now", "from today", "以后", "之后", "后")
	p, ok := s.daysAhead(end, count)
	return p, ok && (ahead || later)
}
