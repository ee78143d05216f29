package agent

import (
	"bytes"
	"context"
	"errors"
	"image"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/blas/blas32"
	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/ml/nn"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/demo"
)

func forBoth(t *testing.T, test func(t *testing.T, m *Model)) {
	for _, architecture := range []Architecture{LocalCNN, GlobalCNN} {
		t.Run(string(architecture), func(t *testing.T) {
			t.Parallel()
			test(t, testenv.Must(New(architecture, smallView, 1)))
		})
	}
}

func saved(t *testing.T, m *Model) []byte {
	var file bytes.Buffer
	testenv.OK(t, m.Save(&file))
	return file.Bytes()
}

func (k task) checkLearns(t *testing.T, m *Model, train func() error) {
	before := k.wins(t, m)
	testenv.OK(t, train())
	if after := k.wins(t, m); before > 25 || after < 45 {
		t.Errorf("of 50 episodes the model won %d before and %d after", before, after)
	}
}

func TestCloningLearns(t *testing.T) {
	check := func(t *testing.T, m *Model, k task, updates int) {
		k.checkLearns(t, m, func() error {
			return Clone(t.Context(), m, k.demos(60), &CloneOptions{Updates: updates, LearningRate: 0.005})
		})
	}
	t.Run("dragging", func(t *testing.T) { forBoth(t, func(t *testing.T, m *Model) { check(t, m, dragging(), 250) }) })
	t.Run("clicking", func(t *testing.T) { check(t, testenv.Must(New(GlobalCNN, smallView, 1)), clicking(), 100) })
	t.Run("typing", func(t *testing.T) { check(t, testenv.Must(New(LocalCNN, smallView, 1)), typingIn(), 160) })
}

func TestA3CLearnsWithNoDemonstration(t *testing.T) {
	t.Parallel()
	m := testenv.Must(New(LocalCNN, smallView, 1))
	// One worker, so that the run repeats.
	clicking().checkLearns(t, m, func() error { return Reinforce(t.Context(), m, clicking().pool(t, 1), nil) })
}

func TestResumedCloningGivesTheSameBytes(t *testing.T) {
	forBoth(t, func(t *testing.T, whole *Model) {
		broken := testenv.Must(Load(bytes.NewReader(saved(t, whole)), nil))
		testenv.OK(t, Clone(t.Context(), whole, dragging().demos(7), &CloneOptions{Updates: 6}))
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		testenv.WantError(t, Clone(ctx, broken, dragging().demos(7), &CloneOptions{Updates: 6, Progress: func(done, _ int) error {
			if done == 3 {
				interrupt()
			}
			return nil
		}}), "canceled")
		resumed := testenv.Must(Load(bytes.NewReader(saved(t, broken)), nil))
		testenv.Equal(t, 3, len(resumed.History().Losses))
		testenv.OK(t, Clone(t.Context(), resumed, dragging().demos(7), &CloneOptions{Updates: 6}))
		testenv.Equal(t, true, bytes.Equal(saved(t, whole), saved(t, resumed)))
	})
}

func TestWorkersShareOneBudgetAcrossAnInterrupt(t *testing.T) {
	m, pool, full := testenv.Must(New(LocalCNN, smallView, 1)), clicking().pool(t, 3), errors.New("the disk is full")
	first := slices.Clone(m.weights)
	testenv.WantError(t, Reinforce(t.Context(), m, pool, &ReinforceOptions{Steps: 101, Progress: func(done, _ int) error {
		if done >= 32 {
			return full
		}
		return m.Save(io.Discard)
	}}), full.Error())
	m = testenv.Must(Load(bytes.NewReader(saved(t, m)), nil))
	reported := []int{m.History().Steps}
	testenv.OK(t, Reinforce(t.Context(), m, pool, &ReinforceOptions{Steps: 101, Progress: func(done, _ int) error {
		reported = append(reported, done)
		return nil
	}}))
	if h := m.History(); reported[0] < 32 || reported[0] > 48 || !slices.IsSorted(reported) || h.Steps != 101 || len(h.Episodes) < 15 || slices.Equal(first, m.weights) {
		t.Errorf("reported %v, with the history %v", reported, h)
	}
}

