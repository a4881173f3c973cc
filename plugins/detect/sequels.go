package detect

import (
	"slices"
	"strings"
)

// sequels are the letters that follow a start, in stems or as their inflections.
type sequels struct {
	commonest []string
	kinds     int
}

// findSequels returns a function that looks starts up in a corpus. It is safe for
// concurrent use.
func findSequels(background []form) func(start string) sequels {
	var stems []*form
	for i := range background {
		if background[i].count > 0 {
			stems = append(stems, &background[i])
		}
	}
	slices.SortFunc(stems, func(a, b *form) int { return strings.Compare(a.word, b.word) })
	return func(start string) sequels {
		const length, inflection, most = 3, 2, 300 // an inflection counts as so many stems
		opening := func(s string) string { return string([]rune(s + "   ")[:length]) }
		counts := map[string]int{}
		from, _ := slices.BinarySearchFunc(stems, start, func(f *form, start string) int { return strings.Compare(f.word, start) })
		for _, stem := range stems[from:min(len(stems), from+most)] {
			rest, ok := strings.CutPrefix(stem.word, start)
			if !ok {
				break
			}
			if rest != "" {
				counts[opening(rest)]++
				continue
			}
			for _, ending := range stem.endings {
				counts[opening(strings.TrimPrefix(ending, "-"))] += inflection
			}
		}
		return sequels{commonestFirst(counts), len(counts)}
	}
}
