package agent

import (
	"image"
	"slices"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/internal/ml/gemm"
	"github.com/dialogkit/dialogkit/internal/ml/nn"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

// BenchmarkTrainingStep times an update of cloning at MiniWoB's size, on both kernels by turns: 8 examples forward
// and backward, and Adam. Run it with -cpu 1, as gonum spreads large products over cores.
func BenchmarkTrainingStep(b *testing.B) {
	for _, architecture := range []Architecture{LocalCNN, GlobalCNN} {
		b.Run(string(architecture), func(b *testing.B) {
			m := testenv.Must(New(architecture, image.Pt(160, 210), 0))
			batch := slices.Repeat([]example{randomExample(m)}, batchSize)
			tape := &nn.Tape{Weights: m.weights, Gradient: make([]float32, len(m.weights))}
			var spent [2]time.Duration
			for b.Loop() {
				for i, kernel := range []gemm.Kernel{gemm.Fastest(), gemm.Portable} {
					start := time.Now()
					tape.Kernel = kernel
					testenv.OK(b, m.imitate(tape, batch, 1e-6))
					spent[i] += time.Since(start)
				}
			}
			b.ReportMetric(1000*spent[0].Seconds()/float64(b.N), "kernel-ms")
			b.ReportMetric(1000*spent[1].Seconds()/float64(b.N), "gonum-ms")
			b.ReportMetric(spent[1].Seconds()/spent[0].Seconds(), "times-faster")
		})
	}
}

func randomExample(m *Model) example {
	r := m.random("example", 0)
	noise := func(n int) []uint8 {
		all := make([]uint8, n)
		for i := range all {
			all[i] = uint8(r.Uint32())
		}
		return all
	}
	const inkPerCell = colors * cellSize * cellSize / (shrink * shrink)
	e := example{input: input{ink: noise(m.net.cells() * inkPerCell), dom: noise(m.net.cells() * domChannels)}, choice: choice{mouse: mouseClick}, value: 1}
	e.target.Left, e.target.Top, e.target.Width, e.target.Height = 3, 5, cellSize, cellSize
	return e
}
