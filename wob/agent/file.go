package agent

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"os"

	"github.com/dialogkit/dialogkit/internal/file/modelfile"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/internal/ml/nn"
)

const (
	modelKind    = "wob-agent"
	modelVersion = 1
)

type savedModel struct {
	Architecture Architecture `json:"architecture"`
	Width        int          `json:"width"`
	Height       int          `json:"height"`
	Seed         uint64       `json:"seed"`
	Weights      nn.Numbers   `json:"weights"`
	Optimizer    nn.Adam      `json:"optimizer"`
	History      History      `json:"history"`
}

// Save writes the model, with all that its training needs to go on.
func (m *Model) Save(w io.Writer) error {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return modelfile.Write(w, modelKind, modelVersion, savedModel{m.architecture, m.net.view.X, m.net.view.Y, m.seed, m.weights, m.optimizer, m.history})
}

// LoadOptions are the limits on a file. Nil or zero means the default.
type LoadOptions struct {
	MaxModelBytes int // once unzipped; 256 MiB
}

// Load reads what [Model.Save] wrote. The model can play at once, or go on with its training.
func Load(r io.Reader, opts *LoadOptions) (*Model, error) {
	var saved savedModel
	limit := cmp.Or(cmp.Or(opts, &LoadOptions{}).MaxModelBytes, modelfile.MaxBytes)
	if err := modelfile.Read(r, modelKind, modelVersion, limit, &saved); err != nil {
		return nil, textio.InFile(r, err)
	}
	m, err := saved.model()
	if err != nil {
		return nil, textio.InFile(r, modelfile.Damaged(err))
	}
	return m, nil
}

// LoadFile is [Load] for a path.
func LoadFile(path string, opts *LoadOptions) (*Model, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	m, err := Load(f, opts)
	return m, errors.Join(err, f.Close())
}

func (s savedModel) model() (*Model, error) {
	m, err := newModel(s.Architecture, image.Pt(s.Width, s.Height), s.Seed)
	switch {
	case err != nil:
		return nil, err
	case len(s.Weights) != m.net.Size():
		return nil, fmt.Errorf("it has %d weights; expected %d", len(s.Weights), m.net.Size())
	case !s.Optimizer.Fits(len(s.Weights)):
		return nil, errors.New("the optimiser's state does not fit the weights")
	case s.History.Steps < 0:
		return nil, fmt.Errorf("it has taken %d steps", s.History.Steps)
	}
	last := 0
	for i, e := range s.History.Episodes {
		if e.Step <= last || e.Step > s.History.Steps {
			return nil, fmt.Errorf("episode %d ends at step %d; expected one after %d and up to %d", i+1, e.Step, last, s.History.Steps)
		}
		last = e.Step
	}
	m.weights, m.optimizer, m.history = s.Weights, s.Optimizer, s.History
	return m, nil
}
