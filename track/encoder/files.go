package encoder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/track/encoder/internal/bert"
	"github.com/dialogkit/dialogkit/track/encoder/internal/safetensors"
	"github.com/dialogkit/dialogkit/track/encoder/internal/tokenizer"
)

const (
	maxJSONBytes = 64 << 20
	maxJSONDepth = 32
)

// files are a model's files, and what errors call their folder.
type files struct {
	fs.FS
	name string
}

func (f files) errorIn(file string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("encoder: %s: %w", path.Join(f.name, file), err)
}

// read hands an open file to use, and names it in any error.
func (f files) read(name string, use func(fs.File) error) error {
	file, err := f.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		err = fs.ErrNotExist // without the name, which errorIn adds
	}
	if err == nil {
		err = errors.Join(use(file), file.Close())
	}
	return f.errorIn(name, err)
}

func readJSON[T any](f files, name string, out *T) error {
	return f.read(name, func(file fs.File) error {
		data, err := textio.ReadAll(file, maxJSONBytes)
		if err != nil {
			return err
		}
		return textio.DecodeJSON(textio.Record{Data: data, Line: 1}, maxJSONDepth, out)
	})
}

// optional forgives a file for being absent.
func optional(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// load reads the small files first, so that the weights of a model that we cannot run are not downloaded.
func load(ctx context.Context, f files, opts Options) (*Model, error) {
	config := bert.Defaults()
	if err := readJSON(f, "config.json", &config); err != nil {
		return nil, err
	}
	if err := config.Check(); err != nil {
		return nil, f.errorIn("config.json", err)
	}
	if err := refusePrompt(f); err != nil {
		return nil, err
	}
	m := &Model{}
	var err error
	if m.pooling, err = readModules(f, config.Width); err != nil {
		return nil, err
	}
	if m.tokenizer, m.maxTokens, err = readTokenizer(f, config); err != nil {
		return nil, err
	}
	if m.network, err = readWeights(ctx, f, config, opts.Precision); err != nil {
		return nil, err
	}
	rest := crc32.ChecksumIEEE(fmt.Appendln(nil, m.tokenizer.Checksum(), config.Heads, m.pooling.mode, m.pooling.normalize))
	m.id = fmt.Sprintf("bert-%dx%d-%08x%08x", config.Layers, config.Width, m.network.Checksum, rest)
	m.workers = newWorkers(m, opts.Threads)
	return m, nil
}

// refusePrompt refuses a model before whose texts sentence-transformers would put words of its own,
// since our vectors would then silently differ.
func refusePrompt(f files) error {
	const name = "config_sentence_transformers.json"
	var config struct {
		Prompts map[string]string `json:"prompts"`
		Default string            `json:"default_prompt_name"`
	}
	// Offline, a cache that lacks this file stands for a model that has none.
	if err := optional(readJSON(f, name, &config)); err != nil && !errors.Is(err, ErrNotCached) {
		return err
	}
	if prompt := config.Prompts[config.Default]; prompt != "" {
		const advice = "open a copy without that field, and write the prompt before each text"
		return f.errorIn(name, fmt.Errorf("default_prompt_name asks for %.60q, which is not supported: %s", prompt, advice))
	}
	return nil
}

// readModules follows modules.json. Without it, sentence-transformers takes the tokens' mean, at its own length.
func readModules(f files, width int) (pooling, error) {
	var modules []struct{ Path, Type string }
	err := readJSON(f, "modules.json", &modules)
	if errors.Is(err, fs.ErrNotExist) {
		mode, err := readPooling(f, "1_Pooling", width)
		return pooling{mode: cmp.Or(mode, poolMean)}, optional(err)
	}
	if err != nil {
		return pooling{}, err
	}
	kinds := make([]string, len(modules))
	for i, module := range modules {
		kinds[i] = module.Type[strings.LastIndex(module.Type, ".")+1:]
	}
	supported := []string{"Transformer", "Pooling", "Normalize"}
	switch {
	case len(kinds) < 2 || !slices.Equal(kinds, supported[:min(len(kinds), len(supported))]):
		err = fmt.Errorf("its modules are %q, but only Transformer, Pooling and perhaps Normalize are supported", kinds)
	case modules[0].Path != "":
		err = fmt.Errorf("the Transformer is in the folder %q, but must be beside this file", modules[0].Path)
	}
	if err != nil {
		return pooling{}, f.errorIn("modules.json", err)
	}
	mode, err := readPooling(f, modules[1].Path, width)
	return pooling{mode: mode, normalize: len(modules) == 3}, err
}

func readPooling(f files, dir string, width int) (poolingMode, error) {
	name := path.Join(dir, "config.json")
	var config poolingConfig
	if err := readJSON(f, name, &config); err != nil {
		return "", err
	}
	mode, err := config.mode(width)
	return mode, f.errorIn(name, err)
}

// readTokenizer also returns the model's length in tokens. That is the one which sentence-transformers uses,
// and not the one in tokenizer.json.
func readTokenizer(f files, config bert.Config) (*tokenizer.Tokenizer, int, error) {
	var settings struct {
		Length    float64 `json:"max_seq_length"`
		Fallback  float64 `json:"model_max_length"` // 1e30 where there is no limit
		Lowercase bool    `json:"do_lower_case"`
	}
	source := "sentence_bert_config.json"
	err := optional(readJSON(f, source, &settings))
	lowercase := settings.Lowercase
	if err == nil && settings.Length == 0 {
		source = "tokenizer_config.json"
		err = optional(readJSON(f, source, &settings))
	}
	if err != nil {
		return nil, 0, err
	}
	positions := float64(config.Positions)
	length := int(max(0, min(cmp.Or(settings.Length, settings.Fallback, positions), positions)))

	var file tokenizer.File
	if err := readJSON(f, "tokenizer.json", &file); err != nil {
		return nil, 0, err
	}
	t, err := tokenizer.New(&file, lowercase)
	switch {
	case err != nil:
		return nil, 0, f.errorIn("tokenizer.json", err)
	case t.Size() > config.Vocabulary:
		err = fmt.Errorf("it has ids up to %d, but vocab_size is %d", t.Size()-1, config.Vocabulary)
		return nil, 0, f.errorIn("tokenizer.json", err)
	case length <= t.Marks():
		err = fmt.Errorf("the model's length is %d tokens, which leaves no room for a text", length)
		return nil, 0, f.errorIn(source, err)
	}
	return t, length, nil
}

func readWeights(ctx context.Context, f files, config bert.Config, precision Precision) (network *bert.Network, err error) {
	err = f.read("model.safetensors", func(file fs.File) error {
		info, err := file.Stat()
		if err != nil {
			return err
		}
		tensors, err := safetensors.NewReader(file, info.Size())
		if err != nil {
			return err
		}
		network, err = bert.Load(ctx, config, tensors, precision == Int8)
		return err
	})
	return network, err
}
