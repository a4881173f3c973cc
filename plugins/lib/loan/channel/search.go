package channel

import "slices"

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
	s.visit(&s.trie.root, 0, s.model.edge(), edge, t.before, s.columns[:cap(s.columns)])
	return s.found
}

// visit rewrites a node's segment before each class of its children. Column holds
// the forward probabilities up to that segment.
func (s *Searcher) visit(n *node, depth, segment int, left kind, column, room []float64) {
	m, width, b := s.model, len(column), n.grown.Load()
	if b == nil {
		b = s.trie.grow(n, depth)
	}
	if len(b.ending) > 0 {
		s.rewrite(room[:width], column, rowOf(segment, left, edge))
		ratio := dot(room, s.target.after)
		for _, place := range b.ending {
			if ratio*float64(s.trie.sources.Weights[place]) > s.floor {
				s.found = append(s.found, Match{s.trie.sources.At(place), ratio})
			}
		}
	}
	var done [rightClasses]bool
	for i := range b.children {
		child := &b.children[i]
		right := m.right[child.segment]
		next := room[int(right)*width:][:width]
		if !done[right] {
			s.rewrite(next, column, rowOf(segment, left, right))
			done[right] = true
		}
		if float64(child.mass)*dot(next, s.onsets[int(child.segment)*width:][:width]) > s.floor {
			s.visit(child, depth+1, int(child.segment), kindOfRight[m.right[segment]], next, room[rightClasses*width:])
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
