package hear

import (
	"maps"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/ontology"
)

// Memory is what was learned. It is saved in models, so a change to how terms or contexts
// are made calls for a new model version.
type Memory struct {
	Speaker dialog.Speaker `json:"speaker"`
	Sayings []Saying       `json:"sayings"`
	// Contexts has, for the words on one side of a value, the slots that they have stood by.
	Contexts map[string][]string `json:"contexts"`
	// Aliases are the wordings that the domain lacks, by slot and item.
	Aliases map[string]map[string][]string `json:"aliases,omitempty"`
}

// A Label is what a sentence does, apart from the values that stand in it. The zero Label is nothing more.
type Label struct {
	Act   dialog.Act `json:"act,omitempty"`
	Slot  string     `json:"slot,omitempty"`
	Value string     `json:"value,omitempty"`
}

// A Saying is the telling words of a sentence that had a label.
type Saying struct {
	Label    Label    `json:"label"`
	Terms    []string `json:"terms"`
	Question bool     `json:"question,omitempty"`
}

// A Learner gathers a memory.
type Learner struct {
	ear    *Ear
	memory Memory
	seen   map[string]bool
}

// NewLearner starts a memory of one speaker's sentences.
func NewLearner(d ontology.Domain, speaker dialog.Speaker) *Learner {
	return &Learner{New(d, Memory{}), Memory{Speaker: speaker, Contexts: map[string][]string{}, Aliases: map[string]map[string][]string{}}, map[string]bool{}}
}

// Learn takes in a turn with its text, and the actions that the text expresses.
func (l *Learner) Learn(t dialog.Turn) {
	label := l.labelOf(t.Actions)
	if l.seen[label.Slot+" "+t.Text] {
		return
	}
	l.seen[label.Slot+" "+t.Text] = true
	u := l.ear.Spot(t.Text, t.Time)
	values := make([]bool, len(u.Tokens))
	for _, a := range t.Actions {
		for _, arg := range a.Args() {
			if start, end, ok := l.locate(u, arg); ok && arg.Key.Slot != dialog.SlotPurpose {
				for at := start; at < end; at++ {
					values[at] = true
				}
				l.learnValue(u, a.Act(), arg, start, end)
			}
		}
	}
	l.addSaying(u, label, 0, len(u.Tokens), values)
	if sentences := Sentences(u); len(sentences) > 1 && label.Slot != dialog.SlotPurpose {
		for _, s := range sentences {
			l.addSaying(u, label, s.Start, s.End, values)
		}
	}
}

func (l *Learner) locate(u *scan.Utterance, arg dialog.Arg) (start, end int, ok bool) {
	if start, end, ok = u.Covering(arg.Span); ok || l.memory.Speaker != dialog.User || len(arg.Value.Items()) == 0 {
		return start, end, ok
	}
	for _, m := range u.Mentions {
		if m.Value == arg.Value && l.ear.slots[m.Slot].Key == arg.Key && m.IsFirm() {
			return m.Start, m.End, true
		}
	}
	return u.Find(arg.Value.Items()[0])
}

func (l *Learner) learnValue(u *scan.Utterance, act dialog.Act, arg dialog.Arg, start, end int) {
	name := arg.Key.Slot
	if name == dialog.SlotSelfCorrect || l.memory.Speaker == dialog.User && act != dialog.ActInform && act != dialog.ActYesNoQuestion {
		return
	}
	for _, context := range l.ear.contextsOf(u, start, end) {
		if !slices.Contains(l.memory.Contexts[context], name) {
			l.memory.Contexts[context] = append(l.memory.Contexts[context], name)
		}
	}
	i, known := l.ear.spotter.Place(arg.Key)
	item, single := arg.Value.One()
	if !known || !single || l.ear.slots[i].Values == nil || l.ear.slots[i].Parses() || slices.ContainsFunc(u.Mentions, func(m scan.Mention) bool {
		return m.Slot == i && m.Value == arg.Value && m.Start < end && m.End > start && m.Quality <= lexicon.Near
	}) {
		return
	}
	if l.memory.Aliases[name] == nil {
		l.memory.Aliases[name] = map[string][]string{}
	}
	if alias := u.Wording(start, end); !slices.Contains(l.memory.Aliases[name][item], alias) {
		l.memory.Aliases[name][item] = append(l.memory.Aliases[name][item], alias)
	}
}

// labelOf takes the first action that does more than give a value.
func (l *Learner) labelOf(actions dialog.Actions) Label {
	for _, a := range actions {
		var arg dialog.Arg
		if args := a.Args(); len(args) > 0 {
			arg = args[0]
		}
		item, _ := arg.Value.One()
		switch act := a.Act(); {
		case arg.Key.Slot == dialog.SlotPurpose && act == dialog.ActInform, arg.Key.Slot == dialog.SlotAnswer:
			return Label{act, arg.Key.Slot, item}
		case act == dialog.ActRequest, act == dialog.ActYesNoQuestion && arg.Text == "":
			return Label{dialog.ActRequest, arg.Key.Slot, ""}
		case act == dialog.ActInform && l.memory.Speaker == dialog.System:
			return Label{Act: act, Slot: arg.Key.Slot}
		case act == dialog.ActInform, act == dialog.ActYesNoQuestion, arg.Text != "" && l.memory.Speaker == dialog.User:
		default:
			return Label{Act: act}
		}
	}
	return Label{}
}

func (l *Learner) addSaying(u *scan.Utterance, label Label, start, end int, values []bool) {
	terms := l.ear.book.terms(u.Tokens[start:end], values[start:end])
	id := strings.Join(append([]string{"#", string(label.Act), label.Slot, label.Value}, terms...), " ")
	if len(terms) > 0 && !l.seen[id] {
		l.seen[id], l.memory.Sayings = true, append(l.memory.Sayings, Saying{label, terms, l.ear.book.IsQuestion(u, start, end)})
	}
}

// Memory returns what has been learned. A word that several sayings of one intent or answer have,
// and no other saying has, is enough on its own.
func (l *Learner) Memory() Memory {
	const several = 3
	owners, counts := map[string]Label{}, map[string]int{}
	for _, s := range l.memory.Sayings {
		for _, term := range s.Terms {
			if owner, ok := owners[term]; ok && owner != s.Label {
				counts[term] = -len(l.memory.Sayings)
			}
			owners[term], counts[term] = s.Label, counts[term]+1
		}
	}
	m := l.memory
	for _, term := range slices.Sorted(maps.Keys(counts)) {
		if label := owners[term]; counts[term] >= several && label.Value != "" && !isCharacter(term) && !l.ear.book.everyday[term] {
			m.Sayings = append(slices.Clip(m.Sayings), Saying{Label: label, Terms: []string{term}})
		}
	}
	return m
}
