package bpe

import (
	"cmp"
	"container/heap"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/etymon-nlp/etymon/plugins/lib/intern"
)

// Counts holds how often each word occurs. The zero value is empty.
type Counts struct {
	words  intern.Table
	counts []int
}

// Add counts a word, which must not be empty.
func (c *Counts) Add(word string, times int) {
	n, ok := c.words.Find(word)
	if !ok {
		n, c.counts = c.words.Add(strings.Clone(word)), append(c.counts, 0)
	}
	c.counts[n] += times
}

// Len returns the number of distinct words.
func (c *Counts) Len() int { return len(c.counts) }

// Learn merges the commonest pair of symbols again and again, and stops early
// when none occurs minCount times. Of equals it takes the last in code point
// order, as subword-nmt does. A merge costs only as much as it has occurrences
// among the distinct words.
func Learn(words *Counts, merges, minCount int) Codes {
	l := newLearner(words)
	minCount = max(minCount, 1)
	var codes Codes
	for len(codes.Merges) < merges {
		for _, number := range l.grown {
			p := &l.pairs[number]
			p.grown = false
			if p.count >= minCount {
				heap.Push(l, queuedPair{p.count, number})
			}
		}
		l.grown = l.grown[:0]
		best, ok := l.commonest(minCount)
		if !ok {
			break
		}
		codes.Merges = append(codes.Merges, l.spell(best))
		l.merge(best)
	}
	return codes
}

const none = -1

// A place is a symbol within a distinct word.
type place struct {
	symbol, previous, next int32
	pair                   int32 // that it starts
	count                  int   // of the word
}

type pair struct {
	left, right int32
	count       int
	places      []int32 // where it stands, or once stood
	grown       bool
}

// A queuedPair is a pair's count when it was queued. The count may have fallen since.
type queuedPair struct {
	count int
	pair  int32
}

type learner struct {
	symbols intern.Table
	places  []place
	pairs   []pair
	numbers map[uint64]int32 // of the pairs
	grown   []int32          // the pairs that must be queued again
	queue   []queuedPair
}

func newLearner(words *Counts) *learner {
	size := 0
	for _, word := range words.words.Names {
		size += utf8.RuneCountInString(word)
	}
	l := &learner{places: make([]place, 0, size), numbers: map[uint64]int32{}}
	for n, word := range words.words.Names {
		previous := int32(none)
		for word != "" {
			_, width := utf8.DecodeRuneInString(word)
			letter := word[:width]
			word = word[width:]
			if word == "" {
				letter += endOfWord
			}
			at := int32(len(l.places))
			l.places = append(l.places, place{l.symbols.Add(letter), previous, none, none, words.counts[n]})
			if previous != none {
				l.places[previous].next = at
				l.enter(previous)
			}
			previous = at
		}
	}
	return l
}

// enter counts the pair that starts at a place.
func (l *learner) enter(at int32) {
	here := &l.places[at]
	left, right := here.symbol, l.places[here.next].symbol
	number, ok := l.numbers[pairKey(left, right)]
	if !ok {
		number = int32(len(l.pairs))
		l.numbers[pairKey(left, right)], l.pairs = number, append(l.pairs, pair{left: left, right: right})
	}
	p := &l.pairs[number]
	here.pair, p.count, p.places = number, p.count+here.count, append(p.places, at)
	if !p.grown {
		p.grown, l.grown = true, append(l.grown, number)
	}
}

// leave undoes enter.
func (l *learner) leave(here *place) {
	if here.pair != none {
		l.pairs[here.pair].count -= here.count
		here.pair = none
	}
}

func (l *learner) commonest(minCount int) (int32, bool) {
	for len(l.queue) > 0 {
		top := heap.Pop(l).(queuedPair)
		switch count := l.pairs[top.pair].count; {
		case count == top.count:
			return top.pair, true
		case count >= minCount:
			heap.Push(l, queuedPair{count, top.pair})
		}
	}
	return none, false
}

func (l *learner) spell(number int32) Merge {
	p := &l.pairs[number]
	return Merge{l.symbols.Names[p.left], l.symbols.Names[p.right]}
}

func (l *learner) merge(number int32) {
	m, p := l.spell(number), l.pairs[number]
	l.pairs[number].places = nil
	joined := l.symbols.Add(m.Left + m.Right)
	if p.left == p.right {
		slices.Sort(p.places) // "a a a" becomes "aa a"
	}
	for _, at := range p.places {
		here := &l.places[at]
		if here.pair != number {
			continue
		}
		gone := &l.places[here.next]
		l.leave(here)
		l.leave(gone)
		here.symbol, here.next = joined, gone.next
		if here.previous != none {
			l.leave(&l.places[here.previous])
			l.enter(here.previous)
		}
		if here.next != none {
			l.places[here.next].previous = at
			l.enter(at)
		}
	}
}

// The learner is a [heap.Interface] over its queue.

func (l *learner) Len() int      { return len(l.queue) }
func (l *learner) Swap(i, j int) { l.queue[i], l.queue[j] = l.queue[j], l.queue[i] }
func (l *learner) Push(b any)    { l.queue = append(l.queue, b.(queuedPair)) }

func (l *learner) Pop() any {
	last := l.queue[len(l.queue)-1]
	l.queue = l.queue[:len(l.queue)-1]
	return last
}

func (l *learner) Less(i, j int) bool {
	if l.queue[i].count != l.queue[j].count {
		return l.queue[i].count > l.queue[j].count
	}
	a, b := l.spell(l.queue[i].pair), l.spell(l.queue[j].pair)
	return cmp.Or(strings.Compare(a.Left, b.Left), strings.Compare(a.Right, b.Right)) > 0
}
