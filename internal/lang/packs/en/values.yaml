# The numbers, amounts, dates and times of English. Model-written.
#
# This file is also the reference for other languages: it explains every key that internal/values
# reads, those that English does not need too. docs/values.md says how to add a language.
#
# A phrase is a template with (one|other) alternatives and [optional] parts. Case and accents do not
# count, and figures are parted from letters, so that "{clock} pm" finds "7pm". A placeholder such as
# {date} stands for whatever the keys marked "Makes {date}" find. Phrases without words, such as
# "{number} {scale}", "7:30" and "2027-03-19", are built in. {word}, which cannot start a phrase, is any
# word that the packs do not have.

# class.NAME makes {NAME}, a placeholder of your own that only saves repeating words.
class.a: [a, an]
class.to: [to, till, til, until, through, thru, "-", "–", "—", "~"]
class.minutes: [minute, minutes, min, mins]
class.about: [about, around, approximately, approx, roughly, exactly, precisely]
class.of: [of, in, ",", "/"]

# ---- Conventions. Those of the first language count, and of each list the last entry.

# The decimal mark, which decides what "1,500" and "1.500" are.
number.mark: ["."]
# date.order is "day" or "month", whichever comes first in 3/4. English has both, so that it is asked about.

# ---- Numbers. {figure} is a run of digits, and {integer} a {number} that is whole.

# Makes {number}: the word for N.
number.0: [zero, nought, naught, nil]
number.1: [one]
number.2: [two]
number.3: [three]
number.4: [four]
number.5: [five]
number.6: [six]
number.7: [seven]
number.8: [eight]
number.9: [nine]
number.10: [ten]
number.11: [eleven]
number.12: [twelve]
number.13: [thirteen]
number.14: [fourteen]
number.15: [fifteen]
number.16: [sixteen]
number.17: [seventeen]
number.18: [eighteen]
number.19: [nineteen]
number.20: [twenty]
number.30: [thirty]
number.40: [forty, fourty]
number.50: [fifty]
number.60: [sixty]
number.70: [seventy]
number.80: [eighty]
number.90: [ninety, ninty]
# Makes {number}: words that only count, and are never an hour or a day.
number.count.1: ["[a] single"]
number.count.2: ["[a] (couple|pair) [of]"]
number.count.1000: [a grand]
# number.ratio.3/2 and the like have words for a fraction (anderthalb).
# Makes {scale}: a word that multiplies by N, and is a number alone.
scale.12: [dozen]
scale.100: [hundred]
scale.1000: [thousand]
scale.100000: [lakh]
scale.1000000: [million]
scale.10000000: [crore]
scale.1000000000: [billion]
scale.1000000000000: [trillion]
# Makes {scale}: the same, but no number alone.
scale.plural.100: [hundreds]
scale.plural.1000: [thousands]
scale.plural.1000000: [millions]
scale.plural.1000000000: [billions]
# Makes {scale}: a word that multiplies, and after which nothing is added.
scale.suffix.12: [dozens, doz, dozs, dz]
scale.suffix.1000: [k, grand, thou]
scale.suffix.100000: [lakhs]
scale.suffix.1000000: [m, mm, mn, mil, mln]
scale.suffix.10000000: [crores]
scale.suffix.1000000000: [b, bn, bil, bln]
scale.suffix.1000000000000: [t, tn, trillions]
# What can stand in one word with numerals, scales, ordinals and parts, which are found in compounds.
# A word that any phrase has whole is not taken apart.
number.affix: [s, ish]
# Each makes {number}: one of a scale; a number of it; a sum whose second part fills the first's zeros.
number.scale: ["{a} {scale}"]
number.product: ["{fraction} [of] {a} {scale}"]
number.sum: ["{integer} and {integer}"]
# number.gap is a sum with a word for the zeros between (一百零五), number.reversed one with the units
# first (einundzwanzig), and number.groups one of figures in groups of three (12 500). number.digits is a
# number that is said digit by digit (一〇五).
number.negative: ["(minus|negative) {number}"]
number.decimal: ["[{integer}] point {digits}", "{integer} (point|dot) ({digits}|{integer})"]
number.mixed: ["{integer} [and] {fraction}"]
# An article that is the number 1, or a fraction of it, before a night, an hour or a number of days.
number.article: ["[{fraction} [of]] {a}"]

