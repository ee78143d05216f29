// Package safetensors reads the tensors of a .safetensors file in one pass, row by row, so that
// a model is never in memory twice.
package safetensors

import (
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"slices"

	"github.com/dialogkit/dialogkit/internal/file/textio"
)

const (
	maxHeaderBytes = 16 << 20
	chunkBytes     = 64 << 10 // read at a time, to stay in the cache
)

type tensor struct {
	Type    string   `json:"dtype"`
	Shape   []int    `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

// A Reader is told which tensors are wanted, and then reads them all.
type Reader struct {
	in      io.Reader
	tensors map[string]tensor
	wanted  []request
}

type request struct {
	tensor
	name string
	use  func(index int, row []float32)
}

// NewReader reads the header of a file of the given size, and checks that the tensors fill the rest exactly.
// So what they claim to hold is bounded by that size.
func NewReader(in io.Reader, size int64) (*Reader, error) {
	var start [8]byte
	if _, err := io.ReadFull(in, start[:]); err != nil {
		return nil, fmt.Errorf("it is too short for a safetensors file: %w", err)
	}
	if string(start[:]) == "version " {
		return nil, errors.New("it is a Git LFS pointer, not the weights: run git lfs pull")
	}
	length := binary.LittleEndian.Uint64(start[:])
	if length > maxHeaderBytes || int64(length) > size-8 {
		return nil, fmt.Errorf("it is damaged or no safetensors file: its %d bytes claim a header of %d", size, length)
	}
	header := make([]byte, length)
	if _, err := io.ReadFull(in, header); err != nil {
		return nil, fmt.Errorf("its header: %w", err)
	}
	var entries map[string]json.RawMessage
	if err := json.Unmarshal(header, &entries); err != nil {
		return nil, fmt.Errorf("its header is damaged: %w", textio.Reword(err))
	}
	delete(entries, "__metadata__")
	r := &Reader{in: in, tensors: map[string]tensor{}}
	for name, entry := range entries {
		var t tensor
		if err := json.Unmarshal(entry, &t); err != nil {
			return nil, fmt.Errorf("the tensor %s is damaged: %w", name, textio.Reword(err))
		}
		r.tensors[name] = t
	}
	if err := r.checkLayout(size - 8 - int64(length)); err != nil {
		return nil, err
	}
	return r, nil
}

func byPlace(a, b tensor) int { return slices.Compare(a.Offsets[:], b.Offsets[:]) }

func (r *Reader) checkLayout(size int64) error {
	names := slices.SortedFunc(maps.Keys(r.tensors), func(a, b string) int {
		return cmp.Or(byPlace(r.tensors[a], r.tensors[b]), cmp.Compare(a, b))
	})
	var end int64
	for _, name := range names {
		offsets := r.tensors[name].Offsets
		if offsets[0] != end || offsets[1] < end {
			return fmt.Errorf("the tensor %s is damaged: it lies at %d, but the one before ends at %d", name, offsets, end)
		}
		end = offsets[1]
	}
	if end != size {
		return fmt.Errorf("it is cut short or damaged: its tensors take %d bytes, but it has %d for them", end, size)
	}
	return nil
}

// Has reports whether the file has a tensor.
func (r *Reader) Has(name string) bool {
	_, ok := r.tensors[name]
	return ok
}

// Want asks for a tensor of floats with a shape of positive numbers, at most once. Read will call use
// with each of its rows, which use may change but not keep.
func (r *Reader) Want(name string, shape []int, use func(index int, row []float32)) error {
	t, ok := r.tensors[name]
	switch {
	case !ok:
		return fmt.Errorf("the tensor %s is missing", name)
	case !slices.Equal(t.Shape, shape):
		return fmt.Errorf("the tensor %s has the shape %d, but the configuration needs %d", name, t.Shape, shape)
	case floatBytes(t.Type) == 0:
		return fmt.Errorf("the tensor %s is of type %q, but only F32, F16 and BF16 are supported", name, t.Type)
	}
	need := float64(floatBytes(t.Type)) // a product of floats cannot wrap around
	for _, n := range shape {
		need *= float64(n)
	}
	if has := t.Offsets[1] - t.Offsets[0]; float64(has) != need {
		return fmt.Errorf("the tensor %s is damaged: it has %d bytes, but its shape needs %.0f", name, has, need)
	}
	r.wanted = append(r.wanted, request{t, name, use})
	return nil
}

// Read hands over the wanted tensors, and returns a checksum of them that does not depend on their order.
func (r *Reader) Read(ctx context.Context) (checksum uint32, err error) {
	slices.SortFunc(r.wanted, func(a, b request) int { return byPlace(a.tensor, b.tensor) })
	var at int64
	var buffers buffers
	for _, want := range r.wanted {
		if _, err := io.CopyN(io.Discard, r.in, want.Offsets[0]-at); err != nil {
			return 0, fmt.Errorf("before the tensor %s: %w", want.name, err)
		}
		sum, err := r.readRows(ctx, want, &buffers)
		if err != nil {
			return 0, fmt.Errorf("the tensor %s: %w", want.name, err)
		}
		checksum, at = checksum+sum, want.Offsets[1]
	}
	return checksum, nil
}

type buffers struct {
	chunk []byte
	row   []float32
}

func (r *Reader) readRows(ctx context.Context, want request, b *buffers) (checksum uint32, err error) {
	cols := want.Shape[len(want.Shape)-1]
	rowBytes := cols * floatBytes(want.Type)
	rows, atOnce := int((want.Offsets[1]-want.Offsets[0])/int64(rowBytes)), max(1, chunkBytes/rowBytes)
	b.chunk, b.row = slices.Grow(b.chunk[:0], atOnce*rowBytes), slices.Grow(b.row[:0], cols)[:cols]
	for first := 0; first < rows; first += atOnce {
		chunk := b.chunk[:min(atOnce, rows-first)*rowBytes]
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		if _, err := io.ReadFull(r.in, chunk); err != nil {
			return 0, err
		}
		checksum = crc32.Update(checksum, crc32.IEEETable, chunk)
		for i := range len(chunk) / rowBytes {
			if !decode(b.row, chunk[i*rowBytes:][:rowBytes], want.Type) {
				return 0, fmt.Errorf("row %d is damaged: it has a value that is infinite or not a number", first+i)
			}
			want.use(first+i, b.row)
		}
	}
	return checksum, nil
}
