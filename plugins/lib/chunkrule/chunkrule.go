// Package chunkrule learns weighted rewrites of chunks of a word, and ranks the
// ways of applying them (Sharma and Singh 2017).
package chunkrule

import (
	"cmp"
	"slices"
)

// Aligned is a word with what each of its symbols becomes.
type Aligned struct {
	Source  []int32
	Targets [][]int32
}

// Rule rewrites a chunk.
type Rule struct {
	From []int32 `json:"from"`
	To   []int32 `json:"to"`
	// AtStart and AtEnd tie the chunk to an edge of the word.
	AtStart bool `json:"start,omitempty"`
	AtEnd   bool `json:"end,omitempty"`
	// The chunk occurs Total times, and Count of them become To.
	Count int `json:"count"`
	Total int `json:"total"`
	// Example is the index of the first word that shows the rule.
	Example int `json:"-"`
}

// Weight is p² times the length of the chunk, in which an edge counts.
func (r Rule) Weight() float64 {
	p, length := float64(r.Count)/float64(r.Total), len(r.From)
	for _, edge := range []bool{r.AtStart, r.AtEnd} {
		if edge {
			length++
		}
	}
	return p * p * float64(length)
}

// Options control [Learn].
type Options struct {
	// MaxLength is the length of the longest chunk.
	MaxLength int
	// A rule must be seen MinCount times, and hold with MinProbability. A MinCount
	// of 0 is 1, and one more for each 10,000 words up to 3.
	MinCount       int
	MinProbability float64
}

type chunk struct {
	from           string
	atStart, atEnd bool
}

// key spells symbols as characters of four bytes each.
func key(symbols []int32) string {
	runes := make([]rune, len(symbols))
	for i, symbol := range symbols {
		runes[i] = 0x10000 + symbol
	}
	return string(runes)
}

// chunks visits every stretch of a word: free, and tied to the edges it touches.
func chunks(word []int32, maxLength int, visit func(c chunk, start, end int)) {
	whole := key(word)
	for start := range word {
		for end := start + 1; end <= min(start+maxLength, len(word)); end++ {
			for edges := range 4 {
				c := chunk{whole[4*start : 4*end], edges&1 != 0, edges&2 != 0}
				if (!c.atStart || start == 0) && (!c.atEnd || end == len(word)) {
					visit(c, start, end)
				}
			}
		}
	}
}

// Learn returns the rules that pass the thresholds, the commonest first. A lone
// symbol keeps its likeliest rule in any case, so that every word is covered.
func Learn(words []Aligned, options Options) []Rule {
	if options.MinCount == 0 {
		options.MinCount = min(1+len(words)/10_000, 3)
	}
	totals := map[chunk]int{}
	for _, word := range words {
		chunks(word.Source, options.MaxLength, func(c chunk, _, _ int) { totals[c]++ })
	}
	type rewrite struct {
		chunk
		to string
	}
	var rules []Rule
	index := map[rewrite]int{}
	for n, word := range words {
		chunks(word.Source, options.MaxLength, func(c chunk, start, end int) {
			if totals[c] < options.MinCount && end > start+1 {
				return
			}
			to := slices.Concat(word.Targets[start:end]...)
			r := rewrite{c, key(to)}
			i, ok := index[r]
			if !ok {
				i, index[r] = len(rules), len(rules)
				rules = append(rules, Rule{word.Source[start:end], to, c.atStart, c.atEnd, 0, totals[c], n})
			}
			rules[i].Count++
		})
	}
	slices.SortStableFunc(rules, func(a, b Rule) int { return cmp.Compare(b.Count, a.Count) })
	covered := map[int32]bool{}
	return slices.DeleteFunc(rules, func(r Rule) bool {
		if len(r.From) == 1 && !r.AtStart && !r.AtEnd && !covered[r.From[0]] {
			covered[r.From[0]] = true
			return false
		}
		return r.Count < options.MinCount || float64(r.Count) < options.MinProbability*float64(r.Total)
	})
}
