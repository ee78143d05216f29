package bottest

import (
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/connector/internal/hear"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

type sentence struct {
	*reader
	*scan.Utterance
	hear.Stretch
	taken []bool // by token
}

func (s *sentence) arg(slot string, v ontology.Value) dialog.Arg {
	return dialog.Arg{Key: ontology.Key{Domain: s.domain.Name(), Slot: slot}, Value: v}
}

func (s *sentence) take(start, end int) {
	for at := start; at < end; at++ {
		s.taken[at] = true
	}
}

func (s *sentence) has(m *scan.Mention) bool {
	return m.Start >= s.Start && m.End <= s.End && !slices.Contains(s.taken[m.Start:m.End], true)
}

func (s *sentence) read() (actions dialog.Actions) {
	add := func(act dialog.Act, args ...dialog.Arg) { actions = append(actions, dialog.NewAction(act, args...)) }
	for _, m := range s.cues.Find(nil, s.Tokens[s.Start:s.End]) {
		if s.take(s.Start+m.Start, s.Start+m.End); m.Entry == actPurpose {
			add(dialog.ActRequest, s.arg(dialog.SlotPurpose, ontology.Value{}))
		} else if !actions.Has(m.Entry) {
			add(m.Entry)
		}
	}
	if s.deniesMatch() && !actions.Has(dialog.ActNoMatch) {
		add(dialog.ActNoMatch)
	}
	cued := slices.ContainsFunc(actions, func(a dialog.Action) bool { return a.Act() != dialog.ActGreet })
	asks, intents := s.ear.IsQuestion(s.Utterance, s.Start, s.End), s.namedIntents()
	if asks && len(intents) > 1 {
		add(dialog.ActRequest, s.arg(dialog.SlotPurpose, ontology.Value{}))
	}
	if asks && len(intents) > 1 || actions.Has(dialog.ActOptions) {
		return actions
	}
	label := s.ear.Classify(s.Utterance, s.Start, s.End, s.explained())
	if id := s.row(actions.Has(dialog.ActNoMatch)); id != "" {
		add(dialog.ActInform, s.arg(dialog.SlotDefault, ontology.Of(id)))
	}
	values, choices := s.values(label.Label.Slot, asks)
	if len(intents) == 1 && len(values) > 0 {
		add(dialog.ActInform, s.arg(dialog.SlotPurpose, ontology.Of(intents[0])))
	}
	switch offers, wanted := actions.Has(dialog.ActInform), s.wanted(label, values); {
	case asks && choices != "":
		add(dialog.ActRequest, s.arg(choices, ontology.Value{}))
	case asks && len(values) > 0 && len(wanted) > 0 && s.isOpenQuestion():
		add(dialog.ActInform, values...)
		add(dialog.ActRequest, wanted...)
	case asks && len(values) > 0 && !actions.Has(dialog.ActAskMore):
		add(dialog.ActExplicitConfirm, values...)
	case len(values) > 0 && actions.Has(dialog.ActNoMatch):
		add(dialog.ActUnmatched, values...)
	case len(values) > 0:
		add(dialog.ActInform, values...)
	case cued:
	case len(wanted) > 0 && !offers:
		add(dialog.ActRequest, wanted...)
	case asks && (offers || !s.isOpenQuestion()):
		add(dialog.ActAskAccept)
	}
	return actions
}

// deniesMatch is true of "no flights match".
func (s *sentence) deniesMatch() bool {
	tokens := s.Tokens[s.Start:s.End]
	no := slices.IndexFunc(tokens, func(t words.Token) bool { return t.Text == "no" || t.Text == "nothing" })
	return no >= 0 && slices.ContainsFunc(tokens[no:min(no+5, len(tokens))], func(t words.Token) bool {
		return strings.HasPrefix(t.Text, "match") || t.Text == "found" || t.Text == "fit" || t.Text == "available"
	})
}

func (s *sentence) explained() []bool {
	explained := make([]bool, len(s.Tokens))
	for at := s.Start; at < s.End; at++ {
		m := s.Notes[at].Mention
		explained[at] = m != nil && !m.IsName()
	}
	return explained
}

// namedIntents leaves out a phrase within a longer one, or within a slot's name.
func (s *sentence) namedIntents() (names []string) {
	found := s.intents.Find(nil, s.Tokens[s.Start:s.End])
	for _, m := range found {
		within := slices.ContainsFunc(found, func(other lexicon.Match[string]) bool {
			return other.Start <= m.Start && other.End >= m.End && other.End-other.Start > m.End-m.Start
		})
		name := s.Notes[s.Start+m.Start].Mention
		if !within && (name == nil || name.End-name.Start <= m.End-m.Start) && !slices.Contains(names, m.Entry) {
			names = append(names, m.Entry)
		}
	}
	return names
}

// wanted returns the slots that a sentence would be asking for: those that it is about, and gives no value.
func (s *sentence) wanted(label hear.Match, values []dialog.Arg) (args []dialog.Arg) {
	const sure = 0.8
	want := func(slot string) {
		if !slices.ContainsFunc(slices.Concat(args, values), func(arg dialog.Arg) bool { return arg.Key.Slot == slot }) {
			args = append(args, s.arg(slot, ontology.Value{}))
		}
	}
	requested := label.Label.Act == dialog.ActRequest && label.Label.Slot != dialog.SlotHappy
	if requested && label.Score >= sure {
		want(label.Label.Slot)
		return args
	}
	for i := range s.Mentions {
		if m := &s.Mentions[i]; s.has(m) && m.IsName() && !m.Covered && m.Quality <= lexicon.Inflected && s.slots[m.Slot].Info().Role.Informable() {
			want(s.slots[m.Slot].Key().Slot)
		}
	}
	if _, isSlot := s.domain.Slot(label.Label.Slot); args == nil && requested && isSlot && s.isOpenQuestion() {
		want(label.Label.Slot)
	}
	return args
}

func (s *sentence) isOpenQuestion() bool {
	return slices.ContainsFunc(s.Tokens[s.Start:s.End], func(t words.Token) bool {
		return slices.Contains([]string{"what", "which", "where", "when", "who", "how", "什", "哪", "几", "谁", "怎"}, t.Text)
	})
}
