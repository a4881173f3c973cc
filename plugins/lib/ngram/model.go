// Package ngram is a back-off n-gram language model over integer symbols.
//
// Symbols are any non-negative int32, so a []rune is a sequence as it stands.
// All scores are natural logarithms; only ARPA files are in base 10.
package ngram

import "math/bits"

// The symbols that every model has besides the caller's own.
const (
	// Unknown stands for every symbol that the model never saw.
	Unknown int32 = -1
	// End closes a sequence.
	End int32 = -2
	// begin opens a sequence. It is context only, and never predicted.
	begin int32 = -3
)

// State is as much of a history as the model can tell apart: histories with
// equal states score every continuation alike, so a decoder may merge them.
// The zero State is the empty history.
type State int32

// Model is an n-gram model. It is safe for concurrent use.
type Model struct {
	order int
	start State
	// grams[0] is the empty n-gram. Each other follows its prefix and suffix.
	grams []gram
	// slots is an open-addressed table of the n-grams by prefix and last symbol.
	slots []slot
	shift uint
}

type gram struct {
	prefix  int32 // without the last symbol
	suffix  int32 // without the first symbol
	symbol  int32
	logProb float32
	backoff float32
}

// slot repeats what scoring needs, so that a hit costs one cache line.
type slot struct {
	key     uint64 // 0 when empty
	logProb float32
	// target is the n-gram's index while the model is built, and then the state
	// that follows it.
	target int32
}

func keyOf(prefix, symbol int32) uint64 { return uint64(prefix+1)<<32 | uint64(uint32(symbol)) }

// find returns the slot that holds key, or the empty one where it belongs.
func (m *Model) find(key uint64) *slot {
	mask := uint64(len(m.slots) - 1)
	for i := (key * 0x9E3779B97F4A7C15) >> m.shift; ; i = (i + 1) & mask {
		if s := &m.slots[i]; s.key == key || s.key == 0 {
			return s
		}
	}
}

// Len returns the number of n-grams of all lengths.
func (m *Model) Len() int { return len(m.grams) - 1 }

// Start returns the state at the start of a sequence.
func (m *Model) Start() State { return m.start }

// Score returns the log probability of symbol after state, and the next state.
func (m *Model) Score(state State, symbol int32) (float32, State) {
	var backoff float32
	for context := int32(state); ; {
		if s := m.find(keyOf(context, symbol)); s.key != 0 {
			return backoff + s.logProb, State(s.target)
		}
		if context == 0 {
			return m.Score(state, Unknown)
		}
		g := &m.grams[context]
		backoff += g.backoff
		context = g.suffix
	}
}

// LogProb returns the log probability of a whole sequence, its End included.
func (m *Model) LogProb(sequence []int32) float64 {
	total, state := 0.0, m.start
	for _, symbol := range sequence {
		var p float32
		p, state = m.Score(state, symbol)
		total += float64(p)
	}
	p, _ := m.Score(state, End)
	return total + float64(p)
}

// newModel returns a model under construction, with room for so many n-grams.
// Its special unigrams are impossible until they are given a probability.
func newModel(order, room int) *Model {
	m := &Model{order: order, grams: make([]gram, 1, room+4)}
	m.resize(room + 4)
	for _, symbol := range specials {
		m.extend(0, symbol)
	}
	return m
}

// specials are the first unigrams of every model.
var specials = []int32{Unknown, begin, End}

// beginGram is where newModel puts begin.
const beginGram = 2

// impossible is ARPA's conventional -99, as a natural logarithm.
const impossible = -99 * ln10

// resize indexes the n-grams anew, and reports whether they all differ.
func (m *Model) resize(room int) (distinct bool) {
	width := uint(bits.Len(uint(room + room/2)))
	m.slots, m.shift = make([]slot, 1<<width), 64-width
	clear(m.slots) // fresh memory that is read before it is written takes two page faults
	for i := 1; i < len(m.grams); i++ {
		key := keyOf(m.grams[i].prefix, m.grams[i].symbol)
		s := m.find(key)
		if s.key != 0 {
			return false
		}
		*s = slot{key: key, target: int32(i)}
	}
	return true
}

// extend returns the index of prefix followed by symbol. If that is new, it and
// its missing suffixes get the probability that backing off would give them.
func (m *Model) extend(prefix, symbol int32) int32 {
	key := keyOf(prefix, symbol)
	if s := m.find(key); s.key != 0 {
		return s.target
	}
	g := gram{prefix: prefix, symbol: symbol, logProb: impossible}
	if prefix != 0 {
		g.suffix = m.extend(m.grams[prefix].suffix, symbol)
		g.logProb = m.grams[prefix].backoff + m.grams[g.suffix].logProb
	}
	if 3*len(m.grams) > 2*len(m.slots) {
		m.resize(len(m.slots))
	}
	index := int32(len(m.grams))
	m.grams = append(m.grams, g)
	*m.find(key) = slot{key: key, target: index}
	return index
}

// seal ends construction. The state after an n-gram is its longest suffix that
// can affect a later score.
func (m *Model) seal() *Model {
	next := make([]int32, len(m.grams))
	for _, g := range m.grams[1:] {
		next[g.prefix] = g.prefix
	}
	for i := 1; i < len(m.grams); i++ {
		if g := m.grams[i]; next[i] != 0 || g.backoff != 0 {
			next[i] = int32(i)
		} else {
			next[i] = next[g.suffix]
		}
	}
	for i := range m.slots {
		s := &m.slots[i]
		s.logProb, s.target = m.grams[s.target].logProb, next[s.target]
	}
	m.start = State(next[beginGram])
	return m
}

// lengths returns the number of symbols in each n-gram.
func (m *Model) lengths() []uint8 {
	lengths := make([]uint8, len(m.grams))
	for i := 1; i < len(m.grams); i++ {
		lengths[i] = lengths[m.grams[i].prefix] + 1
	}
	return lengths
}
