//go:build !purego

package vec

import (
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/sys/cpu"
)

func TestBlockKernelsAgree(t *testing.T) {
	if !hasAVX2() {
		t.Skip("needs AVX2")
	}
	random := rand.New(rand.NewPCG(3, 4))
	left, panel := randomMatrix(random, BlockRows, 37), randomMatrix(random, 37, BlockCols)
	for rows := 1; rows <= BlockRows; rows++ {
		b := newBlock(rows, Padded(left.Cols), 1, BlockCols)
		plain := randomMatrix(random, BlockRows, BlockCols).Data
		narrow, wide := slices.Clone(plain), slices.Clone(plain)
		addBlockGo(&b, plain, left.Data, panel.Data)
		addBlockAVX2(&b, narrow, left.Data, panel.Data)
		agree(t, "sums", narrow, plain)
		if cpu.X86.HasAVX512F {
			if addBlockAVX512(&b, wide, left.Data, panel.Data); !slices.Equal(wide, narrow) {
				t.Errorf("%d rows: AVX-512 and AVX2 give different bits", rows)
			}
		}
	}
}
