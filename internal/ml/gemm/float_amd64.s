//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "rows_amd64.h"

#define LOAD(a, low, high) \
	VMOVUPS (DI), low;    \
	VMOVUPS 32(DI), high; \
	ADDQ    R8, DI

// One element of a, times the row of b in Y12 and Y13, is added to a row of the tile.
#define MULTIPLY(a, low, high) \
	VBROADCASTSS a, Y14;        \
	VFMADD231PS  Y12, Y14, low; \
	VFMADD231PS  Y13, Y14, high

#define STORE(a, low, high) \
	VMOVUPS low, (DI);    \
	VMOVUPS high, 32(DI); \
	ADDQ    R8, DI

#define TILE(ROWS, loop) \
	ROWS(LOAD, 0);               \
	MOVQ       tile_ahead(AX), DI;     \
	MOVQ       tile_aheadStep(AX), R8; \
	PCALIGN    $32;              \
loop:                            \
	VMOVUPS    (BX), Y12;        \
	VMOVUPS    32(BX), Y13;      \
	PREFETCHT1 (DI);             \
	ROWS(MULTIPLY, 0);           \
	ADDQ       R12, SI;          \
	ADDQ       R13, BX;          \
	ADDQ       R8, DI;           \
	DECQ       CX;               \
	JNZ        loop;             \
	MOVQ       tile_c(AX), DI;    \
	MOVQ       tile_cRow(AX), R8; \
	SHLQ       $2, R8;           \
	ROWS(STORE, 0);              \
	VZEROUPPER;                  \
	RET

// func floatKernel(t *tile)
TEXT ·floatKernel(SB), NOSPLIT, $0-8
	MOVQ t+0(FP), AX
	MOVQ tile_start(AX), DI
	MOVQ tile_startRow(AX), R8
	MOVQ tile_a(AX), SI
	MOVQ tile_aRow(AX), R9
	MOVQ tile_aCol(AX), R12
	MOVQ tile_b(AX), BX
	MOVQ tile_bRow(AX), R13
	MOVQ tile_depth(AX), CX
	MOVQ tile_rows(AX), DX
	SHLQ $2, R8
	SHLQ $2, R9
	SHLQ $2, R12
	SHLQ $2, R13
	LEAQ (R9)(R9*2), R10
	LEAQ (R9)(R9*4), R11
	FOR_EACH_HEIGHT(TILE, DX)
