package cognate

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// A grain is how finely correspondences are told apart. Fine ones say more, and
// coarse ones are attested sooner.
type grain int

const (
	bySegment grain = iota
	byClass         // and, for a consonant, by whether it opens a syllable
	grains    = iota
)

func (g grain) symbol(s site) int32 {
	if g == bySegment {
		return s.segment
	}
	if s.role == coda || s.role == lastConsonant {
		return int32(s.class) + classes
	}
	return int32(s.class)
}

// An alphabet holds the symbols of a language at one grain.
type alphabet struct {
	examples []site
	shares   []float64 // of the language's sites
}

// mostSymbols bounds an alphabet. The rarest symbols then share the last place.
const mostSymbols = 128

func newAlphabet(forms []form, g grain) (alphabet, [][]uint8) {
	counts, examples, total := map[int32]float64{}, map[int32]site{}, 0.0
	for _, f := range forms {
		for _, s := range f {
			key := g.symbol(s)
			if counts[key] == 0 {
				examples[key] = s
			}
			counts[key]++
			total++
		}
	}
	keys := slices.SortedFunc(maps.Keys(counts), func(a, b int32) int { return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b)) })
	var a alphabet
	numbers := map[int32]uint8{}
	for k, key := range keys {
		if k < mostSymbols {
			a.examples, a.shares = append(a.examples, examples[key]), append(a.shares, 0)
		}
		numbers[key] = uint8(len(a.shares) - 1)
		a.shares[numbers[key]] += counts[key] / total
	}
	symbols := make([][]uint8, len(forms))
	for w, f := range forms {
		for _, s := range f {
			symbols[w] = append(symbols[w], numbers[g.symbol(s)])
		}
	}
	return a, symbols
}

// correspondences holds how often each symbol of one language answers to
// each of another in their likely cognates, at one grain.
type correspondences struct {
	grain grain
	sides [2]*alphabet
	width int
	// counts has a row for each symbol of the first language, and margins sum it.
	counts  []float64
	margins [2][]margin
	// prior holds, for each cell, how much likelier than chance the prior finds
	// it, given the first symbol and given the second.
	prior [][2]float64
}

type margin struct{ matched, dropped float64 }

// A column is a likely part of the alignment of a pair. A side is -1 for a gap.
type column struct {
	i, j   int8
	weight float32
}

const (
	priorCounts = 4.0  // how many observations of a symbol the prior is worth
	priorLoss   = 0.12 // the share of sounds that a cognate lacks, before any is seen
	edgeLoss    = 0.3  // the least odds of a further sound at the edge of a morpheme
)

func (c *correspondences) reset(al *aligner, g grain, first, second *language) {
	a, b := &first.alphabet[g], &second.alphabet[g]
	c.grain, c.sides, c.width = g, [2]*alphabet{a, b}, len(b.shares)
	c.counts, c.prior = resize(c.counts, len(a.shares)*c.width), resize(c.prior, len(a.shares)*c.width)
	clear(c.counts)
	var sums [2][mostSymbols]float64
	for x, s := range a.examples {
		for y, t := range b.examples {
			if g == byClass && s.class == t.class {
				t = s
			}
			odds := al.anywhere(s, t)
			c.prior[x*c.width+y][0] = odds
			sums[0][x] += odds * b.shares[y]
			sums[1][y] += odds * a.shares[x]
		}
	}
	for at, odds := range c.prior {
		c.prior[at] = [2]float64{odds[0] / sums[0][at/c.width], odds[0] / sums[1][at%c.width]}
	}
	for side, alphabet := range c.sides {
		c.margins[side] = resize(c.margins[side], len(alphabet.shares))
		clear(c.margins[side])
	}
}

// anywhere returns the odds of a match of two segments in no particular place.
func (al *aligner) anywhere(a, b site) float64 {
	p := al.pair(a, b)
	return float64(p.odds) * al.typical[a.class][p.like] * al.typical[b.class][p.like]
}

