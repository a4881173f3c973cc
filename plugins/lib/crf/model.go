// Package crf labels sequences with a linear-chain conditional random field
// (Lafferty, McCallum and Pereira 2001). Features are named and binary, and
// each has a weight for every label.
package crf

import (
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/etymon-nlp/etymon/plugins/lib/vec"
)

// Sequence holds the features of each position, by their numbers in a [Model].
// The zero value is empty.
type Sequence struct {
	features []int32
	ends     []int
}

// Add gives features to the position that is being built.
func (s *Sequence) Add(features ...int32) { s.features = append(s.features, features...) }

// Next ends the position that is being built.
func (s *Sequence) Next() { s.ends = append(s.ends, len(s.features)) }

// Grow makes room for so many more features and positions.
func (s *Sequence) Grow(features, positions int) {
	s.features, s.ends = slices.Grow(s.features, features), slices.Grow(s.ends, positions)
}

// Reset empties s and keeps its memory.
func (s *Sequence) Reset() { s.features, s.ends = s.features[:0], s.ends[:0] }

// Len is the number of positions.
func (s *Sequence) Len() int { return len(s.ends) }

func (s *Sequence) at(i int) []int32 {
	if i == 0 {
		return s.features[:s.ends[0]]
	}
	return s.features[s.ends[i-1]:s.ends[i]]
}

// Features numbers the names of features.
type Features struct {
	names []string
	// numbers is keyed by a hash of the name, which spares a lookup two cache
	// misses. At 64 bits, a million names collide once in 30 million models.
	numbers map[uint64]int32
	text    strings.Builder // holds the latest names, to spare allocating each
}

// NewFeatures returns an empty set with room for so many names.
func NewFeatures(room int) *Features {
	return &Features{names: make([]string, 0, room), numbers: make(map[uint64]int32, room)}
}

// Learn returns the number of a feature, which it adds if it is new.
func (f *Features) Learn(name []byte) int32 {
	hash := xxhash.Sum64(name)
	number, ok := f.numbers[hash]
	if !ok {
		if f.text.Cap()-f.text.Len() < len(name) {
			f.text.Reset()
			f.text.Grow(1 << 16)
		}
		start := f.text.Len()
		f.text.Write(name)
		number = int32(len(f.names))
		f.names, f.numbers[hash] = append(f.names, f.text.String()[start:]), number
	}
	return number
}

// Name returns the name of the feature with a number.
func (f *Features) Name(number int32) string { return f.names[number] }

// Find returns the number of a feature, if it is known.
func (f *Features) Find(name []byte) (int32, bool) {
	number, ok := f.numbers[xxhash.Sum64(name)]
	return number, ok
}

// Model is a trained CRF. It is safe for concurrent use, through a [Tagger]
// for each goroutine.
type Model struct {
	// Scheme is the caller's name for the way it makes features, so that a
	// stored model is never fed features made in another way.
	Scheme   string
	Labels   []string
	Features *Features

	weights     vec.Matrix // feature × label
	transitions vec.Matrix // label × next label
}

func newModel(labels []string, features *Features) *Model {
	return &Model{
		Labels: labels, Features: features,
		weights:     vec.NewMatrix(len(features.names), len(labels)),
		transitions: vec.NewMatrix(len(labels), len(labels)),
	}
}
