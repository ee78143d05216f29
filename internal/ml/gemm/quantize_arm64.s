//go:build !purego

#include "textflag.h"
#include "neon_arm64.h"

// The sums and differences of elements 1 and 2 apart lie within a register. V26 and V27 negate the later one of each pair.
#define LOAD(v, n) \
	FMOVQ  (n*16)(R1), F16;              \
	FMOVQ  (n*16)(R3), F17;              \
	F_MUL(16, 16, 17);                   \
	VREV64 V16.S4, V17.S4;               \
	F_MLA(17, 16, 26);                   \
	VEXT   $8, V17.B16, V17.B16, v.B16;  \
	F_MLA(n, 17, 27)

#define BUTTERFLY(a, b) \
	F_SUB(16, a, b); \
	F_ADD(a, a, b);  \
	MOVE(b, 16)

#define BUTTERFLIES(a, b, c, d) BUTTERFLY(a, b); BUTTERFLY(c, d); BUTTERFLY(a, c); BUTTERFLY(b, d)

#define RANGE(n) F_MIN(28, 28, n); F_MAX(29, 29, n)

#define STORE(a, b, c, d, n) \
	VST1.P [a.S4, b.S4, c.S4, d.S4], 64(R0); \
	RANGE(n); RANGE(n+1); RANGE(n+2); RANGE(n+3)

// func rotateKernel(dst, src []float32) (least, most float32)
TEXT ·rotateKernel(SB), NOSPLIT, $0-56
	MOVD  dst_base+0(FP), R0
	MOVD  src_base+24(FP), R1
	MOVD  src_len+32(FP), R2
	MOVD  $·signs(SB), R3
	VMOVQ $0xbf8000003f800000, $0xbf8000003f800000, V26 // 1, -1, 1, -1
	VMOVQ $0x3f8000003f800000, $0xbf800000bf800000, V27 // 1, 1, -1, -1
	MOVW  $0x7f7fffff, R4                               // the largest float
	VDUP  R4, V28.S4
	ORRW  $0x80000000, R4
	VDUP  R4, V29.S4

block:
	LOAD(V0, 0); LOAD(V1, 1); LOAD(V2, 2); LOAD(V3, 3)
	LOAD(V4, 4); LOAD(V5, 5); LOAD(V6, 6); LOAD(V7, 7)
	LOAD(V8, 8); LOAD(V9, 9); LOAD(V10, 10); LOAD(V11, 11)
	LOAD(V12, 12); LOAD(V13, 13); LOAD(V14, 14); LOAD(V15, 15)
	BUTTERFLIES(0, 1, 2, 3); BUTTERFLIES(4, 5, 6, 7); BUTTERFLIES(8, 9, 10, 11); BUTTERFLIES(12, 13, 14, 15)
	BUTTERFLIES(0, 4, 8, 12); BUTTERFLIES(1, 5, 9, 13); BUTTERFLIES(2, 6, 10, 14); BUTTERFLIES(3, 7, 11, 15)
	STORE(V0, V1, V2, V3, 0); STORE(V4, V5, V6, V7, 4); STORE(V8, V9, V10, V11, 8); STORE(V12, V13, V14, V15, 12)
	ADD  $256, R1
	SUBS $64, R2
	BGT  block

	F_MINV(28, 28)
	F_MAXV(29, 29)
	FMOVS F28, least+48(FP)
	FMOVS F29, most+52(FP)
	RET

#define LEVEL(n) F_SUB(n, n, 8); F_MUL(n, n, 9); F_ROUND(n, n)

// func levelsKernel(levels []uint8, values []float32, least, scale float32)
TEXT ·levelsKernel(SB), NOSPLIT, $0-56
	MOVD  levels_base+0(FP), R0
	MOVD  values_base+24(FP), R1
	MOVD  values_len+32(FP), R2
	FMOVS least+48(FP), F8
	FMOVS scale+52(FP), F9
	VDUP  V8.S[0], V8.S4
	VDUP  V9.S[0], V9.S4

next:
	VLD1.P 64(R1), [V0.S4, V1.S4, V2.S4, V3.S4]
	LEVEL(0); LEVEL(1); LEVEL(2); LEVEL(3)
	VUZP1  V1.H8, V0.H8, V0.H8
	VUZP1  V3.H8, V2.H8, V2.H8
	VUZP1  V2.B16, V0.B16, V0.B16
	VST1.P [V0.B16], 16(R0)
	SUBS   $16, R2
	BGT    next
	RET
