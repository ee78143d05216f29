package track

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/internal/spelling"
)

// learnSpelling notes how the labels of each open slot are written.
func (l *Learned) learnSpelling(examples []*example) {
	samples := make([][]spelling.Sample, len(l.spotter.Slots))
	for _, ex := range examples {
		for _, given := range newsOf(l.spotter, ex.before, ex.after) {
			s := &l.spotter.Slots[given.slot]
			if label, single := given.value.One(); single && isOpen(s) && !ex.aside {
				samples[given.slot] = append(samples[given.slot], ex.sampleOf(label, ex.alternatives[s.Key]))
			}
		}
	}
	l.setSpelling(spelling.Learn(l.spotter.Language(), samples))
}

// sampleOf prefers the one of a label's wordings that the user typed.
func (ex *example) sampleOf(label string, alternatives []string) spelling.Sample {
	for _, u := range []*scan.Utterance{ex.user.said, ex.system.said} {
		for _, wording := range append([]string{label}, alternatives...) {
			if strings.Contains(u.Text, wording) {
				return spelling.Sample{Label: wording, Typed: wording}
			}
		}
		if start, end, found := u.Find(label); found {
			return spelling.Sample{Label: label, Typed: u.Wording(start, end)}
		}
	}
	return spelling.Sample{Label: label}
}

func (l *Learned) setSpelling(habits []spelling.Habit) {
	l.habits, l.spellings = habits, slices.Clone(habits)
	for i := range habits {
		if names := l.names[l.spotter.Slots[i].Key]; names != nil {
			l.spellings[i] = habits[i].WithNames(l.spotter.Language(), names)
		}
		l.hasForms = l.hasForms || habits[i].Form != ""
	}
}

// spell returns a value of an open slot as its labels would write it.
func (l *Learned) spell(slot int, v ontology.Value) ontology.Value {
	s := &l.spotter.Slots[slot]
	item, single := v.One()
	if !single || s.Kind != ontology.KindText {
		return v
	}
	label := l.spellings[slot].Spell(l.spotter.Language(), item)
	if label == item || !s.Accepts(ontology.Of(label)) {
		return v
	}
	return ontology.Of(label)
}

// spellAt is spell for the user's tokens from start up to end. Part of a time or a number stands for all of it.
func (l *Learned) spellAt(h *hearing, slot int, v ontology.Value, start, end int) ontology.Value {
	_, single := v.One()
	for _, f := range h.formed {
		covers := f.Start <= start && start < end && end <= f.End && !f.Second
		if single && covers && f.Form == l.spellings[slot].Form && l.spotter.Slots[slot].Accepts(ontology.Of(f.Label)) {
			return ontology.Of(f.Label)
		}
	}
	return l.spell(slot, v)
}

// formsIn returns the times and numbers that open slots may take.
func (l *Learned) formsIn(u *scan.Utterance) []spelling.Found {
	if !l.hasForms {
		return nil
	}
	return spelling.Find(l.spotter.Language(), u)
}

// usualValues returns the values of the slot in focus that are weighed on every turn, said or not.
func (e *evidence) usualValues() []string {
	if listed := e.spotter.Slots[e.slot].Values; listed != nil && len(listed) <= fewValues {
		return listed
	}
	if e.isNew {
		return nil
	}
	return e.spellings[e.slot].Usual
}

// proposeFormed offers each time or number to an open slot whose labels are such.
func (b *board) proposeFormed(i int, s *scan.Slot) {
	for k := range slices.Backward(b.formed) {
		f := &b.formed[k]
		if v := ontology.Of(f.Label); f.Form == b.spellings[i].Form && !b.isNew && s.Accepts(v) {
			p := b.proposal(v)
			p.mention, p.sign, p.second = &scan.Mention{Slot: i, Value: v, Start: f.Start, End: f.End, Parsed: true}, f.Sign, f.Second
			if f.Vague {
				p.mention.Quality = lexicon.Faint
			}
		}
	}
}

// nameWordings checks the names of [Options], and returns them as the scanner takes them.
func nameWordings(domains ontology.Domains, names map[ontology.Key][]string) (map[ontology.Key]map[string][]string, error) {
	wordings := map[ontology.Key]map[string][]string{}
	for _, key := range slices.SortedFunc(maps.Keys(names), ontology.Key.Compare) {
		s, err := domains.Slot(key)
		if err != nil {
			return nil, fmt.Errorf("the names: %w", err)
		}
		if s.Info().Kind != ontology.KindText {
			return nil, fmt.Errorf("the names: the slot %s is of the kind %q; expected open text", key, s.Info().Kind)
		}
		wordings[key] = map[string][]string{}
		for _, name := range names[key] {
			if err := s.Check(ontology.Of(name)); err != nil {
				return nil, fmt.Errorf("the names: %w", err)
			}
			wordings[key][name] = spelling.Wordings(scan.Builtin("en"), name)
		}
	}
	return wordings, nil
}
