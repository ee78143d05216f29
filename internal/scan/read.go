package scan

import (
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/ontology"
)

// Context is what a user's turn is read against.
type Context struct {
	State   dialog.State
	Domains []string // in play; none means all
	Asked   []int    // the slots that the system just asked about
	Checked []dialog.Arg
}

// NewContext works out what the system asked, from its actions or else from its words.
// The system's utterance may be nil if it has actions.
func (sp *Index) NewContext(st dialog.State, domains []string, actions dialog.Actions, said *Utterance) Context {
	c := Context{State: st, Domains: domains}
	c.Checked = slices.Collect(actions.Args(dialog.ActExplicitConfirm, dialog.ActImplicitConfirm))
	ask := func(slot int) {
		if s := &sp.Slots[slot]; s.Role.Informable() && s.InPlay(domains) && !slices.Contains(c.Asked, slot) {
			c.Asked = append(c.Asked, slot)
		}
	}
	for arg := range actions.Args(dialog.ActRequest) {
		if slot, ok := sp.index[arg.Key]; ok {
			ask(slot)
		}
	}
	if len(actions) > 0 || said == nil {
		return c
	}
	questions := said.clausesWith(Question)
	for _, m := range said.Mentions {
		if m.IsName() && !m.Covered && m.Quality < lexicon.Faint && questions[said.Notes[m.Start].Clause] {
			ask(m.Slot)
		}
	}
	return c
}

func (u *Utterance) clausesWith(cues Cue) []bool {
	with := make([]bool, len(u.Notes))
	for _, note := range u.Notes {
		with[note.Clause] = with[note.Clause] || note.Cue&cues != 0
	}
	return with
}

// A Finding is an action with at most one argument. Slot is -1 if it has none.
type Finding struct {
	Act        dialog.Act
	Slot       int
	Value      ontology.Value
	Start, End int // tokens; equal if no words gave the value
	Score      float64
}

// Read says by rule what the user's utterance does, in the order in which to apply it.
func (sp *Index) Read(u *Utterance, c Context) []Finding {
	r := reader{Index: sp, Utterance: u, Context: c, filled: make([]bool, len(sp.Slots))}
	r.readIntents()
	r.readAnswer()
	r.readValues()
	r.readIndifference()
	r.readNames()
	r.readBareAnswer()
	return r.found
}

// Actions turns findings into actions, with their wording and span in u.
func (sp *Index) Actions(u *Utterance, found []Finding) dialog.Actions {
	actions := make(dialog.Actions, len(found))
	for i, f := range found {
		var args []dialog.Arg
		if f.Slot >= 0 {
			args = []dialog.Arg{{Key: sp.Slots[f.Slot].Key, Value: f.Value}}
		}
		if f.Start < f.End {
			args[0].Text, args[0].Span = u.Wording(f.Start, f.End), u.Span(f.Start, f.End)
		}
		actions[i] = dialog.WithScore(dialog.NewAction(f.Act, args...), f.Score)
	}
	return actions
}

type reader struct {
	*Index
	*Utterance
	Context
	found  []Finding
	filled []bool // by slot: this turn gave it a value
}

// sureness ranks matches for callers that confirm doubtful ones. It is no probability.
func sureness(q lexicon.Quality) float64 { return 1 - float64(q)/10 }

func (r *reader) add(act dialog.Act, slot int, v ontology.Value, m *Mention) {
	f := Finding{Act: act, Slot: slot, Value: v, Score: 1}
	if m != nil {
		f.Start, f.End, f.Score = m.Start, m.End, sureness(m.Quality)
	}
	if r.found = append(r.found, f); act == dialog.ActInform {
		r.filled[slot] = true
	}
}

func (r *reader) asked(slot int) bool { return slices.Contains(r.Asked, slot) }

// readIntents takes each domain's closest mention, unless it fits two intents.
func (r *reader) readIntents() {
	for slot := range r.Slots {
		if !r.Slots[slot].IsIntent() {
			continue
		}
		var best *Mention
		tied := false
		for i := range r.Mentions {
			m := &r.Mentions[i]
			switch {
			case m.Slot != slot || m.Covered || m.Negated == Negation || m.Quality == lexicon.Faint:
			case best == nil || m.Quality < best.Quality:
				best, tied = m, false
			case m.Quality == best.Quality && m.Value != best.Value && m.Start == best.Start:
				tied = true
			}
		}
		if best != nil && !tied {
			r.add(dialog.ActInform, slot, best.Value, best)
		}
	}
}

// readAnswer reads a yes or a no at the start of the turn.
func (r *reader) readAnswer() {
	first := slices.IndexFunc(r.Notes, func(n Note) bool { return n.Cue&(Yes|No) != 0 || n.Cue&(Polite|Break|LeadIn) == 0 })
	if first < 0 || r.Notes[first].Cue&(Yes|No) == 0 {
		return
	}
	act, answer := dialog.ActConfirm, "true"
	if r.Notes[first].Cue&No != 0 {
		act, answer = dialog.ActDisconfirm, "false"
	}
	for _, slot := range r.Asked {
		if r.Slots[slot].Kind == ontology.KindBool {
			r.add(dialog.ActInform, slot, ontology.Of(answer), nil)
			return
		}
	}
	r.add(act, -1, ontology.Value{}, nil)
}

