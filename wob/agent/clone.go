package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/dialogkit/dialogkit/internal/ml/nn"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/demo"
)

const (
	batchSize  = 8
	passes     = 15
	minUpdates = 400
)

// CloneOptions are the settings of [Clone]. Nil or zero means the default.
type CloneOptions struct {
	// Updates is how many the model is to have had in the end, each on 8 demonstrated steps. To clone a model further,
	// add to the number of its [History.Losses]. The default makes 15 passes over the demonstrations, and at least 400 updates.
	Updates      int
	LearningRate float64 // 0.005, or 0.001 for a GlobalCNN
	// Progress is called after each update. It may save the model. Its error ends the training.
	Progress func(done, total int) error
}

// Clone trains a model to do what demonstrations do, failed ones too. For a CNN they need screenshots, and actions
// that are each one step to it: see [Translate]. An [ElementNet] also takes MiniWoB++'s human demonstrations as they are.
// After an interrupt, the same call gives the model that an unbroken one would.
func Clone(ctx context.Context, m *Model, demos iter.Seq2[demo.Episode, error], opts *CloneOptions) error {
	opts = cmp.Or(opts, &CloneOptions{})
	if opts.Updates < 0 || !(opts.LearningRate >= 0) {
		return errors.New("the updates and the learning rate must not be negative")
	}
	examples, err := m.net.examples(ctx, demos)
	if err != nil {
		return err
	}
	total := cmp.Or(opts.Updates, max(passes*len(examples)/batchSize, minUpdates))
	rate := cmp.Or(opts.LearningRate, map[Architecture]float64{LocalCNN: 0.005, GlobalCNN: 0.001, ElementNet: 0.005}[m.architecture])
	tape := &nn.Tape{Kernel: m.kernel, Weights: m.weights, Gradient: make([]float32, len(m.weights))}
	var order []int
	batch := make([]example, batchSize)
	for done := len(m.history.Losses); done < total; done++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		for i := range batch {
			pass, at := (done*batchSize+i)/len(examples), (done*batchSize+i)%len(examples)
			if at == 0 || order == nil {
				order = m.random("order", pass).Perm(len(examples))
			}
			batch[i] = examples[order[at]]
			if i%2 == 1 {
				batch[i].bags = withoutRare(batch[i].bags)
			}
		}
		if err := m.imitate(tape, batch, annealed(rate, done, total)); err != nil {
			return err
		}
		if opts.Progress != nil {
			if err := opts.Progress(done+1, total); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *Model) imitate(tape *nn.Tape, batch []example, rate float64) error {
	var loss float32
	for _, e := range batch {
		loss += m.net.imitationLoss(m.net.forward(tape, e.input), e, 1/float32(len(batch)))
		tape.Backward()
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if err := m.descend(tape.Gradient, rate); err != nil {
		return err
	}
	m.history.Losses = append(m.history.Losses, loss)
	return nil
}

// An example is a demonstrated step.
type example struct {
	input
	choice
	target    wob.Box // a cell's size around the point, so that the cells near it share the credit; empty if there is no point
	onElement bool    // the choice's cell is an element
	value     float32
}

func (g grid) imitationLoss(out outputs, e example, weight float32) float32 {
	loss := out.key.Surprise(e.key, weight) + nn.SquaredError(out.value, e.value, valueWeight*weight)
	if e.key == noKey {
		loss += out.mouse.Surprise(e.mouse, weight)
	}
	if e.onElement {
		loss += out.pointer.Surprise(e.cell, weight)
	}
	g.cover(e.target, func(cell int, share float32) { loss += out.pointer.Surprise(cell, share*weight) })
	return loss
}

func (n *network) examples(ctx context.Context, demos iter.Seq2[demo.Episode, error]) ([]example, error) {
	var all []example
	for episode, err := range demos {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		more, err := n.examplesOf(episode)
		if err != nil {
			return nil, fmt.Errorf("the demonstration of %q with seed %d, %w", episode.Task, episode.Seed, err)
		}
		for i := len(more) - 2; i >= 0; i-- {
			more[i].value += baseDiscount * more[i+1].value
		}
		all = append(all, more...)
	}
	if all == nil {
		return nil, errors.New("there is no demonstrated step to learn from")
	}
	return all, nil
}

func (n *network) examplesOf(episode demo.Episode) (all []example, _ error) {
	if n.ofElements {
		steps, err := retell(episode)
		for _, step := range steps {
			all = append(all, elementExample(step))
		}
		return all, err
	}
	for i, step := range episode.Steps {
		e, err := n.example(step)
		if err != nil {
			return nil, fmt.Errorf("step %d: %w", i+1, err)
		}
		all = append(all, e)
	}
	return all, nil
}

func checkStep(step demo.Step) error {
	if step.Secret != "" {
		return fmt.Errorf("the recording leaves out the password %q", step.Secret)
	}
	return step.Action.Check()
}

func (g grid) example(step demo.Step) (e example, err error) {
	if err := checkStep(step); err != nil {
		return e, err
	}
	parts, err := split(step.Action, step.Observation)
	if err != nil {
		return e, err
	}
	if len(parts) > 1 {
		return e, fmt.Errorf("%s takes a model %d steps: record the teacher through agent.Translate", step.Action, len(parts))
	}
	a := parts[0]
	e.choice, _ = headsOf(a) // split has checked it
	if e.value = gain(step.Outcome); a.Kind.Points() {
		e.target = wob.Box{Left: a.At.X - cellSize/2, Top: a.At.Y - cellSize/2, Width: cellSize, Height: cellSize}
	}
	e.input, err = g.encode(step.Observation)
	return e, err
}
