package track

import (
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/ontology"
)

// A guess is what an option on a prompt's sheet stands for. The zero guess is "no".
type guess struct {
	kind  guessKind
	act   dialog.Act
	slot  int
	value ontology.Value
}

type guessKind uint8

const (
	hasAct     guessKind = iota + 1
	valuesAct            // the act that the turn's values belong to
	asksFor              // a slot
	givesValue           // of a closed slot
)

// layPrompt lays the choices that say what a system's turn does, beside giving open text.
func (b *board) layPrompt(l *Learned, sc *scene, said *scan.Utterance, acts []dialog.Act) {
	b.sheet.Reset()
	b.Learned, b.scene, b.hearing, b.guesses = l, sc, &hearing{user: said}, b.guesses[:0]
	b.systemActs = 0
	b.takeWords()
	for _, domain := range sc.turn.Domains {
		intent := l.spotter.IntentOf(domain, sc.state.Intents[domain])
		b.sheet.Put(linear.Hash("intent").If(intent.Name == "").If(intent.Transactional))
	}
	standing := b.sheet.Bag(linear.Hash("bias"), linear.Hash("requested").If(len(sc.state.Requested) > 0))
	for _, act := range acts {
		b.guessNo()
		b.guess(guess{kind: hasAct, act: act}, -1)
		b.sheet.Use(b.grams, linear.Hash(string(act)))
		b.sheet.Use(standing, linear.Hash(string(act)))
	}
	b.guessNo()
	for _, act := range acts {
		b.guess(guess{kind: valuesAct, act: act}, 0)
		b.sheet.Use(b.grams, linear.Hash("values").With(linear.Hash(string(act))))
		b.sheet.Use(standing, linear.Hash("values").With(linear.Hash(string(act))))
	}
	for i := range l.spotter.Slots {
		if s := &l.spotter.Slots[i]; s.InPlay(sc.turn.Domains) && s.Role.Informable() {
			b.focus(&b.sheet, i)
			b.guessRequest(s)
			b.guessValues(s)
		}
	}
}

func (b *board) guessNo() {
	b.sheet.Choice()
	b.guess(guess{}, 0)
}

func (b *board) guess(g guess, prior float32) {
	b.sheet.Option(prior)
	b.guesses = append(b.guesses, g)
}

func (b *board) guessRequest(s *scan.Slot) {
	if s.IsIntent() {
		return
	}
	b.guessNo()
	b.guess(guess{kind: asksFor, slot: b.slot}, -ruleLead)
	shared := linear.Hash("asks")
	b.use(&b.sheet, b.situation, shared)
	b.putName(&b.sheet)
	_, valued := b.rivals(ontology.Value{}, -1)
	age := linear.Feature(slices.Index(b.state.Topics, s.Key.Domain) + 1)
	b.use(&b.sheet, b.sheet.Bag(linear.Hash("valued").If(valued), linear.Hash("age").With(age)), shared)
	b.use(&b.sheet, b.grams, shared)
}

// guessValues weighs the values of a closed slot that the words have, and those that go without saying.
func (b *board) guessValues(s *scan.Slot) {
	const fewest = 4
	if s.Kind == ontology.KindText {
		return
	}
	b.proposals = b.proposals[:0]
	b.proposeMentions(b.slot)
	if len(s.Values) <= fewest && !s.Parses() {
		for _, item := range s.Values {
			b.proposal(ontology.Of(item))
		}
	}
	byDefault := ontology.Of(b.spotter.IntentOf(s.Key.Domain, b.state.Intents[s.Key.Domain]).Defaults[s.Key.Slot])
	if s.Accepts(byDefault) {
		b.proposal(byDefault)
	}
	b.guessNo()
	for _, p := range b.proposals {
		if _, single := p.value.One(); !single {
			continue
		}
		b.guess(guess{kind: givesValue, slot: b.slot, value: p.value}, -ruleLead)
		b.describeValue(&b.sheet, p)
		known := linear.Hash("known").If(p.value == b.current).If(p.value == byDefault).If(p.mention != nil).If(s.IsIntent())
		b.use(&b.sheet, b.sheet.Bag(known, known.With(b.status), known.With(b.part)), linear.Hash("gives"))
		b.sheet.Use(b.grams, linear.Hash("gives").If(p.mention != nil).If(s.IsIntent()))
	}
}
