package gemm_test

import (
	"bytes"
	"fmt"
	"testing"
)

// BenchmarkClock measures the processor's clock by a chain of 64-bit multiplications, of three cycles each on amd64.
// Two AVX2 units then do at most 32 operations a cycle on floats, and 128 on bytes.
func BenchmarkClock(b *testing.B) {
	const steps = 1 << 20
	x := uint64(3)
	for b.Loop() {
		x = squareRepeatedly(x, steps)
	}
	b.ReportMetric(3*steps*float64(b.N)/b.Elapsed().Seconds()/1e9, "GHz")
}

//go:noinline
func squareRepeatedly(x uint64, steps int) uint64 {
	for range steps / 4 {
		x *= x
		x *= x
		x *= x
		x *= x
	}
	return x
}

// BenchmarkMemory reads as many bytes as the layers of all-MiniLM-L6-v2 take in float32 and in int8.
func BenchmarkMemory(b *testing.B) {
	const weights = 6 * (4*384*384 + 2*384*1536)
	for _, size := range []int{4 * weights, weights} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			data := bytes.Repeat([]byte{1}, size)
			b.SetBytes(int64(size))
			for b.Loop() {
				_ = bytes.IndexByte(data, 0)
			}
		})
	}
}
