//go:build !purego

#include "textflag.h"

// EACH applies an operation to the eight registers that hold 64 values.
#define EACH(OP) OP(0, Y0); OP(32, Y1); OP(64, Y2); OP(96, Y3); OP(128, Y4); OP(160, Y5); OP(192, Y6); OP(224, Y7)

#define LOAD(at, Y) VMOVUPS at(DI), Y
#define STORE(at, Y) VMOVUPS Y, at(DI)
#define NOTHING(at, Y) NOP
#define GATHER(at, Y) VFMADD231PS at(AX), Y8, Y
#define SCATTER(at, Y) VMOVUPS at(AX), Y9; VFMADD231PS Y, Y8, Y9; VMOVUPS Y9, at(AX)
#define DOT(at, Y) VMOVUPS at(AX), Y9; VFMADD231PS at(R11), Y9, Y

// ROW points AX at row number BX of the list.
#define ROW MOVL (R8)(BX*4), AX; IMULQ DX, AX; LEAQ (SI)(AX*4), AX

// SWEEP takes x 64 values at a time, applies OP with each row, and then AFTER.
#define SWEEP(OP, AFTER) \
	MOVQ         weights_base+0(FP), R10; \
	MOVQ         data_base+24(FP), SI;    \
	MOVQ         rows_base+48(FP), R8;    \
	MOVQ         rows_len+56(FP), R9;     \
	MOVQ         x_base+72(FP), DI;       \
	MOVQ         x_len+80(FP), DX;        \
	MOVQ         DX, CX;                  \
lanes:                                    \
	EACH(LOAD);                           \
	XORQ         BX, BX;                  \
row:                                      \
	ROW;                                  \
	VBROADCASTSS (R10)(BX*4), Y8;         \
	EACH(OP);                             \
	INCQ         BX;                      \
	CMPQ         BX, R9;                  \
	JLT          row;                     \
	EACH(AFTER);                          \
	ADDQ         $256, DI;                \
	ADDQ         $256, SI;                \
	SUBQ         $64, CX;                 \
	JNZ          lanes;                   \
	VZEROUPPER

// func dotRowsAVX2(dots, data []float32, rows []int32, x []float32)
TEXT ·dotRowsAVX2(SB), NOSPLIT, $0-96
	MOVQ dots_base+0(FP), R10
	MOVQ data_base+24(FP), SI
	MOVQ rows_base+48(FP), R8
	MOVQ rows_len+56(FP), R9
	MOVQ x_base+72(FP), DI
	MOVQ x_len+80(FP), DX
	XORQ BX, BX

row:
	ROW
	MOVQ   DI, R11
	MOVQ   DX, CX
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1

lanes:
	DOT(0, Y0); DOT(32, Y1); DOT(64, Y0); DOT(96, Y1)
	DOT(128, Y0); DOT(160, Y1); DOT(192, Y0); DOT(224, Y1)
	ADDQ         $256, AX
	ADDQ         $256, R11
	SUBQ         $64, CX
	JNZ          lanes
	VADDPS       Y1, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	VMOVHLPS     X0, X0, X1
	VADDPS       X1, X0, X0
	VMOVSHDUP    X0, X1
	VADDSS       X1, X0, X0
	VMOVSS       X0, (R10)(BX*4)
	INCQ         BX
	CMPQ         BX, R9
	JLT          row
	VZEROUPPER
	RET

// func gatherAVX2(weights, data []float32, rows []int32, x []float32)
TEXT ·gatherAVX2(SB), NOSPLIT, $0-96
	SWEEP(GATHER, STORE)
	RET

// func scatterAVX2(weights, data []float32, rows []int32, x []float32)
TEXT ·scatterAVX2(SB), NOSPLIT, $0-96
	SWEEP(SCATTER, NOTHING)
	RET

// func gateAVX2(dst, x, factors []float32)
TEXT ·gateAVX2(SB), NOSPLIT, $0-72
	MOVQ   dst_base+0(FP), DI
	MOVQ   dst_len+8(FP), CX
	MOVQ   x_base+24(FP), SI
	MOVQ   factors_base+48(FP), DX
	VXORPS Y2, Y2, Y2

lanes:
	VCMPPS  $1, -32(SI)(CX*4), Y2, Y1 // 0 < x
	VMOVUPS -32(DI)(CX*4), Y0
	VMULPS  -32(DX)(CX*4), Y0, Y0
	VANDPS  Y1, Y0, Y0
	VMOVUPS Y0, -32(DI)(CX*4)
	SUBQ    $8, CX
	JNZ     lanes
	VZEROUPPER
	RET
