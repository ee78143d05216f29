package track

import (
	"math"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/ontology"
)

// Saved weights belong to these very features. A new one has no weight in an older model, but
// changing one, or what is proposed, calls for a new revision, and the older ones must keep theirs.
//
// Most bags are used twice: under a salt that all slots share, which carries over to rare
// slots and values, and under the slot's own.

func (e *evidence) salts(kind string) (shared, own linear.Feature) {
	shared = linear.Hash(kind)
	return shared, shared.With(e.id)
}

// use adds a bag under the shared salt, the slot's own, and one for each word of the slot's name.
func (e *evidence) use(sheet *linear.Sheet, bag linear.Bag, shared linear.Feature) {
	sheet.Use(bag, shared)
	e.useBySlot(sheet, bag, shared)
}

func (e *evidence) useBySlot(sheet *linear.Sheet, bag linear.Bag, shared linear.Feature) {
	sheet.Use(bag, shared.With(e.id))
	if e.kin != 0 {
		sheet.Use(bag, shared.With(e.kin))
	}
	for _, trait := range e.traits {
		sheet.Use(bag, shared.With(trait))
	}
}

func (e *evidence) describeValue(sheet *linear.Sheet, p proposal) {
	shared, own := e.salts("value")
	e.use(sheet, e.situation, shared)
	said := p.mention != nil || p.alias != nil || p.span != nil
	before, after := e.rivals(p.value, -1)
	source := linear.Hash("source").If(p.mention != nil).If(p.alias != nil).If(p.span != nil).With(p.prompted)
	if p.carried != nil || e.traits != nil {
		source = source.If(p.carried != nil).If(p.value == e.current)
		sheet.Put(source.With(e.part), source.With(e.systemActs).With(e.status), source.If(e.asked))
	}
	e.use(sheet, sheet.Bag(source, source.If(before || after), source.With(e.status),
		linear.Hash("rule").With(linear.Hash(string(p.rule))).If(p.value == e.ruledValue)), shared)

	identity := own.With(linear.Hash(p.value.String()))
	if e.several || isOpen(&e.spotter.Slots[e.slot]) {
		e.describeSource(sheet, p, source)
	}
	e.describeLikeness(sheet, p.value, shared.If(said).If(p.prompted != 0 || p.carried != nil))
	if usual := e.usualValues(); usual != nil && (e.spotter.Slots[e.slot].Values != nil || slices.Contains(usual, p.value.String())) {
		e.describeListed(sheet, p, identity)
	}
	if p.carried != nil && !said {
		e.describeCarrying(sheet, p)
	}
	if p.prompted != 0 && !said {
		sheet.Use(e.opening, shared.With(p.prompted))
		if e.traits != nil {
			sheet.Use(e.grams, shared.With(p.prompted).If(e.spotter.Slots[e.slot].IsIntent()), shared.With(e.systemActs).If(e.current.IsUnset()))
		}
	}
	if m := p.mention; m != nil {
		quality := linear.Hash("quality").With(linear.Feature(m.Quality)).If(m.Covered)
		sheet.Put(quality, quality.If(e.asked), quality.If(m.End-m.Start > 1), linear.Hash("negated").With(linear.Feature(m.Negated)))
		sheet.Put(linear.Hash("worded").With(e.words[m.Start]).With(identity), linear.Hash("match").With(e.words[m.Start]))
	}
	if p.sign != "" {
		sheet.Put(linear.Hash("bound"), linear.Hash("bound").With(linear.Hash(p.sign)))
	} else if p.mention != nil && p.mention.Parsed && p.value.IsRange() {
		sheet.Put(linear.Hash("range"))
	}
	if m := p.alias; m != nil {
		strength := linear.Hash("alias").With(linear.Feature(m.Entry.Strength))
		sheet.Put(strength, strength.With(linear.Feature(m.Quality)), linear.Hash("alias over").With(e.word(m.Start)).If(p.mention != nil))
	}
	if p.span != nil {
		e.putShape(sheet, p.span)
		sure := linear.Hash("tagged").With(linear.Feature(math.Ceil(4 * math.Sqrt(p.tagged)))).If(p.tagged > 0.8).If(p.tagged > 0.97)
		sheet.Put(sure, sure.If(p.alias != nil), sure.If(e.asked), sure.With(e.status))
	}
	if start, end, _ := p.place(); said {
		e.putContext(sheet, p.value, start, end)
	}
	e.use(sheet, sheet.Bag(), shared)
}

func (e *evidence) putContext(sheet *linear.Sheet, v ontology.Value, start, end int) {
	left, right := linear.Hash("left"), linear.Hash("right")
	l1, l2, r1, r2 := e.word(start-1), e.word(start-2), e.word(end), e.word(end+1)
	sheet.Put(left.With(1).With(l1), left.With(2).With(l2), left.With(l2).With(l1),
		right.With(1).With(r1), right.With(2).With(r2), right.With(r1).With(r2))
	for at := max(start-6, 0); at < start; at++ {
		sheet.Put(left.With(e.word(at)))
	}
	for at := end; at < min(end+3, len(e.words)); at++ {
		sheet.Put(right.With(e.word(at)))
	}
	before, after := e.rivals(v, start)
	sheet.Put(linear.Hash("rivals").If(before).If(after), linear.Hash("starts").With(e.words[0]),
		linear.Hash("first clause").If(e.user.Notes[start].Clause == 0).With(e.status))
}

