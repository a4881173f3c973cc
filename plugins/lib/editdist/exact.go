package editdist

import (
	"math"
	"slices"
)

// A word's tenth best source is often several edits away, so a bound on the
// branches of the trie rules out too little. The exact search screens every entry
// instead, many at a time, and scores only those that may be among the best.

// Best returns for each word its k likeliest sources, the best first and of
// equals the earlier. Unlike a [Searcher] it misses none. A call costs as much
// as some hundreds of words do, so give it many, and in sorted order.
func (x *Index) Best(words [][]string, k int) [][]Match {
	b, queries := block{Index: x}, make([]query, len(words))
	places, longest, last := map[int]int32{}, 0, []int32(nil)
	for w, word := range words {
		queries[w] = x.query(word, k)
		q := &queries[w]
		for _, outcome := range x.model.encode(word) {
			if _, ok := places[outcome]; !ok {
				places[outcome], b.outcomes = int32(len(b.outcomes)), append(b.outcomes, outcome)
			}
			q.word = append(q.word, places[outcome])
		}
		for q.shared < min(len(last), len(q.word)) && last[q.shared] == q.word[q.shared] {
			q.shared++
		}
		longest, last = max(longest, len(word)), q.word
	}
	for _, sources := range x.lexicon.sources() {
		for part := range slices.Chunk(sources, laneCount) {
			b.load(part, longest)
			for w := range queries {
				b.screen(&queries[w])
			}
		}
	}
	found := make([][]Match, len(words))
	for w, q := range queries {
		found[w] = q.matches
	}
	return found
}

// Scan gives what [Index.Best] does, to the bit, by scoring one pair at a time.
func (x *Index) Scan(word []string, k int) []Match {
	q := x.query(word, k)
	for _, sources := range x.lexicon.sources() {
		for _, s := range sources {
			q.consider(x, s)
		}
	}
	return q.matches
}

// A source is a distinct word of a lexicon.
type source struct {
	contexts []int32 // of the leading Edge and each segment
	entries  []int32 // the heaviest first
}

// listSources groups the words by length.
func (l *Lexicon) listSources() [][]source {
	byLength := make([][]source, l.longest+1)
	var visit func(n node, path []int32)
	visit = func(n node, path []int32) {
		for _, child := range l.nodes[n.from:n.to] {
			if longer := append(path, child.context); child.segment != 0 {
				visit(child, longer)
			} else {
				byLength[len(path)] = append(byLength[len(path)], source{slices.Clone(longer), l.order[child.from:child.to]})
			}
		}
	}
	visit(l.nodes[0], make([]int32, 0, l.longest+1))
	return byLength
}

type query struct {
	shortlist
	floor            float64     // a joint chance no higher than this cannot enter
	becomes, inserts [][]float32 // by segment of the word, and context
	column           []float64   // scratch

	word   []int32 // as places in block.outcomes
	shared int     // segments at its start that the last query has too
}

func (x *Index) query(word []string, k int) query {
	q := query{shortlist: shortlist{k: k}, column: make([]float64, len(word)+1)}
	for _, outcome := range x.model.encode(word) {
		q.becomes, q.inserts = append(q.becomes, x.becomes[outcome]), append(q.inserts, x.inserts[outcome])
	}
	return q
}

// consider scores a source, and takes those of its entries that are good enough.
func (q *query) consider(x *Index, s source) {
	const rounding = 1e-9
	chance := q.chance(x, s)
	for _, entry := range s.entries {
		joint := chance * x.lexicon.weights[entry]
		if joint <= q.floor {
			return
		}
		q.offer(Match{int(entry), -math.Log(joint)})
		q.floor = math.Exp(-q.limit() - rounding)
	}
}

// chance returns the probability that a source becomes the word.
func (q *query) chance(x *Index, s source) float64 {
	column, becomes, inserts, nothing := q.column, q.becomes, q.inserts, x.model.nothing()
	clear(column)
	column[0] = 1
	stop := 1.0
	for _, c := range s.contexts {
		deleted, diagonal := stop*float64(x.becomes[nothing][c]), column[0]
		chance := diagonal * deleted
		column[0] = chance
		for j, before := range column[1:] {
			chance = cell(before, deleted, diagonal, stop*float64(becomes[j][c]), chance, float64(inserts[j][c]))
			column[j+1], diagonal = chance, before
		}
		stop = float64(x.inserts[nothing][c])
	}
	return column[len(column)-1] * stop
}

// cell sums the three ways into a state. Its conversions forbid fused
// multiply-adds, so that every processor gives the same bits.
func cell[F float32 | float64](left, deleted, diagonal, becomes, above, inserted F) F {
	return F(left*deleted) + (F(diagonal*becomes) + F(above*inserted)) //nolint:unconvert // see above
}
