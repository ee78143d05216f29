package values

// A category says what an item is. Phrases name categories as placeholders: "{day} of {month}".
type category int

const (
	aFigure category = iota // digits with no mark among them
	aDigit
	aDigits
	aNumber
	anInteger
	aScale
	anOrdinal
	aPart // a denominator
	aFraction
	aCurrency
	aMoney
	aCoins
	aUnit
	aLength

	aDay
	aWeekday
	aMonth
	aMonthNumber
	aYear
	aShortYear
	aStep
	aDate
	aPeriod

	aMinute
	aClock
	aDaypart
	aMeal

	anyWord // a word that no phrase has

	aValue
	aTime    // a value that is a time
	anAmount // one that is a number or money
	aRange

	// These mark words, and are no part of a value.
	anOther
	aVague
	aDoubt
	aLink
	aMonthLink
	aRefusal
	aChange
	aTarget
	aConjunction

	firstClass // the classes of words that packs define follow
)

func placeholders() map[string]category {
	return map[string]category{
		"figure": aFigure, "digit": aDigit, "digits": aDigits, "number": aNumber, "integer": anInteger,
		"scale": aScale, "ordinal": anOrdinal, "part": aPart, "fraction": aFraction,
		"currency": aCurrency, "money": aMoney, "coins": aCoins, "unit": aUnit, "length": aLength,
		"day": aDay, "weekday": aWeekday, "month": aMonth, "monthnumber": aMonthNumber, "year": aYear,
		"shortyear": aShortYear, "step": aStep, "date": aDate, "period": aPeriod,
		"minute": aMinute, "clock": aClock, "daypart": aDaypart, "meal": aMeal, "value": aValue, "time": aTime, "range": aRange,
		"amount": anAmount, "word": anyWord,
	}
}
