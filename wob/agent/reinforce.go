package agent

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/dialogkit/dialogkit/internal/ml/nn"
	"github.com/dialogkit/dialogkit/wob"
)

const rolloutSteps = 8

// ReinforceOptions are the settings of [Reinforce]. Nil or zero means the default.
type ReinforceOptions struct {
	// Steps is how many the model is to have taken in the end, over all environments; 2000.
	// To train a model further, add to its [History.Steps].
	Steps        int
	LearningRate float64 // 0.0015, or 0.0006 for a GlobalCNN and 0.003 for an ElementNet; after cloning, a third of that
	Discount     float64 // 0.9
	Lambda       float64 // of generalised advantage estimation; 0.8
	Entropy      float64 // the weight of the bonus for exploring; 0.003
	// Progress is called after each update, never twice at once. It may save the model. Its error ends the training.
	Progress func(done, total int) error
}

// Reinforce trains a model by A3C with generalised advantage estimation, with a worker on each of a pool's environments.
// These must give a CNN screenshots, and should have a step limit not far above what the task needs. A negative reward counts as 0.
//
// The episodes' seeds are at least 1<<52, so smaller ones stay unseen. A run repeats only with one environment.
// After an interrupt, the same call goes on with new episodes.
func Reinforce[E wob.Env[wob.Observation, wob.Action]](ctx context.Context, m *Model, pool *wob.Pool[E], opts *ReinforceOptions) error {
	run, err := m.newRun(*cmp.Or(opts, &ReinforceOptions{}))
	if err != nil {
		return err
	}
	workers, ctx := errgroup.WithContext(ctx)
	for i := range pool.Size() {
		w := &worker{run: run, random: m.random("play", run.first*pool.Size()+i)}
		workers.Go(func() error { return pool.Do(ctx, func(env E) error { return w.work(ctx, env) }) })
	}
	return workers.Wait()
}

// A run is what the workers share.
type run struct {
	ReinforceOptions
	model *Model
	first int // the steps that the model had taken before

	claiming, reporting sync.Mutex
	claimed             int
}

func (m *Model) newRun(o ReinforceOptions) (*run, error) {
	if o.Steps < 0 || !(min(o.LearningRate, o.Discount, o.Lambda, o.Entropy) >= 0) || max(o.Discount, o.Lambda) > 1 {
		return nil, errors.New("no option may be negative, nor the discount or lambda above 1")
	}
	rate := map[Architecture]float64{LocalCNN: 0.0015, GlobalCNN: 0.0006, ElementNet: 0.003}[m.architecture]
	if len(m.history.Losses) > 0 {
		rate /= 3
	}
	o.Steps, o.LearningRate = cmp.Or(o.Steps, 2000), cmp.Or(o.LearningRate, rate)
	o.Discount, o.Lambda, o.Entropy = cmp.Or(o.Discount, baseDiscount), cmp.Or(o.Lambda, 0.8), cmp.Or(o.Entropy, 0.003)
	return &run{ReinforceOptions: o, model: m, first: m.history.Steps, claimed: m.history.Steps}, nil
}

// claim returns the length of a worker's next rollout, which is 0 at the end.
func (r *run) claim() int {
	r.claiming.Lock()
	defer r.claiming.Unlock()
	n := min(rolloutSteps, max(r.Steps-r.claimed, 0))
	r.claimed += n
	return n
}

func (r *run) update(gradient []float32, rollout []transition) error {
	r.reporting.Lock()
	defer r.reporting.Unlock()
	if err := r.apply(gradient, rollout); err != nil || r.Progress == nil {
		return err
	}
	return r.Progress(r.model.history.Steps, r.Steps)
}

func (r *run) apply(gradient []float32, rollout []transition) error {
	m := r.model
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.history.Steps == 0 {
		m.optimizer = nn.Adam{} // cloning's gradients are of another scale
	}
	if err := m.descend(gradient, annealed(r.LearningRate, m.history.Steps, r.Steps)); err != nil {
		return err
	}
	for _, step := range rollout {
		if m.history.Steps++; step.Done() {
			m.history.Episodes = append(m.history.Episodes, Ending{m.history.Steps, step.Success()})
		}
	}
	return nil
}

