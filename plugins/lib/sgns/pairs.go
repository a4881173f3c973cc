package sgns

import (
	"encoding/binary"
	"math/rand/v2"

	"github.com/etymon-nlp/etymon/plugins/lib/vec"
)

const (
	partBits = 3
	parts    = 1 << partBits
)

// split divides the vocabulary into parts by a salted hash.
type split uint64

func (s split) part(row int32) uint8 {
	h := (uint64(row) + uint64(s)) * 0x9e3779b97f4a7c15
	return uint8((h ^ h>>32) * 0xd6e8feb86659fd93 >> (64 - partBits))
}

type pair struct{ word, context int32 }

// sampler turns its share of a round's blocks into training pairs and noise,
// filed by the parts of the vocabulary that they touch.
type sampler struct {
	random rand.PCG
	pairs  [parts][parts][]pair
	noise  [parts][]int32

	block    []byte
	sentence []int32
	parts    []uint8 // of sentence
}

func (s *sampler) sample(t *trainer, blocks []int) (err error) {
	for i := range parts {
		s.noise[i] = s.noise[i][:0]
		for j := range parts {
			s.pairs[i][j] = s.pairs[i][j][:0]
		}
	}
	pairs := 0
	for _, block := range blocks {
		s.block, err = t.text.read(block, s.block)
		if err != nil {
			return err
		}
		for rest := s.block; len(rest) > 0; {
			code, size := binary.Uvarint(rest)
			rest = rest[size:]
			if code == 0 {
				pairs += s.endSentence(t.Window)
			} else if e := t.vocabulary.lookup[code-1]; uint32(s.random.Uint64()) < e.keep {
				s.sentence, s.parts = append(s.sentence, e.row), append(s.parts, t.split.part(e.row))
			}
		}
	}
	for range (pairs + vec.Lanes - 1) / vec.Lanes * t.Negatives {
		row := t.vocabulary.noise.draw(s.random.Uint64())
		part := t.split.part(row)
		s.noise[part] = append(s.noise[part], row)
	}
	return nil
}

// endSentence pairs each word with its neighbours, as far as a random reach,
// and returns the number of pairs.
func (s *sampler) endSentence(window int) (pairs int) {
	for i, word := range s.sentence {
		reach := 1 + below(s.random.Uint64(), window)
		from, to := max(0, i-reach), min(len(s.sentence), i+reach+1)
		cells := &s.pairs[s.parts[i]]
		for j := from; j < to; j++ {
			if j != i {
				cell := &cells[s.parts[j]%parts]
				*cell = append(*cell, pair{word, s.sentence[j]})
			}
		}
		pairs += to - from - 1
	}
	s.sentence, s.parts = s.sentence[:0], s.parts[:0]
	return pairs
}
