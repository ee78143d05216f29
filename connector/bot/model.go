package bot

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"sync"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/dialog/explain"
	"github.com/dialogkit/dialogkit/internal/file/modelfile"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
	"github.com/dialogkit/dialogkit/track/parse"
	"github.com/dialogkit/dialogkit/track/slu"
)

// A Model is what a bot has learned from examples. It also works alone, as an understander and a tracker.
// Get one from [Train] or [Load]. It is safe for concurrent use.
type Model struct {
	domain  ontology.Domain
	lessons parse.Lessons
	intents *slu.IntentModel // nil if the domain's phrases are all that there is to go by
	reader  func() (*parse.Reader, error)
	matcher func() (*track.Matcher, error)
}

var (
	_ dialog.Understander         = (*Model)(nil)
	_ dialog.Tracker[track.State] = (*Model)(nil)
)

func newModel(d ontology.Domain, lessons parse.Lessons, intents *slu.IntentModel) *Model {
	m := &Model{domain: d, lessons: lessons, intents: intents}
	m.reader = sync.OnceValues(func() (*parse.Reader, error) {
		return parse.New(ontology.Domains{d}, &parse.Options{Lessons: lessons, Intents: m.intentFinder()})
	})
	m.matcher = sync.OnceValues(func() (*track.Matcher, error) {
		reader, err := m.reader()
		if err != nil {
			return nil, err
		}
		return track.NewMatcher(reader, nil), nil
	})
	return m
}

// Understand implements [dialog.Understander], as [parse.Reader.Understand] does.
func (m *Model) Understand(ctx context.Context, t dialog.Turn) (dialog.Actions, error) {
	reader, err := m.reader()
	if err != nil {
		return nil, err
	}
	return reader.Understand(ctx, t)
}

// Start implements [dialog.Tracker].
func (m *Model) Start() track.State { return track.State{} }

// Update implements [dialog.Tracker], as [track.Matcher] does.
func (m *Model) Update(ctx context.Context, prev track.State, t dialog.Turn) (track.State, error) {
	matcher, err := m.matcher()
	if err != nil {
		return prev, err
	}
	return matcher.Update(ctx, prev, t)
}

func (m *Model) intentFinder() dialog.Understander {
	if m.intents == nil {
		return nil
	}
	return intentFinder{m}
}

// An intentFinder gives the model of intents the form that [parse.Options] asks for.
type intentFinder struct{ model *Model }

func (f intentFinder) Understand(ctx context.Context, t dialog.Turn) (dialog.Actions, error) {
	c, err := f.model.intents.Classify(ctx, t.Text)
	if err != nil {
		return nil, err
	}
	if recording := explain.From(ctx); recording != nil {
		recording.Add(c.Explain())
	}
	if c.Verdict == slu.NoIntent {
		return nil, nil
	}
	d, first := f.model.domain, c.Scores[0]
	switch {
	case first.Answer:
		return dialog.Actions{askFor(d, first.Intent)}, nil
	case c.Verdict == slu.TwoIntents && !c.Scores[1].Answer:
		both := dialog.Arg{Key: ontology.Key{Domain: d.Name(), Slot: dialog.SlotPurpose}, Value: ontology.Of(first.Intent, c.Scores[1].Intent)}
		return dialog.Actions{dialog.NewAction(dialog.ActAmbiguous, both)}, nil
	case c.Verdict == slu.TwoIntents:
		return nil, nil
	}
	return dialog.Actions{dialog.InformIntent(d, first.Intent)}, nil
}

func askFor(d ontology.Domain, answer string) dialog.Action {
	return dialog.NewAction(dialog.ActRequest, dialog.Arg{Key: ontology.Key{Domain: d.Name(), Slot: dialog.SlotAnswer}, Value: ontology.Of(answer)})
}

const (
	modelKind    = "bot"
	modelVersion = 2
)

type savedModel struct {
	Domain  string        `json:"domain"`
	Lessons parse.Lessons `json:"lessons"`
	Intents []byte        `json:"intents,omitempty"` // as [slu.IntentModel.Save] writes them
	Memory  *memoryV1     `json:"memory,omitempty"`  // only version 1 has it, and nothing else
}

// Save writes the model. It does not hold the domain: [Load] needs that again.
func (m *Model) Save(w io.Writer) error {
	var intents bytes.Buffer
	if m.intents != nil {
		if err := m.intents.Save(&intents); err != nil {
			return err
		}
	}
	return modelfile.Write(w, modelKind, modelVersion, savedModel{Domain: m.domain.Name(), Lessons: m.lessons, Intents: intents.Bytes()})
}

// LoadOptions are the settings of [Load]. Nil or zero means the default.
type LoadOptions struct {
	MaxModelBytes int            // once unzipped; 256 MiB
	Encoder       dialog.Encoder // the one that the model was trained with, if any
}

// Load reads a model that [Model.Save] wrote. The domain may have changed since, but for its name.
func Load(r io.Reader, d ontology.Domain, opts *LoadOptions) (*Model, error) {
	var saved savedModel
	o := cmp.Or(opts, &LoadOptions{})
	limit := cmp.Or(o.MaxModelBytes, modelfile.MaxBytes)
	err := cmp.Or(ontology.Domains{d}.Check(), modelfile.Read(r, modelKind, modelVersion, limit, &saved))
	if err != nil {
		return nil, err
	}
	if saved.Domain != d.Name() {
		return nil, suggest.Unknown("domain", d.Name(), []string{saved.Domain})
	}
	if saved.Memory != nil {
		if saved.Lessons, err = saved.Memory.lessons(d); err != nil {
			return nil, modelfile.Damaged(err)
		}
	}
	var intents *slu.IntentModel
	if len(saved.Intents) > 0 {
		if intents, err = slu.LoadIntents(bytes.NewReader(saved.Intents), &slu.IntentOptions{Encoder: o.Encoder, MaxModelBytes: limit}); err != nil {
			return nil, err
		}
	}
	return newModel(d, saved.Lessons, intents), nil
}
