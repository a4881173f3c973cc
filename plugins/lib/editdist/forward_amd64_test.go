//go:build !purego

package editdist

import (
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/sys/cpu"
)

func TestForwardKernelsGiveTheSameBits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() (l lanes) {
		for i := range l {
			l[i] = random.Float32()
		}
		return l
	}
	deleted, weight, word := []lanes{draw(), draw()}, draw(), []int32{1, 0, 1}
	edits := []edit{{draw(), draw()}, {draw(), draw()}, {draw(), draw()}, {draw(), draw()}}
	want := append([]lanes{draw(), draw()}, make([]lanes, 2*len(word))...)
	narrow, wide := slices.Clone(want), slices.Clone(want)
	greatest := forwardGo(want, deleted, edits, word, &weight)
	if cpu.X86.HasAVX2 && (forwardAVX2(narrow, deleted, edits, word, &weight) != greatest || !slices.Equal(narrow, want)) {
		t.Error("AVX2 differs from Go")
	}
	if cpu.X86.HasAVX512DQ && (forwardAVX512(wide, deleted, edits, word, &weight) != greatest || !slices.Equal(wide, want)) {
		t.Error("AVX-512 differs from Go")
	}
}
