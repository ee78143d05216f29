package gemm

import "math"

const (
	rotationSize = 64

	// smallestStep keeps a row of zeros from being divided by zero.
	smallestStep = 1e-15
)

// signs is a fixed random pattern. Without it, the rotation would gather a row's mean in one huge element.
var signs = [rotationSize]float32{
	+1, -1, -1, +1, -1, +1, +1, +1, -1, -1, +1, -1, +1, +1, -1, +1,
	+1, +1, -1, +1, +1, -1, -1, -1, -1, +1, -1, -1, +1, -1, +1, -1,
	-1, +1, +1, +1, +1, -1, +1, -1, -1, -1, -1, +1, +1, +1, -1, -1,
	+1, -1, +1, -1, -1, -1, +1, +1, -1, +1, +1, +1, -1, -1, -1, +1,
}

// rotate flips the signs of src and takes the Walsh-Hadamard transform of each rotationSize elements.
// It writes to dst, which may be src, and returns the range of the result.
func rotate(dst, src []float32) (least, most float32) {
	if hasFloatKernel() {
		return rotateKernel(dst[:len(src)], src)
	}
	return rotatePortable(dst, src)
}

func rotatePortable(dst, src []float32) (least, most float32) {
	least, most = math.MaxFloat32, -math.MaxFloat32
	for at := 0; at < len(src); at += rotationSize {
		block := (*[rotationSize]float32)(dst[at:])
		for i, sign := range signs {
			block[i] = sign * src[at+i]
		}
		for gap := 1; gap < rotationSize; gap *= 2 {
			for start := 0; start < rotationSize; start += 2 * gap {
				for i := start; i < start+gap; i++ {
					block[i], block[i+gap] = block[i]+block[i+gap], block[i]-block[i+gap]
				}
			}
		}
		for _, v := range block {
			least, most = min(least, v), max(most, v)
		}
	}
	return least, most
}

// toLevels sets each level to (value - least) * scale, rounded. The length is a multiple of rotationSize.
func toLevels(levels []uint8, values []float32, least, scale float32) {
	if hasFloatKernel() {
		levelsKernel(levels[:len(values)], values, least, scale)
		return
	}
	toLevelsPortable(levels, values, least, scale)
}

func toLevelsPortable(levels []uint8, values []float32, least, scale float32) {
	for i, v := range values {
		levels[i] = uint8(Round(float32((v - least) * scale)))
	}
}

// Round returns the whole number nearest to v, which must lie within ±2²², and the even one of two.
// It is several times as fast as math.Round: the addition itself rounds the fraction away.
func Round(v float32) int32 {
	const shift = 3 << 22
	return int32(math.Float32bits(v+shift)) - int32(math.Float32bits(shift))
}
