// Package pretrained opens the sentence model that a tracker's -encoder flag names.
package pretrained

import (
	"context"
	"io"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/examples/internal/cli"
	"github.com/dialogkit/dialogkit/track/encoder"
)

// Help is the help of the flag.
const Help = "let the learned tracker match by meaning too, with this sentence `model`: a name on the Hugging Face Hub, or a folder"

// Open returns nil for no name. It computes in int8, since a corpus has many texts.
func Open(ctx context.Context, nameOrDir string, stderr io.Writer) (dialog.Encoder, error) {
	if nameOrDir == "" {
		return nil, nil
	}
	downloads := cli.NewDownloads(stderr)
	defer downloads.Close()
	model, err := encoder.Open(ctx, nameOrDir, &encoder.Options{Precision: encoder.Int8, Progress: downloads.Set})
	if err != nil {
		return nil, err
	}
	return model, nil
}