# Makes {ordinal}: the word for the Nth; a number with an ending; a sum.
ordinal.1: [first]
ordinal.2: [second]
ordinal.3: [third]
ordinal.4: [fourth]
ordinal.5: [fifth]
ordinal.6: [sixth]
ordinal.7: [seventh]
ordinal.8: [eighth]
ordinal.9: [ninth]
ordinal.10: [tenth]
ordinal.11: [eleventh]
ordinal.12: [twelfth]
ordinal.13: [thirteenth]
ordinal.14: [fourteenth]
ordinal.15: [fifteenth]
ordinal.16: [sixteenth]
ordinal.17: [seventeenth]
ordinal.18: [eighteenth]
ordinal.19: [nineteenth]
ordinal.20: [twentieth]
ordinal.30: [thirtieth]
ordinal.40: [fortieth]
ordinal.50: [fiftieth]
ordinal.60: [sixtieth]
ordinal.70: [seventieth]
ordinal.80: [eightieth]
ordinal.90: [ninetieth]
ordinal.100: [hundredth]
ordinal.1000: [thousandth]
ordinal.1000000: [millionth]
ordinal.1000000000: [billionth]
ordinal.1000000000000: [trillionth]
ordinal.ending: ["{figure} (st|nd|rd|th)"]
ordinal.sum: ["{integer} [and] {ordinal}"]
# An ordinal as a value, with the words that belong to it.
ordinal.value: ["the {ordinal}"]

# Makes {part}: the word for one of N parts; a number or an ordinal with an ending.
part.2: [half, halves]
part.4: [quarter, quarters]
part.ending: ["{ordinal} s"]
# Makes {fraction}: so many parts, or one; a numerator over a denominator. fraction.under names the
# denominator first (五分之一).
fraction.parts: ["[{a}|{integer}] {part}", "({a}|one) {ordinal}"]
fraction.over: ["{integer} (over|out of) {integer}"]

# Makes {digit}, besides the numerals below ten: another word for N; a digit said N times.
digit.0: [oh, o]
digit.times.2: ["double {digit}"]
digit.times.3: ["(triple|treble) {digit}"]
# Makes {digits}.
digit.run: ["{digits} , {digit}"]

# ---- Money

# Makes {currency}. A word that stands under several ISO 4217 codes can mean any of them.
currency.USD: ["$", "dollar[s]", "buck[s]", usd, us$, "(us|u.s.|american|united states) dollar[s]"]
currency.CAD: ["$", "dollar[s]", "buck[s]", cad, c$, ca$, "canadian dollar[s]"]
currency.AUD: ["$", "dollar[s]", "buck[s]", aud, au$, "(australian|aussie) dollar[s]"]
currency.NZD: ["$", "dollar[s]", "buck[s]", nzd, nz$, "new zealand dollar[s]"]
currency.SGD: ["$", "dollar[s]", "buck[s]", sgd, "singapore dollar[s]"]
currency.HKD: ["$", "dollar[s]", "buck[s]", hkd, hk$, "(hong kong|hk) dollar[s]"]
currency.TWD: ["$", "dollar[s]", twd, nt$, "[new] taiwan dollar[s]"]
currency.MXN: ["$", "peso[s]", mxn, "mexican peso[s]"]
currency.ARS: ["$", "peso[s]", ars]
currency.COP: ["$", "peso[s]"]
currency.CLP: ["$", "peso[s]", clp]
currency.PHP: ["₱", "peso[s]"]
currency.EUR: ["€", "euro[s]", eur]
currency.GBP: ["£", "[british] pound[s] [sterling]", quid, gbp]
currency.JPY: ["¥", "[japanese] yen", jpy]
currency.CNY: ["¥", "[chinese] yuan", rmb, renminbi, cny]
currency.CHF: ["[swiss] franc[s]", chf]
currency.INR: ["₹", "[indian] rupee[s]", rs, inr]
currency.KRW: ["₩", krw, korean won]
currency.BRL: [r$, reais, brl]
currency.RUB: ["₽", "(ruble|rouble)[s]"]
currency.SEK: ["[swedish] (krona|kronor)", kr, sek]
currency.NOK: ["[norwegian] (krone|kroner)", kr, nok]
currency.DKK: ["[danish] (krone|kroner)", kr, dkk]
currency.PLN: ["zloty[s]", pln]
currency.ZAR: [rand, zar]
currency.AED: ["dirham[s]", aed]
currency.THB: [baht, thb]
# Makes {money}: a number with a currency, or one of a currency.
money.amount: ["{a} {currency}", "{fraction} [of] {a} {currency}"]
# Makes {coins}: so many of a coin, of which N make one. money.coins is a sum of two coins (三毛五分).
money.coin.100: ["{number} (cent|cents|¢|penny|pence|pennies)", "{figure} (p|c)"]
# Makes {money}: an amount and its coins; an amount and a number that counts unnamed coins. money.cents
# is for a word that names hundredths only after an amount (分).
money.sum: ["{money} (and|,|&) {coins}", "{money} and {fraction}"]
money.short: ["{money} and {integer}"]

