package bottest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/internal/values"
	"github.com/dialogkit/dialogkit/ontology"
)

// A mention is the tokens from start up to end, with all that they could mean.
type mention struct {
	start, end int
	senses     []sense
}

// mentions returns, for each token, the longest mention that starts at it. Its end is 0 if there is none.
func (p passage) mentions() []mention {
	longest := make([]mention, len(p.tokens))
	add := func(start, end int, m sense) {
		if end > longest[start].end {
			longest[start] = mention{start, end, nil}
		}
		if end == longest[start].end {
			longest[start].senses = append(longest[start].senses, m)
		}
	}
	for _, m := range p.phrases.Find(nil, p.tokens) {
		add(m.Start, m.End, m.Entry)
	}
	names := p.names.Find(nil, p.tokens)
	for _, quality := range []lexicon.Quality{lexicon.Exact, lexicon.Inflected} {
		for _, m := range names {
			if m.Quality == quality {
				add(m.Start, m.End, m.Entry)
			}
		}
	}
	found := p.finder.Find(nil, p.line, p.tokens, p.now)
	for _, s := range p.slots {
		for _, v := range found {
			if value := readingFor(s, v); !value.IsUnset() && !v.Vague && p.isInCurrency(s, v) {
				add(v.Start, v.End, sense{slot: s.Key().Slot, value: value})
			}
		}
		if s.Info().Kind == ontology.KindPattern {
			p.findCodes(s, add)
		}
	}
	return longest
}

func (p passage) isInCurrency(s ontology.Slot, v values.Value) bool {
	return s.Info().Kind != ontology.KindMoney || p.finder.Fits(v, s.Info().Currency)
}

// readingFor returns the likeliest reading of a number, amount, date, period or time that a slot can hold, if any.
func readingFor(s ontology.Slot, v values.Value) ontology.Value {
	kind := values.Number
	switch s.Info().Kind {
	case ontology.KindDate, ontology.KindPeriod:
		kind = values.Date
	case ontology.KindTime:
		kind = values.Time
	}
	if v.Kind != kind || !s.Info().Kind.Ordered() && s.Info().Kind != ontology.KindPeriod {
		return ontology.Value{}
	}
	readings := v.Readings
	if s.Info().Tense == ontology.Past {
		readings = slices.Concat(v.Past, readings)
	}
	for _, reading := range readings {
		if stored := storedForm(s, reading); s.Check(stored) == nil {
			return stored
		}
	}
	return ontology.Value{}
}

// storedForm makes an amount of a number, and a period of a day or a range of days, if the slot holds those.
func storedForm(s ontology.Slot, reading ontology.Value) ontology.Value {
	switch items := reading.Items(); {
	case s.Info().Kind == ontology.KindMoney && len(items) == 1:
		return numberFor(s, items[0])
	case s.Info().Kind == ontology.KindPeriod && len(items) > 0:
		return ontology.Of(strings.TrimPrefix(items[0], ">=") + "/" + strings.TrimPrefix(items[len(items)-1], "<="))
	}
	return reading
}

func (p passage) findCodes(s ontology.Slot, add func(start, end int, m sense)) {
	const longestCode = 12 // tokens
	for start := range p.tokens {
		for end := start + 1; end <= min(start+longestCode, len(p.tokens)); end++ {
			if v := ontology.Of(p.wording(start, end)); s.Check(v) == nil {
				add(start, end, sense{slot: s.Key().Slot, value: v})
			}
		}
	}
}

// wholeValue reads all of a passage as a value of a slot. It is unset if the passage is none.
func (p passage) wholeValue(s ontology.Slot) ontology.Value {
	var items []string
	for _, m := range p.mentions() {
		v := m.valueFor(s.Key().Slot)
		if !v.IsUnset() && m.start == 0 && m.end == len(p.tokens) {
			return v
		}
		items = append(items, v.Items()...)
	}
	v := ontology.Of(p.wording(0, len(p.tokens)))
	if s.Info().Multi && len(items) > 0 {
		v = ontology.Of(items...)
	}
	if s.Check(v) != nil {
		return ontology.Value{}
	}
	return v
}

func (m mention) valueFor(slot string) ontology.Value {
	for _, one := range m.senses {
		if one.slot == slot && !one.value.IsUnset() {
			return one.value
		}
	}
	return ontology.Value{}
}

// endFor returns the mention's end if it is a value of a slot, and otherwise 0.
func (m mention) endFor(slot string) int {
	if m.valueFor(slot).IsUnset() {
		return 0
	}
	return m.end
}

// first returns the mention's first sense of a kind, or the zero sense.
func (m mention) first(isKind func(sense) bool) sense {
	if at := slices.IndexFunc(m.senses, isKind); at >= 0 {
		return m.senses[at]
	}
	return sense{}
}

func (m mention) act() dialog.Act { return m.first(func(m sense) bool { return m.act != "" }).act }
func (m mention) intent() string {
	return m.first(func(m sense) bool { return m.intent != "" }).intent
}
func (m mention) row() string { return m.first(func(m sense) bool { return m.row != "" }).row }

// name returns the slot that the mention is a name of, or "".
func (m mention) name() string {
	return m.first(func(m sense) bool { return m.slot != "" && m.value.IsUnset() }).slot
}

