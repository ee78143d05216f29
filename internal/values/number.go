package values

import (
	"strings"

	"github.com/dialogkit/dialogkit/internal/text/words"
)

// A number is a value, with what it needs to grow into a larger one.
type number struct {
	value ratio
	long  string // the stored form of figures that are too long for a ratio
	// room is the bound below which a number can be added: 10 after "twenty", 100 after "two hundred".
	room int64
	// scale is the last word that multiplied it.
	scale   int64
	figures bool // it is written in digits alone
	ordinal bool
	counts  bool // its words, such as "a couple", are never an hour or a day
}

func (n number) stored() (string, bool) {
	if n.long != "" {
		return n.long, true
	}
	return n.value.decimal()
}

func numberOf(value ratio) (meaning, bool) { return meaning{number: number{value: value}}, true }

// numberPart returns a phrase's first number, of whichever category.
func (m *match) numberPart() *item { return m.part(aNumber, anInteger, aFraction, aFigure) }

func (m *match) numberPair() (first, last *item, ok bool) {
	return m.pair(aNumber, anInteger, aFraction)
}

// roomAfter is the room that a single word for n leaves.
func roomAfter(n int) int64 {
	switch {
	case n >= 100 && n%100 == 0:
		return 100
	case n == 60 || n == 80: // French counts on to 79 and 99 from these
		return 20
	case n >= 20 && n%10 == 0:
		return 10
	}
	return 0
}

func numeral(m *match) (meaning, bool) {
	return meaning{number: number{value: whole(m.n), room: roomAfter(m.n)}}, true
}

func countWord(m *match) (meaning, bool) {
	return meaning{number: number{value: whole(m.n), counts: true}}, true
}

// scaleWord is a word such as "hundred", which is also a number alone.
func scaleWord(m *match) (meaning, bool) {
	n := number{value: whole(m.n), scale: int64(m.n)}
	if m.n%10 == 0 {
		n.room = n.scale
	} else {
		n.counts = true
	}
	return meaning{number: n, n: m.n}, m.n > 0
}

// pluralScale is one such as "millions", which alone is no number.
func pluralScale(m *match) (meaning, bool) {
	out, ok := scaleWord(m)
	out.n = 0
	return out, ok
}

// suffixWord is one such as "k", which only multiplies.
func suffixWord(m *match) (meaning, bool) {
	return meaning{number: number{value: whole(m.n), scale: int64(m.n), counts: true}}, m.n > 0
}

func bareScale(m *match) (meaning, bool) {
	scale := m.part(aScale)
	if scale == nil {
		return meaning{}, false
	}
	return meaning{number: scale.number}, scale.n != 0
}

func integer(m *match) (meaning, bool) {
	n := m.numberPart()
	if n == nil || !n.value.isWhole() || n.value.num < 0 {
		return meaning{}, false
	}
	return meaning{number: n.number, n: int(min(n.value.num, 1<<30))}, true
}

// product reads "two hundred" and "2.5k". A scale multiplies only what is smaller than itself, so
// that "two thousand five hundred" is not 2005 hundreds.
func product(m *match) (meaning, bool) {
	n, scale := m.numberPart(), m.part(aScale)
	if n == nil || scale == nil || n.value.num <= 0 || scale.scale == 10 && !n.value.isWhole() {
		return meaning{}, false
	}
	out := number{value: n.value.times(scale.value), scale: scale.scale, counts: scale.counts}
	if n.value.isWhole() {
		out.room = scale.room
	}
	isFigure := n.figures && scale.scale > 10 // "1500k"
	isDozens := scale.scale%10 != 0 && n.value.less(whole(100))
	return meaning{number: out}, n.value.less(scale.value) || isFigure || isDozens
}

// sum reads "twenty one" and "two hundred and five". In a script without spaces, a last digit
// counts in the next place down: 两千八 is 2800.
func sum(m *match) (meaning, bool) {
	out, ok := sumInPlace(m)
	if high, low, _ := m.numberPair(); ok && low.value.num < 10 && m.shortens(high, low) {
		out.value = high.value.plus(low.value.times(ratio{max(high.room/10, 1), 1}))
	}
	return out, ok
}

func (m *match) shortens(high, low *item) bool {
	return high.end == low.start && high.scale != 0 && m.pieces[high.end-1].class == words.Character
}

func sumInPlace(m *match) (meaning, bool) {
	high, low, ok := m.numberPair()
	if !ok || !low.value.isWhole() || low.value.num <= 0 || low.value.num >= high.room {
		return meaning{}, false
	}
	return meaning{number: number{value: high.value.plus(low.value), room: low.room, scale: low.scale}}, true
}

// reversedSum reads units before tens: "einundzwanzig".
func reversedSum(m *match) (meaning, bool) {
	units, tens, ok := m.numberPair()
	if !ok || units.figures || tens.figures || units.n < 1 || units.n > 9 {
		return meaning{}, false
	}
	return meaning{number: number{value: whole(tens.n + units.n)}}, tens.n < 100 && roomAfter(tens.n) > 0
}

// spacedGroups reads "12 500".
func spacedGroups(m *match) (meaning, bool) {
	high, low, ok := m.numberPair()
	if !ok || !high.figures || !low.figures || !high.value.isWhole() || m.pieces[high.start].text[0] == '0' {
		return meaning{}, false
	}
	group := m.pieces[low.start].text
	if end := strings.IndexAny(group, ".,"); end >= 0 {
		group = group[:end]
	}
	out := number{value: high.value.times(whole(1000)).plus(low.value), figures: true}
	return meaning{number: out}, len(group) == 3 && small(group) >= 0 && low.end == low.start+1 && len(m.pieces[high.start].text) <= 3
}

func negative(m *match) (meaning, bool) {
	n := m.part(aNumber, aMoney)
	if n == nil {
		return meaning{}, false
	}
	// A hyphen that is no token is a sign only for a range's end, as it cannot start a value.
	first := m.pieces[m.start]
	out := meaning{number: number{value: n.value.times(whole(-1))}, text: n.text}
	return out, n.value.num > 0 && (first.opens || first.sign && first.optional)
}
