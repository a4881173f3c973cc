// Package align finds which parts of two sequences correspond.
//
// [Train] and [Symmetric] give the word alignment of statistical translation,
// which allows any order and suits sentences as well as words. [Monotone] cuts
// both sides into chunks that keep their order, which suits spellings.
// Symbols are non-negative int32. Results depend on nothing but the input.
package align

import "iter"

// Pair is a sequence and its translation.
type Pair struct{ Source, Target []int32 }

// Link joins a source position to a target position. Both count from 0.
type Link struct{ Source, Target int32 }

// Null is the source of target symbols that translate nothing.
const Null int32 = -1

// Options control [Train]. The zero value is five rounds of each model.
type Options struct {
	// Model1 and HMM are the rounds of EM for each model. A negative HMM stops
	// after Model 1.
	Model1, HMM int
	// Smoothing is added to the total count of each source symbol, so that rare
	// ones do not collect links (Moore 2004). About 5 suits sentences.
	Smoothing float64
}

// Model explains each target symbol by one source symbol, or by [Null].
type Model struct {
	pairs []Pair
	// entries holds each source and target symbol that occur in the same pair.
	entries []entry
	probs   []float32 // of each entry's target, given its source
	// cells[n] indexes entries for pair n: a row for each target position, and in
	// it Null and then each source position. It spares EM all hashing.
	cells   [][]int32
	sources int
	jumps   *jumps // nil for Model 1
}

type entry struct{ source, target int32 }

// Train fits IBM Model 1 (Brown et al. 1993) and then the HMM (Vogel et al.
// 1996). Time and memory grow with the sum of len(Source) × len(Target), at
// four bytes each, so leave out or split very long pairs.
func Train(pairs []Pair, options Options) *Model {
	if options.Model1 == 0 {
		options.Model1 = 5
	}
	if options.HMM == 0 {
		options.HMM = 5
	}
	m := &Model{pairs: pairs}
	m.index()
	counts := make([]float64, len(m.entries))
	var t trellis
	for round := range options.Model1 + max(options.HMM, 0) {
		if round == options.Model1 {
			m.jumps = initialJumps()
		}
		t.jumps = jumps{}
		for n, cells := range m.cells {
			for k, p := range m.posteriors(n, &t) {
				counts[cells[k]] += p
			}
		}
		m.maximise(counts, options.Smoothing)
		if m.jumps != nil {
			m.jumps.update(&t.jumps)
		}
	}
	return m
}

// index visits the corpus one target symbol at a time, so that an array over
// source symbols can number the entries, and a row's entries lie close together.
func (m *Model) index() {
	type place struct{ pair, position int32 }
	var places [][]place
	m.cells = make([][]int32, len(m.pairs))
	for n, pair := range m.pairs {
		m.cells[n] = make([]int32, len(pair.Target)*(len(pair.Source)+1))
		for _, source := range pair.Source {
			m.sources = max(m.sources, int(source)+1)
		}
		for j, target := range pair.Target {
			for int(target) >= len(places) {
				places = append(places, nil)
			}
			places[target] = append(places[target], place{int32(n), int32(j)})
		}
	}
	latest := make([]int32, m.sources) // one more than each source's newest entry
	for target, at := range places {
		if len(at) == 0 {
			continue
		}
		null := int32(len(m.entries))
		m.entries = append(m.entries, entry{Null, int32(target)})
		for _, p := range at {
			sources := m.pairs[p.pair].Source
			row := m.cells[p.pair][int(p.position)*(len(sources)+1):]
			row[0] = null
			for i, source := range sources {
				if latest[source] <= null {
					m.entries = append(m.entries, entry{source, int32(target)})
					latest[source] = int32(len(m.entries))
				}
				row[i+1] = latest[source] - 1
			}
		}
	}
	m.probs = make([]float32, len(m.entries))
	for i := range m.probs {
		m.probs[i] = 1
	}
}

// leastProb keeps every pair possible, and arithmetic clear of subnormal numbers.
const leastProb = 1e-12

// maximise turns counts into probabilities, and clears them.
func (m *Model) maximise(counts []float64, smoothing float64) {
	totals := make([]float64, m.sources+1)
	for i, e := range m.entries {
		totals[e.source+1] += counts[i]
	}
	for i, e := range m.entries {
		m.probs[i] = float32(max(counts[i]/(totals[e.source+1]+smoothing+leastProb), leastProb))
	}
	clear(counts)
}

// posteriors returns the probability of each link of pair n, laid out as its
// cells are. The result lives in t.
func (m *Model) posteriors(n int, t *trellis) []float64 {
	width := len(m.pairs[n].Source) + 1
	t.emit = t.emit[:0]
	for _, cell := range m.cells[n] {
		t.emit = append(t.emit, float64(m.probs[cell]))
	}
	if m.jumps != nil && width > 1 {
		return t.forwardBackward(m.jumps, width)
	}
	for at := 0; at < len(t.emit); at += width {
		normalise(t.emit[at : at+width])
	}
	return t.emit
}

func normalise(values []float64) {
	sum := 0.0
	for _, v := range values {
		sum += v
	}
	for i := range values {
		values[i] /= sum
	}
}

// Links returns, for each training pair, the likeliest source of each target
// position, in target order. Positions best explained by Null have no link.
func (m *Model) Links() [][]Link {
	links := make([][]Link, len(m.pairs))
	var t trellis
	for n, pair := range m.pairs {
		posteriors, width := m.posteriors(n, &t), len(pair.Source)+1
		links[n] = make([]Link, 0, len(pair.Target))
		for j := range pair.Target {
			row, best := posteriors[j*width:][:width], 0
			for i, p := range row {
				if p > row[best] {
					best = i
				}
			}
			if best > 0 {
				links[n] = append(links[n], Link{int32(best - 1), int32(j)})
			}
		}
	}
	return links
}

// Translation is the probability of a target symbol, given a source symbol.
type Translation struct {
	Source, Target int32
	Prob           float64
}

// Table yields the translations, Null's included, whose probability is at least
// threshold, in order of target symbol.
func (m *Model) Table(threshold float64) iter.Seq[Translation] {
	return func(yield func(Translation) bool) {
		for i, e := range m.entries {
			if p := float64(m.probs[i]); p >= threshold && !yield(Translation{e.source, e.target, p}) {
				return
			}
		}
	}
}
