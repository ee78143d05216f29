package slu

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/dialogkit/dialogkit/internal/file/modelfile"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/ml/linear"
	"github.com/dialogkit/dialogkit/internal/ml/tagger"
	"github.com/dialogkit/dialogkit/ontology"
)

const (
	modelKind    = "understanding"
	modelVersion = 2
)

type savedModel struct {
	inventory
	NeedsDomains bool           `json:"needs_domains"`
	Weights      *linear.Matrix `json:"weights"`
	Tagger       *tagger.Tagger `json:"tagger"`
	IntentModel  *intentWeights `json:"intent_model,omitempty"`
	Encoder      string         `json:"encoder,omitempty"` // its ID, if the model needs one

	// These are stored if they were set.
	Threshold       float64 `json:"threshold,omitempty"`
	IntentThreshold float64 `json:"intent_threshold,omitempty"`
}

// Save writes the model. It does not hold the domains: [Load] needs them again.
func (m *Model) Save(w io.Writer) error {
	saved := savedModel{
		inventory: m.inventory, NeedsDomains: m.spotter != nil, Weights: m.weights, Tagger: m.tagger,
		Threshold: m.opts.Threshold, IntentThreshold: m.opts.IntentThreshold,
	}
	if m.intents != nil {
		saved.IntentModel = &m.intents.learned
	}
	if m.needsEncoder() {
		saved.Encoder = m.opts.Encoder.ID()
	}
	return modelfile.Write(w, modelKind, modelVersion, saved)
}

// Load reads a model that [Model.Save] wrote. One that was trained with domains needs them, though
// their values and wording may have changed. One that was trained with an encoder needs the same in opts.
func Load(r io.Reader, domains ontology.Domains, opts *Options) (*Model, error) {
	m, err := newModel(domains, opts)
	if err != nil {
		return nil, err
	}
	var saved savedModel
	if err = modelfile.Read(r, modelKind, modelVersion, cmp.Or(m.opts.MaxModelBytes, modelfile.MaxBytes), &saved); err == nil {
		err = m.accept(saved)
	}
	if err != nil {
		return nil, textio.InFile(r, err)
	}
	return m, nil
}

// accept takes what was read, and checks it against itself and the model's domains and encoder.
func (m *Model) accept(saved savedModel) error {
	saved.migrate()
	m.inventory, m.weights, m.tagger = saved.inventory, saved.Weights, saved.Tagger
	m.opts.Threshold = cmp.Or(m.opts.Threshold, saved.Threshold)
	m.opts.IntentThreshold = cmp.Or(m.opts.IntentThreshold, saved.IntentThreshold)
	if saved.IntentModel != nil {
		m.intents = &IntentModel{learned: *saved.IntentModel}
	}
	if err := cmp.Or(m.checkInventory(), m.tagger.Bind(m.taggerKinds())); err != nil {
		return modelfile.Damaged(err)
	}
	if err := cmp.Or(m.checkIntents(), checkThreshold(saved.Threshold), checkThreshold(saved.IntentThreshold)); err != nil {
		return modelfile.Damaged(err)
	}
	if saved.NeedsDomains && m.spotter == nil {
		return errors.New("the model was trained with domains, and needs them again")
	}
	if !m.needsEncoder() {
		return nil
	}
	if err := checkEncoder(saved.Encoder, m.opts.Encoder); err != nil {
		return err
	}
	if _, ok := m.opts.Encoder.(TokenEncoder); !ok && m.tagger.Dense != nil {
		return errors.New("the model was trained on the vectors of tokens, and needs an encoder that is a slu.TokenEncoder")
	}
	return nil
}

// migrate brings a model of version 1 up to date. There, the first columns of the classifier scored
// the intents from what is now their context, and one of them was always meant.
func (s *savedModel) migrate() {
	if s.IntentModel != nil || len(s.Intents) < 2 || s.Weights == nil || s.Weights.Labels() < len(s.Intents) {
		return
	}
	columns := make([]int32, s.Weights.Labels())
	for i := range columns {
		columns[i] = int32(i)
	}
	const certain = 1000 // log odds against none
	s.IntentModel = &intentWeights{
		Classes:    s.intentClasses(),
		Vocabulary: vocabulary{Rarity: linear.NewMatrixBuilder(1).Matrix()},
		Context:    1,
		Weights:    s.Weights.Select(columns[:len(s.Intents)]),
		Phrases:    phrases{Shares: linear.NewMatrixBuilder(0).Matrix()},
		Odds:       odds{Many: terms{Base: certain, Score: 1}},
	}
	for i := range s.IntentModel.Classes {
		s.IntentModel.Classes[i].Examples = 1 // it was not stored, and these odds do not use it
	}
	s.Weights = s.Weights.Select(slices.Delete(columns, 1, len(s.Intents)))
}

func (m *Model) checkIntents() error {
	if m.intents == nil {
		return nil
	}
	if len(m.intents.learned.Classes) != len(m.Intents) {
		return errors.New("its intents and their model do not agree")
	}
	if w := &m.intents.learned; w.Meaning.isUsed() && len(w.Meaning.Nonsense) != m.vectorSize() {
		return errors.New("its parts take vectors of different sizes")
	}
	return m.intents.learned.check()
}

func (m *Model) checkInventory() error {
	sound := m.weights != nil && m.weights.Labels() == m.arrange() && len(m.Intents) > 0 && len(m.KindsOf) == len(m.Intents)
	for _, kinds := range m.KindsOf {
		sound = sound && !slices.ContainsFunc(kinds, func(kind int) bool { return kind < 0 || kind >= len(m.Kinds) })
	}
	if !sound {
		return errors.New("its labels and weights do not agree")
	}
	if slices.ContainsFunc(slices.Concat(m.Intents[1:], m.Labels, m.Kinds), func(l label) bool { return l.Act == "" }) {
		return errors.New("one of its labels has no act")
	}
	return nil
}
