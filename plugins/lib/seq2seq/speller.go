package seq2seq

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/intern"
	"github.com/etymon-nlp/etymon/plugins/lib/nn"
	"github.com/etymon-nlp/etymon/plugins/lib/vec"
)

// SpellerDesign says what a [Speller] reads and writes, and how wide it is. The two
// sides share one numbering of symbols, and features are as in [Design].
type SpellerDesign struct {
	// Sources lists the features of each symbol as it is read, and Targets as it is
	// written. A symbol without the latter is never written, and symbols with the
	// same count as one.
	Sources [][]int32 `json:"sources"`
	Targets [][]int32 `json:"targets"`
	// Width is that of every layer but the embeddings, which have half of it.
	Width int `json:"width"`
}

// Spelling is a source, and roughly what each of its symbols becomes.
type Spelling struct {
	Source []int32
	Chunks [][]int32
	// Marked tells the speller one more fact about the source.
	Marked bool
}

// Speller is a sequence transducer (Graves 2012). At each step it writes one symbol
// or moves on in the source, so unlike a [Transducer] it knows the target by its
// symbols, however they were cut into chunks. It sums over the alignments near the
// given one, and learns at each step how far to favour a copy, and how far to
// trust a [Language]. Two decoders share the encoder, and work from the two ends.
// It can be stored as JSON, and is safe for concurrent use.
type Speller struct {
	design                         SpellerDesign
	params                         *nn.Params
	symbols, read, written, copied nn.Embedding
	encoder                        encoder
	decoders                       [directions]editDecoder
	gates                          nn.Linear

	// The columns of the output are the symbols of alphabet, and then moving on.
	alphabet []int32
	columns  []int32   // of each symbol, or none
	outputs  [][]int32 // the features of each column
	mark     int32     // the feature of a marked source's symbols
}

// The columns of a speller's gates.
const (
	copyGate = iota
	languageGate
	gateCount
)

func newSpeller(d SpellerDesign, seed uint64) *Speller {
	m := &Speller{design: d, params: nn.NewParams(seed), mark: int32(featureCount(d.Sources))}
	m.columns = slices.Repeat([]int32{none}, len(d.Targets))
	var distinct intern.Table
	for symbol, features := range d.Targets {
		if len(features) == 0 {
			continue
		}
		m.columns[symbol] = distinct.Add(fmt.Sprint(features))
		if int(m.columns[symbol]) == len(m.alphabet) {
			m.alphabet, m.outputs = append(m.alphabet, int32(symbol)), append(m.outputs, features)
		}
	}
	m.outputs = append(m.outputs, []int32{int32(featureCount(d.Targets))})

	p, half := m.params, d.Width/2
	m.symbols = p.Embedding("symbols", int(m.mark)+1, half)
	m.read = p.Embedding("read", featureCount(m.outputs), half)
	m.written = p.Embedding("written", featureCount(m.outputs), d.Width)
	m.copied = p.Embedding("echo", directions*copyStates, d.Width)
	m.encoder, m.gates = newEncoder(p, half, d.Width, 1), p.Linear("gates", d.Width, gateCount)
	shorten(m.symbols, m.read, m.written)
	m.decoders = newEditDecoders(p, d.Width, d.Width)
	return m
}

// TrainSpeller fits a speller to spellings. It sets the Examples and Loss of how.
func TrainSpeller(ctx context.Context, d SpellerDesign, spellings []Spelling, language Language, dropout float64, how nn.Training) (*Speller, error) {
	if err := d.check(); err != nil {
		return nil, err
	}
	for i, s := range spellings {
		if len(s.Source) == 0 || len(s.Chunks) != len(s.Source) {
			return nil, fmt.Errorf("spelling %d is empty, or does not have one chunk for each symbol", i+1)
		}
		if err := errors.Join(checkSymbols("source", len(d.Sources), s.Source), checkSymbols("target", len(d.Targets), s.Chunks...)); err != nil {
			return nil, fmt.Errorf("spelling %d: %w", i+1, err)
		}
	}
	m := newSpeller(d, how.Seed)
	fused := newFusion(language, m.alphabet)
	how.Examples, how.Loss = len(spellings), func(t *nn.Tape, batch []int) {
		m.score(t, m.written.Sums(t, m.outputs), fused, pick(spellings, batch), dropout)
	}
	if _, err := nn.Train(ctx, m.params, how); err != nil {
		return nil, err
	}
	return m, nil
}

// encode returns the encoder's states, and the row at which each spelling's begin.
// Neighbours with the same source share them.
func (m *Speller) encode(t *nn.Tape, spellings []Spelling, dropout float64) (states *nn.Tensor, starts []int) {
	var features [][]int32
	var lengths []int
	for n, s := range spellings {
		if n == 0 || s.Marked != spellings[n-1].Marked || !slices.Equal(s.Source, spellings[n-1].Source) {
			for _, own := range pick(m.design.Sources, s.Source) {
				if s.Marked {
					own = append(slices.Clip(own), m.mark)
				}
				features = append(features, own)
			}
			lengths = append(lengths, len(s.Source))
		}
		starts = append(starts, len(features)-len(s.Source))
	}
	return m.encoder.run(t, t.Dropout(t.Scale(m.symbols.Sums(t, features), 8), dropout/2), lengths, dropout/2), starts
}

