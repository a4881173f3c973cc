package grow

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/nn"
	"github.com/etymon-nlp/etymon/plugins/lib/vec"
)

// A draft is a sequence of units, of which a generator is given the first and
// writes the others.
type draft struct {
	units  []int32
	given  int
	closed bool // whether an edge follows; if not, it was cut off
}

// generator is an LSTM language model that attends to its own earlier states
// (Mei, Bansal and Walter 2017). Its output layer is its embedding, transposed
// (Press and Wolf 2017), and a unit's embedding is its own vector plus those of
// its traits.
type generator struct {
	own, shared  nn.Embedding
	traits       [][]int32
	layers       []nn.LSTM
	norms        []nn.LayerNorm
	query, key   nn.Linear
	merge        nn.Linear
	relevant     *nn.Param // turns a query and a key into a score
	unigrams     []float32 // log counts, from which the scores depart
	hidden, most int
}

const attentionWidth, inputScale = 32, 4

// newGenerator adds one that writes no sequence longer than most.
func newGenerator(p *nn.Params, name string, u units, unigrams []float32, most int, o Options) *generator {
	traits, count := u.traits()
	g := &generator{
		own:      p.Embedding(name+".own", u.len(), o.Dimensions),
		shared:   p.Embedding(name+".shared", count, o.Dimensions),
		query:    p.Linear(name+".query", o.Hidden, attentionWidth),
		key:      p.Linear(name+".key", o.Hidden, attentionWidth),
		relevant: p.New(name+".relevant", 1, attentionWidth, 0.1),
		merge:    p.Linear(name+".merge", 2*o.Hidden, o.Dimensions),
		traits:   traits, unigrams: unigrams, hidden: o.Hidden, most: most,
	}
	for i, in := 0, o.Dimensions; i < o.Layers; i, in = i+1, o.Hidden {
		g.layers = append(g.layers, p.LSTM(fmt.Sprint(name, ".lstm", i), in, o.Hidden))
		g.norms = append(g.norms, p.LayerNorm(fmt.Sprint(name, ".norm", i), o.Hidden))
	}
	// Short embeddings and known frequencies make it start as a unigram model.
	vec.Scale(g.own.Table.Data, 1.0/inputScale)
	vec.Scale(g.shared.Table.Data, 1.0/inputScale)
	return g
}

func (g *generator) embeddings(t *nn.Tape) *nn.Tensor {
	sum := t.Use(g.own.Table)
	for _, kind := range g.traits {
		sum = t.Add(sum, g.shared.Lookup(t, kind))
	}
	return sum
}

// read runs the layers from their states, which it advances.
func (g *generator) read(t *nn.Tape, x *nn.Tensor, lengths []int, states []nn.State, dropout float64) *nn.Tensor {
	x = t.Scale(x, inputScale)
	for i, layer := range g.layers {
		in := t.Dropout(x, dropout)
		x, states[i] = layer.Run(t, in, lengths, states[i])
		if x = g.norms[i].Apply(t, x); x.Cols == in.Cols {
			x = t.Add(x, in)
		}
	}
	return x
}

// history is the states that a generator may attend to.
type history struct{ states, keys *nn.Tensor }

// predict scores the unit that follows each of the rows of past, each of which
// is the last of its span.
func (g *generator) predict(t *nn.Tape, embeddings *nn.Tensor, past history, spans []nn.Span, dropout float64) *nn.Tensor {
	rows := make([]int32, len(spans))
	for i, span := range spans {
		rows[i] = int32(span.To - 1)
	}
	now := t.Gather(past.states, rows)
	weights := t.Softmax(t.AdditiveScores(g.query.Apply(t, now), past.keys, t.Use(g.relevant), spans), spans)
	merged := g.merge.Apply(t, t.Dropout(t.Concat(now, t.Mix(weights, past.states, spans)), dropout))
	scores := t.MatMulT(t.Dropout(merged, dropout), embeddings)
	for i := range scores.Rows {
		vec.AddScaled(scores.Row(i), 1, g.unigrams)
	}
	return scores
}