// putShape describes a stretch of open text by its own words.
func (e *evidence) putShape(sheet *linear.Sheet, m *scan.Mention) {
	capital := func(at int) bool {
		if at < 0 || at >= len(e.words) {
			return false
		}
		first, _ := utf8.DecodeRuneInString(e.user.Wording(at, at+1))
		return unicode.IsUpper(first)
	}
	sheet.Put(linear.Hash("tokens").With(linear.Feature(m.End-m.Start)),
		linear.Hash("opens").If(capital(m.Start-1)).If(capital(m.Start)).If(m.Start == 0),
		linear.Hash("closes").If(capital(m.End-1)).If(capital(m.End)),
		linear.Hash("first").With(e.words[m.Start]), linear.Hash("last").With(e.words[m.End-1]))
	for at := m.Start; at < m.End; at++ {
		sheet.Put(linear.Hash("inside").With(e.word(at)))
	}
}

func (e *evidence) describeDontCare(sheet *linear.Sheet) {
	shared, own := e.salts("dontcare")
	e.use(sheet, e.situation, shared)
	e.describeLikeness(sheet, ontology.Value{}, shared)
	_, valued := e.rivals(ontology.DontCare(), -1)
	rule := linear.Hash("rule").If(e.ruledValue.IsDontCare())
	cues := linear.Hash("cues").If(e.user.Has(scan.Indifference)).If(e.user.Has(scan.Any))
	sheet.Put(rule, rule.With(e.status), cues.If(e.asked), linear.Hash("valued").If(valued))
	e.putName(sheet)
	var strength uint8
	for _, m := range e.aliases {
		if m.Entry.slot == e.slot && m.Entry.Value.IsDontCare() && m.Quality <= lexicon.Inflected && !e.isNew {
			strength = max(strength, m.Entry.Strength)
		}
	}
	if strength > 0 {
		sheet.Put(linear.Hash("alias").With(linear.Feature(strength)))
	}
	e.use(sheet, sheet.Bag(linear.Hash("system named").If(e.named(e.system) != nil).If(e.asked)), shared)
	sheet.Use(e.grams, own, shared.If(e.asked))
	e.useBySlot(sheet, e.cued, shared)
	sheet.Use(e.systemWords, own)
	if e.named(e.user) != nil {
		sheet.Use(e.grams, shared.With(linear.Hash("named")))
	}
	if e.asked {
		sheet.Use(e.opening, shared)
	}
}

// putName describes how the user named the slot in focus.
func (e *evidence) putName(sheet *linear.Sheet) {
	if e.traits != nil {
		e.putOverlap(sheet, e.profiles[e.slot].described)
	}
	e.putNameContext(sheet)
}

func (e *evidence) putNameContext(sheet *linear.Sheet) {
	m := e.named(e.user)
	if m == nil {
		return
	}
	name := linear.Hash("name")
	sheet.Put(name.With(linear.Feature(m.Quality)), name.With(1).With(e.word(m.Start-1)), name.With(2).With(e.word(m.End)))
	for at := max(m.Start-4, 0); at < min(m.End+3, len(e.words)); at++ {
		if at < m.Start || at >= m.End {
			sheet.Put(name.If(at < m.Start).With(e.word(at)))
		}
	}
}

func (e *evidence) describeRemoval(sheet *linear.Sheet, rejected bool) {
	shared, _ := e.salts("unset")
	e.use(sheet, e.situation, shared)
	sheet.Use(sheet.Bag(linear.Hash("rule").If(rejected)), shared)
	sheet.Use(e.grams, shared.If(e.spotter.Slots[e.slot].IsIntent()))
}

func (e *evidence) describeItemRemoval(sheet *linear.Sheet, p proposal) {
	shared, _ := e.salts("remove item")
	if m := p.mention; m != nil {
		e.putContext(sheet, p.value, m.Start, m.End)
	} else {
		sheet.Use(e.grams, shared)
	}
	e.use(sheet, sheet.Bag(linear.Hash("rule").With(linear.Hash(string(p.rule))).If(p.mention != nil).If(e.ruledValue.IsUnset())), shared)
}

func (e *evidence) describeElsewhere(sheet *linear.Sheet) {
	shared, own := e.salts("elsewhere")
	e.use(sheet, e.situation, shared)
	sheet.Use(e.grams, own)
}

func (e *evidence) describeRequest(sheet *linear.Sheet) {
	shared, _ := e.salts("request")
	e.describeLikeness(sheet, ontology.Value{}, shared)
	offered := slices.ContainsFunc(e.state.Prompt.meant(), func(a dialog.Action) bool {
		return a.Act() == dialog.ActRequest && slices.ContainsFunc(a.Args(), func(arg dialog.Arg) bool { return arg.Key == e.spotter.Slots[e.slot].Key })
	})
	_, valued := e.rivals(ontology.Value{}, -1)
	e.putName(sheet)
	e.use(sheet, sheet.Bag(linear.Hash("bias"), linear.Hash("rule").If(e.ruledFor(e.slot, dialog.ActRequest)), linear.Hash("valued").If(valued)), shared)
	e.useBySlot(sheet, e.grams, shared)
	if e.traits != nil {
		sheet.Use(e.grams, shared)
	}
	if offered || e.named(e.system) != nil {
		sheet.Use(e.opening, shared.If(offered))
	}
}
