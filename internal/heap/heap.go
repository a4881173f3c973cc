package serve

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// PaceCollector sets, after each collection, how far the heap may grow before
// the next. Go lets any heap double, which wastes time on a small one and memory
// on a large one.
func PaceCollector() {
	const leastRoom, ampleRoom = 64 << 20, 192 << 20
	const smallestHeap = 4 << 20 // the runtime counts a smaller one as this
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := max(sample[0].Value.Uint64(), smallestHeap)
	room := min(max(live, leastRoom), max(live/4, ampleRoom))
	// The setting outlives this heap, and a new one may be many times as large.
	const mostPercent = 400
	debug.SetGCPercent(int(min(100*room/live, mostPercent)))
	runtime.AddCleanup(new(*byte), func(struct{}) { PaceCollector() }, struct{}{})
}