// readIndifference applies "any will do" to the slots named in its clause, or else to those asked for.
func (r *reader) readIndifference() {
	if !r.Has(Indifference | Any) {
		return
	}
	indifferent, questions := r.clausesWith(Indifference), r.clausesWith(Question)
	named := false
	for i := range r.Mentions {
		m := &r.Mentions[i]
		if !m.IsName() || m.Covered || m.Quality == lexicon.Faint || !r.Slots[m.Slot].Role.Has(ontology.Constraint) || r.filled[m.Slot] {
			continue
		}
		afterAny := slices.ContainsFunc(r.Notes[max(m.Start-3, 0):m.Start], func(n Note) bool { return n.Cue&Any != 0 })
		// "Is there any parking?" is a question.
		if indifferent[r.Notes[m.Start].Clause] || afterAny && r.Slots[m.Slot].Kind != ontology.KindBool {
			r.add(dialog.ActInform, m.Slot, ontology.DontCare(), m)
			named = true
		}
	}
	answers := slices.ContainsFunc(r.Notes, func(n Note) bool { return n.Cue&Indifference != 0 || n.Cue&Any != 0 && !questions[n.Clause] })
	for _, slot := range r.Asked {
		if answers && !named && !r.filled[slot] && r.Slots[slot].Role.Has(ontology.Constraint) {
			r.add(dialog.ActInform, slot, ontology.DontCare(), nil)
		}
	}
}

// readNames reads a slot's name as a request, as a wish for a yes-or-no slot, or as the label of open text.
func (r *reader) readNames() {
	questions := r.clausesWith(Question)
	requested := make([]bool, len(r.Slots))
	for i := range r.Mentions {
		m := &r.Mentions[i]
		s := &r.Slots[m.Slot]
		if !m.IsName() || m.Covered || m.Quality == lexicon.Faint || m.Quality == lexicon.Partial && r.isShared(i) || r.filled[m.Slot] || requested[m.Slot] {
			continue
		}
		isQuestion := questions[r.Notes[m.Start].Clause]
		switch {
		case s.Role.Has(ontology.Requestable) && (isQuestion || !s.Role.Informable()):
			if m.Negated == 0 && !r.labelsAValue(m) {
				r.add(dialog.ActRequest, m.Slot, ontology.Value{}, nil)
				requested[m.Slot] = true
			}
		case s.Kind == ontology.KindBool && m.Negated != 0:
			r.add(dialog.ActInform, m.Slot, ontology.Of("false"), m)
		case s.Kind == ontology.KindBool:
			r.add(dialog.ActInform, m.Slot, ontology.Of("true"), m)
		case s.Kind == ontology.KindText && m.End < len(r.Notes) && r.Notes[m.End].Cue&Link != 0 && !isQuestion:
			r.readText(m.Slot, m.End, Link)
		}
	}
}

func (r *reader) labelsAValue(name *Mention) bool {
	if name.Start == 0 {
		return false
	}
	before := r.Notes[name.Start-1].Mention
	return before != nil && !before.IsName() && before.Slot == name.Slot
}

// isShared reports whether the tokens of a mention fit another equally well.
func (r *reader) isShared(i int) bool {
	m := &r.Mentions[i]
	for _, step := range []int{-1, 1} {
		for j := i + step; j >= 0 && j < len(r.Mentions) && r.Mentions[j].Start == m.Start; j += step {
			if other := &r.Mentions[j]; other.End == m.End && other.Quality == m.Quality && other.IsName() == m.IsName() {
				return true
			}
		}
	}
	return false
}

// readBareAnswer takes the turn's first words as the open text that the system asked for.
func (r *reader) readBareAnswer() {
	if len(r.Asked) == 0 || r.Has(Question|Indifference) {
		return
	}
	if slot := r.Asked[0]; r.Slots[slot].Kind == ontology.KindText && !r.filled[slot] {
		r.readText(slot, 0, LeadIn|Polite|Break|Yes|No)
	}
}

// More tokens than this are a sentence, and no value.
const maxTextTokens = 8

// readText takes open text from a position, past any leading cues, to the end of the clause.
func (r *reader) readText(slot, start int, leading Cue) {
	for start < len(r.Notes) && r.Notes[start].Cue&leading != 0 {
		start++
	}
	end := start
	for ; end < len(r.Notes) && r.Notes[end].Cue&(Break|Polite) == 0 && r.Tokens[end].Text != "and"; end++ {
		if m := r.Notes[end].Mention; r.Notes[end].Cue&(Negation|Neutral) != 0 || m != nil && m.Slot != slot && m.Quality == lexicon.Exact || end-start == maxTextTokens {
			return
		}
	}
	if start == end {
		return
	}
	if v := ontology.Of(r.Wording(start, end)); r.Slots[slot].Accepts(v) {
		r.add(dialog.ActInform, slot, v, &Mention{Start: start, End: end, Quality: lexicon.Partial})
	}
}
