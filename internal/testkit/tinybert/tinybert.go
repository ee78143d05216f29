// Package tinybert makes the files of a small sentence model with random weights, for tests that have no network.
package tinybert

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

// The sizes that every model has.
const (
	Layers    = 2
	Positions = 40
	MaxTokens = 32
)

// Vocabulary returns the tokens in the order of their ids.
func Vocabulary() []string {
	tokens := strings.Fields("[PAD] [UNK] [CLS] [SEP] table for two cafe play ##ing , ! ? 北 京")
	for letter := 'a'; letter <= 'z'; letter++ {
		tokens = append(tokens, string(letter), "##"+string(letter))
	}
	return tokens
}

// A Tensor has its values row by row.
type Tensor struct {
	Shape  []int
	Values []float32
}

// A Model is weights by their names in the file. A test may change them before it asks for Files.
type Model struct {
	Width, InnerWidth, Heads int
	Tensors                  map[string]Tensor
}

// New returns the same model for the same sizes.
func New(width, innerWidth, heads int) *Model {
	m := &Model{width, innerWidth, heads, map[string]Tensor{}}
	r := rand.New(rand.NewPCG(1, 2))
	add := func(name string, mean, spread float64, shape ...int) {
		size := 1
		for _, n := range shape {
			size *= n
		}
		values := make([]float32, size)
		for i := range values {
			values[i] = float32(mean + spread*r.NormFloat64())
		}
		m.Tensors[name] = Tensor{shape, values}
	}
	dense := func(name string, inputs, outputs int) {
		add(name+".weight", 0, 1/math.Sqrt(float64(inputs)), outputs, inputs)
		add(name+".bias", 0, 0.1, outputs)
	}
	norm := func(name string) {
		add(name+".LayerNorm.weight", 1, 0.2, width)
		add(name+".LayerNorm.bias", 0, 0.1, width)
	}
	add("embeddings.word_embeddings.weight", 0, 1, len(Vocabulary()), width)
	add("embeddings.position_embeddings.weight", 0, 0.5, Positions, width)
	add("embeddings.token_type_embeddings.weight", 0, 0.2, 2, width)
	norm("embeddings")
	for i := range Layers {
		layer := fmt.Sprintf("encoder.layer.%d.", i)
		for _, name := range []string{"self.query", "self.key", "self.value", "output.dense"} {
			dense(layer+"attention."+name, width, width)
		}
		norm(layer + "attention.output")
		dense(layer+"intermediate.dense", width, innerWidth)
		dense(layer+"output.dense", innerWidth, width)
		norm(layer + "output")
	}
	dense("pooler.dense", width, width) // as in published files, though nothing reads it
	return m
}

// Files returns the model's folder. It pools by the mean, and normalises.
func (m *Model) Files() fstest.MapFS {
	ids := map[string]int{}
	for id, token := range Vocabulary() {
		ids[token] = id
	}
	files := fstest.MapFS{"model.safetensors": {Data: m.safetensors()}}
	for name, text := range map[string]string{
		"config.json":               fmt.Sprintf(config, m.Width, m.InnerWidth, m.Heads, Layers, len(ids), Positions),
		"modules.json":              modules,
		"tokenizer.json":            fmt.Sprintf(tokenizer, testenv.Must(json.Marshal(ids))),
		"1_Pooling/config.json":     fmt.Sprintf(`{"word_embedding_dimension": %d, "pooling_mode_mean_tokens": true}`, m.Width),
		"sentence_bert_config.json": fmt.Sprintf(`{"max_seq_length": %d, "do_lower_case": false}`, MaxTokens),
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

// Dir writes files to a temporary folder.
func Dir(tb testing.TB, files fstest.MapFS) string {
	dir := tb.TempDir()
	testenv.OK(tb, os.CopyFS(dir, files))
	return dir
}

func (m *Model) safetensors() []byte {
	entries, data := []string{`"__metadata__":{"format":"pt"}`}, []byte{}
	for _, name := range slices.Sorted(maps.Keys(m.Tensors)) {
		start, tensor := len(data), m.Tensors[name]
		data = testenv.Must(binary.Append(data, binary.LittleEndian, tensor.Values))
		entries = append(entries, fmt.Sprintf(`%q:{"dtype":"F32","shape":%s,"data_offsets":[%d,%d]}`,
			name, testenv.Must(json.Marshal(tensor.Shape)), start, len(data)))
	}
	return Safetensors("{"+strings.Join(entries, ",")+"}", data)
}

// Safetensors joins a header and its data into a file.
func Safetensors(header string, data []byte) []byte {
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), []byte(header), data)
}

const config = `{"model_type": "bert", "hidden_act": "gelu", "layer_norm_eps": 1e-12, "type_vocab_size": 2,
"hidden_size": %d, "intermediate_size": %d, "num_attention_heads": %d, "num_hidden_layers": %d,
"vocab_size": %d, "max_position_embeddings": %d}`

const modules = `[
{"idx": 0, "name": "0", "path": "", "type": "sentence_transformers.models.Transformer"},
{"idx": 1, "name": "1", "path": "1_Pooling", "type": "sentence_transformers.models.Pooling"},
{"idx": 2, "name": "2", "path": "2_Normalize", "type": "sentence_transformers.models.Normalize"}]`

const tokenizer = `{"version": "1.0",
"added_tokens": [{"id": 3, "content": "[SEP]", "special": true, "normalized": false,
  "single_word": false, "lstrip": false, "rstrip": false}],
"normalizer": {"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true,
  "strip_accents": null, "lowercase": true},
"pre_tokenizer": {"type": "BertPreTokenizer"},
"post_processor": {"type": "TemplateProcessing", "pair": [],
  "single": [{"SpecialToken": {"id": "[CLS]", "type_id": 0}}, {"Sequence": {"id": "A", "type_id": 0}},
    {"SpecialToken": {"id": "[SEP]", "type_id": 0}}],
  "special_tokens": {"[CLS]": {"id": "[CLS]", "ids": [2], "tokens": ["[CLS]"]},
    "[SEP]": {"id": "[SEP]", "ids": [3], "tokens": ["[SEP]"]}}},
"model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
  "max_input_chars_per_word": 100, "vocab": %s}}`
