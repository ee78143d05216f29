//go:build !purego

package gemm

import "golang.org/x/sys/cpu"

// Every arm64 processor has NEON.
func hasFloatKernel() bool { return true }

func hasInt8Kernel() bool { return cpu.ARM64.HasASIMDDP }

//go:noescape
func floatKernel(t *tile)

//go:noescape
func int8Kernel(t *int8Tile)

//go:noescape
func rotateKernel(dst, src []float32) (least, most float32)

//go:noescape
func levelsKernel(levels []uint8, values []float32, least, scale float32)

//go:noescape
func geluKernel(row []float32)

//go:noescape
func softmaxKernel(row []float32, scale float32)

//go:noescape
func normKernel(row, other, gain, bias []float32, share, epsilon float32)
