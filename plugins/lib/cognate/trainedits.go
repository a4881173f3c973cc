package cognate

import (
	"math"
	"math/rand/v2"
	"slices"
)

// An editExample is two words that are aligned by an expert, or else two words for
// one concept that are cognate or not.
type editExample struct {
	inventory *inventory
	a, b      form
	partners  []int // if aligned: the site of b that faces each of a, or -1
	cognate   bool
}

// An editTrainer fits edits by AdaGrad (Duchi, Hazan and Singer 2011).
type editTrainer struct {
	edits
	rate              float64
	gradient, squares []float64
	touched           []int
	lattice           lattice
}

// editDecay draws each weight towards 0 whenever it is used.
const editDecay = 0.003

// trainEdits takes so many examples from draw.
func trainEdits(steps int, rate float64, draw func() editExample) edits {
	t := editTrainer{edits: make(edits, editWeights), gradient: make([]float64, editWeights), squares: slices.Repeat([]float64{1}, editWeights)}
	for step := range steps {
		t.rate = rate * min(1, 2*(1-float64(step)/float64(steps)))
		t.learn(draw())
	}
	return t.edits
}

func (t *editTrainer) learn(x editExample) {
	l := &t.lattice
	t.fill(x)
	odds := l.forward()
	if x.partners == nil {
		t.expect(x, indicator(x.cognate)-odds/(1+odds))
	} else {
		t.expect(x, -1)
		t.allowOnly(x.partners)
		l.forward()
		t.expect(x, 1)
	}
	for _, k := range t.touched {
		if g := t.gradient[k]; g != 0 {
			g -= editDecay * float64(t.edits[k])
			t.squares[k] += g * g
			t.edits[k] += float32(t.rate * g / math.Sqrt(t.squares[k]))
			t.gradient[k] = 0
		}
	}
	t.touched = t.touched[:0]
}

// matchFeatures returns every weight of a match.
func (x editExample) matchFeatures(on []int, i, j int) []int {
	a, b := x.a[i], x.b[j]
	on, like := soundFeatures(on, x.inventory.sounds[a.sound], x.inventory.sounds[b.sound])
	if a.segment == b.segment {
		like = sameSegment
	}
	return append(siteFeatures(siteFeatures(on, a, like), b, like), rolePairs+unordered(a.role, b.role, roles))
}

// fill does the work of an aligner, whose tables would not outlast one step.
func (t *editTrainer) fill(x editExample) {
	l := &t.lattice
	l.reset(x.a, x.b)
	l.run = t.odds([]int{runWeight})
	var buffer [16]int
	for i := range x.a {
		for j := range x.b {
			l.match[i*l.m+j] = t.odds(x.matchFeatures(buffer[:0], i, j))
		}
	}
	for z := range zone(zones) {
		for i := range x.a {
			l.gapA[i][z] = t.odds(gapFeatures(buffer[:0], x.a, i, z))
		}
		for j := range x.b {
			l.gapB[j][z] = t.odds(gapFeatures(buffer[:0], x.b, j, z))
		}
	}
}

// allowOnly leaves the alignments that have just these matches.
func (t *editTrainer) allowOnly(partners []int) {
	l := &t.lattice
	for i, partner := range partners {
		for j := range l.m {
			if j != partner {
				l.match[i*l.m+j] = 0
			}
		}
		if partner >= 0 {
			l.gapA[i] = [zones]float64{}
		}
	}
}

// expect adds to the gradient the expected count of each feature, times a factor.
func (t *editTrainer) expect(x editExample, factor float64) {
	const negligible = 1e-4
	l := &t.lattice
	l.backward()
	var buffer [16]int
	least := negligible / math.Abs(factor)
	for i := range l.n + 1 {
		for j := range l.m + 1 {
			if i < l.n && j < l.m && l.matched(i, j) > least {
				t.add(x.matchFeatures(buffer[:0], i, j), factor*l.matched(i, j))
				t.add([]int{runWeight}, factor*l.inRun(i, j))
			}
			if i < l.n && l.droppedA(i, j) > least {
				t.add(gapFeatures(buffer[:0], x.a, i, x.b.zoneAt(j)), factor*l.droppedA(i, j))
			}
			if j < l.m && l.droppedB(i, j) > least {
				t.add(gapFeatures(buffer[:0], x.b, j, x.a.zoneAt(i)), factor*l.droppedB(i, j))
			}
		}
	}
}

func (t *editTrainer) add(on []int, count float64) {
	for _, k := range on {
		if t.gradient[k] == 0 {
			t.touched = append(t.touched, k)
		}
		t.gradient[k] += count
	}
}

// alignedPairs draws two different rows of one of the alignments.
func alignedPairs(alignments [][][]string, boundaries bool, random *rand.Rand) func() editExample {
	type row struct {
		form    form
		columns []int // of each site
	}
	v := newInventory()
	var sets [][]row
	for _, alignment := range alignments {
		var rows []row
		for k, cells := range alignment {
			if slices.ContainsFunc(alignment[:k], func(other []string) bool { return slices.Equal(other, cells) }) {
				continue
			}
			r := row{form: v.form(WithoutGaps(cells), boundaries)}
			for c, cell := range cells {
				if cell != Gap && (boundaries || cell != Boundary) {
					r.columns = append(r.columns, c)
				}
			}
			if len(r.form) > 0 {
				rows = append(rows, r)
			}
		}
		if len(rows) > 1 {
			sets = append(sets, rows)
		}
	}
	return func() editExample {
		rows := sets[random.IntN(len(sets))]
		i := random.IntN(len(rows))
		a, b := rows[i], rows[(i+1+random.IntN(len(rows)-1))%len(rows)]
		x := editExample{inventory: v, a: a.form, b: b.form}
		for _, c := range a.columns {
			x.partners = append(x.partners, slices.Index(b.columns, c))
		}
		return x
	}
}

// WithoutGaps returns the segments of a row of an alignment.
func WithoutGaps(row []string) []string {
	return slices.DeleteFunc(slices.Clone(row), func(cell string) bool { return cell == Gap })
}
