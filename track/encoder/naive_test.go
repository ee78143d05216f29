package encoder_test

import (
	"fmt"
	"math"

	"github.com/dialogkit/dialogkit/internal/testkit/tinybert"
)

// naive is BERT as its paper has it, in float64 and with none of the package's code.
type naive struct{ *tinybert.Model }

func (n naive) at(tensor string, row, col int) float64 {
	t := n.Tensors[tensor]
	return float64(t.Values[row*t.Shape[len(t.Shape)-1]+col])
}

func grid(rows, cols int, cell func(i, j int) float64) [][]float64 {
	g := make([][]float64, rows)
	for i := range g {
		for j := range cols {
			g[i] = append(g[i], cell(i, j))
		}
	}
	return g
}

func sum(n int, term func(k int) float64) (total float64) {
	for k := range n {
		total += term(k)
	}
	return total
}

func (n naive) dense(name string, x [][]float64) [][]float64 {
	weight := name + ".weight"
	return grid(len(x), n.Tensors[weight].Shape[0], func(i, j int) float64 {
		return n.at(name+".bias", 0, j) + sum(len(x[i]), func(k int) float64 { return x[i][k] * n.at(weight, j, k) })
	})
}

func (n naive) addAndNorm(name string, x, y [][]float64) [][]float64 {
	return grid(len(x), n.Width, func(i, j int) float64 {
		mean := sum(n.Width, func(k int) float64 { return x[i][k] + y[i][k] }) / float64(n.Width)
		variance := sum(n.Width, func(k int) float64 {
			d := x[i][k] + y[i][k] - mean
			return d * d
		}) / float64(n.Width)
		return (x[i][j]+y[i][j]-mean)/math.Sqrt(variance)*n.at(name+".LayerNorm.weight", 0, j) + n.at(name+".LayerNorm.bias", 0, j)
	})
}

func (n naive) attention(name string, x [][]float64) [][]float64 {
	q, k, v, size := n.dense(name+".query", x), n.dense(name+".key", x), n.dense(name+".value", x), n.Width/n.Heads
	return grid(len(x), n.Width, func(i, j int) float64 {
		head := j / size * size
		weight := func(t int) float64 {
			return math.Exp(sum(size, func(d int) float64 { return q[i][head+d] * k[t][head+d] }) / math.Sqrt(float64(size)))
		}
		return sum(len(x), func(t int) float64 { return weight(t) * v[t][j] }) / sum(len(x), weight)
	})
}

func (n naive) tokenVectors(ids []int) [][]float32 {
	words := grid(len(ids), n.Width, func(i, j int) float64 { return n.at("embeddings.word_embeddings.weight", ids[i], j) })
	x := n.addAndNorm("embeddings", words, grid(len(ids), n.Width, func(i, j int) float64 {
		return n.at("embeddings.position_embeddings.weight", i, j) + n.at("embeddings.token_type_embeddings.weight", 0, j)
	}))
	for i := range tinybert.Layers {
		layer := fmt.Sprintf("encoder.layer.%d.", i)
		x = n.addAndNorm(layer+"attention.output", x, n.dense(layer+"attention.output.dense", n.attention(layer+"attention.self", x)))
		inner := n.dense(layer+"intermediate.dense", x)
		inner = grid(len(x), n.InnerWidth, func(i, j int) float64 { return inner[i][j] * (1 + math.Erf(inner[i][j]/math.Sqrt2)) / 2 })
		x = n.addAndNorm(layer+"output", x, n.dense(layer+"output.dense", inner))
	}
	vectors := make([][]float32, len(x))
	for i, row := range x {
		for _, v := range row {
			vectors[i] = append(vectors[i], float32(v))
		}
	}
	return vectors
}
