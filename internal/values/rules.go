package values

// A builder gives a match its meaning, or refuses it. As phrases come from packs, it must not count
// on their having any part.
type builder func(*match) (meaning, bool)

// A rule says what the phrases under one key of a pack make. A key that ends in ".N" is a family with
// numbers for members, and one in ".*" a family with any members. The English pack explains each key.
type rule struct {
	key    string
	makes  category
	build  builder
	common []string // phrases without words, which every language has
	stem   bool     // its words can be parts of a compound numeral
}

func rules() []rule {
	var all []rule
	for _, table := range [][]rule{numberRules(), moneyRules(), dateRules(), timeRules(), valueRules(), markRules()} {
		all = append(all, table...)
	}
	return all
}

// ruleTable has the rules by key. Those without one have only common phrases.
func ruleTable() map[string]*rule {
	table := map[string]*rule{}
	for _, r := range rules() {
		if r.key != "" {
			table[r.key] = &r
		}
	}
	return table
}

func row(key string, makes category, build builder, common ...string) rule {
	return rule{key: key, makes: makes, build: build, common: common}
}

func stems(key string, makes category, build builder) rule {
	return rule{key: key, makes: makes, build: build, stem: true}
}

func numberRules() []rule {
	return []rule{
		stems("number.N", aNumber, numeral),
		row("number.count.N", aNumber, countWord),
		row("number.ratio.*", aNumber, namedRatio),
		stems("scale.N", aScale, scaleWord),
		stems("scale.plural.N", aScale, pluralScale),
		row("scale.suffix.N", aScale, suffixWord),
		row("", anInteger, integer, "{number}"),
		row("number.scale", aNumber, bareScale, "{scale}"),
		row("number.product", aNumber, product, "{number} {scale}"),
		row("number.sum", aNumber, sum, "{integer} {integer}"),
		row("number.gap", aNumber, sumInPlace),
		row("number.reversed", aNumber, reversedSum),
		row("number.groups", aNumber, spacedGroups),
		row("number.digits", aNumber, digitByDigit),
		row("number.negative", aNumber, negative, "- {number}", "− {number}"),
		row("number.decimal", aNumber, decimal),
		row("", aNumber, bareDecimals, ". {figure}", ", {figure}"),
		row("number.mixed", aNumber, mixed, "{integer} {fraction}"),
		row("", aNumber, same(aFraction), "{fraction}"),

		stems("ordinal.N", anOrdinal, memberNumber),
		row("ordinal.ending", anOrdinal, rank),
		row("ordinal.sum", anOrdinal, rankSum),
		stems("part.N", aPart, memberNumber),
		row("part.ending", aPart, rank),
		row("fraction.parts", aFraction, fraction),
		row("fraction.over", aFraction, quotient, "{integer} ⁄ {integer}"),
		row("fraction.under", aFraction, reversedQuotient),

		row("digit.N", aDigit, digit),
		row("", aDigit, digit, "{integer}", "{figure}"),
		row("digit.times.N", aDigit, repeatedDigit),
		row("digit.run", aDigits, digitRun, "{digit}", "{digits} {digit}"),
	}
}

func moneyRules() []rule {
	return []rule{
		row("currency.*", aCurrency, memberText),
		row("money.amount", aMoney, money, "{currency} {number}", "{number} {currency}", "{money} {currency}"),
		row("money.coin.N", aCoins, coins),
		row("money.coins", aCoins, moneySum),
		row("money.sum", aMoney, moneySum, "{money} {coins}"),
		row("money.cents", aMoney, moneyAndCents),
		row("money.short", aMoney, shortMoney, "{money} {integer}"),
		row("", aMoney, negative, "- {money}"),
		row("", aMoney, same(aCoins), "{coins}"),
	}
}

