//go:build !purego

#include "textflag.h"
#include "neon_arm64.h"

// func addScaled(dst []float32, a float32, x []float32)
TEXT ·addScaled(SB), NOSPLIT, $0-56
	MOVD  dst_base+0(FP), R0
	MOVD  dst_len+8(FP), R1
	FMOVS a+24(FP), F4
	MOVD  x_base+32(FP), R2

lanes:
	VLD1   (R0), [V0.S4, V1.S4]
	VLD1.P 32(R2), [V2.S4, V3.S4]
	VFMLA_LANE(4, 0, 2, 0)
	VFMLA_LANE(4, 0, 3, 1)
	VST1.P [V0.S4, V1.S4], 32(R0)
	SUBS   $8, R1
	BNE    lanes
	RET

// func dot(x, y []float32) float32
TEXT ·dot(SB), NOSPLIT, $0-52
	MOVD x_base+0(FP), R0
	MOVD x_len+8(FP), R1
	MOVD y_base+24(FP), R2
	CLEAR(V0)
	CLEAR(V1)

lanes:
	VLD1.P 32(R0), [V2.S4, V3.S4]
	VLD1.P 32(R2), [V4.S4, V5.S4]
	VFMLA  V4.S4, V2.S4, V0.S4
	VFMLA  V5.S4, V3.S4, V1.S4
	SUBS   $8, R1
	BNE    lanes
	VFADD(1, 0, 0)
	VFADDP(0, 0, 0)
	VFADDP(0, 0, 0)
	FMOVS  F0, ret+48(FP)
	RET

// func addEach(dst, x, y []float32)
TEXT ·addEach(SB), NOSPLIT, $0-72
	MOVD dst_base+0(FP), R0
	MOVD dst_len+8(FP), R1
	MOVD x_base+24(FP), R2
	MOVD y_base+48(FP), R3

lanes:
	VLD1   (R0), [V0.S4, V1.S4]
	VLD1.P 32(R2), [V2.S4, V3.S4]
	VLD1.P 32(R3), [V4.S4, V5.S4]
	VFMLA  V4.S4, V2.S4, V0.S4
	VFMLA  V5.S4, V3.S4, V1.S4
	VST1.P [V0.S4, V1.S4], 32(R0)
	SUBS   $8, R1
	BNE    lanes
	RET

// func addRows(dst, data []float32, rows []int32)
TEXT ·addRows(SB), NOSPLIT, $0-72
	MOVD dst_base+0(FP), R0
	MOVD dst_len+8(FP), R1
	MOVD data_base+24(FP), R2
	LSL  $2, R1, R3 // bytes in a row

lanes:
	VLD1 (R0), [V0.S4, V1.S4]
	MOVD rows_base+48(FP), R4
	MOVD rows_len+56(FP), R5

row:
	MOVWU.P 4(R4), R6
	MADD    R3, R2, R6, R6
	VLD1    (R6), [V2.S4, V3.S4]
	VFADD(2, 0, 0)
	VFADD(3, 1, 1)
	SUBS    $1, R5
	BNE     row
	VST1.P  [V0.S4, V1.S4], 32(R0)
	ADD     $32, R2
	SUBS    $8, R1
	BNE     lanes
	RET

// func mix(dst, data, weights []float32)
TEXT ·mix(SB), NOSPLIT, $0-72
	MOVD dst_base+0(FP), R0
	MOVD dst_len+8(FP), R1
	MOVD data_base+24(FP), R2
	LSL  $2, R1, R3 // bytes in a row

lanes:
	CLEAR(V0)
	CLEAR(V1)
	MOVD weights_base+48(FP), R4
	MOVD weights_len+56(FP), R5
	MOVD R2, R6

row:
	FMOVS.P 4(R4), F4
	VLD1.P  (R6)(R3), [V2.S4, V3.S4]
	VFMLA_LANE(4, 0, 2, 0)
	VFMLA_LANE(4, 0, 3, 1)
	SUBS    $1, R5
	BNE     row
	VST1.P  [V0.S4, V1.S4], 32(R0)
	ADD     $32, R2
	SUBS    $8, R1
	BNE     lanes
	RET

// func adaGrad(data, squares []float32, rows []int32, gradient []float32, rate float32)
TEXT ·adaGrad(SB), NOSPLIT, $0-100
	MOVD  data_base+0(FP), R0
	MOVD  squares_base+24(FP), R2
	MOVD  gradient_base+72(FP), R7
	MOVD  gradient_len+80(FP), R1
	FMOVS rate+96(FP), F4
	VDUP  V4.S[0], V4.S4
	LSL   $2, R1, R3 // bytes in a row

lanes:
	VLD1.P 16(R7), [V2.S4]
	VFMUL(4, 2, 3)
	MOVD   rows_base+48(FP), R4
	MOVD   rows_len+56(FP), R5

row:
	MOVWU.P 4(R4), R6
	MADD    R3, R2, R6, R8
	MADD    R3, R0, R6, R9
	VLD1    (R8), [V0.S4]
	VFMLA   V2.S4, V2.S4, V0.S4
	VST1    [V0.S4], (R8)
	VFSQRT(0, 0)
	VFDIV(0, 3, 0)
	VLD1    (R9), [V1.S4]
	VFSUB(0, 1, 1)
	VST1    [V1.S4], (R9)
	SUBS    $1, R5
	BNE     row
	ADD     $16, R0
	ADD     $16, R2
	SUBS    $4, R1
	BNE     lanes
	RET
