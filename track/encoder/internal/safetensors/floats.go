package safetensors

import (
	"encoding/binary"
	"math"
)

// floatBytes returns the size of an element, or 0 if it is not a float that we read.
func floatBytes(elementType string) int {
	switch elementType {
	case "F32":
		return 4
	case "F16", "BF16":
		return 2
	}
	return 0
}

// decode fills row from data, and reports whether every value is finite.
func decode(row []float32, data []byte, elementType string) bool {
	// Only an exponent of all ones carries into the sign when 1 is added to it.
	const exponent, exponentOne = 0x7f800000, 0x00800000
	var carries uint32
	set := func(i int, bits uint32) {
		row[i] = math.Float32frombits(bits)
		carries |= bits&exponent + exponentOne
	}
	switch elementType {
	case "F32":
		for i := range row {
			set(i, binary.LittleEndian.Uint32(data[4*i:4*i+4]))
		}
	case "BF16":
		for i := range row {
			set(i, uint32(binary.LittleEndian.Uint16(data[2*i:]))<<16)
		}
	case "F16":
		for i := range row {
			set(i, widenHalf(binary.LittleEndian.Uint16(data[2*i:])))
		}
	}
	return carries>>31 == 0
}

// widenHalf returns the bits of a half-precision float as a float32.
func widenHalf(half uint16) uint32 {
	sign, size := uint32(half>>15)<<31, uint32(half&0x7fff)
	if size >= 0x7c00 {
		return math.Float32bits(float32(math.NaN()))
	}
	// With its fields moved into place, it is too small by the difference of the exponents' biases.
	return sign | math.Float32bits(math.Float32frombits(size<<13)*0x1p112)
}
