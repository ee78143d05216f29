package dialog

import "context"

// An Encoder turns texts into vectors that lie close when their meanings do.
// Package track/encoder has one that runs a pretrained model. It is always
// optional: whatever takes an Encoder also works without.
type Encoder interface {
	// ID names the vectors' space. It is stored with a model that was trained
	// on them, which then refuses another encoder.
	ID() string

	// Encode returns a vector for each text, in order, all of one length.
	// It may be called from several goroutines at once.
	Encode(ctx context.Context, texts []string) ([][]float32, error)
}
