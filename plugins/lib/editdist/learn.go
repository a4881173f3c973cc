package editdist

import (
	"cmp"
	"math"
	"slices"
)

// A Pair is a source word and what it became.
type Pair struct {
	Source, Target []string
	// Weight is how many observations the pair is worth; 0 means 1.
	Weight float64
}

// Learn returns the model after some rounds of expectation maximisation on
// pairs. Three to five are enough. What m had learned guides the first
// alignments and is then replaced.
func (m *Model) Learn(pairs []Pair, rounds int) *Model {
	// Looking a context up costs more than using it, so that is done once for all rounds.
	tallies, places := map[Context]*tally{}, make([][]*tally, len(pairs))
	for p, pair := range pairs {
		places[p] = make([]*tally, len(pair.Source)+1)
		for i := range places[p] {
			c := contextAt(pair.Source, i)
			places[p][i] = tallies[c]
			if places[p][i] == nil {
				places[p][i] = &tally{Context: c}
				tallies[c] = places[p][i]
			}
		}
	}
	for range rounds {
		next := *m
		next.counts, next.known = make(map[Context][]float64, 2*len(tallies)), newRowCache()
		for c, t := range tallies {
			*t = tally{Context: c, chances: make(row, m.rowSize())}
			m.estimate(t.chances, c)
		}
		for p, pair := range pairs {
			m.expect(pair, places[p], next.counts)
		}
		m = &next
	}
	return m
}

// A tally is a context in one round of learning.
type tally struct {
	Context
	chances row
	totals  [4]row // its counts, and those of the wider contexts
}

func (t *tally) add(seen row, counts map[Context][]float64) {
	if t.totals[0] == nil {
		for i, key := range [...]Context{t.Context, {Segment: t.Segment}, {Left: t.Left, Segment: t.Segment}, {Segment: t.Segment, Right: t.Right}} {
			t.totals[i] = counts[key]
			if t.totals[i] == nil {
				t.totals[i] = make(row, len(seen))
				counts[key] = t.totals[i]
			}
		}
	}
	for k, n := range seen {
		if n != 0 {
			for _, total := range &t.totals {
				total[k] += n
			}
		}
	}
}

// A lattice holds every alignment of a pair. In state (i, j) the i-th source
// segment has been rewritten, j target segments are written, and more may be
// inserted.
type lattice struct {
	rows    []row
	target  []int
	nothing int
}

func (m *Model) lattice(source, target []string) lattice {
	return lattice{m.rows(source), m.encode(target), m.nothing()}
}

func (l *lattice) at(i, j int) int    { return i*(len(l.target)+1) + j }
func (l *lattice) stop(i int) float64 { return l.rows[i].inserts()[l.nothing] }

// entries returns the probability of entering state (i, j) by each kind of edit,
// times the value of the state that it leaves.
func (l *lattice) entries(value []float64, i, j int) (substitute, remove, insert float64) {
	r, here := l.rows[i], l.at(i, j)
	if j > 0 {
		insert = r.inserts()[l.target[j-1]] * value[here-1]
	}
	if i > 0 {
		stop, above := l.stop(i-1), l.at(i-1, j)
		remove = stop * r[l.nothing] * value[above]
		if j > 0 {
			substitute = stop * r[l.target[j-1]] * value[above-1]
		}
	}
	return substitute, remove, insert
}

// forward returns the probability of each state: of all paths to it, or of the
// best.
func (l *lattice) forward(best bool) []float64 {
	value := make([]float64, len(l.rows)*(len(l.target)+1))
	value[0] = 1
	for i := range l.rows {
		for j := max(0, 1-i); j <= len(l.target); j++ {
			substitute, remove, insert := l.entries(value, i, j)
			if best {
				value[l.at(i, j)] = max(substitute, remove, insert)
			} else {
				value[l.at(i, j)] = substitute + remove + insert
			}
		}
	}
	return value
}

// expect adds the edits that m expects in a pair to counts.
func (m *Model) expect(pair Pair, places []*tally, counts map[Context][]float64) {
	l := lattice{make([]row, len(places)), m.encode(pair.Target), m.nothing()}
	for i, t := range places {
		l.rows[i] = t.chances
	}
	alpha := l.forward(false)
	last := len(alpha) - 1
	weight := cmp.Or(pair.Weight, 1)
	if alpha[last] == 0 {
		return // hundreds of segments long: the probability underflows
	}
	// share is the expected number of passes through each state.
	share := make([]float64, len(alpha))
	share[last] = weight
	seen := make(row, m.rowSize())
	for i := len(l.rows) - 1; i >= 0; i-- {
		clear(seen)
		seen.inserts()[l.nothing] = weight
		for j := len(l.target); j >= 0; j-- {
			here := l.at(i, j)
			if share[here] == 0 {
				continue
			}
			substitute, remove, insert := l.entries(alpha, i, j)
			flow := func(p float64, from int, count *float64) {
				n := p / alpha[here] * share[here]
				share[from] += n
				*count += n
			}
			if substitute > 0 {
				flow(substitute, l.at(i-1, j-1), &seen.becomes()[l.target[j-1]])
			}
			if remove > 0 {
				flow(remove, l.at(i-1, j), &seen.becomes()[l.nothing])
			}
			if insert > 0 {
				flow(insert, l.at(i, j-1), &seen.inserts()[l.target[j-1]])
			}
		}
		places[i].add(seen, counts)
	}
}

// Cost returns −ln P(target | source), over all alignments.
func (m *Model) Cost(source, target []string) float64 {
	l := m.lattice(source, target)
	alpha := l.forward(false)
	return -math.Log(alpha[len(alpha)-1] * l.stop(len(source)))
}

// An Edit is one column of an alignment. One side may be [Gap].
type Edit struct{ From, To string }

// Align returns the likeliest alignment of source with target.
func (m *Model) Align(source, target []string) []Edit {
	l := m.lattice(source, target)
	value := l.forward(true)
	var edits []Edit
	for i, j := len(source), len(target); i > 0 || j > 0; {
		substitute, remove, insert := l.entries(value, i, j)
		switch {
		case i > 0 && j > 0 && substitute >= max(remove, insert):
			i, j = i-1, j-1
			edits = append(edits, Edit{source[i], target[j]})
		case i > 0 && remove >= insert:
			i--
			edits = append(edits, Edit{source[i], Gap})
		default:
			j--
			edits = append(edits, Edit{Gap, target[j]})
		}
	}
	slices.Reverse(edits)
	return edits
}

// A Correspondence is an edit that a model has seen.
type Correspondence struct {
	Edit
	// Count is the expected number of times that it was seen.
	Count float64
	// Share is Count as a part of all the edits of From.
	Share float64
}

// Correspondences lists what each source segment became, whatever its context:
// by segment, and the commonest first. Those seen less than least times are
// left out.
func (m *Model) Correspondences(least float64) []Correspondence {
	var list []Correspondence
	outcomes := append(slices.Clone(m.targets), "?", Gap)
	for c := range m.counts {
		if c.Left != "" || c.Right != "" || c.Segment == Edge {
			continue
		}
		counts := row(m.counts[c]).becomes()
		shares := slices.Clone(counts)
		normalise(shares)
		for i, n := range counts {
			if n >= least && n > 0 {
				list = append(list, Correspondence{Edit{c.Segment, outcomes[i]}, n, shares[i]})
			}
		}
	}
	slices.SortFunc(list, func(a, b Correspondence) int {
		return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(b.Count, a.Count), cmp.Compare(a.To, b.To))
	})
	return list
}
