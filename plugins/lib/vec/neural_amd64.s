//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "exp_amd64.h"

// func dotAVX2(x, y []float32) float32
TEXT ·dotAVX2(SB), NOSPLIT, $0-52
	MOVQ   x_base+0(FP), DI
	MOVQ   x_len+8(FP), CX
	MOVQ   y_base+24(FP), SI
	VXORPS Y0, Y0, Y0

lanes:
	VMOVUPS      -32(DI)(CX*4), Y1
	VFMADD231PS  -32(SI)(CX*4), Y1, Y0
	SUBQ         $8, CX
	JNZ          lanes
	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	VHADDPS      X0, X0, X0
	VHADDPS      X0, X0, X0
	VMOVSS       X0, ret+48(FP)
	VZEROUPPER
	RET

// func addEachAVX2(dst, x, y []float32)
TEXT ·addEachAVX2(SB), NOSPLIT, $0-72
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ x_base+24(FP), SI
	MOVQ y_base+48(FP), DX

lanes:
	VMOVUPS     -32(DI)(CX*4), Y0
	VMOVUPS     -32(SI)(CX*4), Y1
	VFMADD231PS -32(DX)(CX*4), Y1, Y0
	VMOVUPS     Y0, -32(DI)(CX*4)
	SUBQ        $8, CX
	JNZ         lanes
	VZEROUPPER
	RET

// LOGISTIC and TANH apply their functions to Y0, using Y1 and Y2.
#define LOGISTIC \
	VXORPS Y1, Y1, Y1  \
	VSUBPS Y0, Y1, Y0  \
	EXP                \
	VADDPS Y15, Y0, Y0 \
	VDIVPS Y0, Y15, Y0

#define TANH \
	VADDPS Y0, Y0, Y0 \
	LOGISTIC          \
	VADDPS Y0, Y0, Y0 \
	VSUBPS Y15, Y0, Y0

// func tanhAVX2(x []float32)
TEXT ·tanhAVX2(SB), NOSPLIT, $0-24
	MOVQ x_base+0(FP), DI
	MOVQ x_len+8(FP), CX
	EXP_CONSTANTS

lanes:
	VMOVUPS -32(DI)(CX*4), Y0
	TANH
	VMOVUPS Y0, -32(DI)(CX*4)
	SUBQ    $8, CX
	JNZ     lanes
	VZEROUPPER
	RET

// GATES finds the parts of the cell in AX, which has DX units. CX is the unit.
#define GATES \
	MOVQ Cell_Gates(AX), R8     \
	LEAQ (R8)(DX*4), R9         \
	LEAQ (R9)(DX*4), R10        \
	LEAQ (R10)(DX*4), R11       \
	MOVQ Cell_Before(AX), R12   \
	MOVQ Cell_Squashed(AX), R13

#define IN        (R8)(CX*4)
#define FORGET    (R9)(CX*4)
#define OUT       (R10)(CX*4)
#define CANDIDATE (R11)(CX*4)
#define BEFORE    (R12)(CX*4)
#define SQUASHED  (R13)(CX*4)
#define MEMORY    (DI)(CX*4)
#define OUTPUT    (SI)(CX*4)

// Three short loops let the processor overlap more exponentials than one would.
// func cellForwardAVX2(c *Cell, memory, output []float32)
TEXT ·cellForwardAVX2(SB), NOSPLIT, $0-56
	EXP_CONSTANTS
	MOVQ c+0(FP), AX
	MOVQ memory_base+8(FP), DI
	MOVQ memory_len+16(FP), DX
	MOVQ output_base+32(FP), SI
	GATES
	MOVQ R8, BX

gates:
	VMOVUPS (BX), Y0
	LOGISTIC
	VMOVUPS Y0, (BX)
	ADDQ    $32, BX
	CMPQ    BX, R11
	JCS     gates
	XORQ    CX, CX

memory:
	VMOVUPS     CANDIDATE, Y0
	TANH
	VMOVUPS     Y0, CANDIDATE
	VMULPS      IN, Y0, Y0
	VMOVUPS     FORGET, Y1
	VFMADD231PS BEFORE, Y1, Y0
	VMOVUPS     Y0, MEMORY
	ADDQ        $8, CX
	CMPQ        CX, DX
	JLT         memory
	XORQ        CX, CX

