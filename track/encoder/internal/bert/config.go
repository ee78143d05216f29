// Package bert runs BERT's layers, from token ids to a vector for each token.
package bert

import (
	"cmp"
	"fmt"
)

// Config is what we read of a config.json.
type Config struct {
	ModelType    string  `json:"model_type"`
	Activation   string  `json:"hidden_act"`
	PositionType string  `json:"position_embedding_type"`
	IsDecoder    bool    `json:"is_decoder"`
	Width        int     `json:"hidden_size"`
	InnerWidth   int     `json:"intermediate_size"`
	Layers       int     `json:"num_hidden_layers"`
	Heads        int     `json:"num_attention_heads"`
	Vocabulary   int     `json:"vocab_size"`
	Positions    int     `json:"max_position_embeddings"`
	TokenTypes   int     `json:"type_vocab_size"`
	Epsilon      float32 `json:"layer_norm_eps"`
}

// Defaults has the values that transformers gives to the fields which a file may leave out.
func Defaults() Config {
	return Config{Activation: "gelu", PositionType: "absolute", Positions: 512, TokenTypes: 2, Epsilon: 1e-12}
}

// Check returns an error if c is not a model that this package runs.
func (c *Config) Check() error {
	err := cmp.Or(
		only("model_type", c.ModelType, "bert"),
		only("hidden_act", c.Activation, "gelu"),
		only("position_embedding_type", c.PositionType, "absolute"),
		only("is_decoder", c.IsDecoder, false),
		positive("hidden_size", c.Width),
		positive("intermediate_size", c.InnerWidth),
		positive("num_hidden_layers", c.Layers),
		positive("num_attention_heads", c.Heads),
		positive("vocab_size", c.Vocabulary),
		positive("max_position_embeddings", c.Positions),
		positive("type_vocab_size", c.TokenTypes),
		positive("layer_norm_eps", c.Epsilon),
	)
	if err == nil && c.Width%c.Heads != 0 {
		err = fmt.Errorf("hidden_size, %d, is not a multiple of num_attention_heads, %d", c.Width, c.Heads)
	}
	return err
}

func only[T string | bool](field string, got, want T) error {
	if got != want {
		return fmt.Errorf("%s is %#v, but only %#v is supported", field, got, want)
	}
	return nil
}

func positive[T int | float32](field string, value T) error {
	if value <= 0 {
		return fmt.Errorf("%s is %v or missing, but must be above 0", field, value)
	}
	return nil
}
