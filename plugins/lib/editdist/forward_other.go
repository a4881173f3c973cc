//go:build !amd64 || purego

package editdist

func forward(rows, deleted []lanes, edits []edit, word []int32, weight *lanes) float32 {
	return forwardGo(rows, deleted, edits, word, weight)
}
