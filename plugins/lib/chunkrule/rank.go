package chunkrule

import (
	"cmp"
	"slices"
)

// Match is a place where a rule applies. It inserts if Start is End.
type Match[S comparable] struct {
	Start, End int
	To         []S
	Weight     float64
}

// Matcher returns a function that finds where the rules apply in a word.
func Matcher(rules []Rule) func(word []int32) []Match[int32] {
	index, longest := map[chunk][]Rule{}, 0
	for _, r := range rules {
		c := chunk{key(r.From), r.AtStart, r.AtEnd}
		index[c], longest = append(index[c], r), max(longest, len(r.From))
	}
	return func(word []int32) (matches []Match[int32]) {
		chunks(word, longest, func(c chunk, start, end int) {
			for _, r := range index[c] {
				matches = append(matches, Match[int32]{start, end, r.To, r.Weight()})
			}
		})
		return matches
	}
}

// Candidate is a rewritten word with the summed weight of the rules that support it.
type Candidate[S comparable] struct {
	Target []S
	Weight float64
}

// pool is the least number of candidates that are weighed in full.
const pool = 10

// Rank returns up to n results of cutting a word into matches, the best first. The
// heaviest cuts propose the candidates, and each then gets the weight of every
// match that agrees with it, so overlapping rules all vote. A symbol with no match
// of its own may stay as it is, at no weight.
func Rank[S cmp.Ordered](word []S, matches []Match[S], n int) []Candidate[S] {
	ending := make([][]Match[S], len(word)+1)
	for _, m := range matches {
		ending[m.End] = append(ending[m.End], m)
	}
	for i := range word {
		if !slices.ContainsFunc(ending[i+1], func(m Match[S]) bool { return m.Start == i }) {
			ending[i+1] = append(ending[i+1], Match[S]{Start: i, End: i + 1, To: word[i : i+1]})
		}
		// Insertions come after whatever leads up to them.
		slices.SortStableFunc(ending[i+1], func(a, b Match[S]) int { return a.Start - b.Start })
	}
	candidates, ordered := heaviestCuts(ending, max(n, pool)), slices.Concat(ending...)
	for i, c := range candidates {
		candidates[i].Weight = support(len(word), ordered, c.Target)
	}
	return heaviest(candidates, n)
}

// heaviestCuts takes the matches by where they end.
func heaviestCuts[S cmp.Ordered](ending [][]Match[S], n int) []Candidate[S] {
	best := make([][]Candidate[S], len(ending))
	for end, here := range ending {
		var found []Candidate[S]
		extend := func(from []Candidate[S], m Match[S]) {
			for _, c := range from {
				found = append(found, Candidate[S]{slices.Concat(c.Target, m.To), c.Weight + m.Weight})
			}
		}
		if end == 0 {
			found = []Candidate[S]{{}}
		}
		for _, m := range here {
			extend(best[m.Start], m) // nothing yet for an insertion
		}
		before := found
		for _, m := range here {
			if m.Start == end {
				extend(before, m)
			}
		}
		best[end] = heaviest(found, n)
	}
	return best[len(ending)-1]
}

// support sums the weights of the matches that take part in some cut which gives
// target. The matches are in order of their ends.
func support[S comparable](length int, matches []Match[S], target []S) (weight float64) {
	width := len(target) + 1
	reached, finishes := make([]bool, (length+1)*width), make([]bool, (length+1)*width)
	reached[0], finishes[len(finishes)-1] = true, true
	type edge struct{ from, to, match int }
	var edges []edge
	for k, m := range matches {
		for j := width - len(m.To) - 1; j >= 0; j-- {
			if e := (edge{m.Start*width + j, m.End*width + j + len(m.To), k}); reached[e.from] && slices.Equal(target[j:j+len(m.To)], m.To) {
				reached[e.to], edges = true, append(edges, e)
			}
		}
	}
	counted := -1
	for _, e := range slices.Backward(edges) {
		if finishes[e.to] {
			finishes[e.from] = true
			if e.match != counted {
				weight, counted = weight+matches[e.match].Weight, e.match
			}
		}
	}
	return weight
}

func heaviest[S cmp.Ordered](found []Candidate[S], n int) (kept []Candidate[S]) {
	slices.SortFunc(found, func(a, b Candidate[S]) int {
		if a.Weight != b.Weight {
			return cmp.Compare(b.Weight, a.Weight)
		}
		return slices.Compare(a.Target, b.Target)
	})
	for _, c := range found {
		if len(kept) < n && !slices.ContainsFunc(kept, func(k Candidate[S]) bool { return slices.Equal(k.Target, c.Target) }) {
			kept = append(kept, c)
		}
	}
	return kept
}