# ---- Units and lengths of time

# Makes {unit}. A number before one is no day, hour or year. "people" and "things" have nouns that
# are counted, and "other" any other measure.
unit.minute: [minute, minutes, min, mins]
unit.hour: [hour, hours, hr, hrs, h]
unit.day: [day, days]
unit.night: [night, nights]
unit.week: [week, weeks, wk, wks]
unit.weekend: [weekend, weekends, week end, wknd]
unit.fortnight: [fortnight, fortnights]
unit.month: [month, months]
unit.quarter: [quarter, quarters, qtr]
unit.year: [year, years, yr, yrs]
unit.percent: ["%", percent, per cent, pct]
unit.other: [seconds, secs, "(kilo|centi|milli|)(meter|metre|gram|liter|litre)[s]", km, kg, cm, ml, "mile[s]", "kilo[s]",
  lb, lbs, oz, "ounce[s]", inch, inches, feet, ft, "degree[s]", "°", gb, mb, "(business|working|work) day[s]",
  "(decade|century|centuries)[s]"]
unit.people: [people, ppl, pax, "(person|guest|adult|kid|passenger|diner|friend)[s]", child, children, "of (us|them)"]
unit.things: [tickets, rooms, seats, beds, "star[s]", items, tables, "of (those|these)", times, floor, option, choice, x]
# Makes {length}: so many of a unit, or one; N minutes; a sum. length.days.N is N days (半个月).
length.units: ["{a} [whole|full] {unit}", "{fraction} [of] {a} {unit}", "({a}|{integer}) {unit} and {fraction}", "{integer} more {unit}",
  "another {unit}"]
length.minutes.15: ["[a] quarter hour"]
length.sum: ["{length} (and|,) {length}"]

# ---- Dates

# Makes {weekday}. Monday is 1. Long weekdays, months, scales and date.today words are found with a typo too.
weekday.1: ["monday[s]", mon]
weekday.2: ["tuesday[s]", tue, tues]
weekday.3: ["wednesday[s]", wed, weds, wensday, wendsday]
weekday.4: ["thursday[s]", thu, thur, thurs]
weekday.5: ["friday[s]", fri]
weekday.6: ["saturday[s]", sat]
weekday.7: ["sunday[s]", sun]
# Makes {month}. month.numbered makes it of a number (3月). month.number makes {monthnumber}, which
# any {integer} up to 12 is too.
month.1: [january, "jan[.]"]
month.2: [february, "feb[.]"]
month.3: [march, "mar[.]"]
month.4: [april, "apr[.]"]
month.5: [may]
month.6: [june, "jun[.]"]
month.7: [july, "jul[.]"]
month.8: [august, "aug[.]"]
month.9: [september, "(sep|sept)[.]"]
month.10: [october, "oct[.]"]
month.11: [november, "nov[.]"]
month.12: [december, "dec[.]"]
# Makes {day}, a day of the month, as any {integer} or {ordinal} does: one that alone may be something
# else; one that alone is surely a date.
day.vague: ["the ({ordinal}|{integer})", "the {ordinal} day"]
day.firm: ["the {figure} (st|nd|rd|th)", "on the {ordinal}", "[the] {ordinal} of the month"]
# Makes {year}, as any {integer} from 1900 to 2100 does. year.short makes {shortyear} of two digits.
year.full: ["{integer} ({integer}|{minute})", "[the] year {integer}"]
# Makes {step}: N weeks, months or the like from the present one.
step.0: [this, "[the|this] current"]
step.1: ["[the] (next|following)", nxt]
step.-1: ["[the] (last|previous)"]
step.2: [after next]
step.-2: [before last]

