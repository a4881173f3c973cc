package seq2seq

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/nn"
	"github.com/etymon-nlp/etymon/plugins/lib/vec"
)

// Design says what a [Transducer] reads and writes, and how wide it is.
//
// The vector of a symbol or an edit is the sum of those of its features, which
// are numbered from 0. So what is learned of one vowel, or of copying one letter,
// holds for the others.
type Design struct {
	// Symbols lists the features of each source symbol, and Edits of each edit.
	Symbols [][]int32 `json:"symbols"`
	Edits   [][]int32 `json:"edits"`
	// Choices lists, for each source symbol, the edits that may be made to it.
	Choices [][]int32 `json:"choices"`
	// Width is that of each direction of the encoder, and of the output layer.
	// The embeddings and the decoders have half of it.
	Width int `json:"width"`
	// Layers is the depth of the encoder.
	Layers int `json:"layers"`
}

// Transducer is an encoder-decoder with hard monotonic attention (Aharoni and
// Goldberg 2017) that writes edits (Makarov and Clematide 2018): one for each
// source symbol, to which it then attends. With no alignment to find, it learns
// from a few hundred pairs. Two decoders share the encoder, and work from the two
// ends of the source. It can be stored as JSON, and is safe for concurrent use.
type Transducer struct {
	design                 Design
	params                 *nn.Params
	symbols, read, written nn.Embedding
	encoder                encoder
	decoders               [directions]editDecoder
	// choices holds the features of every symbol's choices, and spans says where.
	choices [][]int32
	spans   []nn.Span
}

// The directions in which edits are written.
const (
	forward = iota
	backward
	directions
)

type editDecoder struct {
	nn.LSTM
	fromSource, fromEdits nn.Linear
}

// newEditDecoders adds decoders with so many hidden units to a model of some width.
func newEditDecoders(p *nn.Params, width, hidden int) (decoders [directions]editDecoder) {
	for direction, name := range [directions]string{"forward", "backward"} {
		decoders[direction] = editDecoder{p.LSTM(name, width/2, hidden), p.Linear(name+".source", 2*width, width), p.Linear(name+".edits", hidden, width)}
	}
	return decoders
}

// shorten scales the first vectors of features, of which several are summed.
func shorten(symbols, read, written nn.Embedding) {
	vec.Scale(symbols.Table.Data, 0.5)
	vec.Scale(read.Table.Data, 0.5)
	vec.Scale(written.Table.Data, 0.3)
}

func featureCount(lists [][]int32) int {
	return int(slices.Max(append(slices.Concat(lists...), 0))) + 1
}

func newTransducer(d Design, seed uint64) *Transducer {
	p, half := nn.NewParams(seed), d.Width/2
	m := &Transducer{
		design: d, params: p,
		symbols: p.Embedding("symbols", featureCount(d.Symbols), half),
		read:    p.Embedding("read", featureCount(d.Edits), half),
		written: p.Embedding("written", featureCount(d.Edits), d.Width),
		encoder: newEncoder(p, half, d.Width, d.Layers),
	}
	shorten(m.symbols, m.read, m.written)
	m.decoders = newEditDecoders(p, d.Width, half)
	for _, edits := range d.Choices {
		m.spans = append(m.spans, nn.Span{From: len(m.choices), To: len(m.choices) + len(edits)})
		m.choices = append(m.choices, pick(d.Edits, edits)...)
	}
	return m
}

// TrainTransducer fits a transducer to pairs whose targets are edits, one for each
// source symbol. An edit that is not among its symbol's choices is not learned.
// It sets the Examples and Loss of how.
func TrainTransducer(ctx context.Context, d Design, pairs []Pair, dropout float64, how nn.Training) (*Transducer, error) {
	if err := d.check(); err != nil {
		return nil, err
	}
	if err := (Shape{Sources: len(d.Symbols), Targets: len(d.Edits)}).checkPairs(pairs); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(pairs, func(p Pair) bool { return len(p.Source) != len(p.Target) }) {
		return nil, errors.New("a pair does not have one edit for each symbol")
	}
	m := newTransducer(d, how.Seed)
	how.Examples, how.Loss = len(pairs), func(t *nn.Tape, batch []int) {
		var sources, paths [][]int32
		for _, pair := range pick(pairs, batch) {
			sources, paths = append(sources, pair.Source), append(paths, pair.Target)
		}
		r := m.encode(t, m.written.Sums(t, m.choices), sources, dropout)
		for direction := range directions {
			r.follow(direction, paths, r.starts)
		}
	}
	if _, err := nn.Train(ctx, m.params, how); err != nil {
		return nil, err
	}
	return m, nil
}

// reading is a batch of sources as a transducer's decoders see them.
type reading struct {
	*Transducer
	t       *nn.Tape
	dropout float64
	source  []int32 // all of them, one after another
	starts  []int
	seen    [directions]*nn.Tensor // a row for each symbol of source
	vectors *nn.Tensor             // of the choices
}

