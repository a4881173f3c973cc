package unknown

import "github.com/etymon-nlp/etymon/plugins/lib/editdist"

// Counterpart returns which word of a reference translates a word, or -1. All are in
// Latin letters. It is the one that is spelt most like it, or else one that word
// alignment links to it.
func Counterpart(word []rune, reference [][]rune, isLinked func(int) bool) int {
	const link = 0.1 // less than any likeness that counts
	best, most := -1, 0.0
	for i, other := range reference {
		score := lcsRatio(word, other)
		if isLinked(i) {
			score += link
		}
		if score > most {
			best, most = i, score
		}
	}
	return best
}

// lcsRatio is the share of two words' letters that they have in common, or 0 if
// chance would often give as much.
func lcsRatio(a, b []rune) float64 {
	const leastLetters, leastShare = 4, 0.7
	common := editdist.CommonSubsequence(a, b)
	if share := 2 * float64(common) / float64(len(a)+len(b)); common >= leastLetters && share >= leastShare {
		return share
	}
	return 0
}