// The contents of a passage are what its mentions come to.
type contents struct {
	acts           []dialog.Act // of its stock phrases
	intents, names []string
	row            string
	values         []dialog.Arg
	choice         string // a slot of which it has several values to choose from
	list           lineReader
}

// contents reads a passage from left to right, taking the longest mention at each step.
func (p passage) contents(asks bool) contents {
	var c contents
	mentions := append(p.mentions(), mention{})
	for at := 0; at < len(p.tokens); {
		if counter, count, end := p.countAt(at, mentions); end > at {
			c.list.isOpen, c.list.counted, at = false, true, end
			c.list.add(counter, count)
			continue
		}
		m := mentions[at]
		c.list.pass(p, at)
		at = max(at+1, m.end)
		switch slot, v := p.bareValue(m, mentions, c); {
		case m.act() != "":
			c.acts = appendNew(c.acts, m.act())
		case m.row() != "" && p.endsAt("id_before", m.start):
			c.row = cmp.Or(c.row, m.row())
		case m.name() != "":
			c.names = appendNew(c.names, m.name())
			slot, _ = p.domain.Slot(m.name())
			v, at = p.namedValue(slot, m, mentions, asks)
			p.addValue(&c, slot, v)
		case slot != nil:
			p.addValue(&c, slot, v)
		case m.intent() != "":
			c.intents = appendNew(c.intents, m.intent())
		case m.row() != "" && !p.isCount(m):
			c.row = cmp.Or(c.row, m.row())
		}
	}
	p.takeLines(&c, asks)
	return c
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func (c *contents) index(slot string) int {
	return slices.IndexFunc(c.values, func(arg dialog.Arg) bool { return arg.Key.Slot == slot })
}

func (p passage) addValue(c *contents, s ontology.Slot, v ontology.Value) {
	if v.IsUnset() || s.Check(v) != nil {
		return
	}
	if p.lineRoles.members[s.Key()] {
		c.list.add(s.Key(), v)
	}
	switch at := c.index(s.Key().Slot); {
	case at < 0:
		c.values = append(c.values, dialog.Arg{Key: s.Key(), Value: v})
	case s.Info().Multi:
		if all := ontology.Of(slices.Concat(c.values[at].Value.Items(), v.Items())...); s.Check(all) == nil {
			c.values[at].Value = all
		}
	case c.values[at].Value != v && s.Info().Role.Informable():
		c.choice = s.Key().Slot
	}
}

// isCount is true of the 3 in "I found 3 places".
func (p passage) isCount(m mention) bool {
	isNumber := m.end == m.start+1 && p.tokens[m.start].Class == words.Number
	beforeWord := m.end < len(p.tokens) && p.tokens[m.end].Class != words.Mark
	return isNumber && beforeWord && !p.startsAt("link", m.end) && !p.startsAt("id_after", m.end)
}

// bareValue gives a value with no name before it to the slot that is named after it ("2 nights"),
// or else to the first that has no value yet. A number, a yes or a no needs the name.
func (p passage) bareValue(m mention, mentions []mention, c contents) (best ontology.Slot, v ontology.Value) {
	if m.end == 0 || p.endsAt("not", m.start) {
		return nil, v
	}
	named := mentions[m.end].name()
	for _, s := range p.slots {
		slot, kind := s.Key().Slot, s.Info().Kind
		isNumber := kind.Ordered() && kind != ontology.KindDate && kind != ontology.KindTime
		needsName := isNumber || p.skip("yes_or_no", m.start) == m.end
		switch value := m.valueFor(slot); {
		case value.IsUnset():
		case slot == named:
			return s, value
		case needsName && !slices.Contains(c.names, slot):
		case best == nil, c.index(best.Key().Slot) >= 0 && c.index(slot) < 0 && !best.Info().Multi:
			best, v = s, value
		}
	}
	return best, v
}

// namedValue returns the value that goes with a slot's name, if any, and the token after both.
func (p passage) namedValue(s ontology.Slot, name mention, mentions []mention, asks bool) (ontology.Value, int) {
	info, start := s.Info(), p.skip("link", name.end)
	isOpenText := info.Kind == ontology.KindText && s.Values() == nil && !info.Role.Has(ontology.Constraint)
	asksForIt := asks && p.has("open_question")
	switch {
	case p.endsAt("any_before", name.start) && !p.endsAt("have_any", name.start), p.startsAt("any_after", name.end):
		return ontology.DontCare(), name.end
	case info.Kind == ontology.KindBool && p.endsAt("without", name.start):
		return ontology.Of("false"), name.end
	case info.Kind == ontology.KindBool && (!asks || p.endsAt("with", name.start)):
		return ontology.Of("true"), name.end
	case isOpenText && !asksForIt:
		if end := p.textEnd(start); end > start && end >= mentions[start].endFor(s.Key().Slot) {
			return ontology.Of(p.wording(start, end)), end
		}
	}
	if v := mentions[start].valueFor(s.Key().Slot); !v.IsUnset() {
		return v, mentions[start].end
	}
	return ontology.Value{}, name.end
}

// textEnd takes all the rest of a clause for open text, so that a value with a word too many is seen to be wrong.
func (p passage) textEnd(start int) int {
	if p.startsAt("no_text", start) {
		return start
	}
	end := p.find("text_end", start)
	if end == len(p.tokens) && p.endsSentence(end-1) {
		end--
	}
	return end
}
