package editdist

import (
	"cmp"
	"slices"
	"sync"
)

// NewLexicon indexes entries. Several may have the same segments.
func NewLexicon(entries []Entry) *Lexicon {
	b, weights := NewBuilder(0), make([]float64, len(entries))
	for i, e := range entries {
		b.Add(e.Segments)
		weights[i] = e.Weight
	}
	return b.Lexicon(weights)
}

// A Builder takes the entries of a lexicon one by one, and keeps only their codes.
type Builder struct {
	l        *Lexicon
	contexts map[uint64]int32
	// These spare most segments and contexts a search of their map.
	recentCodes    [1 << 10]int32
	recentContexts [1 << recentBits]struct {
		key     uint64
		context int32
	}
	// Scratch for sort.
	next, was       []int32 // by entry of a node
	places, present []int32 // by segment
}

const recentBits = 14

// NewBuilder returns a Builder without entries, and with room for so many segments.
func NewBuilder(room int) *Builder {
	l := &Lexicon{segments: []string{Edge}, codes: map[string]int32{}, starts: make([]int32, 1, 1+room/8), text: make([]int32, 0, room)}
	return &Builder{l: l, contexts: map[uint64]int32{}}
}

// Add appends an entry.
func (b *Builder) Add(segments []string) {
	l := b.l
	for _, s := range segments {
		l.text = append(l.text, b.code(s))
	}
	l.text = append(l.text, 0)
	l.starts, l.longest = append(l.starts, int32(len(l.text))), max(l.longest, len(segments))
}

func (b *Builder) code(segment string) int32 {
	l, hash := b.l, uint(0)
	for i := range len(segment) {
		hash = 131*hash + uint(segment[i])
	}
	recent := &b.recentCodes[hash%uint(len(b.recentCodes))]
	// No two single bytes share a place.
	if known := l.segments[*recent]; *recent != 0 && (len(known) == 1 && len(segment) == 1 || known == segment) {
		return *recent
	}
	code, ok := l.codes[segment]
	if !ok {
		code = int32(len(l.segments))
		l.codes[segment] = code
		l.segments = append(l.segments, segment)
	}
	*recent = code
	return code
}

// Lexicon ends the building. It takes over weights, which has one for each entry,
// as in [Entry].
func (b *Builder) Lexicon(weights []float64) *Lexicon {
	l := b.l
	normalise(weights)
	l.weights, l.order = weights, make([]int32, len(weights))
	l.steps, l.sources = sync.OnceValue(l.flatten), sync.OnceValue(l.listSources)
	for i := range l.order {
		l.order[i] = int32(i)
	}
	b.next, b.was, b.places = make([]int32, len(weights)), make([]int32, len(weights)), make([]int32, len(l.segments))
	l.nodes = append(make([]node, 0, 1+2*len(l.text)/3), node{to: int32(len(weights)), mass: 1})
	b.grow(0, 0, 0)
	return l
}

// grow gives a node its descendants. Left is its parent's segment.
func (b *Builder) grow(parent int, depth, left int32) {
	l := b.l
	from, own, first := l.nodes[parent].from, l.nodes[parent].segment, len(l.nodes)
	if l.nodes[parent].to == from+1 {
		b.trail(parent, depth, left)
		return
	}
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
	for child := first; child < end; child++ {
		if l.nodes[child].segment != 0 {
			b.grow(child, depth+1, own)
		}
	}
}

// trail is a faster grow for a node with one entry, as most are.
func (b *Builder) trail(parent int, depth, left int32) {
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
func (b *Builder) sort(from, to, depth int32) []int32 {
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

func (b *Builder) context(left, segment, right int32) int32 {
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
