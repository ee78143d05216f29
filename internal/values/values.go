// Package values finds whole numbers, amounts, dates and times in text. It knows nothing of slots or
// intents, and no word of any language: a [lang.Pack] gives it the words and their order, as phrases
// such as "{length} from {date}".
//
// [Finder.Find] works in four steps. It cuts the tokens into pieces (pieces.go), builds every item
// that a phrase allows (chart.go, by the table in rules.go), chooses the items that account for the
// most words (choose.go), and reports them (report.go), as doubtful if a telling word beside them is
// left unread (doubt.go).
// docs/values.md says what is read, and by which conventions.
package values

import (
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dialogkit/dialogkit/internal/lang"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// Kind says what a Value is.
type Kind uint8

// The kinds of value.
const (
	Number Kind = iota // a count or an amount of money
	Date               // a day, or a range of days
	Time               // a time of day, or a range of them
	Shift              // a move of a date or time that was given before: "an hour later"
	Digits             // digits spelt out one by one: "two oh two, double five"
)

// SharedCurrency is the Currency of an amount whose sign or word several currencies have.
const SharedCurrency = "$"

// A Value is what the tokens from Start up to End say. They include every word that it accounts for.
type Value struct {
	Kind       Kind
	Start, End int
	// Readings are its stored forms, likeliest first: "at 7" is 19:00 and 07:00. There are none if it
	// has the form of a value but is none ("February 30"), and none for a Shift.
	Readings []ontology.Value
	// Past has the readings that look back, for a Date whose words leave the direction open
	// ("March 3"). Readings then has those that look ahead.
	Past []ontology.Value
	// Vague marks words that are as likely to mean something else, such as a bare "3" as a time.
	Vague bool
	// Doubtful marks a value that an unread word could change, or that has two honest readings.
	Doubtful bool
	// Loose marks a range that stands for a named stretch, such as "the morning" or "next week".
	Loose bool
	// Currency is an amount's ISO 4217 code, or [SharedCurrency]. See also [Finder.Fits].
	Currency string
	// Unit is what a Number measures: "day", "night", "week", "hour", "minute", "percent", "ordinal"
	// or "other". A count of people or things has none. The unit's word lies after End.
	Unit string
	// Days and Minutes are the signed size of a Shift.
	Days, Minutes int

	codes string // of all the currencies that it can be in, with spaces between
}

// A Finder finds values. It is safe for concurrent use.
type Finder struct {
	grammar *grammar
	charts  sync.Pool
}

// New returns a Finder for the languages of packs. The first pack decides the conventions: the
// decimal mark, and the order of day and month.
func New(packs ...lang.Pack) *Finder {
	f := &Finder{grammar: compile(packs)}
	f.charts.New = func() any { return &chart{grammar: f.grammar} }
	return f
}

// Find appends the values in text to dst, ordered by Start. The tokens are those of [words.Split].
// Values of different kinds may overlap. Days are counted in the calendar of now's zone; with a zero
// now, only dates that name their year have readings. A text with too many values to read, some
// hundreds, is one doubtful Number, Date and Time without readings.
func (f *Finder) Find(dst []Value, text string, tokens []words.Token, now time.Time) []Value {
	c := f.charts.Get().(*chart)
	c.now, c.today = now, dayOf(now)
	c.pieces = f.grammar.cut(c.pieces[:0], text, tokens)
	c.fill()
	if c.overflowed {
		for _, kind := range []Kind{Number, Date, Time} {
			dst = append(dst, Value{Kind: kind, End: len(tokens), Doubtful: true})
		}
		return dst
	}
	dst = c.report(dst)
	if len(c.pieces) <= mostPooledPieces {
		f.charts.Put(c)
	}
	return dst
}

// The chart of a longer text is not kept, so that one such text does not hold memory for good.
const mostPooledPieces = 256

// SharesCurrency reports whether the signs or words of two amounts can mean one currency. "$" and "pesos" can,
// and "dollars" and "pesos" cannot.
func (v Value) SharesCurrency(other Value) bool {
	isShared := func(code string) bool { return strings.Contains(other.codes, code) }
	return v.codes == anyCurrency || other.codes == anyCurrency || slices.ContainsFunc(strings.Fields(v.codes), isShared)
}

// Fits reports whether an amount's sign or word can mean the currency with an ISO 4217 code.
// An amount that has none fits any.
func (f *Finder) Fits(v Value, currency string) bool {
	return v.Currency == "" || v.codes == anyCurrency || slices.Contains(strings.Fields(v.codes), strings.ToUpper(currency))
}