func dateRules() []rule {
	return []rule{
		row("unit.*", aUnit, memberText),
		row("length.units", aLength, measured, "{number} {unit}"),
		row("length.minutes.N", aLength, fixedMinutes),
		row("length.days.N", aLength, fixedDays),
		row("length.sum", aLength, lengthSum, "{length} {length}"),
		row("", aLength, hoursAndMinutes, "{length} {minute}"),

		row("weekday.N", aWeekday, memberBetween(1, 7)),
		row("month.N", aMonth, memberBetween(1, 12)),
		row("month.numbered", aMonth, numbered(12, false)),
		row("month.number", aMonthNumber, numbered(12, false), "{integer}"),
		row("day.vague", aDay, numbered(31, true), "{integer}", "{ordinal}"),
		row("day.firm", aDay, numbered(31, false)),
		row("year.full", aYear, year, "{integer}"),
		row("year.short", aShortYear, shortYear, "{figure}"),
		row("step.N", aStep, memberNumber),

		row("date.written", aDate, written, "{day}", "{weekday}", "{month} - {day} - {year}"),
		row("date.figures", aDate, datedFigures, "{figure} - {figure}", "{figure} / {figure}",
			"{figure} {figure} {figure}", "{figure} / {figure} / {figure}", "{figure} - {figure} - {figure}"),
		row("date.today.N", aDate, daysFromToday),
		row("date.holiday.*", aDate, holiday),
		row("date.easter.N", aDate, movableFeast),
		row("date.weekday", aDate, agreed),
		row("date.step.N", aDate, nextOfName),
		row("date.inweek.N", aDate, weekdayInWeek),
		row("date.coming", aDate, comingOfName(1)),
		row("date.gone", aDate, comingOfName(-1)),
		row("date.after", aDate, offset(1)),
		row("date.from", aDate, offsetOrStay),
		row("date.before", aDate, offset(-1)),
		row("date.weeks.after", aDate, weekdayInWeeks(1)),
		row("date.weeks.before", aDate, weekdayInWeeks(-1)),
		row("date.following", aDate, weekdayBeside(1)),
		row("date.preceding", aDate, weekdayBeside(-1)),
		row("date.plus.N", aDate, daysFromDate),
		row("date.within", aDate, within),
		row("date.nth", aDate, nthIn),
		row("date.same", aDate, same(aDate), "{date} t {clock}"),
		row("date.firm", aDate, firmDate),
		row("date.unsure", aDate, unsure(aDate)),

		row("period.written", aPeriod, written, "{month}", "{year}"),
		row("period.step", aPeriod, steppedPeriod),
		row("period.weekend.N", aPeriod, namedPeriod("weekend")),
		row("period.month.N", aPeriod, namedPeriod("month")),
		row("period.year.N", aPeriod, namedPeriod("year")),
		row("period.named", aPeriod, nextOfName),
		row("period.coming", aPeriod, rolling(1)),
		row("period.gone", aPeriod, rolling(-1)),
		row("period.within", aPeriod, within),
		row("period.week", aPeriod, weekIn),
		row("period.around", aPeriod, weekOf),
		row("period.third.N", aPeriod, thirdOf),
		row("period.quarter.N", aPeriod, quarterOfYear),
		row("period.rest", aPeriod, cutAtToday(1)),
		row("period.sofar", aPeriod, cutAtToday(-1)),
	}
}

func timeRules() []rule {
	return []rule{
		row("daypart.*", aDaypart, partOfDay),
		row("meal.*", aMeal, partOfDay),
		row("time.hour", aClock, hour, "{integer}"),
		row("time.named.N", aClock, namedHour),
		row("time.minute", aMinute, minute, "{integer}"),
		row("time.face", aClock, hourAndMinute, "{clock} {minute}"),
		row("time.past", aClock, withMinutes(1)),
		row("time.to", aClock, withMinutes(-1)),
		row("time.past.bare", aClock, bareMinutes(1)),
		row("time.to.bare", aClock, bareMinutes(-1)),
		row("time.hundreds", aClock, hundreds),
		row("time.plus.N", aClock, withMinutes(1)),
		row("time.am", aClock, inHalf(0)),
		row("time.pm", aClock, inHalf(12)),
		row("time.daypart", aClock, inDaypart),
		row("time.firm", aClock, firmClock),
		row("time.same", aClock, same(aClock), "{date} t {clock}"),
		row("time.after", aValue, fromNow(1)),
		row("time.before", aValue, fromNow(-1)),
	}
}

func valueRules() []rule {
	return []rule{
		row("", aValue, valueOf(Number), "{number}", "{money}"),
		row("number.article", aValue, articleBeforeUnit),
		row("ordinal.value", aValue, ordinalValue, "{ordinal}"),
		row("", aValue, valueOf(Date), "{date}", "{period}"),
		row("", aValue, valueOf(Time), "{clock}", "{daypart}"),
		row("", aTime, valueOf(Time), "{clock}"),
		row("", anAmount, valueOf(Number), "{number}", "{money}"),
		row("", aValue, speltDigits, "{digits}"),
		row("unread.number", aValue, unread(Number)),
		row("unread.date", aValue, unread(Date)),
		row("unread.time", aValue, unread(Time)),
		row("shift.later", aValue, shift(1)),
		row("shift.earlier", aValue, shift(-1)),
		row("shift.days.N", aValue, shiftByDays),
		row("range.about", aValue, same(aValue)),

		row("range.between", aRange, between),
		row("range.fromto", aRange, fromTo),
		row("range.both", aRange, bothBounds, "{range} {range}"),
		row("range.above", aRange, bound(">", true)),
		row("range.least", aRange, bound(">=", true)),
		row("range.below", aRange, bound("<", true)),
		row("range.most", aRange, bound("<=", true)),
		row("range.after", aRange, bound(">", false)),
		row("range.earliest", aRange, bound(">=", false)),
		row("range.since", aRange, since),
		row("range.before", aRange, bound("<", false)),
		row("range.latest", aRange, bound("<=", false)),
	}
}

func markRules() []rule {
	return []rule{
		row("mark.other", anOther, plain),
		row("mark.vague", aVague, plain),
		row("mark.link", aLink, plain),
		row("mark.of", aMonthLink, plain),
		row("mark.refusal", aRefusal, plain),
		row("mark.change", aChange, plain),
		row("mark.target", aTarget, plain),
		row("mark.and", aConjunction, plain),
		row("doubt.number.before", aDoubt, doubtWord(Number, beforeValue)),
		row("doubt.number.after", aDoubt, doubtWord(Number, afterValue)),
		row("doubt.date", aDoubt, doubtWord(Date, eitherSide)),
		row("doubt.date.before", aDoubt, doubtWord(Date, beforeValue)),
		row("doubt.date.after", aDoubt, doubtWord(Date, afterValue)),
		row("doubt.time", aDoubt, doubtWord(Time, eitherSide)),
		row("doubt.time.after", aDoubt, doubtWord(Time, afterValue)),
	}
}
