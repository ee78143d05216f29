package track

import (
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/internal/reader"
)

// evidence is what the features of a user's turn are made from.
type evidence struct {
	*Learned
	*scene
	*hearing
	repeats []repeat
	others  []outcome // the values that a domain could take over

	words       []linear.Feature // the user's, by token
	grams       linear.Bag       // words, pairs of words and stems
	cued        linear.Bag       // the words near a cue of indifference
	opening     linear.Bag
	systemWords linear.Bag
	systemActs  linear.Feature
	stems       []linear.Feature // the user's, by token

	slotLikeness, valueLikeness []likeness // the second are of the slot in focus

	// The rest is about the slot in focus.
	slot       int
	id         linear.Feature
	kin        linear.Feature   // the id that a new slot borrows, or 0
	isNew      bool             // training lacked its domain
	traits     []linear.Feature // the words of its name
	part       linear.Feature   // in the active intent
	current    ontology.Value
	ruledValue ontology.Value // what the rules would assign
	asked      bool
	status     linear.Feature
	topic      linear.Feature
	situation  linear.Bag
}

// Bags of words stop here, so that a pasted page cannot outweigh everything else.
const maxBagTokens = 100

// prepare takes in what all readings of a turn share.
func (e *evidence) prepare(l *Learned, sc *scene) {
	e.Learned, e.scene = l, sc
	actions := sc.state.Prompt.meant()
	e.systemActs = 0
	for i, a := range actions {
		if !actions[:i].Has(a.Act()) {
			e.systemActs += linear.Hash(string(a.Act()))
		}
	}
	e.repeats = l.repeatsIn(e.repeats[:0], sc.state.Prompt, sc.system)
}

// takeWords starts a sheet with the words of the hearing.
func (b *board) takeWords() {
	b.words, b.stems = b.words[:0], b.stems[:0]
	for _, token := range b.user.Tokens {
		b.words, b.stems = append(b.words, linear.Hash(token.Text)), append(b.stems, stem(token.Text, stemLength))
	}
	b.grams = b.sheet.WithVector(b.bagGrams(&b.sheet), b.sense.sentence)
	b.opening = linear.Bag{}
}

func (e *evidence) gather(sheet *linear.Sheet) {
	if e.others = e.others[:0]; e.several {
		e.others = e.state.knownValues(e.others, e.spotter)
	}
	e.cued = e.bagCued(sheet)
	e.compareSlots()

	for _, word := range e.words[:min(len(e.words), 3)] {
		sheet.Put(linear.Hash("opening").With(word))
	}
	e.opening = sheet.Bag(linear.Hash("length").With(linear.Feature(min(len(e.words)/3, 4))),
		linear.Hash("yes").If(e.saysYes()), linear.Hash("no").If(e.ruledFor(-1, dialog.ActDisconfirm)))

	// The system's question comes last.
	for _, token := range e.system.Tokens[max(len(e.system.Tokens)-16, 0):] {
		sheet.Put(linear.Hash("system").With(linear.Hash(token.Text)))
	}
	e.systemWords = sheet.Bag()
}

func stem(word string, length int) linear.Feature {
	return linear.Hash("stem").With(linear.Hash(word[:min(len(word), length)]))
}

func (e *evidence) bagGrams(sheet *linear.Sheet) linear.Bag {
	last := linear.Hash("<start>")
	for i, token := range e.user.Tokens[:min(len(e.words), maxBagTokens)] {
		if token.Class == words.Mark && token.Text != "?" {
			continue
		}
		sheet.Put(e.words[i], last.With(e.words[i]))
		last = e.words[i]
		for _, length := range []int{4, 7} {
			if len(token.Text) > length {
				sheet.Put(stem(token.Text, length))
			}
		}
	}
	return sheet.Bag()
}

