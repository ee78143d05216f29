package wire

import (
	"bytes"
	"context"
	"io"
	"net"
	"net/http"
	"slices"

	"github.com/dialogkit/dialogkit/connector/chat"
)

// SingleHeader marks a request as one task, whatever its shape. DeepPavlov's format alone cannot tell a task that
// has a list from a batch of samples.
const SingleHeader = "Dialogkit-Single-Task"

// A Body is JSON in parts.
type Body [][]byte

// EncodeBody is [Encode], but leaves a dialog's turns where they are.
func EncodeBody[T any](v T) (Body, error) {
	if d, ok := any(v).(*chat.Dialog); ok && d != nil {
		return d.JSONParts(), nil
	}
	data, err := Encode(v)
	return Body{data}, err
}

// maxJoinedBytes is the size up to which a copy is cheaper than parts, which net/http sends apart from the header.
const maxJoinedBytes = 16 << 10

// Request returns the request that posts b.
func (b Body) Request(ctx context.Context, address string) (*http.Request, error) {
	size := 0
	for _, part := range b {
		size += len(part)
	}
	if size <= maxJoinedBytes {
		return http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(bytes.Join(b, nil)))
	}
	r, err := http.NewRequestWithContext(ctx, http.MethodPost, address, b.reader())
	if err != nil {
		return nil, err
	}
	r.ContentLength, r.GetBody = int64(size), func() (io.ReadCloser, error) { return b.reader(), nil }
	return r, nil
}

func (b Body) reader() io.ReadCloser { return io.NopCloser(new(net.Buffers(slices.Clone(b)))) }
