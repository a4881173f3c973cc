package editdist

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/intern"
)

// Packed is the entries of a lexicon, in a form that is quick to store and to read again.
type Packed struct {
	Segments []string `json:"segments"`
	// Codes has each entry's places among the segments, from 1, and then a 0, all as varints.
	Codes []byte `json:"codes"`
}

// A Packer takes entries one by one. Its zero value has none.
type Packer struct {
	Packed
	table intern.Table
	// recent spares most segments a search of the table.
	recent [1 << 10]int32
}

// Add appends an entry.
func (p *Packer) Add(segments []string) {
	for _, s := range segments {
		p.Codes = binary.AppendUvarint(p.Codes, uint64(p.code(s)))
	}
	p.Codes = append(p.Codes, 0)
}

func (p *Packer) code(segment string) int32 {
	hash := uint(0)
	for i := range len(segment) {
		hash = 131*hash + uint(segment[i])
	}
	recent := &p.recent[hash%uint(len(p.recent))]
	if *recent != 0 && p.Segments[*recent-1] == segment {
		return *recent
	}
	*recent = 1 + p.table.Add(segment)
	p.Segments = p.table.Names
	return *recent
}

// Len returns the number of entries.
func (p Packed) Len() int { return bytes.Count(p.Codes, []byte{0}) }

// Lexicon indexes the entries, all of one weight, for a [Searcher] under a model that ignores
// context. It has no trie, so it is ready at once: each searcher grows the branches that it enters.
func (p Packed) Lexicon() (*Lexicon, error) {
	l, whole := p.unpack()
	if !whole {
		return nil, errors.New("its sounds are damaged")
	}
	for _, segment := range l.segments {
		l.contexts = append(l.contexts, Context{Segment: segment})
	}
	l.weigh(slices.Repeat([]float64{1}, p.Len()))
	return l, nil
}

// unpack returns a lexicon without weights or trie.
func (p Packed) unpack() (l *Lexicon, whole bool) {
	l = &Lexicon{
		segments: slices.Concat([]string{Edge}, p.Segments), codes: map[string]int32{},
		text: make([]int32, 0, len(p.Codes)), starts: make([]int32, 1, 1+p.Len()),
	}
	for i, segment := range p.Segments {
		l.codes[segment] = int32(1 + i)
	}
	start := 0
	for rest := p.Codes; len(rest) > 0; {
		code, size := binary.Uvarint(rest)
		if size <= 0 || code > uint64(len(p.Segments)) {
			return nil, false
		}
		l.text, rest = append(l.text, int32(code)), rest[size:]
		if code == 0 {
			l.starts, l.longest = append(l.starts, int32(len(l.text))), max(l.longest, len(l.text)-start-1)
			start = len(l.text)
		}
	}
	return l, start == len(l.text) && len(l.starts) == 1+p.Len()
}
