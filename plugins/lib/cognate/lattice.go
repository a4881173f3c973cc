package cognate

import "slices"

// A lattice holds every alignment of two forms, a and b. The odds of one are the
// product of those of its columns, and of run for each match that follows a match.
type lattice struct {
	n, m  int       // the lengths of a and b
	match []float64 // of a[i] with b[j], at i*m+j
	// gapA[i][z] is the odds that a[i] faces a gap in zone z of b.
	gapA, gapB [][zones]float64
	run        float64
	a, b       form

	ahead, behind []cell // at i*(m+1)+j, where i sites of a and j of b are aligned
	total         float64
}

// A cell sums the paths whose last column is a match, and the others.
type cell struct{ matched, gapped float64 }

// reset makes room for the odds, which the caller fills in.
func (l *lattice) reset(a, b form) {
	l.a, l.b, l.n, l.m = a, b, len(a), len(b)
	l.match = resize(l.match, l.n*l.m)
	l.gapA, l.gapB = resize(l.gapA, l.n), resize(l.gapB, l.m)
}

// resize returns a slice of length n, which may hold anything.
func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// forward returns the odds summed over all alignments.
func (l *lattice) forward() float64 {
	width := l.m + 1
	l.ahead = resize(l.ahead, (l.n+1)*width)
	row := l.ahead[:width]
	row[0] = cell{gapped: 1}
	for j, gap := range l.gapB {
		row[j+1] = cell{gapped: row[j].gapped * gap[l.a.zoneAt(0)]}
	}
	for i := range l.n {
		above, gapA, zoneA := row, &l.gapA[i], l.a.zoneAt(i+1)
		row = l.ahead[(i+1)*width:][:width]
		left := cell{gapped: (above[0].matched + above[0].gapped) * gapA[l.b.zoneAt(0)]}
		row[0] = left
		for j, match := range l.match[i*l.m:][:l.m] {
			diagonal, up := above[j], above[j+1]
			left = cell{
				matched: match * (diagonal.matched*l.run + diagonal.gapped),
				gapped:  (up.matched+up.gapped)*gapA[l.b.zoneAt(j+1)] + (left.matched+left.gapped)*l.gapB[j][zoneA],
			}
			row[j+1] = left
		}
	}
	l.total = row[l.m].matched + row[l.m].gapped
	return l.total
}

// backward follows forward, and prepares the probabilities of the columns.
func (l *lattice) backward() {
	width := l.m + 1
	l.behind = resize(l.behind, (l.n+1)*width)
	l.behind[len(l.behind)-1] = cell{1 / l.total, 1 / l.total}
	for i := l.n; i >= 0; i-- {
		zoneA := l.a.zoneAt(i)
		for j := l.m; j >= 0; j-- {
			var match, gap float64
			at := i*width + j
			switch {
			case i < l.n && j < l.m:
				match = l.match[i*l.m+j] * l.behind[at+width+1].matched
				gap = l.gapA[i][l.b[j].zone]*l.behind[at+width].gapped + l.gapB[j][zoneA]*l.behind[at+1].gapped
			case i < l.n:
				gap = l.gapA[i][afterWord] * l.behind[at+width].gapped
			case j < l.m:
				gap = l.gapB[j][afterWord] * l.behind[at+1].gapped
			default:
				continue
			}
			l.behind[at] = cell{matched: match*l.run + gap, gapped: match + gap}
		}
	}
}

// matched returns the probability that a[i] is aligned with b[j].
func (l *lattice) matched(i, j int) float64 {
	at := (i+1)*(l.m+1) + j + 1
	return l.ahead[at].matched * l.behind[at].matched
}

// inRun returns the probability that a[i] is aligned with b[j] after a match.
func (l *lattice) inRun(i, j int) float64 {
	at := i*(l.m+1) + j
	return l.ahead[at].matched * l.run * l.match[i*l.m+j] * l.behind[at+l.m+2].matched
}

// droppedA returns the probability that a[i] faces a gap before b[j].
func (l *lattice) droppedA(i, j int) float64 {
	at := i*(l.m+1) + j
	return (l.ahead[at].matched + l.ahead[at].gapped) * l.gapA[i][l.b.zoneAt(j)] * l.behind[at+l.m+1].gapped
}

// droppedB returns the probability that b[j] faces a gap before a[i].
func (l *lattice) droppedB(i, j int) float64 {
	at := i*(l.m+1) + j
	return (l.ahead[at].matched + l.ahead[at].gapped) * l.gapB[j][l.a.zoneAt(i)] * l.behind[at+1].gapped
}
