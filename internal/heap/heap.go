// Package heap paces the garbage collector.
package heap

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// The room is how far the heap may grow between collections.
const leastRoom, ampleRoom = 64 << 20, 192 << 20

// smallestHeap is what the runtime counts any smaller one as.
const smallestHeap = 4 << 20

// Pace sets, after each collection, how far the heap may grow before the next. Go
// lets any heap double, which wastes time on a small one and memory on a large one.
// A short process then never collects at all.
func Pace() { begun.Do(func() { setUntilCollected(100 * leastRoom / 2 / smallestHeap) }) }

var begun sync.Once

func setUntilCollected(percent int) {
	debug.SetGCPercent(percent)
	runtime.AddCleanup(new(*byte), func(struct{}) { setUntilCollected(nextPercent()) }, struct{}{})
}

func nextPercent() int {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := max(sample[0].Value.Uint64(), smallestHeap)
	room := min(max(live, leastRoom), max(live/4, ampleRoom))
	// The setting outlives this heap, and a new one may be many times as large.
	const mostPercent = 400
	return int(min(100*room/live, mostPercent))
}
