package bot

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/dialogkit/dialogkit/connector/internal/hear"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/modelfile"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
)

// A Model is a bot's understanding and its tracker. It knows how a domain's intents, questions and
// slots are worded, and no value of its own. Get one from [Train] or [Load]. It is safe for concurrent use.
type Model struct {
	domain ontology.Domain
	memory hear.Memory
	ear    *hear.Ear
	rules  *track.Rules
}

var (
	_ dialog.Understander         = (*Model)(nil)
	_ dialog.Tracker[track.State] = (*Model)(nil)
)

func newModel(d ontology.Domain, memory hear.Memory) (*Model, error) {
	rules, err := track.NewRules(ontology.Domains{d}, nil)
	if err != nil {
		return nil, err
	}
	return &Model{d, memory, hear.New(d, memory), rules}, nil
}

const (
	modelKind    = "bot"
	modelVersion = 1
)

type savedModel struct {
	Domain string      `json:"domain"`
	Memory hear.Memory `json:"memory"`
}

// Save writes the model. It does not hold the domain: [Load] needs that again.
func (m *Model) Save(w io.Writer) error {
	return modelfile.Write(w, modelKind, modelVersion, savedModel{m.domain.Name(), m.memory})
}

// LoadOptions are the settings of [Load]. Nil or zero means the default.
type LoadOptions struct {
	MaxModelBytes int // once unzipped; 256 MiB
}

// Load reads a model that [Model.Save] wrote. The domain may have changed since, but for its name.
func Load(r io.Reader, d ontology.Domain, opts *LoadOptions) (*Model, error) {
	var saved savedModel
	limit := cmp.Or(cmp.Or(opts, &LoadOptions{}).MaxModelBytes, modelfile.MaxBytes)
	if err := cmp.Or(ontology.Domains{d}.Check(), modelfile.Read(r, modelKind, modelVersion, limit, &saved)); err != nil {
		return nil, err
	}
	if saved.Domain != d.Name() {
		return nil, suggest.Unknown("domain", d.Name(), []string{saved.Domain})
	}
	if slices.ContainsFunc(saved.Memory.Sayings, func(s hear.Saying) bool { return len(s.Terms) == 0 || slices.Contains(s.Terms, "") }) {
		return nil, modelfile.Damaged(errors.New("a saying has no words"))
	}
	return newModel(d, saved.Memory)
}

// Understand implements [dialog.Understander]. It reads t as the user's answer to t.Previous.
func (m *Model) Understand(ctx context.Context, t dialog.Turn) (dialog.Actions, error) {
	t.Speaker = dialog.User
	if err := checkTurn(ctx, t); err != nil {
		return nil, err
	}
	return read(m.ear, t, hear.Scene{State: dialog.Frame{}, Prompt: *cmp.Or(t.Previous, &dialog.Turn{}), Now: t.Time}).Actions, nil
}

func checkTurn(ctx context.Context, t dialog.Turn) error {
	return cmp.Or(ctx.Err(), t.Check(), t.CheckSize(textio.MaxUtteranceBytes))
}

// Start implements [dialog.Tracker].
func (m *Model) Start() track.State { return m.rules.Start() }

// Update implements [dialog.Tracker]. A value's score grows each time that the user gives or confirms it.
// Actions that come with a user's turn are applied after its words.
func (m *Model) Update(ctx context.Context, prev track.State, t dialog.Turn) (track.State, error) {
	if t.Speaker != dialog.User {
		return m.rules.Update(ctx, prev, t)
	}
	if err := checkTurn(ctx, t); err != nil {
		return prev, err
	}
	scene := hear.Scene{State: prev, Intent: prev.Intents[m.domain.Name()], Prompt: dialog.SystemTurn(prev.Prompt.Text, prev.Prompt.Actions...), Now: t.Time}
	if t.NewSegment {
		scene.State, scene.Intent = dialog.Frame{}, ""
	}
	if scene.Prompt.Text == "" && len(scene.Prompt.Actions) == 0 && t.Previous != nil && t.Previous.Speaker == dialog.System {
		scene.Prompt = *t.Previous
	}
	t.Actions = append(weigh(m.domain, scene, read(m.ear, t, scene).Actions), t.Actions...)
	return m.rules.Update(ctx, prev, t)
}

// read takes the likeliest hypothesis that does anything. An action's score is cut to the share of
// the hypotheses that have it, and to the recogniser's confidence.
func read(ear *hear.Ear, t dialog.Turn, scene hear.Scene) hear.Reading {
	const mostReadings = 5
	hypotheses := t.Readings()
	slices.SortStableFunc(hypotheses, func(a, b dialog.Hypothesis) int { return cmp.Compare(b.Score, a.Score) })
	readings, best := make([]hear.Reading, min(len(hypotheses), mostReadings)), 0
	for i := range readings {
		if readings[i] = ear.Read(hypotheses[i].Text, scene); len(readings[best].Actions) == 0 {
			best = i
		}
	}
	if len(readings) == 1 && t.Confidence == 0 {
		return readings[0]
	}
	scored := hear.Reading{Strange: readings[best].Strange}
	for _, a := range readings[best].Actions {
		share := 0.0
		for i, r := range readings {
			if slices.ContainsFunc(r.Actions, func(b dialog.Action) bool { return agree(a, b) }) {
				share += hypotheses[i].Score
			}
		}
		scored.Actions = append(scored.Actions, dialog.WithScore(a, dialog.Score(a)*min(share, cmp.Or(t.Confidence, 1), 1)))
	}
	return scored
}

func agree(a, b dialog.Action) bool {
	return a.Act() == b.Act() && slices.EqualFunc(a.Args(), b.Args(), func(x, y dialog.Arg) bool { return x.Key == y.Key && x.Value == y.Value })
}

// either is the chance that at least one of two hearings is right.
func either(p, q float64) float64 { return 1 - (1-p)*(1-q) }

// weigh turns what was heard into what [track.Rules] is to apply: it says what a bare yes or no
// is about, and adds the evidence for a value to what there was.
func weigh(d ontology.Domain, scene hear.Scene, heard dialog.Actions) dialog.Actions {
	out := make(dialog.Actions, 0, len(heard))
	give := func(arg dialog.Arg, score float64) {
		if scene.State.Value(arg.Key) == arg.Value {
			score = either(score, dialog.Confidence(scene.State, arg.Key))
		}
		out = append(out, dialog.WithScore(dialog.NewAction(dialog.ActInform, arg), score))
	}
	for _, a := range heard {
		switch act, args := a.Act(), a.Args(); {
		case len(args) == 1 && act == dialog.ActInform:
			give(args[0], dialog.Score(a))
		case len(args) > 0 || act != dialog.ActConfirm && act != dialog.ActDisconfirm:
			out = append(out, a)
		default:
			for arg := range scene.Prompt.Actions.Args(dialog.ActExplicitConfirm) {
				s, known := d.Slot(arg.Key.Slot)
				switch {
				case !known || s.Key() != arg.Key || !s.Info().Role.Informable() || s.Check(arg.Value) != nil:
				case act == dialog.ActConfirm:
					give(arg, dialog.Score(a))
				default:
					out = append(out, dialog.NewAction(act, arg))
				}
			}
		}
	}
	return out
}
