package editdist

import "slices"

// The screen scores many sources side by side in vector registers (Rognes 2011). It
// works in float32, of which twice as many fit, and allows for what that loses.

const laneCount = 32

// lanes holds a number for each source of a block.
type lanes [laneCount]float32

const (
	// certain stands for a probability of 1, so that small ones do not underflow.
	certain = 0x1p120
	// least replaces any smaller factor, which keeps the result an upper bound.
	least = 0x1p-100
	// A result is too low by no more than the share slack, and then the amount lost.
	// That holds for words of up to a thousand segments.
	slack, lost = 1e-3, 0x1p-100
)

// A block is some sources of one length, with their chances laid out in lanes.
type block struct {
	*Index
	outcomes []int // those that the words have
	sources  []source

	deleted []lanes // by place in the sources
	edits   []edit  // by outcome and place
	rows    []lanes // by prefix of the word, and place: the forward probabilities
	weight  lanes   // the chance that nothing follows the last place, times the weight of the heaviest entry
}

type edit struct{ becomes, inserted lanes }

func (b *block) load(sources []source, longest int) {
	width, nothing := len(sources[0].contexts), b.model.nothing()
	b.sources, b.weight = sources, lanes{}
	b.deleted, b.edits, b.rows = resize(b.deleted, width), resize(b.edits, width*len(b.outcomes)), resize(b.rows, width*(longest+1))
	var contexts [laneCount]int32
	var stop, chance lanes
	for lane := range laneCount {
		stop[lane], chance[lane] = 1, certain
	}
	for i := range width {
		for lane := range laneCount {
			contexts[lane] = sources[min(lane, len(sources)-1)].contexts[i]
		}
		for o, outcome := range b.outcomes {
			e, becomes, inserts := &b.edits[o*width+i], b.becomes[outcome], b.inserts[outcome]
			for lane, c := range &contexts {
				e.becomes[lane], e.inserted[lane] = atLeast(stop[lane]*becomes[c]), inserts[c]
			}
		}
		for lane, c := range &contexts {
			b.deleted[i][lane] = atLeast(stop[lane] * b.becomes[nothing][c])
			chance[lane] *= b.deleted[i][lane]
			stop[lane] = b.inserts[nothing][c]
		}
		b.rows[i] = chance
	}
	for lane, s := range sources {
		b.weight[lane] = atLeast(stop[lane] * float32(b.lexicon.weights[s.entries[0]]))
	}
}

func atLeast(factor float32) float32 {
	if factor < least { // max would spend time on NaN and −0
		return least
	}
	return factor
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// screen has a query consider the sources that may be good enough. It keeps the rows
// that the word shares with the last.
func (b *block) screen(q *query) {
	mayEnter := func(joint float32) bool { return float64(joint)+lost > q.floor*(certain*(1-slack)) }
	width := len(b.deleted)
	if !mayEnter(forward(b.rows[q.shared*width:], b.deleted, b.edits, q.word[q.shared:], &b.weight)) {
		return
	}
	last := &b.rows[(len(q.word)+1)*width-1]
	for lane, s := range b.sources {
		if mayEnter(last[lane] * b.weight[lane]) {
			q.consider(b.Index, s)
		}
	}
}

// forwardGo fills a row for each segment after the first row, and returns the
// greatest of the last chances, each times its weight.
func forwardGo(rows, deleted []lanes, edits []edit, word []int32, weight *lanes) (greatest float32) {
	width := len(deleted)
	for _, outcome := range word {
		left, diagonal := new(lanes), new(lanes)
		for i := range width {
			e, above, here := &edits[int(outcome)*width+i], &rows[i], &rows[width+i]
			for lane := range here {
				here[lane] = cell(left[lane], deleted[i][lane], diagonal[lane], e.becomes[lane], above[lane], e.inserted[lane])
			}
			left, diagonal = here, above
		}
		rows = rows[width:]
	}
	for lane, chance := range &rows[width-1] {
		greatest = max(greatest, chance*weight[lane])
	}
	return greatest
}