# Each makes {date}, one day. From a {day} and a {month}, and perhaps a year:
date.written:
  - "in {month} [,] {day}"
  - "{day} [,] in {month}"
  - "{month} [/|.] {day} [[{of}] {year}]"
  - "{day} [of|/|.] {month} [[{of}|.] {year}]"
  - "{day} [of] {month} [of|/] {shortyear}"
  - "{day} - {month} - {shortyear}"
  - "{month} - {day} - {shortyear}"
  - "{year} [/|,] {month} [/] {day}"
  - "{month} (/|-) {year} (/|-) {day}"
  - "{day} (/|-) {year} (/|-) {month}"
# date.figures is a date of two or three {figure}s in the usual order. N days from today:
date.today.0: [today, tonight, tonite, "this (morning|afternoon|evening)", "[right] now", this day, 2day,
  on this day, "[the] current (date|day)"]
date.today.1: [tomorrow, tommorow, tomoro, tmrw, tmr, tmw, tomo, 2moro, "[the] (next|following) day"]
date.today.-1: [yesterday, last night, "[the] previous day"]
# A holiday by its MONTH-DAY, or by its MONTH-WEEKDAY-NTH, where -1 is the last. N days from Easter Sunday.
date.holiday.1-1: ["new year['s|s] day", "new year('s|s)"]
date.holiday.2-14: ["[st|saint] valentine('s|s) [day]"]
date.holiday.3-17: ["(st|st.|saint) (patrick|paddy)('s|s) day"]
date.holiday.7-4: [independence day]
date.holiday.10-31: [halloween]
date.holiday.11-11: [veterans day]
date.holiday.12-24: ["(christmas|xmas) eve"]
date.holiday.12-25: ["(christmas|xmas) [day]"]
date.holiday.12-26: [boxing day]
date.holiday.12-31: ["new year['s|s] eve", nye]
date.holiday.1-1-3: ["(mlk|martin luther king [jr]) day"]
date.holiday.5-1--1: [memorial day]
date.holiday.6-7-3: ["father('s|s) day"]
date.holiday.9-1-1: [labor day]
date.holiday.11-4-4: ["thanksgiving [day]"]
date.easter.-7: [palm sunday]
date.easter.-2: [good friday]
date.easter.0: ["easter [sunday|day]"]
date.easter.1: [easter monday]
# A date with its weekday, which must agree.
date.weekday: ["[this|next|last|this coming] {weekday} [,|.] {date}", "{date} [,] {weekday}", "{date} \\( {weekday} \\)"]
# A {date} that has a name, moved by N steps: "next Friday" is in next week, and "last Friday" the latest.
# date.inweek.N has a {weekday} that is N weeks from the present one, also backwards (上周三).
date.step.0: ["this {date}"]
date.step.1: ["[the] (next|following|nxt) {date}"]
date.step.2: ["[the] {date} after next"]
date.step.-1: ["[the] (last|previous) {date}"]
date.step.-2: ["[the] {date} before last"]
# The first date of a name after today, or the {integer}th. The same, before today.
date.coming: ["[this|the] (coming|upcoming) {date}", "{date} next", "{integer} {date} (from now|later)"]
date.gone: ["[this|the] past {date}", "{date} last", "{integer} {date} ago"]
# A {length}, or one {unit}, after a {date} or after today. The same, before.
date.after:
  - "after {length}"
  - "in [{about}] {length} [time|' time|'s time|from now]"
  - "{length} (from now|later|hence)"
  - "[in] {length} (after|later than) {date}"
  - "in {length} from {date}"
  - "for {length} from (today|now)"
  - "[the] {unit} after {date}"
