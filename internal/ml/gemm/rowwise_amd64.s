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

// EXP2 sets out to 2 to the power of x, which it overwrites. The whole part of x is added to the float's exponent.
#define EXP2(x, out, whole) \
	VMAXPS      Y9, x, x;          \
	VCVTPS2DQ   x, whole;          \
	VCVTDQ2PS   whole, out;        \
	VSUBPS      out, x, x;         \
	VMOVAPS     Y10, out;          \
	VFMADD213PS Y11, x, out;       \
	VFMADD213PS Y12, x, out;       \
	VFMADD213PS Y13, x, out;       \
	VFMADD213PS Y14, x, out;       \
	VFMADD213PS Y15, x, out;       \
	VPSLLD      $23, whole, whole; \
	VPADDD      whole, out, out

#define TAIL_TERM(at) \
	VBROADCASTSS ·tailTerms+at(SB), Y3; \
	VFMADD213PS  Y3, Y1, Y2

// func geluKernel(row []float32)
TEXT ·geluKernel(SB), NOSPLIT, $0-24
	MOVQ   row_base+0(FP), DI
	MOVQ   row_len+8(FP), CX
	EXP2_SETUP
	BROADCAST($0x7fffffff, X8, Y8) // all but the sign
	VXORPS Y7, Y7, Y7

next:
	VMOVUPS      (DI), Y0
	VANDPS       Y8, Y0, Y1
	VMAXPS       Y0, Y7, Y0
	VBROADCASTSS ·tailTerms(SB), Y2
	TAIL_TERM(4); TAIL_TERM(8); TAIL_TERM(12); TAIL_TERM(16); TAIL_TERM(20)
	EXP2(Y2, Y3, Y4)
	VFNMADD231PS Y3, Y1, Y0
	VMOVUPS      Y0, (DI)
	ADDQ         $32, DI
	SUBQ         $8, CX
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
	EXP2(Y0, Y1, Y2)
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
