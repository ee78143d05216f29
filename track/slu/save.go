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
	modelVersion = 1
)

type savedModel struct {
	inventory
	NeedsDomains bool           `json:"needs_domains"`
	Weights      *linear.Matrix `json:"weights"`
	Tagger       *tagger.Tagger `json:"tagger"`
}

// Save writes the model. It does not hold the domains: [Load] needs them again.
func (m *Model) Save(w io.Writer) error {
	return modelfile.Write(w, modelKind, modelVersion, savedModel{m.inventory, m.spotter != nil, m.weights, m.tagger})
}

// Load reads a model that [Model.Save] wrote. One that was trained with domains needs them, though
// their values and wording may have changed.
func Load(r io.Reader, domains ontology.Domains, opts *Options) (*Model, error) {
	m, err := newModel(domains, opts)
	if err != nil {
		return nil, err
	}
	var saved savedModel
	if err = modelfile.Read(r, modelKind, modelVersion, cmp.Or(m.opts.MaxModelBytes, modelfile.MaxBytes), &saved); err == nil {
		m.inventory, m.weights, m.tagger = saved.inventory, saved.Weights, saved.Tagger
		err = modelfile.Damaged(cmp.Or(m.checkInventory(), m.tagger.Bind(m.taggerKinds())))
	}
	if err == nil && saved.NeedsDomains && m.spotter == nil {
		err = errors.New("the model was trained with domains, and needs them again")
	}
	if err != nil {
		return nil, textio.InFile(r, err)
	}
	return m, nil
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
