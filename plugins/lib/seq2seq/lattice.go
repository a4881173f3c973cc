package seq2seq

import (
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/nn"
	"github.com/etymon-nlp/etymon/plugins/lib/vec"
)

const (
	// none is no column and no cell.
	none = -1
	// slack is by how many target symbols an alignment may stray from the given
	// one. More costs time and gains nothing.
	slack = 1
	// copyStates counts the ways in which the last two symbols written may equal the
	// one that is being read, which tells whether it has been copied yet.
	copyStates = 4
)

// lattice is the ways in which a speller can write a batch from one end. A cell is
// a source symbol, with so much of the target written.
type lattice struct {
	// The decoder reads the features in previous: for each target, nothing and
	// then its symbols.
	previous [][]int32
	lengths  []int

	// cells holds those of each spelling from its entry of firsts, in an order in
	// which steps go forward. The three lists after it have an entry for each.
	cells                              []cell
	sourceRows, targetRows, copyStates []int32
	firsts                             []int
}

type cell struct {
	// written and moved are the cells that the two steps lead to, or none. After a
	// spelling's last cell comes the end.
	written, moved int
	// due is the column of the next target symbol, and copy that of the source's.
	due, copy int32
	bias      []float32 // from the language
}

func (m *Speller) newLattice(direction int, spellings []Spelling, starts []int, fused *fusion) *lattice {
	most := 0 // cells
	for _, s := range spellings {
		for _, chunk := range s.Chunks {
			most += len(chunk) + 2*slack + 1
		}
	}
	l := &lattice{
		firsts: []int{0}, cells: make([]cell, 0, most),
		sourceRows: make([]int32, 0, most), targetRows: make([]int32, 0, most), copyStates: make([]int32, 0, most),
	}
	for n, s := range spellings {
		target := slices.Concat(s.Chunks...)
		if direction == backward {
			slices.Reverse(target)
		}
		firstRow, biases, before := len(l.previous), fused.along(direction, target), 0
		l.previous, l.lengths = append(append(l.previous, nil), pick(m.design.Targets, target)...), append(l.lengths, len(target)+1)
		for step := range s.Source {
			i := position(direction, step, len(s.Source))
			after := before + len(s.Chunks[i])
			low, high, nextLow := max(before-slack, 0), min(after+slack, len(target)), max(after-slack, 0)
			nextFirst := len(l.cells) + high - low + 1
			for j := low; j <= high; j++ {
				c := cell{written: none, moved: none, due: none, copy: m.columns[s.Source[i]], bias: biases[j]}
				if j < high {
					c.written, c.due = len(l.cells)+1, m.columns[target[j]]
				}
				if step < len(s.Source)-1 && j >= nextLow {
					c.moved = nextFirst + j - nextLow
				}
				l.cells, l.copyStates = append(l.cells, c), append(l.copyStates, int32(direction*copyStates)+copyState(s.Source[i], target[:j]))
				l.sourceRows, l.targetRows = append(l.sourceRows, int32(starts[n]+i)), append(l.targetRows, int32(firstRow+j))
			}
			before = after
		}
		l.firsts = append(l.firsts, len(l.cells))
	}
	return l
}

func copyState(symbol int32, written []int32) (way int32) {
	for back := range min(len(written), 2) {
		if written[len(written)-1-back] == symbol {
			way |= 1 << back
		}
	}
	return way
}

// sum returns the log probability of all the paths of each spelling, given the scores
// of each cell's steps. In training, the loss is the negative of their mean.
func (l *lattice) sum(t *nn.Tape, scores *nn.Tensor) []float64 {
	chances, move := t.Softmax(scores, nil), int32(scores.Cols-1)
	logChance := func(cell int, column int32) float64 {
		if column == none {
			return unlisted
		}
		return math.Log(float64(chances.Row(cell)[column]) + math.SmallestNonzeroFloat32)
	}
	// rest is the log probability of finishing from a cell, and writes the share of
	// it that starts by writing.
	rest, writes, logProbs := make([]float64, len(l.cells)), make([]float64, len(l.cells)), make([]float64, len(l.lengths))
	for n := range logProbs {
		last := l.firsts[n+1] - 1
		rest[last] = logChance(last, move)
		for i := last - 1; i >= l.firsts[n]; i-- {
			switch c := l.cells[i]; {
			case c.written == none:
				rest[i] = logChance(i, move) + rest[c.moved]
			case c.moved == none:
				rest[i], writes[i] = logChance(i, c.due)+rest[c.written], 1
			default:
				writing, moving := logChance(i, c.due)+rest[c.written], logChance(i, move)+rest[c.moved]
				rest[i] = max(writing, moving) + math.Log1p(math.Exp(-math.Abs(writing-moving)))
				writes[i] = math.Exp(writing - rest[i])
			}
		}
		logProbs[n] = rest[l.firsts[n]]
		t.AddLoss(-logProbs[n] / float64(len(logProbs)))
	}
	if t.Training() {
		l.learn(scores, chances, writes)
	}
	return logProbs
}

// learn adds to the scores' gradient that of each step's cross-entropy, weighted by
// the share of the paths that take the step.
func (l *lattice) learn(scores, chances *nn.Tensor, writes []float64) {
	const negligible = 1e-7 // and slow, once it is denormal
	visits := make([]float64, len(l.cells))
	for _, first := range l.firsts[:len(l.lengths)] {
		visits[first] = 1 / float64(len(l.lengths))
	}
	for i, c := range l.cells {
		if visits[i] < negligible {
			continue
		}
		writing, moving := visits[i]*writes[i], visits[i]*(1-writes[i])
		if c.written != none {
			visits[c.written] += writing
		}
		if c.moved != none {
			visits[c.moved] += moving
		}
		gradient, learned := scores.Grad.Row(i), moving
		gradient[scores.Cols-1] -= float32(moving)
		if c.due != none {
			gradient[c.due] -= float32(writing)
			learned += writing
		}
		vec.AddScaled(gradient, float32(learned), chances.Row(i))
	}
}
