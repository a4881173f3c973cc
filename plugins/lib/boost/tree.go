package boost

// leastCurvature keeps a leaf from resting on a few rows.
const leastCurvature = 1

// A slope holds the first two derivatives of the loss.
type slope struct{ gradient, curvature float64 }

func (s slope) plus(t slope) slope { return slope{s.gradient + t.gradient, s.curvature + t.curvature} }

func (s slope) minus(t slope) slope { return slope{s.gradient - t.gradient, s.curvature - t.curvature} }

// A histogram sums the slopes in each bin of a column.
type histogram [bins]slope

// A grower builds one tree at a time.
type grower struct {
	rate, l2 float64
	columns  []column
	slopes   []slope // of each row
	chosen   []int   // the columns that this tree may use
	tree     []node
	scratch  []int32
}

// histograms returns one for each chosen column.
func (g *grower) histograms(rows []int32) []histogram {
	all := make([]histogram, len(g.chosen))
	for k, c := range g.chosen {
		h, binOf, slopes := &all[k], g.columns[c].bins, g.slopes
		for _, i := range rows {
			sum := &h[binOf[i]%bins]
			*sum = sum.plus(slopes[i])
		}
	}
	return all
}

func (g *grower) gain(s slope) float64 { return s.gradient * s.gradient / (s.curvature + g.l2) }

func (g *grower) value(s slope) float64 { return -g.rate * s.gradient / (s.curvature + g.l2) }

// grow splits a node while that lowers the loss. It reorders rows and overwrites histograms.
func (g *grower) grow(at int32, rows []int32, histograms []histogram, depth int) {
	var total, bestLeft slope
	for _, s := range histograms[0] {
		total = total.plus(s)
	}
	best, split := g.gain(total)+1e-9, node{value: g.value(total)}
	for k, c := range g.chosen {
		var left slope
		for bin, limit := range g.columns[c].limits {
			left = left.plus(histograms[k][bin])
			right := total.minus(left)
			if gain := g.gain(left) + g.gain(right); gain > best && min(left.curvature, right.curvature) >= leastCurvature {
				best, bestLeft = gain, left
				split = node{column: int32(c), left: int32(len(g.tree)), limit: limit, bin: uint8(bin)}
			}
		}
	}
	g.tree[at] = split
	if split.left == 0 {
		return
	}
	g.tree = append(g.tree, node{value: g.value(bestLeft)}, node{value: g.value(total.minus(bestLeft))})
	if depth == 1 {
		return
	}
	small, large := g.partition(rows, split)
	smallAt, largeAt := split.left, split.left+1
	if len(small) > len(large) {
		small, large, smallAt, largeAt = large, small, largeAt, smallAt
	}
	// The larger side's histograms are the parent's less the smaller side's.
	smaller := g.histograms(small)
	for k := range histograms {
		for bin, s := range &smaller[k] {
			histograms[k][bin] = histograms[k][bin].minus(s)
		}
	}
	g.grow(smallAt, small, smaller, depth-1)
	g.grow(largeAt, large, histograms, depth-1)
}

// partition keeps the rows of each side in order, so that memory is read forwards.
func (g *grower) partition(rows []int32, split node) (left, right []int32) {
	binOf := g.columns[split.column].bins
	g.scratch = append(g.scratch[:0], rows...)
	l, r := 0, 0
	for _, i := range rows {
		// Writing to both sides avoids a branch that cannot be predicted.
		rows[l], g.scratch[r] = i, i
		above := isAbove(binOf[i], split.bin)
		l, r = l+1-above, r+above
	}
	copy(rows[l:], g.scratch[:r])
	return rows[:l], rows[l:]
}

func isAbove(bin, limit uint8) int {
	if bin > limit {
		return 1
	}
	return 0
}

// leaf returns the value that the tree gives a training row.
func (g *grower) leaf(row int) float64 {
	n := &g.tree[0]
	for n.left != 0 {
		n = &g.tree[int(n.left)+isAbove(g.columns[n.column].bins[row], n.bin)]
	}
	return n.value
}