date.before: ["{length} (ago|back) [today]", "{length} (before|prior to|earlier than) {date}", "[the] {unit} before {date}"]
# As date.after, in words that may also give the length and the start of a stay.
date.from: ["{length} from {date}"]
# N days after a {date}.
date.plus.-1: ["[the] (night|evening|morning) before {date}", "the eve of {date}"]
date.plus.7: ["a week on {date}"]
date.plus.1: ["[the] (night|evening|morning) after {date}"]
# A {weekday} in the week that is a {length} ahead, and ago.
date.weeks.after: ["{weekday} [,] (in {length}|{length} from now)", "(in {length}|{length} from now) [,|on] {weekday}"]
date.weeks.before: ["{weekday} [,] {length} ago", "{length} ago [,|on] {weekday}"]
# The first or the {ordinal}th {weekday} after a {date}, and before it.
date.following: ["(the|[the] {ordinal}) {weekday} (after|following) {date}"]
date.preceding: ["(the|[the] {ordinal}) {weekday} before {date}"]
# A weekday in a week, a day in a month, or a date in a year.
date.within: ["{date} [{of}] {period}", "{period} [,|on|'s] {date}"]
# The {ordinal}th {weekday} or day of a {period}; with no ordinal, the last.
date.nth: ["[the] ({ordinal}|last|final) ({weekday}|day) [of|in] {period}", "[the] {ordinal} {weekday}"]
# Words that leave a date as it is; that make figures such as 4.22 surely a date; that give it two readings.
date.same: ["on {date}"]
date.firm: ["on {date}"]
date.unsure: ["(for|stay|staying) [there] {length} from {date}", "for a week on {date}"]

# Each makes {period}, several days. From a {month}, a {year} or both:
period.written: ["{month} [{of}] {year}", "[the] month of {month}", "(in|during) ({month}|{year})"]
# The {unit} that is a {step} away, or the present one. period.weekend.N, and likewise period.month.N
# and period.year.N, are for words that say both (去年).
period.step: ["{step} {unit}", "the {unit} {step}", "[on|at|over] the {unit}"]
period.weekend.0: ["[the|this] (coming|upcoming) weekend"]
period.weekend.-1: ["(the|this) past weekend"]
# A named month, moved by a step.
period.named: ["{step} {period}"]
# The {length} from today on, and up to today.
period.coming: ["[in|over|within] the (next|coming) {length}", "(next|within) {length}", "[the|this] (coming|upcoming) {unit}"]
period.gone: ["[in|over] [the] (last|past|previous) {length}", "[in|over] (the|this) past {unit}"]
# A month in a year.
period.within: ["{period} [of] {period}"]
# The {ordinal}th week of a period; with no ordinal, the last. The week or weekend that a date is in.
period.week: ["[the] ({ordinal}|last) week (of|in) {period}"]
period.around: ["[the] {unit} of {date}"]
# The first, second and last third of a period.
period.third.1: ["early {period}", "[the] (beginning|start) of {period}"]
period.third.2: ["mid {period}", "[the] middle of {period}"]
period.third.3: ["late {period}", "[the] end of {period}", eom]
# The Nth quarter of a year.
period.quarter.1: [q1, "[the] (first|1st) quarter"]
period.quarter.2: [q2, "[the] (second|2nd) quarter"]
period.quarter.3: [q3, "[the] (third|3rd) quarter"]
period.quarter.4: [q4, "[the] (fourth|4th) quarter"]
# The present period from today on, and up to today.
period.rest: ["[the] (rest|remainder) of {period}", "later {period}"]
period.sofar: ["{period} (so far|to date)", "(so far|earlier) {period}"]

# ---- Times

# Makes {daypart}, which is a range alone and settles an hour's half of the day. There is also
# daypart.dawn, for the hours after midnight.
daypart.morning: ["[the|this] [early|late] morning[s]"]
daypart.noon: ["[at] (lunchtime|lunch time)"]
daypart.afternoon: ["[the|this] [early|late] (afternoon|afternoons|arvo)", midafternoon]
daypart.evening: ["[the|this] [early|late] evening[s]", tonight, tonite, dinnertime, dinner time]
daypart.night: [at night, in the night, last night]
# Makes {meal}, which only settles the half. Its members are those of daypart.
meal.morning: [breakfast]
meal.noon: [lunch, brunch]
meal.evening: [dinner, supper]
meal.night: [night]

