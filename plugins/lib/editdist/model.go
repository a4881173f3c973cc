package editdist

import (
	"math"
	"slices"
	"sync"
)

// Gap is the missing side of an insertion or a deletion.
const Gap = ""

// Edge stands before the first segment of a word and after its last.
const Edge = "#"

// A Prior gives the cost of an edit before any pair has been seen, in nats: an
// edit that costs c is e^c times less likely than one that is free. One side
// may be [Gap]. Costs must be finite. Good scales are 0 for no change, 2 to 3
// for a near sound, 4 for a deletion, 6 for an insertion and 8 for a far sound.
type Prior func(from, to string) float64

// Options say how a [Model] learns. The zero value holds the defaults.
type Options struct {
	// PriorWeight is the number of observations of a segment that the prior is
	// worth. The default is 4.
	PriorWeight float64
	// ContextWeight is the number of observations in one context that a
	// segment's habit in all contexts is worth. The default is 6; +Inf ignores
	// context.
	ContextWeight float64
}

// A Model gives the probability that a source word comes out as a target word.
// It is the stochastic edit distance of Ristad and Yianilos (1998), made
// conditional on the source and sensitive to context as in Cotterell, Peng and
// Eisner (2014): each source segment becomes one target segment or none, and
// insertions may follow it, with probabilities that depend on its neighbours.
//
// A Model never changes, and is safe for concurrent use.
type Model struct {
	targets []string
	index   map[string]int
	prior   Prior
	options Options
	counts  map[Context][]float64
	priors  *sync.Map // source segment → its row under the prior alone
	known   *rowCache
}

// A rowCache holds the rows that have been estimated so far.
type rowCache struct {
	sync.RWMutex
	rows map[Context]row
}

func newRowCache() *rowCache { return &rowCache{rows: map[Context]row{}} }

// A Context is a source segment with its neighbours. An empty neighbour stands
// for any.
type Context struct{ Left, Segment, Right string }

// New returns a model that knows only the prior. Targets lists the segments of
// the target language, in any order and with repeats; any other is allowed in
// a target word, but is very unlikely.
func New(targets []string, prior Prior, options Options) *Model {
	targets = slices.Clip(slices.Compact(slices.Sorted(slices.Values(targets))))
	index := make(map[string]int, len(targets))
	for i, t := range targets {
		index[t] = i
	}
	if options.PriorWeight == 0 {
		options.PriorWeight = 4
	}
	if options.ContextWeight == 0 {
		options.ContextWeight = 6
	}
	return &Model{targets: targets, index: index, prior: prior, options: options, priors: new(sync.Map), known: newRowCache()}
}

// Targets returns the model's target segments, sorted. Do not change them.
func (m *Model) Targets() []string { return m.targets }

// A row holds two distributions for one context: what the segment becomes, and
// what is inserted after it. Each has a place for every target, one for all
// unlisted segments, and a last one for nothing.
type row []float64

func (r row) becomes() []float64 { return r[:len(r)/2] }
func (r row) inserts() []float64 { return r[len(r)/2:] }

func (m *Model) nothing() int { return len(m.targets) + 1 }
func (m *Model) rowSize() int { return 2 * (len(m.targets) + 2) }

const unlistedCost = 10

func (m *Model) encode(target []string) []int {
	codes := make([]int, len(target))
	for j, t := range target {
		code, ok := m.index[t]
		if !ok {
			code = len(m.targets)
		}
		codes[j] = code
	}
	return codes
}

func (m *Model) priorRow(segment string) row {
	if r, ok := m.priors.Load(segment); ok {
		return r.(row)
	}
	r := make(row, m.rowSize())
	becomes, inserts := r.becomes(), r.inserts()
	for i, t := range m.targets {
		inserts[i] = math.Exp(-m.prior(Gap, t))
	}
	inserts[len(m.targets)], inserts[m.nothing()] = math.Exp(-unlistedCost), 1
	if segment == Edge {
		becomes[m.nothing()] = 1
	} else {
		for i, t := range m.targets {
			becomes[i] = math.Exp(-m.prior(segment, t))
		}
		becomes[len(m.targets)], becomes[m.nothing()] = math.Exp(-unlistedCost), math.Exp(-m.prior(segment, Gap))
	}
	normalise(becomes)
	normalise(inserts)
	m.priors.Store(segment, r)
	return r
}

// estimate fills r for a context. Counts in each context are smoothed towards
// those in a wider one, and the two one-sided contexts are combined as
// independent evidence.
func (m *Model) estimate(r row, c Context) {
	anywhere, weight := Context{Segment: c.Segment}, m.options.ContextWeight
	switch {
	case c == anywhere:
		copy(r, m.priorRow(c.Segment))
		weight = m.options.PriorWeight
	case m.ignoresContext(), c.Left == "", c.Right == "":
		copy(r, m.row(anywhere))
	default:
		left, right := m.row(Context{Left: c.Left, Segment: c.Segment}), m.row(Context{Segment: c.Segment, Right: c.Right})
		for i, p := range m.row(anywhere) {
			r[i] = p
			if p > 0 {
				r[i] = left[i] * right[i] / p
			}
		}
		normalise(r.becomes())
		normalise(r.inserts())
	}
	if c == anywhere || !m.ignoresContext() {
		smooth(r, m.counts[c], weight)
	}
}

func (m *Model) ignoresContext() bool {
	return m.counts == nil || math.IsInf(m.options.ContextWeight, 1)
}

// row returns the estimate for a context, and keeps it. Do not change it.
func (m *Model) row(c Context) row {
	if m.ignoresContext() || (c.Left == "" || c.Right == "") && m.counts[c] == nil {
		c = Context{Segment: c.Segment}
	}
	m.known.RLock()
	r := m.known.rows[c]
	m.known.RUnlock()
	if r == nil {
		r = make(row, m.rowSize())
		m.estimate(r, c)
		m.known.Lock()
		m.known.rows[c] = r
		m.known.Unlock()
	}
	return r
}

// rows returns the row of the leading Edge and of each segment of source.
func (m *Model) rows(source []string) []row {
	rows := make([]row, len(source)+1)
	for i := range rows {
		rows[i] = m.row(contextAt(source, i))
	}
	return rows
}

// contextAt returns the context of the i-th segment, counting the Edge as 0.
func contextAt(source []string, i int) Context {
	at := func(i int) string {
		if i < 1 || i > len(source) {
			return Edge
		}
		return source[i-1]
	}
	return Context{at(i - 1), at(i), at(i + 1)}
}

// smooth turns r into the posterior mean of counts under a Dirichlet prior with
// mean r and the given weight.
func smooth(r, counts row, weight float64) {
	if counts == nil {
		return
	}
	half := func(p, n []float64) {
		for i := range p {
			p[i] = p[i]*weight + n[i]
		}
		normalise(p)
	}
	half(r.becomes(), counts.becomes())
	half(r.inserts(), counts.inserts())
}

func normalise(p []float64) {
	total := 0.0
	for _, x := range p {
		total += x
	}
	scale := 1 / total
	for i := range p {
		p[i] *= scale
	}
}
