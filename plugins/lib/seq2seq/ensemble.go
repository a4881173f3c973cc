package seq2seq

import (
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/nn"
)

// Path is an edit for each symbol of a source.
type Path struct {
	Edits []int32
	// LogProb is from the start of the source, and then from its end.
	LogProb [directions]float64
}

// Ensemble averages the log probabilities of transducers that differ only in
// their weights. It serves one goroutine.
type Ensemble struct {
	members []*Transducer
	vectors []*nn.Tensor // of each member's choices
	tape    *nn.Tape
}

// NewEnsemble returns an ensemble. One without members finds and scores nothing.
func NewEnsemble(members []*Transducer) *Ensemble {
	e := &Ensemble{members: members, tape: nn.NewTape(1)}
	for _, m := range members {
		e.vectors = append(e.vectors, m.written.Sums(e.tape, m.choices))
	}
	return e
}

// Search scores the given paths for a source, and after them the others that the
// first member finds with a beam from each end. It finds none if a symbol has no
// choices.
func (e *Ensemble) Search(source []int32, given [][]int32, beam int) (paths []Path) {
	all := slices.Clone(given)
	for i, m := range e.members {
		e.tape.Scope(func() {
			r := m.encode(e.tape, e.vectors[i], [][]int32{source}, 0)
			if i == 0 {
				for _, edits := range slices.Concat(r.search(forward, beam), r.search(backward, beam)) {
					if !slices.ContainsFunc(all, func(other []int32) bool { return slices.Equal(other, edits) }) {
						all = append(all, edits)
					}
				}
				paths = make([]Path, len(all))
			}
			for direction := 0; direction < directions && len(all) > 0; direction++ {
				for n, logProb := range r.follow(direction, all, make([]int, len(all))) {
					paths[n].Edits = all[n]
					paths[n].LogProb[direction] += logProb / float64(len(e.members))
				}
			}
		})
	}
	return paths
}

// Score returns one member's log probabilities of some paths for a source.
func (e *Ensemble) Score(member int, source []int32, paths [][]int32) [][directions]float64 {
	logProbs := make([][directions]float64, len(paths))
	e.tape.Scope(func() {
		r := e.members[member].encode(e.tape, e.vectors[member], [][]int32{source}, 0)
		for direction := range directions {
			for n, logProb := range r.follow(direction, paths, make([]int, len(paths))) {
				logProbs[n][direction] = logProb
			}
		}
	})
	return logProbs
}

// search returns the likeliest paths for the one source that r has read.
func (r *reading) search(direction, width int) (paths [][]int32) {
	b := beam{width: width, open: []*node{{}}}
	var state nn.State
	for step := 0; step < len(r.source) && len(b.open) > 0; step++ {
		at := position(direction, step, len(r.source))
		previous, parents := make([][]int32, len(b.open)), make([]int32, len(b.open))
		if step > 0 {
			for i, n := range b.open {
				previous[i], parents[i] = r.design.Edits[n.symbol], n.row
			}
			state = nn.State{Output: r.t.Gather(state.Output, parents), Memory: r.t.Gather(state.Memory, parents)}
		}
		choices := r.design.Choices[r.source[at]]
		scores, chances, end := r.decode(direction, slices.Repeat([]int32{int32(at)}, len(b.open)), previous, slices.Repeat([]int{1}, len(b.open)), state)
		for row, parent := range b.open {
			best := argmax(scores.Row(row)[:len(choices)])
			logSum := scores.Row(row)[best] - float32(math.Log(float64(chances.Row(row)[best])))
			b.offer(node{parent: parent, row: int32(row)}, parent.logProb-logSum, 0, scores.Row(row)[:len(choices)])
		}
		for i := range b.next {
			b.next[i].symbol = choices[b.next[i].symbol]
		}
		b.advance(-1)
		state = end
	}
	for _, n := range b.open {
		edits, _ := n.trace()
		if direction == backward {
			slices.Reverse(edits)
		}
		paths = append(paths, edits)
	}
	return paths
}
