//go:build !purego

#include "textflag.h"

// One element of a, times the row of b in Y8 and Y9, is added to a row of the tile.
#define ROW(element, low, high) \
	VBROADCASTSS element, Y10;  \
	VFMADD231PS  Y8, Y10, low;  \
	VFMADD231PS  Y9, Y10, high

// func addTile(c *float32, cRow int, a *float32, aRow, aCol int, b *float32, bRow, depth int)
TEXT ·addTile(SB), NOSPLIT, $0-64
	MOVQ c+0(FP), DI
	MOVQ cRow+8(FP), R8
	MOVQ a+16(FP), SI
	MOVQ aRow+24(FP), R9
	MOVQ aCol+32(FP), R10
	MOVQ b+40(FP), BX
	MOVQ bRow+48(FP), R11
	MOVQ depth+56(FP), CX
	SHLQ $2, R8
	SHLQ $2, R9
	SHLQ $2, R10
	SHLQ $2, R11
	LEAQ (R9)(R9*2), R12 // to the last row of a
	LEAQ (DI)(R8*2), DX  // the third row of c

	VMOVUPS (DI), Y0
	VMOVUPS 32(DI), Y1
	VMOVUPS (DI)(R8*1), Y2
	VMOVUPS 32(DI)(R8*1), Y3
	VMOVUPS (DX), Y4
	VMOVUPS 32(DX), Y5
	VMOVUPS (DX)(R8*1), Y6
	VMOVUPS 32(DX)(R8*1), Y7

	PCALIGN $32

next:
	VMOVUPS (BX), Y8
	VMOVUPS 32(BX), Y9
	ROW((SI), Y0, Y1)
	ROW((SI)(R9*1), Y2, Y3)
	ROW((SI)(R9*2), Y4, Y5)
	ROW((SI)(R12*1), Y6, Y7)
	ADDQ    R10, SI
	ADDQ    R11, BX
	DECQ    CX
	JNZ     next

	VMOVUPS Y0, (DI)
	VMOVUPS Y1, 32(DI)
	VMOVUPS Y2, (DI)(R8*1)
	VMOVUPS Y3, 32(DI)(R8*1)
	VMOVUPS Y4, (DX)
	VMOVUPS Y5, 32(DX)
	VMOVUPS Y6, (DX)(R8*1)
	VMOVUPS Y7, 32(DX)(R8*1)
	VZEROUPPER
	RET
