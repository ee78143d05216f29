//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "lanes_amd64.h"

// EXP2_SETUP fills Y9 with leastPower, and Y10 to Y15 with exp2Terms.
#define EXP2_SETUP \
	BROADCAST($const_leastPower, X9, Y9); \
	VCVTDQ2PS    Y9, Y9;                  \
	VBROADCASTSS ·exp2Terms+0(SB), Y10;   \
	VBROADCASTSS ·exp2Terms+4(SB), Y11;   \
	VBROADCASTSS ·exp2Terms+8(SB), Y12;   \
	VBROADCASTSS ·exp2Terms+12(SB), Y13;  \
	VBROADCASTSS ·exp2Terms+16(SB), Y14;  \
	VBROADCASTSS ·exp2Terms+20(SB), Y15

// To raise 2 to the power of x, EXP2_START leaves x's fraction in x. The caller then works out the polynomial
// of that in out, and EXP2_END adds the whole part to its exponent.
#define EXP2_START(x, out, whole) \
	VMAXPS    Y9, x, x;   \
	VCVTPS2DQ x, whole;   \
	VCVTDQ2PS whole, out; \
	VSUBPS    out, x, x;  \
	VMOVAPS   Y10, out

#define EXP2_END(out, whole) \
	VPSLLD $23, whole, whole; \
	VPADDD whole, out, out

// GELU is a long chain of steps that wait for each other, so two vectors take each step in turn.
#define TAIL_TERM(at) \
	VBROADCASTSS ·tailTerms+at(SB), Y6; \
	VFMADD213PS  Y6, Y0, Y2;            \
	VFMADD213PS  Y6, Y1, Y3

#define EXP2_TERM(term) \
	VFMADD213PS term, Y2, Y4; \
	VFMADD213PS term, Y3, Y5

#define GELU_END(at, size, tail) \
	VXORPS       Y2, Y2, Y2;     \
	VMAXPS       at(DI), Y2, Y2; \
	VFNMADD231PS tail, size, Y2; \
	VMOVUPS      Y2, at(DI)

// func geluKernel(row []float32)
TEXT ·geluKernel(SB), NOSPLIT, $0-24
	MOVQ row_base+0(FP), DI
	MOVQ row_len+8(FP), CX
	EXP2_SETUP
	BROADCAST($0x7fffffff, X8, Y8) // all but the sign

next:
	VANDPS       (DI), Y8, Y0
	VANDPS       32(DI), Y8, Y1
	VBROADCASTSS ·tailTerms(SB), Y2
	VMOVAPS      Y2, Y3
	TAIL_TERM(4); TAIL_TERM(8); TAIL_TERM(12); TAIL_TERM(16); TAIL_TERM(20)
	EXP2_START(Y2, Y4, Y6); EXP2_START(Y3, Y5, Y7)
	EXP2_TERM(Y11); EXP2_TERM(Y12); EXP2_TERM(Y13); EXP2_TERM(Y14); EXP2_TERM(Y15)
	EXP2_END(Y4, Y6); EXP2_END(Y5, Y7)
	GELU_END(0, Y0, Y4); GELU_END(32, Y1, Y5)
	ADDQ         $64, DI
	SUBQ         $16, CX
	JGT          next
	VZEROUPPER
	RET

// A loop over a row counts AX up to CX.
#define REPEAT(loop) \
	ADDQ $8, AX; \
	CMPQ AX, CX; \
	JLT  loop;   \
	XORL AX, AX

// func softmaxKernel(row []float32, scale float32)
TEXT ·softmaxKernel(SB), NOSPLIT, $0-28
	MOVQ         row_base+0(FP), DI
	MOVQ         row_len+8(FP), CX
	VBROADCASTSS scale+24(FP), Y8
	EXP2_SETUP
	XORL         AX, AX
	VMOVUPS      (DI), Y7
	VXORPS       Y6, Y6, Y6

most:
	VMAXPS (DI)(AX*4), Y7, Y7
	REPEAT(most)
	REDUCE(VMAXPS, Y7, Y0)

power:
	VMOVUPS (DI)(AX*4), Y0
	VSUBPS  Y7, Y0, Y0
	VMULPS  Y8, Y0, Y0
	EXP2_START(Y0, Y1, Y2)
	VFMADD213PS Y11, Y0, Y1
	VFMADD213PS Y12, Y0, Y1
	VFMADD213PS Y13, Y0, Y1
	VFMADD213PS Y14, Y0, Y1
	VFMADD213PS Y15, Y0, Y1
	EXP2_END(Y1, Y2)
	VMOVUPS Y1, (DI)(AX*4)
	VADDPS  Y1, Y6, Y6
	REPEAT(power)
	REDUCE(VADDPS, Y6, Y0)

divide:
	VMOVUPS (DI)(AX*4), Y0
	VDIVPS  Y6, Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	REPEAT(divide)
	VZEROUPPER
	RET

// func normKernel(row, other, gain, bias []float32, share, epsilon float32)
TEXT ·normKernel(SB), NOSPLIT, $0-104
	MOVQ         row_base+0(FP), DI
	MOVQ         row_len+8(FP), CX
	MOVQ         other_base+24(FP), SI
	MOVQ         gain_base+48(FP), R8
	MOVQ         bias_base+72(FP), R9
	VBROADCASTSS share+96(FP), Y8
	VBROADCASTSS epsilon+100(FP), Y9
	XORL         AX, AX
	VXORPS       Y6, Y6, Y6
	VXORPS       Y7, Y7, Y7

sum:
	VMOVUPS (DI)(AX*4), Y0
	VADDPS  (SI)(AX*4), Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	VADDPS  Y0, Y6, Y6
	REPEAT(sum)
	REDUCE(VADDPS, Y6, Y0)
	VMULPS  Y8, Y6, Y6 // the mean

squares:
	VSUBPS      (DI)(AX*4), Y6, Y0
	VFMADD231PS Y0, Y0, Y7
	REPEAT(squares)
	REDUCE(VADDPS, Y7, Y0)
	VFMADD213PS Y9, Y8, Y7
	VSQRTPS     Y7, Y7
	BROADCAST($0x3f800000, X0, Y0) // 1
	VDIVPS      Y7, Y0, Y7

scale:
	VMOVUPS     (DI)(AX*4), Y0
	VMOVUPS     (R9)(AX*4), Y1
	VSUBPS      Y6, Y0, Y0
	VMULPS      Y7, Y0, Y0
	VFMADD231PS (R8)(AX*4), Y0, Y1
	VMOVUPS     Y1, (DI)(AX*4)
	REPEAT(scale)
	VZEROUPPER
	RET
