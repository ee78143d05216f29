package bottest

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/connector/internal/hear"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/lexicon"
	"github.com/dialogkit/dialogkit/internal/text/words"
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
	for line := range strings.Lines(t.Text) {
		u := r.ear.Spot(line, t.Time)
		for _, at := range hear.Sentences(u) {
			s := sentence{reader: r, Utterance: u, Stretch: at, taken: make([]bool, len(u.Tokens))}
			actions = join(actions, s.read())
		}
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

// join makes "Is that right?" a question about the sentence before.
func join(actions, next dialog.Actions) dialog.Actions {
	if last := len(actions) - 1; len(next) == 1 && next[0].Act() == dialog.ActExplicitConfirm && len(next[0].Args()) == 0 && last >= 0 && actions[last].Act() == dialog.ActInform {
		return append(actions[:last], dialog.NewAction(dialog.ActExplicitConfirm, actions[last].Args()...))
	}
	return append(actions, next...)
}
