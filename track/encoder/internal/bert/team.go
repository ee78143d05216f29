package bert

import (
	"runtime"
	"sync/atomic"

	"github.com/dialogkit/dialogkit/internal/ml/gemm"
)

// A product is one layer's work, which can be shared out by panels.
type product struct {
	layer gemm.Layer
	in    *gemm.Input
	out   gemm.Block
	gelu  bool
}

// do works out one of several equal parts.
func (p *product) do(part, parts int) {
	panels := p.out.Cols / gemm.PanelCols
	first, end := part*panels/parts, (part+1)*panels/parts
	p.layer.Apply(p.out, p.in, first, end)
	if p.gelu {
		for i := range p.out.Rows {
			gemm.GELU(p.out.Row(i)[first*gemm.PanelCols : end*gemm.PanelCols])
		}
	}
}

// A team shares the products of a pass among goroutines. A product takes less time than waking a thread,
// so helpers poll for work while the pass lasts. Nobody waits for a helper that has not started:
// whoever is free takes the next part.
type team struct {
	helpers int
	help    func() // t.poll, bound once so that starting a helper allocates nothing

	product product
	parts   int

	wanted, present     atomic.Int32 // helpers
	untaken, unfinished atomic.Int32 // parts
}

func (t *team) init() { t.help = t.poll }

func (t *team) start(helpers int) {
	t.helpers = helpers
	t.wanted.Store(int32(helpers))
	for int(t.present.Load()) < helpers { // some may be left from the pass before
		t.present.Add(1)
		go t.help()
	}
}

func (t *team) stop() { t.wanted.Store(0) }

func (t *team) poll() {
	defer t.present.Add(-1)
	for t.present.Load() <= t.wanted.Load() {
		t.takeParts()
		awaitChange(&t.untaken, 0)
	}
}

func (t *team) run(p product) {
	t.product, t.parts = p, t.helpers+1
	t.unfinished.Store(int32(t.parts))
	t.untaken.Store(int32(t.parts))
	t.takeParts()
	for left := t.unfinished.Load(); left > 0; left = t.unfinished.Load() {
		awaitChange(&t.unfinished, left)
	}
}

// takeParts reads the product only while it holds a part, during which run cannot move on to the next.
func (t *team) takeParts() {
	for left := t.untaken.Load(); left > 0; left = t.untaken.Load() {
		if t.untaken.CompareAndSwap(left, left-1) {
			t.product.do(int(left-1), t.parts)
			t.unfinished.Add(-1)
		}
	}
}

// awaitChange watches a counter for about a microsecond, and then lets other goroutines run.
func awaitChange(counter *atomic.Int32, from int32) {
	for range 2000 {
		if counter.Load() != from {
			return
		}
	}
	runtime.Gosched()
}
