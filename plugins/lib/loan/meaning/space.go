package meaning

import (
	_ "embed"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"sync"
)

// Dimensions is the length of a [Vector].
const Dimensions = 48

// A Vector places a meaning among others. It has length 1, or 0 if the meaning is not known.
type Vector [Dimensions]float32

// Cosine is near 1 for related meanings, and near 0 for unrelated ones.
func (v *Vector) Cosine(w *Vector) (sum float32) {
	for i, x := range v {
		sum += x * w[i]
	}
	return sum
}

func (v *Vector) add(scale float32, w *Vector) {
	for i, x := range w {
		v[i] += scale * x
	}
}

func (v *Vector) normalise() (known bool) {
	length := float32(math.Sqrt(float64(v.Cosine(v))))
	if length == 0 {
		return false
	}
	for i := range v {
		v[i] /= length
	}
	return true
}

// A Space is what is known of English terms from the glosses of many dictionaries.
// [LearnSpace] makes it.
type Space struct {
	// Terms are parted by spaces, the commonest first.
	Terms string `json:"terms"`
	// Vectors holds a signed byte for each term and dimension.
	Vectors []byte `json:"vectors"`
	// Synonyms lists, for each term, those that often gloss the same word: their
	// places, each followed by its strength in hundredths.
	Synonyms [][]int32 `json:"synonyms"`

	terms  []Term
	places map[Term]int32
}

//go:embed space.json
var storedSpace []byte

// English returns the embedded space. ../NOTICE has its source.
var English = sync.OnceValue(func() *Space {
	s := &Space{}
	if err := json.Unmarshal(storedSpace, s); err != nil {
		panic(err) // embedded, so only a broken build
	}
	s.places = make(map[Term]int32, len(s.Synonyms))
	for word := range strings.FieldsSeq(s.Terms) {
		s.places[termOf(word)] = int32(len(s.terms))
		s.terms = append(s.terms, termOf(word))
	}
	return s
})

// weight is a term's inverse document frequency by Zipf's law, from 0.3 for the commonest to 1.
func (s *Space) weight(t Term) float32 {
	const offset, full = 8, 1000 // ranks
	place, ok := s.places[t]
	if !ok || place >= full {
		return 1
	}
	return float32(math.Log(float64(place+offset)) / math.Log(full+offset))
}

func (s *Space) vector(sense Sense) (v Vector, known bool) {
	for _, term := range sense {
		if place, ok := s.places[term]; ok {
			weight := s.weight(term)
			for i, x := range s.Vectors[int(place)*Dimensions:][:Dimensions] {
				v[i] += weight * float32(int8(x))
			}
		}
	}
	known = v.normalise()
	return v, known
}

// A Meaning is a gloss, ready to be compared.
type Meaning struct {
	Senses []Sense
	// vectors holds one for each sense that the space knows.
	vectors []Vector
}

// Meaning reads a gloss as a user writes it.
func (s *Space) Meaning(gloss string) Meaning { return s.meaning(Senses(Plain(gloss))) }

func (s *Space) meaning(senses []Sense) Meaning {
	m := Meaning{Senses: senses}
	for _, sense := range senses {
		if v, known := s.vector(sense); known {
			m.vectors = append(m.vectors, v)
		}
	}
	return m
}

// Centre returns the mean of the senses.
func (m Meaning) Centre() (v Vector, known bool) {
	for i := range m.vectors {
		v.add(1, &m.vectors[i])
	}
	known = v.normalise()
	return v, known
}

// Relatedness returns the cosine of the two nearest senses, or NaN if either meaning is not known.
func (m Meaning) Relatedness(other Meaning) float32 {
	if len(m.vectors) == 0 || len(other.vectors) == 0 {
		return float32(math.NaN())
	}
	best := float32(-1)
	for i := range m.vectors {
		for j := range other.vectors {
			best = max(best, m.vectors[i].Cosine(&other.vectors[j]))
		}
	}
	return best
}

// overlap is the product of the shares of two senses that they have in common.
func (s *Space) overlap(a, b Sense) float32 {
	var shared, all, others float32
	for _, term := range a {
		all += s.weight(term)
		if slices.Contains(b, term) {
			shared += s.weight(term)
		}
	}
	for _, term := range b {
		others += s.weight(term)
	}
	return min(1, shared*shared/(all*others))
}
