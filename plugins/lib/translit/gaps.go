package translit

import (
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/graphone"
)

// A unit ties whatever is inserted to a neighbouring symbol, so a model cannot write a mark
// of stress, a tone or an unwritten vowel beside a letter that the pairs never show it with.
// Gaps undo that tie. A gap is a source symbol that stands before, between and after the
// others, and writes what is inserted there. Words become twice as long to read, so a
// model has gaps only where they put many more answers within its reach.

// gapName is the gap's name in the alphabet. No word has an empty symbol.
const gapName = ""

func withGaps(word []int32, gap int32) []int32 {
	gapped := append(make([]int32, 0, 2*len(word)+1), gap)
	for _, symbol := range word {
		gapped = append(gapped, symbol, gap)
	}
	return gapped
}

// openGaps returns the units with gaps if those are worth their time, and else as they are.
func (t *training) openGaps(inventory *graphone.Inventory, paths, seeds [][]int32) (_ *graphone.Inventory, _, _ [][]int32) {
	// On development data, gaps gain 2 to 13 points where they save this share of all
	// words, and of those out of reach. Below it they lose as often as they gain.
	const leastOfAll, leastOfLost = 0.04, 0.25
	gap, gapped := int32(len(t.Names)), &graphone.Inventory{}
	cores := t.cores(inventory, slices.Concat(paths, seeds))
	open := func(paths [][]int32) (opened [][]int32) {
		for _, path := range paths {
			var units, inserted []int32
			for _, unit := range path {
				u, core := inventory.Units[unit], cores[unit]
				end := min(core+1, len(u.Target))
				units = append(units, gapped.Add(gap, slices.Concat(inserted, u.Target[:core])), gapped.Add(u.Source, u.Target[core:end]))
				inserted = u.Target[end:]
			}
			opened = append(opened, append(units, gapped.Add(gap, inserted)))
		}
		return opened
	}
	opened, lost := open(paths), outOfReach(paths)
	if saved := lost - outOfReach(opened); saved <= max(leastOfAll*float64(len(paths)), leastOfLost*lost) {
		return inventory, paths, seeds
	}
	t.Add(gapName)
	gapped.Traits = t.inventory().Traits
	t.roman = [2][]string{append(t.roman[0], ""), append(t.roman[1], "")}
	for i, pair := range t.dev {
		t.dev[i].Source = withGaps(pair.Source, gap)
	}
	return gapped, opened, open(seeds)
}

// cores returns, for each unit, the place in its target of the symbol that stands for its
// source: the one that sounds most like it, and that it most often has to itself.
func (c *corpus) cores(inventory *graphone.Inventory, paths [][]int32) []int {
	const soundWeight = 3 // in occurrences
	ties := map[[2]int32]float64{}
	for _, unit := range slices.Concat(paths...) {
		u := inventory.Units[unit]
		for _, symbol := range u.Target {
			ties[[2]int32{u.Source, symbol}] += 1 / float64(len(u.Target)*len(u.Target))
		}
	}
	cores := make([]int, len(inventory.Units))
	for unit, u := range inventory.Units {
		best := 0.0
		for i, symbol := range u.Target {
			if tie := ties[[2]int32{u.Source, symbol}] + soundWeight*c.similarity(u.Source, symbol); tie > best {
				cores[unit], best = i, tie
			}
		}
	}
	return cores
}

// outOfReach counts the paths that a model of the others could not write, since they
// have a unit that occurs only once.
func outOfReach(paths [][]int32) (n float64) {
	counts := map[int32]int{}
	for _, unit := range slices.Concat(paths...) {
		counts[unit]++
	}
	for _, path := range paths {
		if slices.ContainsFunc(path, func(unit int32) bool { return counts[unit] == 1 }) {
			n++
		}
	}
	return n
}
