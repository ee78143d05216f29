package values

// shareMonths gives a day the month of the date beside it: "March 3 and 5", "the 3rd or 4th of May",
// "in on March 12 and out on the 15th".
func (c *chart) shareMonths() {
	var before *item
	for i, chosen := range c.chosen {
		it := c.bestOfKind(chosen, Date)
		if it == nil || chosen.category == anOther {
			continue
		}
		if it.date.name.isDayOfMonth() && !it.bounds.exist() {
			c.borrowMonth(i, it, before)
		}
		if it.date.name.month != 0 && it.date.name.day != 0 {
			before = it
		}
	}
}

// isInNextMonth is true of a much smaller day after a date: "March 30 and the 2nd".
func isInNextMonth(first, then name) bool { return then.day < first.day-15 }

func (c *chart) borrowMonth(index int, it, before *item) {
	lender := before
	if index+1 < len(c.chosen) && c.areListed(it, c.chosen[index+1]) && c.chosen[index+1].date.name.month != 0 {
		lender = c.chosen[index+1]
	} else if before == nil || it.vague && !c.areListed(before, it) {
		return
	}
	later := 0
	if lender == before && isInNextMonth(lender.date.name, it.date.name) {
		later = 1
	}
	dayOfMonth := it.date.name.day
	it.date = lender.date.derive(func(s stretch) stretch {
		year, month, _ := s.first.split()
		return months(year, month+later, 1).nth(dayOfMonth, 0)
	})
	it.date.name = name{month: (lender.date.name.month+later-1)%12 + 1, day: dayOfMonth}
	it.vague, c.chosen[index] = false, it
}

// areListed reports whether a word such as "and" stands between two items, and nothing else.
func (c *chart) areListed(a, b *item) bool {
	joint := c.longest(a.end, aConjunction)
	return joint != nil && joint.end == b.start
}

// shareHalves makes the "6" of "6 or 7 pm" a time, in the same half of the day.
func (c *chart) shareHalves() {
	for i := len(c.chosen) - 1; i > 0; i-- {
		it, lender := c.bestOfKind(c.chosen[i-1], Time), c.bestOfKind(c.chosen[i], Time)
		if it == nil || lender == nil || !c.areListed(it, lender) || it.vague == lender.vague {
			continue
		}
		if it.vague && lender.clock.exact && it.clock.hour < 12 && it.clock.hour <= lender.clock.hour%12 {
			it.clock.hour, it.clock.exact = it.clock.hour+lender.clock.hour/12*12, true
		}
		// After a time, "and 2" is likelier a count.
		if it.vague || c.endsClause(lender.end) {
			it.vague, lender.vague = false, false
		}
	}
}
