package cognate

import (
	"encoding/binary"

	"github.com/etymon-nlp/etymon/plugins/lib/metric"
)

// BCubed returns the precision, recall and F of a clustering, averaged over
// items (Bagga and Baldwin 1998).
func BCubed[G, A comparable](gold []G, answers []A) (precision, recall, f float64) {
	type both struct {
		gold   G
		answer A
	}
	wanted, given, right := map[G]float64{}, map[A]float64{}, map[both]float64{}
	for i, g := range gold {
		wanted[g]++
		given[answers[i]]++
		right[both{g, answers[i]}]++
	}
	for i, g := range gold {
		shared := right[both{g, answers[i]}]
		precision += shared / given[answers[i]]
		recall += shared / wanted[g]
	}
	if len(gold) == 0 {
		return 0, 0, 0
	}
	precision, recall = precision/float64(len(gold)), recall/float64(len(gold))
	return precision, recall, 2 * precision * recall / (precision + recall)
}

// ColumnScore returns the F of the columns that are wholly right (List 2014),
// for two alignments of the same words.
func ColumnScore(gold, answer [][]string) float64 {
	wanted, given, right := columnsOf(gold), columnsOf(answer), 0.0
	for column := range given {
		if wanted[column] {
			right++
		}
	}
	_, _, f := metric.Detection(right, float64(len(given)), float64(len(wanted)))
	return f
}

// columnsOf names each column by the place of each of its segments in its word.
func columnsOf(rows [][]string) map[string]bool {
	columns, passed := map[string]bool{}, make([]uint64, len(rows))
	for c := range rows[0] {
		var name []byte
		filled := false
		for r, row := range rows {
			if row[c] == Gap {
				name = append(name, 0)
				continue
			}
			passed[r]++
			name, filled = binary.AppendUvarint(name, passed[r]), true
		}
		if filled {
			columns[string(name)] = true
		}
	}
	return columns
}
