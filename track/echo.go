package track

import (
	"math"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/ontology"
)

// An echo reweighs the belief by the system's turn, before the user's answer to it is read.
// A system that repeats a value has understood it so, which settles doubts and mends mistakes.
// How far to trust that is learned from the mistakes of a tracker on held-out dialogs.
type echo struct {
	sheet         linear.Sheet
	outcomes      []outcome // by option
	repeats       []repeat
	probabilities []float64
}

// A repeat is a value in the system's turn.
type repeat struct {
	slot       int
	value      ontology.Value
	source     linear.Feature
	doubt      linear.Feature
	start, end int  // tokens; equal for the value of an action
	mined      bool // it was found by an alias
}

// repeatsIn lists the values in the system's actions and words.
func (l *Learned) repeatsIn(dst []repeat, prompt Prompt, said *scan.Utterance) []repeat {
	sp, spelledOut := l.spotter, false
	for _, a := range prompt.meant() {
		for _, arg := range a.Args() {
			spelledOut = spelledOut || arg.Span != dialog.Span{}
			slot, known := sp.Place(arg.Key)
			if _, single := arg.Value.One(); known && single && sp.Slots[slot].Accepts(arg.Value) {
				dst = append(dst, repeat{slot: slot, value: l.spell(slot, arg.Value), source: linear.Hash(string(a.Act())), doubt: doubtOf(1 - dialog.Score(a))})
			}
		}
	}
	// Actions with spans account for every value in the words.
	for _, found := range said.Mentions {
		if !found.IsName() && found.IsFirm() && !spelledOut {
			dst = append(dst, repeat{found.Slot, l.spell(found.Slot, found.Value), linear.Hash("said"), 0, found.Start, found.End, false})
		}
	}
	for _, found := range l.memory.systemPhrases.Find(nil, said.Tokens) {
		if a := found.Entry; found.Quality == lexicon.Exact && !spelledOut {
			dst = append(dst, repeat{a.slot, l.spell(a.slot, a.Value), linear.Hash("alias").With(linear.Feature(a.Strength)), 0, found.Start, found.End, true})
		}
	}
	return dst[:min(len(dst), maxProposals)]
}

func (e *echo) lay(sp *scan.Index, st State, t dialog.Turn, said *scan.Utterance, repeats []repeat) {
	e.sheet.Reset()
	e.outcomes, e.repeats = e.outcomes[:0], repeats
	for i := range sp.Slots {
		s := &sp.Slots[i]
		if s.Multi || s.IsIntent() || !s.Role.Informable() || !s.InPlay(t.Domains) {
			continue
		}
		candidates, distinct := slices.Clone(orUnset(st.Candidates[s.Key])), 0
		for j, r := range e.repeats {
			if r.slot == i && slices.IndexFunc(e.repeats, r.sameValue) == j {
				candidates, distinct = addScore(candidates, r.value, 0), distinct+1
			}
		}
		if distinct == 0 {
			continue
		}
		e.sheet.Choice()
		rest := 1.0
		for rank, c := range candidates {
			e.option(outcome{i, assign, c.Value}, c.Score)
			standing := linear.Hash("standing").If(rank == 0).If(candidates[0].Value.IsUnset()).If(candidates[0].Value.IsDontCare())
			e.describe(s, repeat{slot: i, value: c.Value}, standing, c.Score, distinct, said)
			rest -= c.Score
		}
		e.option(outcome{slot: i, effect: elsewhere}, rest)
		e.sheet.Use(e.sheet.Bag(linear.Hash("elsewhere")), linear.Hash("echo"))
	}
}

func (r repeat) sameValue(other repeat) bool { return r.slot == other.slot && r.value == other.value }

func (e *echo) option(o outcome, score float64) {
	e.sheet.Option(float32(math.Log(max(score, 0) + leastScore)))
	e.outcomes = append(e.outcomes, o)
}

func (e *echo) describe(s *scan.Slot, candidate repeat, standing linear.Feature, score float64, distinct int, said *scan.Utterance) {
	word := func(at int) linear.Feature {
		if at < 0 || at >= len(said.Tokens) {
			return linear.Hash("<edge>")
		}
		return linear.Hash(said.Tokens[at].Text)
	}
	repeated := false
	for _, r := range e.repeats {
		if !r.sameValue(candidate) {
			continue
		}
		e.sheet.Put(r.source, r.source.With(standing))
		if r.doubt != 0 {
			e.sheet.Put(r.doubt)
		}
		if r.start < r.end && !repeated {
			e.sheet.Put(linear.Hash("left").With(word(r.start-1)), linear.Hash("left").With(word(r.start-2)).With(word(r.start-1)), linear.Hash("right").With(word(r.end)))
		}
		repeated = true
	}
	kind := linear.Hash("kind").If(repeated).If(candidate.value.IsUnset()).If(candidate.value.IsDontCare())
	magnitude := linear.Feature(-math.Log2(max(score, 0)+leastScore)/2 + 1)
	shared := linear.Hash("echo")
	e.sheet.Use(e.sheet.Bag(kind.With(standing), kind.With(magnitude), kind.If(distinct > 1)), shared, shared.With(slotID(s)))
}

// revise gives each slot that was laid out its new candidates.
func (e *echo) revise(sp *scan.Index, weights *linear.Model, st *State) {
	e.probabilities = weights.Probabilities(e.probabilities[:0], &e.sheet, 1)
	var candidates []dialog.Candidate
	for i, o := range e.outcomes {
		if o.effect == assign {
			candidates = append(candidates, dialog.Candidate{Value: o.value, Score: e.probabilities[i]})
			continue
		}
		st.set(sp.Slots[o.slot].Key, best(candidates)...)
		candidates = nil
	}
}

// markRight marks each slot's gold value from before the user's answer.
func (e *echo) markRight(sp *scan.Index, ex *example) {
	marked := false
	for i, o := range e.outcomes {
		s := &sp.Slots[o.slot]
		if o.effect == assign && ex.same(s, o.value, ex.before.Value(s.Key)) || o.effect == elsewhere && !marked {
			e.sheet.MarkRight(i)
			marked = true
		}
		marked = marked && o.effect != elsewhere
	}
}
