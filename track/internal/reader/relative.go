package reader

import (
	"strconv"
	"time"

	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/values"
	"github.com/dialogkit/dialogkit/ontology"
)

// claimRelatives reads the values that only make sense beside others: a stay's length, "an hour later",
// "one more" and "the other way round".
func (g *reading) claimRelatives() {
	for i := range g.Values {
		switch v := &g.Values[i]; {
		case v.Doubtful:
		case v.Kind == values.Shift:
			g.claimShift(v)
		case v.Kind == values.Number && (v.Unit == "night" || v.Unit == "week"):
			g.claimEndOfStay(v)
		}
	}
	for i := range g.claims {
		g.addToCount(&g.claims[i])
	}
	g.claimSwap()
}

// claimShift moves the one date or time that stands. It takes the place of reading "two days later" from today.
func (g *reading) claimShift(v *values.Value) {
	kind, layout := ontology.KindTime, "15:04"
	if v.Days != 0 {
		kind, layout = ontology.KindDate, time.DateOnly
	}
	at := Stretch{v.Start, v.End}
	var moved []claim
	for _, slot := range g.slotsWhere(func(s *scan.Slot) bool { return s.Kind == kind }) {
		item, _ := g.current(slot).One()
		from, err := time.Parse(layout, item)
		to := from.AddDate(0, 0, v.Days).Add(time.Duration(v.Minutes) * time.Minute)
		value := ontology.Of(to.Format(layout))
		if err != nil || kind == ontology.KindTime && to.Day() != from.Day() || !g.Slots[slot].Accepts(value) {
			continue
		}
		c := claim{slot: slot, value: value, Stretch: at, score: certain}
		if g.isNamed(slot) {
			moved = []claim{c}
			break
		}
		moved = append(moved, c)
	}
	if len(moved) > 0 {
		g.dropClaims(at)
	}
	if len(moved) == 1 && g.isFree(at) {
		g.addClaim(moved[0])
	}
}

// dropClaims takes back those that lie within a stretch.
func (g *reading) dropClaims(s Stretch) {
	kept := g.claims[:0]
	for _, c := range g.claims {
		if c.Start >= s.Start && c.End <= s.End {
			clear(g.used[c.Start:c.End])
		} else {
			kept = append(kept, c)
		}
	}
	g.claims = kept
}

// claimEndOfStay gives "3 nights" to a date that follows another.
func (g *reading) claimEndOfStay(v *values.Value) {
	at := Stretch{v.Start, min(v.End+1, len(g.Tokens))}
	if len(v.Readings) == 0 || !g.isFree(at) || g.cueIn(g.clauseAt(v.Start))&(scan.More|scan.Fewer|scan.Add) != 0 {
		return
	}
	item, _ := v.Readings[0].One()
	days, err := strconv.Atoi(item)
	if v.Unit == "week" {
		days *= 7
	}
	for _, end := range g.slotsWhere(func(s *scan.Slot) bool { return s.Kind == ontology.KindDate && s.After != "" }) {
		start, _ := g.Place(ontology.Key{Domain: g.Slots[end].Key.Domain, Slot: g.Slots[end].After})
		first, _ := g.latest(start).One()
		day, dayErr := ontology.DayCodec().Parse(first)
		last := ontology.Of(day.AddDays(days).String())
		if err == nil && dayErr == nil && !g.isClaimed(end) && g.Slots[end].Accepts(last) {
			g.addClaim(claim{slot: end, value: last, Stretch: at, score: certain})
			return
		}
	}
}

// latest returns the value that this message gives a slot, or else the one that it has.
func (g *reading) latest(slot int) ontology.Value {
	v := g.current(slot)
	for _, c := range g.claims {
		if c.slot == slot {
			v = c.value
		}
	}
	return v
}

// addToCount reads "two more" as a sum. With nothing to add to, the number is not what the user means.
func (g *reading) addToCount(c *claim) {
	if c.source == nil || c.source.Kind != values.Number || g.isLineSlot(c.slot) {
		return
	}
	beside := g.cueAt(c.End)
	if c.Start > 0 {
		beside |= g.cues[c.Start-1] // its verb may have been taken for the task, as in 多转二十
	}
	if beside&(scan.More|scan.Fewer) == 0 && g.cueAt(c.Start-1)&scan.Add == 0 {
		return
	}
	item, _ := c.value.One()
	old, _ := g.current(c.slot).One()
	step, stepErr := strconv.Atoi(item)
	count, countErr := strconv.Atoi(old)
	if beside&scan.Fewer != 0 {
		step = -step
	}
	sum := ontology.Of(strconv.Itoa(count + step))
	c.doubt(doubtful, "it is relative to an earlier value")
	if stepErr == nil && countErr == nil && g.Slots[c.slot].Accepts(sum) {
		c.value = sum
	}
}

// claimSwap exchanges a start and an end.
func (g *reading) claimSwap() {
	at, found := g.findCue(scan.Swap)
	if !found || len(g.claims) > 0 {
		return
	}
	from := g.slotsWhere(func(s *scan.Slot) bool { return s.Means == ontology.MeansFrom && !s.Kind.Ordered() })
	to := g.slotsWhere(func(s *scan.Slot) bool { return s.Means == ontology.MeansTo && !s.Kind.Ordered() })
	if len(from) != 1 || len(to) != 1 {
		return
	}
	start, end := g.current(to[0]), g.current(from[0])
	if !start.IsUnset() && !end.IsUnset() && g.Slots[from[0]].Accepts(start) && g.Slots[to[0]].Accepts(end) {
		g.addClaim(claim{slot: from[0], value: start, Stretch: at, score: certain})
		g.addClaim(claim{slot: to[0], value: end, Stretch: at, score: certain})
	}
}

// chooseHalfOfDay settles "at 8" by what was said before: "in the evening", or a time that it corrects.
// An hour that is as usual in the morning as in the evening is not proven.
func (g *reading) chooseHalfOfDay(c *claim) {
	s := &g.Slots[c.slot]
	readings := g.Readings(s, c.source)
	if len(readings) < 2 {
		return
	}
	for _, hint := range []ontology.Value{g.Within[s.Key], g.State.Value(s.Key), halfOf(g.current(c.slot))} {
		var fitting []ontology.Value
		for _, reading := range readings {
			if hint.IsRange() && ontology.Fits(s.Declared, reading, hint) {
				fitting = append(fitting, reading)
			}
		}
		if len(fitting) == 1 {
			c.value = fitting[0]
			return
		}
	}
	const earliestUsual, noon = "06:00", "12:00"
	for _, reading := range readings {
		if item, _ := reading.One(); item >= earliestUsual && item < noon {
			c.doubt(unproven, "it could be morning or evening")
		}
	}
}

// halfOf returns the six hours around a time of day, or the zero Value.
func halfOf(v ontology.Value) ontology.Value {
	const reach = 3
	item, _ := v.One()
	at, err := ontology.ClockCodec().Parse(item)
	if err != nil {
		return ontology.Value{}
	}
	low, high := ontology.Clock{Hour: max(at.Hour-reach, 0)}, ontology.Clock{Hour: min(at.Hour+reach, 23), Minute: 59}
	return ontology.Of(">="+low.String(), "<="+high.String())
}
