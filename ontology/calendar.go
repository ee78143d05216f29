package ontology

import (
	"cmp"
	"time"

	"github.com/dialogkit/dialogkit/internal/text/canon"
)

// A Day is a calendar date, in no time zone.
type Day struct {
	Year  int
	Month time.Month
	Day   int
}

// DayOf returns the date of t in t's own zone.
func DayOf(t time.Time) Day { return Day{t.Year(), t.Month(), t.Day()} }

// AddDays counts days in the calendar, whatever a zone's clocks do meanwhile.
func (d Day) AddDays(n int) Day { return DayOf(d.At(Clock{}, time.UTC).AddDate(0, 0, n)) }

// At returns the moment at which a clock in loc shows c on day d. For a time that the zone's clocks
// skip or repeat, it is a moment within an hour of it, as [time.Date] chooses.
func (d Day) At(c Clock, loc *time.Location) time.Time {
	return time.Date(d.Year, d.Month, d.Day, c.Hour, c.Minute, 0, 0, loc)
}

// Compare orders days.
func (d Day) Compare(other Day) int {
	return cmp.Or(cmp.Compare(d.Year, other.Year), cmp.Compare(d.Month, other.Month), cmp.Compare(d.Day, other.Day))
}

// String returns YYYY-MM-DD.
func (d Day) String() string {
	text, _ := canon.FormatDate(d.Year, int(d.Month), d.Day) // a slot's Check refuses 30 February
	return text
}

// A Clock is a time of day, from 00:00 to 23:59.
type Clock struct{ Hour, Minute int }

// Compare orders times of day.
func (c Clock) Compare(other Clock) int {
	return cmp.Or(cmp.Compare(c.Hour, other.Hour), cmp.Compare(c.Minute, other.Minute))
}

// String returns HH:MM.
func (c Clock) String() string { return canon.FormatClock(c.Hour, c.Minute) }