// score adds the cross-entropy of what the drafts wrote to the loss: the mean
// over units, with each draft's counted by its reward if rewards is not nil.
// It returns the log probability of each of those units.
func (g *generator) score(t *nn.Tape, drafts []draft, rewards []float32, dropout float64) []float32 {
	var inputs, targets []int32
	var lengths []int
	var spans []nn.Span
	var weights []float32
	for i, d := range drafts {
		first, written := len(inputs), d.units[d.given:]
		inputs, lengths = append(append(inputs, edge), d.units...), append(lengths, 1+len(d.units))
		if d.closed {
			written = append(slices.Clip(written), edge)
		}
		for j, unit := range written {
			targets, spans = append(targets, unit), append(spans, nn.Span{From: first, To: first + d.given + j + 1})
			if rewards != nil {
				weights = append(weights, rewards[i])
			}
		}
	}
	for i := range weights {
		weights[i] /= float32(len(weights))
	}
	embeddings := g.embeddings(t)
	for i := range inputs {
		if dropout > 0 && t.Rand.Float64() < dropout/3 {
			inputs[i] = -1 // the whole unit is dropped
		}
	}
	states := g.read(t, t.Gather(embeddings, inputs), lengths, make([]nn.State, len(g.layers)), dropout)
	return t.CrossEntropy(g.predict(t, embeddings, history{states, g.key.Apply(t, states)}, spans, dropout), targets, weights)
}

// write samples the rest of each sequence. It resets t, which must not train.
func (g *generator) write(t *nn.Tape, starts [][]int32, temperature float64, random *rand.Rand) []draft {
	t.Reset()
	drafts, running := make([]draft, len(starts)), make([]int, len(starts))
	var inputs []int32
	var lengths []int
	stride := g.most + 1 // rows of the history for each draft
	for i, start := range starts {
		drafts[i], running[i] = draft{units: slices.Clone(start), given: len(start)}, i
		inputs, lengths = append(append(inputs, edge), start...), append(lengths, 1+len(start))
		stride = max(stride, len(start)+1)
	}
	embeddings, states := g.embeddings(t), make([]nn.State, len(g.layers))
	past := history{t.New(len(starts)*stride, g.hidden), t.New(len(starts)*stride, attentionWidth)}
	for len(running) > 0 {
		read := g.read(t, t.Gather(embeddings, inputs), lengths, states, 0)
		keys, rows, spans := g.key.Apply(t, read), nn.Starts(lengths), make([]nn.Span, len(running))
		for i, number := range running {
			spans[i] = nn.Span{From: number * stride, To: number*stride + 1 + len(drafts[number].units)}
			at := spans[i].To - lengths[i]
			copy(past.states.Slice(at, spans[i].To).Data, read.Slice(rows[i], rows[i+1]).Data)
			copy(past.keys.Slice(at, spans[i].To).Data, keys.Slice(rows[i], rows[i+1]).Data)
		}
		chances := t.Softmax(t.Scale(g.predict(t, embeddings, past, spans, 0), float32(1/temperature)), nil)
		var kept []int32
		var still []int
		inputs = nil
		for i, number := range running {
			d, unit := &drafts[number], draw(chances.Values(i), random)
			if d.closed = unit == edge; !d.closed && len(d.units) < g.most {
				d.units = append(d.units, unit)
				kept, still, inputs = append(kept, int32(i)), append(still, number), append(inputs, unit)
			}
		}
		for i, state := range states {
			states[i] = nn.State{Output: t.Gather(state.Output, kept), Memory: t.Gather(state.Memory, kept)}
		}
		running, lengths = still, slices.Repeat([]int{1}, len(still))
	}
	return drafts
}

func draw(chances []float32, random *rand.Rand) int32 {
	left := random.Float32()
	for unit, chance := range chances {
		if left -= chance; left < 0 {
			return int32(unit)
		}
	}
	return edge // by rounding
}
