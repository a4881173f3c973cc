package align

import (
	"math"
	"slices"
)

// MaxMonotone is the longest side that [Monotone] aligns.
const MaxMonotone = 100

// Shape is the number of symbols that a chunk takes from each side.
type Shape struct{ Source, Target uint8 }

// MonotoneOptions control [Monotone].
type MonotoneOptions struct {
	// Shapes lists the chunks that are allowed.
	Shapes []Shape
	// Prior weighs a chunk before any data is seen, from 0 to 1. It applies in
	// every round, and must hold back long chunks, which EM favours.
	Prior func(source, target []int32) float64
	// Rounds of EM. With none, Prior alone decides.
	Rounds int
	// Noise is the share of pairs first supposed to be unrelated. If it is above
	// 0 the share is learned, and those pairs stop shaping the model.
	Noise float64
	// LeaveOut judges each pair without its own counts, so that one with rare
	// symbols cannot vouch for itself.
	LeaveOut bool
}

// Chunking is the best way to cut a pair.
type Chunking struct {
	// Shapes is nil if the allowed shapes cannot cover the pair.
	Shapes []Shape
	// Related is the probability that the pair is not noise.
	Related float64
}

// sample is about how many pairs a round of EM needs. All rounds but the last
// see only so many.
const sample = 10000

// Monotone learns the joint probability of chunks by EM, and cuts each pair in
// the likeliest way: the many-to-many alignment of Jiampojamarn et al. (2007).
// The mixture with noise, whose sides are independent, is the transliteration
// mining of Sajjad et al. (2012).
func Monotone(pairs []Pair, options MonotoneOptions) []Chunking {
	c := chunker{MonotoneOptions: options, index: map[uint64]int32{}, unit: 100}
	for _, shape := range options.Shapes {
		c.growth = max(c.growth, int(shape.Target))
		if shape.Source == 0 {
			c.slack = MaxMonotone
		}
	}
	chance := independent(pairs)
	for round := range options.Rounds {
		stride := 1
		if round < options.Rounds-1 {
			stride += len(pairs) / sample
		}
		related, all := 0.0, 0.0
		for n := round % stride; n < len(pairs); n += stride {
			if total := c.forward(pairs[n]); total > 0 {
				share := 1.0
				if round > 0 { // the first round's weights are not probabilities
					share = c.related(total, chance[n])
				}
				c.count(share / total)
				related, all = related+share, all+1
			}
		}
		c.maximise()
		if c.Noise > 0 && round > 0 {
			c.Noise = (all - related + 1) / (all + 2)
		}
	}
	chunkings := make([]Chunking, len(pairs))
	for n, pair := range pairs {
		if total := c.forward(pair); total > 0 {
			chunkings[n] = Chunking{c.best(), c.related(total, chance[n])}
			if c.LeaveOut {
				chunkings[n].Related = c.related(c.without(chunkings[n].Related/total), chance[n])
			}
		}
	}
	return chunkings
}

// independent returns each pair's probability under a unigram model of each side.
func independent(pairs []Pair) []float64 {
	probs := slices.Repeat([]float64{1}, len(pairs))
	for _, side := range []func(Pair) []int32{
		func(p Pair) []int32 { return p.Source },
		func(p Pair) []int32 { return p.Target },
	} {
		var counts []float64
		total := 0.0
		for _, pair := range pairs {
			for _, symbol := range side(pair) {
				for int(symbol) >= len(counts) {
					counts = append(counts, 0)
				}
				counts[symbol]++
				total++
			}
		}
		for n, pair := range pairs {
			for _, symbol := range side(pair) {
				probs[n] *= counts[symbol] / total
			}
		}
	}
	return probs
}

type chunker struct {
	MonotoneOptions
	index  map[uint64]int32 // of chunks, by hash
	chunks []chunk
	unit   float64 // turns a smoothed count into a probability
	// The rest of a source can cover at most growth times its length, plus slack.
	growth, slack int

	// The lattice of the latest pair. A node is a position on each side, and
	// edges are in order of the node that they leave.
	edges       []edge
	alpha, beta []float64
}

type chunk struct {
	prior, weight float64
	// count is of the round under way, and seen of the one before.
	count, seen float64
}

type edge struct {
	from, to, chunk int32
	shape           Shape
}

func (c *chunker) related(total, chance float64) float64 {
	return (1 - c.Noise) * total / ((1-c.Noise)*total + c.Noise*chance)
}

