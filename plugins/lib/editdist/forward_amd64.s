//go:build !purego

#include "textflag.h"

// EACH expands a macro for each register's worth of the lanes: its offset, the
// registers of the cell to the left and on the diagonal, and one to spare.
#define EACH_Y(do) do(0, Y0, Y4, Y8); do(32, Y1, Y5, Y9); do(64, Y2, Y6, Y10); do(96, Y3, Y7, Y11)
#define EACH_Z(do) do(0, Z0, Z4, Z8); do(64, Z1, Z5, Z9)

#define CLEAR(at, left, diagonal, spare) VXORPS left, left, left; VXORPS diagonal, diagonal, diagonal

// DI is the cell above, and DX the bytes of a row. SI is the edit, and BX the deletion.
#define CELL(at, left, diagonal, spare) \
	VMULPS  at(SI), diagonal, spare       \
	VMOVUPS at(DI), diagonal              \
	VMULPS  at(BX), left, left            \
	VMULPS  (at+128)(SI), diagonal, TERM  \
	VADDPS  TERM, spare, spare            \
	VADDPS  spare, left, left             \
	VMOVUPS left, at(DI)(DX*1)

#define WEIGH(at, left, diagonal, spare) VMOVUPS (at-128)(DI)(DX*1), left; VMULPS at(R12), left, left

#define FORWARD(each) \
	SHLQ    $7, DX          \
	LEAQ    (R8)(DX*1), R13 \
	JMP     next            \
segment:                    \
	MOVL    (R10), SI       \
	IMULQ   DX, SI          \
	LEAQ    (R9)(SI*2), SI  \
	MOVQ    R8, BX          \
	each(CLEAR)             \
place:                      \
	each(CELL)              \
	ADDQ    $128, DI        \
	ADDQ    $256, SI        \
	ADDQ    $128, BX        \
	CMPQ    BX, R13         \
	JNE     place           \
	ADDQ    $4, R10         \
next:                       \
	DECQ    R11             \
	JGE     segment         \
	each(WEIGH)

#define GREATEST_OF_Y0 \
	VEXTRACTF128 $1, Y0, X1 \
	VMAXPS       X1, X0, X0 \
	VUNPCKHPD    X0, X0, X1 \
	VMAXPS       X1, X0, X0 \
	VMOVSHDUP    X0, X1     \
	VMAXSS       X1, X0, X0

#define TERM Y12

// func forwardAVX2(rows, deleted []lanes, edits []edit, word []int32, weight *lanes) float32
TEXT ·forwardAVX2(SB), NOSPLIT, $0-108
	MOVQ rows_base+0(FP), DI
	MOVQ deleted_base+24(FP), R8
	MOVQ deleted_len+32(FP), DX
	MOVQ edits_base+48(FP), R9
	MOVQ word_base+72(FP), R10
	MOVQ word_len+80(FP), R11
	MOVQ weight+96(FP), R12
	FORWARD(EACH_Y)
	VMAXPS Y1, Y0, Y0
	VMAXPS Y3, Y2, Y2
	VMAXPS Y2, Y0, Y0
	GREATEST_OF_Y0
	VMOVSS X0, ret+104(FP)
	VZEROUPPER
	RET

#undef TERM
#define TERM Z12

// func forwardAVX512(rows, deleted []lanes, edits []edit, word []int32, weight *lanes) float32
TEXT ·forwardAVX512(SB), NOSPLIT, $0-108
	MOVQ rows_base+0(FP), DI
	MOVQ deleted_base+24(FP), R8
	MOVQ deleted_len+32(FP), DX
	MOVQ edits_base+48(FP), R9
	MOVQ word_base+72(FP), R10
	MOVQ word_len+80(FP), R11
	MOVQ weight+96(FP), R12
	FORWARD(EACH_Z)
	VMAXPS Z1, Z0, Z0
	VEXTRACTF64X4 $1, Z0, Y1
	VMAXPS Y1, Y0, Y0
	GREATEST_OF_Y0
	VMOVSS X0, ret+104(FP)
	VZEROUPPER
	RET
