//go:build !purego

package editdist

import "golang.org/x/sys/cpu"

func forward(rows, deleted []lanes, edits []edit, word []int32, weight *lanes) float32 {
	switch {
	case cpu.X86.HasAVX512DQ:
		return forwardAVX512(rows, deleted, edits, word, weight)
	case cpu.X86.HasAVX2:
		return forwardAVX2(rows, deleted, edits, word, weight)
	}
	return forwardGo(rows, deleted, edits, word, weight)
}

//go:noescape
func forwardAVX512(rows, deleted []lanes, edits []edit, word []int32, weight *lanes) float32

//go:noescape
func forwardAVX2(rows, deleted []lanes, edits []edit, word []int32, weight *lanes) float32
