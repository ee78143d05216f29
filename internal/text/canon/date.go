package canon

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/internal/text/words"
)

// Date returns a date as YYYY-MM-DD. It refuses 01/02/2024, which has two readings.
func Date(text string) (string, error) {
	if t, err := time.Parse(time.DateOnly, text); err == nil && t.Year() > 0 {
		return text, nil
	}
	return new(Dates).Read(text)
}

// FormatDate writes YYYY-MM-DD, and reports whether the calendar has that day.
func FormatDate(year, month, day int) (string, bool) {
	t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	return fmt.Sprintf("%04d-%02d-%02d", year, month, day), year >= 1 && year <= 9999 && int(t.Month()) == month && t.Day() == day
}

// Dates reads the dates of one column, in which 3/15/2027 shows how 3/4/2027 is meant.
// Observe every cell, and then Read each.
type Dates struct {
	dayFirst, monthFirst bool

	// The first of the dates with a short year. If all begin alike and end otherwise,
	// as 27/03/02 and 27/03/15 do, the year may well be first.
	short                   *writtenDate
	startsDiffer, endDiffer bool
}

// ObserveHeader takes the order from a header's note, such as DD/MM/YYYY.
func (d *Dates) ObserveHeader(note string) {
	if note = strings.ToLower(note); formatNote.MatchString(note) {
		d.dayFirst, d.monthFirst = note[0] == 'd', note[0] == 'm'
	}
}

// Observe notes what a cell shows of the column.
func (d *Dates) Observe(text string) {
	w := parseDate(text)
	if !w.open {
		return
	}
	_, dayFirst := w.reading(w.second, w.first)
	_, monthFirst := w.reading(w.first, w.second)
	d.dayFirst, d.monthFirst = d.dayFirst || dayFirst && !monthFirst, d.monthFirst || monthFirst && !dayFirst
	if w.shortYear {
		d.short = cmp.Or(d.short, &w)
		d.startsDiffer, d.endDiffer = d.startsDiffer || w.first != d.short.first, d.endDiffer || w.year != d.short.year
	}
}

// Read returns a cell's date as YYYY-MM-DD.
func (d *Dates) Read(text string) (string, error) {
	w := parseDate(text)
	monthFirst, fitsMonthFirst := w.reading(w.first, w.second)
	dayFirst, fitsDayFirst := w.reading(w.second, w.first)
	switch fitsDayFirst = fitsDayFirst && w.open && dayFirst != monthFirst; {
	case !fitsMonthFirst && !fitsDayFirst && w.weekday != "" && w.year > 0:
		return "", fmt.Errorf("the calendar has no such day as %.40q; is the weekday right?", text)
	case len(text) == len("46448") && IsDigits(text):
		return "", fmt.Errorf("%s is a spreadsheet's count of days; format the column as dates", text)
	case !fitsMonthFirst && !fitsDayFirst:
		return "", fmt.Errorf("expected a date such as 2026-03-14, found %.40q", text)
	case w.open && w.shortYear && w.first > 12 && d.endDiffer && !d.startsDiffer:
		return "", fmt.Errorf("the date %q may have the year or the day first; write it as YYYY-MM-DD", text)
	case fitsMonthFirst && fitsDayFirst && d.dayFirst == d.monthFirst:
		return "", fmt.Errorf("the date %q may have the day or the month first; write it as YYYY-MM-DD", text)
	case fitsDayFirst && (!fitsMonthFirst || d.dayFirst):
		return dayFirst, nil
	}
	return monthFirst, nil
}

// A writtenDate has its month first and its day second, unless their order is open.
type writtenDate struct {
	year, first, second int
	open, shortYear     bool
	weekday             string // its first three letters
}

