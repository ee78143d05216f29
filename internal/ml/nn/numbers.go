package nn

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// Numbers are finite, and are stored exactly: little-endian, in base64.
type Numbers []float32

// MarshalText implements [encoding.TextMarshaler].
func (n Numbers) MarshalText() ([]byte, error) {
	raw, err := binary.Append(nil, binary.LittleEndian, []float32(n))
	return base64.StdEncoding.AppendEncode(nil, raw), err
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (n *Numbers) UnmarshalText(text []byte) error {
	raw, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return err
	}
	if len(raw)%4 != 0 {
		return fmt.Errorf("%d bytes are no list of 4-byte numbers", len(raw))
	}
	*n = make(Numbers, len(raw)/4)
	if _, err := binary.Decode(raw, binary.LittleEndian, []float32(*n)); err != nil {
		return err
	}
	for _, v := range *n {
		if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
			return errors.New("a number is not finite")
		}
	}
	return nil
}
