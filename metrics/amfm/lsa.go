package amfm

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// documents is a sparse matrix with a row of unit length for each sentence.
type documents struct {
	terms  []string
	rarity []float64 // by term: its inverse document frequency
	rows   [][]posting
}

type posting struct {
	term   int
	weight float64
}

func weigh(texts [][]string, maxWords int) documents {
	bags, spread := make([][]string, len(texts)), map[string]int{}
	for i, tokens := range texts {
		for _, token := range tokens {
			if word := term(token); word != "" {
				bags[i] = append(bags[i], word)
			}
		}
		slices.Sort(bags[i])
		for _, word := range slices.Compact(slices.Clone(bags[i])) {
			spread[word]++
		}
	}
	terms := slices.SortedFunc(maps.Keys(spread), func(a, b string) int { return cmp.Or(spread[b]-spread[a], strings.Compare(a, b)) })
	d, index := documents{terms: terms[:min(len(terms), maxWords)]}, map[string]int{}
	for i, word := range d.terms {
		index[word], d.rarity = i, append(d.rarity, 1+math.Log(float64(len(texts)+1)/float64(spread[word]+1)))
	}
	for _, bag := range bags {
		d.rows = append(d.rows, d.row(bag, index))
	}
	return d
}

func (d documents) row(sorted []string, index map[string]int) []posting {
	var row []posting
	for _, word := range sorted {
		if at, known := index[word]; known && len(row) > 0 && row[len(row)-1].term == at {
			row[len(row)-1].weight += d.rarity[at]
		} else if known {
			row = append(row, posting{at, d.rarity[at]})
		}
	}
	length := 0.0
	for _, p := range row {
		length = math.Hypot(length, p.weight)
	}
	for i := range row {
		row[i].weight /= length
	}
	return row
}

// covary returns AᵀA·basis, where A is the documents.
func (d documents) covary(basis *mat.Dense) *mat.Dense {
	terms, width := basis.Dims()
	product, projected := mat.NewDense(terms, width, nil), make([]float64, width)
	for _, row := range d.rows {
		clear(projected)
		for _, p := range row {
			floats.AddScaled(projected, p.weight, basis.RawRowView(p.term))
		}
		for _, p := range row {
			floats.AddScaled(product.RawRowView(p.term), p.weight, projected)
		}
	}
	return product
}

const (
	iterations   = 8
	spareVectors = 20 // they speed the convergence of those that are kept
)

// analyse finds the leading singular vectors by subspace iteration, which never makes the matrix dense.
func (d documents) analyse(ctx context.Context, o TrainOptions) (*Space, error) {
	random, basis := rand.New(rand.NewPCG(o.Seed, 0)), mat.NewDense(len(d.terms), min(o.Dimensions+spareVectors, len(d.terms)), nil)
	basis.Apply(func(int, int, float64) float64 { return random.NormFloat64() }, basis)
	for step := range iterations {
		var err error
		if basis, err = orthonormal(d.covary(basis)); err != nil || ctx.Err() != nil {
			return nil, cmp.Or(err, ctx.Err())
		}
		if o.Progress != nil {
			o.Progress(step+1, iterations)
		}
	}
	_, found := basis.Dims()
	s := &Space{rows: map[string][]float64{}, dimensions: min(found, o.Dimensions)}
	for i, word := range d.terms {
		// With the rarity in the matrix, plain counts of words project as their TF-IDF would.
		s.rows[word] = floats.ScaleTo(make([]float64, s.dimensions), d.rarity[i], basis.RawRowView(i)[:s.dimensions])
	}
	return s, nil
}

// orthonormal returns the left singular vectors of a tall matrix, the strongest first, without the null ones.
func orthonormal(tall *mat.Dense) (*mat.Dense, error) {
	var gram mat.SymDense
	gram.SymOuterK(1, tall.T())
	var eigen mat.EigenSym
	if !eigen.Factorize(&gram, true) {
		return nil, errors.New("the eigenvalues of the text did not converge")
	}
	var vectors, basis mat.Dense
	eigen.VectorsTo(&vectors)
	rising := eigen.Values(nil)
	last := len(rising) - 1
	rank := len(rising) - slices.IndexFunc(rising, func(v float64) bool { return v > 1e-13*rising[last] })
	turn := mat.NewDense(len(rising), rank, nil)
	turn.Apply(func(i, j int, _ float64) float64 { return vectors.At(i, last-j) / math.Sqrt(rising[last-j]) }, turn)
	basis.Mul(tall, turn)
	return &basis, nil
}
