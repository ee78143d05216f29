package encoder_test

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/internal/testkit/tinybert"
	"github.com/dialogkit/dialogkit/track/encoder"
)

const weightsFile = "model.safetensors"

func refused(t *testing.T, files fstest.MapFS, parts ...string) {
	t.Helper()
	for _, precision := range precisions() {
		testenv.Allocates(t, 4<<20, func() {
			_, err := encoder.OpenFS(t.Context(), files, &encoder.Options{Precision: precision})
			testenv.WantError(t, err, parts...)
		})
	}
}

func TestAnErrorNamesTheFileAndTheFault(t *testing.T) {
	const config, pooling = "config.json", "1_Pooling/config.json"
	for _, c := range []struct{ file, old, text, blamed, want string }{
		{config, `"bert"`, `"mpnet"`, config, `model_type is "mpnet"`},
		{config, `"gelu"`, `"relu"`, config, `hidden_act is "relu"`},
		{config, `{`, `{"position_embedding_type": "relative_key",`, config, "relative_key"},
		{config, `{`, `{"is_decoder": true,`, config, "is_decoder"},
		{config, `"hidden_size": 32`, `"hidden_size": "big"`, config, "hidden_size"},
		{config, `"hidden_size": 32,`, ``, config, "hidden_size is 0 or missing"},
		{config, `heads": 2`, `heads": 5`, config, "num_attention_heads, 5"},
		{config, `layers": 2`, `layers": 2000000000`, weightsFile, "encoder.layer.2.attention.self.query.weight is missing"},
		{config, `layers": 2`, `layers": 1`, weightsFile, "more layers than the 1"},
		{config, `"intermediate_size": 64`, `"intermediate_size": 2000000000`, weightsFile, "needs [2000000000 32]"},
		{config, `"vocab_size": 67`, `"vocab_size": 2000000000`, weightsFile, "word_embeddings"},
		{config, `"vocab_size": 67`, `"vocab_size": 66`, "tokenizer.json", "ids up to 66, but vocab_size is 66"},
		{"modules.json", "Normalize\"}]", "Dense\"}]", "modules.json", `"Pooling" "Dense"`},
		{"modules.json", `"path": ""`, `"path": "0_BERT"`, "modules.json", "0_BERT"},
		{"modules.json", `"1_Pooling"`, `"2_Pooling"`, "2_Pooling/config.json", "does not exist"},
		{pooling, "mean_tokens", "lasttoken", pooling, "lasttoken"},
		{pooling, "{", `{"pooling_mode_cls_token": true,`, pooling, `["cls" "mean"]`},
		{pooling, "32", "384", pooling, "length 384"},
		{"sentence_bert_config.json", "32", "2", "sentence_bert_config.json", "no room"},
		{"tokenizer.json", `"WordPiece"`, `"BPE"`, "tokenizer.json", `"BPE"`},
		{"tokenizer.json", `"version"`, `version`, "tokenizer.json", "line 1"},
		{weightsFile, `"F32"`, `"I32"`, weightsFile, `type "I32"`},
		{weightsFile, `"F32"`, `"F16"`, weightsFile, "128 bytes, but its shape needs 64"},
		{weightsFile, `[0,128]`, `[4,128]`, weightsFile, "lies at [4 128]"},
		{weightsFile, `"dtype"`, `[dtype"`, weightsFile, "header is damaged"},
	} {
		t.Run(c.want, func(t *testing.T) {
			files := tiny().Files()
			replace(files, c.file, c.old, c.text)
			refused(t, files, "encoder: "+c.blamed, c.want)
		})
	}
}

func TestADefaultPromptIsRefused(t *testing.T) {
	const name = "config_sentence_transformers.json"
	files := tiny().Files()
	files[name] = &fstest.MapFile{Data: []byte(`{"prompts": {"query": "query: "}, "default_prompt_name": "query"}`)}
	refused(t, files, name, "default_prompt_name", `"query: "`)

	replace(files, name, `_name": "query"`, `_name": null`)
	testenv.Must(encoder.OpenFS(t.Context(), files, nil))
}

func TestDamagedWeights(t *testing.T) {
	whole := tiny().Files()[weightsFile].Data
	for want, data := range map[string][]byte{
		"too short":      nil,
		"cut short":      whole[:len(whole)-1],
		"claim a header": binary.LittleEndian.AppendUint64(nil, 1<<23),
		"no safetensors": []byte("<!doctype html><title>Sign in</title>"),
		"git lfs pull":   []byte("version https://git-lfs.github.com/spec/v1\n"),
	} {
		files := tiny().Files()
		files[weightsFile].Data = data
		refused(t, files, weightsFile, want)
	}
	for _, bad := range []float64{math.NaN(), math.Inf(-1)} {
		m := tiny()
		m.Tensors["encoder.layer.1.output.dense.weight"].Values[3*64] = float32(bad)
		refused(t, m.Files(), "encoder.layer.1.output.dense.weight", "row 3")
	}
	for _, name := range []string{"config.json", "tokenizer.json", weightsFile} {
		files := tiny().Files()
		delete(files, name)
		refused(t, files, name+": file does not exist")
	}
}

