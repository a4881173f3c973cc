package bpe

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/etymon-nlp/etymon/plugins/lib/intern"
)

// remembered bounds the words whose pieces an Encoder keeps.
const remembered = 1 << 20

// Encoder applies codes. It is not safe for concurrent use.
type Encoder struct {
	loneEnd bool
	symbols intern.Table
	rules   map[uint64]rule
	known   map[string]string // words, as AppendLine writes them
	pieces  []piece
}

type rule struct{ rank, joined int32 }

const unranked = math.MaxInt32

type piece struct {
	symbol int32
	end    int  // in the word
	rule   rule // that joins it to the next
}

// NewEncoder returns an encoder. Of repeated merges the first counts.
func NewEncoder(codes Codes) *Encoder {
	e := &Encoder{loneEnd: codes.LoneEnd, rules: map[uint64]rule{}, known: map[string]string{}}
	for rank, m := range slices.Backward(codes.Merges) {
		key := pairKey(e.symbols.Add(m.Left), e.symbols.Add(m.Right))
		e.rules[key] = rule{int32(rank), e.symbols.Add(m.Left + m.Right)}
	}
	return e
}

// AppendPieces appends the pieces of a word, which are substrings of it. The
// time grows with the square of the word's length.
func (e *Encoder) AppendPieces(pieces []string, word string) []string {
	e.spell(word)
	for e.mergeBest() {
	}
	start := 0
	for _, p := range e.pieces {
		if p.end > start {
			pieces, start = append(pieces, word[start:p.end]), p.end
		}
	}
	return pieces
}

// AppendLine appends a line as subword-nmt's apply-bpe writes it.
func (e *Encoder) AppendLine(out []byte, line string) []byte {
	inner := strings.TrimLeft(line, " ")
	out = append(out, line[:len(line)-len(inner)]...)
	start := len(out)
	var pieces []string
	for word := range Words(inner) {
		cut, ok := e.known[word]
		if !ok {
			if len(e.known) == remembered {
				clear(e.known)
			}
			word = strings.Clone(word)
			pieces = e.AppendPieces(pieces[:0], word)
			cut = strings.Join(pieces, Separator+" ")
			e.known[word] = cut
		}
		if len(out) > start {
			out = append(out, ' ')
		}
		out = append(out, cut...)
	}
	return append(out, inner[len(strings.TrimRight(inner, " ")):]...)
}

// spell starts from a piece for each letter.
func (e *Encoder) spell(word string) {
	e.pieces = e.pieces[:0]
	for end := 0; end < len(word); {
		_, width := utf8.DecodeRuneInString(word[end:])
		letter := word[end : end+width]
		end += width
		if end == len(word) && !e.loneEnd {
			e.add(letter+endOfWord, end)
		} else {
			e.add(letter, end)
		}
	}
	if e.loneEnd {
		e.add(endOfWord, len(word))
	}
	for i := range e.pieces {
		e.findRule(i)
	}
}

func (e *Encoder) add(text string, end int) {
	symbol, ok := e.symbols.Find(text)
	if !ok {
		symbol = none
	}
	e.pieces = append(e.pieces, piece{symbol: symbol, end: end})
}

func (e *Encoder) findRule(i int) {
	e.pieces[i].rule.rank = unranked
	if i+1 < len(e.pieces) {
		if r, ok := e.rules[pairKey(e.pieces[i].symbol, e.pieces[i+1].symbol)]; ok {
			e.pieces[i].rule = r
		}
	}
}

// mergeBest applies the earliest merge wherever it fits, and reports whether any did.
func (e *Encoder) mergeBest() bool {
	best := rule{rank: unranked}
	for _, p := range e.pieces {
		if p.rule.rank < best.rank {
			best = p.rule
		}
	}
	if best.rank == unranked {
		return false
	}
	kept := e.pieces[:0]
	for i := 0; i < len(e.pieces); i++ {
		p := e.pieces[i]
		if p.rule.rank == best.rank {
			i++
			p.symbol, p.end = best.joined, e.pieces[i].end
		}
		kept = append(kept, p)
	}
	e.pieces = kept
	for i, p := range kept {
		if p.symbol == best.joined {
			e.findRule(max(i-1, 0))
			e.findRule(i)
		}
	}
	return true
}
