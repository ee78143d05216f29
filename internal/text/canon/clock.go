package canon

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/internal/text/words"
)

// Times of day are counted in minutes from midnight.
const (
	hour = 60
	noon = 12 * hour
)

// Clock returns a time of day as HH:MM. Without am or pm it reads the clock of 24 hours.
func Clock(text string) (string, error) {
	if _, err := time.Parse("15:04", text); err == nil && len(text) == len("15:04") {
		return text, nil
	}
	w, ok := parseClock(fold(text))
	if !ok {
		return "", noClock(text)
	}
	return formatMinutes(w.minutes), nil
}

// FormatClock writes HH:MM.
func FormatClock(hour, minute int) string { return fmt.Sprintf("%02d:%02d", hour, minute) }

func formatMinutes(minutes int) string { return FormatClock(minutes/hour, minutes%hour) }

func noClock(text string) error {
	return fmt.Errorf("expected a time of day such as 15:30, found %.40q", text)
}

// A writtenClock is a time as it stands in a file.
type writtenClock struct {
	minutes int
	marked  bool // by am, pm or a word
	padded  bool // its hour starts with 0
}

// isOpen is true of a time that may be meant twelve hours later.
func (w writtenClock) isOpen() bool { return !w.marked && w.minutes >= hour && w.minutes < noon }

var (
	// A spreadsheet that is made to give a time a date gives it the day from which it counts.
	dayZero      = regexp.MustCompile(`^(?:1899-12-3[01]|1900-01-0[01]|12/3[01]/1899|1/0/1900)[ t]`)
	clockPattern = regexp.MustCompile(`^(\d{1,2})(?:[:.h点时](\d\d)分?(?::00(?:\.0+)?)?)?` +
		` ?(h|hrs?|uhr|点|时|o'clock)? ?(?:([ap])\.? ?m?\.?)?$`)
	chineseHalf  = regexp.MustCompile(`^(?:(上午|早上|凌晨)|(下午|晚上|中午)) ?(.+)$|^(.+?) ?(?:(上午)|(下午))$`)
	rangePattern = regexp.MustCompile(`^(.+?) ?(?:[-–—~至到]| to ) ?(.+)$`)
)

func fold(text string) string { return strings.Join(strings.Fields(words.Fold(text)), " ") }

func parseClock(text string) (w writtenClock, ok bool) {
	switch text = dayZero.ReplaceAllString(text, ""); strings.TrimPrefix(strings.TrimPrefix(text, "12 "), "12:00 ") {
	case "noon", "midday", "中午":
		return writtenClock{minutes: noon, marked: true}, true
	case "midnight":
		return writtenClock{marked: true}, true
	}
	if m := chineseHalf.FindStringSubmatch(text); m != nil {
		return parseChineseClock(m[1]+m[2]+m[5]+m[6], m[3]+m[4])
	}
	m := clockPattern.FindStringSubmatch(text)
	if m == nil || m[2]+m[3]+m[4] == "" {
		return w, false
	}
	hours, minutes, half := atoi(m[1]), atoi(m[2]), m[4]
	w = writtenClock{minutes: hours*hour + minutes, marked: half != "", padded: m[1][0] == '0'}
	if w.marked {
		w.minutes %= noon
	}
	if half == "p" {
		w.minutes += noon
	}
	return w, minutes < hour && hours < 24 && (!w.marked || hours >= 1 && hours <= 12)
}

// parseChineseClock refuses 12 o'clock but for noon, since writers differ on it.
func parseChineseClock(part, text string) (writtenClock, bool) {
	w, ok := parseClock(text)
	isTwelve := w.minutes/hour == 12
	switch w.marked = true; part {
	case "上午", "早上", "凌晨":
		return w, ok && w.minutes < noon
	case "中午":
		if w.minutes >= 11*hour {
			return w, ok
		}
	case "晚上":
		ok = ok && !isTwelve && w.minutes >= 5*hour
	}
	if w.minutes < noon {
		w.minutes += noon
	}
	return w, ok
}

// parseStart also takes a stretch, such as 10:00-10:30, and gives its start.
func parseStart(text string) (writtenClock, bool) {
	text = fold(text)
	m := rangePattern.FindStringSubmatch(text)
	if w, ok := parseClock(text); ok || m == nil {
		return w, ok
	}
	end, hasEnd := parseClock(m[2])
	start, hasStart := parseClock(m[1])
	if !hasStart && hasEnd && end.marked { // 9-10 am
		start, hasStart = parseClock(m[1] + ":00")
	}
	// In 1:00-1:30 pm the start is the last such time before the end.
	if start.isOpen() && end.marked {
		if start.marked = true; start.minutes+noon <= end.minutes || end.minutes < start.minutes {
			start.minutes += noon
		}
	}
	return start, hasStart && hasEnd
}
