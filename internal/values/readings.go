package values

import (
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// value writes out an item of the categories value and range.
func (c *chart) value(it *item) Value {
	v := Value{
		Kind: it.kind, Start: c.pieces[it.start].token, End: c.pieces[it.end-1].token + 1,
		Vague: c.isVague(it), Doubtful: it.doubtful, Loose: it.loose,
	}
	if it.point().unread {
		return v
	}
	switch it.kind {
	case Number:
		v.Readings = numberReadings(it)
		v.codes, v.Currency = it.text, currencyOf(it.text)
		if unit := c.unitAt(it.end); it.ordinal {
			v.Unit = "ordinal"
		} else if unit != nil && it.text == "" {
			v.Unit = unitName(unit.text)
		}
	case Date:
		d := it.point().date
		v.Readings = dateReadings(it.bounds, d.ahead)
		if d.open && c.today != 0 {
			v.Past = append([]ontology.Value{}, dateReadings(it.bounds, d.behind)...)
		}
	case Time:
		v.Readings = c.timeReadings(it)
	case Shift:
		v.Days, v.Minutes = it.length.days, it.length.minutes
	case Digits:
		v.Readings = []ontology.Value{ontology.Of(it.text)}
	}
	return v
}

// isVague also asks the pack, which lists words such as "may". "One night" and "one person" are
// numbers, but the "one" before a thing may be an article.
func (c *chart) isVague(it *item) bool {
	if unit := c.unitAt(it.end); it.kind == Number && !it.ordinal && unit != nil && unit.text != "things" {
		return false
	}
	return it.vague || it.kind != Shift && c.spans(it, aVague) || it.kind == Number && c.mayStartAName(it)
}

// mayStartAName is true of one numeral in a run of characters, with no unit after it: the 八 of 八达岭.
func (c *chart) mayStartAName(it *item) bool {
	isCharacter := func(at int) bool { return at < len(c.pieces) && c.pieces[at].class == words.Character }
	return it.end == it.start+1 && isCharacter(it.start) && isCharacter(it.end) && c.unitAt(it.end) == nil
}

func numberReadings(it *item) []ontology.Value {
	low, high := it.point().number, it.point().number
	if b := it.bounds; b.low != nil && b.high != nil {
		low, high = lowNumber(b.low, b.high), b.high.number
	}
	first, firstOK := low.stored()
	last, lastOK := high.stored()
	if !firstOK || !lastOK {
		return nil
	}
	return []ontology.Value{it.bounds.stored(first, last)}
}

func dateReadings(b bounds, s stretch) []ontology.Value {
	if !s.exists() {
		return nil
	}
	return []ontology.Value{b.stored(s.first.String(), s.last.String())}
}

func (c *chart) timeReadings(it *item) []ontology.Value {
	var readings []ontology.Value
	switch b, point := it.bounds, it.point(); {
	case b.low != nil && b.high != nil:
		for _, r := range timeRanges(b.low, b.high, c.daypartNear(it)) {
			readings = append(readings, b.stored(formatMinute(r[0]), formatMinute(r[1])))
		}
	case point.loose && b.low == nil && b.high == nil:
		readings = append(readings, point.clock.part.stored())
	case point.loose:
		readings = append(readings, b.stored(formatMinute(point.clock.part.first), formatMinute(point.clock.part.last)))
	default:
		for _, minute := range point.clock.readings(c.daypartNear(it)) {
			if minute == 0 && b.high != nil { // "before midnight"
				readings = append(readings, ontology.Of("<="+formatMinute(minutesPerDay-1)))
				continue
			}
			text := formatMinute(minute)
			readings = append(readings, b.stored(text, text))
		}
	}
	return readings
}