output:
	VMOVUPS MEMORY, Y0
	TANH
	VMOVUPS Y0, SQUASHED
	VMULPS  OUT, Y0, Y0
	VMOVUPS Y0, OUTPUT
	ADDQ    $8, CX
	CMPQ    CX, DX
	JLT     output
	VZEROUPPER
	RET

// LOGISTIC_BACK stores the gradient d·factor of a gate with value y, times y-y².
#define LOGISTIC_BACK(y, d, factor, gate) \
	VFNMADD231PS y, y, y      \
	VMULPS       d, y, y      \
	VMULPS       factor, y, y \
	VMOVUPS      y, gate

// func cellBackwardAVX2(c *Cell, memory, output []float32)
TEXT ·cellBackwardAVX2(SB), NOSPLIT, $0-56
	SPLAT($0x3f800000, X15, Y15)
	MOVQ c+0(FP), AX
	MOVQ memory_base+8(FP), DI
	MOVQ memory_len+16(FP), DX
	MOVQ output_base+32(FP), SI
	GATES
	XORQ CX, CX

units:
	VMOVUPS      IN, Y0
	VMOVUPS      FORGET, Y1
	VMOVUPS      OUT, Y2
	VMOVUPS      CANDIDATE, Y3
	VMOVUPS      OUTPUT, Y4
	VMOVUPS      SQUASHED, Y5
	VFNMADD213PS Y15, Y5, Y5
	VMULPS       Y2, Y5, Y5
	VFMADD213PS  MEMORY, Y4, Y5 // the whole gradient of the memory
	VMULPS       Y1, Y5, Y6
	VMOVUPS      Y6, MEMORY
	VMOVAPS      Y3, Y6
	VFNMADD213PS Y15, Y6, Y6
	VMULPS       Y0, Y6, Y6
	VMULPS       Y5, Y6, Y6
	VMOVUPS      Y6, CANDIDATE
	LOGISTIC_BACK(Y0, Y5, Y3, IN)
	LOGISTIC_BACK(Y1, Y5, BEFORE, FORGET)
	LOGISTIC_BACK(Y2, Y4, SQUASHED, OUT)
	ADDQ         $8, CX
	CMPQ         CX, DX
	JLT          units
	VZEROUPPER
	RET

// MOMENT moves a running mean towards y, and leaves it in y too.
#define MOMENT(y, gain, mean) \
	VSUBPS      mean, y, y       \
	VFMADD213PS mean, gain, y    \
	VANDPS      Y13, y, Y2       \
	VCMPPS      $5, Y14, Y2, Y2  \
	VANDPS      Y2, y, y         \
	VMOVUPS     y, mean

// func adamAVX2(a *Adam, values, gradient, mean, square []float32)
TEXT ·adamAVX2(SB), NOSPLIT, $0-104
	SPLAT($0x7fffffff, X13, Y13) // all but the sign
	SPLAT($0x0d800000, X14, Y14) // leastMoment
	VXORPS       Y15, Y15, Y15
	MOVQ         a+0(FP), AX
	VBROADCASTSS Adam_Scale(AX), Y8
	VBROADCASTSS Adam_Gain1(AX), Y9
	VBROADCASTSS Adam_Gain2(AX), Y10
	VBROADCASTSS Adam_Rate(AX), Y11
	VBROADCASTSS Adam_Epsilon(AX), Y12
	MOVQ         values_base+8(FP), DI
	MOVQ         values_len+16(FP), DX
	MOVQ         gradient_base+32(FP), SI
	MOVQ         mean_base+56(FP), R8
	MOVQ         square_base+80(FP), R9
	XORQ         CX, CX

lanes:
	VMULPS       (SI)(CX*4), Y8, Y0
	VMOVUPS      Y15, (SI)(CX*4)
	VMULPS       Y0, Y0, Y1
	MOMENT(Y0, Y9, (R8)(CX*4))
	MOMENT(Y1, Y10, (R9)(CX*4))
	VSQRTPS      Y1, Y1
	VADDPS       Y12, Y1, Y1
	VDIVPS       Y1, Y0, Y0
	VFNMADD213PS (DI)(CX*4), Y11, Y0
	VMOVUPS      Y0, (DI)(CX*4)
	ADDQ         $8, CX
	CMPQ         CX, DX
	JLT          lanes
	VZEROUPPER
	RET
