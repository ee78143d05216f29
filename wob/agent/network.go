package agent

import (
	"math"
	"math/rand/v2"

	"github.com/dialogkit/dialogkit/internal/ml/nn"
	"github.com/dialogkit/dialogkit/wob"
)

// An Architecture is a kind of network. The first two are the paper's.
type Architecture string

const (
	// LocalCNN keeps the features a map. It reads the pointer's distribution off that, and attends to the map by it for the other heads.
	LocalCNN Architecture = "local"
	// GlobalCNN flattens the map into a dense layer, which feeds every head.
	GlobalCNN Architecture = "global"
	// ElementNet sees no pixels, so it can learn from MiniWoB++'s human demonstrations, which have none.
	// It is LocalCNN with the DOM's elements in the place of cells: it clicks an element, types a field or presses a key.
	ElementNet Architecture = "elements"
)

// A change to these, or to the layers, changes the format of saved models.
const (
	features      = 16
	localFeatures = 32
	flatFeatures  = 8
	hidden        = 64
	headGain      = 0.1 // so that a new model's choices are nearly even
)

type network struct {
	nn.Layout
	grid
	ofElements                                bool
	embedding                                 nn.Embedding
	edges, shapes, fromPixels, fromDOM, wider nn.Conv
	// locate returns the pointer's logits, and the vector that the other heads read.
	locate            func(t *nn.Tape, joined, dom nn.Tensor) (pointer, summary nn.Tensor)
	mouse, key, value nn.Dense
}

type outputs struct {
	pointer, mouse, key nn.Categorical
	value               nn.Tensor
}

func newNetwork(architecture Architecture, g grid) *network {
	n := &network{grid: g, ofElements: architecture == ElementNet}
	if n.ofElements {
		n.addElements()
		n.addHeads(mouseClick + 1)
		return n
	}
	n.edges = n.Conv(colors, features, 6, cellSize/shrink, 1)
	n.shapes = n.Conv(features, features, 3, 1, 1)
	n.fromPixels = n.Conv(features, features, 3, 1, 1)
	n.fromDOM = n.Conv(domChannels, features, 3, 1, 1)
	n.wider = n.Conv(features, features, 3, 1, 0.5)
	if architecture == LocalCNN {
		n.addLocal()
	} else {
		n.addGlobal()
	}
	n.addHeads(mouseActions)
	return n
}

func (n *network) addHeads(mouseOutcomes int) {
	n.mouse = n.Dense(hidden, mouseOutcomes, headGain)
	n.key = n.Dense(hidden, firstKey+len(keys()), headGain)
	n.value = n.Dense(hidden, 1, headGain)
}

func (n *network) addElements() {
	n.embedding = n.Embedding(commonRows+rareRows, localFeatures, 1)
	here, elsewhere := n.Conv(localFeatures, localFeatures, 1, 1, 1), n.Dense(localFeatures, localFeatures, 0.5)
	pointer := n.Conv(localFeatures, 1, 1, 1, 0.5)
	attended, overall := n.Dense(localFeatures, hidden, 0.5), n.Dense(localFeatures, hidden, 0.5)
	n.locate = func(t *nn.Tape, elements, _ nn.Tensor) (nn.Tensor, nn.Tensor) {
		page, local := t.Max(elements), here.Apply(t, elements)
		t.AddTo(local, elsewhere.Apply(t, page))
		logits := pointer.Apply(t, t.ReLU(local))
		summary := attended.Apply(t, t.Weigh(local, t.Softmax(logits)))
		t.AddTo(summary, overall.Apply(t, page))
		return logits, t.ReLU(summary)
	}
}

func (n *network) addGlobal() {
	narrow := n.Conv(features, flatFeatures, 1, 1, 0.5)
	flatten, pointer := n.Dense(n.cells()*flatFeatures, hidden, 0.5), n.Dense(hidden, n.cells(), headGain)
	n.locate = func(t *nn.Tape, joined, _ nn.Tensor) (nn.Tensor, nn.Tensor) {
		summary := t.ReLU(flatten.Apply(t, narrow.Apply(t, joined)))
		return pointer.Apply(t, summary), summary
	}
}