# Each makes {clock}. An hour, as any {integer} vaguely is; the hour N by its name:
time.hour: ["{integer} (o'clock|oclock|h)"]
time.named.10: ["mid morning", midmorning]
time.named.12: ["[{clock}] (noon|midday|mid day)", noonish]
time.named.0: ["[{clock}] (midnight|mid night)"]
# An hour and its minutes as one number.
time.hundreds: ["{integer} (hours|hrs)"]
# Makes {minute}, as any two digits do.
time.minute: ["(oh|o|zero) {integer}"]
# An hour and its {minute}, as a clock shows them. Minutes after an hour, and before it. The same two in
# words that could also be a range. N minutes after it.
time.face: ["{clock} : {minute}"]
time.past: ["{integer} past {clock}", "{length} (past|after) {clock}", "{clock} [and] {integer} {minutes}"]
time.to: ["{integer} {minutes} (to|till|til|of) {clock}", "{length} before {clock}"]
time.past.bare: ["{integer} after {clock}"]
time.to.bare: ["{integer} (to|till|til|before) {clock}"]
time.plus.15: ["[a] quarter (past|after) {clock}"]
time.plus.30: ["half {clock}", "[a] half past {clock}"]
time.plus.45: ["three quarters past {clock}"]
time.plus.-15: ["[a] quarter (to|till|til|before|of) {clock}"]
# A time before noon, after it, or in a part of the day.
time.am: ["{clock} (am|a.m|a.m.|a m|a|in the am)"]
time.pm: ["{clock} (pm|p.m|p.m.|p m|p|in the pm)"]
time.daypart: ["{clock} [in] {daypart}", "{daypart} [,] [{about}] {clock}"]
# Words that make a number surely a time. time.same has those that leave it as it is.
time.firm: ["(at|@) [{about}] {clock}", "{clock} (ish|sharp|on the dot|o'clock)"]
# A {length} from now, or now. The same, before now.
time.after: ["in [{about}] {length} [time|from now]", "{length} from now", "[right] now"]
time.before: ["{length} ago"]

# ---- Shifts and ranges. {value} is any number, amount, date, period or time. {time} is only
# a time, and {amount} a number or money.

# A move by a {length} or one {unit}, or by N days.
shift.later:
  - "{length} (later|after that)"
  - "the {unit} after [that]"
  - "(push|move|put|pushed|moved) [it|that|this|things] back [by] {length}"
  - "(delay|postpone) [it|that|this] [by] {length}"
  - "later by {length}"
shift.days.1: ["[the] (next|following) day", day after]
shift.days.-1: ["[the] previous day", day before]
shift.earlier:
  - "{length} (earlier|sooner|before that)"
  - "the {unit} before [that]"
  - "(bring|pull) [it|that|this] forward [by] {length}"
  - "move [it|that|this] up [by] {length}"
  - "earlier by {length}"

# Words that leave a value as it is.
range.about: ["{about} {value}", "{value} or so", "{value} ish"]
# Both ends. Both ends, in words that after a mark.change say what is to become what.
range.between: ["between {value} (and|&|{to}) {value}", "between {amount} {unit} and {amount}"]
range.fromto: ["[from] {value} {to} {value}", "[from] {amount} {unit} {to} {amount}"]
# Two {range}s, each with one end.
range.both: ["{range} (and|but|,) {range}"]
# One end of a range of numbers: >, >=, < and <=.
range.above: ["(more than|greater than|higher than|over|above) {value}"]
range.least:
  - "(at least|(no|not) (less|fewer|lower) than|[a] minimum [of]|min) {value}"
  - "{value} [{unit}] (or (more|above|higher|better|over)|and (up|above|over)|+|minimum|at least)"
