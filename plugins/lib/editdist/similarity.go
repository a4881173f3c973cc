package editdist

import "slices"

// CommonSubsequence returns the length of the longest subsequence of both a and b.
func CommonSubsequence[T comparable](a, b []T) int {
	row := make([]int, len(a)+1)
	for _, y := range b {
		diagonal := 0
		for i, x := range a {
			if x == y {
				diagonal++
			}
			diagonal, row[i+1] = row[i+1], max(diagonal, row[i], row[i+1])
		}
	}
	return row[len(a)]
}

// WCS returns the weighted common subsequence of Mi et al. (2014): the sum of the
// lengths of all runs of a, two or more long, that b has too.
func WCS[T comparable](a, b []T) (sum int) {
	for i := range a {
		longest := 0
		for j := range b {
			n := 0
			for i+n < len(a) && j+n < len(b) && a[i+n] == b[j+n] {
				n++
			}
			longest = max(longest, n)
		}
		sum += max(0, longest*(longest+1)/2-1)
	}
	return sum
}

// Overlaps compares the sets of neighbouring pairs in a and b, by the Dice,
// Jaccard and overlap coefficients. All are 0 if either has no pair.
func Overlaps[T comparable](a, b []T) (dice, jaccard, overlap float64) {
	x, y, shared := bigrams(a), bigrams(b), 0.0
	for _, pair := range x {
		if slices.Contains(y, pair) {
			shared++
		}
	}
	if shared == 0 {
		return 0, 0, 0
	}
	both := float64(len(x) + len(y))
	return 2 * shared / both, shared / (both - shared), shared / float64(min(len(x), len(y)))
}

func bigrams[T comparable](word []T) (set [][2]T) {
	for i := 1; i < len(word); i++ {
		if pair := [2]T{word[i-1], word[i]}; !slices.Contains(set, pair) {
			set = append(set, pair)
		}
	}
	return set
}
