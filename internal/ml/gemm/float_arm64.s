//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "rows_arm64.h"

#define LOAD(a, s0, s1, s2, s3, s) VLD1.P (R1)(R2), [s0.S4, s1.S4, s2.S4, s3.S4]

// One element of a, times the row of b in V24 to V27, is added to a row of the tile.
#define MULTIPLY(a, s0, s1, s2, s3, s) \
	VLD1R.P (a)(R3), [V28.S4];     \
	VFMLA   V24.S4, V28.S4, s0.S4; \
	VFMLA   V25.S4, V28.S4, s1.S4; \
	VFMLA   V26.S4, V28.S4, s2.S4; \
	VFMLA   V27.S4, V28.S4, s3.S4

#define STORE(a, s0, s1, s2, s3, s) VST1.P [s0.S4, s1.S4, s2.S4, s3.S4], (R1)(R2)

#define TILE(ROWS, loop) \
	ROWS(LOAD);                                          \
loop:                                                    \
	VLD1.P (R4)(R5), [V24.S4, V25.S4, V26.S4, V27.S4];   \
	PRFM   (R7), PLDL2KEEP;                              \
	ROWS(MULTIPLY);                                      \
	ADD    R8, R7;                                       \
	SUBS   $1, R6;                                       \
	BNE    loop;                                         \
	MOVD   tile_c(R0), R1;                               \
	MOVD   tile_cRow(R0), R2;                            \
	LSL    $2, R2;                                       \
	ROWS(STORE);                                         \
	RET

// func floatKernel(t *tile)
TEXT ·floatKernel(SB), NOSPLIT, $0-8
	MOVD t+0(FP), R0
	MOVD tile_start(R0), R1
	MOVD tile_startRow(R0), R2
	MOVD tile_aCol(R0), R3
	MOVD tile_b(R0), R4
	MOVD tile_bRow(R0), R5
	MOVD tile_depth(R0), R6
	MOVD tile_ahead(R0), R7
	MOVD tile_aheadStep(R0), R8
	MOVD tile_aRow(R0), R9
	MOVD tile_a(R0), R10
	LSL  $2, R2
	LSL  $2, R3
	LSL  $2, R5
	LSL  $2, R9
	POINT_AT_ROWS(R9)
	MOVD tile_rows(R0), R9
	FOR_EACH_HEIGHT(TILE, R9)
