//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// EXP2_SETUP fills V9 with leastPower, and V10 to V15 with exp2Terms.
#define EXP2_SETUP \
	MOVD    $const_leastPower, R9;                    \
	VDUP    R9, V9.S4;                                \
	F_OF_INT(9, 9);                                   \
	MOVD    $·exp2Terms(SB), R9;                      \
	VLD4R.P 16(R9), [V10.S4, V11.S4, V12.S4, V13.S4]; \
	VLD2R   (R9), [V14.S4, V15.S4]

// POLYNOMIAL sets V2 from x and the six terms that start in register t. It overwrites V3.
#define POLYNOMIAL(x, t) \
	MOVE(2, t+1); F_MLA(2, t, x); \
	MOVE(3, t+2); F_MLA(3, 2, x); \
	MOVE(2, t+3); F_MLA(2, 3, x); \
	MOVE(3, t+4); F_MLA(3, 2, x); \
	MOVE(2, t+5); F_MLA(2, 3, x)

// EXP2 sets V2 to 2 to the power of itself, and overwrites V3 to V5. The whole part is added to the float's exponent.
#define EXP2 \
	F_MAX(5, 2, 9);          \
	F_ROUND(4, 5);           \
	F_OF_INT(3, 4);          \
	F_SUB(5, 5, 3);          \
	POLYNOMIAL(5, 10);       \
	VSHL $23, V4.S4, V4.S4;  \
	VADD V4.S4, V2.S4, V2.S4

// func geluKernel(row []float32)
TEXT ·geluKernel(SB), NOSPLIT, $0-24
	MOVD    row_base+0(FP), R0
	MOVD    row_len+8(FP), R1
	EXP2_SETUP
	MOVD    $·tailTerms(SB), R9
	VLD4R.P 16(R9), [V16.S4, V17.S4, V18.S4, V19.S4]
	VLD2R   (R9), [V20.S4, V21.S4]
	VMOVI   $0, V7.B16

next:
	VLD1   (R0), [V0.S4]
	F_ABS(1, 0)
	F_MAX(0, 0, 7)
	POLYNOMIAL(1, 16)
	EXP2
	F_MLS(0, 1, 2)
	VST1.P [V0.S4], 16(R0)
	SUBS   $4, R1
	BGT    next
	RET

// A loop over a row moves R2 from its start, R0, to its end, R1.
#define REPEAT(loop) \
	ADD  $16, R2; \
	CMP  R1, R2;  \
	BLO  loop;    \
	MOVD R0, R2

#define SUM_LANES(n) F_ADDP(n, n, n); F_ADDP(n, n, n)

// func softmaxKernel(row []float32, scale float32)
TEXT ·softmaxKernel(SB), NOSPLIT, $0-28
	MOVD  row_base+0(FP), R0
	MOVD  row_len+8(FP), R1
	FMOVS scale+24(FP), F8
	VDUP  V8.S[0], V8.S4
	EXP2_SETUP
	ADD   R1<<2, R0, R1
	MOVD  R0, R2
	VLD1  (R0), [V7.S4]
	VMOVI $0, V6.B16

most:
	VLD1 (R2), [V0.S4]
	F_MAX(7, 7, 0)
	REPEAT(most)
	F_MAXV(7, 7)
	VDUP V7.S[0], V7.S4

power:
	VLD1 (R2), [V2.S4]
	F_SUB(2, 2, 7)
	F_MUL(2, 2, 8)
	EXP2
	VST1 [V2.S4], (R2)
	F_ADD(6, 6, 2)
	REPEAT(power)
	SUM_LANES(6)

divide:
	VLD1 (R2), [V0.S4]
	F_DIV(0, 0, 6)
	VST1 [V0.S4], (R2)
	REPEAT(divide)
	RET

// func normKernel(row, other, gain, bias []float32, share, epsilon float32)
TEXT ·normKernel(SB), NOSPLIT, $0-104
	MOVD  row_base+0(FP), R0
	MOVD  row_len+8(FP), R1
	MOVD  other_base+24(FP), R3
	MOVD  gain_base+48(FP), R4
	MOVD  bias_base+72(FP), R5
	FMOVS share+96(FP), F8
	FMOVS epsilon+100(FP), F9
	ADD   R1<<2, R0, R1
	MOVD  R0, R2
	VMOVI $0, V6.B16
	VMOVI $0, V7.B16

sum:
	VLD1   (R2), [V0.S4]
	VLD1.P 16(R3), [V1.S4]
	F_ADD(0, 0, 1)
	VST1   [V0.S4], (R2)
	F_ADD(6, 6, 0)
	REPEAT(sum)
	SUM_LANES(6)
	FMULS  F8, F6
	VDUP   V6.S[0], V6.S4 // the mean

squares:
	VLD1   (R2), [V0.S4]
	F_SUB(0, 0, 6)
	F_MLA(7, 0, 0)
	REPEAT(squares)
	SUM_LANES(7)
	FMULS  F8, F7
	FADDS  F9, F7
	FSQRTS F7, F7
	FMOVS  $1.0, F0
	FDIVS  F7, F0, F7
	VDUP   V7.S[0], V7.S4

scale:
	VLD1   (R2), [V0.S4]
	VLD1.P 16(R4), [V1.S4]
	VLD1.P 16(R5), [V2.S4]
	F_SUB(0, 0, 6)
	F_MUL(0, 0, 7)
	F_MLA(2, 0, 1)
	VST1   [V2.S4], (R2)
	REPEAT(scale)
	RET
