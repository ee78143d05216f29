package bert

import (
	"context"
	"fmt"

	"github.com/dialogkit/dialogkit/internal/ml/gemm"
	"github.com/dialogkit/dialogkit/track/encoder/internal/safetensors"
)

// A Network is a model's weights. It is safe for concurrent use.
type Network struct {
	Config
	Checksum uint32 // of the weights as the file has them

	words     table
	positions floatTable
	firstType []float32 // every token is of the first type
	norm      gemm.Norm
	layers    []*layer
}

type layer struct {
	project gemm.Layer // to the queries, keys and values, side by side
	merge   gemm.Layer // from the heads
	expand  gemm.Layer
	reduce  gemm.Layer

	afterAttention, afterReduce gemm.Norm
}

// Load reads the weights of a checked configuration, to compute in int8 if quantize is set.
func Load(ctx context.Context, c Config, file *safetensors.Reader, quantize bool) (*Network, error) {
	n := &Network{Config: c}
	l := loader{file: file, config: c, newLayer: gemm.NewFloatLayer, newTable: newFloatTable}
	if quantize {
		l.newLayer, l.newTable = gemm.NewInt8Layer, newInt8Table
	}
	if file.Has("bert.embeddings.word_embeddings.weight") {
		l.prefix = "bert."
	}
	l.embeddings(n)
	for i := 0; i < c.Layers && l.err == nil; i++ {
		n.layers = append(n.layers, l.layer(fmt.Sprintf("encoder.layer.%d.", i)))
	}
	if l.err != nil {
		return nil, l.err
	}
	if file.Has(fmt.Sprintf("%sencoder.layer.%d.output.dense.weight", l.prefix, c.Layers)) {
		return nil, fmt.Errorf("it has more layers than the %d of the configuration", c.Layers)
	}
	var err error
	if n.Checksum, err = file.Read(ctx); err != nil {
		return nil, err
	}
	for i := range n.positions.Rows {
		row := n.positions.Row(i)
		for k, v := range n.firstType {
			row[k] += v
		}
	}
	return n, nil
}

// A loader makes room for a tensor only once the file is known to hold it. After an error it does nothing.
type loader struct {
	file     *safetensors.Reader
	config   Config
	prefix   string
	newLayer func(inputs, outputs int) gemm.Layer
	newTable func(rows, cols int) table
	err      error
}

func (l *loader) want(name string, use func(index int, row []float32), shape ...int) {
	if l.err == nil {
		l.err = l.file.Want(l.prefix+name, shape, use)
	}
}

func (l *loader) embeddings(n *Network) {
	c := l.config
	l.want("embeddings.word_embeddings.weight", func(i int, row []float32) { n.words.set(i, row) }, c.Vocabulary, c.Width)
	l.want("embeddings.position_embeddings.weight", func(i int, row []float32) { n.positions.set(i, row) }, c.Positions, c.Width)
	l.want("embeddings.token_type_embeddings.weight", func(i int, row []float32) {
		if i == 0 {
			n.firstType = append(n.firstType, row...)
		}
	}, c.TokenTypes, c.Width)
	l.norm("embeddings.LayerNorm", &n.norm)
	if l.err == nil {
		n.words, n.positions = l.newTable(c.Vocabulary, c.Width), floatTable{newBlock(c.Positions, c.Width)}
	}
}

func (l *loader) layer(name string) *layer {
	width, inner, self := l.config.Width, l.config.InnerWidth, name+"attention.self."
	made := &layer{
		project: l.dense(width, width, self+"query", self+"key", self+"value"),
		merge:   l.dense(width, width, name+"attention.output.dense"),
		expand:  l.dense(width, inner, name+"intermediate.dense"),
		reduce:  l.dense(inner, width, name+"output.dense"),
	}
	l.norm(name+"attention.output.LayerNorm", &made.afterAttention)
	l.norm(name+"output.LayerNorm", &made.afterReduce)
	return made
}

// dense returns one layer that has the outputs of all the named ones.
func (l *loader) dense(inputs, outputs int, names ...string) gemm.Layer {
	var made gemm.Layer
	for i, name := range names {
		l.want(name+".weight", func(j int, row []float32) { made.SetWeights(i*outputs+j, row) }, outputs, inputs)
		l.want(name+".bias", func(_ int, row []float32) { copy(made.Bias()[i*outputs:], row) }, outputs)
	}
	if l.err == nil {
		made = l.newLayer(inputs, len(names)*outputs)
	}
	return made
}

func (l *loader) norm(name string, norm *gemm.Norm) {
	norm.Epsilon = l.config.Epsilon
	l.want(name+".weight", func(_ int, row []float32) { norm.Gain = append(norm.Gain, row...) }, l.config.Width)
	l.want(name+".bias", func(_ int, row []float32) { norm.Bias = append(norm.Bias, row...) }, l.config.Width)
}
