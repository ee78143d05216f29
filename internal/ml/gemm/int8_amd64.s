//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "rows_amd64.h"

// A tile's registers hold the 16-bit sums of one group. Its 32-bit sums are on the stack, from R12 on.

#define CLEAR(a, low, high) \
	VMOVDQA Y15, (DI);   \
	VMOVDQA Y15, 32(DI); \
	ADDQ    $64, DI

// Four levels of a row, times four weights of each output, in Y12 and Y13.
#define START(a, low, high) \
	VPBROADCASTD a, Y14;        \
	VPMADDUBSW   Y12, Y14, low; \
	VPMADDUBSW   Y13, Y14, high

#define MULTIPLY(a, low, high) \
	VPBROADCASTD a, Y14;        \
	VPMADDUBSW   Y12, Y14, Y15; \
	VPMADDUBSW   Y13, Y14, Y14; \
	VPADDW       Y15, low, low; \
	VPADDW       Y14, high, high

#define STEP(ROWS, OP, k) \
	VMOVDQU (k*16)(BX), Y12;    \
	VMOVDQU (k*16+32)(BX), Y13; \
	ROWS(OP, k)

// With two tiles or more, that is all of the next panel.
#define FETCH_AHEAD \
	PREFETCHT1 (R13);    \
	PREFETCHT1 64(R13);  \
	PREFETCHT1 128(R13); \
	PREFETCHT1 192(R13); \
	ADDQ       R8, R13

// Y15 holds ones.
#define WIDEN(a, low, high) \
	VPMADDWD Y15, low, low;      \
	VPMADDWD Y15, high, high;    \
	VPADDD   (DI), low, low;     \
	VPADDD   32(DI), high, high; \
	VMOVDQA  low, (DI);          \
	VMOVDQA  high, 32(DI);       \
	ADDQ     $64, DI

// Y12 and Y13 hold the row's least value and its step.
#define RESCALE(sums, at) \
	VCVTDQ2PS   sums, sums;                         \
	VMULPS      (panelScale_step+at)(BX), Y13, Y14; \
	VMOVUPS     at(CX), Y15;                        \
	VFMADD231PS (panelScale_sum+at)(BX), Y12, Y15;  \
	VFMADD231PS sums, Y14, Y15;                     \
	VMOVUPS     Y15, at(DI)

#define STORE(a, low, high) \
	VBROADCASTSS rowRange_least(SI), Y12; \
	VBROADCASTSS rowRange_step(SI), Y13;  \
	RESCALE(low, 0);                      \
	RESCALE(high, 32);                    \
	ADDQ         $rowRange__size, SI;     \
	ADDQ         R8, DI

#define TILE(ROWS, loop) \
	ROWS(CLEAR, 0);                      \
	PCALIGN      $32;                    \
loop:                                    \
	FETCH_AHEAD;                         \
	STEP(ROWS, START, 0);                \
	STEP(ROWS, MULTIPLY, 4);             \
	STEP(ROWS, MULTIPLY, 8);             \
	STEP(ROWS, MULTIPLY, 12);            \
	STEP(ROWS, MULTIPLY, 16);            \
	STEP(ROWS, MULTIPLY, 20);            \
	STEP(ROWS, MULTIPLY, 24);            \
	STEP(ROWS, MULTIPLY, 28);            \
	VPBROADCASTD ones<>(SB), Y15;        \
	MOVQ         R12, DI;                \
	ROWS(WIDEN, 0);                      \
	ADDQ         $const_groupSize, SI;   \
	ADDQ         $(const_groupSize*16), BX; \
	SUBQ         $const_groupSize, CX;   \
	JNZ          loop;                   \
	MOVQ         int8Tile_c(AX), DI;     \
	MOVQ         int8Tile_ranges(AX), SI; \
	MOVQ         int8Tile_scale(AX), BX; \
	MOVQ         int8Tile_bias(AX), CX;  \
	MOVQ         int8Tile_cRow(AX), R8;  \
	SHLQ         $2, R8;                 \
	ROWS(STORE, 0);                      \
	VZEROUPPER;                          \
	RET

DATA  ones<>(SB)/4, $0x00010001
GLOBL ones<>(SB), RODATA|NOPTR, $4

// func int8Kernel(t *int8Tile)
TEXT ·int8Kernel(SB), NOSPLIT, $448-8
	MOVQ  t+0(FP), AX
	MOVQ  int8Tile_a(AX), SI
	MOVQ  int8Tile_b(AX), BX
	MOVQ  int8Tile_depth(AX), CX
	MOVQ  int8Tile_rows(AX), DX
	MOVQ  int8Tile_ahead(AX), R13
	MOVQ  int8Tile_aheadStep(AX), R8
	MOVQ  CX, R9
	LEAQ  (R9)(R9*2), R10
	LEAQ  (R9)(R9*4), R11
	LEAQ  63(SP), R12
	ANDQ  $-64, R12
	MOVQ  R12, DI
	VPXOR Y15, Y15, Y15
	FOR_EACH_HEIGHT(TILE, DX)
