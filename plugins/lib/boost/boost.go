// Package boost fits a binary classifier by stochastic gradient boosting of
// trees (Friedman 2002), with Newton steps (Chen and Guestrin 2016) on binned
// features (Ke et al. 2017). The same data and seed give the same model.
package boost

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// Options say how to fit. The zero value holds the defaults.
type Options struct {
	Trees int     // default 200
	Depth int     // default 5
	Rate  float64 // how much of each tree is taken; default 0.05
	// Rows and Columns are the shares of the data that each tree sees. The
	// defaults are 0.5 and 0.3.
	Rows, Columns float64
	// L2 shrinks each leaf, as that much more curvature would. The default is 5.
	L2 float64
	// Offsets, if not nil, gives each row's log-odds under another model, which
	// the trees then correct.
	Offsets []float64
	// Groups, if not nil, gives the sizes of runs of rows of which at most one is true.
	// They then share a softmax with one more row, whose score is 0.
	Groups []int
}

// Model is a sum of trees.
type Model struct{ trees [][]node }

// A node with no children is a leaf. The right child follows the left.
type node struct {
	column, left int32
	limit        float32 // values up to it go left, and so does NaN
	bin          uint8   // the limit's
	value        float64
}

// Score returns the log-odds of true, without any offset.
func (m *Model) Score(row []float32) float64 {
	sum := 0.0
	for _, tree := range m.trees {
		n := &tree[0]
		for n.left != 0 {
			next := n.left
			if row[n.column] > n.limit {
				next++
			}
			n = &tree[next]
		}
		sum += n.value
	}
	return sum
}

// Sigmoid turns log-odds into a probability.
func Sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// Train fits a model to rows of equal length. NaN is a missing value.
func Train(rows [][]float32, labels []bool, options Options, random *rand.Rand) *Model {
	m := &Model{}
	if len(rows) == 0 || len(rows[0]) == 0 {
		return m
	}
	g := grower{rate: cmp.Or(options.Rate, 0.05), l2: cmp.Or(options.L2, 5), slopes: make([]slope, len(rows))}
	for c := range rows[0] {
		g.columns = append(g.columns, newColumn(rows, c))
	}
	scores := make([]float64, len(rows))
	copy(scores, options.Offsets)
	share := cmp.Or(options.Rows, 0.5)
	width := int(math.Ceil(cmp.Or(options.Columns, 0.3) * float64(len(g.columns))))
	var sample []int32
	for range cmp.Or(options.Trees, 200) {
		sample = sample[:0]
		for group, from := 0, 0; from < len(labels); group++ {
			to := from + 1
			if options.Groups != nil {
				to = from + options.Groups[group]
			}
			if random.Float64() < share {
				sample = g.descend(sample, from, scores[from:to], labels[from:to])
			}
			from = to
		}
		g.chosen, g.tree = random.Perm(len(g.columns))[:width], []node{{}}
		g.grow(0, sample, g.histograms(sample), cmp.Or(options.Depth, 5))
		m.trees = append(m.trees, g.tree)
		for i := range scores {
			scores[i] += g.leaf(i)
		}
	}
	return m
}

// descend sets the slopes of a group of rows, and adds them to the sample.
func (g *grower) descend(sample []int32, from int, scores []float64, labels []bool) []int32 {
	total := 1.0
	for i, score := range scores {
		g.slopes[from+i].gradient = math.Exp(score)
		total += g.slopes[from+i].gradient
	}
	for i, label := range labels {
		p := g.slopes[from+i].gradient / total
		g.slopes[from+i] = slope{p, p * (1 - p)}
		if label {
			g.slopes[from+i].gradient--
		}
		sample = append(sample, int32(from+i))
	}
	return sample
}

const (
	bins = 64
	// limitRows is how many rows are sorted to place a column's bins.
	limitRows = 4096
)

// A column holds one feature, binned by quantiles. Bin 0 is for NaN.
type column struct {
	limits []float32 // the greatest value in each bin but the last
	bins   []uint8
}

func newColumn(rows [][]float32, c int) column {
	var values []float32
	for i := 0; i < len(rows); i += 1 + len(rows)/limitRows {
		if x := rows[i][c]; !math.IsNaN(float64(x)) {
			values = append(values, x)
		}
	}
	slices.Sort(values)
	limits := []float32{float32(math.Inf(-1))}
	for b := 0; b < bins-2 && len(values) > 0; b++ {
		limits = append(limits, values[b*len(values)/(bins-2)])
	}
	col := column{limits: slices.Compact(limits), bins: make([]uint8, len(rows))}
	for i, row := range rows {
		bin, _ := slices.BinarySearch(col.limits, row[c]) // NaN sorts first.
		col.bins[i] = uint8(bin)
	}
	return col
}
