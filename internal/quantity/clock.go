package quantity

import (
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/internal/text/canon"
)

type halfDay uint8

const (
	eitherHalf halfDay = iota
	beforeNoon
	afterNoon
	aroundNoon
	atNight
)

// A dial is a time as it was said, before its half of the day is settled.
type dial struct {
	hour, minutes int // minutes may be negative: a quarter to
	half          halfDay
	end           int
	marked        bool // it cannot be a plain number
}

func (s scanner) clock(at int) (point, bool) {
	if end, ok := s.phrase(at, "noon", "midday", "正午"); ok {
		return point{end: end, items: []string{"12:00"}}, true
	}
	if end, ok := s.phrase(at, "midnight", "午夜"); ok {
		return point{end: end, items: []string{"00:00"}}, true
	}
	half, from := s.partOfDay(at)
	d, ok := s.pastOrTo(from)
	if !ok {
		d, ok = s.hourFirst(from)
	}
	if !ok {
		return point{}, false
	}
	if d.half == eitherHalf {
		d.half, d.end = s.halfAfter(d.end)
	}
	if d.half == eitherHalf {
		d.half = half
	}
	_, introduced := s.follows(at, "at", "around", "at about")
	// 一点 mostly means "a little".
	vague := !d.marked && !introduced && d.half == eitherHalf || s.word(at) == "一" && d.end == at+2
	if d.half == eitherHalf {
		d.half = s.halfElsewhere()
	}
	items := d.readings()
	return point{d.end, items, vague}, items != nil
}

func (s scanner) partOfDay(at int) (halfDay, int) {
	if end, ok := s.phrase(at, "morning", "上午", "早上", "早晨", "凌晨", "明早"); ok {
		return beforeNoon, end
	}
	if end, ok := s.phrase(at, "afternoon", "evening", "下午", "傍晚"); ok {
		return afterNoon, end
	}
	if end, ok := s.phrase(at, "night", "tonight", "晚上", "今晚", "明晚", "夜里"); ok {
		return atNight, end
	}
	if end, ok := s.phrase(at, "中午"); ok {
		return aroundNoon, end
	}
	return eitherHalf, at
}

func (s scanner) halfAfter(at int) (halfDay, int) {
	if end, ok := s.phrase(at, "am", "a . m"); ok {
		return beforeNoon, end
	}
	if end, ok := s.phrase(at, "pm", "p . m"); ok {
		return afterNoon, end
	}
	if from, ok := s.phrase(at, "in the", "at", "this"); ok {
		if half, end := s.partOfDay(from); half != eitherHalf {
			return half, end
		}
	}
	return eitherHalf, at
}

// halfElsewhere finds the "evening" of "Friday evening, at 9". It looks no further than a long sentence.
func (s scanner) halfElsewhere() halfDay {
	for at := range min(len(s.tokens), 64) {
		if half, _ := s.partOfDay(at); half != eitherHalf && s.word(at-1) != "good" {
			return half
		}
	}
	return eitherHalf
}

// pastOrTo reads "half past 3" and "a quarter to 4". "10 to 4" is left to be a range.
func (s scanner) pastOrTo(at int) (dial, bool) {
	minutes, end, ok := s.whole(at)
	if after, half := s.phrase(at, "half"); half {
		minutes, end, ok = 30, after, true
	}
	after, quarter := s.phrase(at, "a quarter", "quarter")
	if quarter {
		minutes, end, ok = 15, after, true
	}
	if !ok || minutes >= 60 {
		return dial{}, false
	}
	if after, to := s.phrase(end, "minutes to"); to || quarter && s.word(end) == "to" {
		minutes, end = -minutes, max(after, end+1)
	} else if end, ok = s.phrase(end, "past", "minutes past"); !ok {
		return dial{}, false
	}
	d, ok := s.hourFirst(end)
	d.minutes, d.marked = minutes, true
	return d, ok
}

func (s scanner) hourFirst(at int) (dial, bool) {
	if d, ok := digital(s.word(at)); ok {
		d.end = at + 1
		return d, true
	}
	hour, end, ok := s.whole(at)
	if !ok || hour > 24 {
		return dial{}, false
	}
	d := dial{hour: hour}
	if d.end, d.marked = s.phrase(end, "o clock", "oclock", "点钟", "点整"); d.marked {
		return d, true
	}
	if d.end, d.marked = s.phrase(end, "点", "时"); d.marked {
		if s.word(d.end) == "半" {
			d.minutes, d.end = 30, d.end+1
		} else if minutes, after, ok := s.whole(d.end); ok && s.word(after) == "刻" {
			d.minutes, d.end = 15*minutes, after+1
		} else if ok && (s.word(after) == "分" || minutes >= 10) {
			d.minutes, d.end = minutes, s.skip(after, "分")
		}
	} else if minutes, after, ok := s.english(end); ok && minutes >= 10 && minutes < 60 {
		d.minutes, d.end, d.marked = minutes, after, true
	}
	return d, d.minutes < 60
}

// digital reads one token: 15:30, 3.30pm or 3pm.
func digital(token string) (dial, bool) {
	var d dial
	if rest, ok := strings.CutSuffix(token, "am"); ok {
		token, d.half = rest, beforeNoon
	} else if rest, ok := strings.CutSuffix(token, "pm"); ok {
		token, d.half = rest, afterNoon
	}
	hour, minutes := token, "00"
	if cut := strings.IndexAny(token, ":."); cut >= 0 {
		hour, minutes, d.marked = token[:cut], token[cut+1:], token[cut] == ':'
	} else if d.half == eitherHalf {
		return d, false
	}
	if hour == "" || len(hour) > 2 || len(minutes) != 2 || !canon.IsDigits(hour+minutes) {
		return d, false
	}
	if hour[0] == '0' && d.half == eitherHalf {
		d.half = beforeNoon
	}
	d.hour, _ = strconv.Atoi(hour) // checked above
	d.minutes, _ = strconv.Atoi(minutes)
	return d, d.hour < 24 && d.minutes < 60
}

// readings puts waking hours first where the half of the day was not said.
func (d dial) readings() []string {
	early := d.hour % 12
	var hours []int
	switch {
	case d.hour > 12 || d.hour == 0:
		hours = []int{d.hour}
	case d.half == beforeNoon, d.half == atNight && early < 5, d.half == aroundNoon && early > 9:
		hours = []int{early}
	case d.half != eitherHalf:
		hours = []int{early + 12}
	case early < 8:
		hours = []int{early + 12, early}
	default:
		hours = []int{early, early + 12}
	}
	const day = 24 * 60
	items := make([]string, len(hours))
	for i, hour := range hours {
		minutes := (hour*60 + d.minutes + day) % day
		items[i] = canon.FormatClock(minutes/60, minutes%60)
	}
	return items
}
