package tagger

import (
	"math"
	"math/rand/v2"
)

// A token is scored by its own vector and, more faintly, by those of the tokens before and after it.
const (
	window         = 3
	neighbourScale = 0.6
)

// VectorWidth returns the width of the vectors that queries must have, or 0 if they need none.
func (t *Tagger) VectorWidth() int {
	if t.Dense == nil {
		return 0
	}
	return t.Dense.Width / window
}

// windows returns, for each token from start up to end, its vector joined with its neighbours'.
func (s *scratch) windows(vectors [][]float32, start, end int) [][]float32 {
	for token := start; token < end; token++ {
		width := len(vectors[token])
		if len(s.vectors) <= token-start {
			s.vectors = append(s.vectors, make([]float32, window*width))
		}
		joined := s.vectors[token-start]
		copy(joined, vectors[token])
		clear(joined[width:])
		for side, neighbour := range [...]int{token - 1, token + 1} {
			if neighbour < 0 || neighbour >= len(vectors) {
				continue
			}
			part := joined[(side+1)*width:][:width]
			for i, x := range vectors[neighbour] {
				part[i] = neighbourScale * x
			}
		}
	}
	return s.vectors[:end-start]
}

// thin sets each element to 0 with the given chance, and scales the others to make up for it.
func thin(vectors [][]float32, random *rand.Rand, chance float64) {
	// A draw decides eight elements, by a table, since there are many and a branch would be mispredicted.
	var scales [256]float32
	for i := int(math.Round(chance * 256)); i < len(scales); i++ {
		scales[i] = float32(1 / (1 - chance))
	}
	for _, vector := range vectors {
		var draw uint64
		for i := range vector {
			if i%8 == 0 {
				draw = random.Uint64()
			}
			vector[i] *= scales[uint8(draw)]
			draw >>= 8
		}
	}
}
