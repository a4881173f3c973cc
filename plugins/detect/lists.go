package detect

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
)

func each[A, B any](items []A, convert func(A) B) []B {
	converted := make([]B, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// sortedSet returns each string once, in order.
func sortedSet(items []string) []string { return slices.Compact(slices.Sorted(slices.Values(items))) }

// largestFirst ranks the keys of a map by the size of their values, and equals by spelling.
func largestFirst[V any, S cmp.Ordered](m map[string]V, size func(V) S) []string {
	return slices.SortedFunc(maps.Keys(m), func(a, b string) int {
		return cmp.Or(cmp.Compare(size(m[b]), size(m[a])), strings.Compare(a, b))
	})
}

func commonestFirst(counts map[string]int) []string {
	return largestFirst(counts, func(count int) int { return count })
}

func indicator(on bool) float64 {
	if on {
		return 1
	}
	return 0
}

// aside starts work, and returns a function that waits for its result.
func aside[T any](work func() (T, error)) func() (T, error) {
	result := sync.OnceValues(work)
	go func() {
		defer func() { _ = recover() }() // the caller gets the same panic
		_, _ = result()
	}()
	return result
}