func TestOneWorkerRepeats(t *testing.T) {
	train := func(seed uint64) []float32 {
		m := testenv.Must(New(LocalCNN, smallView, seed))
		testenv.OK(t, Reinforce(t.Context(), m, clicking().pool(t, 1), &ReinforceOptions{Steps: 30}))
		return m.weights
	}
	testenv.Equal(t, []bool{true, false}, []bool{slices.Equal(train(1), train(1)), slices.Equal(train(1), train(2))})
}

func TestAdvantages(t *testing.T) {
	testenv.Equal(t, []float32{0.25, 0.5, -0.5, 0.25, 0.25}, advantages([]transition{
		{estimate: 0.125, next: 0.5},
		{estimate: 0.5, Outcome: wob.Outcome{Reward: 1, Terminated: true}},
		{estimate: 0.5, Outcome: wob.Outcome{Reward: -1, Terminated: true}},
		{estimate: 0.25, next: 1, Outcome: wob.Outcome{Truncated: true}},
		{estimate: 0.125, next: 0.75},
	}, 0.5, 0.5))
}

func TestWholeNetworksGradients(t *testing.T) {
	check := func(t *testing.T, m *Model, e example) {
		for name, loss := range map[string]func(outputs) float32{
			"cloning": func(out outputs) float32 { return m.net.imitationLoss(out, e, 1) },
			"A3C":     func(out outputs) float32 { return transition{outputs: out, choice: e.choice}.loss(0.7, 0.1) },
		} {
			const stretch, step = 1500, 1.0 / 1024
			at := func(weights []float32) (float32, []float32) {
				tape := &nn.Tape{Kernel: m.kernel, Weights: weights, Gradient: make([]float32, len(weights))}
				value := loss(m.net.forward(tape, e.input))
				tape.Backward()
				return value, tape.Gradient
			}
			_, gradient := at(m.weights)
			// Moving a stretch of weights along its gradient lifts the difference above float32's rounding.
			for first := 0; first < len(gradient); first += stretch {
				direction := blas32.Vector{N: min(stretch, len(gradient)-first), Inc: 1, Data: gradient[first:]}
				slope := blas32.Nrm2(direction)
				if slope == 0 {
					continue // there is no direction to move in, as in most of an embedding
				}
				moved := func(distance float32) float32 {
					weights := slices.Clone(m.weights)
					blas32.Axpy(distance/max(slope, 1e-9), direction, blas32.Vector{N: direction.N, Inc: 1, Data: weights[first:]})
					value, _ := at(weights)
					return value
				}
				if want := (moved(step) - moved(-step)) / (2 * step); math.Abs(float64(want-slope)) > 0.002+0.03*float64(slope) {
					t.Errorf("%s, the weights from %d: the slope is %v, but by differences %v", name, first, slope, want)
				}
			}
		}
	}
	forBoth(t, func(t *testing.T, m *Model) { check(t, m, randomExample(m)) })
	bags := [][]uint16{{1, 2, 2, 900}, {2, 3000}, {7, 4095}}
	m := testenv.Must(New(ElementNet, smallView, 1))
	// A new embedding's numbers are so small that a step would cross a ReLU's kink.
	blas32.Scal(50, blas32.Vector{N: (commonRows + rareRows) * localFeatures, Inc: 1, Data: m.weights})
	check(t, m, example{input: input{bags: bags}, choice: choice{mouse: mouseClick, cell: 1}, onElement: true})
}

func TestSplit(t *testing.T) {
	o := wob.Observation{Fields: []wob.Field{{Value: "x"}, {Value: "elm"}}, Elements: []wob.Element{{Ref: 4, Box: wob.Box{Width: 10, Height: 20}}}}
	for action, want := range map[string]string{
		`click_element 4`:                    `click 5 10`,
		`drag 1 2 3 4`:                       `mouse_down 1 2; mouse_up 3 4`,
		`type "elm"`:                         `type_field 1`,
		`type "A b"`:                         `press A; press <Space>; press b`,
		wob.TypeText("").String():            `none`,
		wob.TypeText("é").String():           `a model has no action like press é`,
		wob.TypeField(4).String():            `a model has no action like type_field 4`,
		`click_element 5`:                    `click_element 5: the page has no element 5`,
		`double_click 1 2`:                   `a model has no action like double_click 1 2`,
		wob.FocusAndTypeField(4, 0).String(): `click 5 10; type_field 0`,
	} {
		steps, err := split(testenv.Must(wob.ParseAction(action)), o)
		var got []string
		for _, step := range steps {
			got = append(got, step.String())
		}
		if err != nil {
			got = []string{err.Error()}
		}
		testenv.Equal(t, want, strings.Join(got, "; "))
	}
}

