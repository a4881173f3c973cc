//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// EXP_CONSTANTS fills V20 to V31. The method is that of exp_amd64.h.
#define EXP_CONSTANTS \
	SPLAT(0x42a00000, V20) /* 80 */ \
	SPLAT(0xc2a00000, V21) /* -80 */ \
	SPLAT(0x3fb8aa3b, V22) /* 1/ln 2 */ \
	SPLAT(0x3f318000, V23) /* ln 2, high bits */ \
	SPLAT(0xb95e8083, V24) /* ln 2, the rest */ \
	SPLAT(0x39506967, V25) /* about 1/7! */ \
	SPLAT(0x3ab743ce, V26) \
	SPLAT(0x3c088908, V27) \
	SPLAT(0x3d2aa9c1, V28) \
	SPLAT(0x3e2aaaaa, V29) \
	SPLAT(0x3f000000, V30) /* 1/2! */ \
	SPLAT(0x3f800000, V31) /* 1 */

// HORNER sets next to coefficient + sum·V1.
#define HORNER(coefficient, sum, next) VMOV coefficient.B16, next.B16; VFMLA V1.S4, sum.S4, next.S4

// EXP, LOGISTIC and TANH apply their functions to V0, using V1 to V3.
#define EXP \
	VFMIN(20, 0, 0); \
	VFMAX(21, 0, 1); \
	VFMUL(22, 1, 2); \
	VFRINTN(2, 2); \
	VFMLS V23.S4, V2.S4, V1.S4; \
	VFMLS V24.S4, V2.S4, V1.S4; \
	HORNER(V26, V25, V0); \
	HORNER(V27, V0, V3); \
	HORNER(V28, V3, V0); \
	HORNER(V29, V0, V3); \
	HORNER(V30, V3, V0); \
	HORNER(V31, V0, V3); \
	HORNER(V31, V3, V0); \
	VFCVTZS(2, 2); \
	VSHL  $23, V2.S4, V2.S4; \
	VADD  V2.S4, V0.S4, V0.S4

#define LOGISTIC VFNEG(0, 0); EXP; VFADD(31, 0, 0); VFDIV(0, 31, 0)
#define TANH VFADD(0, 0, 0); LOGISTIC; VFADD(0, 0, 0); VFSUB(31, 0, 0)

// APPLY replaces the next four values at a pointer, and leaves them in V0.
#define APPLY(function, at) VLD1 (at), [V0.S4]; function; VST1.P [V0.S4], 16(at)

// func exp(x []float32)
TEXT ·exp(SB), NOSPLIT, $0-24
	MOVD x_base+0(FP), R0
	MOVD x_len+8(FP), R1
	EXP_CONSTANTS

lanes:
	APPLY(EXP, R0)
	SUBS $4, R1
	BNE  lanes
	RET

// func tanh(x []float32)
TEXT ·tanh(SB), NOSPLIT, $0-24
	MOVD x_base+0(FP), R0
	MOVD x_len+8(FP), R1
	EXP_CONSTANTS

lanes:
	APPLY(TANH, R0)
	SUBS $4, R1
	BNE  lanes
	RET

// func cellForward(c *Cell, memory, output []float32)
TEXT ·cellForward(SB), NOSPLIT, $0-56
	MOVD c+0(FP), R0
	MOVD memory_base+8(FP), R8
	MOVD memory_len+16(FP), R1
	MOVD output_base+32(FP), R9
	MOVD Cell_Gates(R0), R2 // input
	ADD  R1<<2, R2, R3      // forget
	ADD  R1<<2, R3, R4      // output
	ADD  R1<<2, R4, R5      // candidate
	MOVD Cell_Before(R0), R6
	MOVD Cell_Squashed(R0), R7
	EXP_CONSTANTS

units:
	APPLY(LOGISTIC, R2)
	VMOV   V0.B16, V4.B16
	APPLY(TANH, R5)
	VFMUL(0, 4, 4)
	APPLY(LOGISTIC, R3)
	VLD1.P 16(R6), [V5.S4]
	VFMLA  V5.S4, V0.S4, V4.S4
	VST1.P [V4.S4], 16(R8)
	APPLY(LOGISTIC, R4)
	VMOV   V0.B16, V5.B16
	VMOV   V4.B16, V0.B16
	TANH
	VST1.P [V0.S4], 16(R7)
	VFMUL(5, 0, 0)
	VST1.P [V0.S4], 16(R9)
	SUBS   $4, R1
	BNE    units
	RET

#define SETTING(field, v) MOVWU field(R0), R16; VDUP R16, v.S4

// MOMENT moves the running mean at a pointer towards register y, and leaves it in V2.
#define MOMENT(y, gain, at) \
	VLD1   (at), [V2.S4]; \
	VFSUB(2, y, 3); \
	VFMLA  gain.S4, V3.S4, V2.S4; \
	VFACGE(25, 2, 3); \
	VAND   V3.B16, V2.B16, V2.B16; \
	VST1.P [V2.S4], 16(at)

// func adam(a *Adam, values, gradient, mean, square []float32)
TEXT ·adam(SB), NOSPLIT, $0-104
	MOVD a+0(FP), R0
	MOVD values_base+8(FP), R2
	MOVD values_len+16(FP), R1
	MOVD gradient_base+32(FP), R3
	MOVD mean_base+56(FP), R4
	MOVD square_base+80(FP), R5
	SETTING(Adam_Scale, V20)
	SETTING(Adam_Gain1, V21)
	SETTING(Adam_Gain2, V22)
	SETTING(Adam_Rate, V23)
	SETTING(Adam_Epsilon, V24)
	SPLAT(0x0d800000, V25) // leastMoment

lanes:
	VLD1   (R3), [V0.S4]
	STP.P  (ZR, ZR), 16(R3)
	VFMUL(20, 0, 0)
	VFMUL(0, 0, 1)
	MOMENT(1, V22, R5)
	VFSQRT(2, 1)
	VFADD(24, 1, 1)
	MOMENT(0, V21, R4)
	VFDIV(1, 2, 2)
	VLD1   (R2), [V0.S4]
	VFMLS  V23.S4, V2.S4, V0.S4
	VST1.P [V0.S4], 16(R2)
	SUBS   $4, R1
	BNE    lanes
	RET
