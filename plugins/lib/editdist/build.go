package editdist

import (
	"cmp"
	"slices"
	"sync"
)

// NewLexicon indexes entries. Several may have the same segments.
func NewLexicon(entries []Entry) *Lexicon {
	var p Packer
	weights := make([]float64, len(entries))
	for i, e := range entries {
		p.Add(e.Segments)
		weights[i] = e.Weight
	}
	l, _ := p.unpack() // what was just packed is whole
	l.weigh(weights)
	l.steps, l.sources = sync.OnceValue(l.flatten), sync.OnceValue(l.listSources)
	b := newBuilder(l, 1+2*len(l.text)/3)
	b.contexts = map[uint64]int32{}
	b.grow(0, 0, 0)
	return l
}

// A builder grows the trie of a lexicon.
type builder struct {
	l        *Lexicon
	contexts map[uint64]int32 // nil if each segment is its own context
	// recentContexts spares most contexts a search of their map.
	recentContexts [1 << recentBits]struct {
		key     uint64
		context int32
	}
	// Scratch for sort.
	next, was       []int32 // by entry of a node
	places, present []int32 // by segment
}

const recentBits = 14

// weigh takes over weights, which has one for each entry, as in [Entry].
func (l *Lexicon) weigh(weights []float64) {
	normalise(weights)
	l.weights = weights
}

// newBuilder gives a lexicon the root of a trie, and room for so many nodes.
func newBuilder(l *Lexicon, room int) *builder {
	n := l.Len()
	l.nodes, l.order = append(make([]node, 0, room), node{to: int32(n), mass: 1}), make([]int32, n)
	for i := range l.order {
		l.order[i] = int32(i)
	}
	return &builder{l: l, next: make([]int32, n), was: make([]int32, n), places: make([]int32, len(l.segments))}
}

// grow gives a node its descendants. Left is its parent's segment.
func (b *builder) grow(parent int, depth, left int32) {
	l := b.l
	if l.nodes[parent].to == l.nodes[parent].from+1 {
		b.trail(parent, depth, left)
		return
	}
	b.branch(parent, depth, left)
	for n, child := l.nodes[parent], l.nodes[parent].from; child < n.to; child++ {
		if l.nodes[child].segment != 0 {
			b.grow(int(child), depth+1, n.segment)
		}
	}
}

// branch gives a node its children in place of its entries.
func (b *builder) branch(parent int, depth, left int32) {
	l := b.l
	from, own, first := l.nodes[parent].from, l.nodes[parent].segment, len(l.nodes)
	for _, segment := range b.sort(from, l.nodes[parent].to, depth) {
		to, mass := b.places[segment], 0.0
		for _, entry := range l.order[from:to] {
			mass += l.weights[entry]
		}
		if segment == 0 && to > from+1 {
			slices.SortStableFunc(l.order[from:to], func(a, b int32) int { return cmp.Compare(l.weights[b], l.weights[a]) })
		}
		l.nodes = append(l.nodes, node{from, to, b.context(left, own, segment), segment, float32(mass)})
		from, b.places[segment] = to, 0
	}
	end := len(l.nodes)
	if end-first > 1 {
		slices.SortStableFunc(l.nodes[first:], func(a, b node) int { return cmp.Compare(b.mass, a.mass) })
	}
	l.nodes[parent].from, l.nodes[parent].to = int32(first), int32(end)
}

// trail is a faster grow for a node with one entry, as most are.
func (b *builder) trail(parent int, depth, left int32) {
	l := b.l
	from, own := l.nodes[parent].from, l.nodes[parent].segment
	entry := l.order[from]
	mass := float32(l.weights[entry])
	for _, segment := range l.text[l.starts[entry]+depth : l.starts[entry+1]] {
		child, context := len(l.nodes), b.context(left, own, segment)
		l.nodes[parent].from, l.nodes[parent].to = int32(child), int32(child+1)
		l.nodes = append(l.nodes, node{from, from + 1, context, segment, mass})
		parent, left, own = child, own, segment
	}
}

// sort is a stable counting sort of some entries by their segment at a depth. It
// returns those segments in order, and leaves in places where each one's entries end.
func (b *builder) sort(from, to, depth int32) []int32 {
	l, present := b.l, b.present[:0]
	next, was := b.next[:to-from], b.was[:to-from]
	for i, entry := range l.order[from:to] {
		segment := l.text[l.starts[entry]+depth]
		b.places[segment]++
		if b.places[segment] == 1 {
			present = append(present, segment)
		}
		next[i], was[i] = segment, entry
	}
	slices.Sort(present)
	for _, segment := range present {
		b.places[segment], from = from, from+b.places[segment]
	}
	for i, segment := range next {
		l.order[b.places[segment]] = was[i]
		b.places[segment]++
	}
	b.present = present
	return present
}

func (b *builder) context(left, segment, right int32) int32 {
	if b.contexts == nil {
		return segment
	}
	const bits = 21 // enough for all of Unicode
	key := ((1<<bits|uint64(left))<<bits|uint64(segment))<<bits | uint64(right)
	recent := &b.recentContexts[key*0x9E3779B97F4A7C15>>(64-recentBits)]
	if recent.key == key {
		return recent.context
	}
	context, ok := b.contexts[key]
	if !ok {
		l := b.l
		context = int32(len(l.contexts))
		b.contexts[key] = context
		l.contexts = append(l.contexts, Context{l.segments[left], l.segments[segment], l.segments[right]})
	}
	recent.key, recent.context = key, context
	return context
}