range.below: ["(less than|fewer than|lower than|cheaper than|under|below) {value}"]
range.most:
  - "(at most|(no|not) (more|higher) than|not over|up to|[a] maximum [of]|max) {value}"
  - "{value} [{unit}] (or (less|fewer|under|below|lower)|and (under|below)|at [the] most|max|maximum|tops)"
# The same, of dates and times.
range.after: ["(after|later than) {value}"]
range.earliest: ["((no|not) (earlier|sooner) than|not before|(on|at) or after) {value}", "[from] {value} (or later|or after|onwards|onward|at the earliest)"]
range.since: ["since {value}"] # as range.earliest, and a bare number after it is a year
range.before: ["(before|earlier than|prior to) {value}"]
range.latest: ["((no|not) later than|not after|(on|at) or before|by) {value}", "{value} (or earlier|or before|at the latest)"]

# ---- Words around values

# Phrases whose words are no value.
mark.other:
  - "[at] {figure} {word} [{word}] (street|st|road|rd|lane|ln|avenue|ave|boulevard|blvd)"
  - "good (morning|afternoon|evening|night)"
  - "(last|first) name"
  - "(one|a|just a) (sec|second|moment) [please]"
  - "(no|any|every|some|which) one"
  - "(may|sat) (i|we|be|have|not)"
  - "(i|we|you|it|they|that) may"
  - "first (of all|time|class)"
  - "(half|full) board"
  - "(for|by) now"
  - "{a} (good|nice|great|lovely) (day|evening|weekend|night|morning|afternoon)"
  - "24/7"
# Values that cannot be worked out, and are asked about whole.
unread.number: ["{a} (score|ton|handful)"]
unread.date:
  - may day
  - "[the] {weekday} (closest|nearest) [to] {date}"
  - "[the] (closest|nearest) {weekday} to {date}"
  - "[the] ({ordinal}|next) [to|from] last ({weekday}|day) [of|in] {period}"
  - "in {length} or {integer}"
  - "[in] (a few|several|some) (days|weeks|months|years) [ago|later|from now]"
unread.time: ["[in] (a few|several|some) (minutes|mins|hours) [ago|later|from now]"]
# Words that alone are as likely to mean something else.
mark.vague: [one, may, march, mar, jan, april, june, august, sat, sun, wed, mon, now, right now, "[a] couple", "[a] (single|pair)", "[the] (next|following|previous) day",
  "the (week|month|year|quarter)", for the day, "{figure} (m|b|t|p|c|a)"]
# Words that can stand between a value and another word that changes it.
mark.link: [the, of, a, an, in, from]
# Words that lead from a day to its month.
mark.of: [of]
# Words that keep a part of the day from settling an hour: "I can't do mornings, how about 6?"
mark.refusal: [not, "no", cant, cannot, dont, except, busy, never, instead of, rather than]
# Words of changing, and the word that names what to change to.
mark.change: ["(change|move|reschedule)[d]", changing, moving, "(switch|shift|push|bump)[ed]", swap, update, increase, raise, reduce, lower, postpone]
mark.target: [to]
# Words that list days of one month.
mark.and: [and, or, "&"]

# Words that put a value in doubt if they stand unread before it, after it, or on either side. Scales,
# parts and units of time do so too.
doubt.number.before: [few, several, some odd, many, bit, point, times, twice, double, triple, half, plus, minus, "*", "^", "/", "×", tens, hundreds, thousands]
doubt.number.after: [and a bit, and change, and something, something, odd, point, plus, minus, "* {figure}", "^", "/ {figure}", "×", "(x|times) {figure}", "+ {figure}", squared,
  "and a (dime|nickel|penny|cent)", "and {fraction}"]
doubt.date: [next, last, following, previous, ago, lunar]
doubt.date.before: [after, before, "(end|beginning|start|middle|fall|half) of", mid, eve, every, each, other, few, several, bit, days, past, black, cyber,
  spring, summer, autumn, winter]
doubt.date.after: [after, before, eve, prior, later, earlier]
doubt.time: [past, quarter, half, ago]
doubt.time.after: [utc, gmt, est, edt, cst, cdt, mst, mdt, pst, pdt, cet, cest, bst, ist, eastern, pacific, "(central|my|uk|us|london|new york) time", and a bit, something]