func (w writtenDate) reading(month, day int) (date string, ok bool) {
	date, ok = FormatDate(w.year, month, day)
	weekday := time.Date(w.year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Weekday()
	return date, ok && strings.HasPrefix(strings.ToLower(weekday.String()), w.weekday)
}

const (
	dayNumber = `(\d{1,2})(?:st|nd|rd|th)?`
	monthName = `([a-z]{3,9})`
	gap       = `[-/., ]+`
	anyYear   = `'?(\d{4}|\d\d)`
)

var (
	formatNote = regexp.MustCompile(`^(dd?[-/.]mm?|mm?[-/.]dd?)[-/.]y+$`)
	// A spreadsheet or a program that has no type for a date alone writes it with midnight.
	midnight       = regexp.MustCompile(`,?[ t](?:0?0:00(?::00(?:\.0+)?)? ?(?:z|utc|[-+]\d\d(?::?\d\d)?)?|12:00(?::00)? ?am)$`)
	weekdayName    = regexp.MustCompile(`\(?\b(mon|tue|wed|thu|fri|sat|sun)(?:s|r|rs|day|sday|nesday|rsday|urday)?\b\.?\)?`)
	chineseWeekday = regexp.MustCompile(`\(?(?:星期|周)[一二三四五六日天]\)?`)
	yearFirst      = regexp.MustCompile(`^(\d{4})[-/.年] ?(\d{1,2})[-/.月] ?(\d{1,2})[日号]?$`)
	digitsOnly     = regexp.MustCompile(`^(\d{4})(\d\d)(\d\d)$`)
	yearLast       = regexp.MustCompile(`^(\d{1,2})[-/.] ?(\d{1,2})[-/.] ?(\d{4}|\d\d)$`)
	dayAndMonth    = regexp.MustCompile(`^` + dayNumber + `[-/., ]*(?:of )?` + monthName + `[-/., ]*` + anyYear + `$`)
	monthAndDay    = regexp.MustCompile(`^` + monthName + gap + dayNumber + gap + anyYear + `$`)
	yearAndMonth   = regexp.MustCompile(`^(\d{4})` + gap + monthName + gap + dayNumber + `$`)
)

// parseDate gives the year 0 for what is no date.
func parseDate(text string) (w writtenDate) {
	text = midnight.ReplaceAllString(strings.Join(strings.Fields(words.Fold(text)), " "), "")
	if m := weekdayName.FindStringSubmatch(text); m != nil {
		text, w.weekday = strings.Replace(text, m[0], "", 1), m[1]
	}
	text = strings.Trim(chineseWeekday.ReplaceAllString(text, ""), ", ")
	var year string
	if m := firstMatch(text, yearFirst, digitsOnly); m != nil {
		year, w.first, w.second = m[1], atoi(m[2]), atoi(m[3])
	} else if m := yearLast.FindStringSubmatch(text); m != nil {
		year, w.first, w.second, w.open = m[3], atoi(m[1]), atoi(m[2]), true
	} else if m := dayAndMonth.FindStringSubmatch(text); m != nil {
		year, w.first, w.second = m[3], monthNumber(m[2]), atoi(m[1])
	} else if m := monthAndDay.FindStringSubmatch(text); m != nil {
		year, w.first, w.second = m[3], monthNumber(m[1]), atoi(m[2])
	} else if m := yearAndMonth.FindStringSubmatch(text); m != nil {
		year, w.first, w.second = m[1], monthNumber(m[2]), atoi(m[3])
	}
	w.year = atoi(year)
	if short, err := time.Parse("06", year); err == nil {
		w.year, w.shortYear = short.Year(), true
	}
	return w
}

func firstMatch(text string, patterns ...*regexp.Regexp) []string {
	for _, pattern := range patterns {
		if m := pattern.FindStringSubmatch(text); m != nil {
			return m
		}
	}
	return nil
}

// monthNumber takes an English month or its start, and gives 0 for any other word.
func monthNumber(name string) int {
	for month := time.January; month <= time.December; month++ {
		if strings.HasPrefix(strings.ToLower(month.String()), name) {
			return int(month)
		}
	}
	return 0
}
