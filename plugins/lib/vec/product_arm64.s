//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// EACH_ROW expands a macro for the rows of a block: the row's number, the register that points
// to its terms in the left factor, the one that takes a term, and the two that hold eight sums.
#define EACH_ROW(do) \
	do(0, R8, F2, V16, V17); do(1, R9, F3, V18, V19); do(2, R10, F4, V20, V21); do(3, R11, F5, V22, V23); \
	do(4, R12, F6, V24, V25); do(5, R13, F7, V26, V27); do(6, R14, F8, V28, V29); do(7, R15, F9, V30, V31)

// FIND_ROW points a register at row i, by one of the block's lists of offsets.
#define FIND_ROW(offsets, i, base, at) MOVD (offsets+8*i)(R0), at; ADD at<<2, base, at

#define POINT(i, left, term, low, high) FIND_ROW(block_left, i, R3, left)
#define START(i, left, term, low, high) FIND_ROW(block_start, i, R2, R16); VLD1 (R16), [low.S4, high.S4]
#define STORE(i, left, term, low, high) FIND_ROW(block_sum, i, R1, R16); VST1 [low.S4, high.S4], (R16)

#define ADD_TERM(i, left, term, low, high) \
	FMOVS (left)(R17<<2), term; \
	VFMLA_LANE(2+i, 0, 0, 16+2*i); \
	VFMLA_LANE(2+i, 0, 1, 17+2*i)

// func addBlock(b *block, sum, start, left, panel []float32)
TEXT ·addBlock(SB), NOSPLIT, $0-104
	MOVD b+0(FP), R0
	MOVD sum_base+8(FP), R1
	MOVD start_base+32(FP), R2
	MOVD left_base+56(FP), R3
	MOVD panel_base+80(FP), R4
	MOVD block_cols(R0), R6
	MOVD block_step(R0), R7
	EACH_ROW(POINT)

columns:
	EACH_ROW(START)
	MOVD ZR, R17
	MOVD R4, R19
	MOVD panel_len+88(FP), R5

terms:
	VLD1 (R19), [V0.S4, V1.S4]
	ADD  $(4*const_BlockCols), R19
	EACH_ROW(ADD_TERM)
	ADD  R7, R17
	SUBS $const_BlockCols, R5
	BNE  terms
	EACH_ROW(STORE)
	ADD  $32, R1
	ADD  $32, R2
	ADD  $32, R4
	SUBS $8, R6
	BNE  columns
	RET

// EACH_QUERY expands a macro for the queries of a tile: the query's number,
// and the registers that hold its scores against sixteen rows.
#define EACH_QUERY(do) \
	do(0, V8, V9, V10, V11); do(1, V12, V13, V14, V15); do(2, V16, V17, V18, V19); \
	do(3, V20, V21, V22, V23); do(4, V24, V25, V26, V27); do(5, V28, V29, V30, V31)

#define CLEAR_SCORES(q, a, b, c, d) CLEAR(a); CLEAR(b); CLEAR(c); CLEAR(d)
#define STORE_SCORES(q, a, b, c, d) ADD $(tile_scores+4*q*const_panelRows), R0, R16; VST1 [a.S4, b.S4, c.S4, d.S4], (R16)

// V0 to V3 have one dimension of the rows, and V4 and V5 that of the queries.
#define ADD_DIMENSION(q, a, b, c, d) \
	VFMLA_LANE(4+q/4, q%4, 0, 8+4*q); \
	VFMLA_LANE(4+q/4, q%4, 1, 9+4*q); \
	VFMLA_LANE(4+q/4, q%4, 2, 10+4*q); \
	VFMLA_LANE(4+q/4, q%4, 3, 11+4*q)

// func scorePanel(t *tile, queries, panel []float32)
TEXT ·scorePanel(SB), NOSPLIT, $0-56
	MOVD t+0(FP), R0
	MOVD panel_base+32(FP), R2
	MOVD $const_panelRows, R6

rows:
	EACH_QUERY(CLEAR_SCORES)
	MOVD queries_base+8(FP), R1
	MOVD R2, R3
	MOVD panel_len+40(FP), R5

dimensions:
	VLD1   (R3), [V0.S4, V1.S4, V2.S4, V3.S4]
	ADD    $(4*const_panelRows), R3
	VLD1.P 16(R1), [V4.S4]
	VLD1.P 8(R1), [V5.S2]
	EACH_QUERY(ADD_DIMENSION)
	SUBS   $const_panelRows, R5
	BNE    dimensions
	EACH_QUERY(STORE_SCORES)
	ADD    $64, R0
	ADD    $64, R2
	SUBS   $16, R6
	BNE    rows
	RET
