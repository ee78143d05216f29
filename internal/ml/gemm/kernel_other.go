//go:build !amd64 || purego

package gemm

// Fastest returns the best kernel for this processor.
func Fastest() Kernel { return Portable }
