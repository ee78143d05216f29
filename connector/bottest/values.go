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

// row returns the id that a sentence offers, or "". A number must be introduced as one, or else be no value and no count.
func (s *sentence) row(noMatch bool) string {
	best, bestScore := lexicon.Match[string]{}, 0
	for _, m := range s.ids.Find(nil, s.Tokens[s.Start:s.End]) {
		m.Start, m.End = m.Start+s.Start, m.End+s.Start
		score := 1 + m.End - m.Start
		if s.Tokens[m.Start].Class == words.Number && m.End == m.Start+1 {
			score = s.looksLikeID(m.Start)
		}
		if score > bestScore && !noMatch {
			best, bestScore = m, score
		}
	}
	s.take(best.Start, best.End)
	return best.Entry
}

func (s *sentence) looksLikeID(at int) (score int) {
	before, after := "", ""
	if at > s.Start {
		before = s.Tokens[at-1].Text
	}
	if at+1 < s.End {
		after = s.Tokens[at+1].Text
	}
	if before == "#" || before == "第" {
		return 3
	}
	rivals, claimed := []string{}, false
	for i := range s.Mentions {
		if m := &s.Mentions[i]; !m.IsName() && m.Start <= at && at < m.End {
			rivals = append(rivals, s.slots[m.Slot].Key().Slot)
			// 26号时段 is no date.
			if m.Start == at && m.End == at+2 && s.Tokens[at+1].Text == "号" && m.End < s.End && s.Tokens[m.End].Class == words.Character && s.Notes[m.End].Cue == 0 {
				return 2
			}
			if m.End-m.Start > 1 && m.Quality == lexicon.Exact || s.ear.Naming(s.Utterance, m) > 6 {
				return 0
			}
			claimed = claimed || s.support(m, nil) > 0 || m.End-m.Start > 1
		}
	}
	switch {
	case s.ear.Pull(s.Utterance, at, at+1, dialog.SlotDefault, rivals) > 0:
		return 3
	case claimed:
		return 0
	case slices.Contains([]string{"number", "no", "id", "option", "item", "row", words.Key(s.domain.Name())}, before):
		return 2
	case strings.HasSuffix(after, "s") && after != "is" && after != "has":
		return 0
	}
	return 1
}

func (s *sentence) support(m *scan.Mention, rivals []string) int {
	return 2*s.ear.Naming(s.Utterance, m) + 8*min(s.ear.Pull(s.Utterance, m.Start, m.End, s.slots[m.Slot].Key().Slot, rivals), 1)
}

// values returns those that a sentence shows, and a slot of which it names several to choose from.
// The topic is the slot that its other words are about.
func (s *sentence) values(topic string, asks bool) (args []dialog.Arg, choices string) {
	args = s.labelled(asks)
	for _, group := range hear.Rivals(s.Utterance, func(m *scan.Mention) bool {
		return s.has(m) && m.Quality == lexicon.Exact && !s.ear.IsBareAnswer(s.Utterance, m)
	}) {
		m := s.likeliest(group, topic, args)
		if m == nil {
			continue
		}
		slot := s.slots[m.Slot]
		switch at := slices.IndexFunc(args, func(arg dialog.Arg) bool { return arg.Key == slot.Key() }); {
		case at < 0:
			args = append(args, dialog.Arg{Key: slot.Key(), Value: m.Value})
		case slot.Info().Multi:
			args[at].Value = ontology.Of(append(args[at].Value.Items(), m.Value.Items()...)...)
		case args[at].Value != m.Value && slot.Info().Role.Informable():
			choices = slot.Key().Slot
		}
	}
	return args, choices
}

func (s *sentence) likeliest(group []*scan.Mention, topic string, found []dialog.Arg) (best *scan.Mention) {
	rivals := make([]string, len(group))
	for i, m := range group {
		rivals[i] = s.slots[m.Slot].Key().Slot
	}
	bestScore := -1
	for i, m := range group {
		kind, score := s.slots[m.Slot].Info().Kind, 2*s.support(m, rivals)
		if rivals[i] == topic {
			score += 4
		}
		if score == 0 && (kind == ontology.KindInteger || kind == ontology.KindNumber) || m.Negated == scan.Negation && m.Start > 0 && s.Tokens[m.Start-1].Text == "not" {
			continue
		}
		if !slices.ContainsFunc(found, func(arg dialog.Arg) bool { return arg.Key.Slot == rivals[i] }) {
			score++
		}
		if score += 40 * (m.End - m.Start); score > bestScore {
			best, bestScore = m, score
		}
	}
	return best
}

// labelled returns the values that only a slot's name reveals: any, with, without, and open text.
func (s *sentence) labelled(asks bool) (args []dialog.Arg) {
	for i := range s.Mentions {
		m := &s.Mentions[i]
		if !s.has(m) || !m.IsName() || m.Covered || m.Quality > lexicon.Exact {
			continue
		}
		slot, before, after := s.slots[m.Slot], s.Phrase(max(m.Start-2, s.Start), m.Start), s.Phrase(m.End, min(m.End+2, s.End))
		arg, last := dialog.Arg{Key: slot.Key()}, before[strings.LastIndex(before, " ")+1:]
		switch info := slot.Info(); {
		case last == "any" && !strings.HasPrefix(before, "have") || after == "不 限" || after == "都 可":
			arg.Value = ontology.DontCare()
		case info.Kind == ontology.KindBool && (m.Negated != 0 || last == "without" || last == "no" || strings.ContainsAny(before, "不没")):
			arg.Value = ontology.Of("false")
		case info.Kind == ontology.KindBool && (!asks || last == "with"):
			arg.Value = ontology.Of("true")
		case info.Kind == ontology.KindText && slot.Values() == nil && !info.Role.Has(ontology.Constraint) && !s.isOpenQuestion():
			arg.Value = s.textAfter(m)
		}
		if !arg.Value.IsUnset() && slot.Check(arg.Value) == nil {
			args = append(args, arg)
		}
	}
	return args
}

// textAfter takes all that follows a name in its clause, so that a value with a word too many is seen to be wrong.
func (s *sentence) textAfter(name *scan.Mention) ontology.Value {
	start := name.End
	for start < s.End && s.Notes[start].Cue&scan.Link != 0 {
		start++
	}
	end := start
	for end < s.End-1 && !slices.Contains([]string{",", "and", "吗"}, s.Tokens[end].Text) || end == s.End-1 && s.Tokens[end].Class != words.Mark {
		end++
	}
	if start == end || s.Notes[start].Cue&scan.Polite != 0 || slices.Contains([]string{"i", "we", "you", "in", "of", "for", "as", "on", "记"}, s.Tokens[start].Text) {
		return ontology.Value{}
	}
	s.take(start, end)
	return ontology.Of(s.Wording(start, end))
}
