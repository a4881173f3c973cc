package channel

import (
	"cmp"
	"slices"
	"strings"
)

// A Source is one way of saying or writing a donor's word.
type Source struct {
	Coded Coded
	// Weight is its probability of being the one that is lent.
	Weight float32
	Entry  int32
}

// A Trie holds sources for searching. It is safe for concurrent use.
type Trie struct {
	sources []Source // sorted
	nodes   []node
	longest int
}

// A node is the last segment of a prefix of some sources.
type node struct {
	from, to    int32 // its children, the heaviest first
	first, last int32 // the sources that end here
	mass        float32
	segment     uint8
}

// NewTrie indexes sources.
func NewTrie(sources []Source) *Trie {
	t := &Trie{sources: sorted(sources), nodes: make([]node, 1, 3*len(sources)+1)}
	t.nodes[0].last = int32(len(sources))
	t.grow(0, 0)
	return t
}

// sorted orders sources by their codes. Most are told apart by the first few, which sort quickly as a number.
func sorted(sources []Source) []Source {
	const placeBits, codeBits, codes = 29, 7, 5
	keys, ordered := make([]uint64, len(sources)), make([]Source, len(sources))
	for place, source := range sources {
		for i := range codes {
			keys[place] <<= codeBits
			if i < len(source.Coded) {
				keys[place] |= uint64(source.Coded[i]) + 1
			}
		}
		keys[place] = keys[place]<<placeBits | uint64(place)
	}
	slices.Sort(keys)
	from := 0
	for i, key := range keys {
		ordered[i] = sources[key&(1<<placeBits-1)]
		if i+1 == len(keys) || keys[i+1]>>placeBits != key>>placeBits {
			slices.SortStableFunc(ordered[from:i+1], func(a, b Source) int { return strings.Compare(string(a.Coded), string(b.Coded)) })
			from = i + 1
		}
	}
	return ordered
}

// grow gives a node its descendants. Until then, first and last span all the sources below it.
func (t *Trie) grow(parent, depth int) {
	at, end := t.nodes[parent].first, t.nodes[parent].last
	for at < end && len(t.sources[at].Coded) == depth {
		at++
	}
	t.nodes[parent].last, t.longest = at, max(t.longest, depth)
	from := len(t.nodes)
	for at < end {
		child := node{first: at, segment: t.sources[at].Coded[depth]}
		for ; at < end && t.sources[at].Coded[depth] == child.segment; at++ {
			child.mass += t.sources[at].Weight
		}
		child.last = at
		t.nodes = append(t.nodes, child)
	}
	to := len(t.nodes)
	if to > from+1 {
		slices.SortStableFunc(t.nodes[from:], func(a, b node) int { return cmp.Compare(b.mass, a.mass) })
	}
	t.nodes[parent].from, t.nodes[parent].to = int32(from), int32(to)
	for child := from; child < to; child++ {
		t.grow(child, depth+1)
	}
}

// A Match is a source that may have become a word. Ratio is as from [Target.Ratio].
type Match struct {
	Source
	Ratio float64
}

// A Searcher finds the sources of words. It walks the trie and leaves a branch
// whose weight, times how far it beats chance so far, falls below a floor. Those
// products sum to about 1 at each depth, so the cost hardly depends on the size
// of the lexicon. Use one in each goroutine.
type Searcher struct {
	trie   *Trie
	model  *Model
	usual  []float32 // what each segment becomes, on average over its settings
	target Target
	floor  float64
	// worth[j] turns a forward probability into a ratio, and onsets looks one segment ahead.
	worth, onsets, columns []float64
	found                  []Match
}

// Searcher returns one that uses the model.
func (t *Trie) Searcher(m *Model) *Searcher {
	s := &Searcher{trie: t, model: m, usual: make([]float32, m.edge()*m.Recipient.outcomes())}
	for segment := range m.edge() {
		usual := m.row(s.usual, segment)
		for context := range contexts {
			for outcome, p := range m.row(m.table, rowOf(segment, edge, edge)+context*slots) {
				usual[outcome] += p / float32(contexts)
			}
		}
	}
	return s
}

// Search returns the sources whose weight times their ratio stays above floor all
// the way. The result lasts until the next call.
func (s *Searcher) Search(w Word, floor float64) []Match {
	t, n := s.target.Aim(s.model, w), len(w.Coded)
	s.floor, s.found, s.worth, s.onsets = floor, s.found[:0], s.worth[:0], s.onsets[:0]
	for _, p := range w.prefixes[:n] {
		s.worth = append(s.worth, 1/p)
	}
	s.worth = append(s.worth, max(t.after[n], 1/w.prefixes[n]))
	for segment := range s.model.edge() {
		usual := s.model.row(s.usual, segment)
		for j, worth := range s.worth {
			onset := worth * float64(usual[len(usual)-1])
			if j < n {
				onset += s.worth[j+1] * float64(usual[w.Coded[j]])
			}
			s.onsets = append(s.onsets, onset)
		}
	}
	s.columns = slices.Grow(s.columns[:0], (s.trie.longest+1)*rightClasses*(n+1))
	s.visit(&s.trie.nodes[0], s.model.edge(), edge, t.before, s.columns[:cap(s.columns)])
	return s.found
}

// visit rewrites a node's segment before each class of its children. Column holds
// the forward probabilities up to that segment.
func (s *Searcher) visit(n *node, segment int, left kind, column, room []float64) {
	m, width := s.model, len(column)
	if n.last > n.first {
		s.rewrite(room[:width], column, rowOf(segment, left, edge))
		ratio := dot(room, s.target.after)
		for _, source := range s.trie.sources[n.first:n.last] {
			if ratio*float64(source.Weight) > s.floor {
				s.found = append(s.found, Match{source, ratio})
			}
		}
	}
	var done [rightClasses]bool
	for i := n.from; i < n.to; i++ {
		child := &s.trie.nodes[i]
		right := m.right[child.segment]
		next := room[int(right)*width:][:width]
		if !done[right] {
			s.rewrite(next, column, rowOf(segment, left, right))
			done[right] = true
		}
		if float64(child.mass)*dot(next, s.onsets[int(child.segment)*width:][:width]) > s.floor {
			s.visit(child, int(child.segment), kindOfRight[m.right[segment]], next, room[rightClasses*width:])
		}
	}
}

// rewrite is [Target.step] for both slots of a segment, in one pass.
func (s *Searcher) rewrite(next, column []float64, first int) {
	word, outcomes := s.target.word.Coded, s.model.Recipient.outcomes()
	rows := s.model.table[first*outcomes:][:slots*outcomes]
	lost, last := float64(rows[outcomes-1]), float64(rows[2*outcomes-1])
	column, next = column[:len(word)+1], next[:len(word)+1]
	between := column[0] * lost
	next[0] = between * last
	for j := range len(word) {
		added := between * float64(rows[outcomes+int(word[j])])
		between = column[j+1]*lost + column[j]*float64(rows[word[j]])
		next[j+1] = between*last + added
	}
}