// add counts the columns of a pair, or with a negative sign takes them back.
func (c *correspondences) add(p pair, columns []column, sign float64) {
	a, b := p.a.symbols[c.grain], p.b.symbols[c.grain]
	for _, col := range columns {
		weight := sign * float64(col.weight)
		switch {
		case col.j < 0:
			c.margins[0][a[col.i]].dropped += weight
		case col.i < 0:
			c.margins[1][b[col.j]].dropped += weight
		default:
			c.counts[int(a[col.i])*c.width+int(b[col.j])] += weight
			c.margins[0][a[col.i]].matched += weight
			c.margins[1][b[col.j]].matched += weight
		}
	}
}

// count returns how often the sounds at two sites of a pair have corresponded.
func (c *correspondences) count(p pair, i, j int) float64 {
	return c.counts[int(p.a.symbols[c.grain][i])*c.width+int(p.b.symbols[c.grain][j])]
}

// fill sets the lattice to a pair, and returns how much likelier than chance the
// correspondences make it. The odds of a match are the geometric mean of
// P(y|x)/P(y) and P(x|y)/P(x), each smoothed towards the prior.
func (c *correspondences) fill(l *lattice, p pair) float64 {
	l.reset(p.a.form, p.b.form)
	l.run = 1
	var scales [2][MaxSegments]float64
	for side, w := range [...]*word{p.a, p.b} {
		gaps := [...][][zones]float64{l.gapA, l.gapB}[side]
		for i, x := range w.symbols[c.grain] {
			m := c.margins[side][x]
			scales[side][i] = 1 / (m.matched + m.dropped + priorCounts)
			gaps[i] = lossOdds((m.dropped + priorCounts*priorLoss) * scales[side][i])
		}
	}
	kept := priorCounts * (1 - priorLoss)
	for i, x := range p.a.symbols[c.grain] {
		row, rarity := l.match[i*l.m:][:l.m], 1/c.sides[0].shares[x]
		counts, prior := c.counts[int(x)*c.width:][:c.width], c.prior[int(x)*c.width:][:c.width]
		for j, y := range p.b.symbols[c.grain] {
			n := max(counts[y], 0)
			row[j] = math.Sqrt((n/c.sides[1].shares[y] + kept*prior[y][0]) * (n*rarity + kept*prior[y][1]) * scales[0][i] * scales[1][j])
		}
	}
	return l.forward()
}

// The changes in a loan: about half of its sounds are kept as they are, and the
// rest fare as under the prior.
const (
	copyKept = 0.5
	copyLoss = 0.06
)

// fillCopy is like fill, for words of which one is a copy of the other.
func (c *correspondences) fillCopy(l *lattice, p pair) float64 {
	l.reset(p.a.form, p.b.form)
	l.run = 1
	for _, gaps := range [...][][zones]float64{l.gapA, l.gapB} {
		for i := range gaps {
			gaps[i] = lossOdds(copyLoss)
		}
	}
	for i, x := range p.a.symbols[c.grain] {
		for j, y := range p.b.symbols[c.grain] {
			prior := c.prior[int(x)*c.width+int(y)]
			odds := (1 - copyKept) * math.Sqrt(prior[0]*prior[1])
			if p.a.form[i].segment == p.b.form[j].segment {
				odds += copyKept / math.Sqrt(c.sides[0].shares[x]*c.sides[1].shares[y])
			}
			l.match[i*l.m+j] = (1 - copyLoss) * odds
		}
	}
	return l.forward()
}

func lossOdds(loss float64) [zones]float64 {
	edge := max(loss, edgeLoss)
	return [zones]float64{inside: loss, beforeWord: edge, afterWord: edge, betweenMorphemes: edge}
}

// columns appends the likely columns of the lattice, each times a weight.
func (l *lattice) columns(all []column, weight float64) []column {
	const least = 0.05
	var matchedB [MaxSegments]float64
	for i := range l.n {
		matchedA := 0.0
		for j := range l.m {
			p := l.matched(i, j)
			matchedA += p
			matchedB[j] += p
			if p > least {
				all = append(all, column{int8(i), int8(j), float32(p * weight)})
			}
		}
		if 1-matchedA > least {
			all = append(all, column{int8(i), -1, float32((1 - matchedA) * weight)})
		}
	}
	for j, p := range matchedB[:l.m] {
		if 1-p > least {
			all = append(all, column{-1, int8(j), float32((1 - p) * weight)})
		}
	}
	return all
}
