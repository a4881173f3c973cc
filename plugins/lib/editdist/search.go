package editdist

import (
	"math"
	"slices"
)

// A Match is an entry that may be the source of a word.
type Match struct {
	// Entry is its place among the entries given to NewLexicon.
	Entry int
	// Cost is −ln of the entry's prior probability times P(word | entry).
	Cost float64
}

// A Result is what a search found.
type Result struct {
	// Matches holds the best entries, the best first.
	Matches []Match
	// Prefixes[j] is −ln P(word[:j]) over the whole lexicon, or +Inf if the
	// search found no entry for that prefix. The last is the whole word's.
	Prefixes []float64
}

// A Searcher finds the likeliest sources of words, by a beam search that reads
// the word from the left and looks ahead to the weight of each branch of the
// trie (Ortmanns, Ney and Eiden 1996). Its cost hardly depends on the size of
// the lexicon. Use one Searcher in each goroutine.
type Searcher struct {
	// Beam drops a path that is this many nats behind the best, and Width is
	// about the most paths that are kept. With +Inf and a huge Width the search
	// is exact.
	Beam  float64
	Width int

	index      *Index
	lexicon    *Lexicon // the index's, or a copy whose trie the builder grows
	builder    *builder
	visits     []visit // by node
	last, next []path
	// These describe the step in hand.
	inserts, onset []float32 // for the segment after it
	floor, margin  float64
}

// A visit is what a searcher knows of a node.
type visit struct {
	slot int32 // where it is in next, if it is there
	// closed is its depth and 1, for as long as it has entries in place of children.
	closed int32
}

type path struct {
	node             int32
	chance, prospect float64
}

// Searcher returns a new Searcher, with a beam that seldom loses a likely match.
func (x *Index) Searcher() *Searcher {
	s := &Searcher{Beam: 11, Width: 300, index: x, lexicon: x.lexicon, visits: make([]visit, len(x.lexicon.nodes))}
	if x.lexicon.nodes == nil {
		s.lexicon, s.visits = new(*x.lexicon), []visit{{closed: 1}}
		s.builder = newBuilder(s.lexicon, s.lexicon.Len()/2)
	}
	return s
}

// open gives a closed node its children.
func (s *Searcher) open(at int32) {
	closed := s.visits[at].closed
	s.builder.branch(int(at), closed-1, 0)
	s.visits[at].closed = 0
	for len(s.visits) < len(s.lexicon.nodes) {
		s.visits = append(s.visits, visit{closed: closed + 1})
	}
}

// Search returns up to k entries for a word.
func (s *Searcher) Search(word []string, k int) Result {
	x := s.index
	l, nothing := s.lexicon, x.model.nothing()
	target := append(x.model.encode(word), nothing)
	stops := x.inserts[nothing]
	result := Result{Prefixes: make([]float64, len(target))}
	s.margin = math.Exp(-s.Beam)
	s.next = s.next[:0]
	for j, ahead := range target {
		s.narrow()
		s.inserts, s.onset, s.floor = x.inserts[ahead], x.onset[ahead], 0
		if j == len(word) {
			s.inserts = x.inserts[nothing-1] // as good as none
		}
		if j == 0 {
			s.descend(0, 1, x.becomes[nothing])
		}
		for _, p := range s.last {
			n := l.nodes[p.node]
			if n.segment != 0 {
				s.descend(p.node, p.chance*float64(stops[n.context]), x.becomes[target[j-1]])
			}
			s.reach(p.node, p.chance*float64(x.inserts[target[j-1]][n.context]))
		}
		total := 0.0
		for _, p := range s.next {
			if n := l.nodes[p.node]; n.segment == 0 {
				total += p.chance * float64(stops[n.context]) * float64(n.mass)
			}
		}
		result.Prefixes[j] = -math.Log(total)
	}
	result.Matches = s.matches(k)
	return result
}

// descend rewrites a node's segment, with the given chance in each context.
func (s *Searcher) descend(at int32, chance float64, becomes []float32) {
	if s.visits[at].closed > 0 {
		s.open(at)
	}
	nodes := s.lexicon.nodes
	parent := nodes[at]
	for child := parent.from; child < parent.to; child++ {
		n := &nodes[child]
		most := chance * float64(n.mass)
		if most <= s.floor {
			return // the rest are lighter still
		}
		if p := float64(becomes[n.context]); most*p > s.floor {
			s.reach(child, chance*p)
		}
	}
}

// reach adds a path to a node, and the paths that go on from it by deletions.
func (s *Searcher) reach(at int32, chance float64) {
	x := s.index
	n := s.lexicon.nodes[at]
	prospect := chance * float64(n.mass) * float64(s.onset[n.segment]+s.inserts[n.context])
	if prospect <= s.floor {
		return
	}
	s.floor = max(s.floor, prospect*s.margin)
	if i := int(s.visits[at].slot); i < len(s.next) && s.next[i].node == at {
		s.next[i].chance += chance
		s.next[i].prospect += prospect
	} else {
		s.visits[at].slot = int32(len(s.next))
		s.next = append(s.next, path{at, chance, prospect})
	}
	if n.segment != 0 {
		nothing := x.model.nothing()
		s.descend(at, chance*float64(x.inserts[nothing][n.context]), x.becomes[nothing])
	}
}

// narrow moves the best paths from next to last, roughly in order, so that the
// floor of the next step rises early. It is a counting sort by binary exponent.
func (s *Searcher) narrow() {
	const ranks = 64
	best := 0.0
	for _, p := range s.next {
		best = max(best, p.prospect)
	}
	rank := func(p path) int {
		return min(ranks-1, int((math.Float64bits(best)-math.Float64bits(p.prospect))>>51))
	}
	var place [ranks]int
	for _, p := range s.next {
		if p.prospect >= s.floor {
			place[rank(p)]++
		}
	}
	kept, cut := 0, 0
	for ; cut < ranks && kept < s.Width; cut++ {
		place[cut], kept = kept, kept+place[cut]
	}
	s.last = slices.Grow(s.last[:0], kept)[:kept]
	for _, p := range s.next {
		if r := rank(p); r < cut && p.prospect >= s.floor {
			s.last[place[r]] = p
			place[r]++
		}
	}
	s.next = s.next[:0]
}

func (s *Searcher) matches(k int) []Match {
	x := s.index
	var found []Match
	for _, p := range s.next {
		n := s.lexicon.nodes[p.node]
		if n.segment != 0 {
			continue
		}
		chance := p.chance * float64(x.inserts[x.model.nothing()][n.context])
		for _, entry := range s.lexicon.order[n.from:min(int(n.to), int(n.from)+k)] {
			found = append(found, Match{int(entry), -math.Log(chance * x.lexicon.weights[entry])})
		}
	}
	slices.SortFunc(found, Match.compare)
	return slices.Clone(found[:min(k, len(found))])
}
