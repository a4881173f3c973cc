package vec

import (
	"context"
	"math/bits"
	"slices"

	"golang.org/x/sync/errgroup"
)

const (
	panelRows    = 64               // rows of the index scored together; a panel stays in the L1 cache
	tileQueries  = 6                // queries scored together; their sums fill the registers
	batchQueries = 64 * tileQueries // queries that share one pass over the index
)

// tile is the scores of a few queries against one panel.
type tile struct {
	scores [tileQueries][panelRows]float32
	above  [tileQueries]uint64 // a bit for each score above its query's floor
	floor  [tileQueries]float32
}

// Neighbour is a row of the searched matrix and its cosine with a query.
type Neighbour struct {
	Row    int
	Cosine float32
}

// Search says what [Nearest] looks for.
type Search struct {
	K       int     // neighbours for each query, at most
	Above   float32 // only cosines above this count
	Threads int
}

// Nearest returns for each row of queries the rows of base with the highest
// cosine, best first and of equals the earlier. The search is exact. A zero
// vector has cosine 0 with everything.
func Nearest(ctx context.Context, queries, base Matrix, s Search) ([][]Neighbour, error) {
	if queries.Cols != base.Cols || base.Cols < 1 || s.K < 1 {
		panic("vec: widths differ or nothing is asked for")
	}
	panels := interleave(base, 0, base.Rows, panelRows)
	found := make([][]Neighbour, queries.Rows)
	var group errgroup.Group
	group.SetLimit(max(s.Threads, 1))
	for from := 0; from < queries.Rows && ctx.Err() == nil; from += batchQueries {
		group.Go(func() error {
			to := min(from+batchQueries, queries.Rows)
			s.scan(found[from:to], interleave(queries, from, to, tileQueries), panels, base.Rows)
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return found, ctx.Err()
}

// interleave normalises rows from to to of m and stores them in groups of
// size, each group dimension by dimension.
func interleave(m Matrix, from, to, size int) [][]float32 {
	groups := slices.Collect(slices.Chunk(make([]float32, (to-from+size-1)/size*size*m.Cols), size*m.Cols))
	unit := make([]float32, m.Cols)
	for i := range to - from {
		copy(unit, m.Row(from+i))
		Normalise(unit)
		group := groups[i/size][i%size:]
		for d, v := range unit {
			group[d*size] = v
		}
	}
	return groups
}

func (s Search) scan(found [][]Neighbour, groups, panels [][]float32, rows int) {
	floors := slices.Repeat([]float32{s.Above}, len(groups)*tileQueries)
	t := new(tile)
	for p, panel := range panels {
		present := ^uint64(0) >> max(0, (p+1)*panelRows-rows)
		for g, group := range groups {
			first := g * tileQueries
			t.floor = [tileQueries]float32(floors[first:])
			scoreTile(t, group, panel)
			for q := range min(tileQueries, len(found)-first) {
				for above := t.above[q] & present; above != 0; above &= above - 1 {
					i := bits.TrailingZeros64(above)
					s.offer(&found[first+q], &floors[first+q], Neighbour{p*panelRows + i, t.scores[q][i]})
				}
			}
		}
	}
}

// offer puts n in its place among the best, and raises floor once there are K.
func (s Search) offer(list *[]Neighbour, floor *float32, n Neighbour) {
	if n.Cosine <= *floor {
		return
	}
	best := *list
	if len(best) < s.K {
		best = append(best, n)
		*list = best
	}
	at := len(best) - 1
	for ; at > 0 && best[at-1].Cosine < n.Cosine; at-- {
		best[at] = best[at-1]
	}
	best[at] = n
	if len(best) == s.K {
		*floor = best[s.K-1].Cosine
	}
}
