package grow

import (
	"math/rand/v2"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/nn"
)

// write samples the rest of each sequence. It resets t, which must not train.
func (g *generator) write(t *nn.Tape, starts [][]int32, temperature float64, random *rand.Rand) []draft {
	t.Reset()
	drafts, embeddings := make([]draft, len(starts)), g.embeddings(t)
	for i, start := range starts {
		drafts[i] = draft{units: slices.Clone(start), given: len(start)}
	}
	for part := range slices.Chunk(drafts, partLen) {
		t.Scope(func() {
			for w := g.newWriter(t, embeddings, part); len(w.running) > 0; {
				t.Scope(func() { w.step(temperature, random) })
			}
		})
	}
	return drafts
}

// writer lengthens drafts a unit at a time.
type writer struct {
	*generator
	tape       *nn.Tape
	embeddings *nn.Tensor
	drafts     []draft
	running    []int32   // the drafts that have not ended
	unread     [][]int32 // for each draft
	states     []nn.State
	past       history
	stride     int // rows of past for each draft
}

func (g *generator) newWriter(t *nn.Tape, embeddings *nn.Tensor, drafts []draft) *writer {
	w := &writer{generator: g, tape: t, embeddings: embeddings, drafts: drafts, stride: g.most + 1}
	for i, d := range drafts {
		w.running, w.unread = append(w.running, int32(i)), append(w.unread, append([]int32{edge}, d.units...))
		w.stride = max(w.stride, len(d.units)+1)
	}
	for range g.layers {
		w.states = append(w.states, nn.State{Output: t.New(len(drafts), g.hidden), Memory: t.New(len(drafts), g.hidden)})
	}
	w.past = history{t.New(len(drafts)*w.stride, g.hidden), t.New(len(drafts)*w.stride, attentionWidth)}
	return w
}

func (w *writer) step(temperature float64, random *rand.Rand) {
	t := w.tape
	var inputs []int32
	var lengths []int
	for _, number := range w.running {
		inputs, lengths = append(inputs, w.unread[number]...), append(lengths, len(w.unread[number]))
	}
	states := make([]nn.State, len(w.states))
	for layer, state := range w.states {
		states[layer] = nn.State{Output: t.Gather(state.Output, w.running), Memory: t.Gather(state.Memory, w.running)}
	}
	read := w.read(t, t.Gather(w.embeddings, inputs), lengths, states, 0)
	keys, rows, spans := w.key.Apply(t, read), nn.Starts(lengths), make([]nn.Span, len(w.running))
	for i, number := range w.running {
		first := int(number) * w.stride
		end := first + 1 + len(w.drafts[number].units)
		spans[i] = nn.Span{From: first, To: end}
		copy(w.past.states.Slice(end-lengths[i], end).Data, read.Slice(rows[i], rows[i+1]).Data)
		copy(w.past.keys.Slice(end-lengths[i], end).Data, keys.Slice(rows[i], rows[i+1]).Data)
		for layer, state := range states {
			copy(w.states[layer].Output.Row(int(number)), state.Output.Row(i))
			copy(w.states[layer].Memory.Row(int(number)), state.Memory.Row(i))
		}
	}
	chances := t.Softmax(t.Scale(w.predict(t, w.embeddings, w.past, spans, 0), float32(1/temperature)), nil)
	var still []int32
	for i, number := range w.running {
		d, unit := &w.drafts[number], draw(chances.Values(i), random)
		d.closed = unit == edge
		if !d.closed && len(d.units) < w.most {
			d.units, w.unread[number], still = append(d.units, unit), []int32{unit}, append(still, number)
		}
	}
	w.running = still
}

func draw(chances []float32, random *rand.Rand) int32 {
	left := random.Float32()
	for unit, chance := range chances {
		left -= chance
		if left < 0 {
			return int32(unit)
		}
	}
	return edge // by rounding
}
