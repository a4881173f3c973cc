package graphone

import (
	"cmp"
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
	"github.com/etymon-nlp/etymon/plugins/lib/vec"
)

// Hypothesis is a sequence of units, with its log probability in each direction.
type Hypothesis struct {
	Path           []int32
	Grams, Network [directions]float64
}

// Decoder finds the likeliest sequences of units by beam search.
type Decoder struct {
	*Model
	outputRows [][]int32

	// What is known about the current word.
	word   []int32
	shared []float32 // for each network and position, the source's part of the hidden layer
	// predicted holds, for each direction and position, where in logProbs the
	// networks' answer for each history begins. Hypotheses share most histories.
	predicted [directions][][]prediction
	logProbs  []float32

	softmax           softmax
	keys              []uint64
	rows              []int32
	hidden            []float32
	ones, wordWeights []float32
	nodes             []node
}

type prediction struct {
	history history
	start   int
}

// node is a partial hypothesis.
type node struct {
	score   float32
	state   ngram.State
	history history
	parent  int32
}

// Decoder returns a decoder for use by one goroutine.
func (m *Model) Decoder() *Decoder {
	return &Decoder{
		Model: m, outputRows: m.outputRows(m.Choices),
		ones: slices.Repeat([]float32{1}, maxGroup), wordWeights: slices.Repeat([]float32{wordScale}, maxGroup),
	}
}

// Decode returns the best few paths of a search in each direction, each once. It
// returns none if a symbol of the word has no choices.
func (d *Decoder) Decode(word []int32, beam int) []Hypothesis {
	if !d.canRead(word) {
		return nil
	}
	d.read(word)
	var found []Hypothesis
	for direction := range directions {
		for _, path := range d.search(direction, beam) {
			if !slices.ContainsFunc(found, func(h Hypothesis) bool { return slices.Equal(h.Path, path) }) {
				found = append(found, d.score(path))
			}
		}
	}
	return found
}

func (d *Decoder) canRead(word []int32) bool {
	return !slices.ContainsFunc(word, func(symbol int32) bool { return len(d.Choices[symbol]) == 0 })
}

func (d *Decoder) read(word []int32) {
	d.word, d.shared, d.logProbs = word, d.shared[:0], d.logProbs[:0]
	for direction, predicted := range d.predicted {
		predicted = slices.Grow(predicted[:0], len(word))[:len(word)]
		for i := range predicted {
			predicted[i] = predicted[i][:0]
		}
		d.predicted[direction] = predicted
	}
	for _, n := range d.Networks {
		d.hidden = append(d.hidden[:0], make([]float32, n.input.Cols)...)
		d.keys = wordFeatures(d.keys[:0], word)
		d.add(n, d.hidden, d.wordWeights)
		for i := range word {
			d.shared = append(d.shared, d.hidden...)
			d.keys = d.positionFeatures(d.keys[:0], word, i)
			d.add(n, d.shared[len(d.shared)-len(d.hidden):], d.ones)
		}
	}
}

// add adds the vectors of d.keys to a hidden layer.
func (d *Decoder) add(n *Network, hidden, weights []float32) {
	d.rows = n.lookUp(d.rows[:0], d.keys)
	n.input.Gather(hidden, d.rows, weights)
}

// predict returns the networks' log probability of each choice at position i.
func (d *Decoder) predict(direction, i int, h history) []float32 {
	rows, known := d.outputRows[d.word[i]], &d.predicted[direction][i]
	for _, p := range *known {
		if p.history == h {
			return d.logProbs[p.start:][:len(rows)/2]
		}
	}
	start := len(d.logProbs)
	*known, d.logProbs = append(*known, prediction{h, start}), append(d.logProbs, make([]float32, len(rows)/2)...)
	logProbs, share := d.logProbs[start:], 1/float32(len(d.Networks))
	if len(logProbs) == 1 {
		return logProbs
	}
	d.keys = d.historyFeatures(d.keys[:0], direction, h)
	for k, n := range d.Networks {
		copy(d.hidden, d.shared[(k*len(d.word)+i)*len(d.hidden):])
		d.add(n, d.hidden, d.ones)
		vec.Gate(d.hidden, d.hidden, d.ones[:len(d.hidden)])
		scores, _, sum := d.softmax.compute(n.output[direction], rows, d.hidden)
		logSum := float32(math.Log(float64(sum)))
		for c, score := range scores {
			logProbs[c] += share * (score - logSum)
		}
	}
	return logProbs
}

