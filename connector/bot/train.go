package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/dialogkit/dialogkit/connector/internal/hear"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/nlg"
	"github.com/dialogkit/dialogkit/ontology"
)

// TrainOptions are the settings of [Train]. Nil or zero means the default.
type TrainOptions struct {
	// Examples are real dialogs or sentences, from corpus.ReadJSONL or corpus.ReadRasa. A user's turn
	// is learned from its labelled actions, or else from how its labelled state changed. An intent must be one
	// of the domain's, the name of one of its answers, or a usual one such as greet, affirm, deny or inform.
	Examples iter.Seq2[dialog.Dialog, error]
	// Phrases replace the built-in ones, or add a language; see [nlg.Options].
	Phrases map[string]nlg.Phrases
	Dialogs int // simulated in each language; 300
	Seed    uint64
}

// Train learns a model from simulated dialogs, and from any real examples.
func Train(ctx context.Context, d ontology.Domain, opts *TrainOptions) (*Model, error) {
	o := *cmp.Or(opts, &TrainOptions{})
	if err := (ontology.Domains{d}).Check(); err != nil {
		return nil, err
	}
	if o.Dialogs < 0 {
		return nil, errors.New("the number of dialogs is negative")
	}
	learner := hear.NewLearner(d, dialog.User)
	for _, lang := range languages(o.Phrases) {
		if err := learner.Simulate(ctx, lang, o.Phrases, cmp.Or(o.Dialogs, 300), o.Seed); err != nil {
			return nil, fmt.Errorf("simulate dialogs in %q: %w", lang, err)
		}
	}
	if o.Examples != nil {
		for example, err := range o.Examples {
			if err = cmp.Or(err, ctx.Err()); err == nil {
				err = learnDialog(learner, d, example)
			}
			if err != nil {
				return nil, fmt.Errorf("examples: %w", err)
			}
		}
	}
	return newModel(d, learner.Memory())
}

func languages(phrases map[string]nlg.Phrases) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq([]string{"en", "zh"}, maps.Keys(phrases)))))
}

func learnDialog(learner *hear.Learner, d ontology.Domain, example dialog.Dialog) error {
	if err := example.Check(); err != nil {
		return err
	}
	var state dialog.Frame
	for i, t := range example.Turns {
		if t.Speaker != dialog.User {
			continue
		}
		actions := t.Worded()
		if len(actions) == 0 && t.Labels.State != nil {
			actions = changes(d, state, *t.Labels.State)
		}
		state, t.Actions = *cmp.Or(t.Labels.State, &state), nil
		for _, a := range actions {
			own, err := inDomain(d, a)
			if err != nil {
				return fmt.Errorf("dialog %s, turn %d, %.40q: %w", example.ID, i, t.Text, err)
			}
			t.Actions = append(t.Actions, own)
		}
		if len(t.Actions) > 0 {
			learner.Learn(t.Turn)
		}
	}
	return nil
}

func changes(d ontology.Domain, before, after dialog.Frame) (actions dialog.Actions) {
	if intent := after.Intents[d.Name()]; intent != "" && intent != before.Intents[d.Name()] {
		actions = append(actions, dialog.InformIntent(d, intent))
	}
	for _, key := range after.Requested {
		actions = append(actions, dialog.NewAction(dialog.ActRequest, dialog.Arg{Key: key}))
	}
	for key, v := range after.All() {
		if before.Value(key) != v {
			actions = append(actions, dialog.NewAction(dialog.ActInform, dialog.Arg{Key: key, Value: v}))
		}
	}
	return actions
}

// inDomain puts an example's action in the domain's terms.
func inDomain(d ontology.Domain, a dialog.Action) (dialog.Action, error) {
	args := slices.Clone(a.Args())
	for i := range args {
		if args[i].Key.Domain = d.Name(); args[i].Key.Slot == dialog.SlotPurpose && a.Act() == dialog.ActInform {
			name, _ := args[i].Value.One()
			return actionOfIntent(d, name)
		}
		if _, err := (ontology.Domains{d}).Slot(args[i].Key); err != nil && !args[i].IsBuiltIn() {
			return nil, err
		}
	}
	return dialog.NewAction(a.Act(), args...), nil
}

func actionOfIntent(d ontology.Domain, name string) (dialog.Action, error) {
	known := map[string]dialog.Action{}
	for act, names := range map[dialog.Act][]string{
		dialog.ActInform: {"inform"}, dialog.ActGreet: {"greet"}, dialog.ActGoodbye: {"goodbye", "bye"}, dialog.ActThank: {"thank", "thanks", "thankyou"},
		dialog.ActConfirm: {"affirm", "confirm"}, dialog.ActDisconfirm: {"deny", "disconfirm"}, dialog.ActDrop: {"stop"}, dialog.ActAskPerson: {"human_handoff"},
		dialog.ActAskHelp: {"help", "bot_challenge"}, dialog.ActChat: {"chat", "chitchat", "out_of_scope", "nlu_fallback"},
		dialog.ActSatisfy: {"satisfy"}, dialog.ActMoreRequest: {"more_request"}, dialog.ActNewSearch: {"new_search"},
	} {
		for _, usual := range names {
			known[usual] = dialog.NewAction(act)
		}
	}
	for _, s := range d.Slots() {
		known["request_"+s.Key().Slot] = dialog.Request(s)
	}
	for _, answer := range d.Info().Answers {
		known[answer.Name] = dialog.NewAction(dialog.ActRequest, dialog.Arg{Key: ontology.Key{Domain: d.Name(), Slot: dialog.SlotAnswer}, Value: ontology.Of(answer.Name)})
		known["faq/"+answer.Name] = known[answer.Name]
	}
	for _, intent := range d.Info().Intents {
		known[intent.Name] = dialog.InformIntent(d, intent.Name)
	}
	if known[name] == nil {
		return nil, suggest.Unknown("intent", name, slices.Sorted(maps.Keys(known)))
	}
	return known[name], nil
}