func (c *chunker) chunkOf(source, target []int32) int32 {
	const prime = 0x9E3779B97F4A7C15
	hash := uint64(len(source)+1) * prime
	for _, side := range [2][]int32{source, target} {
		for _, symbol := range side {
			hash = (hash ^ hash>>29 ^ uint64(symbol)) * prime
		}
	}
	id, ok := c.index[hash]
	if !ok {
		id = int32(len(c.chunks))
		c.index[hash] = id
		prior := c.Prior(source, target)
		c.chunks = append(c.chunks, chunk{prior: prior, weight: c.unit * chunk{prior: prior}.smoothed(0)})
	}
	return id
}

// forward builds the lattice of a pair, and returns the weight of all its paths.
func (c *chunker) forward(pair Pair) float64 {
	if len(pair.Source) == 0 || len(pair.Target) == 0 || max(len(pair.Source), len(pair.Target)) > MaxMonotone {
		return 0
	}
	// A node far behind the best in its row seldom catches up, unless the best
	// turns out to be a dead end.
	if total := c.search(pair, 1e-7); total > 0 {
		return total
	}
	return c.search(pair, 0)
}

func (c *chunker) search(pair Pair, beam float64) float64 {
	rows, width := len(pair.Source)+1, len(pair.Target)+1
	c.edges, c.alpha = c.edges[:0], zeroed(c.alpha, rows*width)
	c.alpha[0] = 1
	for i := range rows {
		row := c.alpha[i*width:][:width]
		least := slices.Max(row) * beam
		for j := range row {
			if row[j] <= least {
				continue
			}
			for _, shape := range c.Shapes {
				toI, toJ := i+int(shape.Source), j+int(shape.Target)
				if toI >= rows || toJ >= width || width-1-toJ > (rows-1-toI)*c.growth+c.slack {
					continue
				}
				e := edge{int32(i*width + j), int32(toI*width + toJ), c.chunkOf(pair.Source[i:toI], pair.Target[j:toJ]), shape}
				c.alpha[e.to] += row[j] * c.chunks[e.chunk].weight
				c.edges = append(c.edges, e)
			}
		}
	}
	if total := c.alpha[len(c.alpha)-1]; total > 1e-300 {
		return total
	}
	return 0
}

// count adds the weight of the paths through each edge, scaled, to its chunk.
func (c *chunker) count(scale float64) {
	c.beta = zeroed(c.beta, len(c.alpha))
	c.beta[len(c.beta)-1] = scale
	for _, e := range slices.Backward(c.edges) {
		chunk := &c.chunks[e.chunk]
		onward := chunk.weight * c.beta[e.to]
		c.beta[e.from] += onward
		chunk.count += c.alpha[e.from] * onward
	}
}

// maximise ends a round.
func (c *chunker) maximise() {
	total := math.SmallestNonzeroFloat32
	for _, chunk := range c.chunks {
		total += chunk.smoothed(chunk.count)
	}
	c.unit = 1 / total
	for i := range c.chunks {
		chunk := &c.chunks[i]
		chunk.weight, chunk.seen, chunk.count = c.unit*chunk.smoothed(chunk.count), chunk.count, 0
	}
}

// smoothed discounts small counts, as variational Bayes does, which favours chunks
// that pairs share. A chunk that the data bears out is freed from most of its prior.
func (c chunk) smoothed(count float64) float64 {
	return math.Sqrt(c.prior)*count*count/(count+0.5) + 0.01*c.prior
}

// without returns the weight of the lattice, once its own counts at the given
// scale are taken from the model.
func (c *chunker) without(scale float64) float64 {
	c.count(scale)
	clear(c.alpha[1:])
	for _, e := range c.edges {
		chunk := c.chunks[e.chunk]
		c.alpha[e.to] += c.alpha[e.from] * c.unit * chunk.smoothed(max(chunk.seen-chunk.count, 0))
	}
	for _, e := range c.edges {
		c.chunks[e.chunk].count = 0
	}
	return c.alpha[len(c.alpha)-1]
}

// best returns the heaviest path through the lattice.
func (c *chunker) best() []Shape {
	c.beta = zeroed(c.beta, len(c.alpha))
	last := int32(len(c.beta) - 1)
	c.beta[last] = 1
	next := make([]int32, len(c.beta))
	for i, e := range slices.Backward(c.edges) {
		// The margin settles ties by position, not by rounding, and so alike in all pairs.
		if weight := c.chunks[e.chunk].weight * c.beta[e.to]; weight > c.beta[e.from]*(1+1e-9) {
			c.beta[e.from], next[e.from] = weight, int32(i)
		}
	}
	var shapes []Shape
	for node := int32(0); node != last; node = c.edges[next[node]].to {
		shapes = append(shapes, c.edges[next[node]].shape)
	}
	return shapes
}
