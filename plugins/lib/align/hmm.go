package align

import "slices"

const (
	// reach is the longest jump with a weight of its own. All longer ones share
	// one, which makes a step linear in the source's length, not quadratic.
	reach = 5
	// nullProb is the chance that a target symbol comes from Null, which leaves
	// the position unchanged (Och and Ney 2003).
	nullProb = 0.1
)

// jumps weighs the moves from one target symbol's source to the next one's.
type jumps struct {
	near [2*reach + 1]float64 // by distance + reach
	far  float64              // for each position out of reach
	// farChoices is, among counts, far times the mean number of such positions.
	farChoices float64
}

func initialJumps() *jumps {
	j := &jumps{far: 0.02}
	for d := -reach; d <= reach; d++ {
		j.near[d+reach] = 1 / float64(2+(d-1)*(d-1)*2)
	}
	return j
}

func (j *jumps) update(counts *jumps) {
	for d, count := range counts.near {
		j.near[d] = count + 0.1
	}
	j.far = (counts.far + 0.1) * (counts.far + 1) / (counts.farChoices + 1)
}

// trellis is the working memory of one pair. Position 0 is before the source.
type trellis struct {
	emit         []float64 // probabilities of emission, and then posteriors
	mass, linked []float64 // forward: at each position, and the part not from Null
	scale        []float64
	rows         []float64
	jumps        jumps // expected counts, summed over pairs
}

func zeroed[T any](buffer []T, n int) []T {
	buffer = slices.Grow(buffer[:0], n)[:n]
	clear(buffer)
	return buffer
}

// near returns the first and last source position within reach of from.
func near(from, width int) (first, last int) { return max(1, from-reach), min(width-1, from+reach) }

// forwardBackward turns t.emit into posteriors and adds to t.jumps.
func (t *trellis) forwardBackward(j *jumps, width int) []float64 {
	steps := len(t.emit) / width
	t.mass, t.linked = zeroed(t.mass, (steps+1)*width), zeroed(t.linked, steps*width)
	t.scale, t.rows = zeroed(t.scale, steps), zeroed(t.rows, 3*width)
	leave := t.rows[:width] // turns the weight of a jump from here into a probability
	for from := range leave {
		first, last := near(from, width)
		total := j.far * float64(width-2-last+first)
		for to := first; to <= last; to++ {
			total += j.near[to-from+reach]
		}
		leave[from] = (1 - nullProb) / total
	}
	t.forward(j, leave)
	t.backward(j, leave)
	return t.emit
}

func (t *trellis) forward(j *jumps, leave []float64) {
	width := len(leave)
	t.mass[0] = 1
	for step := range t.scale {
		at := step * width
		emit, linked := t.emit[at:][:width], t.linked[at:][:width]
		before, after := t.mass[at:][:width], t.mass[at+width:][:width]
		anywhere := 0.0
		for from, mass := range before {
			mass *= leave[from]
			anywhere += mass * j.far
			first, last := near(from, width)
			arrivals := linked[first : last+1]
			for k, weight := range j.near[first-from+reach:][:len(arrivals)] {
				arrivals[k] += mass * (weight - j.far)
			}
		}
		total := 0.0
		for to := range after {
			if to > 0 {
				linked[to] = max(linked[to]+anywhere, 0) * emit[to]
			}
			after[to] = linked[to] + before[to]*nullProb*emit[0]
			total += after[to]
		}
		t.scale[step] = 1 / total
		for to := range after {
			after[to] *= t.scale[step]
		}
	}
}

func (t *trellis) backward(j *jumps, leave []float64) {
	width := len(leave)
	rest, arrive := t.rows[width:2*width], t.rows[2*width:]
	for i := range rest {
		rest[i] = 1
	}
	for step := len(t.scale) - 1; step >= 0; step-- {
		at, scale := step*width, t.scale[step]
		emit, linked, before := t.emit[at:][:width], t.linked[at:][:width], t.mass[at:][:width]
		stay, all := nullProb*emit[0]*scale, 0.0
		for to := 1; to < width; to++ {
			arrive[to] = emit[to] * rest[to] * scale
			all += arrive[to]
			emit[to] = linked[to] * rest[to] * scale
		}
		emit[0] = 0
		for from, mass := range before {
			emit[0] += mass * stay * rest[from]
			mass *= leave[from]
			first, last := near(from, width)
			onward, distant := 0.0, all
			for k, a := range arrive[first : last+1] {
				d := first + k - from + reach
				onward += a * j.near[d]
				distant -= a
				t.jumps.near[d] += mass * a * j.near[d]
			}
			distant = max(distant, 0) * j.far
			t.jumps.far += mass * distant
			t.jumps.farChoices += mass * distant * float64(width-2-last+first)
			rest[from] = (onward+distant)*leave[from] + stay*rest[from]
		}
	}
}
