//go:build !purego

#include "textflag.h"
#include "lanes_amd64.h"

// The sums and differences of elements 1, 2 and 4 apart lie within a register. Y9 to Y11 negate the later one of each pair.
#define LOAD(at, v) \
	VMOVUPS     at(SI), v;      \
	VMULPS      at(AX), v, v;   \
	VPERMILPS   $0xb1, v, Y8;   \
	VFMADD213PS Y8, Y9, v;      \
	VPERMILPS   $0x4e, v, Y8;   \
	VFMADD213PS Y8, Y10, v;     \
	VPERM2F128  $1, v, v, Y8;   \
	VFMADD213PS Y8, Y11, v

#define BUTTERFLY(a, b) \
	VSUBPS  b, a, Y8; \
	VADDPS  b, a, a;  \
	VMOVAPS Y8, b

#define STORE(at, a, b) \
	VMOVUPS a, at(DI);      \
	VMOVUPS b, (at+32)(DI); \
	VMINPS  a, b, Y8;       \
	VMAXPS  a, b, b;        \
	VMINPS  Y8, Y12, Y12;   \
	VMAXPS  b, Y13, Y13

// func rotateKernel(dst, src []float32) (least, most float32)
TEXT ·rotateKernel(SB), NOSPLIT, $0-56
	MOVQ dst_base+0(FP), DI
	MOVQ src_base+24(FP), SI
	MOVQ src_len+32(FP), CX
	LEAQ ·signs(SB), AX
	BROADCAST($0x3f800000, X0, Y0)   // 1
	BROADCAST($0xbf800000, X1, Y1)   // -1
	BROADCAST($0x7f7fffff, X12, Y12) // the largest float
	VMULPS   Y1, Y12, Y13
	VBLENDPS $0xaa, Y1, Y0, Y9
	VBLENDPS $0xcc, Y1, Y0, Y10
	VBLENDPS $0xf0, Y1, Y0, Y11

block:
	LOAD(0, Y0); LOAD(32, Y1); LOAD(64, Y2); LOAD(96, Y3)
	LOAD(128, Y4); LOAD(160, Y5); LOAD(192, Y6); LOAD(224, Y7)
	BUTTERFLY(Y0, Y1); BUTTERFLY(Y2, Y3); BUTTERFLY(Y4, Y5); BUTTERFLY(Y6, Y7)
	BUTTERFLY(Y0, Y2); BUTTERFLY(Y1, Y3); BUTTERFLY(Y4, Y6); BUTTERFLY(Y5, Y7)
	BUTTERFLY(Y0, Y4); BUTTERFLY(Y1, Y5); BUTTERFLY(Y2, Y6); BUTTERFLY(Y3, Y7)
	STORE(0, Y0, Y1); STORE(64, Y2, Y3); STORE(128, Y4, Y5); STORE(192, Y6, Y7)
	ADDQ $256, SI
	ADDQ $256, DI
	SUBQ $64, CX
	JGT  block

	REDUCE(VMINPS, Y12, Y8)
	REDUCE(VMAXPS, Y13, Y8)
	VMOVSS X12, least+48(FP)
	VMOVSS X13, most+52(FP)
	VZEROUPPER
	RET

#define LEVEL(at, v) \
	VMOVUPS   at(SI), v; \
	VSUBPS    Y8, v, v;  \
	VMULPS    Y9, v, v;  \
	VCVTPS2DQ v, v

// Packing works on each half of a register by itself. This puts the groups of four bytes back in order.
DATA  order<>(SB)/8, $0x0703060205010400
GLOBL order<>(SB), RODATA|NOPTR, $8

// func levelsKernel(levels []uint8, values []float32, least, scale float32)
TEXT ·levelsKernel(SB), NOSPLIT, $0-56
	MOVQ         levels_base+0(FP), DI
	MOVQ         values_base+24(FP), SI
	MOVQ         values_len+32(FP), CX
	VBROADCASTSS least+48(FP), Y8
	VBROADCASTSS scale+52(FP), Y9
	VPMOVZXBD    order<>(SB), Y10

next:
	LEVEL(0, Y0); LEVEL(32, Y1); LEVEL(64, Y2); LEVEL(96, Y3)
	VPACKSSDW Y1, Y0, Y0
	VPACKSSDW Y3, Y2, Y2
	VPACKUSWB Y2, Y0, Y0
	VPERMD    Y0, Y10, Y0
	VMOVDQU   Y0, (DI)
	ADDQ      $128, SI
	ADDQ      $32, DI
	SUBQ      $32, CX
	JGT       next
	VZEROUPPER
	RET