func TestEveryChoiceIsAnActionInViewThatLeadsBackToIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		below := func(name string, n int) int { return rapid.IntRange(0, n-1).Draw(t, name) }
		g := newGrid(image.Pt(1+below("width", 50), 1+below("height", 50)))
		c := choice{mouse: below("mouse", mouseActions), cell: below("cell", g.cells())}
		if rapid.Bool().Draw(t, "typing") {
			c = choice{key: 1 + below("key", firstKey+len(keys())-1)}
		}
		a := g.action(c, wob.Observation{Held: rapid.Bool().Draw(t, "held")})
		testenv.OK(t, a.Check())
		back, ok := headsOf(a)
		back.cell = int(a.At.Y/cellSize)*g.cols + int(a.At.X/cellSize)
		if !ok || back != c || !image.Pt(int(a.At.X), int(a.At.Y)).In(image.Rectangle{Max: g.view}) {
			t.Fatalf("%v gives %s, and that %v", c, a, back)
		}
	})
}

func TestDOMMap(t *testing.T) {
	testenv.Equal(t, []uint8{
		255, 0, 255, 0, 0, 0, 255, 255,
		63, 63, 0, 0, 0, 0, 127, 255,
		0, 0, 0, 255, 0, 255, 255, 255,
	}, newGrid(image.Pt(24, 8)).domMap(wob.Observation{
		Utterance: `Press "Elm", 北京.`, Fields: []wob.Field{{Value: "ELM"}}, Held: true,
		Elements: []wob.Element{
			{Text: "press", Box: wob.Box{Width: 24, Height: 8}},
			{Text: "ELM", Leaf: true, Box: wob.Box{Left: -1e30, Width: 1e30}},
			{Text: "ELM", Leaf: true, Box: wob.Box{Left: -8, Width: 16, Height: 8}},
			{Text: "oak, press!", Leaf: true, Box: wob.Box{Left: 8, Width: 4, Height: 8}},
			{Value: "京", Leaf: true, Focused: true, Box: wob.Box{Left: 16, Width: 1e30, Height: math.Inf(1)}},
			{Text: "oak", Leaf: true, Box: wob.Box{Left: math.NaN(), Width: 24, Height: 8}},
		},
	}))
}

func TestAnyImageTypeGivesTheSameInk(t *testing.T) {
	gray := image.NewGray(image.Rect(5, 5, 8, 7))
	gray.Pix = []uint8{0, 255, 55, 0, 255, 255}
	want := make([]uint8, 4*4*colors)
	copy(want, []uint8{126, 126, 126, 50, 50, 50})
	testenv.Equal(t, want, newGrid(image.Pt(3, 2)).ink(gray))
}

func TestBadInput(t *testing.T) {
	_, err := New("locl", smallView, 0)
	testenv.WantError(t, err, `did you mean "local"`)
	_, err = New(LocalCNN, image.Point{}, 0)
	testenv.WantError(t, err, "0x0")
	m := testenv.Must(New(LocalCNN, smallView, 0))
	_, err = m.Agent().Act(t.Context(), wob.Observation{Screenshot: image.NewRGBA(image.Rect(0, 0, 9, 9))})
	testenv.WantError(t, err, "9x9", "expects 24x24")
	for cause, steps := range map[string][]demo.Step{
		"no demonstrated step": nil,
		`"t" with seed 3, step 1: the observation has no screenshot`: {{}},
		"agent.Translate": {{Action: wob.Drag(wob.Point{}, wob.Point{})}},
		"the password":    {{Secret: "pin"}},
	} {
		demos := func(yield func(demo.Episode, error) bool) { yield(demo.Episode{Task: "t", Seed: 3, Steps: steps}, nil) }
		testenv.WantError(t, Clone(t.Context(), m, demos, nil), cause)
	}
	testenv.WantError(t, Clone(t.Context(), m, clicking().demos(1), &CloneOptions{LearningRate: math.NaN()}), "negative")
	testenv.WantError(t, Clone(t.Context(), m, clicking().demos(1), &CloneOptions{LearningRate: 1e30}), "diverged")
	testenv.WantError(t, Reinforce(t.Context(), m, clicking().pool(t, 1), &ReinforceOptions{Discount: 2}), "above 1")
}
