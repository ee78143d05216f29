//go:build !(amd64 || arm64) || purego

package gemm

func hasFloatKernel() bool { return false }

func hasInt8Kernel() bool { return false }

func floatKernel(t *tile) { t.runPortable() }

func int8Kernel(t *int8Tile) { t.runPortable() }

func rotateKernel(dst, src []float32) (least, most float32) { return rotatePortable(dst, src) }

func levelsKernel(levels []uint8, values []float32, least, scale float32) {
	toLevelsPortable(levels, values, least, scale)
}

func geluKernel(row []float32) { geluPortable(row) }

func softmaxKernel(row []float32, scale float32) { softmaxPortable(row, scale) }

func normKernel(row, other, gain, bias []float32, share, epsilon float32) {
	normPortable(row, other, gain, bias, share, epsilon)
}