// margin is how many nats a hypothesis may lag behind the best.
const margin = 16

// search returns up to beam paths, by the sum of the n-grams' and networks' scores.
func (d *Decoder) search(direction, beam int) [][]int32 {
	grams := d.Grams[direction]
	d.nodes = append(d.nodes[:0], node{state: grams.Start(), history: history{outside, outside}})
	first := 0 // of the nodes of the latest step, which are sorted
	for step := range d.word {
		i, end := position(direction, step, len(d.word)), len(d.nodes)
		floor := float32(math.Inf(-1))
		for parent := first; parent < end && d.nodes[parent].score > floor; parent++ {
			from := d.nodes[parent]
			logProbs := d.predict(direction, i, from.history)
			for c, unit := range d.Choices[d.word[i]] {
				// The n-grams can only lower this, so most choices need no lookup.
				score := from.score + logProbs[c]
				if score <= floor {
					continue
				}
				logProb, state := grams.Score(from.state, unit)
				if step == len(d.word)-1 {
					closing, _ := grams.Score(state, ngram.End)
					logProb += closing
				}
				score += logProb
				if score > floor {
					floor = d.keep(node{score, state, history{unit, from.history[0]}, int32(parent)}, end, beam)
				}
			}
		}
		for d.nodes[len(d.nodes)-1].score < floor {
			d.nodes = d.nodes[:len(d.nodes)-1]
		}
		first = end
	}
	paths := make([][]int32, 0, beam)
	for _, n := range d.nodes[first:] {
		path := make([]int32, len(d.word))
		for step := len(path) - 1; step >= 0; step, n = step-1, d.nodes[n.parent] {
			path[position(direction, step, len(path))] = n.history[0]
		}
		paths = append(paths, path)
	}
	return paths
}

// keep sorts n into the nodes from first on, and returns the score that the next must beat.
func (d *Decoder) keep(n node, first, beam int) float32 {
	place, _ := slices.BinarySearchFunc(d.nodes[first:], n, func(a, b node) int { return cmp.Compare(b.score, a.score) })
	d.nodes = slices.Insert(d.nodes, first+place, n)
	floor := d.nodes[first].score - margin
	if len(d.nodes)-first >= beam {
		d.nodes = d.nodes[:first+beam]
		floor = max(floor, d.nodes[len(d.nodes)-1].score)
	}
	return floor
}

// Score scores another path for the word that was last decoded, if all its units
// are among the choices.
func (d *Decoder) Score(path []int32) (h Hypothesis, ok bool) {
	for i, unit := range path {
		if _, ok := slices.BinarySearch(d.Choices[d.word[i]], unit); !ok {
			return h, false
		}
	}
	return d.score(path), true
}

func (d *Decoder) score(path []int32) Hypothesis {
	h := Hypothesis{Path: path}
	for direction, grams := range d.Grams {
		var logProb float32
		state := grams.Start()
		for step := range path {
			i := position(direction, step, len(path))
			logProb, state = grams.Score(state, path[i])
			h.Grams[direction] += float64(logProb)
			choice, _ := slices.BinarySearch(d.Choices[d.word[i]], path[i])
			h.Network[direction] += float64(d.predict(direction, i, historyAt(path, direction, i))[choice])
		}
		logProb, _ = grams.Score(state, ngram.End)
		h.Grams[direction] += float64(logProb)
	}
	return h
}
