package seq2seq

import (
	"cmp"
	"math"
	"slices"
)

// node is the last symbol of a partial hypothesis.
type node struct {
	parent           *node
	symbol, attended int32
	row              int32 // of the decoder's state after its parent
	logProb          float32
	coverage
}

// trace returns the symbols that lead to n, and what each attended to.
func (n *node) trace() (symbols, attended []int32) {
	for ; n.parent != nil; n = n.parent {
		symbols, attended = append(symbols, n.symbol), append(attended, n.attended)
	}
	slices.Reverse(symbols)
	slices.Reverse(attended)
	return symbols, attended
}

// repeats reports whether the run of symbols that ends at n has occurred before.
func (n *node) repeats(run int) bool {
	for earlier := n.parent; run > 0 && earlier != nil; earlier = earlier.parent {
		same := 0
		for a, b := n, earlier; b.parent != nil && a.symbol == b.symbol; a, b = a.parent, b.parent {
			same++
			if same == run {
				return true
			}
		}
	}
	return false
}

// beam is the search for one source. It narrows as hypotheses finish.
type beam struct {
	width, source int
	shortest      int
	noRepeat      int
	constraint
	open     []*node
	next     []node // the best ways to go on, in order
	finished []Hypothesis
}

// allowed returns the first and last symbol that may be written at a step.
func (b *beam) allowed(step int, edge int32) (first, last int32) {
	switch {
	case b.source == 0 || step == 2*b.source+10:
		return edge, edge
	case step < b.shortest:
		return 0, edge - 1
	}
	return 0, edge
}

// extend offers the children of a node, given the model's scores and their log-sum-exp.
func (b *beam) extend(child node, scores []float32, total float32, step int, edge int32) {
	if b.bonus != nil && b.source > 0 {
		b.extendConstrained(child, scores, total, step, edge)
		return
	}
	first, last := b.allowed(step, edge)
	base := child.parent.logProb - total
	b.offer(child, base, first, scores[first:last+1])
	if len(b.next) == 0 { // every symbol would repeat a run
		b.offer(child, base, edge, scores[edge:edge+1])
	}
}

// offer keeps the best of the children of a node, whose symbols count from first.
func (b *beam) offer(child node, base float32, first int32, scores []float32) {
	for i, score := range scores {
		if !b.admits(base + score) {
			continue
		}
		child.symbol, child.logProb = first+int32(i), base+score
		if !child.repeats(b.noRepeat) {
			b.insert(child)
		}
	}
}

func (b *beam) admits(logProb float32) bool {
	room := b.width - len(b.finished)
	return len(b.next) < room || logProb > b.next[room-1].logProb
}

func (b *beam) insert(child node) {
	place, _ := slices.BinarySearchFunc(b.next, child.logProb, func(n node, score float32) int { return cmp.Compare(score, n.logProb) })
	b.next = slices.Insert(b.next, place, child)
	b.next = b.next[:min(len(b.next), b.width-len(b.finished))]
}

func (b *beam) advance(edge int32) {
	b.open = b.open[:0]
	for _, n := range b.next {
		if n.symbol != edge {
			b.open = append(b.open, &n)
			continue
		}
		target, attended := n.parent.trace()
		b.finished = append(b.finished, Hypothesis{target, attended, float64(n.logProb)})
	}
	b.next = b.next[:0]
}

func (b *beam) ranked(power float64) []Hypothesis {
	merit := func(h Hypothesis) float64 { return h.LogProb / math.Pow(float64(len(h.Target)+1), power) }
	slices.SortStableFunc(b.finished, func(x, y Hypothesis) int { return cmp.Compare(merit(y), merit(x)) })
	return b.finished
}

func argmax(x []float32) (best int32) {
	for i, v := range x {
		if v > x[best] {
			best = int32(i)
		}
	}
	return best
}
