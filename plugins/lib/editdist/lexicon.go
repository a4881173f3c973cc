package editdist

// An Entry is a source word that a search may find.
type Entry struct {
	Segments []string
	// Weight is the entry's prior probability, or any positive multiple of it.
	Weight float64
}

// A Lexicon is a trie of source words. It is safe for concurrent use.
type Lexicon struct {
	nodes    []node
	contexts []Context
	segments []string // Edge first
	order    []int32  // entries, sorted by their segments
	weights  []float64
	codes    map[string]int32 // places in segments
	text     []int32          // the entries as codes, each ended by Edge
	starts   []int32          // where each is in text, and where that ends
	longest  int
	steps    func() []step
	sources  func() [][]source
}

// A node is a prefix of some entries, ended by Edge if it is a whole one. The
// rewriting of a segment depends on the next, so a node rewrites its parent's
// segment, not its own.
type node struct {
	// The children are nodes[from:to]; or, for a whole word, its entries are
	// order[from:to].
	from, to int32
	context  int32
	segment  int32
	mass     float32 // the probability of all entries below
}

// Len returns the number of entries.
func (l *Lexicon) Len() int { return len(l.starts) - 1 }

// Segments returns those of an entry.
func (l *Lexicon) Segments(entry int) []string {
	codes := l.text[l.starts[entry] : l.starts[entry+1]-1]
	segments := make([]string, len(codes))
	for i, code := range codes {
		segments[i] = l.segments[code]
	}
	return segments
}

// An Index is a lexicon under a model. It is safe for concurrent use.
type Index struct {
	lexicon *Lexicon
	model   *Model
	// Both tables are by outcome and then by context, so that one step of a
	// search reads few of their rows.
	becomes, inserts [][]float32
	// onset, by outcome and then by segment, guesses the chance that the outcome
	// is the next thing written when the segment is the next to be rewritten.
	onset [][]float32
}

// Index works out the model's probabilities in every context of a lexicon.
func (m *Model) Index(l *Lexicon) *Index {
	outcomes := m.rowSize() / 2
	table := func(columns int) [][]float32 {
		t := make([][]float32, outcomes)
		for i := range t {
			t[i] = make([]float32, columns)
		}
		return t
	}
	x := &Index{lexicon: l, model: m, becomes: table(len(l.contexts)), inserts: table(len(l.contexts)), onset: table(len(l.segments))}
	r := make(row, m.rowSize())
	for c, context := range l.contexts {
		m.estimate(r, context)
		for t := range outcomes {
			x.becomes[t][c], x.inserts[t][c] = float32(r[t]), float32(r[outcomes+t])
		}
	}
	const afterDeletion = 0.3
	for s, segment := range l.segments[1:] {
		r := m.row(Context{Segment: segment})
		for t := range outcomes {
			x.onset[t][s+1] = float32(r[t] + afterDeletion*r[m.nothing()])
		}
	}
	for t := range outcomes {
		x.onset[t][0] = 0.01 // a whole word, which a suffix may follow
	}
	x.onset[m.nothing()][0] = 1
	return x
}
