package meaning

import (
	"cmp"
	"slices"
	"sync/atomic"
)

// An Index finds the entries of a lexicon that mean what a word means. It is safe
// for concurrent use.
type Index struct {
	space  *Space
	senses [][]Sense
	// The postings of a term are a chain, from its last back to place 0.
	postings []posting
	last     map[Term]int32
	meanings []atomic.Pointer[Meaning]
}

// A posting says that a term is in a sense of an entry, and what share of that sense it is.
type posting struct {
	entry, previous int32
	sense           int8
	share           float32
}

// longestSense is the most terms that a translation has. More make a definition,
// whose single terms say little.
const longestSense = 3

// NewIndex indexes a gloss for each entry.
func (s *Space) NewIndex(glosses []string) *Index {
	// The room is for glosses of a usual length.
	size := 0
	for _, gloss := range glosses {
		size += len(gloss)
	}
	x := &Index{
		space: s, senses: make([][]Sense, len(glosses)), meanings: make([]atomic.Pointer[Meaning], len(glosses)),
		postings: make([]posting, 1, 1+size/10), last: make(map[Term]int32, size/100),
	}
	store := senseStore{make([]Term, 0, size/8), make([]Sense, 0, size/12)}
	for entry, gloss := range glosses {
		if gloss == "" {
			continue
		}
		x.senses[entry] = store.add(gloss)
		for i, sense := range x.senses[entry] {
			if len(sense) > longestSense {
				continue
			}
			for _, term := range sense {
				p := posting{int32(entry), x.last[term], int8(i), 1}
				if len(sense) > 1 {
					p.share = s.overlap(Sense{term}, sense)
				}
				x.last[term], x.postings = int32(len(x.postings)), append(x.postings, p)
			}
		}
	}
	return x
}

// Meaning returns that of an entry.
func (x *Index) Meaning(entry int32) Meaning {
	if m := x.meanings[entry].Load(); m != nil {
		return *m
	}
	m := x.space.meaning(x.senses[entry])
	x.meanings[entry].Store(&m)
	return m
}

// A Synonym is an entry that means what a word means, as surely as Agreement says: up to 1.
type Synonym struct {
	Entry     int32
	Agreement float32
}

// Synonyms returns the entries that share a term with a meaning, or have a synonym of it, in their order.
func (x *Index) Synonyms(m Meaning) (found []Synonym) {
	const (
		laterSense = 0.15 // how much less each sense of an entry counts than its first
		least      = 0.2
	)
	look := func(sense Sense, strength float32) {
		for _, term := range sense {
			own := x.space.overlap(Sense{term}, sense)
			for at := x.last[term]; at != 0; at = x.postings[at].previous {
				p := x.postings[at]
				overlap := own * p.share
				if own < 1 && p.share < 1 {
					if other := x.senses[p.entry][p.sense]; sharesAnother(sense, other, term) {
						overlap = x.space.overlap(sense, other)
					}
				}
				if agreement := strength * overlap / (1 + laterSense*float32(p.sense)); agreement >= least {
					found = append(found, Synonym{p.entry, agreement})
				}
			}
		}
	}
	for _, sense := range m.Senses {
		look(sense, 1)
		if place, ok := x.space.places[sense[0]]; ok && len(sense) == 1 {
			for pair := range slices.Chunk(x.space.Synonyms[place], 2) {
				look(Sense{x.space.terms[pair[0]]}, float32(pair[1])/100)
			}
		}
	}
	slices.SortFunc(found, func(a, b Synonym) int {
		if a.Entry != b.Entry {
			return int(a.Entry - b.Entry)
		}
		return cmp.Compare(b.Agreement, a.Agreement)
	})
	return slices.CompactFunc(found, func(a, b Synonym) bool { return a.Entry == b.Entry })
}

func sharesAnother(a, b Sense, term Term) bool {
	return slices.ContainsFunc(a, func(t Term) bool { return t != term && slices.Contains(b, t) })
}
