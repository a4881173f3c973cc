package tagging

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/sdk/data"
)

// countSpans returns the number of spans of each type.
func countSpans(sentences []data.TaggedSentence) map[string]int {
	counts := map[string]int{}
	for _, s := range sentences {
		for _, span := range s.Spans() {
			counts[span.Type]++
		}
	}
	return counts
}

func describeCounts(counts map[string]int) string {
	if len(counts) == 0 {
		return "no loans"
	}
	var items []string
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		items = append(items, fmt.Sprint(counts[kind], " ", kind))
	}
	return "loans: " + strings.Join(items, ", ")
}
