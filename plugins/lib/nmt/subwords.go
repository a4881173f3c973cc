package nmt

import (
	"maps"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/bpe"
)

// The first symbols of each side are the pointers. One for an unseen letter
// follows, and then the pieces of words.
const (
	pointers = 16
	unseen   = pointers
	reserved = unseen + 1
)

// space starts a token that has a space before it.
const space = "▁"

// maxTokenBytes bounds the cost of merging; a longer token is unseen.
const maxTokenBytes = 16 << 10

// A span is some symbols of a sentence.
type span struct{ from, to int }

// subwords numbers the pieces of one side's tokens.
type subwords struct {
	Merges []bpe.Merge `json:"merges"`
	Pieces []string    `json:"pieces"`

	encoder *bpe.Encoder
	numbers map[string]int32
	encoded map[string][]int32
}

func learnSubwords(sentences [][]string, merges int) *subwords {
	var counts bpe.Counts
	tokens := map[string]bool{}
	for _, sentence := range sentences {
		for _, token := range sentence {
			counts.Add(token, 1)
			tokens[token] = true
		}
	}
	codes := bpe.Learn(&counts, merges, 2)
	encoder, pieces := bpe.NewEncoder(codes), map[string]bool{}
	for token := range tokens {
		for _, piece := range encoder.AppendPieces(strings.Split(token, ""), token) {
			pieces[piece] = true
		}
	}
	s := &subwords{Merges: codes.Merges, Pieces: slices.Sorted(maps.Keys(pieces))}
	s.index()
	return s
}

func (s *subwords) index() {
	s.encoder, s.numbers, s.encoded = bpe.NewEncoder(bpe.Codes{Merges: s.Merges}), map[string]int32{}, map[string][]int32{}
	for i, piece := range s.Pieces {
		s.numbers[piece] = int32(reserved + i)
	}
}

func (s *subwords) size() int { return reserved + len(s.Pieces) }

// encode spells out a piece that training never saw.
func (s *subwords) encode(token string) []int32 {
	symbols, ok := s.encoded[token]
	if ok {
		return symbols
	}
	if len(token) > maxTokenBytes {
		return []int32{unseen}
	}
	for _, piece := range s.encoder.AppendPieces(nil, token) {
		if number, ok := s.numbers[piece]; ok {
			symbols = append(symbols, number)
			continue
		}
		for letter := range strings.SplitSeq(piece, "") {
			symbols = append(symbols, max(s.numbers[letter], unseen))
		}
	}
	s.encoded[token] = symbols
	return symbols
}

// encodeAll returns the symbols of a sentence, and which of them each token has.
// A token that has a pointer is only that.
func (s *subwords) encodeAll(tokens []string, pointerOf map[int]int32) (symbols []int32, spans []span) {
	for i, token := range tokens {
		from := len(symbols)
		if pointer, ok := pointerOf[i]; ok {
			symbols = append(symbols, pointer)
		} else {
			symbols = append(symbols, s.encode(token)...)
		}
		spans = append(spans, span{from, len(symbols)})
	}
	return symbols, spans
}
