package bottest

import (
	"context"
	"fmt"
	"slices"

	"github.com/dialogkit/dialogkit/connector/internal/hear"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/lexicon"
	"github.com/dialogkit/dialogkit/internal/spot"
	"github.com/dialogkit/dialogkit/internal/words"
	"github.com/dialogkit/dialogkit/nlg"
	"github.com/dialogkit/dialogkit/ontology"
)

// A reader reads a bot's reply sentence by sentence.
type reader struct {
	domain       ontology.Domain
	slots        []ontology.Slot
	ear          *hear.Ear
	cues         *lexicon.Lexicon[dialog.Act]
	ids, intents *lexicon.Lexicon[string]
}

// newReader learns the domain's own system templates, in case the bot uses them.
func newReader(ctx context.Context, d ontology.Domain, rows map[string]ontology.Row, lang string, phrases map[string]nlg.Phrases) (*reader, error) {
	const dialogs = 150
	learner := hear.NewLearner(d, dialog.System)
	if err := learner.Simulate(ctx, lang, phrases, dialogs, 0); err != nil {
		return nil, fmt.Errorf("simulate dialogs: %w", err)
	}
	if err := learnRequests(ctx, learner, d, lang, phrases); err != nil {
		return nil, err
	}
	r := &reader{domain: d, slots: d.Slots(), ids: lexicon.New[string](false), intents: lexicon.New[string](false)}
	open := map[string][]string{}
	for id, row := range rows {
		r.ids.Add(id, id)
		for _, s := range r.slots {
			if s.Info().Kind == ontology.KindText {
				open[s.Key().Slot] = append(open[s.Key().Slot], row.Values[s.Key().Slot].Items()...)
			}
		}
	}
	for name, items := range open {
		open[name] = slices.Compact(slices.Sorted(slices.Values(items)))
	}
	for _, intent := range d.Info().Intents {
		for _, phrase := range slices.Concat(intent.Phrases[lang], intent.Phrases[d.Info().Lang], intent.Phrases["en"], []string{words.Spaced(intent.Name)}) {
			r.intents.Add(phrase, intent.Name)
		}
	}
	var err error
	r.ear = hear.New(d, learner.Memory()).WithValues(open)
	r.cues, err = newCues()
	return r, err
}

// learnRequests covers the slots that the simulated system has no need to ask for.
func learnRequests(ctx context.Context, learner *hear.Learner, d ontology.Domain, lang string, phrases map[string]nlg.Phrases) error {
	const wordings = 30
	templates, err := nlg.NewTemplates(ontology.Domains{d}, &nlg.Options{Lang: lang, Phrases: phrases})
	for _, s := range d.Slots() {
		for seed := uint64(0); seed < wordings && err == nil && s.Info().Role.Informable(); seed++ {
			var said dialog.Turn
			said, err = templates.Generate(ctx, dialog.SystemTurn("", dialog.Request(s)), seed)
			learner.Learn(said)
		}
	}
	return err
}

func (r *reader) Understand(_ context.Context, t dialog.Turn) (actions dialog.Actions, _ error) {
	u := r.ear.Spot(t.Text, t.Time)
	for _, at := range hear.Sentences(u) {
		s := sentence{reader: r, Utterance: u, Stretch: at, taken: make([]bool, len(u.Tokens))}
		found, last := s.read(), len(actions)-1
		// "Is that right?" asks about the sentence before.
		if len(found) == 1 && found[0].Act() == dialog.ActExplicitConfirm && len(found[0].Args()) == 0 && last >= 0 && actions[last].Act() == dialog.ActInform {
			actions, found = actions[:last], dialog.Actions{dialog.NewAction(dialog.ActExplicitConfirm, actions[last].Args()...)}
		}
		actions = append(actions, found...)
	}
	// A task's intent counts only where the task is read back.
	if !actions.Has(dialog.ActReadBack) {
		actions = slices.DeleteFunc(actions, func(a dialog.Action) bool {
			_, named := dialog.FindArg(a, dialog.SlotPurpose)
			return named && a.Act() == dialog.ActInform
		})
	}
	return actions, nil
}

type sentence struct {
	*reader
	*spot.Utterance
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

func (s *sentence) has(m *spot.Mention) bool {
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
	switch wanted := s.wanted(label, asks); {
	case asks && choices != "":
		add(dialog.ActRequest, s.arg(choices, ontology.Value{}))
	case asks && len(values) > 0 && !actions.Has(dialog.ActAskMore):
		add(dialog.ActExplicitConfirm, values...)
	case len(values) > 0 && actions.Has(dialog.ActNoMatch):
		add(dialog.ActUnmatched, values...)
	case len(values) > 0:
		add(dialog.ActInform, values...)
	case cued || actions.Has(dialog.ActInform) && !asks:
	case wanted != "" && !actions.Has(dialog.ActInform):
		add(dialog.ActRequest, s.arg(wanted, ontology.Value{}))
	case asks && !s.isOpenQuestion():
		add(dialog.ActAskAccept)
	}
	return actions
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

// wanted returns the slot that a sentence without values asks for, or "".
func (s *sentence) wanted(label hear.Match, asks bool) string {
	const sure = 0.8
	requested := label.Label.Act == dialog.ActRequest
	if requested && label.Score >= sure && label.Label.Slot != dialog.SlotHappy {
		return label.Label.Slot
	}
	for i := range s.Mentions {
		if m := &s.Mentions[i]; s.has(m) && m.IsName() && !m.Covered && m.Quality <= lexicon.Inflected && s.slots[m.Slot].Info().Role.Informable() {
			return s.slots[m.Slot].Key().Slot
		}
	}
	if _, isSlot := s.domain.Slot(label.Label.Slot); requested && isSlot && asks && s.isOpenQuestion() {
		return label.Label.Slot
	}
	return ""
}

func (s *sentence) isOpenQuestion() bool {
	return slices.ContainsFunc(s.Tokens[s.Start:s.End], func(t words.Token) bool {
		return slices.Contains([]string{"what", "which", "where", "when", "who", "how", "什", "哪", "几", "谁", "怎"}, t.Text)
	})
}
