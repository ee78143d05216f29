package amfm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
)

// TrainOptions are the settings of [Train]. Nil or zero means the default.
type TrainOptions struct {
	Tokenizer  Tokenizer
	Dimensions int // of the space, at most 400; the default is 200, or fewer if the text has no more
	MaxWords   int // the space keeps the commonest; 20,000
	Seed       uint64
	// Progress is called after each step, from the goroutine that called Train.
	Progress func(done, total int)
}

// Train makes both models from sentences: a trigram model with interpolated Kneser-Ney
// smoothing, and a space by latent semantic analysis of their TF-IDF vectors.
func Train(ctx context.Context, sentences iter.Seq2[string, error], opts *TrainOptions) (Models, error) {
	o := *cmp.Or(opts, &TrainOptions{})
	o.Tokenizer, o.Dimensions, o.MaxWords = cmp.Or(o.Tokenizer, Words), cmp.Or(o.Dimensions, 200), cmp.Or(o.MaxWords, 20_000)
	if o.Dimensions < 0 || o.Dimensions > maxDimensions || o.MaxWords < 0 {
		return Models{}, fmt.Errorf("expected 1 to %d dimensions and a positive MaxWords; got %d and %d", maxDimensions, o.Dimensions, o.MaxWords)
	}
	var texts [][]string
	for sentence, err := range sentences {
		tokens, unknown := o.Tokenizer.Tokenize(sentence)
		if err = cmp.Or(err, unknown, ctx.Err()); err != nil {
			return Models{}, err
		}
		tokens = slices.DeleteFunc(tokens, func(token string) bool { return token == sentenceStart || token == sentenceEnd })
		if sentence != "" && len(tokens) > 0 {
			texts = append(texts, tokens)
		}
	}
	documents := weigh(texts, o.MaxWords)
	if len(documents.terms) == 0 {
		return Models{}, errors.New("the text has no words to learn from")
	}
	space, err := documents.analyse(ctx, o)
	if err != nil {
		return Models{}, err
	}
	return Models{o.Tokenizer, space, kneserNey(texts)}, nil
}
