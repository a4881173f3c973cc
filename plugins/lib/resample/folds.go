package resample

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
)

// Folds gives each group a fold from 0, so that the folds are nearly equal in
// size: the largest groups go first, each to the fold that is then the smallest.
// With at least as many groups as folds, none is empty.
func Folds(sizes map[string]int, folds int, random *rand.Rand) map[string]int {
	groups := slices.Sorted(maps.Keys(sizes))
	random.Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
	slices.SortStableFunc(groups, func(a, b string) int { return cmp.Compare(sizes[b], sizes[a]) })
	filled, foldOf := make([]int, folds), make(map[string]int, len(groups))
	for _, group := range groups {
		smallest := slices.Index(filled, slices.Min(filled))
		foldOf[group] = smallest
		filled[smallest] += sizes[group]
	}
	return foldOf
}
