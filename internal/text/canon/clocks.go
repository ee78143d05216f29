package canon

import (
	"fmt"
	"iter"
	"strings"
)

// What a timetable is taken to be like, where its times have no am or pm.
const (
	earlyMorning = 5 * hour // a day may start here, if its times go on to the late morning
	morning      = 7 * hour // from here on a time is the morning's, unless it follows the afternoon's
	lateMorning  = 11 * hour
	night        = 22 * hour

	longestPause   = 8 * hour    // from a morning's time to the afternoon's first
	usualStep      = 3*hour + 30 // from one time of an afternoon to the next
	longestEvening = 6 * hour    // beyond such a step, the list has started again
)

// Clocks reads the times of one column, in which 1:00 after 11:30 is 13:00. A text has one
// reading in the whole column, or is refused. Set the fields, call Settle, and then Read each cell.
type Clocks struct {
	Min, Max string // as HH:MM, if the times have bounds
	Note     string // of the header, which may be am or pm

	times      map[string]*clockCell
	fullDay    bool // a time such as 15:30 shows the clock of 24 hours
	passesNoon bool // a time such as 1:00 follows one of the morning
	opening    int  // the earliest time that is surely the morning's
}

type clockCell struct {
	writtenClock
	valid, am, pm, doubtful bool
}

// Settle looks at the column's cells in their order, each with a number for its day.
func (c *Clocks) Settle(cells iter.Seq2[int, string]) {
	c.times, c.opening = map[string]*clockCell{}, noon
	for _, text := range cells {
		if c.times[text] == nil {
			c.times[text] = c.parse(text)
		}
	}
	if c.fullDay {
		c.doubtSlips(cells)
		return
	}
	c.survey(cells)
	last := map[int]int{} // by day
	for day, text := range cells {
		cell := c.times[text]
		minutes := cell.minutes
		if cell.isOpen() && c.judge(cell, last[day]) {
			minutes += noon
		}
		last[day] = minutes
	}
}

func (c *Clocks) parse(text string) *clockCell {
	w, valid := parseStart(text)
	c.fullDay = c.fullDay || valid && !w.marked && (w.minutes < hour || w.minutes >= noon+hour)
	if w.isOpen() {
		note := strings.ReplaceAll(strings.ToLower(c.Note), ".", "")
		am, pm := c.allows(w.minutes) && note != "pm", c.allows(w.minutes+noon) && note != "am"
		// A time that is plainly out of bounds stays so, and is refused for it.
		if pm && !am && !w.padded {
			w.minutes += noon
		}
		w.marked = am != pm
	}
	return &clockCell{writtenClock: w, valid: valid}
}

func (c *Clocks) allows(minutes int) bool {
	text := formatMinutes(minutes)
	return text >= c.Min && (c.Max == "" || text <= c.Max)
}

// doubtSlips refuses the 1:00 of 11:30, 1:00, 15:30, which mixes the two clocks, unless the
// column has other times of the night.
func (c *Clocks) doubtSlips(cells iter.Seq2[int, string]) {
	slips, last := map[*clockCell]bool{}, map[int]int{}
	for day, text := range cells {
		cell := c.times[text]
		minutes, before := cell.minutes, last[day]
		switch {
		case cell.isOpen() && !cell.padded && passesNoon(before, minutes):
			slips[cell], minutes = true, minutes+noon
		case minutes < morning || minutes >= night:
			return
		}
		last[day] = minutes
	}
	for cell := range slips {
		cell.doubtful = true
	}
}

// survey finds when the days open, and whether they go on past noon.
func (c *Clocks) survey(cells iter.Seq2[int, string]) {
	type run struct{ first, last int } // of times that rise from a day's start
	runs, last := map[int]run{}, map[int]int{}
	for day, text := range cells {
		cell := c.times[text]
		before, started := last[day]
		c.passesNoon = c.passesNoon || cell.isOpen() && passesNoon(before, cell.minutes)
		last[day] = cell.minutes
		if r := runs[day]; !started {
			runs[day] = run{cell.minutes, cell.minutes}
		} else if r.last == before && cell.minutes >= before {
			runs[day] = run{r.first, cell.minutes}
		}
	}
	for _, r := range runs {
		if r.first >= morning || r.first >= earlyMorning && r.last >= lateMorning {
			c.opening = min(c.opening, r.first)
		}
	}
}

func passesNoon(before, minutes int) bool {
	return before >= morning && minutes < morning && minutes+noon >= before && minutes+noon-before <= longestPause
}

// judge notes how a cell may be read where it follows a time, and reports whether that is pm.
func (c *Clocks) judge(cell *clockCell, before int) bool {
	step := cell.minutes + noon - before
	var am, pm bool
	switch {
	case cell.padded: // 01:00 says that it is the night's, but 11:30 before it says otherwise
		am = cell.minutes >= earlyMorning || !passesNoon(before, cell.minutes)
	case cell.minutes < morning && cell.minutes < c.opening:
		pm = c.passesNoon
	default:
		am = cell.minutes >= c.opening || before < noon || step < 0 || step > longestEvening
		pm = before >= noon && step >= 0 && step <= usualStep
	}
	cell.am, cell.pm, cell.doubtful = cell.am || am, cell.pm || pm, cell.doubtful || am == pm
	return pm
}

// Read returns a cell's time as HH:MM. For a stretch, such as 10:00-10:30, that is its start.
func (c *Clocks) Read(text string) (string, error) {
	cell := c.times[text]
	switch {
	case cell == nil || !cell.valid:
		return "", noClock(text)
	case cell.doubtful || cell.am && cell.pm:
		return "", fmt.Errorf("the time %.40q may be %s or %s; write am or pm after it",
			text, formatMinutes(cell.minutes), formatMinutes(cell.minutes+noon))
	case cell.pm:
		return formatMinutes(cell.minutes + noon), nil
	}
	return formatMinutes(cell.minutes), nil
}
