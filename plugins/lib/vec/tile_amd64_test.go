//go:build !purego

package vec

import (
	"math/rand/v2"
	"testing"

	"golang.org/x/sys/cpu"
)

func TestTileKernelsAgree(t *testing.T) {
	if !hasAVX2() {
		t.Skip("needs AVX2")
	}
	m := randomMatrix(rand.New(rand.NewPCG(3, 4)), 70, 37)
	queries, panel := interleave(m, 64, 70, tileQueries)[0], interleave(m, 0, 64, panelRows)[0]
	plain := tile{floor: [tileQueries]float32{-0.1, 0, 0.1, 0.2, -1, 1}}
	narrow, wide := plain, plain
	scoreTileGo(&plain, queries, panel)
	scoreTileAVX2(&narrow, queries, panel)
	for q := range tileQueries {
		agree(t, "scores", narrow.scores[q][:], plain.scores[q][:])
	}
	if narrow.above != plain.above {
		t.Errorf("above = %x, want %x", narrow.above, plain.above)
	}
	if cpu.X86.HasAVX512F {
		if scoreTileAVX512(&wide, queries, panel); wide != narrow {
			t.Error("AVX-512 and AVX2 give different bits")
		}
	}
}
