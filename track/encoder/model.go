package encoder

import (
	"context"
	"fmt"
	"sync"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/track/encoder/internal/bert"
	"github.com/dialogkit/dialogkit/track/encoder/internal/tokenizer"
)

// A Model is a pretrained sentence encoder. It is safe for concurrent use, and holds nothing to close.
// A text's vector is the same to the last bit whichever texts it is encoded with.
type Model struct {
	id        string
	tokenizer *tokenizer.Tokenizer
	maxTokens int
	network   *bert.Network
	pooling   pooling
	workers   chan *worker // the idle ones
	jobs      sync.Pool
}

var _ dialog.Encoder = (*Model)(nil)

// An Encoding is all that a model makes of a text.
type Encoding struct {
	Vector []float32
	Tokens []Token

	// Cut says that the text had more than MaxTokens tokens, and only its start was read.
	Cut bool
}

// A Token is a word, or a part of one.
type Token struct {
	ID int // in the model's vocabulary

	// The token stands for the bytes text[Start:End]. Those that the model puts around a text, such as [CLS],
	// have an empty span. Tokens that come from one character, as from "½", share its span.
	Start, End int

	// Vector is the token's meaning within its text, before any pooling.
	Vector []float32
}

// ID is a fingerprint of the weights, the vocabulary and the pooling. It does not depend on
// where the files came from, nor on the Options: a model that learned from Float32 vectors can be served with Int8.
func (m *Model) ID() string { return m.id }

// Dimensions returns the length of a vector.
func (m *Model) Dimensions() int { return m.network.Width }

// MaxTokens returns how many tokens of a text are read, with those that the model puts around it.
func (m *Model) MaxTokens() int { return m.maxTokens }

// Encode returns a vector for each text. It reads only the first MaxTokens tokens of each,
// as sentence-transformers does; Tokenize and EncodeTokens tell whether a text has more.
func (m *Model) Encode(ctx context.Context, texts []string) ([][]float32, error) {
	flat := make([]float32, len(texts)*m.Dimensions())
	if err := m.EncodeInto(ctx, flat, texts); err != nil {
		return nil, err
	}
	vectors := make([][]float32, len(texts))
	for i := range vectors {
		vectors[i] = m.vectorIn(flat, i)
	}
	return vectors, nil
}

// EncodeInto is Encode with the vectors one after another in dst, whose length is Dimensions for each text.
// It allocates nothing once the model has seen texts as long.
func (m *Model) EncodeInto(ctx context.Context, dst []float32, texts []string) error {
	if len(dst) != len(texts)*m.Dimensions() {
		return fmt.Errorf("encoder: dst has %d elements, but %d texts need %d each", len(dst), len(texts), m.Dimensions())
	}
	return m.run(ctx, request{texts: texts, vectors: dst})
}

// EncodeTokens is Encode with the vector and the span of each token too, for taggers and trackers.
func (m *Model) EncodeTokens(ctx context.Context, texts []string) ([]Encoding, error) {
	r := request{texts: texts, vectors: make([]float32, len(texts)*m.Dimensions()), encodings: make([]Encoding, len(texts))}
	if err := m.run(ctx, r); err != nil {
		return nil, err
	}
	return r.encodings, nil
}

// Tokenize returns the tokens that the model reads of a text, without their vectors, and whether the text has more.
// It takes a tiny part of the time of Encode.
func (m *Model) Tokenize(text string) (tokens []Token, cut bool) {
	var scanner tokenizer.Scanner
	found, cut := scanner.Scan(m.tokenizer, text, m.maxTokens)
	return exported(found), cut
}

func exported(found []tokenizer.Token) []Token {
	tokens := make([]Token, len(found))
	for i, t := range found {
		tokens[i] = Token{ID: t.ID, Start: t.Start, End: t.End}
	}
	return tokens
}

// vectorIn returns vector i of flat. Appending to it leaves the next one alone.
func (m *Model) vectorIn(flat []float32, i int) []float32 {
	n := m.Dimensions()
	return flat[i*n : (i+1)*n : (i+1)*n]
}
