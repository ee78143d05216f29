package encoder

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/dialogkit/dialogkit/internal/ml/gemm"
)

type poolingMode string

const (
	poolMean  poolingMode = "mean"
	poolFirst poolingMode = "cls"
	poolMax   poolingMode = "max"
)

// poolingConfig is the config.json of a Pooling module. Older files have flags, and newer ones a name.
type poolingConfig struct {
	Width    int         `json:"embedding_dimension"`
	OldWidth int         `json:"word_embedding_dimension"`
	Mode     poolingMode `json:"pooling_mode"`

	Mean     bool `json:"pooling_mode_mean_tokens"`
	First    bool `json:"pooling_mode_cls_token"`
	Max      bool `json:"pooling_mode_max_tokens"`
	Root     bool `json:"pooling_mode_mean_sqrt_len_tokens"`
	Weighted bool `json:"pooling_mode_weightedmean_tokens"`
	Last     bool `json:"pooling_mode_lasttoken"`
}

func (c *poolingConfig) mode(width int) (poolingMode, error) {
	if got := cmp.Or(c.Width, c.OldWidth, width); got != width {
		return "", fmt.Errorf("it pools vectors of length %d, but the model's hidden_size is %d", got, width)
	}
	var modes []poolingMode
	for mode, on := range map[poolingMode]bool{
		poolMean: c.Mean, poolFirst: c.First, poolMax: c.Max,
		"mean_sqrt_len_tokens": c.Root, "weightedmean": c.Weighted, "lasttoken": c.Last,
	} {
		if on {
			modes = append(modes, mode)
		}
	}
	if c.Mode != "" {
		modes = []poolingMode{c.Mode}
	}
	if len(modes) != 1 || !slices.Contains([]poolingMode{poolMean, poolFirst, poolMax}, modes[0]) {
		slices.Sort(modes)
		return "", fmt.Errorf("its pooling is %q, but only one of mean, cls and max is supported", modes)
	}
	return modes[0], nil
}

// A pooling makes a text's vector from those of its tokens.
type pooling struct {
	mode      poolingMode
	normalize bool // to a length of 1
}

// pool fills vector, and reports whether it is finite.
func (p pooling) pool(vector []float32, tokens gemm.Block) bool {
	copy(vector, tokens.Row(0))
	scale := 1.0
	switch p.mode {
	case poolMean:
		for i := 1; i < tokens.Rows; i++ {
			for k, v := range tokens.Row(i) {
				vector[k] += v
			}
		}
		scale /= float64(tokens.Rows)
	case poolMax:
		for i := 1; i < tokens.Rows; i++ {
			for k, v := range tokens.Row(i) {
				vector[k] = max(vector[k], v)
			}
		}
	case poolFirst:
	}
	var squares float64
	for _, v := range vector {
		squares += float64(v) * float64(v)
	}
	if p.normalize && squares > 0 {
		scale = 1 / math.Sqrt(squares)
	}
	for k, v := range vector {
		vector[k] = float32(float64(v) * scale)
	}
	return !math.IsNaN(squares) && !math.IsInf(squares, 0)
}
