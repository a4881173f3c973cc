package align

import (
	"cmp"
	"slices"
)

// Heuristic says how to merge the links found in the two directions (Koehn et
// al. 2003).
type Heuristic int

const (
	// GrowDiagFinalAnd is the default of Moses. It starts from the intersection,
	// adds neighbouring links of the union that cover something new, and then
	// those whose two ends are both free.
	GrowDiagFinalAnd Heuristic = iota
	// Intersection keeps the links found both ways. It suits dictionaries.
	Intersection
)

// Symmetric trains a model in each direction and merges their links.
func Symmetric(pairs []Pair, options Options, heuristic Heuristic) [][]Link {
	links := Train(pairs, options).Links()
	swapped := make([]Pair, len(pairs))
	for n, pair := range pairs {
		swapped[n] = Pair{pair.Target, pair.Source}
	}
	for n, backward := range Train(swapped, options).Links() {
		for i, link := range backward {
			backward[i] = Link{link.Target, link.Source}
		}
		links[n] = heuristic.Merge(pairs[n], links[n], backward)
	}
	return links
}

// Merge combines two alignments of pair. The result is sorted by source position.
func (h Heuristic) Merge(pair Pair, forward, backward []Link) []Link {
	var merged, rest []Link
	sources, targets := make([]bool, len(pair.Source)), make([]bool, len(pair.Target))
	add := func(l Link) {
		merged, sources[l.Source], targets[l.Target] = append(merged, l), true, true
	}
	for _, l := range forward {
		if slices.Contains(backward, l) {
			add(l)
		} else {
			rest = append(rest, l)
		}
	}
	if h == GrowDiagFinalAnd {
		rest = append(rest, backward...)
		// The loop reaches the links that it adds.
		for i := 0; i < len(merged); i++ {
			for _, step := range neighbours {
				l := Link{merged[i].Source + step.Source, merged[i].Target + step.Target}
				if slices.Contains(rest, l) && (!sources[l.Source] || !targets[l.Target]) {
					add(l)
				}
			}
		}
		for _, l := range rest {
			if !sources[l.Source] && !targets[l.Target] {
				add(l)
			}
		}
	}
	slices.SortFunc(merged, func(a, b Link) int {
		return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Target, b.Target))
	})
	return merged
}

var neighbours = [...]Link{{-1, 0}, {0, -1}, {1, 0}, {0, 1}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}}