// score returns the log probability of each spelling from each end, given the
// vectors of the outputs. In training, the loss is the negative of their mean.
func (m *Speller) score(t *nn.Tape, vectors *nn.Tensor, fused *fusion, spellings []Spelling, dropout float64) [][directions]float64 {
	states, starts := m.encode(t, spellings, dropout)
	logProbs := make([][directions]float64, len(spellings))
	for direction, decoder := range m.decoders {
		l := m.newLattice(direction, spellings, starts, fused)
		seen := decoder.fromSource.Apply(t, t.Dropout(states, dropout))
		said, _ := decoder.Run(t, t.Dropout(t.Scale(m.read.Sums(t, l.previous), 4), dropout/2), l.lengths, nn.State{})
		said = decoder.fromEdits.Apply(t, t.Dropout(said, dropout))
		hidden := t.Add(t.Add(t.Gather(seen, l.sourceRows), t.Gather(said, l.targetRows)), t.Gather(t.Use(m.copied.Table), l.copyStates))
		hidden = t.Dropout(t.ReLU(hidden), dropout/3)
		scores := t.MatMulT(hidden, vectors)
		l.favour(t, scores, m.gates.Apply(t, hidden))
		for n, logProb := range l.sum(t, scores) {
			logProbs[n][direction] = logProb
		}
	}
	return logProbs
}

// favour adds to the scores of each cell, by its gates, a bonus for copying and the
// bias of the language: the cold fusion of Sriram et al. (2018), with one gate.
func (l *lattice) favour(t *nn.Tape, scores, gates *nn.Tensor) {
	for i, c := range l.cells {
		if c.copy != none {
			scores.Row(i)[c.copy] += gates.Row(i)[copyGate]
		}
		if c.bias != nil {
			vec.AddScaled(scores.Row(i), gates.Row(i)[languageGate], c.bias)
		}
	}
	t.OnBackward(func() {
		for i, c := range l.cells {
			if c.copy != none {
				gates.Grad.Row(i)[copyGate] += scores.Grad.Row(i)[c.copy]
			}
			if c.bias != nil {
				gates.Grad.Row(i)[languageGate] += vec.Dot(scores.Grad.Row(i), c.bias)
			}
		}
	})
}

// Spellers applies some spellers with one working memory. It serves one goroutine.
type Spellers struct {
	members []*Speller
	vectors []*nn.Tensor // of each member's outputs
	fused   []*fusion
	tape    *nn.Tape
}

// NewSpellers prepares members that were trained with a language.
func NewSpellers(members []*Speller, language Language) *Spellers {
	s := &Spellers{members: members, tape: nn.NewTape(1)}
	var fused *fusion
	for _, m := range members {
		if fused == nil || !slices.Equal(fused.alphabet, m.alphabet) {
			fused = newFusion(language, m.alphabet)
		}
		s.vectors, s.fused = append(s.vectors, m.written.Sums(s.tape, m.outputs)), append(s.fused, fused)
	}
	return s
}

// Score returns one member's log probabilities of some spellings, from the start and
// from the end. No source may be empty.
func (s *Spellers) Score(member int, spellings []Spelling) (logProbs [][directions]float64) {
	s.tape.Scope(func() { logProbs = s.members[member].score(s.tape, s.vectors[member], s.fused[member], spellings, 0) })
	return logProbs
}

func (d SpellerDesign) check() error {
	if d.Width < 2 || d.Width > maxWidth || len(d.Sources) != len(d.Targets) {
		return fmt.Errorf("a speller needs a width from 2 to %d, and the same symbols on both sides", maxWidth)
	}
	return checkSymbols("feature", maxSymbols, slices.Concat(d.Sources, d.Targets)...)
}

// Fits reports whether m was designed for so many symbols.
func (m *Speller) Fits(symbols int) bool { return m != nil && len(m.design.Sources) == symbols }

type storedSpeller struct {
	SpellerDesign
	Weights []byte `json:"weights"`
}

// MarshalJSON implements [json.Marshaler].
func (m *Speller) MarshalJSON() ([]byte, error) {
	weights, err := m.params.MarshalBinary()
	if err != nil {
		return nil, err
	}
	return json.Marshal(storedSpeller{m.design, weights})
}

// UnmarshalJSON implements [json.Unmarshaler].
func (m *Speller) UnmarshalJSON(data []byte) error {
	var s storedSpeller
	if err := json.Unmarshal(data, &s); err != nil {
		return err
	}
	if s.check() != nil || s.Width*(featureCount(s.Sources)+featureCount(s.Targets)+s.Width) > len(s.Weights) {
		return errors.New("a speller is damaged")
	}
	*m = *newSpeller(s.SpellerDesign, 0)
	return m.params.UnmarshalBinary(s.Weights)
}
