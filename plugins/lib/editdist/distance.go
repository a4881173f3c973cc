// Package editdist measures how far one sequence of sounds is from another:
// by counting edits, or by a [Model] that has learned which edits are usual.
package editdist

import "slices"

// Levenshtein returns the least number of insertions, deletions and
// substitutions that turn a into b.
func Levenshtein[T comparable](a, b []T) int {
	var buffer [32]int
	return prefixDistances(buffer[:0], a, b)[len(a)]
}

// PRED returns the position-related edit distance of Mi et al. (2014, 2018):
// the least Levenshtein distance from any prefix of word to etymon, so that the
// suffixes of an inflected word cost nothing.
func PRED[T comparable](word, etymon []T) int {
	var buffer [32]int
	return slices.Min(prefixDistances(buffer[:0], word, etymon))
}

// prefixDistances appends the distance from each a[:i] to b.
func prefixDistances[T comparable](row []int, a, b []T) []int {
	for i := range len(a) + 1 {
		row = append(row, i)
	}
	for j, y := range b {
		diagonal := row[0]
		row[0] = j + 1
		for i, x := range a {
			if x != y {
				diagonal++
			}
			diagonal, row[i+1] = row[i+1], min(diagonal, row[i]+1, row[i+1]+1)
		}
	}
	return row
}
