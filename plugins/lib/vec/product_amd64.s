//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Each kernel expands macros for its rows: the row's number, the register that
// points to it in the left factor, and its two accumulators. DX is the block,
// DI the sums, SI the panel and BX the offset of the term.

#define LOAD(i, row, a, b, half) \
	MOVQ    (block_left+i*8)(DX), row \
	LEAQ    (BX)(row*4), row          \
	MOVQ    (block_sum+i*8)(DX), AX   \
	VMOVUPS (DI)(AX*4), a             \
	VMOVUPS half(DI)(AX*4), b

#define STORE(i, row, a, b, half) \
	MOVQ    (block_sum+i*8)(DX), AX \
	VMOVUPS a, (DI)(AX*4)           \
	VMOVUPS b, half(DI)(AX*4)

#define EACH_Z(do) \
	do(0, R8, Z0, Z1, 64); do(1, R9, Z2, Z3, 64); do(2, R10, Z4, Z5, 64); do(3, R11, Z6, Z7, 64); \
	do(4, R12, Z8, Z9, 64); do(5, R13, Z10, Z11, 64); do(6, R14, Z12, Z13, 64); do(7, R15, Z14, Z15, 64)

#define ADD_Z(i, row, a, b, half) \
	VBROADCASTSS (row)(BX*4), Z18 \
	VFMADD231PS  Z16, Z18, a      \
	VFMADD231PS  Z17, Z18, b

// func addBlockAVX512(b *block, sum, left, panel []float32)
TEXT ·addBlockAVX512(SB), NOSPLIT, $0-80
	MOVQ b+0(FP), DX
	MOVQ sum_base+8(FP), DI
	MOVQ left_base+32(FP), BX
	MOVQ panel_base+56(FP), SI
	MOVQ panel_len+64(FP), CX
	EACH_Z(LOAD)
	MOVQ block_step(DX), AX
	XORQ BX, BX

term:
	VMOVUPS (SI), Z16
	VMOVUPS 64(SI), Z17
	EACH_Z(ADD_Z)
	ADDQ    AX, BX
	ADDQ    $128, SI
	SUBQ    $32, CX
	JNZ     term
	EACH_Z(STORE)
	VZEROUPPER
	RET

#define EACH_Y(do) \
	do(0, R8, Y0, Y1, 32); do(1, R9, Y2, Y3, 32); do(2, R10, Y4, Y5, 32); do(3, R11, Y6, Y7, 32)

#define ADD_Y(i, row, a, b, half) \
	VBROADCASTSS (row)(BX*4), Y10 \
	VFMADD231PS  Y8, Y10, a       \
	VFMADD231PS  Y9, Y10, b

// func addBlockAVX2(b *block, sum, left, panel []float32)
TEXT ·addBlockAVX2(SB), NOSPLIT, $0-80
	MOVQ b+0(FP), DX
	MOVQ block_rows(DX), R12
	MOVQ block_step(DX), R13

rows:
	XORQ R14, R14 // the offset of this half of the columns

columns:
	MOVQ sum_base+8(FP), DI
	MOVQ left_base+32(FP), BX
	MOVQ panel_base+56(FP), SI
	MOVQ panel_len+64(FP), CX
	ADDQ R14, DI
	ADDQ R14, SI
	EACH_Y(LOAD)
	XORQ BX, BX

term:
	VMOVUPS (SI), Y8
	VMOVUPS 32(SI), Y9
	EACH_Y(ADD_Y)
	ADDQ    R13, BX
	ADDQ    $128, SI
	SUBQ    $32, CX
	JNZ     term
	EACH_Y(STORE)
	XORQ    $64, R14
	JNZ     columns
	ADDQ    $32, DX // the offsets of the next four rows
	SUBQ    $4, R12
	JGT     rows
	VZEROUPPER
	RET