func (e *evidence) bagCued(sheet *linear.Sheet) linear.Bag {
	notes := e.user.Notes[:min(len(e.words), maxBagTokens)]
	for i, note := range notes {
		isCue := func(n scan.Note) bool { return n.Cue&(scan.Any|scan.Indifference) != 0 && n.Clause == note.Clause }
		if slices.ContainsFunc(notes[max(i-5, 0):min(i+3, len(notes))], isCue) {
			sheet.Put(linear.Hash("cued").With(stem(e.user.Tokens[i].Text, 5)))
		}
	}
	return sheet.Bag()
}

func slotID(s *scan.Slot) linear.Feature { return keyID(s.Key) }

func keyID(key ontology.Key) linear.Feature {
	return linear.Hash(key.Domain).With(linear.Hash(key.Slot))
}

func (e *evidence) focus(sheet *linear.Sheet, slot int) {
	s := &e.spotter.Slots[slot]
	e.slot, e.id, e.traits = slot, slotID(s), e.profiles[slot].traits
	e.kin = 0
	if e.isNew = e.strange || e.profiles[slot].isNew; e.isNew {
		e.id = linear.Hash("new")
		if kin := e.profiles[slot].kin; kin.Slot != "" {
			e.id, e.kin = linear.Hash("has kin"), keyID(kin)
		}
	}
	e.current, e.asked = valueOf(e.state, s), slices.Contains(e.context.Asked, slot)
	e.ruledValue = ontology.Value{}
	if e.saysYes() {
		for _, arg := range e.context.Checked {
			if arg.Key == s.Key {
				e.ruledValue = arg.Value
			}
		}
	}
	for _, f := range e.findings {
		if f.Slot == slot && f.Act == dialog.ActInform {
			e.ruledValue = f.Value
		}
	}
	e.status = linear.Hash("status").If(e.current.IsUnset()).If(e.current.IsDontCare())
	ask := linear.Hash("asked").If(e.asked).With(linear.Feature(min(len(e.context.Asked), 2)))
	if e.traits != nil {
		e.putStanding(sheet, s)
	}
	if e.topic = e.topicOf(s.Key.Domain); e.topic != 0 {
		sheet.Put(e.topic, e.topic.With(e.status))
	}
	e.compareValues()
	e.situation = sheet.Bag(linear.Hash("bias"), e.status, ask, ask.With(e.status))
}

// saysYes counts a hedged yes too: the weights learn what it is worth.
func (e *evidence) saysYes() bool {
	return e.ruledFor(-1, dialog.ActConfirm) || e.ruledFor(-1, dialog.ActHedge)
}

func (e *evidence) ruledFor(slot int, act dialog.Act) bool {
	return slices.ContainsFunc(e.findings, func(f reader.Finding) bool { return f.Slot == slot && f.Act == act })
}

// ruled reports whether the rules found that action for the slot in focus.
func (e *evidence) ruled(act dialog.Act, v ontology.Value) bool {
	return slices.ContainsFunc(e.findings, func(f reader.Finding) bool { return f.Slot == e.slot && f.Act == act && f.Value == v })
}

// word returns a token as the slot in focus sees it: a value or a name stands for all of its kind.
func (e *evidence) word(at int) linear.Feature {
	if at < 0 || at >= len(e.words) {
		return linear.Hash("<edge>")
	}
	if m := e.user.Notes[at].Mention; m != nil {
		return linear.Hash("<mention>").If(m.IsName()).If(m.Slot == e.slot)
	}
	return e.words[at]
}

// named returns the closest mention of the name of the slot in focus, or nil.
func (e *evidence) named(u *scan.Utterance) *scan.Mention {
	var closest *scan.Mention
	for i := range u.Mentions {
		if m := &u.Mentions[i]; m.Slot == e.slot && m.IsName() && !m.Covered && (closest == nil || m.Quality <= closest.Quality) {
			closest = m
		}
	}
	return closest
}

// rivals tells whether other values of the slot in focus were firmly said before and after a token.
func (e *evidence) rivals(v ontology.Value, at int) (before, after bool) {
	for i := range e.user.Mentions {
		if m := &e.user.Mentions[i]; m.Slot == e.slot && m.IsFirm() && !m.IsName() && m.Value != v {
			before, after = before || m.Start <= at, after || m.Start > at
		}
	}
	return before, after
}