func (n *network) addLocal() {
	here, marked := n.Conv(features, localFeatures, 1, 1, 1), n.Conv(domChannels, localFeatures, 1, 1, 1)
	elsewhere, pointer := n.Dense(features, localFeatures, 0.3), n.Conv(localFeatures, 1, 1, 1, 0.5)
	attended, overall := n.Dense(localFeatures, hidden, 0.5), n.Dense(features, hidden, 0.5)
	n.locate = func(t *nn.Tape, joined, dom nn.Tensor) (nn.Tensor, nn.Tensor) {
		// Where to point depends on the rest of the page too, as on whether a box is filled yet.
		page, local := t.Max(joined), here.Apply(t, joined)
		t.AddTo(local, marked.Apply(t, dom))
		t.AddTo(local, elsewhere.Apply(t, page))
		logits := pointer.Apply(t, t.ReLU(local))
		summary := attended.Apply(t, t.Weigh(local, t.Softmax(logits)))
		t.AddTo(summary, overall.Apply(t, page))
		return logits, t.ReLU(summary)
	}
}

func (n *network) initialWeights(r *rand.Rand) []float32 {
	weights := n.Random(r)
	// With all keys as likely as none, exploration would hardly ever reach the mouse.
	bias := n.key.Bias(weights)
	bias[noKey] = float32(math.Log(4 * float64(len(bias))))
	return weights
}

func (n *network) encode(o wob.Observation) (input, error) {
	if n.ofElements {
		return input{bags: bagsOf(o)}, nil
	}
	return n.grid.encode(o)
}

// sees reports whether an observation has what the network needs, as the last of an episode may not.
func (n *network) sees(o wob.Observation) bool {
	return n.ofElements && o.Elements != nil || o.Screenshot != nil
}

func (n *network) action(c choice, o wob.Observation) wob.Action {
	if n.ofElements {
		return elementAction(c, o)
	}
	return n.grid.action(c, o)
}

func (n *network) forward(t *nn.Tape, in input) outputs {
	t.Reset()
	pointer, summary := n.locateIn(t, in)
	return outputs{t.Categorical(pointer), t.Categorical(n.mouse.Apply(t, summary)), t.Categorical(n.key.Apply(t, summary)), n.value.Apply(t, summary)}
}

func (n *network) locateIn(t *nn.Tape, in input) (pointer, summary nn.Tensor) {
	if n.ofElements {
		return n.locate(t, t.ReLU(n.embedding.Apply(t, in.bags)), nn.Tensor{})
	}
	ink := scaled(t.Input(n.rows*cellSize/shrink, n.cols*cellSize/shrink, colors), in.ink)
	dom := scaled(t.Input(n.rows, n.cols, domChannels), in.dom)
	pixels := t.ReLU(n.shapes.Apply(t, t.ReLU(n.edges.Apply(t, ink))))
	// The sum is one convolution over both maps side by side, less the work of a gradient for the DOM.
	joined := n.fromPixels.Apply(t, pixels)
	t.AddTo(joined, n.fromDOM.Apply(t, dom))
	wider := n.wider.Apply(t, t.ReLU(joined))
	t.AddTo(wider, joined)
	return n.locate(t, t.ReLU(wider), dom)
}

func scaled(x nn.Tensor, bytes []uint8) nn.Tensor {
	for i, b := range bytes {
		x.Data[i] = float32(b) * (1.0 / 255)
	}
	return x
}

func (o outputs) likeliest() choice { return choice{o.key.Mode(), o.mouse.Mode(), o.pointer.Mode()} }

func (o outputs) sample(r *rand.Rand) choice {
	return choice{o.key.Sample(r), o.mouse.Sample(r), o.pointer.Sample(r)}
}
