package hear

import (
	"slices"
	"time"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

// A Scene is what a user's words are read against.
type Scene struct {
	State  dialog.State
	Intent string // the active one
	Prompt dialog.Turn
	Now    time.Time
}

// A Reading is what the user's words do.
type Reading struct {
	Actions dialog.Actions
	// Strange says that some words were not accounted for, and may be a value that the ear does not know.
	Strange bool
}

// Longer text is read this far, and is then a pasted page more than a turn.
const maxTokens = 400

// Read says what the user does with a text. A bare yes or no has no arguments.
func (e *Ear) Read(text string, s Scene) Reading {
	if len(text) > maxTokens {
		if tokens := words.Split(nil, text); len(tokens) > maxTokens {
			text = words.Slice(text, 0, tokens[maxTokens].Start)
		}
	}
	r := &reader{Ear: e, Scene: s, Utterance: e.Spot(text, s.Now), given: make([]bool, len(e.slots))}
	r.taken, r.moves = make([]bool, len(r.Tokens)), make([]move, len(r.Tokens))
	r.dropBareAnswers()
	r.readPrompt()
	r.clauses = divide(r.Utterance, r.endsClause)
	r.markMoves()
	r.readTexts(true)
	r.readSayings()
	r.readTexts(false)
	r.readValues()
	r.settleSets()
	r.readPeriods()
	r.readIndifference()
	r.readNames()
	r.readRefused()
	r.readMoves()
	slices.SortStableFunc(r.found, func(a, b finding) int { return a.at - b.at })
	reading := Reading{Actions: make(dialog.Actions, len(r.found))}
	for i, f := range r.found {
		reading.Actions[i] = f.action
	}
	reading.Strange = r.hasStrange(0, len(r.Tokens))
	return reading
}

type reader struct {
	*Ear
	Scene
	*scan.Utterance
	context scan.Context
	checked []int // the slots whose values the system has just said
	clauses []Stretch
	moves   []move // by token
	taken   []bool // by token: something has accounted for it
	given   []bool // by slot
	found   []finding
}

type finding struct {
	at     int
	action dialog.Action
}

func (r *reader) add(at int, act dialog.Act, args ...dialog.Arg) {
	r.found = append(r.found, finding{at, dialog.NewAction(act, args...)})
}

func (r *reader) addValue(act dialog.Act, slot int, v ontology.Value, s Stretch, score float64) {
	arg := dialog.Arg{Key: r.slots[slot].Key, Value: v}
	if s.Start < s.End {
		arg.Text, arg.Span = r.Wording(s.Start, s.End), r.Span(s.Start, s.End)
	}
	if act == dialog.ActYesNoQuestion {
		arg.Role = dialog.RoleExpected
	}
	r.found = append(r.found, finding{s.Start, dialog.WithScore(dialog.NewAction(act, arg), score)})
	r.given[slot] = r.given[slot] || act != dialog.ActDisconfirm
	r.take(s)
}

func (r *reader) take(s Stretch) {
	for at := s.Start; at < s.End; at++ {
		r.taken[at] = true
	}
}

func (r *reader) has(act dialog.Act, slot string) bool {
	return slices.ContainsFunc(r.found, func(f finding) bool {
		_, ok := dialog.FindArg(f.action, slot)
		return f.action.Act() == act && (ok || slot == "")
	})
}

func (r *reader) isAsked(slot int) bool { return slices.Contains(r.context.Asked, slot) }

func (r *reader) dropBareAnswers() {
	for i := range r.Mentions {
		if m := &r.Mentions[i]; r.IsBareAnswer(r.Utterance, m) {
			m.Covered, r.Notes[m.Start].Mention = true, nil
		}
	}
}

func (r *reader) readPrompt() {
	var said *scan.Utterance
	if len(r.Prompt.Actions) == 0 && r.Prompt.Text != "" {
		said = r.Spot(r.Prompt.Text, r.Now)
	}
	r.context = r.spotter.NewContext(r.State, nil, r.Prompt.Actions, said)
	r.context.Asked = slices.DeleteFunc(r.context.Asked, func(slot int) bool { return !r.slots[slot].role.Informable() })
	for arg := range r.Prompt.Actions.Args(dialog.ActExplicitConfirm, dialog.ActImplicitConfirm, dialog.ActRecap) {
		if slot, ok := r.spotter.Place(arg.Key); ok && !slices.Contains(r.checked, slot) {
			r.checked = append(r.checked, slot)
		}
	}
}

func (r *reader) endsClause(at int) bool {
	if m := r.Notes[at].Mention; m != nil && m.End > at+1 {
		return false
	}
	switch r.Tokens[at].Text {
	case ",", "、", "and", "but", "then":
		return true
	}
	return endsSentence(r.Utterance, at)
}

func (r *reader) clauseAt(at int) Stretch {
	return r.clauses[slices.IndexFunc(r.clauses, func(c Stretch) bool { return at < c.End })]
}

func (r *reader) isQuestion(at int) bool {
	c := r.clauseAt(at)
	return r.IsQuestion(r.Utterance, c.Start, c.End)
}

// isSure is true of a mention that no other reading of its words overrules.
func isSure(m *scan.Mention) bool { return m != nil && m.Quality == lexicon.Exact && !m.IsName() }

func (r *reader) isStrange(at int) bool {
	t := r.Tokens[at]
	return !r.taken[at] && r.moves[at] == 0 && t.Class != words.Mark && r.Notes[at].Mention == nil && !r.book.idle[t.Text] && !r.book.everyday[t.Text] && !r.book.asking[t.Text]
}

func (r *reader) hasStrange(start, end int) bool {
	for at := start; at < end; at++ {
		if r.isStrange(at) {
			return true
		}
	}
	return false
}

// readSayings finds intents and questions: in each clause, or failing that in all together.
func (r *reader) readSayings() {
	explained := make([]bool, len(r.Tokens))
	for at := range explained {
		m := r.Notes[at].Mention
		explained[at] = r.taken[at] || m != nil && !m.IsName() && m.Quality == lexicon.Exact || r.moves[at] != drop|alone && r.moves[at]&^(naming|introduction|drop|yes|change|correction) != 0
	}
	labelled := false
	for _, c := range r.clauses {
		labelled = r.readSaying(c, r.Classify(r.Utterance, c.Start, c.End, explained)) || labelled
	}
	if !labelled && len(r.clauses) > 1 {
		if m := r.Classify(r.Utterance, 0, len(r.Tokens), explained); m.Label.Value != "" {
			r.readSaying(Stretch{}, m)
		}
	}
}

func (r *reader) readSaying(c Stretch, m Match) (labelled bool) {
	const near = 0.7
	arg, act := dialog.Arg{Key: r.key(m.Label.Slot)}, m.Label.Act
	if m.Label.Value != "" {
		arg.Value = ontology.Of(m.Label.Value)
	}
	if act == "" || r.isOutdated(m.Label) || m.Score < near && m.Label.Slot == "" {
		return false
	}
	first := m.Tokens[0]
	switch {
	case m.Label.Slot == dialog.SlotPurpose && r.isNegated(first):
		r.add(first, dialog.ActDisconfirm, arg)
	case m.Label.Slot == dialog.SlotAnswer:
		// "Are you open on Sunday?" chooses no day.
		if r.add(first, act, arg); r.isQuestion(first) {
			r.take(c)
		}
	case m.Label.Slot != "":
		if !r.has(act, m.Label.Slot) || m.Label.Value != "" {
			r.add(first, act, arg)
		}
	case act == dialog.ActNewSearch:
		r.add(first, act, dialog.Arg{Key: r.key(dialog.SlotDefault)})
	case act == dialog.ActMoreRequest:
		r.add(first, dialog.ActChat)
	case r.moves[first] == 0 && act != dialog.ActConfirm && act != dialog.ActDisconfirm || m.Score > 0.95 && r.moves[first] == 0:
		r.add(first, act)
	default:
		return false
	}
	for _, at := range m.Tokens {
		if mention := r.Notes[at].Mention; !isSure(mention) || m.Score > 0.95 && m.Label.Slot != dialog.SlotPurpose && len(m.Tokens) > mention.End-mention.Start {
			r.taken[at] = true
		}
	}
	return true
}

// isOutdated is true where the domain has lost what a loaded memory speaks of.
func (r *reader) isOutdated(l Label) bool {
	switch info := r.domain.Info(); l.Slot {
	case "", dialog.SlotDefault:
		return false
	case dialog.SlotPurpose:
		return !slices.ContainsFunc(info.Intents, func(i ontology.Intent) bool { return i.Name == l.Value })
	case dialog.SlotAnswer:
		return !slices.ContainsFunc(info.Answers, func(a ontology.Answer) bool { return a.Name == l.Value })
	}
	_, known := r.domain.Slot(l.Slot)
	return !known
}

// isNegated finds the "not" of "I do not want to cancel". "I can't come" negates no wish.
func (r *reader) isNegated(at int) bool {
	for before := at - 1; before >= max(at-4, r.clauseAt(at).Start); before-- {
		if word := r.Tokens[before].Text; r.Notes[before].Cue&scan.Negation != 0 && word != "cant" && word != "cannot" && r.moves[before]&^no == 0 {
			return true
		}
	}
	return false
}
