package slu

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/modelfile"
	"github.com/dialogkit/dialogkit/internal/file/textio"
)

const (
	intentsKind    = "intents"
	intentsVersion = 1
)

type savedIntents struct {
	intentWeights
	Threshold float64 `json:"threshold,omitempty"` // if one was set
}

// Save writes the model, which needs no domain to be loaded. The bytes have a checksum, and may be
// kept inside another file.
func (m *IntentModel) Save(w io.Writer) error {
	return modelfile.Write(w, intentsKind, intentsVersion, savedIntents{m.learned, m.opts.Threshold})
}

// LoadIntents reads a model that [IntentModel.Save] wrote. One that was trained with an encoder needs
// the same in opts, and one that was trained without does not use it.
func LoadIntents(r io.Reader, opts *IntentOptions) (*IntentModel, error) {
	m, err := newIntentModel(opts)
	if err != nil {
		return nil, err
	}
	var saved savedIntents
	err = modelfile.Read(r, intentsKind, intentsVersion, cmp.Or(m.opts.MaxModelBytes, modelfile.MaxBytes), &saved)
	if err == nil {
		err = m.accept(saved)
	}
	if err != nil {
		return nil, textio.InFile(r, err)
	}
	return m, nil
}

// accept takes what was read, and checks it against itself and the encoder.
func (m *IntentModel) accept(saved savedIntents) error {
	m.learned, m.opts.Threshold = saved.intentWeights, cmp.Or(m.opts.Threshold, saved.Threshold)
	if err := cmp.Or(m.learned.check(), checkThreshold(saved.Threshold)); err != nil {
		return modelfile.Damaged(err)
	}
	if !m.learned.Meaning.isUsed() {
		return nil
	}
	return checkEncoder(m.learned.Meaning.Encoder, m.opts.Encoder)
}

func checkEncoder(id string, given dialog.Encoder) error {
	switch {
	case given == nil:
		return fmt.Errorf("the model was trained with the encoder %q, and needs it again", id)
	case given.ID() != id:
		return fmt.Errorf("the model was trained with the encoder %q, and cannot use %q", id, given.ID())
	}
	return nil
}

func (w *intentWeights) check() error {
	isStray := func(class int) bool { return class < 0 || class >= len(w.Classes) }
	isShare := func(x float32) bool { return x >= 0 && x <= 1 }
	const maxRarity = 1000 // far above that of any corpus
	v := w.Vocabulary
	switch {
	case !slices.ContainsFunc(w.Classes, func(c class) bool { return !c.isOutOfScope() }):
		return errors.New("it has no intent")
	case slices.ContainsFunc(w.Classes, func(c class) bool { return c.Name == "" || c.Examples < 0 }):
		return errors.New("one of its intents has no name or no count of examples")
	case w.Weights == nil || w.Weights.Labels() != len(w.Classes):
		return errors.New("its intents and weights do not agree")
	case w.Phrases.Shares == nil || w.Phrases.Shares.Labels() != len(w.Phrases.Classes) || slices.ContainsFunc(w.Phrases.Classes, isStray):
		return errors.New("its intents and phrases do not agree")
	case v.Rarity == nil || slices.ContainsFunc(v.Shares[:], func(x float32) bool { return !isShare(x) }):
		return errors.New("its vocabulary is missing or out of range")
	case v.Unknown < 0 || v.Unknown > maxRarity || !isShare(w.Context) || !isShare(w.Meaning.Share):
		return errors.New("the weights of its parts are out of range")
	case w.Meaning.isUsed() && (w.Meaning.Centres == nil || w.Meaning.Centres.Labels() != len(w.Classes)):
		return errors.New("its intents and their meanings do not agree")
	}
	return w.Odds.check()
}
