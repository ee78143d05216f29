package bert

import (
	"math"
	"slices"

	"github.com/dialogkit/dialogkit/internal/ml/gemm"
)

// A Pass runs a network on several texts at once. Their tokens are the rows of one matrix, with no padding,
// and only attention sees where a text ends. It keeps its memory from run to run, and is for one goroutine.
type Pass struct {
	network *Network
	team    team
	input   gemm.Input

	state, update, projected, attended, inner gemm.Block
	keys, scores                              gemm.Block // of one text
}

// NewPass returns a pass that has no memory yet.
func (n *Network) NewPass() *Pass {
	p := &Pass{network: n}
	p.team.init()
	return p
}

// Run returns a row for each id, valid until the next call. Text i ends before ids[ends[i]], and has from one to
// Positions ids. As many more goroutines as helpers says share the products, which changes no result.
func (p *Pass) Run(ids, ends []int, helpers int) gemm.Block {
	n, rows := p.network, len(ids)
	resize(&p.state, rows, n.Width)
	resize(&p.update, rows, n.Width)
	resize(&p.projected, rows, 3*n.Width)
	resize(&p.attended, rows, n.Width)
	resize(&p.inner, rows, n.InnerWidth)
	p.team.start(helpers)
	defer p.team.stop()

	start := 0
	for _, end := range ends {
		for i := start; i < end; i++ {
			n.words.get(ids[i], p.state.Row(i))
			n.norm.AddAndApply(p.state.Row(i), n.positions.Row(i-start))
		}
		start = end
	}
	for _, l := range n.layers {
		p.apply(l.project, p.projected, p.state, false)
		start = 0
		for _, end := range ends {
			p.attend(start, end-start)
			start = end
		}
		p.apply(l.merge, p.update, p.attended, false)
		p.addUpdate(&l.afterAttention)
		p.apply(l.expand, p.inner, p.state, true)
		p.apply(l.reduce, p.update, p.inner, false)
		p.addUpdate(&l.afterReduce)
	}
	return p.state
}

// resize leaves a spare panel after each row, into which products may run over. That also keeps rows
// from lying a power of two apart, where they would contend for the same lines of the cache.
func resize(b *gemm.Block, rows, cols int) {
	stride := gemm.Padded(cols) + gemm.PanelCols
	*b = gemm.Block{Data: slices.Grow(b.Data[:0], rows*stride)[:rows*stride], Rows: rows, Cols: cols, Stride: stride}
}

func (p *Pass) apply(l gemm.Layer, out, in gemm.Block, gelu bool) {
	l.Prepare(&p.input, in)
	out.Cols = gemm.Padded(out.Cols)
	p.team.run(product{layer: l, in: &p.input, out: out, gelu: gelu})
}

func (p *Pass) addUpdate(norm *gemm.Norm) {
	for i := range p.state.Rows {
		norm.AddAndApply(p.state.Row(i), p.update.Row(i))
	}
}

// attend works out the attention among the tokens of one text.
func (p *Pass) attend(first, tokens int) {
	width := p.network.Width
	size := width / p.network.Heads
	resize(&p.keys, width, tokens)
	transpose(p.keys, p.projected.Part(first, width, tokens, width))
	scale, padded := float32(1/math.Sqrt(float64(size))), gemm.Padded(tokens)
	for head := 0; head < width; head += size {
		keys := p.keys.Part(head, 0, size, padded)
		values := p.projected.Part(first, 2*width+head, tokens, gemm.Padded(size))
		for done := 0; done < tokens; done += maxQueries {
			row, queries := first+done, min(maxQueries, tokens-done)
			resize(&p.scores, queries, tokens)
			gemm.Mul(p.scores.Part(0, 0, queries, padded), p.projected.Part(row, head, queries, size), keys)
			gemm.Softmax(p.scores, scale)
			// A head that is no whole number of panels runs over into the next one, which is written after it.
			gemm.Mul(p.attended.Part(row, head, queries, values.Cols), p.scores, values)
		}
	}
}

// maxQueries is how many tokens' scores are held at once. They stay in the cache, and grow only with a text's length.
const maxQueries = 24

// transpose takes four rows at a time, so that it writes to each line of the cache less often.
func transpose(dst, src gemm.Block) {
	i := 0
	for ; i+4 <= src.Rows; i += 4 {
		a := src.Row(i)
		b, c, d := src.Row(i + 1)[:len(a)], src.Row(i + 2)[:len(a)], src.Row(i + 3)[:len(a)]
		for k := range a {
			to := dst.Data[k*dst.Stride+i:][:4]
			to[0], to[1], to[2], to[3] = a[k], b[k], c[k], d[k]
		}
	}
	for ; i < src.Rows; i++ {
		for k, v := range src.Row(i) {
			dst.Data[k*dst.Stride+i] = v
		}
	}
}
