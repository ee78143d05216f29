package slu

import (
	"context"
	"fmt"
	"slices"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/track/encoder"
)

// A TokenEncoder also gives a vector for each token of a text, as [encoder.Model] does.
type TokenEncoder interface {
	dialog.Encoder
	EncodeTokens(ctx context.Context, texts []string) ([]encoder.Encoding, error)
}

// textVectors are what a [Model] takes from an encoder. What it does not use is nil.
type textVectors struct {
	text   []float32
	tokens [][]float32 // by token of the utterance
}

// tagsByVectors says whether a model in training gives the tagger its encoder's vectors.
func (m *Model) tagsByVectors() bool {
	_, ok := m.opts.Encoder.(TokenEncoder)
	return ok && len(m.Kinds) > 0
}

func (m *Model) needsEncoder() bool {
	return m.tagger.Dense != nil || m.intents != nil && m.intents.learned.Meaning.isUsed()
}

// encodeExamples gives the examples their vectors, if the model has an encoder and a use for it.
func (m *Model) encodeExamples(ctx context.Context, examples []*example) (meaning, error) {
	if m.opts.Encoder == nil || len(m.Intents) == 1 && !m.tagsByVectors() {
		return meaning{}, nil
	}
	result, err := newMeaning(ctx, m.opts.Encoder)
	if err != nil {
		return meaning{}, err
	}
	result.Share = turnMeaningShare
	const batchSize = 256 // bounds the memory that the encoder's own tokens take
	for batch := range slices.Chunk(examples, batchSize) {
		texts := make([]*scan.Utterance, len(batch))
		for i, ex := range batch {
			texts[i] = ex.text
		}
		vectors, err := encodeUtterances(ctx, m.opts.Encoder, texts, len(result.Nonsense), m.tagsByVectors())
		if err != nil {
			return meaning{}, err
		}
		for i, ex := range batch {
			ex.vectors = vectors[i]
		}
	}
	return result, nil
}

// encode returns the vectors that a trained model needs of a text.
func (m *Model) encode(ctx context.Context, u *scan.Utterance) (textVectors, error) {
	if !m.needsEncoder() {
		return textVectors{}, nil
	}
	vectors, err := encodeUtterances(ctx, m.opts.Encoder, []*scan.Utterance{u}, m.vectorSize(), m.tagger.Dense != nil)
	if err != nil {
		return textVectors{}, err
	}
	return vectors[0], nil
}

func (m *Model) vectorSize() int {
	if m.tagger.Dense != nil {
		return m.tagger.VectorWidth()
	}
	return len(m.intents.learned.Meaning.Nonsense)
}

func encodeUtterances(ctx context.Context, e dialog.Encoder, all []*scan.Utterance, size int, byToken bool) ([]textVectors, error) {
	texts, result := make([]string, len(all)), make([]textVectors, len(all))
	for i, u := range all {
		texts[i] = u.Text
	}
	if !byToken {
		vectors, err := encode(ctx, e, texts, size)
		for i, v := range vectors {
			result[i].text = v
		}
		return result, err
	}
	encodings, err := e.(TokenEncoder).EncodeTokens(ctx, texts)
	if err := checkCount(e, len(encodings), len(texts), err); err != nil {
		return nil, err
	}
	for i, encoding := range encodings {
		if err := checkEncoding(e, encoding, size); err != nil {
			return nil, err
		}
		result[i] = textVectors{encoding.Vector, tokenVectors(all[i], encoding.Tokens, size)}
	}
	return result, nil
}

func checkEncoding(e dialog.Encoder, encoding encoder.Encoding, size int) error {
	for _, piece := range encoding.Tokens {
		if err := checkVector(e, piece.Vector, size); err != nil {
			return fmt.Errorf("for a token, %w", err)
		}
	}
	return checkVector(e, encoding.Vector, size)
}

// tokenVectors gives each of our tokens the mean direction of the encoder's pieces that overlap it.
// Past the end of what the encoder read, the vectors are zero.
func tokenVectors(u *scan.Utterance, pieces []encoder.Token, size int) [][]float32 {
	var offsets []int // in bytes, by code point
	for at := range u.Text {
		offsets = append(offsets, at)
	}
	offsets = append(offsets, len(u.Text))
	vectors, zero := make([][]float32, len(u.Tokens)), make([]float32, size)
	for i, token := range u.Tokens {
		var sum []float32
		for _, piece := range pieces {
			if max(piece.Start, offsets[token.Start]) >= min(piece.End, offsets[token.End]) {
				continue
			}
			if sum == nil {
				sum = make([]float32, size)
			}
			addScaled(sum, piece.Vector, 1)
		}
		if vectors[i] = zero; sum != nil {
			vectors[i] = normalised(sum)
		}
	}
	return vectors
}
