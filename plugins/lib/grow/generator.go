package grow

import (
	"fmt"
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

// written returns the units that the generator chose.
func (d draft) written() []int32 {
	if d.closed {
		return append(slices.Clone(d.units[d.given:]), edge)
	}
	return d.units[d.given:]
}

// partLen is how many sequences of a batch are on the tape at once.
const partLen = 32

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
		x = g.norms[i].Apply(t, x)
		if x.Cols == in.Cols {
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
	var weights, logProbs []float32
	for i, d := range drafts {
		reward := float32(1)
		if rewards != nil {
			reward = rewards[i]
		}
		weights = append(weights, slices.Repeat([]float32{reward}, len(d.written()))...)
	}
	vec.Scale(weights, 1/float32(len(weights)))
	embeddings := g.embeddings(t)
	for part := range slices.Chunk(drafts, partLen) {
		t.Scope(func() {
			scores, targets := g.follow(t, embeddings, part, dropout)
			logProbs = append(logProbs, t.CrossEntropy(scores, targets, weights[len(logProbs):])...)
		})
	}
	return logProbs
}

// follow reads whole drafts, and predicts each unit that they wrote.
func (g *generator) follow(t *nn.Tape, embeddings *nn.Tensor, drafts []draft, dropout float64) (scores *nn.Tensor, targets []int32) {
	var inputs []int32
	var lengths []int
	var spans []nn.Span
	for _, d := range drafts {
		for j, unit := range d.written() {
			targets, spans = append(targets, unit), append(spans, nn.Span{From: len(inputs), To: len(inputs) + d.given + j + 1})
		}
		inputs, lengths = append(append(inputs, edge), d.units...), append(lengths, 1+len(d.units))
	}
	for i := range inputs {
		if dropout > 0 && t.Rand.Float64() < dropout/3 {
			inputs[i] = -1 // the whole unit is dropped
		}
	}
	states := g.read(t, t.Gather(embeddings, inputs), lengths, make([]nn.State, len(g.layers)), dropout)
	return g.predict(t, embeddings, history{states, g.key.Apply(t, states)}, spans, dropout), targets
}
