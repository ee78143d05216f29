//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"
#include "rows_arm64.h"

#define CLEAR(a, s0, s1, s2, s3, s) \
	VMOVI $0, s0.B16; \
	VMOVI $0, s1.B16; \
	VMOVI $0, s2.B16; \
	VMOVI $0, s3.B16

// Four levels of a row, times four weights of each output, in V24 to V27. A level fits a signed byte.
#define MULTIPLY(a, s0, s1, s2, s3, s) \
	VLD1R.P 4(a), [V28.S4]; \
	S_DOT(s, 24, 28);       \
	S_DOT(s+1, 25, 28);     \
	S_DOT(s+2, 26, 28);     \
	S_DOT(s+3, 27, 28)

// V24 and V25 hold the row's least value and its step.
#define RESCALE(sums, at) \
	FMOVQ (panelScale_step+at)(R4), F26; \
	FMOVQ (panelScale_sum+at)(R4), F27;  \
	FMOVQ at(R5), F28;                   \
	F_OF_INT(sums, sums);                \
	F_MUL(26, 26, 25);                   \
	F_MLA(28, 27, 24);                   \
	F_MLA(28, 26, sums);                 \
	FMOVQ F28, at(R1)

#define STORE(a, s0, s1, s2, s3, s) \
	VLD2R.P 8(R3), [V24.S4, V25.S4]; \
	RESCALE(s, 0);                   \
	RESCALE(s+1, 16);                \
	RESCALE(s+2, 32);                \
	RESCALE(s+3, 48);                \
	ADD     R2<<2, R1

#define TILE(ROWS, loop) \
	ROWS(CLEAR);                                     \
loop:                                                \
	VLD1.P 64(R4), [V24.S4, V25.S4, V26.S4, V27.S4]; \
	ROWS(MULTIPLY);                                  \
	SUBS   $const_quad, R6;                          \
	BNE    loop;                                     \
	MOVD   int8Tile_scale(R0), R4;                   \
	ROWS(STORE);                                     \
	RET

// func int8Kernel(t *int8Tile)
TEXT ·int8Kernel(SB), NOSPLIT, $0-8
	MOVD t+0(FP), R0
	MOVD int8Tile_c(R0), R1
	MOVD int8Tile_cRow(R0), R2
	MOVD int8Tile_ranges(R0), R3
	MOVD int8Tile_b(R0), R4
	MOVD int8Tile_bias(R0), R5
	MOVD int8Tile_depth(R0), R6
	MOVD int8Tile_rows(R0), R9
	MOVD int8Tile_a(R0), R10
	POINT_AT_ROWS(R6)
	FOR_EACH_HEIGHT(TILE, R9)
