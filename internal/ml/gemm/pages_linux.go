//go:build !purego

package gemm

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// adviseHugePages relies on Go starting a large allocation at a page. Linux joins neighbours that have the same advice.
func adviseHugePages[T float32 | int8](weights []T) {
	const worthwhile = 128 << 10
	if size := len(weights) * int(unsafe.Sizeof(T(0))); size >= worthwhile {
		memory := unsafe.Slice((*byte)(unsafe.Pointer(&weights[0])), size)
		_ = unix.Madvise(memory, unix.MADV_HUGEPAGE) // a refusal only costs speed
	}
}