func (m *Transducer) encode(t *nn.Tape, vectors *nn.Tensor, sources [][]int32, dropout float64) *reading {
	lengths := lengthsOf(sources)
	r := &reading{Transducer: m, t: t, dropout: dropout, source: slices.Concat(sources...), starts: nn.Starts(lengths), vectors: vectors}
	states := m.encoder.run(t, t.Dropout(t.Scale(m.symbols.Sums(t, pick(m.design.Symbols, r.source)), 8), dropout/2), lengths, dropout/2)
	for direction, decoder := range m.decoders {
		r.seen[direction] = decoder.fromSource.Apply(t, t.Dropout(states, dropout))
	}
	return r
}

func lengthsOf(sequences [][]int32) []int {
	lengths := make([]int, len(sequences))
	for i, sequence := range sequences {
		lengths[i] = len(sequence)
	}
	return lengths
}

// position returns which of n symbols is edited at a step.
func position(direction, step, n int) int {
	if direction == backward {
		return n - 1 - step
	}
	return step
}

// decode takes steps that each edit a row of the source and follow an edit with
// the features in previous. It returns the scores and probabilities of their choices.
func (r *reading) decode(direction int, rows []int32, previous [][]int32, lengths []int, start nn.State) (scores, chances *nn.Tensor, end nn.State) {
	t, decoder, spans := r.t, r.decoders[direction], pick(r.spans, pick(r.source, rows))
	states, end := decoder.Run(t, t.Dropout(t.Scale(r.read.Sums(t, previous), 4), r.dropout/2), lengths, start)
	hidden := t.ReLU(t.Add(t.Gather(r.seen[direction], rows), decoder.fromEdits.Apply(t, t.Dropout(states, r.dropout))))
	scores = t.DotScores(t.Dropout(hidden, r.dropout/3), r.vectors, spans)
	return scores, t.Softmax(scores, spans), end
}

// unlisted is the log probability of an edit that is not among the choices.
const unlisted = -12

// follow returns the log probability of paths of edits, whose sources start at the
// given rows. In training, the loss is their mean cross-entropy.
func (r *reading) follow(direction int, paths [][]int32, starts []int) []float64 {
	var rows []int32
	var previous [][]int32
	var owners, due []int
	for n, path := range paths {
		var last []int32
		for step := range path {
			i := position(direction, step, len(path))
			rows, previous, last = append(rows, int32(starts[n]+i)), append(previous, last), r.design.Edits[path[i]]
			owners, due = append(owners, n), append(due, slices.Index(r.design.Choices[r.source[starts[n]+i]], path[i]))
		}
	}
	scores, chances, _ := r.decode(direction, rows, previous, lengthsOf(paths), nn.State{})
	logProbs, weight := make([]float64, len(paths)), 1/float32(len(paths))
	for row, choice := range due {
		if choice < 0 {
			logProbs[owners[row]] += unlisted
			continue
		}
		logProb := math.Log(float64(chances.Row(row)[choice]))
		logProbs[owners[row]] += logProb
		if r.t.Training() {
			r.t.AddLoss(-float64(weight) * logProb)
			vec.AddScaled(scores.Grad.Row(row), weight, chances.Row(row))
			scores.Grad.Row(row)[choice] -= weight
		}
	}
	return logProbs
}

func (d Design) check() error {
	if d.Width < 2 || d.Width > maxWidth || d.Layers < 1 || d.Layers > maxLayers || len(d.Choices) != len(d.Symbols) {
		return fmt.Errorf("a transducer needs a width from 2 to %d, up to %d layers, and choices for each symbol", maxWidth, maxLayers)
	}
	return errors.Join(checkSymbols("feature", maxSymbols, slices.Concat(d.Symbols, d.Edits)...), checkSymbols("edit", len(d.Edits), d.Choices...))
}

// Fits reports whether m was designed for so many source symbols and edits.
func (m *Transducer) Fits(symbols, edits int) bool {
	return m != nil && len(m.design.Symbols) == symbols && len(m.design.Edits) == edits
}

type storedTransducer struct {
	Design
	Weights []byte `json:"weights"`
}

// MarshalJSON implements [json.Marshaler].
func (m *Transducer) MarshalJSON() ([]byte, error) {
	weights, err := m.params.MarshalBinary()
	if err != nil {
		return nil, err
	}
	return json.Marshal(storedTransducer{m.design, weights})
}

// UnmarshalJSON implements [json.Unmarshaler].
func (m *Transducer) UnmarshalJSON(data []byte) error {
	var s storedTransducer
	if err := json.Unmarshal(data, &s); err != nil {
		return err
	}
	if s.check() != nil || s.Width*(featureCount(s.Symbols)+featureCount(s.Edits)+s.Layers*s.Width) > len(s.Weights) {
		return errors.New("a transducer is damaged")
	}
	*m = *newTransducer(s.Design, 0)
	return m.params.UnmarshalBinary(s.Weights)
}
