package channel

import (
	"cmp"
	"slices"
	"sync/atomic"
)

// A Source is one way of saying or writing a donor's word.
type Source struct {
	Coded Coded
	// Weight is its probability of being the one that is lent.
	Weight float32
	Entry  int32
}

// Sources holds many in columns, which are quick to store and to read again.
type Sources struct {
	// Codes has one after another, and Bounds where each begins and where the last ends.
	Codes   Coded
	Bounds  []uint32
	Weights []float32
	Entries []int32
}

// At returns the source at a place.
func (s *Sources) At(place int32) Source {
	return Source{s.Codes[s.Bounds[place]:s.Bounds[place+1]], s.Weights[place], s.Entries[place]}
}

// A Trie holds sources for searching. It grows only the branches that a search
// enters, so the first search need not wait for all. It is safe for concurrent use.
type Trie struct {
	sources *Sources
	root    node
	longest int
}

// A node is the last segment of a prefix of some sources.
type node struct {
	places  []int32 // of those sources
	mass    float32
	segment uint8
	grown   atomic.Pointer[branches]
}

// branches part the sources of a node by their next segment.
type branches struct {
	ending   []int32 // those that have none
	children []node  // the heaviest first
}

// NewTrie indexes sources.
func NewTrie(sources *Sources) *Trie {
	t := &Trie{sources: sources}
	t.root.places = make([]int32, len(sources.Entries))
	for place := range t.root.places {
		t.root.places[place] = int32(place)
		t.longest = max(t.longest, int(sources.Bounds[place+1]-sources.Bounds[place]))
	}
	return t
}

// grow gives a node its branches, by a counting sort. Searches that do so at once get equal ones.
func (t *Trie) grow(n *node, depth int) *branches {
	const ended = MaxSegments + 1
	s := t.sources
	next := func(place int32) uint8 {
		if at := s.Bounds[place] + uint32(depth); at < s.Bounds[place+1] {
			return s.Codes[at]
		}
		return ended
	}
	var counts, starts [ended + 1]int32
	var masses [ended + 1]float32
	segments := make([]uint8, 0, ended)
	for _, place := range n.places {
		segment := next(place)
		if counts[segment] == 0 && segment != ended {
			segments = append(segments, segment)
		}
		counts[segment]++
		masses[segment] += s.Weights[place]
	}
	slices.SortFunc(segments, func(a, b uint8) int { return cmp.Or(cmp.Compare(masses[b], masses[a]), cmp.Compare(a, b)) })
	places, at := make([]int32, len(n.places)), counts[ended]
	b := &branches{ending: places[:at], children: make([]node, len(segments))}
	for i, segment := range segments {
		child := &b.children[i]
		child.places, child.mass, child.segment = places[at:at+counts[segment]], masses[segment], segment
		starts[segment], at = at, at+counts[segment]
	}
	for _, place := range n.places {
		segment := next(place)
		places[starts[segment]] = place
		starts[segment]++
	}
	n.grown.Store(b)
	return b
}
