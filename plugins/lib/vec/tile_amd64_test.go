//go:build !purego

package vec

import (
	"math/rand/v2"
	"testing"
)

func TestTileKernelsGiveTheSameBits(t *testing.T) {
	if !hasAVX512() {
		t.Skip("needs AVX-512")
	}
	m := randomMatrix(rand.New(rand.NewPCG(3, 4)), 70, 37)
	queries, panel := interleave(nil, m, AllRows(70)[64:], tileQueries), interleave(nil, m, AllRows(64), panelRows)
	narrow := tile{floor: [tileQueries]float32{-0.1, 0, 0.1, 0.2, -1, 1}}
	wide := narrow
	scoreTileAVX2(&narrow, queries, panel)
	scoreTileAVX512(&wide, queries, panel)
	if wide != narrow {
		t.Error("AVX-512 and AVX2 give different bits")
	}
}

func TestScreenKernelAgreesWithItsTwin(t *testing.T) {
	m := randomMatrix(rand.New(rand.NewPCG(3, 4)), 70, 37)
	s := newScreen(m, 1)
	var queries byteQueries
	for q := range tileQueries {
		var r rounded
		r.set(m.Row(q), s.mean)
		queries.put(q, &r, m.Cols, 9)
	}
	plain := tile{floor: [tileQueries]float32{-0.1, 0, 0.1, 0.2, -1, 1}}
	fast := plain
	screenTileGo(&plain, &queries, &s.panels[0])
	screenTile(&fast, &queries, &s.panels[0])
	for q := range tileQueries {
		agree(t, "scores", fast.scores[q][:], plain.scores[q][:])
	}
	if fast.above != plain.above {
		t.Errorf("above = %x, want %x", fast.above, plain.above)
	}
}
