package agent

import (
	"context"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/dialogkit/dialogkit/internal/ml/gemm"
	"github.com/dialogkit/dialogkit/internal/ml/nn"
	"github.com/dialogkit/dialogkit/internal/text/draw"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
	"github.com/dialogkit/dialogkit/wob"
)

const (
	maxSide      = 2048 // of a view
	maxNorm      = 5    // of a gradient
	valueWeight  = 0.5  // of the value head's loss
	baseDiscount = 0.9
)

// A Model is a network with the state of its training, and comes from [New] or [Load].
// It may play and be saved while it is trained, but it takes one training at a time.
type Model struct {
	architecture Architecture
	seed         uint64
	net          *network
	kernel       gemm.Kernel

	mu        sync.RWMutex
	weights   []float32
	optimizer nn.Adam
	history   History
}

// A History is the training that a model has had.
type History struct {
	Losses   []float32 `json:"losses"`   // of each update in cloning
	Steps    int       `json:"steps"`    // taken in A3C
	Episodes []Ending  `json:"episodes"` // played in A3C
}

// An Ending is the end of an episode of A3C, in which the model explores and so succeeds less often than its [Model.Agent].
type Ending struct {
	Step    int  `json:"step"` // how many A3C had taken by then
	Success bool `json:"success"`
}

// New returns an untrained model for screenshots of a size, which in MiniWoB is 160 by 210.
// The seed decides its first weights, and all that is random in its training.
func New(architecture Architecture, view image.Point, seed uint64) (*Model, error) {
	m, err := newModel(architecture, view, seed)
	if err == nil {
		m.weights = m.net.initialWeights(m.random("weights", 0))
	}
	return m, err
}

// newModel allocates no weights, so that a file which declares a huge view costs nothing.
func newModel(architecture Architecture, view image.Point, seed uint64) (*Model, error) {
	if known := []Architecture{LocalCNN, GlobalCNN, ElementNet}; !slices.Contains(known, architecture) {
		return nil, suggest.Unknown("architecture", string(architecture), known)
	}
	if min(view.X, view.Y) < 1 || max(view.X, view.Y) > maxSide {
		return nil, fmt.Errorf("a view of %dx%d pixels: expected sides from 1 to %d", view.X, view.Y, maxSide)
	}
	return &Model{architecture: architecture, seed: seed, net: newNetwork(architecture, newGrid(view)), kernel: gemm.Fastest()}, nil
}

// Architecture returns the model's kind of network.
func (m *Model) Architecture() Architecture { return m.architecture }

// History returns a copy of the model's learning curves.
func (m *Model) History() History {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return History{slices.Clone(m.history.Losses), m.history.Steps, slices.Clone(m.history.Episodes)}
}

// Agent returns an agent that takes the likeliest outcome of each head. A CNN needs screenshots.
// Any number of a model's agents may play at once, each on one goroutine.
func (m *Model) Agent() wob.Agent[wob.Observation, wob.Action] {
	tape := &nn.Tape{Kernel: m.kernel, Weights: m.weights}
	return wob.AgentFunc[wob.Observation, wob.Action](func(_ context.Context, o wob.Observation) (wob.Action, error) {
		in, err := m.net.encode(o)
		if err != nil {
			return wob.Action{}, err
		}
		m.mu.RLock()
		defer m.mu.RUnlock()
		return m.net.action(m.net.forward(tape, in).likeliest(), o), nil
	})
}

// random returns a stream that depends only on where training stands, so that a checkpoint need hold no generator.
func (m *Model) random(purpose string, n int) *rand.Rand {
	return rand.New(rand.NewPCG(draw.Seed(m.seed, purpose), draw.Mix(uint64(n))))
}

// descend updates the weights. The caller holds the lock.
func (m *Model) descend(gradient []float32, rate float64) error {
	if m.net.ofElements {
		return m.optimizer.UpdateSparse(m.weights, gradient, rate, maxNorm)
	}
	return m.optimizer.Update(m.weights, gradient, rate, maxNorm)
}

// annealed keeps a learning rate for half of a training, and then lowers it evenly to nothing.
func annealed(rate float64, done, total int) float64 {
	return rate * min(1, 2*float64(total-done)/float64(total))
}

// gain is the reward that a model learns from. With penalties, a beginner would learn to let the time run out.
func gain(o wob.Outcome) float32 { return float32(max(o.Reward, 0)) }
