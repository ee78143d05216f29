package bot

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/nlg"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track/parse"
	"github.com/dialogkit/dialogkit/track/slu"
)

// TrainOptions are the settings of [Train]. Nil or zero means the default.
type TrainOptions struct {
	// Examples are real dialogs or sentences, from corpus.ReadJSONL or corpus.ReadRasa. A user's turn
	// is learned from its labelled actions, or else from how its labelled state changed. An intent must be one
	// of the domain's, the name of one of its answers, or a built-in one, which docs/bot.md lists.
	Examples iter.Seq2[dialog.Dialog, error]
	// Encoder lets the bot find an intent by what a message means, and not only by its words.
	Encoder dialog.Encoder
	// Phrases replace the built-in replies, or add a language; see [nlg.Options]. [Options].Languages does that and more.
	Phrases map[string]nlg.Phrases
	Seed    uint64 // chooses among the wordings of replies
}

// Train learns a model from any examples. With examples of intents, or an encoder, it has a [slu.IntentModel].
func Train(ctx context.Context, d ontology.Domain, opts *TrainOptions) (*Model, error) {
	o := cmp.Or(opts, &TrainOptions{})
	if err := (ontology.Domains{d}).Check(); err != nil {
		return nil, err
	}
	c := &course{domain: d, meanings: meaningsOf(d)}
	for example, err := range examplesOf(o) {
		if err = cmp.Or(err, ctx.Err()); err == nil {
			err = c.addDialog(example)
		}
		if err != nil {
			return nil, fmt.Errorf("examples: %w", err)
		}
	}
	lessons, err := parse.Learn(ontology.Domains{d}, c.turns)
	hasChoice := len(d.Info().Intents)+len(d.Info().Answers) > 0
	var intents *slu.IntentModel
	if err == nil && hasChoice && (c.hasIntents || o.Encoder != nil) {
		intents, err = slu.TrainIntents(ctx, d, c.requests, &slu.IntentOptions{Encoder: o.Encoder})
	}
	if err != nil {
		return nil, err
	}
	return newModel(d, lessons, intents), nil
}

func examplesOf(o *TrainOptions) iter.Seq2[dialog.Dialog, error] {
	if o.Examples == nil {
		return dialog.Stream()
	}
	return o.Examples
}

// A course sorts examples by what learns from them.
type course struct {
	domain     ontology.Domain
	meanings   map[string]dialog.Action // by an intent's name
	turns      []dialog.Turn            // for the reader
	requests   []slu.Example            // for the model of intents
	hasIntents bool
}

func (c *course) addDialog(example dialog.Dialog) error {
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
			actions = changes(c.domain, state, *t.Labels.State)
		}
		state = *cmp.Or(t.Labels.State, &state)
		if err := c.addTurn(t.Turn, actions); err != nil {
			return fmt.Errorf("dialog %s, turn %d, %.40q: %w", example.ID, i, t.Text, err)
		}
	}
	return nil
}

func (c *course) addTurn(t dialog.Turn, labels dialog.Actions) error {
	t.Actions = nil
	for _, label := range labels {
		a, err := c.inDomain(label)
		if err != nil {
			return err
		}
		switch name := requestedBy(a); {
		case name != "":
			c.requests, c.hasIntents = append(c.requests, slu.Example{Intent: name, Text: t.Text}), true
		case len(a.Args()) == 0 && a.Act() != dialog.ActInform:
			c.requests = append(c.requests, slu.Example{Intent: slu.OutOfScope, Text: t.Text})
			fallthrough
		default:
			t.Actions = append(t.Actions, a)
		}
	}
	if len(t.Actions) > 0 {
		c.turns = append(c.turns, t)
	}
	return nil
}

// requestedBy returns the intent or the fixed answer that an action asks for, or "".
func requestedBy(a dialog.Action) string {
	for _, arg := range a.Args() {
		if name, _ := arg.Value.One(); arg.Key.Slot == dialog.SlotAnswer || arg.Key.Slot == dialog.SlotPurpose && a.Act() == dialog.ActInform {
			return name
		}
	}
	if a.Act() == dialog.ActOutOfScope {
		return slu.OutOfScope
	}
	return ""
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
func (c *course) inDomain(a dialog.Action) (dialog.Action, error) {
	args := slices.Clone(a.Args())
	for i := range args {
		args[i].Key.Domain = c.domain.Name()
		if args[i].Key.Slot == dialog.SlotPurpose && a.Act() == dialog.ActInform {
			name, _ := args[i].Value.One()
			return c.meaningOf(name)
		}
		if _, err := (ontology.Domains{c.domain}).Slot(args[i].Key); err != nil && !args[i].IsBuiltIn() {
			return nil, err
		}
	}
	return dialog.NewAction(a.Act(), args...), nil
}

// meaningOf takes Rasa's "faq/hours" as the answer hours, and "chitchat/weather" as chitchat.
func (c *course) meaningOf(name string) (dialog.Action, error) {
	group, member, _ := strings.Cut(name, "/")
	if a := cmp.Or(c.meanings[name], c.meanings["#answer/"+member], c.meanings[group]); a != nil {
		return a, nil
	}
	known := slices.DeleteFunc(slices.Sorted(maps.Keys(c.meanings)), func(name string) bool { return strings.HasPrefix(name, "#") })
	return nil, suggest.Unknown("intent", name, known)
}

// meaningsOf lists the labels that examples may have. The domain's own win over the built-in ones.
func meaningsOf(d ontology.Domain) map[string]dialog.Action {
	meanings := map[string]dialog.Action{}
	for act, labels := range map[dialog.Act][]string{
		dialog.ActInform: {}, dialog.ActGreet: {}, dialog.ActGoodbye: {"bye"}, dialog.ActThank: {"thanks", "thankyou"},
		dialog.ActConfirm: {"affirm"}, dialog.ActDisconfirm: {"deny"}, dialog.ActDrop: {"stop"},
		dialog.ActAskPerson: {"human_handoff"}, dialog.ActAskHelp: {"help", "bot_challenge"}, dialog.ActChat: {"chitchat"},
		dialog.ActOutOfScope: {"nlu_fallback"}, dialog.ActSatisfy: {}, dialog.ActMoreRequest: {}, dialog.ActNewSearch: {},
	} {
		for _, label := range append(labels, string(act)) {
			meanings[label] = dialog.NewAction(act)
		}
	}
	for _, s := range d.Slots() {
		meanings["request_"+s.Key().Slot] = dialog.Request(s)
	}
	for _, answer := range d.Info().Answers {
		meanings[answer.Name], meanings["#answer/"+answer.Name] = askFor(d, answer.Name), askFor(d, answer.Name)
	}
	for _, intent := range d.Info().Intents {
		meanings[intent.Name] = dialog.InformIntent(d, intent.Name)
	}
	return meanings
}