// A worker plays with a copy of the weights, and sends the gradient of each rollout to the shared model.
type worker struct {
	*run
	random *rand.Rand
	// tapes has one for each step of a rollout, so that no forward pass is made twice, and one to look ahead.
	tapes [rolloutSteps + 1]nn.Tape

	playing bool
	seen    wob.Observation
}

type transition struct {
	outputs
	choice choice
	wob.Outcome
	estimate, next float32 // the values before and after
}

func (w *worker) work(ctx context.Context, env wob.Env[wob.Observation, wob.Action]) error {
	m := w.model
	weights, gradient := make([]float32, m.net.Size()), make([]float32, m.net.Size())
	for i := range w.tapes {
		w.tapes[i] = nn.Tape{Kernel: m.kernel, Weights: weights, Gradient: gradient}
	}
	for n := w.claim(); n > 0; n = w.claim() {
		m.mu.RLock()
		copy(weights, m.weights)
		m.mu.RUnlock()
		rollout, err := w.play(ctx, env, n)
		if err != nil {
			return err
		}
		for i, advantage := range advantages(rollout, float32(w.Discount), float32(w.Lambda)) {
			rollout[i].loss(advantage, float32(w.Entropy))
			w.tapes[i].Backward()
		}
		if err := w.update(gradient, rollout); err != nil {
			return err
		}
	}
	return nil
}

// play takes n steps, through as many episodes as that needs.
func (w *worker) play(ctx context.Context, env wob.Env[wob.Observation, wob.Action], n int) (rollout []transition, err error) {
	rollout = make([]transition, n)
	for i := range rollout {
		if err = ctx.Err(); err == nil && !w.playing {
			w.seen, err = env.Reset(ctx, 1<<52|w.random.Uint64N(1<<52))
		}
		if err != nil {
			return nil, err
		}
		step := &rollout[i]
		if step.outputs, err = w.look(&w.tapes[i]); err != nil {
			return nil, err
		}
		step.choice, step.estimate = step.sample(w.random), step.value.Data[0]
		if i > 0 && w.playing {
			rollout[i-1].next = step.estimate
		}
		result, err := env.Step(ctx, w.model.net.action(step.choice, w.seen))
		if err != nil {
			return nil, err
		}
		step.Outcome, w.seen, w.playing = result.Outcome, result.Observation, !result.Done()
		// An episode that was cut short could have gone on, so what was left of it still has a value.
		if w.playing && i == n-1 || result.Truncated && w.model.net.sees(w.seen) {
			ahead, err := w.look(&w.tapes[rolloutSteps])
			if err != nil {
				return nil, err
			}
			step.next = ahead.value.Data[0]
		}
	}
	return rollout, nil
}

func (w *worker) look(tape *nn.Tape) (outputs, error) {
	in, err := w.model.net.encode(w.seen)
	if err != nil {
		return outputs{}, err
	}
	return w.model.net.forward(tape, in), nil
}

// advantages are the generalised estimates of Schulman and others (2016).
func advantages(rollout []transition, discount, lambda float32) []float32 {
	all := make([]float32, len(rollout))
	var later float32
	for i, step := range slices.Backward(rollout) {
		if step.Done() {
			later = 0
		}
		later = gain(step.Outcome) + discount*step.next - step.estimate + discount*lambda*later
		all[i] = later
	}
	return all
}

func (t transition) loss(advantage, entropy float32) float32 {
	loss := nn.SquaredError(t.value, t.estimate+advantage, valueWeight) + t.key.Surprise(t.choice.key, advantage) + t.key.Certainty(entropy)
	if t.choice.key == noKey {
		loss += t.mouse.Surprise(t.choice.mouse, advantage) + t.mouse.Certainty(entropy)
		loss += t.pointer.Surprise(t.choice.cell, advantage) + t.pointer.Certainty(entropy)
	}
	return loss
}
