// Package seq2seq holds encoder-decoders over symbols that are numbered from 0:
// [Model] for sentences, and [Transducer] and [Speller] for words, whose symbols
// keep their order. Results have the same bits at any thread count.
package seq2seq

import (
	"fmt"
	"math"

	"github.com/etymon-nlp/etymon/plugins/lib/nn"
	"github.com/etymon-nlp/etymon/plugins/lib/vec"
)

// Shape gives the sizes of a model. Widths are fastest as multiples of 32.
type Shape struct {
	// Sources and Targets are how many symbols each side has.
	Sources int `json:"sources"`
	Targets int `json:"targets"`
	// Embedding is the width of a symbol's vector; 0 means 128.
	Embedding int `json:"embedding"`
	// Hidden is the width of the decoder, and of the encoder's two directions
	// together; 0 means 128.
	Hidden int `json:"hidden"`
	// Layers is the depth of the encoder; 0 means 1.
	Layers int `json:"layers"`
}

// Model reads a source with a bidirectional LSTM, and writes a target with an LSTM
// and the global attention of Luong, Pham and Manning (2015). There is no input
// feeding, so training takes all steps of a batch at once. The decoder attends to
// the source's embeddings as well as its states (Nguyen and Chiang 2018), and its
// output layer is its embedding (Press and Wolf 2017).
//
// It marks the ends of sequences itself, and is safe for concurrent use.
type Model struct {
	shape          Shape
	params         *nn.Params
	source, target nn.Embedding
	encoder        encoder
	decoder        nn.LSTM
	query, merge   nn.Linear
	norm           nn.LayerNorm
	prior          *nn.Param // the targets' log frequencies, from which scores depart
}

func newModel(s Shape, seed uint64) *Model {
	p := nn.NewParams(seed)
	m := &Model{
		shape: s, params: p,
		source:  p.Embedding("source", s.Sources+1, s.Embedding),
		target:  p.Embedding("target", s.Targets+1, s.Embedding),
		decoder: p.LSTM("decoder", s.Embedding, s.Hidden),
		query:   p.Linear("query", s.Hidden, s.Hidden),
		merge:   p.Linear("merge", 2*s.Hidden+s.Embedding, s.Embedding),
		norm:    p.LayerNorm("norm", s.Embedding),
		prior:   p.New("prior", 1, s.Targets+1, 0),
		encoder: newEncoder(p, s.Embedding, s.Hidden/2, s.Layers),
	}
	// Short embeddings make it start as a unigram model.
	vec.Scale(m.source.Table.Data, 0.5)
	vec.Scale(m.target.Table.Data, 0.5)
	return m
}

// Shape returns the model's sizes, with the defaults filled in.
func (m *Model) Shape() Shape { return m.shape }

// edge is the target symbol that comes before the first and after the last.
func (m *Model) edge() int32 { return int32(m.shape.Targets) }

func (m *Model) inputScale() float32 { return float32(math.Sqrt(float64(m.shape.Embedding))) }

// encoder is layers of which each after the first adds to the one below.
type encoder []nn.BiLSTM

func newEncoder(p *nn.Params, in, hidden, layers int) (e encoder) {
	for i := range layers {
		e, in = append(e, p.BiLSTM(fmt.Sprint("encoder", i), in, hidden)), 2*hidden
	}
	return e
}

func (e encoder) run(t *nn.Tape, x *nn.Tensor, lengths []int, dropout float64) *nn.Tensor {
	x = e[0].Run(t, x, lengths)
	for _, layer := range e[1:] {
		x = t.Add(x, layer.Run(t, t.Dropout(x, dropout), lengths))
	}
	return x
}

// memory is a batch of sources as the decoder sees them.
type memory struct {
	keys, values *nn.Tensor
	spans        []nn.Span // of each source, with its end mark
}

func (m *Model) encode(t *nn.Tape, sources [][]int32, dropout float64) memory {
	var symbols []int32
	var spans []nn.Span
	lengths := make([]int, len(sources))
	for i, source := range sources {
		lengths[i] = len(source) + 1
		spans = append(spans, nn.Span{From: len(symbols), To: len(symbols) + lengths[i]})
		symbols = append(append(symbols, source...), int32(m.shape.Sources))
	}
	embedded := t.Dropout(t.Scale(m.source.Lookup(t, symbols), m.inputScale()), dropout)
	states := m.encoder.run(t, embedded, lengths, dropout)
	return memory{states, t.Concat(states, embedded), spans}
}

// steps is some steps of the decoder, for sequences that lie one after another.
type steps struct {
	previous []int32   // the symbol before each step
	spans    []nn.Span // what each step may attend to
	lengths  []int
}

// decode returns for each step the vector that predicts its symbol and the
// weights of its attention, and the states that the sequences end in.
func (m *Model) decode(t *nn.Tape, from memory, s steps, start nn.State, dropout float64) (outputs, attention *nn.Tensor, end nn.State) {
	inputs := t.Dropout(t.Scale(m.target.Lookup(t, s.previous), m.inputScale()), dropout)
	states, end := m.decoder.Run(t, inputs, s.lengths, start)
	attention = t.Softmax(t.DotScores(m.query.Apply(t, states), from.keys, s.spans), s.spans)
	merged := m.merge.Apply(t, t.Concat(states, t.Mix(attention, from.values, s.spans)))
	return t.Dropout(m.norm.Apply(t, t.Tanh(merged)), dropout), attention, end
}

// scores returns, for each output, the product with each symbol's vector plus its offset.
func scores(t *nn.Tape, outputs, vectors *nn.Tensor, offsets []float32) *nn.Tensor {
	y := t.MatMulT(outputs, vectors)
	for i := range y.Rows {
		vec.AddScaled(y.Row(i), 1, offsets)
	}
	return y
}

func (m *Model) allScores(t *nn.Tape, outputs *nn.Tensor) *nn.Tensor {
	return scores(t, outputs, t.Use(m.target.Table), m.prior.Data)
}

// follow adds the steps that write a target, and returns symbols with those that they must write.
func (m *Model) follow(s *steps, span nn.Span, target, symbols []int32) []int32 {
	s.previous, s.lengths = append(append(s.previous, m.edge()), target...), append(s.lengths, len(target)+1)
	for range len(target) + 1 {
		s.spans = append(s.spans, span)
	}
	return append(append(symbols, target...), m.edge())
}

func checkSymbols(side string, count int, sequences ...[]int32) error {
	for _, sequence := range sequences {
		for _, symbol := range sequence {
			if symbol < 0 || int(symbol) >= count {
				return fmt.Errorf("the model has %d %s symbols, so none is numbered %d", count, side, symbol)
			}
		}
	}
	return nil
}
