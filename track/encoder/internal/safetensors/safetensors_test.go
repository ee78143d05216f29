package safetensors_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/internal/testkit/tinybert"
	"github.com/dialogkit/dialogkit/track/encoder/internal/safetensors"
)

func read(t *testing.T, elementType string, halves ...uint16) (values []float32, err error) {
	header := fmt.Sprintf(`{"w":{"dtype":%q,"shape":[%d,1],"data_offsets":[0,%d]}}  `, elementType, len(halves), 2*len(halves))
	file := tinybert.Safetensors(header, testenv.Must(binary.Append(nil, binary.LittleEndian, halves)))
	r := testenv.Must(safetensors.NewReader(bytes.NewReader(file), int64(len(file))))
	testenv.OK(t, r.Want("w", []int{len(halves), 1}, func(_ int, row []float32) { values = append(values, row...) }))
	_, err = r.Read(t.Context())
	return values, err
}

func TestShortFloats(t *testing.T) {
	testenv.Equal(t, []float32{1, -2.5, 65504, 0x1p-24, 0}, testenv.Must(read(t, "F16", 0x3c00, 0xc100, 0x7bff, 1, 0)))
	testenv.Equal(t, []float32{1, -2.5}, testenv.Must(read(t, "BF16", 0x3f80, 0xc020)))
	_, err := read(t, "F16", 0, 0xfc00)
	testenv.WantError(t, err, "row 1", "infinite")
	_, err = read(t, "BF16", 0x7fc0)
	testenv.WantError(t, err, "row 0", "not a number")
}
