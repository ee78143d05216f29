//go:build !linux || purego

package gemm

func adviseHugePages[T float32 | int8]([]T) {}
