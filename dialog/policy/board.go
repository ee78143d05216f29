package policy

import (
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// Saved weights belong to these very features. Changing one calls for a new model version.

// A board lays out a yes-or-no choice for each move that a speaker could make.
type board struct {
	sheet   linear.Sheet
	moves   []move
	strange bool // training wants every declared domain taken as new

	state      dialog.State
	past       [][]move // by turn, the last first
	signatures [3]linear.Feature
	general    linear.Bag

	// The rest is about the domain in focus.
	domain  ontology.Domain // nil if it was not declared
	isNew   bool
	intent  ontology.Intent
	stage   linear.Feature // how far the intent has come
	recency linear.Feature // when the domain was last spoken of
	setting linear.Bag
}

// Turns further back than this are not looked at.
const maxPast = 24

func (m move) actID() linear.Feature {
	if strings.HasPrefix(m.Key.Slot, "#") {
		return linear.Hash(string(m.Act)).With(linear.Hash(m.Key.Slot))
	}
	return linear.Hash(string(m.Act))
}

func (m move) keyID() linear.Feature { return linear.Hash(m.Key.Domain).With(linear.Hash(m.Key.Slot)) }

// signature stands for the set of acts among the moves that pass a test.
func signature(moves []move, passes func(move) bool) (f linear.Feature) {
	acts := make([]linear.Feature, 0, 8)
	for _, m := range moves {
		if passes(m) && !slices.Contains(acts, m.actID()) {
			acts, f = append(acts, m.actID()), f+m.actID().With(1)
		}
	}
	return f
}

func (b *board) turn(back int) []move {
	if back < len(b.past) {
		return b.past[back]
	}
	return nil
}

func (b *board) lay(p *Predictor, s dialog.Situation) {
	b.sheet.Reset()
	b.moves, b.state, b.past = b.moves[:0], s.State, append(b.past[:0], movesOf(s.Last.Actions))
	for _, t := range slices.Backward(s.Earlier[max(len(s.Earlier)-maxPast, 0):]) {
		b.past = append(b.past, movesOf(t.Actions))
	}
	for back := range b.signatures {
		b.signatures[back] = signature(b.turn(back), func(move) bool { return true }).With(linear.Feature(back))
		for _, m := range b.turn(back) {
			b.sheet.Put(m.actID().With(linear.Feature(back)))
		}
	}
	last, before := b.signatures[0], b.signatures[1]
	b.general = b.sheet.Bag(linear.Hash("bias"), last, before, last.With(before), last.With(before).With(b.signatures[2]))

	var domains []string
	for _, name := range p.names {
		if len(s.Last.Domains) == 0 || slices.Contains(s.Last.Domains, name) {
			domains = append(domains, name)
		}
	}
	slices.SortStableFunc(domains, func(x, y string) int { return b.turnsSince(y) - b.turnsSince(x) })
	b.setting = b.sheet.Bag()
	for _, name := range domains {
		moves := p.byDomain[name]
		if b.isNew = moves == nil || b.strange && p.anyMove[name] != nil; b.isNew {
			moves = p.anyMove[name]
		}
		b.focus(p, name)
		b.layDomain(moves)
	}
	// The domain in focus is now the one last spoken of.
	for _, m := range p.byDomain[""] {
		b.offer(m)
		b.sheet.Use(b.general, m.actID())
		b.sheet.Use(b.setting, m.actID())
	}
}

func (b *board) offer(m move) {
	b.moves = append(b.moves, m)
	b.sheet.Choice()
	b.sheet.Option(0)
	b.sheet.Option(-3)
}

func (b *board) turnsSince(domain string) int {
	for back, moves := range b.past {
		if slices.ContainsFunc(moves, func(m move) bool { return m.Key.Domain == domain }) {
			return back
		}
	}
	return maxPast + 1
}

func (b *board) focus(p *Predictor, name string) {
	b.domain, b.intent = nil, ontology.Intent{}
	active, leadsOn := b.state.Summary().Intents[name], false
	if at := slices.IndexFunc(p.domains, func(d ontology.Domain) bool { return d.Name() == name }); at >= 0 {
		b.domain = p.domains[at]
		for _, intent := range b.domain.Info().Intents {
			if leadsOn = leadsOn || intent.Transactional && intent.Name != active; intent.Name == active {
				b.intent = intent
			}
		}
	}
	missing := 0
	for _, slot := range b.intent.Required {
		if b.state.Value(ontology.Key{Domain: name, Slot: slot}).IsUnset() {
			missing++
		}
	}
	inDomain := func(m move) bool { return m.Key.Domain == name }
	b.stage = linear.Hash("stage").If(active == "").If(b.intent.Transactional).If(missing == 0)
	b.recency = signature(b.past[0], inDomain).With(linear.Feature(min(b.turnsSince(name), 4)))
	last, own := b.signatures[0], linear.Hash(name).With(linear.Hash(active))
	if b.isNew {
		own = 0
	}
	for _, m := range b.past[0] {
		if b.sheet.Put(b.stage.With(m.actID()), b.stage.With(m.actID()).If(leadsOn), own.With(m.actID())); inDomain(m) && !b.isNew {
			b.sheet.Put(m.actID().With(m.keyID()))
		}
	}
	b.putEarlierActs(inDomain)
	b.setting = b.sheet.Bag(b.stage, b.stage.With(last), b.stage.With(last).With(b.signatures[1]), b.stage.With(last).If(leadsOn), b.recency,
		linear.Hash("missing").With(linear.Feature(min(missing, 4))), own.With(b.stage), own.With(b.stage).With(last))
}

// putEarlierActs notes which acts the dialog has had in the domain, such as an offer.
func (b *board) putEarlierActs(inDomain func(move) bool) {
	seen := make([]linear.Feature, 0, 16)
	for _, moves := range b.past[1:] {
		for _, m := range moves {
			if (inDomain(m) || m.Key.Slot == "") && !slices.Contains(seen, m.actID()) {
				seen = append(seen, m.actID())
				b.sheet.Put(linear.Hash("ever").With(m.actID()).With(b.signatures[0]))
			}
		}
	}
}

// layDomain takes moves in the order of their slots.
func (b *board) layDomain(moves []move) {
	var part, core linear.Bag
	var names []linear.Feature
	for i, m := range moves {
		if i == 0 || m.Key != moves[i-1].Key {
			part, core = b.describeSlot(m.Key)
			names = names[:0]
			for word := range strings.FieldsSeq(strings.ToLower(words.Spaced(m.Key.Slot))) {
				names = append(names, linear.Hash(word))
			}
		}
		act := m.actID()
		b.offer(m)
		b.sheet.Use(b.general, act)
		b.sheet.Use(b.setting, act)
		b.sheet.Use(part, act)
		if b.isNew {
			b.sheet.Use(core, act, act.With(1))
			b.sheet.Use(part, act.With(1))
		} else {
			b.sheet.Use(core, act, act.With(m.keyID()))
			b.sheet.Use(b.setting, act.With(m.keyID()))
		}
		for _, name := range names {
			b.sheet.Use(core, act.With(name))
		}
	}
}

func (b *board) describeSlot(key ontology.Key) (part, core linear.Bag) {
	v, onSlot := b.state.Value(key), func(m move) bool { return m.Key == key }
	_, hasDefault := b.intent.Defaults[key.Slot]
	role := linear.Hash("role").If(slices.Contains(b.intent.Required, key.Slot)).If(slices.Contains(b.intent.Optional, key.Slot)).If(hasDefault).If(v.IsUnset()).If(v.IsDontCare())
	var neededLater, informable, closed bool
	if b.domain != nil {
		neededLater = slices.ContainsFunc(b.domain.Info().Intents, func(i ontology.Intent) bool {
			return i.Transactional && i.Name != b.intent.Name && slices.Contains(i.Required, key.Slot)
		})
		if s, ok := b.domain.Slot(key.Slot); ok {
			informable, closed = s.Info().Role.Informable(), s.Values() != nil
		}
	}
	var ever linear.Feature
	for back := len(b.past) - 1; back > 0; back-- {
		if acts := signature(b.past[back], onSlot); acts != 0 {
			ever = acts
			b.sheet.Put(acts.With(b.stage).With(linear.Feature(back % 2)))
		}
	}
	now, before := signature(b.past[0], onSlot), signature(b.turn(1), onSlot).With(1)
	last, nature := b.signatures[0], role.If(neededLater).If(informable).If(closed)
	part = b.sheet.Bag(role.With(b.stage).With(last), role.With(b.stage).With(now).With(b.signatures[1]), nature.With(b.stage), nature.With(b.stage).With(last),
		now.With(before).With(last), now.With(last).With(b.signatures[1]), before.With(last), ever.With(last).With(b.stage), ever.With(nature).With(b.stage),
		now.With(b.recency), role.With(b.stage).With(now).With(before))
	return part, b.sheet.Bag(linear.Hash("slot"), now.With(2), role.With(b.stage), ever.With(3), b.recency.With(now))
}
