package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/dialog/corpus"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/track/encoder"
)

const maxLineBytes = 16 << 20

// embed writes a line of out for each line of in, even a blank one.
func embed(ctx context.Context, model *encoder.Model, in io.Reader, batch int, out, warnings io.Writer) error {
	var texts []string
	number := 0
	for text, err := range corpus.ReadLines(in, &corpus.Options{MaxRecordBytes: maxLineBytes}) {
		if err != nil {
			return err
		}
		number++
		if warning := check(model, text); warning != "" {
			_, _ = fmt.Fprintf(warnings, "line %d %s\n", number, warning) // there is nowhere else to report to
		}
		texts = append(texts, text)
		if len(texts) == batch {
			if err := writeVectors(ctx, model, texts, out); err != nil {
				return err
			}
			texts = texts[:0]
		}
	}
	return writeVectors(ctx, model, texts, out)
}

// check says why a line's vector may not be what was meant.
func check(model *encoder.Model, text string) string {
	if strings.Contains(text, "\r") {
		return "has a carriage return, which is read as a space: only LF and CRLF end a line"
	}
	if tokens, cut := model.Tokenize(text); cut {
		return fmt.Sprintf("is cut: the model reads %d tokens, which are its first %d of %d bytes",
			len(tokens), tokens[len(tokens)-1].End, len(text))
	}
	return ""
}

func writeVectors(ctx context.Context, model *encoder.Model, texts []string, out io.Writer) error {
	vectors, err := model.Encode(ctx, texts)
	if err != nil {
		return err
	}
	for _, vector := range vectors {
		if err := cli.JSON(out, vector); err != nil {
			return err
		}
	}
	return nil
}

// compare shows how near a few sentences lie to the first, with which they share no word.
func compare(ctx context.Context, model *encoder.Model, out io.Writer) error {
	texts := []string{"I fancy some sushi", "Japanese food, please", "Where can we get a pizza?", "My card was stolen"}
	vectors, err := model.Encode(ctx, texts)
	if err != nil {
		return err
	}
	rows := [][]string{{"cosine", "text"}}
	for i, text := range texts {
		rows = append(rows, []string{strconv.FormatFloat(cosine(vectors[0], vectors[i]), 'f', 2, 64), text})
	}
	return cli.Table(out, rows...)
}

func cosine(a, b []float32) float64 {
	var ab, aa, bb float64
	for i := range a {
		x, y := float64(a[i]), float64(b[i])
		ab, aa, bb = ab+x*y, aa+x*x, bb+y*y
	}
	return ab / math.Sqrt(aa*bb)
}