func TestWeightsThatOverflowGiveAnErrorAndNoVector(t *testing.T) {
	m := tiny()
	for i := range m.Width {
		m.Tensors["embeddings.LayerNorm.weight"].Values[i] = math.MaxFloat32
	}
	for _, precision := range precisions() {
		_, err := open(t, m.Files(), &encoder.Options{Precision: precision}).Encode(t.Context(), tinyTexts())
		testenv.WantError(t, err, "weights are damaged")
	}
}

func TestOpenSaysWhatItWasGiven(t *testing.T) {
	dir := tinybert.Dir(t, tiny().Files())
	for _, c := range []struct {
		name string
		opts *encoder.Options
		want string
	}{
		{"", nil, "neither a folder nor a name"},
		{"./models/gone", nil, "neither a folder nor a name"},
		{filepath.Join(dir, weightsFile), nil, "is a file"},
		{filepath.Join(dir, "1_Pooling"), nil, "1_Pooling/config.json: model_type"},
		{dir, &encoder.Options{Precision: "f16"}, `"f16"`},
		{dir, &encoder.Options{Threads: -1}, "threads is -1"},
	} {
		_, err := encoder.Open(t.Context(), c.name, c.opts)
		testenv.WantError(t, err, c.want)
	}
}

// A zip's files cannot seek, and a model that was saved with a task's head has a prefix on its tensors.
func TestOtherFormsOfTheSameModel(t *testing.T) {
	prefixed := tiny()
	for name, tensor := range tiny().Tensors {
		delete(prefixed.Tensors, name)
		prefixed.Tensors["bert."+name] = tensor
	}
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	testenv.OK(t, errors.Join(w.AddFS(prefixed.Files()), w.Close()))
	zipped := testenv.Must(zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len())))
	got := testenv.Must(testenv.Must(encoder.OpenFS(t.Context(), zipped, nil)).Encode(t.Context(), tinyTexts()))
	testenv.Equal(t, testenv.Must(open(t, tiny().Files(), nil).Encode(t.Context(), tinyTexts())), got)
}

// openAndUse wants an error, or else a vector of the right length for each text.
func openAndUse(t *testing.T, name string, data []byte) {
	files := tinybert.New(8, 8, 2).Files()
	files[name].Data = data
	for _, precision := range precisions() {
		model, err := encoder.OpenFS(t.Context(), files, &encoder.Options{Precision: precision, Threads: 1})
		if err != nil {
			testenv.WantError(t, err, "encoder: ")
			continue
		}
		vectors, _ := model.Encode(t.Context(), tinyTexts()) // none, if the weights overflow
		for _, vector := range vectors {
			testenv.Equal(t, model.Dimensions(), len(vector))
		}
	}
}

func fuzzJSON(f *testing.F, name string) {
	text := tinybert.New(8, 8, 2).Files()[name].Data
	testenv.FuzzJSON(f, text, func(t *testing.T, changed []byte) { openAndUse(t, name, changed) })
}

func FuzzConfig(f *testing.F)    { fuzzJSON(f, "config.json") }
func FuzzModules(f *testing.F)   { fuzzJSON(f, "modules.json") }
func FuzzTokenizer(f *testing.F) { fuzzJSON(f, "tokenizer.json") }

func FuzzWeightsHeader(f *testing.F) {
	whole := tinybert.New(8, 8, 2).Files()[weightsFile].Data
	end := 8 + binary.LittleEndian.Uint64(whole)
	testenv.FuzzJSON(f, whole[8:end], func(t *testing.T, header []byte) {
		openAndUse(t, weightsFile, tinybert.Safetensors(string(header), whole[end:]))
	})
}

func FuzzWeights(f *testing.F) {
	whole := tinybert.New(8, 8, 2).Files()[weightsFile].Data
	f.Add(uint(0), []byte{1})
	f.Add(uint(len(whole)-2000), []byte{0xff, 0xff, 0x7f, 0x7f})
	f.Fuzz(func(t *testing.T, at uint, patch []byte) {
		changed := bytes.Clone(whole)
		copy(changed[at%uint(len(whole)):], patch)
		openAndUse(t, weightsFile, changed)
	})
}
